"""From a run of clauses to one request: conditions, corrections and what was left unsaid."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from backend.language.clauses.frames import Reading
from backend.language.discourse import ellipsis, puzzles, sequels
from backend.language.discourse.branches import Branches
from backend.language.discourse.script import Links, Script
from backend.messages.request import (
    Act,
    Check,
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
    Statement,
    Task,
)

_WITHDRAWING = (Signal.NO, Signal.CANCEL)
_UNTIL = re.compile(r"(?:before|until|till)\b", re.IGNORECASE)
_IF = re.compile(r"(?:if|unless|when|should)\b", re.IGNORECASE)


def compose(sentences: Sequence[Sequence[Reading]]) -> Request:
    discourse = _Discourse()
    sentences = puzzles.explained(sentences)
    for sentence in sentences:
        discourse.read(sentence)
    discourse.end()
    script, readings = discourse.script, [reading for sentence in sentences for reading in sentence]
    return Request(
        tuple(ellipsis.with_themes(script.statements)),
        tuple(discourse.signals),
        speaker=next((reading.speaker for reading in readings if reading.speaker), ""),
        amends=bool(discourse.opening & {"correction", "adding", "and", "but", "then"}),
        corrects="correction" in discourse.opening,
        background=(*(reading.background for reading in readings if reading.background), *script.purposes),
        unclear=(*(words for reading in readings for words in reading.unclear), *script.dangling),
        notes=tuple(note for reading in readings for note in reading.notes),
    )


class _Discourse:
    def __init__(self) -> None:
        self.script = Script()
        self.signals: list[Signal] = []
        self.opening: Links = frozenset()  # how the message joins the one before
        self._branches = Branches(self.script)
        self._carried: Links = frozenset()  # links that stood in a clause of their own
        self._is_withdrawn = False

    def read(self, sentence: Sequence[Reading]) -> None:
        self.script.begin_sentence()
        self.script.is_in_order |= any("ordered" in reading.links for reading in sentence)
        self._branches.when = ()
        for index, reading in enumerate(sentence):
            links = self._links_of(reading)
            if index and _sets_a_time_limit(reading):
                self.script.limit_in_time()
            if "detour" in links or (links & {"so", "instead"} and _is_a_way(reading.statements)):
                self.script.bar_the_last_place()
            self._clause(reading, links, sentence[:index], sentence[index + 1 :])
            if "mutual" in links:
                self._vice_versa(links)
        self.script.end_sentence()
        if len(sentence) > 1:
            self.script.move_last(self._carried)
            self._carried &= {"correction", "standing"}

    def end(self) -> None:
        """The last task is taken back by "actually, don't" with nothing after it."""
        self.script.end()
        if "correction" in self._carried and self._is_withdrawn and isinstance(self.script.latest, Task):
            self.script.withdraw_last()
            if not self.script.last:
                self.signals.append(Signal.CANCEL)

    def _links_of(self, reading: Reading) -> Links:
        """Its own and those carried to it. This also enters the branch that they open."""
        if "first" in self._carried and "then" in reading.links:  # "... before anything else, then ..."
            self.script.move_last(self._carried)
            self._carried -= {"first"}
        links = self._branches.enter(reading, reading.links | self._carried)
        self._carried = frozenset()
        return links | {"correction"} if "instead" in links and self._is_a_second_thought(reading) else links

    def _is_a_second_thought(self, reading: Reading) -> bool:
        """As "put it on the bed instead" is, and "switch these off and that one on instead" is not."""
        said, last = next(iter(reading.statements), None), self.script.last
        if not isinstance(said, Task) or last is None:
            return True
        is_to_the_same_place = said.target and last.target and said.target.other.noun == last.target.other.noun
        is_about_it = said.theme is None or bool(said.theme.pronoun or is_to_the_same_place)
        return is_about_it and (said.act, said.state) == (last.act, last.state) and self.script.latest is last

    def _clause(self, reading: Reading, links: Links, earlier: Sequence[Reading], rest: Sequence[Reading]) -> None:
        is_conditional = self._branches.when or any(_IF.match(words) for it in earlier for words in it.unclear)
        if (
            reading.checks
            and links & {"and if", "or if"}
            and earlier
            and earlier[-1].checks
            and self._branches.has_a_test
        ):
            self._branches.extend(reading.checks[0], either="or if" in links)
        elif "or if" in links:
            self.script.dangling += [f"or {check.subject.words}" for check in reading.checks]
        elif reading.checks:
            self._condition(reading.checks, links, rest)
        elif "after" in links and all(isinstance(statement, Mention) for statement in reading.statements):
            self._carried = frozenset({"then"})  # "once it is there, ..."
        elif reading.statements:
            self._say(reading, links)
        elif reading.signal == Signal.ALL and "correction" in links and (last := self.script.last) and last.theme:
            every = replace(last.theme, quantity=Quantity.ALL, count=None, plural=True)  # "no, make it all of them"
            self.script.change_last(replace(last, theme=every))
        elif not (is_conditional and reading.signal == Signal.CANCEL):  # "if it is off, do nothing"
            self._aside(reading.signal, links)

    def _condition(self, checks: tuple[Check, ...], links: Links, rest: Sequence[Reading]) -> None:
        if "and if" in links and not self._branches.when:  # a plain claim after all
            self.script.statements += [Mention(check.subject, check, check.subject.words) for check in checks]
        else:
            self._carried = links - {"if", "unless", "and if", "otherwise"}
            self._branches.test(checks, links, rest)

    def _aside(self, signal: Signal | None, links: Links) -> None:
        """A clause that states nothing, as "no, wait" does: its links go to the next."""
        self._carried = links | {"correction"} if signal in _WITHDRAWING else links
        if signal:
            self.signals.append(signal)
        if signal == Signal.CANCEL or (signal == Signal.NO and "correction" in links):
            self._is_withdrawn = True

    def _vice_versa(self, links: Links) -> None:
        """It makes a swap of a move. As a correction it is too vague to act on."""
        if "correction" in links:
            self.script.dangling.append("the other way round")
        elif any(isinstance(statement, Task) and statement.act == Act.SWAP for statement in self.script.statements):
            if self.script.last and self.script.last.act == Act.MOVE:
                self.script.withdraw_last()  # it only says what the swap is
        elif (last := self.script.last) and last.act == Act.MOVE and last.target:
            self.script.change_last(replace(last, act=Act.SWAP, target=Relation(Link.WITH, last.target.other)))

    def _say(self, reading: Reading, links: Links) -> None:
        if self.script.last is None:
            self.opening |= links
        statements = reading.statements
        if (
            links & {"if", "unless"} and not self._branches.when and not reading.notes
        ):  # a condition that was read as something else
            self.script.dangling += [statement.words for statement in statements if isinstance(statement, Task)]
        if "correction" in links:
            if self._is_withdrawn and isinstance(statements[0], Query):
                self.script.withdraw_last()  # "actually don't, just tell me where it is"
            self.signals = [signal for signal in self.signals if signal not in _WITHDRAWING]
            if self.script.last:
                statements = _as_a_correction(reading)
        for statement in statements:
            self._add(statement, links)
        if not any(isinstance(statement, Task | Fragment) for statement in statements):
            self._carried = links & ({"correction", "first"} if _is_a_way(statements) else {"correction"})

    def _add(self, statement: Statement, links: Links) -> None:
        script, when = self.script, self._branches.when
        match statement:
            case Task():
                sequels.add_task(script, statement, links, when)
            case Restriction():
                sequels.add_restriction(script, statement, links, when)
            case Fragment() if _spells_out_a_swap(statement, script.last):
                pass
            case Fragment(order="first", link=Link.TO) if "way" in statement.words:  # "on your way to..."
                self._carried = frozenset({"first"})
            case Fragment():
                sequels.add_fragment(script, statement, links, when)
            case _:
                script.statements.append(statement)


def _sets_a_time_limit(reading: Reading) -> bool:
    """As in "... until it is closed"."""
    words = reading.background or next((statement.words for statement in reading.statements), "")
    return bool(_UNTIL.match(words))


def _is_a_way(statements: Sequence[Statement]) -> bool:
    return any(isinstance(statement, Restriction) and statement.limit == Limit.PASS for statement in statements)


def _as_a_correction(reading: Reading) -> tuple[Statement, ...]:
    """After "no, wait", a remark that singles something out is the correction: "the green one would be nicer"."""
    for mention in reading.statements:
        if isinstance(mention, Mention) and mention.claim is None:
            subject, is_alone = mention.subject, len(reading.statements) == 1 and not mention.words
            if subject.pronoun == "one" or (is_alone and reading.background.endswith(subject.words)):
                return (Fragment(subject, corrects=True, words=subject.words),)
    return reading.statements


def _spells_out_a_swap(fragment: Fragment, last: Task | None) -> bool:
    """As in "swap the bowls, the red one where the blue one is"."""
    swaps_several = last and last.act == Act.SWAP and last.theme and last.theme.plural
    return bool(swaps_several) and "where" in fragment.words.lower()
