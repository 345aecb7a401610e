"""From a run of clauses to one request: conditions, corrections and what was left unsaid."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from backend.language.frames import Reading
from backend.language.script import Script
from backend.messages.request import (
    Act,
    Check,
    Description,
    Fragment,
    Link,
    Mention,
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
_MUTUAL = re.compile(r"\beach\b.*\bother\b", re.IGNORECASE)  # only says again what a swap is
_GOING_ON = {"and", "then", "adding", "last", "before", "after"}


def compose(sentences: Sequence[Sequence[Reading]]) -> Request:
    discourse = _Discourse()
    sentences = [_as_leading_up(one, other) for one, other in pairwise((*sentences, ()))]
    for sentence in sentences:
        discourse.read(sentence)
    readings = [reading for sentence in sentences for reading in sentence]
    if any(isinstance(task, Task) and task.act == Act.SWAP for task in discourse.script.statements):
        readings = [_as_background(r) if r.unclear and _MUTUAL.search(r.unclear[0]) else r for r in readings]
    return Request(
        tuple(_with_themes(discourse.script.statements)),
        tuple(discourse.signals),
        speaker=next((reading.speaker for reading in readings if reading.speaker), ""),
        amends=bool(discourse.opening & {"correction", "adding", "and", "but", "then"}),
        corrects="correction" in discourse.opening,
        background=(*(reading.background for reading in readings if reading.background), *discourse.purposes),
        unclear=(*(words for reading in readings for words in reading.unclear), *discourse.dangling),
        notes=tuple(note for reading in readings for note in reading.notes),
    )


def _as_leading_up(sentence: Sequence[Reading], following: Sequence[Reading]) -> Sequence[Reading]:
    """A statement that was not understood is background if the next sentence says what to do with its subject."""
    first = next((statement for reading in following for statement in reading.statements), None)
    is_about_it = first and (first.theme.pronoun if isinstance(first, Task) and first.theme else "") in ("it", "them")
    if len(sentence) == 1 and "statement" in sentence[0].links and (is_about_it or _is_a_destination(first)):
        return [_as_background(sentence[0])]
    return sentence


def _as_background(puzzle: Reading) -> Reading:
    return puzzle._replace(unclear=(), background=puzzle.unclear[0])


def _is_a_destination(statement: Statement | None) -> bool:
    return isinstance(statement, Fragment) and statement.link is not None and statement.urges


class _Discourse:
    def __init__(self) -> None:
        self.script = Script()
        self.signals: list[Signal] = []
        self.purposes: list[str] = []
        self.dangling: list[str] = []  # conditions with nothing to govern
        self.opening: Links = frozenset()  # how the message joins the one before
        self._carried: Links = frozenset()  # links that stood in a clause of their own
        self._tested: tuple[Check, ...] = ()  # the latest condition, for "otherwise"
        self._when: tuple[Check, ...] = ()

    def read(self, sentence: Sequence[Reading]) -> None:
        self.script.begin_sentence()
        self.script.is_in_order |= any("ordered" in reading.links for reading in sentence)
        self._when = ()
        for index, reading in enumerate(sentence):
            links = self._links_of(reading)
            if reading.checks:
                self._condition(reading.checks, links, sentence[index + 1 :])
            elif "after" in links and all(isinstance(statement, Mention) for statement in reading.statements):
                self._carried = frozenset({"then"})  # "once it is there, ..."
            elif reading.statements:
                self._say(reading, links)
            elif not (self._when and reading.signal == Signal.CANCEL):  # "if it is off, do nothing"
                self._carried = links | ({"correction"} if reading.signal in _WITHDRAWING else set())
                self.signals += [reading.signal] if reading.signal else []
            if "mutual" in links and (last := self.script.last) and last.act == Act.MOVE and last.target:
                self.script.change_last(replace(last, act=Act.SWAP, target=Relation(Link.WITH, last.target.other)))
        self.script.end_sentence()
        if len(sentence) > 1:
            self.script.move_last(self._carried)
            self._carried &= {"correction", "standing"}

    def _links_of(self, reading: Reading) -> Links:
        """Its own and those carried to it. This also enters the branch that they open."""
        links, self._carried = reading.links | self._carried, frozenset()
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
        self._carried = links - {"if", "unless", "and if", "otherwise"}
        if self._tested and checks[0].subject.pronoun in ("it", "them"):  # "if the oven is on... if it is off"
            checks = (replace(checks[0], subject=self._tested[0].subject),)
        if (last := self.script.last) and self.script.sentence_has_a_task and not _leads(links, rest):
            self._tested = tuple(_about_the_theme(check, last) for check in checks)
            self.script.change_last(replace(last, when=last.when + self._tested))
            return
        self._when, self._tested = (*(self._when if links & {"and if", "otherwise"} else ()), *checks), checks
        if not any(reading.statements or reading.signal or reading.background for reading in rest):
            self.dangling += [f"if {check.subject.words}" for check in checks]

    def _say(self, reading: Reading, links: Links) -> None:
        if self.script.last is None:
            self.opening |= links
        if "correction" in links:
            self.signals = [signal for signal in self.signals if signal not in _WITHDRAWING]
        statements = self._as_a_correction(reading) if "correction" in links else reading.statements
        for statement in statements:
            if isinstance(statement, Task):
                self._task(statement, links)
            elif isinstance(statement, Fragment):
                self._fragment(statement, links)
            elif isinstance(statement, Restriction) and self._is_about_the_hand(statement):
                self.script.statements[-1] = replace(self.script.statements[-1], implied=False)
            elif isinstance(statement, Restriction):
                standing = statement.standing or "standing" in links
                self.script.statements.append(replace(statement, when=self._when, standing=standing))
            else:
                self.script.statements.append(statement)
        if not any(isinstance(statement, Task | Fragment) for statement in statements):
            self._carried = links & {"correction"}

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
        script, last = self.script, self.script.last
        if last is None:
            script.add(replace(task, when=self._when), links)
        elif _only_explains(task, last, links):
            self.purposes.append(task.words)
        elif task.act == Act.WAIT:
            script.change_last(replace(last, seconds=task.seconds))
            script.pause()
        elif _says_where_to_clear(task, last):
            script.change_last(replace(last, target=task.target))
        elif not script.takes_as_a_time(task, links):
            script.add(replace(self._following(task, last, links), when=self._when), links)

    def _following(self, task: Task, last: Task, links: Links) -> Task:
        """The task with what it takes over from the one before, which it may replace."""
        is_gapped = {"verbless", "and"} <= links and self.script.sentence_has_a_task and task.act == Act.MOVE
        if is_gapped and last.act == Act.PROCESS and task.theme and not task.theme.pronoun:
            return replace(task, act=Act.PROCESS, verb=last.verb)  # "cook this in the oven and that on the hob"
        if "restating" in links and last.act in (Act.UNKNOWN, Act.CLEAR) and not last.target:
            self.script.withdraw_last()  # "air the room by opening the door"
        elif "correction" in links:
            self.script.withdraw_last()
            if task.act in (Act.MOVE, Act.HOLD) and task.target is None and last.act == Act.MOVE:
                return replace(task, act=Act.MOVE, target=last.target)
        return task

    def _fragment(self, fragment: Fragment, links: Links) -> None:
        last, corrects = self.script.last, fragment.corrects or "correction" in links
        only_orders = fragment.order and not links & {"and", "then"}
        if last and self._when and last.when != self._when and not only_orders:  # "otherwise on the bed"
            target = Relation(fragment.link, fragment.subject) if fragment.link else last.target
            theme = last.theme if fragment.link else fragment.subject
            self.script.statements.append(replace(last, theme=theme, target=target, when=self._when))
            return
        if last and fragment.link is None and not fragment.excludes and (listing := _listing(last, fragment.subject)):
            self.script.change_last(listing)
            return
        before = self.script.statements[-1] if last else None
        if last and last.target and isinstance(before, Fragment) and before.corrects and before.link:
            last = replace(last, target=Relation(before.link, before.subject))  # "no, on the desk, and the pen too"
        goes_on = links & _GOING_ON and not (corrects or fragment.excludes or only_orders)
        if last and goes_on and (repeated := _repeated(last, fragment)):
            self.script.add(repeated, links)
        else:
            adds = bool(links & {"adding", "and"}) and not corrects
            self.script.statements.append(replace(fragment, corrects=corrects, adds=adds))


def _leads(links: Links, rest: Sequence[Reading]) -> bool:
    """Whether a condition governs what follows it, rather than the task before it."""
    following = next((r for r in rest if any(isinstance(s, Task | Fragment) for s in r.statements)), None)
    if following is None or following.links & {"otherwise", "and", "but"}:
        return "and if" in links
    return "then" not in following.links or bool(links & {"and", "but", "then", "and if"})


def _only_explains(task: Task, last: Task, links: Links) -> bool:
    """As in "put it in the fridge to chill", or "swap them, so each goes where the other was"."""
    if last.act == Act.SWAP and task.act == Act.MOVE and "then" not in links:
        return task.theme is None or bool(task.theme.pronoun and not (task.theme.relations or task.theme.attributes))
    is_complete = last.act not in (Act.GO, Act.HOLD) and (last.act != Act.MOVE or last.target is not None)
    is_a_step = task.act == Act.MOVE and bool(task.target or (task.theme and task.theme.noun))
    is_a_step |= (
        task.act == Act.SET and task.theme is not None and not task.stays and task.verb in ("", "open", "close")
    )
    return "purpose" in links and is_complete and not is_a_step


def _says_where_to_clear(task: Task, last: Task) -> bool:
    """As in "Clear the desk. It can all go in the box"."""
    theme = task.theme
    is_all_of_it = (
        theme is None or theme.pronoun == "them" or (theme.sort == Sort.THING and not (theme.noun or theme.relations))
    )
    return last.act == Act.CLEAR and not last.target and task.act == Act.MOVE and is_all_of_it


def _listing(task: Task, items: Description) -> Task | None:
    """As in "I need two things on the desk: ...", or "swap the two bowls, the red one and the blue one"."""
    theme = task.theme
    if task.act == Act.SWAP and theme and not (task.target or theme.pronoun):
        one, *others = items.parts or (items,)
        if theme.count == 2 or theme.plural:
            named = {"noun": theme.noun, "sort": theme.sort, "pronoun": ""}
            one, *others = (replace(it, **named) if it.pronoun == "one" and theme.noun else it for it in (one, *others))
            return replace(task, theme=one, target=Relation(Link.WITH, others[0]) if others else None)
        return replace(task, target=Relation(Link.WITH, one))
    is_a_number = theme and theme.count and not (theme.noun or theme.pronoun or theme.relations or theme.parts)
    return replace(task, theme=items) if is_a_number else None


def _repeated(last: Task, fragment: Fragment) -> Task | None:
    """As in "..., then the lamp", or "... and then to the hall"."""
    subject = fragment.subject
    if last.act == Act.MOVE and not fragment.link and subject.other and subject.relations and not subject.noun:
        *relations, target = subject.relations  # "one on the bed and the other on the sofa"
        return replace(last, theme=replace(subject, relations=tuple(relations)), target=target, words=fragment.words)
    if fragment.link is None or last.act == Act.GO:
        return replace(last, theme=fragment.subject, words=fragment.words)
    if last.act in (Act.MOVE, Act.HOLD, Act.PROCESS) and fragment.link != Link.FROM:
        return Task(
            Act.MOVE, _it(fragment.subject.at - 1), Relation(fragment.link, fragment.subject), words=fragment.words
        )
    return None


def _about_the_theme(check: Check, task: Task) -> Check:
    """In "close the fridge if it is open", "it" is the fridge. In "load it into the oven if it is off", the oven."""
    if check.subject.pronoun not in ("it", "them") or task.theme is None:
        return check
    return replace(check, subject=task.target.other if task.target and check.state else task.theme)


def _with_themes(statements: list[Statement]) -> list[Statement]:
    """Supply what was left out: "wash and dry the towel", "grab the mug and bring to the hall"."""
    is_alone = sum(isinstance(statement, Task) for statement in statements) == 1
    for index, task in enumerate(statements):
        if not isinstance(task, Task) or task.theme or task.act in (Act.WAIT, Act.UNKNOWN):
            continue
        following = statements[1] if index == 0 and len(statements) > 1 and not (task.target or task.when) else None
        if isinstance(following, Task) and following.theme and not following.theme.pronoun:
            statements[index] = replace(task, theme=following.theme)
        elif not (task.act == Act.CLEAR and is_alone):
            statements[index] = replace(task, theme=_it(-1 - index))
    return statements


def _it(at: int) -> Description:
    """An understood "it" or "them": `same` marks that its number was never said."""
    return Description("it", at, pronoun="it", same=True)
