"""A clause as a bag of parts, in whatever order they were said.

People leave words out and move them about ("both wall lights on pls"), so word order is evidence, not law.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol

from backend.language.tagging.opinion import Opinion, Role
from backend.language.words.lattice import Edge, Lattice
from backend.language.words.lexicon import lexicon
from backend.messages.request import Check, Description, Relation, Signal, State, Statement, Task

MINOR_SKIP = 3.5  # the most that it costs to skip a word that need only be noted
_JOINTS = ("if", "unless", "before", "after", "otherwise")


_UNDERTONES = {
    "finished": re.compile(r"\b(?:when|once|after) (?:it|the cycle) (?:is |has |'s )?(?:done|finish|ready|ends)"),
    "anyway": re.compile(r"\b(?:regardless|anyway|either way|in (?:any|either) case|in both cases|no matter what)\b"),
    "permitted": re.compile(r"\b(?:you (?:can|may|are (?:allowed|permitted|free))|feel free) (?!.*\b(?:only|not)\b)"),
    "needless": re.compile(r"\b(?:do not (?:have|need) to|no need to)\b"),
}
_TESTING = {"if", "unless", "if_so", "otherwise"}
_PREDICATING = ("is", "are", "'s", "was", "has", "looks", "seems")


class Judge(Protocol):
    """The scene's opinion of a reading: 0 where it agrees, more where it does not."""

    def of_description(self, description: Description) -> float: ...

    def of_task(self, task: Task) -> float: ...


class Reading(NamedTuple):
    """What one clause says."""

    statements: tuple[Statement, ...] = ()
    cost: float = 0.0
    links: frozenset[str] = frozenset()  # how it joins the other clauses: "then", "if", "correction"
    signal: Signal | None = None
    checks: tuple[Check, ...] = ()
    speaker: str = ""
    background: str = ""
    unclear: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    kinds: str = ""  # of the tagger's, where it may be fewer than its construction allows
    goal: Edge | None = None  # the part that was taken as the destination


class Frame:
    """The parts of one clause, by kind."""

    def __init__(self, lattice: Lattice, opinion: Opinion, start: int, end: int, parts: tuple[Edge, ...]) -> None:
        self.lattice, self.opinion, self.start, self.end, self.parts = lattice, opinion, start, end, parts
        self.words = lattice.text(start, end)
        self._by_kind: dict[str, list[Edge]] = {}
        for part in parts:
            self._by_kind.setdefault(part.symbol, []).append(part)
        self.links = frozenset(part.value for part in self.all("LINK", "TRAILER"))

    def __contains__(self, kind: str) -> bool:
        return kind in self._by_kind

    def all(self, *kinds: str) -> list[Edge]:
        return [part for kind in kinds for part in self._by_kind.get(kind, ())]

    def one(self, kind: str) -> Any:
        """The value of the first part of a kind, if there is one."""
        return self._by_kind[kind][0].value if kind in self._by_kind else None

    def precedes(self, kind: str, other: str) -> bool:
        return kind in self and other in self and self._by_kind[kind][0].start < self._by_kind[other][0].start

    def first_word(self, part: Edge) -> str:
        return self.lattice.words[part.start]

    def belief(self, kinds: str) -> float:
        """The tagger's, that the clause is of one of `kinds`."""
        return self.opinion.belief(kinds, self.start, self.end)

    def is_a_destination(self, part: Edge) -> bool:
        """In the tagger's opinion."""
        return self.opinion.is_a_destination(part.start, part.end)

    def may_pass_over(self, skipped: Edge) -> bool:
        """Whether a word that was skipped need only be noted. Any other must be asked about."""
        at, position = self.lattice.at, skipped.start
        if self.opinion.topic[position] > 0.8 and ("np" not in self or at(position, "UNKNOWN")) and "STATE" not in self:
            return False  # it is part of what the clause is about
        if self.lattice.words[position] in ("it", "them") and self.lattice.words[position + 1 :][:1] == ["with"]:
            return False  # "serve it with the rice"
        if self.lattice.words[position] == "them" and position == self.start + 1 and "VERB" not in self:
            return False  # "box them up"
        if self.links & _TESTING and self.lattice.words[position - 1] in _PREDICATING:
            return False  # "if it is expired"
        return skipped.cost <= MINOR_SKIP or skipped.symbol == "idle" or self._is_mere_grammar(position)

    @property
    def said(self) -> list[str]:
        """Its words as the lattice has them, with their spelling corrected."""
        return self.lattice.words[self.start : self.end]

    @property
    def typed(self) -> list[str]:
        """Its words as they were typed, in lower case."""
        return self.words.lower().split()

    @property
    def state(self) -> State | None:
        return self.one("STATE").states[0] if "STATE" in self else None

    @property
    def is_conditional(self) -> bool:
        return "if" in self.links or "unless" in self.links

    @property
    def at(self) -> int:
        """Where it starts in the message."""
        return self.lattice.tokens[self.start].start

    @property
    def lemma(self) -> str:
        return str(self.one("VERB").lemma) if "VERB" in self else ""

    @property
    def meanings(self) -> set[str]:
        """Of the verb, alone or with any of the particles."""
        verbs = (self.lemma, *(f"{self.lemma} {part.value}" for part in self.all("PARTICLE")))
        return {meaning for verb in verbs for meaning in lexicon().meanings(verb)}

    @property
    def phrases(self) -> list[Description]:
        return [part.value for part in self.all("np")]

    @property
    def relations(self) -> list[Relation]:
        return [part.value.relations[0] for part in self.all("modifier")]

    @property
    def asks(self) -> bool:
        return self.lattice.asks and self.end == len(self.lattice)

    @property
    def is_a_heading(self) -> bool:
        """Whether a colon ends it."""
        return self._has_a_colon(self.end)

    @property
    def follows_a_heading(self) -> bool:
        return self.start > 0 and self._has_a_colon(self.start)

    @property
    def hides_a_change(self) -> bool:
        """Whether words about the request itself, such as "the last part", were taken for something else."""
        cues = self.all("LINK", "TRAILER", "DROP", "SIGNAL", "VERB", "PLEASE", "FILLER", "ALONE")
        metas = (edge for at in range(self.start, self.end) for edge in self.lattice.at(at, "META"))
        is_heeded = (any(cue.start <= meta.start and meta.end <= cue.end + 1 for cue in cues) for meta in metas)
        return not all(is_heeded)

    @property
    def undertones(self) -> set[str]:
        """Links that no one word makes: it holds from now on or in any case, waits for an appliance, or permits."""
        text = " ".join(self.said)
        links = {link for link, pattern in _UNDERTONES.items() if pattern.search(text)}
        return links | {"standing"} if self.is_standing else links

    @property
    def is_standing(self) -> bool:
        return "STANDING" in self

    def _is_mere_grammar(self, position: int) -> bool:
        """Whether a word names nothing, orders nothing and joins no clauses."""
        at = self.lattice.at
        if not at(position, "BE", "MUST", "LINK", "DETERMINER", "VERB") or at(position, "NEVER", "NOUN", "STATE"):
            return False
        is_a_skill = any(lexicon().meanings(edge.value.lemma) - {"go", "via", "enter"} for edge in at(position, "VERB"))
        is_a_joint = any(edge.value in _JOINTS for edge in at(position, "LINK"))
        has_no_role = self.opinion.surprise_at_a_role(Role.NONE, position, position + 1) < 0.7
        return has_no_role and not (is_a_skill or is_a_joint)

    def _has_a_colon(self, gap: int) -> bool:
        return any(self.lattice.message[token.start] == ":" for token in self.lattice.tokens[gap - 1 : gap + 1])


class Construction(NamedTuple):
    """A kind of clause: what must be in it, what may be and how often, and what a bag of those parts means."""

    kinds: str  # of the tagger's, those that it may be
    triggers: tuple[str, ...]
    allows: Mapping[str, int]
    read: Callable[[Frame, Judge], Iterator[Reading]]
    leeway: float = 0.5  # how much cheaper than its parts a reading may be
    is_harmless: bool = False  # nothing moves because of it, so words that name nothing may be passed over cheaply
