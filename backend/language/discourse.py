"""From a run of clauses to one request: order, conditions, corrections and what was left unsaid."""

from collections.abc import Sequence

from msgspec.structs import replace

from backend.language.frames import Reading
from backend.messages.request import (
    Act,
    Check,
    Description,
    Fragment,
    Link,
    Mention,
    Relation,
    Request,
    Restriction,
    Signal,
    Statement,
    Task,
)

_WITHDRAWING = (Signal.NO, Signal.CANCEL)


def compose(sentences: Sequence[Sequence[Reading]]) -> Request:
    discourse = _Discourse()
    for sentence in sentences:
        discourse.read(sentence)
    readings = [reading for sentence in sentences for reading in sentence]
    return Request(
        tuple(_with_themes(discourse.statements)),
        tuple(discourse.signals),
        speaker=next((reading.speaker for reading in readings if reading.speaker), ""),
        amends=discourse.amends,
        corrects=discourse.corrects,
        background=(*(reading.background for reading in readings if reading.background), *discourse.purposes),
        unclear=(*(words for reading in readings for words in reading.unclear), *discourse.dangling),
        notes=tuple(note for reading in readings for note in reading.notes),
    )


class _Discourse:
    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self.signals: list[Signal] = []
        self.purposes: list[str] = []
        self.dangling: list[str] = []
        self.amends = self.corrects = False
        self._carried: frozenset[str] = frozenset()  # links that stood in a clause of their own
        self._stage = 0
        self._postponed: list[int] = []  # "before you do A, ...": A waits for the rest of its sentence
        self._tested: tuple[Check, ...] = ()  # the latest condition, for "otherwise"
        self._when: tuple[Check, ...] = ()
        self._ordered = False
        self._first = 0  # the first statement of this sentence

    def read(self, sentence: Sequence[Reading]) -> None:
        self._first, self._when = len(self.statements), ()
        self._ordered = any("ordered" in reading.links for reading in sentence) or self._ordered
        for index, reading in enumerate(sentence):
            links, self._carried = reading.links | self._carried, frozenset()
            if self._when or links & {"otherwise", "if_so"}:  # "..., otherwise use the basket instead"
                links -= {"correction", "instead"}
            if "instead" in links and self._is_a_second_thought(reading):
                links |= {"correction"}
            if "otherwise" in links and self._tested:
                self._when = tuple(replace(check, negated=not check.negated) for check in self._tested[:1])
            elif "if_so" in links:
                self._when = self._tested = self._tested or self._asked()
            if reading.checks:
                self._condition(reading, links, sentence[index + 1 :])
            elif "after" in links and all(isinstance(statement, Mention) for statement in reading.statements):
                self._carried = frozenset({"then"})  # "once it is there, ..."
            elif reading.statements:
                self._say(reading, links)
            else:
                self._interject(reading, links)
        for index in self._postponed:
            self._restage(index, self._stage + 1)
        self._stage += bool(self._postponed)
        self._postponed = []
        if self._carried & {"then", "first"} and len(sentence) > 1 and self._tasks(self._first):  # "..., afterwards."
            self._restage(self._tasks()[-1], self._stage + 1 if "then" in self._carried else self._lowest() - 1)
        self._carried &= {"correction", "standing"} if len(sentence) > 1 else self._carried

    def _is_a_second_thought(self, reading: Reading) -> bool:
        """ "Put it on the bed instead" is one. "Switch these off and that one on instead" is not."""
        said, previous = next(iter(reading.statements), None), self._previous()
        if not isinstance(said, Task) or previous is None:
            return True
        is_about_it = (
            said.theme is None
            or said.theme.pronoun
            or (said.target and previous.target and said.target.other.noun == previous.target.other.noun)
        )
        return (
            bool(is_about_it)
            and (said.act, said.state) == (previous.act, previous.state)
            and self.statements[-1] is previous
        )

    def _interject(self, reading: Reading, links: frozenset[str]) -> None:
        self._carried = links
        if reading.signal in _WITHDRAWING:
            self._carried |= {"correction"}
        if reading.signal:
            self.signals.append(reading.signal)

    def _condition(self, reading: Reading, links: frozenset[str], rest: Sequence[Reading]) -> None:
        if "and if" in links and not self._when:  # a plain claim after all
            self.statements += [Mention(check.subject, check) for check in reading.checks]
            return
        self._carried = links - {"if", "unless", "and if", "otherwise"}
        if self._tested and reading.checks[0].subject.pronoun in ("it", "them"):  # "if the oven is on... if it is off"
            reading = reading._replace(checks=(replace(reading.checks[0], subject=self._tested[0].subject),))
        following = next(
            (other for other in rest if any(isinstance(s, Task | Fragment) for s in other.statements)), None
        )
        leads = (following is not None and not following.links & {"otherwise", "and", "but"}) or "and if" in links
        leads = leads and not (
            following and "then" in following.links and self._tasks(self._first) and not links & {"and", "but", "then"}
        )
        earlier = self._tasks(self._first)
        if leads or not earlier:
            kept = self._when if links & {"and if", "otherwise"} else ()
            self._when, self._tested = (*kept, *reading.checks), reading.checks
            if not leads and not any(other.statements for other in rest):
                self.dangling += [f"if {check.subject.words}" for check in reading.checks]
            return
        task = self.statements[earlier[-1]]
        assert isinstance(task, Task)
        checks = tuple(_about_the_theme(check, task) for check in reading.checks)
        self.statements[earlier[-1]], self._tested = replace(task, when=task.when + checks), checks

    def _asked(self) -> tuple[Check, ...]:
        """ "Is the fridge open? If so, ...": the question becomes the condition."""
        check = getattr(self.statements[-1], "check", None) if self.statements else None
        if check:
            self.statements.pop()
            self._first = min(self._first, len(self.statements))
        return (check,) if check else ()

    def _say(self, reading: Reading, links: frozenset[str]) -> None:
        if "otherwise" in links and not self._tested and (asked := self._asked()):
            self._when = (replace(asked[0], negated=True),)
        if links & {"correction", "adding", "and", "but", "then"} and not self._tasks():
            self.amends = True
            self.corrects |= "correction" in links
        for statement in reading.statements:
            match statement:
                case Task():
                    self._task(statement, links)
                case Fragment():
                    self._fragment(statement, links)
                case Restriction():
                    standing = statement.standing or "standing" in links
                    self.statements.append(replace(statement, when=self._when, standing=standing))
                case Mention(subject, None) if (
                    "correction" in links
                    and self._tasks()
                    and (
                        subject.pronoun == "one"
                        or (
                            len(reading.statements) == 1
                            and not statement.words
                            and reading.background.endswith(subject.words)
                        )
                    )
                ):
                    self.statements.append(Fragment(subject, corrects=True, words=subject.words))
                    links -= {"correction"}
                case _:
                    self.statements.append(statement)
        if "correction" in links and not any(isinstance(s, Task | Fragment) for s in reading.statements):
            self._carried = frozenset({"correction"})
        self.signals = [s for s in self.signals if s not in _WITHDRAWING or "correction" not in links]

    def _task(self, task: Task, links: frozenset[str]) -> None:
        previous = self._previous()
        is_complete = (
            previous and previous.act not in (Act.GO, Act.HOLD) and (previous.act != Act.MOVE or previous.target)
        )
        explains_a_swap = (
            previous
            and previous.act == Act.SWAP
            and (task.theme is None or task.theme.pronoun)
            and task.act == Act.MOVE
            and "then" not in links
        )
        if explains_a_swap or (
            "purpose" in links
            and is_complete
            and not (task.act == Act.MOVE and (task.target or (task.theme and task.theme.noun)))
        ):
            self.purposes.append(task.words)  # "put it in the fridge to chill"
            return
        if links & {"after", "before"} and (restated := self._restated(task)) is not None:
            if "after" in links:  # "after cooking it, ..." says only when
                self._stage = self._place(links) + 1
            elif self._tasks(self._first):
                self._restage(restated, self._stage + 1)
            else:
                self._postponed.append(restated)
            return
        if (
            "restating" in links and previous and previous.act in (Act.UNKNOWN, Act.CLEAR) and not previous.target
        ):  # "air the room by opening the door"
            self.statements[self._tasks()[-1]] = Mention(previous.theme or Description())
        if (
            previous
            and previous.act == Act.CLEAR
            and not previous.target
            and task.act == Act.MOVE
            and (
                task.theme is None
                or task.theme.pronoun == "them"
                or (task.theme.sort == "thing" and not task.theme.noun and not task.theme.relations)
            )
        ):
            self.statements[self._tasks()[-1]] = replace(
                previous, target=task.target
            )  # "clear the desk: it can all go in the box"
            return
        if "verbless" in links and previous and previous.act == Act.PROCESS and self._tasks(self._first):
            if task.act == Act.MOVE and "and" in links and task.theme and not task.theme.pronoun:
                task = replace(task, act=Act.PROCESS, verb=previous.verb)
        if "correction" in links and previous:
            task = self._correct(task, previous)
        if task.act == Act.WAIT and previous:
            self.statements[self._tasks()[-1]] = replace(previous, seconds=task.seconds)
            self._stage += 1
            return
        self.statements.append(replace(task, stage=self._place(links), when=self._when))
        if "after" in links and not self._tasks(self._first)[:-1]:
            self._stage += 1

    def _restated(self, task: Task) -> int | None:
        handling = {Act.MOVE, Act.HOLD}
        for index in self._tasks():
            earlier = self.statements[index]
            assert isinstance(earlier, Task)
            is_alike = (earlier.act, earlier.state) == (task.act, task.state) or {earlier.act, task.act} <= handling
            nouns = {part.noun for part in (earlier.theme.parts or (earlier.theme,))} if earlier.theme else set()
            is_same_thing = task.theme is None or task.theme.pronoun or task.theme.noun in nouns
            is_same_place = (
                not task.target
                or task.target.other.pronoun
                or (earlier.target and earlier.target.other.noun == task.target.other.noun)
            )
            if is_alike and is_same_thing and is_same_place:
                return index
        return None

    def _correct(self, task: Task, previous: Task) -> Task:
        """A second thought replaces the task before it, whose theme is still there to be referred to."""
        index = self._tasks()[-1]
        is_about_it = task.theme is None or bool(task.theme.pronoun)
        self.statements[index] = Mention(previous.theme or Description())
        if is_about_it and task.theme and task.theme.pronoun == "one" and previous.theme:
            task = replace(
                task, theme=replace(task.theme, noun=previous.theme.noun, sort=previous.theme.sort, pronoun="")
            )
        if task.act in (Act.MOVE, Act.HOLD) and task.target is None and previous.act == Act.MOVE:
            task = replace(task, act=Act.MOVE, target=previous.target)
        return task

    def _place(self, links: frozenset[str]) -> int:
        """The stage of a new task."""
        in_sentence = self._tasks(self._first)
        if "before" in links and not in_sentence:
            self._postponed.append(len(self.statements))
        elif "after" in links and in_sentence:
            for index in in_sentence[-1:]:
                self._restage(index, self._stage + 1)
            self._stage += 1
            return self._stage - 1
        elif "first" in links and not self._postponed:
            return self._lowest() - 1
        elif (links & {"then", "last", "before"} or self._ordered) and not self._opens_a_branch():
            self._stage += 1
        return self._stage

    def _opens_a_branch(self) -> bool:
        """The "then" of "if ..., then ..." says nothing about order."""
        previous = self._previous()
        return bool(self._when) and previous is not None and previous.when != self._when

    def _fragment(self, fragment: Fragment, links: frozenset[str]) -> None:
        previous = self._previous()
        subject = fragment.subject
        if fragment.order and not links & {"first", "last"}:
            self.statements.append(fragment)
        elif self._when and previous and previous.when != self._when:  # "otherwise on the bed", "failing that, the cup"
            target = Relation(fragment.link, subject) if fragment.link else previous.target
            self.statements.append(
                replace(previous, theme=previous.theme if fragment.link else subject, target=target, when=self._when)
            )
        elif (
            links & {"and", "then", "adding", "last", "before", "after"}
            and previous
            and not fragment.excludes
            and not fragment.corrects
            and "correction" not in links
            and not (fragment.order and not links & {"and", "then"})
        ):
            self._repeat(previous, fragment, links)
        else:
            adds = bool(links & {"adding", "and"}) and "correction" not in links
            self.statements.append(replace(fragment, corrects=fragment.corrects or "correction" in links, adds=adds))

    def _repeat(self, previous: Task, fragment: Fragment, links: frozenset[str]) -> None:
        """ "..., then the lamp", "... and then to the hall"."""
        if fragment.link and previous.act in (Act.MOVE, Act.HOLD, Act.PROCESS) and fragment.link != Link.FROM:
            it = Description("it", fragment.subject.at - 1, pronoun="it", same=True)
            task = Task(Act.MOVE, it, Relation(fragment.link, fragment.subject), words=fragment.words)
        elif fragment.link is None or previous.act == Act.GO:
            task = replace(previous, theme=fragment.subject, words=fragment.words)
        else:
            self.statements.append(fragment)
            return
        self.statements.append(replace(task, stage=self._place(links)))

    def _tasks(self, since: int = 0) -> list[int]:
        return [index for index in range(since, len(self.statements)) if isinstance(self.statements[index], Task)]

    def _previous(self) -> Task | None:
        return next((task for task in reversed(self.statements) if isinstance(task, Task)), None)

    def _lowest(self) -> int:
        return min((task.stage for task in self.statements if isinstance(task, Task)), default=0)

    def _restage(self, index: int, stage: int) -> None:
        task = self.statements[index]
        if isinstance(task, Task):
            self.statements[index] = replace(task, stage=stage)


def _about_the_theme(check: Check, task: Task) -> Check:
    """In "close the fridge if it is open", "it" is the fridge. In "load it into the oven if it is off", the oven."""
    if check.subject.pronoun not in ("it", "them") or task.theme is None:
        return check
    about_the_target = task.target and task.act in (Act.MOVE, Act.PROCESS) and check.state
    return replace(check, subject=task.target.other if task.target and about_the_target else task.theme)


def _with_themes(statements: list[Statement]) -> list[Statement]:
    """Supply what was left out: "wash and dry the towel", "grab the mug and bring to the hall"."""
    tasks = [(index, task) for index, task in enumerate(statements) if isinstance(task, Task)]
    for (index, task), (_, following) in zip(tasks, [*tasks[1:], (0, None)], strict=False):
        if task.theme is not None or task.act in (Act.WAIT, Act.UNKNOWN) or (task.act == Act.CLEAR and len(tasks) == 1):
            continue
        is_first = index == tasks[0][0]
        if (
            following
            and following.theme
            and not following.theme.pronoun
            and is_first
            and not task.target
            and not task.when
            and index == 0
        ):
            statements[index] = replace(task, theme=following.theme)
        else:
            statements[index] = replace(task, theme=Description("it", -1 - index, pronoun="it", same=True))
    return statements
