"""The gist of a question or an impossible order that no construction fits. Nothing moves because of either."""

from backend.language.background.stretch import Stretch
from backend.language.clauses.questions import EVERYTHING, INVERTING
from backend.language.grammar.unification import located
from backend.language.words.lexicon import STATE_VERBS, Form, lexicon
from backend.messages.request import Act, Check, Link, Quantity, Query, Sort, Task, Topic

TOPICS = (Topic.WHERE, Topic.COUNT, Topic.OWNER, Topic.STATE, Topic.DESCRIBE, Topic.ROUTE)


def question(stretch: Stretch) -> Query | None:
    if any(edge.value == Topic.WHY for edge in stretch.opens_with("ASK")) and not stretch.opens_with("PLEASE"):
        return _why(stretch) if not stretch.within("THERE", '","') else None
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
    states = [edge for edge in stretch.within("STATE") if not stretch.lattice.at(edge.end, "DETERMINER", "POSSESSIVE")]
    if states:
        return Query(Topic.WHETHER, subject, Check(subject, states[-1].value.states[0]), words=words)
    if Topic.LIST in asked and stretch.word_before(subjects[0]) in ("in", "inside"):  # "what have we in the freezer"
        return Query(Topic.LIST, located(EVERYTHING, Link.AT, subject), words=words)
    return Query(Topic.DESCRIBE, subject, words=words) if _has_a_question_word(stretch) or "," not in words else None


def impossibility(stretch: Stretch) -> Task | None:
    """An order that fails whatever the rest of it says: its verb is no skill, or its thing is not in the scene."""
    at = max((edge.end for edge in stretch.opens_with("PLEASE") if edge.end < stretch.end), default=stretch.opening)
    verb = _known_verb(stretch, at) or _strange_verb(stretch, at)
    if not verb or stretch.opinion.belief("D", at, stretch.end) < 0.7:
        return None
    theme, meanings = next((edge for edge in stretch.topics if edge.start > at), None), lexicon().meanings(verb)
    if meanings <= {"unknown"} and not stretch.lattice.at(at + 1, "PREPOSITION", "STOREY", '","'):
        return Task(Act.UNKNOWN, theme.value if theme else None, verb=verb, words=stretch.words)
    if theme and theme.is_absent and (theme.value.sort, theme.value.quantity) == (Sort.THING, Quantity.THE):
        return Task(Act.MOVE, theme.value, verb=verb, words=stretch.words) if meanings & {"get", "bring"} else None
    return None


def _known_verb(stretch: Stretch, at: int) -> str:
    """Of "give the mirror a good polish", it is "polish"."""
    lattice = stretch.lattice
    verbs = [edge for edge in lattice.at(at, "VERB") if edge.value.form == Form.BASE]
    if lattice.words[at] == "give":
        verbs += [edge for edge in stretch.within("VERB") if {"a", "of"} & set(lattice.words[: edge.start][-2:])]
    return verbs[-1].value.lemma if verbs else ""


def _strange_verb(stretch: Stretch, at: int) -> str:
    """A word that the lexicon lacks, with an object after it and nowhere to send that."""
    lattice, opinion, word = stretch.lattice, stretch.opinion, stretch.lattice.words[at]
    if not lattice.at(at, "UNKNOWN", "NOUN") or opinion.topic[at] > 0.2 or word.endswith(("ing", "ed", "s")):
        return ""
    after = at + 2 if lattice.at(at + 1, "PARTICLE") else at + 1
    switches = any(lexicon().meanings(edge.value.lemma) & {*STATE_VERBS, "switch"} for edge in stretch.within("VERB"))
    is_sent = max(opinion.destination[at : stretch.end]) > 0.7
    has_an_object = any(edge.start == after for edge in stretch.topics)
    return word if has_an_object and not (switches or is_sent or stretch.within("MUST")) else ""


def _may_ask(stretch: Stretch) -> bool:
    lattice, opening = stretch.lattice, stretch.opening
    if lattice.words[opening + 1 : opening + 2] == ["about"]:
        return False  # "how about the desk?"
    is_asked = _has_a_question_word(stretch) or lattice.asks or lattice.words[opening] in INVERTING
    is_led_up_to = any(edge.start > opening and stretch.word_before(edge) == "," for edge in stretch.within("ASK"))
    return is_asked and not (is_led_up_to or _has_a_request(stretch) or stretch.opens_an_order())


def _has_a_request(stretch: Stretch) -> bool:
    """As in "could you put", "I want"."""
    is_polite = any(stretch.orders_at(edge.end) for edge in stretch.within("PLEASE") if edge.cost < 1)
    is_a_wish = any(edge.cost < 1 and edge.value == "firm" for edge in stretch.opens_with("WANT"))
    return is_polite or (is_a_wish and stretch.lattice.words[stretch.opening] != "have")


def _has_a_question_word(stretch: Stretch) -> bool:
    return any(edge.start < stretch.opening + 5 or edge.end == stretch.end for edge in stretch.within("ASK"))


def _why(stretch: Stretch) -> Query:
    numbers = [edge.value for edge in stretch.within("NUMBER") if edge.value.isdigit()]
    step = int(numbers[0]) if numbers and "step" in stretch.words.lower() else None
    return Query(Topic.WHY, stretch.present[0].value if stretch.present else None, step=step, words=stretch.words)
