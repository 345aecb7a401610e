"""The gist of a restriction that no construction fits: one subject, and a word that says how to treat it."""

from backend.language.background.stretch import Stretch
from backend.language.words.lattice import Edge
from backend.language.words.lexicon import STATE_VERBS, lexicon
from backend.messages.request import Act, Limit, Quantity, Restriction, Sort, State, Task

_ENTERING = {"enter", "foot", "into", "through", "go", "inside"}
_WAYS = {"via", "through", "route", "path", "way", "detour"}
_PASSING = _WAYS | {"pass", "passing", "use", "using", "take", "stop", "cross", "reached", "entered"}
_STAYING = {"stay", "stays", "remain", "remains", "staying", "alone", "untouched", "reserved"}
_KEPT = {"stay", "stays", "remain", "remains", "kept", "left"}
_BELIEVED = 0.8


def restriction(stretch: Stretch) -> Restriction | None:
    """As in "I'd rather you didn't wander into the study", "the route must include the hall"."""
    pronouns = [edge for edge in stretch.topics if edge.value.pronoun in ("it", "them", "there")]
    named = stretch.present if len(stretch.present) == 1 else [e for e in stretch.topics if e in stretch.present]
    is_one_clause = max(stretch.opinion.begins[stretch.opening + 1 : stretch.end], default=0.0) < _BELIEVED
    if len(named or pronouns) != 1 or not is_one_clause:
        return None
    caution = _Caution(stretch, (named or pronouns)[0])
    if (limit := caution.limit()) is None:
        return None
    is_implied = limit == Limit.LEAVE or (limit == Limit.AVOID and not caution.refuses)
    return Restriction(limit, caution.subject.value, implied=is_implied, words=stretch.words)


def upkeep(stretch: Stretch) -> Task | None:
    """As in "the cellar door is freshly painted and has to stay shut"; but not "it has to stay on the desk"."""
    lattice = stretch.lattice
    states = [e for e in stretch.within("STATE") if stretch.word_before(e) in _KEPT and not lattice.at(e.end, "np")]
    match stretch.topics or stretch.present, states:
        case [subject], [state] if subject.end <= state.start and subject.value.sort != Sort.PERSON:
            kept = state.value.states[0]
            if (
                stretch.within("MUST", '"stays"', '"remains"')
                and not stretch.within("NEVER")
                and kept in STATE_VERBS.values()
            ):
                return Task(Act.SET, subject.value, state=kept, stays=True, forbids=True, words=stretch.words)
    return None


class _Caution:
    """The words around the subject."""

    def __init__(self, stretch: Stretch, subject: Edge) -> None:
        self._stretch, self.subject, words = stretch, subject, stretch.lattice.words
        self._said = {*words[stretch.start : subject.start], *words[subject.end : stretch.end]}
        exceptions = (cue for cue in self._cues("EXCEPT") if stretch.opening < cue.start and cue.end <= subject.start)
        refusals = (cue for cue in (*self._cues("NEVER", "AVOID", "BARRED"), *exceptions) if cue.cost < 1)
        self.refuses = any(self._bears_on_the_subject(cue) for cue in refusals)

    def _bears_on_the_subject(self, refusal: Edge) -> bool:
        words = self._stretch.lattice.words
        is_of_another = refusal.start >= self.subject.end and words[refusal.start : refusal.end + 1] == ["not", "the"]
        return not (is_of_another or self._is_a_detour(refusal) or "," in words[refusal.end : self.subject.start])

    def limit(self) -> Limit | None:
        described = self.subject.value
        sorts = {part.sort for part in described.parts or (described,)}
        if any(cue.value.states[0] in (State.OPEN, State.CLOSED) for cue in self._cues("STATE")):
            return None
        is_a_place_by_its_verb = described.pronoun and (self._said & _ENTERING or self._cues("AVOID"))
        if sorts <= {Sort.SPACE, Sort.PORTAL} or is_a_place_by_its_verb:
            return self._of_a_place()
        return Limit.LEAVE if sorts == {Sort.THING} and self._is_spared() else None

    def _of_a_place(self) -> Limit | None:
        if not self.refuses:
            if self._is_a_way():
                return Limit.PASS
            return Limit.AVOID if self._is_being_worked_on() else None
        if self._said & {"leave", "leaving"}:
            return None  # "don't leave the kitchen without..."
        is_about_the_robot = self._said & {"you", "your"} or self._cues("AVOID", "BARRED") or not self._cues("BE")
        is_a_ban = self._said & _ENTERING or (is_about_the_robot and "nothing" not in self._said)
        return Limit.AVOID if is_a_ban else None  # unlike "nothing should be on show in the hall"

    def _is_a_way(self) -> bool:
        """As in "the route must include the hall"."""
        is_passed = self._said & _PASSING and not self._said & {"stay", "found"}
        return bool(is_passed) and self.subject.value.quantity != Quantity.ALL

    def _is_being_worked_on(self) -> bool:
        """As in "the door has just been lacquered"."""
        stretch, subject = self._stretch, self.subject
        is_passive = {"been", "being"} & self._said and any(word.endswith("ed") for word in self._said)
        is_believed = stretch.opinion.belief("N", subject.start, stretch.end) > _BELIEVED
        return bool(is_passive) and subject.start == stretch.opening and is_believed

    def _is_spared(self) -> bool:
        stretch, subject = self._stretch, self.subject
        if any(lexicon().meanings(cue.value.lemma) & {*STATE_VERBS, "switch"} for cue in self._cues("VERB")):
            return False
        is_told = subject.start == stretch.opening and stretch.lattice.at(subject.end, "MUST", '"stays"')
        is_believed = stretch.opinion.belief("N", subject.start, subject.end) > _BELIEVED
        return is_believed if self.refuses else bool(self._said & _STAYING and (is_told or is_believed))

    def _is_a_detour(self, cue: Edge) -> bool:
        """As in "go round through the hall"."""
        return cue.symbol == "AVOID" and bool(self._stretch.lattice.at(cue.end, '"through"', '"via"', '"by"'))

    def _cues(self, *symbols: str) -> list[Edge]:
        inside = range(self.subject.start, self.subject.end)
        return [cue for cue in self._stretch.within(*symbols) if cue.start not in inside or cue.end - 1 not in inside]
