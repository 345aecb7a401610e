"""The gist of a question, a restriction or an impossible order that no construction fits."""

from backend.language.lattice import Edge
from backend.language.lexicon import Form, lexicon
from backend.language.questions import EVERYTHING, INVERTING
from backend.language.stretch import Stretch
from backend.language.unification import located
from backend.messages.request import Act, Check, Limit, Link, Quantity, Query, Restriction, Sort, Task, Topic

TOPICS = (Topic.WHERE, Topic.COUNT, Topic.OWNER, Topic.STATE, Topic.DESCRIBE, Topic.ROUTE)
_ENTERING = {"enter", "foot", "into", "through", "go", "inside"}
_PASSING = {"via", "through", "route", "path", "way", "pass", "passing", "use", "using", "take", "stop", "cross"}
_STAYING = {"stay", "stays", "remain", "remains", "staying", "alone", "untouched", "reserved"}
_KEPT = {"stay", "stays", "remain", "remains", "kept", "left"}
_SWITCHING = {"open", "close", "on", "off", "switch"}


def question(stretch: Stretch) -> Query | None:
    if not _may_ask(stretch):
        return None
    asked = [edge.value for edge in stretch.within("ASK")]
    if Topic.WHY in asked and not stretch.opens_with("PLEASE") and not stretch.within("THERE"):
        return _why(stretch)
    pronouns = [edge for edge in stretch.spoken_of if edge.value.pronoun in ("it", "them")]
    if not (subjects := stretch.present or stretch.named or pronouns):
        return None
    subject, words = subjects[0].value, stretch.words
    if topic := next((Topic(meaning) for meaning in asked if meaning in TOPICS), None):
        return Query(topic, subject, words=words)
    if states := [
        edge for edge in stretch.within("STATE") if not stretch.lattice.at(edge.end, "DETERMINER", "POSSESSIVE")
    ]:
        return Query(Topic.WHETHER, subject, Check(subject, states[-1].value.states[0]), words=words)
    if Topic.LIST in asked and stretch.word_before(subjects[0]) in ("in", "inside"):  # "what have we in the freezer"
        return Query(Topic.LIST, located(EVERYTHING, Link.AT, subject), words=words)
    return Query(Topic.DESCRIBE, subject, words=words) if _has_a_question_word(stretch) or "," not in words else None


def restriction(stretch: Stretch) -> Restriction | None:
    """One place or thing and a word that says how to treat it: "I'd rather you didn't wander into the study"."""
    pronouns = [edge for edge in stretch.topics if edge.value.pronoun in ("it", "them", "there")]
    subjects = stretch.present if len(stretch.present) == 1 else [e for e in stretch.topics if e in stretch.present]
    if len(subjects := subjects or pronouns) != 1:
        return None
    edge, words = subjects[0], stretch.words
    cues = [cue for cue in stretch.within("NEVER", "AVOID", "BARRED", "STATE", "VERB") if not _is_in(cue, edge)]
    if any(cue.symbol == "STATE" and cue.value.states[0] in ("open", "closed") for cue in cues):
        return None
    refuses = any(cue.symbol in ("NEVER", "AVOID", "BARRED") and cue.cost < 1 for cue in cues)
    said = {*stretch.lattice.words[stretch.start : edge.start], *stretch.lattice.words[edge.end : stretch.end]}
    sorts = {part.sort for part in edge.value.parts or (edge.value,)}
    if sorts <= {Sort.SPACE, Sort.PORTAL} or (edge in pronouns and (said & _ENTERING or stretch.within("AVOID"))):
        is_of_others = "nothing" in said or (
            stretch.within("BE") and not (said & {"you", "your"} or stretch.within("AVOID", "BARRED"))
        )
        limit = (
            None
            if is_of_others and refuses and not said & _ENTERING
            else Limit.AVOID
            if refuses
            else Limit.PASS
            if said & _PASSING
            else None
        )
        return Restriction(limit, edge.value, words=words) if limit else None
    is_told = not refuses and edge.start == stretch.opening and any(stretch.lattice.at(edge.end, "MUST", '"stays"'))
    is_switched = any(cue.symbol == "VERB" and lexicon().meanings(cue.value.lemma) & _SWITCHING for cue in cues)
    is_spared = (
        (refuses or said & _STAYING)
        and not is_switched
        and (is_told or stretch.opinion.belief("N", edge.start, edge.end) > 0.8)
    )
    return (
        Restriction(Limit.LEAVE, edge.value, implied=True, words=words) if is_spared and sorts == {Sort.THING} else None
    )


def upkeep(stretch: Stretch) -> Task | None:
    """As in "the cellar door is freshly painted and has to stay shut"."""
    lattice, subjects = stretch.lattice, stretch.topics or stretch.present
    states = [edge for edge in stretch.within("STATE") if lattice.words[edge.start - 1] in _KEPT]
    states = [edge for edge in states if not lattice.at(edge.end, "np")]  # not "stay on the desk"
    if len(subjects) != 1 or len(states) != 1 or stretch.within("NEVER") or subjects[0].end > states[0].start:
        return None
    return Task(
        Act.SET, subjects[0].value, state=states[0].value.states[0], stays=True, forbids=True, words=stretch.words
    )


def impossibility(stretch: Stretch) -> Task | None:
    """An order that fails whatever the rest of it says: its verb is no skill, or its thing is not in the scene."""
    lattice, words = stretch.lattice, stretch.words
    at = max((edge.end for edge in stretch.opens_with("PLEASE") if edge.end < stretch.end), default=stretch.opening)
    lemmas = [edge.value.lemma for edge in lattice.at(at, "VERB") if edge.value.form == Form.BASE]
    if lemmas == ["give"]:  # "give the mirror a good polish"
        lemmas += [e.value.lemma for e in stretch.within("VERB") if "a" in lattice.words[e.start - 2 : e.start]]
    if not lemmas or stretch.opinion.belief("D", at, stretch.end) < 0.7:
        return None
    theme = next((edge for edge in stretch.topics if edge.start > at), None)
    if lexicon().meanings(lemmas[-1]) == {"unknown"} and not lattice.at(at + 1, "PREPOSITION", "STOREY", '","'):
        return Task(Act.UNKNOWN, theme.value if theme else None, verb=lemmas[-1], words=words)
    is_missing = theme and theme.is_absent and theme.value.sort == Sort.THING and theme.value.quantity == Quantity.THE
    is_fetched = lexicon().meanings(lemmas[0]) & {"get", "bring"}
    return Task(Act.MOVE, theme.value, verb=lemmas[0], words=words) if theme and is_missing and is_fetched else None


def _is_in(part: Edge, whole: Edge) -> bool:
    return whole.start <= part.start and part.end <= whole.end


def _may_ask(stretch: Stretch) -> bool:
    lattice = stretch.lattice
    is_asked = _has_a_question_word(stretch) or lattice.asks or lattice.words[stretch.opening] in INVERTING
    is_led_up_to = any(
        edge.start > stretch.opening and stretch.word_before(edge) == "," for edge in stretch.within("ASK")
    )
    has_a_request = any(stretch.orders_at(edge.end) for edge in stretch.within("PLEASE") if edge.cost < 1)
    return is_asked and not (is_led_up_to or has_a_request or stretch.opens_an_order())


def _has_a_question_word(stretch: Stretch) -> bool:
    return any(edge.start < stretch.opening + 5 or edge.end == stretch.end for edge in stretch.within("ASK"))


def _why(stretch: Stretch) -> Query:
    numbers = [edge.value for edge in stretch.within("NUMBER") if edge.value.isdigit()]
    step = int(numbers[0]) if numbers and "step" in stretch.words.lower() else None
    return Query(Topic.WHY, stretch.present[0].value if stretch.present else None, step=step, words=stretch.words)
