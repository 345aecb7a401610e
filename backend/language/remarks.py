"""Readings that any stretch of words may have: a remark, a gist, or a puzzle.

Reading an order as a remark would drop it in silence. So a remark that looks like an order is dear, and what
has no cheaper reading is put to the operator as not understood.
"""

from collections.abc import Iterator

from backend.language import gists, mentions
from backend.language.frames import Judge, Reading
from backend.language.lexicon import Form
from backend.language.opinion import KINDS
from backend.language.roles import DIRECTED
from backend.language.stretch import JOINTS, Stretch
from backend.messages.request import Limit, Link, Quantity, Restriction, Sort, Statement, Topic

LEAST_COST = 0.5
_SURE = 0.93
_GIST_COST = 5.0
_LIKE_AN_ORDER = 6.0
_EXPLICIT = 8.0
_UNCLEAR_COST = 9.0
_DIRECTED = {*DIRECTED, Link.FROM, Link.VIA}


def readings(stretch: Stretch, judge: Judge, is_answer: bool) -> Iterator[tuple[str, Reading]]:
    """Each with the kinds of clause, of the tagger's, that it may be."""
    start, end, absence, swallowing = stretch.start, stretch.end, stretch.absence(), stretch.swallowing()
    statements = tuple(mentions.answers(stretch) if is_answer else mentions.of(stretch, judge))
    cost = _likeness_to_an_order(stretch) + absence * (not _is_a_deadline(stretch)) + swallowing + 0.08 * (end - start)
    kinds = KINDS if _is_plainly_a_reason(stretch) else "RD" if _is_plainly_a_statement(stretch) else "R"
    cost += _LIKE_AN_ORDER * (kinds == "R" and not is_answer and _is_surely_meant(stretch))
    yield kinds, _remark(stretch, (*statements, *_hazards(stretch)), cost)
    if query := gists.question(stretch):
        yield "Q", Reading((query,), LEAST_COST if query.topic == Topic.WHY else _GIST_COST + swallowing)
    if stretch.within("MUST") and (task := gists.upkeep(stretch)):
        yield "DN", Reading((task,), _GIST_COST + swallowing)
    if task := gists.impossibility(stretch):
        yield "D", Reading((task,), _GIST_COST + 1.5 + swallowing)
    if restriction := gists.restriction(stretch):
        is_mild = restriction.implied and not stretch.within("NEVER", "AVOID", "BARRED")  # "the bottle can stay"
        yield ("NR" if is_mild else "N"), Reading((restriction,), (1.5 if is_mild else _GIST_COST) + swallowing)
    cost = _UNCLEAR_COST + absence + swallowing / 2 + 0.3 * (end - start)
    links = frozenset({"statement"} if _may_lead_up(stretch) else ())
    yield KINDS, Reading(statements, cost, links, unclear=(stretch.words,))


def _remark(stretch: Stretch, statements: tuple[Statement, ...], cost: float) -> Reading:
    """One such as "once it is cooked, ..." asks for nothing, but does say what comes when."""
    joints = {edge.value for edge in stretch.within("LINK") if edge.end <= stretch.opening}
    links = frozenset({"then"} if joints & {"after", "then", "last"} else ()) | (joints & {"correction"})
    if "before" in joints and not stretch.start and stretch.within("PRONOUN"):  # "before you touch it, ..."
        links |= {"first"}
    return Reading(() if "after" in joints else statements, cost, links, background=stretch.words)


def _is_plainly_a_reason(stretch: Stretch) -> bool:
    """One such as "so I can read" needs no second opinion."""
    cues = stretch.within("NEVER", "BARRED", "HAND", "PLEASE", "WANT", '","', '"case"')
    doubts = [cue for cue in cues if cue.symbol != '","' or cue.end < stretch.end]
    return (_gives_a_reason(stretch) or _is_a_deadline(stretch) or _is_a_time(stretch)) and not doubts


def _is_surely_meant(stretch: Stretch) -> bool:
    is_believed = stretch.opinion.belief("DN", stretch.start, stretch.end) > _SURE
    return is_believed and bool(stretch.present) and not _gives_a_reason(stretch)


def _hazards(stretch: Stretch) -> Iterator[Restriction]:
    """As in "since the back door is blocked by boxes"."""
    at = stretch.lattice.at
    for place in (edge for edge in stretch.present if edge.value.sort in (Sort.SPACE, Sort.PORTAL)):
        is_the_subject = stretch.word_before(place) in ("", "since", "as", "because", *JOINTS)
        if is_the_subject and any(at(verb.end, "BARRED") for verb in at(place.end, "BE")):
            yield Restriction(Limit.AVOID, place.value, implied=True, words=stretch.words)


def _may_lead_up(stretch: Stretch) -> bool:
    """As in "the ladder would be of more use in the shed", which an order about "it" may spell out."""
    has_a_subject = any(
        edge.start == stretch.opening and edge.value.quantity != Quantity.BARE for edge in stretch.named
    )
    return has_a_subject and not stretch.within("NEVER", "AVOID", "BARRED", "HAND", '"alone"', "EXCEPT", '","')


def _gives_a_reason(stretch: Stretch) -> bool:
    return any(edge.cost < 1 for edge in stretch.opens_with("REASON"))


def _is_a_time(stretch: Stretch) -> bool:
    """As in "once it is in place", or "wherever they are"."""
    joints = [edge for edge in stretch.within("LINK") if edge.value == "after" and edge.end <= stretch.opening]
    is_joined = bool(joints) or stretch.lattice.words[stretch.opening] == "wherever"
    if any(edge.value in ("before", "after") for edge in stretch.within("LINK") if edge.end <= stretch.opening):
        goes = (
            e for e in stretch.opens_with("VERB") if e.value.form == Form.GERUND and e.value.lemma in ("come", "go")
        )
        if any(goes) and not stretch.present:  # "before coming down"
            return True
    verbs = [verb for verb in stretch.within("BE", "HAS") if verb.start > stretch.opening]
    return is_joined and bool(verbs) and not any(map(stretch.orders_at, range(verbs[0].end, stretch.end)))


def _is_a_deadline(stretch: Stretch) -> bool:
    """As in "before the inspector arrives"."""
    words = stretch.lattice.words[stretch.start : stretch.end]
    return words[:2] == ["before", "the"] and not (stretch.present or stretch.within("BE", "PRONOUN", "STATE", '","'))


def _is_plainly_a_statement(stretch: Stretch) -> bool:
    """Nor does "the vase is an accident waiting to happen"."""
    subjects = (edge for edge in stretch.present if edge.start == stretch.opening)
    verbs = [verb for subject in subjects for verb in stretch.lattice.at(subject.end, "BE") if verb.end < stretch.end]
    doubts = stretch.within("MUST", "PLEASE", "LINK", "STATE", '","')
    is_whole = not stretch.opening or stretch.lattice.words[stretch.opening - 1] in JOINTS
    return bool(verbs) and is_whole and not doubts and len(stretch.named) == 1


def _likeness_to_an_order(stretch: Stretch) -> float:
    barred = stretch.within("BARRED") if stretch.present else []
    if _is_about_a_hand(stretch) or _qualifies_what_went_before(stretch) or _is_a_bare_switch(stretch):
        return _LIKE_AN_ORDER
    if any(edge.value == "firm" and edge.end - edge.start > 2 for edge in barred):  # "... must not be used"
        return _EXPLICIT
    if stretch.present and any(stretch.orders_at(edge.end) for edge in stretch.opens_with("PLEASE")):
        return _EXPLICIT
    if _gives_a_reason(stretch) or _is_a_time(stretch):
        return LEAST_COST + 2.0 * bool(barred)
    if _opens_a_request(stretch) or _sends_something(stretch):
        return _LIKE_AN_ORDER
    is_loaded = stretch.present and stretch.within("NEVER", "AVOID", "BARRED", "MUST", "WANT", "EXCEPT")
    is_news = any(edge.value == "sight" for edge in stretch.opens_with("RECALL"))  # "I left my wallet on the desk"
    subjectless = 0.0 if stretch.opens_with("SUBJECT", '"for"', '"to"') else 0.4 + 0.5 * len(stretch.present)
    return 1.6 + 1.4 * bool(is_loaded or is_news) + 3.0 * _sounds_imperative(stretch) + subjectless


def _is_about_a_hand(stretch: Stretch) -> bool:
    hands = (edge for edge in stretch.within("HAND") if "one" not in (edge.value, stretch.lattice.words[edge.end - 1]))
    return any(hands) and not stretch.opens_with("POSSESSIVE")


def _qualifies_what_went_before(stretch: Stretch) -> bool:
    """As in "that is red", or "(the vase) Anna gave me to the hall"."""
    goes_on = (
        edge for edge in stretch.opens_with("PRIVATE") if _is_directed(stretch, edge.end) and edge.end < stretch.end
    )
    openers = [*stretch.opens_with("THAT", '"where"'), *goes_on]
    return bool(openers) and stretch.word_before(openers[0]) not in {"", *JOINTS}


def _is_a_bare_switch(stretch: Stretch) -> bool:
    """As in "off again please"."""
    lattice, rest = stretch.lattice, range(stretch.opening + 1, stretch.end)
    is_bare = all(lattice.at(position, "FILLER", "PLEASE", "TRAILER", "PARTICLE") for position in rest)
    return lattice.words[stretch.opening] in ("on", "off") and is_bare


def _opens_a_request(stretch: Stretch) -> bool:
    words, opening = stretch.lattice.words[stretch.opening : stretch.end], stretch.opening
    is_an_order = stretch.opens_an_order() and (stretch.opens_with("PLEASE") or stretch.named)
    is_a_question = any(edge.value in gists.TOPICS or stretch.lattice.asks for edge in stretch.opens_with("ASK"))
    is_addressed = any(stretch.orders_at(edge.end) for edge in stretch.within("ROBOT"))
    is_a_test = any(edge.value in ("if", "unless") for edge in stretch.opens_with("LINK"))
    refers = stretch.present or {"it", "them", "that", "there"} & set(words)
    bears_on_it = refers and (is_a_test or stretch.forbids_at(opening) or stretch.orders_at(opening))
    return bool(is_an_order or (is_a_question and stretch.named) or (is_addressed and stretch.present) or bears_on_it)


def _sends_something(stretch: Stretch) -> bool:
    """As in "into the sink", "out with it", "the plate belongs in the sink"."""
    at, words = stretch.lattice.at, stretch.lattice.words[stretch.opening : stretch.end]
    is_with_it = len(words) < 4 and words[-2:] in (["with", "it"], ["with", "them"])
    subjects = (edge for edge in stretch.present if edge.start == stretch.opening)
    musts = (must for subject in subjects for must in at(subject.end, "MUST") if must.value == "firm")
    belongs = any(not place.misfit for must in musts for place in at(must.end, "modifier"))
    return _is_directed(stretch, stretch.opening) or is_with_it or belongs


def _is_directed(stretch: Stretch, position: int) -> bool:
    return any(edge.value.relations[0].link in _DIRECTED for edge in stretch.lattice.at(position, "modifier"))


def _sounds_imperative(stretch: Stretch) -> bool:
    verbs = (edge for edge in stretch.opens_with("VERB") if edge.value.form == Form.BASE)
    has_an_object = any(stretch.lattice.at(verb.end, "POSSESSIVE", '"the"') for verb in verbs)
    return has_an_object or not {"please", "pls", "plz"}.isdisjoint(
        stretch.lattice.words[stretch.opening : stretch.end]
    )
