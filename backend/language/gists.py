"""The gist of a question or a ban whose wording no construction fits. Nothing moves because of either."""

from backend.language.questions import EVERYTHING, INVERTING
from backend.language.stretch import Stretch
from backend.language.unification import located
from backend.messages.request import Check, Limit, Link, Query, Restriction, Sort, Topic

TOPICS = (Topic.WHERE, Topic.COUNT, Topic.OWNER, Topic.STATE, Topic.DESCRIBE, Topic.ROUTE)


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


def ban(stretch: Stretch) -> Restriction | None:
    """One place and a word of refusal, however they are joined: "I'd rather you didn't wander into the study"."""
    is_about_a_state = any(edge.value.states[0] in ("open", "closed") for edge in stretch.within("STATE"))
    refuses = any(edge.cost < 1 for edge in stretch.within("NEVER", "AVOID", "BARRED"))
    if len(stretch.present) != 1 or not refuses or is_about_a_state:
        return None
    subject = stretch.present[0].value
    is_a_place = all(part.sort in (Sort.SPACE, Sort.PORTAL) for part in subject.parts or (subject,))
    return Restriction(Limit.AVOID, subject, words=stretch.words) if is_a_place else None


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
