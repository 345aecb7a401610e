"""Readings of a stretch of words that need no grammar: a remark, the gist of a question or a ban, or a puzzle.

Reading an order as a remark would drop it in silence. So a remark that looks like an order is dear, and what
has no cheaper reading is put to the operator as not understood.
"""

from collections.abc import Iterator

from backend.language.frames import Reading
from backend.language.lattice import Edge, Lattice
from backend.language.lexicon import Form, lexicon
from backend.language.questions import EVERYTHING, INVERTING
from backend.language.tagger import KINDS
from backend.language.unification import located
from backend.messages.request import (
    Check,
    Fragment,
    Limit,
    Link,
    Mention,
    Quantity,
    Query,
    Restriction,
    Sort,
    Statement,
    Topic,
)

LEAST_COST = 0.5
_GIST_COST = 5.0
_UNCLEAR_COST = 9.0
_SKILLS = {"put", "bring", "get", "hold", "open", "close", "switch", "on", "off", "process", "swap", "go", "avoid"}
_DIRECTED = (Link.TO, Link.INTO, Link.ONTO, Link.FROM, Link.VIA)
_DETERMINING = ("DETERMINER", "POSSESSIVE", "NUMBER")
_JOINTS = {",", "and", "so", "but", "then", "please", "just", "now"}
_PREPOSITIONS = {"in": Link.IN, "inside": Link.IN, "on": Link.ON, "to": Link.TO}
_GISTS = (Topic.WHERE, Topic.COUNT, Topic.OWNER, Topic.STATE, Topic.DESCRIBE, Topic.ROUTE)


def readings(lattice: Lattice, start: int, end: int, is_answer: bool) -> Iterator[tuple[str, Reading]]:
    """Each with the kinds of clause, of the tagger's, that it may be."""
    stretch = _Stretch(lattice, start, end)
    remark, absent = stretch.as_a_remark(is_answer), stretch.absence()
    yield KINDS if stretch.is_a_reason else "R", remark._replace(cost=remark.cost + absent)
    if query := stretch.as_a_question():
        yield "Q", Reading((query,), LEAST_COST if query.topic == Topic.WHY else _GIST_COST + stretch.swallowing())
    if restriction := stretch.as_a_ban():
        yield "N", Reading((restriction,), _GIST_COST + stretch.swallowing())
    cost = _UNCLEAR_COST + absent + 0.3 * (end - start) + stretch.swallowing() / 2
    yield KINDS, Reading(tuple(stretch.statements(is_answer)), cost, unclear=(stretch.words,))


class _Stretch:
    def __init__(self, lattice: Lattice, start: int, end: int) -> None:
        self._lattice, self._start, self._end = lattice, start, end
        self.words = lattice.text(start, end)
        self._spoken_of = list(self._descriptions())
        self._present = [edge for edge in self._spoken_of if not edge.misfit and _is_named(edge)]
        self._opening = self._after_the_joints()

    @property
    def is_a_reason(self) -> bool:
        """As in "So I can read" needs no second opinion."""
        return bool(self._lattice.at(self._opening, "REASON")) and not self._within(
            "NEVER", "BARRED", "HAND", "PLEASE", "WANT", '","', '"case"'
        )

    def as_a_remark(self, is_answer: bool) -> Reading:
        """As in "Once it is cooked, ..." asks for nothing, but does say what comes when."""
        joints = {edge.value for edge in self._within("LINK") if edge.end <= self._opening}
        links = frozenset({"then"} if joints & {"after", "then", "last"} else ()) | (joints & {"correction"})
        statements = () if "after" in joints else tuple(self.statements(is_answer))
        cost = self._likeness_to_an_order() + self.swallowing() + 0.08 * (self._end - self._start)
        return Reading(statements, cost, links, background=self.words)

    def as_a_question(self) -> Query | None:
        asked = [edge.value for edge in self._within("ASK")]
        is_opened = any(edge.start < self._opening + 5 or edge.end == self._end for edge in self._within("ASK"))
        is_asked = is_opened or self._lattice.asks or self._lattice.words[self._opening] in INVERTING
        if not is_asked or self._opens_an_order() or self._has_a_request():
            return None
        named = [edge.value for edge in self._spoken_of if _is_named(edge)]
        if "why" in asked and not self._lattice.at(self._opening, "PLEASE") and not self._within("THERE"):
            numbers = [edge.value for edge in self._within("NUMBER") if edge.value.isdigit()]
            step = int(numbers[0]) if numbers and "step" in self.words.lower() else None
            return Query(Topic.WHY, self._present[0].value if self._present else None, step=step, words=self.words)
        pronouns = [edge.value for edge in self._spoken_of if edge.value.pronoun in ("it", "them")]
        subject = next(iter([edge.value for edge in self._present] or named or pronouns), None)
        if subject is None:
            return None
        topic = next((Topic(meaning) for meaning in asked if meaning in _GISTS), None)
        if topic is None and (
            states := [e for e in self._within("STATE") if not self._lattice.at(e.end, "DETERMINER", "POSSESSIVE")]
        ):
            return Query(Topic.WHETHER, subject, Check(subject, states[-1].value.states[0]), words=self.words)
        is_a_holder = any(self._lattice.words[edge.start - 1] in ("in", "inside") for edge in self._present[:1])
        if topic is None and is_a_holder and Topic.LIST in asked:  # "what have we got in the freezer"
            return Query(Topic.LIST, located(EVERYTHING, Link.AT, subject), words=self.words)
        is_worded_as_one = topic or is_opened or "," not in self.words
        return Query(topic or Topic.DESCRIBE, subject, words=self.words) if is_worded_as_one else None

    def as_a_ban(self) -> Restriction | None:
        """One place and a word of refusal, however they are joined: "I'd rather you didn't wander into the study"."""
        is_about_a_state = any(edge.value.states[0] in ("open", "closed") for edge in self._within("STATE"))
        if len(self._present) != 1 or not self._within("NEVER", "AVOID", "BARRED") or is_about_a_state:
            return None
        subject = self._present[0].value
        is_a_place = all(part.sort in (Sort.SPACE, Sort.PORTAL) for part in subject.parts or (subject,))
        return Restriction(Limit.AVOID, subject, words=self.words) if is_a_place else None

    def statements(self, is_answer: bool) -> Iterator[Statement]:
        for edge in self._spoken_of:
            described, before = edge.value, self._lattice.words[max(edge.start - 2, 0) : edge.start]
            is_doubtful = edge.misfit and edge.cost > 0.9
            if is_answer and not is_doubtful and (_is_named(edge) or described.pronoun == "one" or described.owner):
                link = _PREPOSITIONS.get(before[-1]) if before else None
                yield Fragment(described, link, excludes="not" in before, words=described.words)
            elif _is_named(edge) and not is_doubtful and described.words.lower() not in lexicon().words:
                is_equated = any(self._lattice.words[it.start - 1] in ("is", "are") for it in self._present if it.start)
                is_the_subject = edge.start == self._opening and not (
                    edge.misfit and is_equated
                )  # "dinner is the fish"
                if is_the_subject or not edge.misfit or (described.owner and not self._present):
                    is_a_place = bool(before) and before[-1] in ("in", "inside", "on", "from", "at", "under")
                    yield Mention(described, words=described.words if is_the_subject else "", is_a_place=is_a_place)

    def absence(self) -> float:
        """A reading with a grammar pays for naming what the scene lacks. Without the same here, it would never win."""
        is_definite = (edge for edge in self._spoken_of if edge.value.quantity == Quantity.THE and _is_named(edge))
        return 0.75 * max((edge.misfit for edge in is_definite), default=0.0)

    def swallowing(self) -> float:
        """The cost of running on over words where an order may begin."""
        lattice = self._lattice
        begins = (
            self._is_an_order(position) or self._forbids(position) or bool(lattice.at(position, "AVOID"))
            for position in range(self._opening + 1, self._end)
            if lattice.words[position - 1] in _JOINTS
        )
        return 3.0 * sum(begins) + 1.0 * lattice.words[self._opening : self._end - 1].count(",")

    def _likeness_to_an_order(self) -> float:
        lattice, opening = self._lattice, self._opening
        refers = self._present or {"it", "them", "that", "there"} & set(lattice.words[opening : self._end])
        hands = [edge for edge in self._within("HAND") if edge.value != "one" and lattice.words[edge.end - 1] != "one"]
        if hands and not lattice.at(opening, "POSSESSIVE"):
            return 6.0
        if lattice.at(opening, "THAT", '"where"') and opening and lattice.words[opening - 1] not in _JOINTS:
            return 6.0  # it says which one is meant
        if self._present and any(edge.value == "firm" and edge.end > edge.start + 2 for edge in self._within("BARRED")):
            return 8.0  # "... must not be used"
        if lattice.words[opening] in ("on", "off") and all(
            lattice.at(at, "FILLER", "PLEASE", "TRAILER", "PARTICLE") for at in range(opening + 1, self._end)
        ):
            return 6.0
        if lattice.at(opening, "REASON"):
            return LEAST_COST + 2.0 * bool(self._present and self._within("BARRED"))
        is_a_test = any(edge.value in ("if", "unless") for edge in lattice.at(opening, "LINK"))
        is_polite = self._opens_an_order() and (lattice.at(opening, "PLEASE") or any(map(_is_named, self._spoken_of)))
        is_polite = is_polite or (
            any(edge.value in _GISTS or lattice.asks for edge in lattice.at(opening, "ASK"))
            and any(map(_is_named, self._spoken_of))
        )
        is_directed = any(edge.value.relations[0].link in _DIRECTED for edge in lattice.at(opening, "modifier"))
        is_directed |= (
            lattice.words[opening : self._end][-2:] in (["with", "it"], ["with", "them"]) and self._end < opening + 4
        )
        is_directed |= any(self._belongs_somewhere(edge.end) for edge in self._present if edge.start == opening)
        is_addressed = any(self._is_an_order(edge.end) for edge in self._within("ROBOT")) and self._present
        if (
            is_polite
            or is_directed
            or is_addressed
            or (refers and (is_a_test or self._forbids(opening) or self._is_an_order(opening)))
        ):
            return 6.0
        is_loaded = self._present and self._within("NEVER", "AVOID", "BARRED", "MUST", "WANT", "EXCEPT")
        has_a_subject = lattice.at(opening, "SUBJECT", '"for"', '"to"')
        pleads = not {"please", "pls", "plz"}.isdisjoint(lattice.words[opening : self._end])
        return 1.6 + 1.4 * bool(is_loaded) + 3.0 * pleads + (0.0 if has_a_subject else 0.4 + 0.5 * len(self._present))

    def _opens_an_order(self) -> bool:
        courtesies = (edge.end for edge in self._lattice.at(self._opening, "PLEASE") if edge.cost < 1)
        return any(map(self._is_an_order, (self._opening, *courtesies)))

    def _belongs_somewhere(self, position: int) -> bool:
        musts = (edge.end for edge in self._lattice.at(position, "MUST") if edge.value == "firm")
        return any(not edge.misfit for end in musts for edge in self._lattice.at(end, "modifier"))

    def _has_a_request(self) -> bool:
        return any(self._is_an_order(edge.end) for edge in self._within("PLEASE") if edge.cost < 1)

    def _is_an_order(self, position: int) -> bool:
        verbs = (edge.value for edge in self._lattice.at(position, "VERB"))
        is_a_skill = any(verb.form == Form.BASE and lexicon().meanings(verb.lemma) & _SKILLS for verb in verbs)
        return is_a_skill and position + 1 < self._end and not self._lattice.at(position + 1, "BE")

    def _forbids(self, position: int) -> bool:
        return any(self._is_an_order(edge.end) for edge in self._lattice.at(position, "NEVER"))

    def _within(self, *symbols: str) -> list[Edge]:
        edges = (edge for position in range(self._start, self._end) for edge in self._lattice.at(position, *symbols))
        return [edge for edge in edges if edge.end <= self._end]

    def _after_the_joints(self) -> int:
        """The first word after any "and", "well" or comma."""
        lattice, position = self._lattice, self._start
        while position < self._end - 1 and not lattice.at(position, "REASON"):
            skipped = [
                edge.end for edge in lattice.at(position, "LINK", "FILLER", '","', '"("') if edge.end < self._end
            ]
            if not skipped or any(edge.value in ("if", "unless", "purpose") for edge in lattice.at(position, "LINK")):
                break
            position = max(skipped)
        return position

    def _descriptions(self) -> Iterator[Edge]:
        """The longest that the scene agrees with, from left to right."""
        position = self._start
        while position < self._end:
            fitting = [edge for edge in self._lattice.at(position, "np") if edge.end <= self._end and edge.cost < 2.6]
            best = max(fitting, key=lambda edge: (not edge.misfit, edge.end - 2 * edge.cost), default=None)
            if best:
                yield best
            if best and best.misfit and best.cost < 0.9:  # the place that it is said to be in may still be there
                inner = (at for at in range(position + 1, best.end) if self._lattice.at(at, *_DETERMINING))
                position = next(inner, best.end)
            else:
                position = best.end if best and not best.misfit else position + 1


def _is_named(edge: Edge) -> bool:
    described = edge.value
    is_picked_out = described.pronoun == "one" and edge.cost < 1 and (described.attributes or described.owner)
    return bool(described.noun or described.ids or described.parts or described.level or is_picked_out)
