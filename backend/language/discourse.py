"""From a run of clauses to one request: conditions, corrections and what was left unsaid."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from backend.language import ellipsis, puzzles
from backend.language.frames import Reading
from backend.language.roles import DIRECTED
from backend.language.script import Script
from backend.messages.request import (
    Act,
    Check,
    Description,
    Fragment,
    Limit,
    Link,
    Mention,
    Quantity,
    Query,
    Relation,
    Request,
    Restriction,
    Signal,
    Sort,
    Statement,
    Task,
)

Links = frozenset[str]
_WITHDRAWING = (Signal.NO, Signal.CANCEL)
_OF_A_HAND = {"use", "using", "free", "empty", "idle", "unused"}
_UNTIL = re.compile(r"(?:before|until|till)\b", re.IGNORECASE)
_IF = re.compile(r"(?:if|unless|when|should)\b", re.IGNORECASE)
_GOING_ON = {"and", "then", "adding", "last", "before", "after"}


def compose(sentences: Sequence[Sequence[Reading]]) -> Request:
    discourse = _Discourse()
    sentences = puzzles.explained(sentences)
    for sentence in sentences:
        discourse.read(sentence)
    discourse.end()
    readings = [reading for sentence in sentences for reading in sentence]
    return Request(
        tuple(ellipsis.with_themes(discourse.script.statements)),
        tuple(discourse.signals),
        speaker=next((reading.speaker for reading in readings if reading.speaker), ""),
        amends=bool(discourse.opening & {"correction", "adding", "and", "but", "then"}),
        corrects="correction" in discourse.opening,
        background=(*(reading.background for reading in readings if reading.background), *discourse.purposes),
        unclear=(*(words for reading in readings for words in reading.unclear), *discourse.dangling),
        notes=tuple(note for reading in readings for note in reading.notes),
    )


class _Discourse:
    def __init__(self) -> None:
        self.script = Script()
        self.signals: list[Signal] = []
        self.purposes: list[str] = []
        self.dangling: list[str] = []  # conditions with nothing to govern
        self.opening: Links = frozenset()  # how the message joins the one before
        self._carried: Links = frozenset()  # links that stood in a clause of their own
        self._tested: tuple[Check, ...] = ()  # the latest condition, for "otherwise"
        self._is_an_exception = False  # it began with "unless"
        self._is_withdrawn = False
        self._when: tuple[Check, ...] = ()

    def read(self, sentence: Sequence[Reading]) -> None:
        self.script.begin_sentence()
        self.script.is_in_order |= any("ordered" in reading.links for reading in sentence)
        self._when = ()
        for index, reading in enumerate(sentence):
            links = self._links_of(reading)
            is_conditional = self._when or any(_IF.match(words) for r in sentence[:index] for words in r.unclear)
            if index and _UNTIL.match(reading.background or next((s.words for s in reading.statements), "")):
                self.script.limit_in_time()
            if "detour" in links or (links & {"so", "instead"} and _is_a_way(reading.statements)):
                self.script.bar_the_last_place()
            if reading.checks:
                self._condition(reading.checks, links, sentence[index + 1 :])
            elif "after" in links and all(isinstance(statement, Mention) for statement in reading.statements):
                self._carried = frozenset({"then"})  # "once it is there, ..."
            elif reading.statements:
                self._say(reading, links)
            elif reading.signal == Signal.ALL and "correction" in links and (last := self.script.last) and last.theme:
                every = replace(last.theme, quantity=Quantity.ALL, count=None, plural=True)  # "no, make it all of them"
                self.script.change_last(replace(last, theme=every))
            elif not (is_conditional and reading.signal == Signal.CANCEL):  # "if it is off, do nothing"
                self._carried = links | ({"correction"} if reading.signal in _WITHDRAWING else set())
                self.signals += [reading.signal] if reading.signal else []
                self._is_withdrawn |= reading.signal == Signal.CANCEL or (
                    reading.signal == Signal.NO and "correction" in links
                )
            if "mutual" in links and "correction" in links:
                self.dangling.append("the other way round")
            elif "mutual" in links and (last := self.script.last) and last.act == Act.MOVE and last.target:
                self.script.change_last(replace(last, act=Act.SWAP, target=Relation(Link.WITH, last.target.other)))
        self.script.end_sentence()
        if len(sentence) > 1:
            self.script.move_last(self._carried)
            self._carried &= {"correction", "standing"}

    def end(self) -> None:
        """The last task is taken back by "actually, don't" with nothing after it."""
        is_the_last_word = any(statement is self.script.last for statement in self.script.statements[-1:])
        if "correction" in self._carried and self._is_withdrawn and is_the_last_word:
            self.script.withdraw_last()
            self.signals += [] if self.script.last else [Signal.CANCEL]

    def _links_of(self, reading: Reading) -> Links:
        """Its own and those carried to it. This also enters the branch that they open."""
        if "first" in self._carried and "then" in reading.links:  # "... before anything else, then ..."
            self.script.move_last(self._carried)
            self._carried -= {"first"}
        links, self._carried = reading.links | self._carried, frozenset()
        if "that_case" in links and self._tested and not self._when:  # "A, unless it is open, in which case B"
            links |= {"otherwise" if self._is_an_exception else "if_so"}
        if links & {"otherwise", "if_so"}:
            self._tested = self._tested or self._asked()
            if not self._tested and any(isinstance(statement, Task) for statement in reading.statements):
                self.dangling += [statement.words for statement in reading.statements if self.script.last]
            negated = tuple(replace(check, negated=not check.negated) for check in self._tested[:1])
            self._when = negated if "otherwise" in links else self._tested
        if self._when:  # "..., otherwise use the basket instead"
            is_new = self.script.last is None or self.script.last.when != self._when
            return links - {"correction", "instead"} - ({"then"} if is_new else set())  # "if ..., then ..."
        return links | {"correction"} if "instead" in links and self._is_a_second_thought(reading) else links

    def _asked(self) -> tuple[Check, ...]:
        """In "Is the fridge open? If so, ...", the question becomes the condition."""
        statements = self.script.statements
        if statements and isinstance(asked := statements[-1], Query) and asked.check:
            statements[-1] = Mention(Description())
            return (asked.check,)
        if statements and isinstance(said := statements[-1], Mention) and said.claim:  # "the fridge is open again?"
            return (said.claim,)
        if statements and isinstance(search := statements[-1], Task) and search.verb == "find" and search.theme:
            statements[-1] = Mention(Description())  # "Look for it in the box. If it is there, ..."
            return (Check(search.theme),)
        if (
            statements
            and isinstance(wish := statements[-1], Task)
            and wish.theme
            and wish.theme.quantity == Quantity.ANY
        ):
            statements[-1] = replace(wish, when=(Check(wish.theme),))  # "bring a pear, or failing that an apple"
            return (Check(wish.theme),)
        return ()

    def _is_a_second_thought(self, reading: Reading) -> bool:
        """As "put it on the bed instead" is, and "switch these off and that one on instead" is not."""
        said, last = next(iter(reading.statements), None), self.script.last
        if not isinstance(said, Task) or last is None:
            return True
        is_to_the_same_place = said.target and last.target and said.target.other.noun == last.target.other.noun
        is_about_it = said.theme is None or bool(said.theme.pronoun or is_to_the_same_place)
        return is_about_it and (said.act, said.state) == (last.act, last.state) and self.script.statements[-1] is last

    def _condition(self, checks: tuple[Check, ...], links: Links, rest: Sequence[Reading]) -> None:
        if "and if" in links and not self._when:  # a plain claim after all
            self.script.statements += [Mention(check.subject, check, check.subject.words) for check in checks]
            return
        self._is_an_exception = "unless" in links
        self._carried = links - {"if", "unless", "and if", "otherwise"}
        if self._tested and checks[0].subject.pronoun in ("it", "them"):  # "if the oven is on... if it is off"
            checks = (replace(checks[0], subject=self._tested[0].subject),)
        if (last := self.script.last) and self.script.sentence_has_a_task and not _leads(links, rest):
            self._tested = tuple(ellipsis.about_the_theme(check, last) for check in checks)
            is_idle = [ellipsis.says_it_is_not_so_yet(check, last) for check in self._tested] == [True]
            has_no_else = not any(reading.links & {"otherwise"} for reading in rest)
            self.script.change_last(last if is_idle and has_no_else else replace(last, when=last.when + self._tested))
            return
        self._when, self._tested = (*(self._when if links & {"and if", "otherwise"} else ()), *checks), checks
        if not any(reading.statements or reading.signal or reading.background for reading in rest):
            self.dangling += [f"if {check.subject.words}" for check in checks]

    def _say(self, reading: Reading, links: Links) -> None:
        if self.script.last is None:
            self.opening |= links
        if "correction" in links and self._is_withdrawn and isinstance(reading.statements[0], Query):
            self.script.withdraw_last()  # "actually don't, just tell me where it is"
        if "correction" in links:
            self.signals = [signal for signal in self.signals if signal not in _WITHDRAWING]
        statements = self._as_a_correction(reading) if "correction" in links else reading.statements
        for statement in statements:
            if "correction" in links and isinstance(statement, Restriction) and statement.hand:
                self.script.statements = [
                    s for s in self.script.statements if not (isinstance(s, Restriction) and s.hand)
                ]
            if isinstance(statement, Task):
                self._task(statement, links)
            elif isinstance(statement, Fragment):
                self._fragment(statement, links)
            elif isinstance(statement, Restriction) and self._is_about_the_hand(statement):
                self.script.statements[-1] = replace(self.script.statements[-1], implied=False)
            elif isinstance(statement, Restriction) and (some := ellipsis.left_behind(statement, self.script.last)):
                self.script.statements.append(Fragment(some, excludes=True, words=statement.words))
            elif isinstance(statement, Restriction):
                standing = statement.standing or "standing" in links
                self.script.statements.append(replace(statement, when=self._when, standing=standing))
            else:
                self.script.statements.append(statement)
        if not any(isinstance(statement, Task | Fragment) for statement in statements):
            self._carried = links & {"correction", *(["first"] * _is_a_way(statements))}

    def _is_about_the_hand(self, restriction: Restriction) -> bool:
        """As in "your right gripper is sticky, so don't use it"."""
        before, subject = next(reversed(self.script.statements), None), restriction.subject
        follows_a_hand = isinstance(before, Restriction) and bool(before.hand)
        return (
            follows_a_hand
            and subject is not None
            and subject.pronoun == "it"
            and not _OF_A_HAND.isdisjoint(restriction.words.split())
        )

    def _as_a_correction(self, reading: Reading) -> tuple[Statement, ...]:
        """After "no, wait", a remark that singles something out is the correction: "the green one would be nicer"."""
        for mention in reading.statements if self.script.last else ():
            if isinstance(mention, Mention) and mention.claim is None:
                subject, is_alone = mention.subject, len(reading.statements) == 1 and not mention.words
                if subject.pronoun == "one" or (is_alone and reading.background.endswith(subject.words)):
                    return (Fragment(subject, corrects=True, words=subject.words),)
        return reading.statements

    def _task(self, task: Task, links: Links) -> None:
        if "until" in links:  # "don't start it until the door is shut", "leave it on until the TV is on"
            links |= {"after" if self.script.lift_the_ban() else "then"}
        script, last = self.script, self.script.last
        tool = next(reversed(script.statements), None)
        if "purpose" in links and task.act == Act.PROCESS and not task.target and isinstance(tool, Fragment):
            task = replace(task, target=Relation(Link.IN, tool.subject))  # "use the oven to warm it"
            script.statements.pop()
        if _names_the_other_way(task, script.statements):
            return
        if last is None:
            script.add(replace(task, when=self._when), links)
        elif _only_explains(task, last, links):
            self.purposes.append(task.words)
            script.statements += [Mention(task.theme, words=task.words)] if task.act == Act.HOLD and task.theme else []
        elif task.act == Act.WAIT:
            script.change_last(replace(last, seconds=task.seconds))
            script.pause()
        elif ellipsis.says_where_to_clear(task, last):
            script.change_last(replace(last, target=task.target))
        elif not script.takes_as_a_time(task, links):
            script.add(replace(self._following(task, last, links), when=self._when), links)

    def _following(self, task: Task, last: Task, links: Links) -> Task:
        """The task with what it takes over from the one before, which it may replace."""
        is_gapped = {"verbless", "and"} <= links and self.script.sentence_has_a_task and task.act == Act.MOVE
        if is_gapped and last.act == Act.PROCESS and task.theme and not task.theme.pronoun:
            return replace(task, act=Act.PROCESS, verb=last.verb)  # "cook this in the oven and that on the hob"
        is_an_aim = last.act in (Act.UNKNOWN, Act.CLEAR) or (
            last.act == Act.SET and last.theme and last.theme.sort == Sort.SPACE
        )
        if "restating" in links and is_an_aim and not last.target:
            self.script.withdraw_last()  # "air the room by opening the door"
        elif "correction" in links:
            self.script.withdraw_last()
            if task.act in (Act.MOVE, Act.HOLD) and task.target is None and last.act == Act.MOVE:
                return replace(task, act=Act.MOVE, target=last.target)
        return task

    def _fragment(self, fragment: Fragment, links: Links) -> None:
        last, corrects = self.script.last, (fragment.corrects or "correction" in links) and "adding" not in links
        if last and last.act == Act.SWAP and last.theme and last.theme.plural and "where" in fragment.words.lower():
            return  # "swap the bowls, the red one where the blue one is"
        if fragment.order == "first" and fragment.link == Link.TO and "way" in fragment.words:  # "on your way to..."
            self._carried = frozenset({"first"})
            return
        only_orders = fragment.order and not links & {"and", "then"}
        if last and self._when and last.when != self._when and not only_orders:  # "otherwise on the bed"
            target = Relation(fragment.link, fragment.subject) if fragment.link else last.target
            theme = last.theme if fragment.link else fragment.subject
            self.script.statements.append(replace(last, theme=theme, target=target, when=self._when))
            return
        if (
            last
            and fragment.link is None
            and not fragment.excludes
            and (listing := ellipsis.listing(last, fragment.subject, "listed" in links))
        ):
            self.script.change_last(listing)
            return
        before = next(reversed(self.script.statements), None)
        if (
            last
            and isinstance(before, Restriction)
            and before.subject
            and before.subject.sort == fragment.subject.sort
            and links & {"and", "adding"}
            and not fragment.excludes
        ):
            self.script.statements.append(replace(before, subject=fragment.subject))  # "..., and the study too"
            return
        if (
            isinstance(before, Fragment)
            and fragment.link in DIRECTED
            and ellipsis.is_a_load(before)
            and not corrects
            and (last or before.subject.noun)
        ):
            self.script.statements.pop()  # "... The grey book: office desk."
            target = Relation(fragment.link, fragment.subject)
            self.script.add(Task(Act.MOVE, before.subject, target, words=f"{before.words} {fragment.words}"), links)
            return
        if last and last.target and isinstance(before, Fragment) and before.corrects and before.link:
            last = replace(last, target=Relation(before.link, before.subject))  # "no, on the desk, and the pen too"
        goes_on = links & _GOING_ON and not (corrects or fragment.excludes or only_orders)
        if last and goes_on and (repeated := ellipsis.repeated(last, fragment)):
            self.script.add(repeated, links)
        else:
            adds = bool(links & {"adding", "and"}) and not corrects
            self.script.statements.append(replace(fragment, corrects=corrects, adds=adds))


def _is_a_way(statements: Sequence[Statement]) -> bool:
    return any(isinstance(statement, Restriction) and statement.limit == Limit.PASS for statement in statements)


def _names_the_other_way(task: Task, before: Sequence[Statement]) -> bool:
    """As in "those stairs are wet, so take the other ones"."""
    is_after_a_ban = any(isinstance(s, Restriction) and s.limit == Limit.AVOID for s in before[-1:])
    is_the_other = task.theme is not None and task.theme.pronoun == "one" and task.theme.other
    return is_after_a_ban and is_the_other and not task.target


def _leads(links: Links, rest: Sequence[Reading]) -> bool:
    """Whether a condition governs what follows it, rather than the task before it."""
    following = next((r for r in rest if any(isinstance(s, Task | Fragment) for s in r.statements)), None)
    if following is None or following.links & {"otherwise", "and", "but", "that_case"}:
        return "and if" in links
    return "then" not in following.links or bool(links & {"and", "but", "then", "and if"})


def _only_explains(task: Task, last: Task, links: Links) -> bool:
    """As in "put it in the fridge to chill", or "swap them, so each goes where the other was"."""
    if last.act == Act.SWAP and task.act in (Act.MOVE, Act.SWAP) and "then" not in links:
        return task.theme is None or bool(task.theme.pronoun and not (task.theme.relations or task.theme.attributes))
    is_complete = last.act not in (Act.GO, Act.HOLD) and (last.act != Act.MOVE or last.target is not None)
    is_a_step = task.act == Act.MOVE and bool(task.target or (task.theme and task.theme.noun))
    is_a_step |= (
        task.act == Act.SET and task.theme is not None and not task.stays and task.verb in ("", "open", "close")
    )
    return "purpose" in links and is_complete and not is_a_step
