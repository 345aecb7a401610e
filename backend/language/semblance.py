"""How much a stretch of words sounds like a remark, and how much like an order.

Reading an order as a remark would drop it in silence, so a remark that looks like an order is dear.
"""

from backend.language import cautions, gists
from backend.language.lexicon import Form
from backend.language.opinion import KINDS
from backend.language.roles import DIRECTED
from backend.language.stretch import JOINTS, Stretch
from backend.messages.request import Link

LEAST_COST = 0.5
_GOING = ("come", "go")
_NO_USE = [["do", "not", "need"], ["do", "not", "use"], ["no", "longer", "need"], ["no", "longer", "use"]]
_SURE = 0.93
_LIKE_AN_ORDER = 6.0
_EXPLICIT = 8.0
_DIRECTED = {*DIRECTED, Link.FROM, Link.VIA}


def as_a_remark(stretch: Stretch, is_answer: bool) -> tuple[str, float]:
    """The kinds of clause, of the tagger's, that it may be and still be a remark; and the cost of reading it so."""
    kinds = KINDS if _is_plainly_a_reason(stretch) else "RD" if _is_plainly_a_statement(stretch) else "R"
    is_meant = kinds == "R" and not is_answer and _is_surely_meant(stretch)
    says_which_door = any(
        edge.start <= stretch.opening and edge.end >= stretch.end - 1 and edge.end - edge.start > 2
        for edge in stretch.within("leaving", "EXIT", "BEHIND")
    )
    if not is_answer and stretch.lattice.tokens[stretch.start].start and _is_about_the_request(stretch):
        return kinds, 2 * _EXPLICIT
    return kinds, _likeness_to_an_order(stretch) + _LIKE_AN_ORDER * is_meant + _EXPLICIT * says_which_door


def _is_about_the_request(stretch: Stretch) -> bool:
    """As in "ignore the bit about the door", "no, two will do"."""
    joints = [edge for edge in stretch.within("LINK") if edge.value == "correction" and edge.end <= stretch.opening]
    is_an_apology = all(stretch.lattice.words[edge.end - 1] in ("sorry", "apologies", "fact") for edge in joints)
    return bool(
        stretch.within("META", '"except"') or (not is_an_apology and stretch.within("NAME", "NUMBER", "COLOUR"))
    )


def _is_plainly_a_reason(stretch: Stretch) -> bool:
    """One such as "so I can read" needs no second opinion."""
    cues = stretch.within("NEVER", "BARRED", "HAND", "PLEASE", "WANT", '","', '"case"')
    doubts = [cue for cue in cues if cue.symbol != '","' or cue.end < stretch.end]
    return (_gives_a_reason(stretch) or is_a_deadline(stretch) or _is_a_time(stretch)) and not doubts


def _is_plainly_a_statement(stretch: Stretch) -> bool:
    """Nor does "the vase is an accident waiting to happen"."""
    if stretch.lattice.words[stretch.opening + 1 : stretch.opening + 4] in _NO_USE and stretch.opens_with("SUBJECT"):
        return "," not in stretch.lattice.words[stretch.opening : stretch.end - 1]
    subjects = (edge for edge in stretch.present if edge.start == stretch.opening)
    verbs = [verb for subject in subjects for verb in stretch.lattice.at(subject.end, "BE") if verb.end < stretch.end]
    doubts = stretch.within("MUST", "PLEASE", "LINK", "STATE", '","')
    is_whole = not stretch.opening or stretch.lattice.words[stretch.opening - 1] in JOINTS
    return bool(verbs) and is_whole and not doubts and len(stretch.named) == 1


def _is_surely_meant(stretch: Stretch) -> bool:
    is_believed = stretch.opinion.belief("DN", stretch.start, stretch.end) > _SURE
    return is_believed and bool(stretch.present or stretch.topics) and not _gives_a_reason(stretch)


def _gives_a_reason(stretch: Stretch) -> bool:
    reasons = [edge for edge in stretch.opens_with("REASON") if edge.cost < 1]
    if (
        stretch.lattice.words[stretch.opening] == "before"
        and stretch.opinion.belief("D", stretch.start, stretch.end) > _SURE
    ):
        return False  # "cook it before it is put on the table"
    is_an_order = stretch.lattice.words[stretch.opening : stretch.opening + 2] == ["while", "you"] and stretch.present
    return bool(reasons) and not (is_an_order and stretch.orders_at(stretch.opening + 2))


def _is_a_time(stretch: Stretch) -> bool:
    """As in "once it is in place", "after the washing" or "before coming down"; but not "after you open it"."""
    joints = [edge for edge in stretch.within("LINK") if edge.end <= stretch.opening]
    links, words = {edge.value for edge in joints}, stretch.lattice.words[stretch.opening : stretch.end]
    if any(edge.value.form == Form.GERUND and edge.value.lemma in _GOING for edge in stretch.opens_with("VERB")):
        return bool(links & {"before", "after"}) and not stretch.present
    if "then" in links or "," in words[:-1] or not ("after" in links or words[0] == "wherever"):
        return False
    if not (verbs := [verb.end for verb in stretch.within("BE", "HAS")]):
        return words[0] == "the" and len(words) <= 3
    return not any(stretch.orders_at(at) and stretch.opinion.begins[at] > 0.1 for at in range(verbs[0], stretch.end))


def is_a_deadline(stretch: Stretch) -> bool:
    """As in "before the inspector arrives"."""
    words = stretch.lattice.words[stretch.start : stretch.end]
    return (
        words[:2] == ["before", "the"]
        and "," not in words[:-1]
        and not (stretch.present or stretch.within("BE", "PRONOUN", "STATE"))
    )


def _likeness_to_an_order(stretch: Stretch) -> float:
    barred = stretch.within("BARRED") if stretch.present or stretch.opens_with("BARRED", "MUST") else []
    if (
        _is_about_a_hand(stretch)
        or _is_a_second_thought(stretch)
        or _qualifies_what_went_before(stretch)
        or _is_a_bare_switch(stretch)
    ):
        return _LIKE_AN_ORDER
    if any(edge.value == "firm" and edge.end - edge.start > 2 for edge in barred):  # "... must not be used"
        return _EXPLICIT - 4.0 * _gives_a_reason(stretch)
    if cautions.upkeep(stretch):
        return _LIKE_AN_ORDER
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


def _is_a_second_thought(stretch: Stretch) -> bool:
    """As in "no, sorry, Sam's"."""
    corrects = any(edge.value == "correction" and edge.end <= stretch.opening for edge in stretch.within("LINK"))
    return corrects and any((edge.start, edge.end) == (stretch.opening, stretch.end) for edge in stretch.within("np"))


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
    """As in "off again please", "opened and switched on", "radio on in the hall", or "there it should be closed"."""
    lattice, states = stretch.lattice, stretch.within("STATE")
    idle = stretch.within("STATE", "FILLER", "PLEASE", "TRAILER", "PARTICLE", "CONJUNCTION", "VERB", '","')
    covered = {position for edge in idle for position in range(edge.start, edge.end)}
    is_bare = bool(stretch.opens_with("STATE")) and covered.issuperset(range(stretch.opening, stretch.end))
    musts = (must for pronoun in stretch.within("PRONOUN") for must in lattice.at(pronoun.end, "MUST"))
    is_wished = any(edge.start == must.end and not lattice.at(edge.end, "np") for must in musts for edge in states)
    subjects = (edge for edge in stretch.present if edge.start == stretch.opening)
    switches = (state for subject in subjects for state in states if state.start == subject.end)
    is_terse = any(
        state.end == stretch.end or lattice.words[state.end] in (",", "in", "just", "for") for state in switches
    )
    return is_bare or is_terse or (is_wished and stretch.opinion.belief("R", stretch.start, stretch.end) < _SURE)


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
    is_wanted = any(
        words[at : at + 2] == ["wants", "it"] and words[at + 2] in ("in", "on") for at in range(len(words) - 3)
    )
    return _is_directed(stretch, stretch.opening) or is_with_it or belongs or is_wanted


def _is_directed(stretch: Stretch, position: int) -> bool:
    return any(edge.value.relations[0].link in _DIRECTED for edge in stretch.lattice.at(position, "modifier"))


def _sounds_imperative(stretch: Stretch) -> bool:
    verbs = (edge for edge in stretch.opens_with("VERB") if edge.value.form == Form.BASE)
    has_an_object = any(stretch.lattice.at(verb.end, "POSSESSIVE", '"the"') for verb in verbs)
    return has_an_object or not {"please", "pls", "plz"}.isdisjoint(
        stretch.lattice.words[stretch.opening : stretch.end]
    )
