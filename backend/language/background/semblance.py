"""How much a stretch of words sounds like a remark, and how much like an order.

Reading an order as a remark would drop it in silence, so a remark that looks like an order is dear.
"""

from backend.language.background import cautions, gists
from backend.language.background.stretch import JOINTS, Stretch
from backend.language.clauses.roles import DIRECTED
from backend.language.tagging.opinion import KINDS
from backend.language.words.lattice import Edge
from backend.language.words.lexicon import Form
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
    kinds = _kinds(stretch)
    opens_the_message = stretch.lattice.tokens[stretch.start].start == 0
    if not is_answer and not opens_the_message and _is_about_the_request(stretch):
        return kinds, 2 * _EXPLICIT
    is_meant = kinds == "R" and not is_answer and _is_surely_meant(stretch)
    return kinds, _likeness_to_an_order(stretch) + _LIKE_AN_ORDER * is_meant + _EXPLICIT * _says_which_door(stretch)


def _kinds(stretch: Stretch) -> str:
    if _is_plainly_a_reason(stretch):
        return KINDS
    return "RD" if _is_plainly_a_statement(stretch) else "R"


def _says_which_door(stretch: Stretch) -> bool:
    """As in "on your way out"."""
    phrases = (edge for edge in stretch.within("leaving", "EXIT", "BEHIND") if edge.end - edge.start > 2)
    return any(edge.start <= stretch.opening and edge.end >= stretch.end - 1 for edge in phrases)


def _is_about_the_request(stretch: Stretch) -> bool:
    """As in "ignore the bit about the door", "no, two will do"."""
    last_words = {stretch.lattice.words[edge.end - 1] for edge in stretch.joints() if edge.value == "correction"}
    corrects = last_words - {"sorry", "apologies", "fact"}
    return bool(stretch.within("META", '"except"') or (corrects and stretch.within("NAME", "NUMBER", "COLOUR")))


def _is_plainly_a_reason(stretch: Stretch) -> bool:
    """One such as "so I can read" needs no second opinion."""
    cues = stretch.within("NEVER", "BARRED", "HAND", "PLEASE", "WANT", '","', '"case"')
    doubts = [cue for cue in cues if cue.symbol != '","' or cue.end < stretch.end]
    return (_gives_a_reason(stretch) or is_a_deadline(stretch) or _is_a_time(stretch)) and not doubts


def _is_plainly_a_statement(stretch: Stretch) -> bool:
    """Nor does "the vase is an accident waiting to happen"."""
    if stretch.lattice.words[stretch.opening + 1 : stretch.opening + 4] in _NO_USE and stretch.opens_with("SUBJECT"):
        return "," not in stretch.lattice.words[stretch.opening : stretch.end - 1]
    subjects = stretch.subjects()
    verbs = [verb for subject in subjects for verb in stretch.lattice.at(subject.end, "BE") if verb.end < stretch.end]
    doubts = stretch.within("MUST", "PLEASE", "LINK", "STATE", '","')
    is_whole = not stretch.opening or stretch.lattice.words[stretch.opening - 1] in JOINTS
    return bool(verbs) and is_whole and not doubts and len(stretch.named) == 1


def _is_surely_meant(stretch: Stretch) -> bool:
    is_believed = stretch.opinion.belief("DN", stretch.start, stretch.end) > _SURE
    return is_believed and bool(stretch.present or stretch.topics) and not _gives_a_reason(stretch)


def _gives_a_reason(stretch: Stretch) -> bool:
    first_words = stretch.lattice.words[stretch.opening : stretch.opening + 2]
    if first_words[0] == "before" and stretch.opinion.belief("D", stretch.start, stretch.end) > _SURE:
        return False  # "cook it before it is put on the table"
    if first_words == ["while", "you"] and stretch.present and stretch.orders_at(stretch.opening + 2):
        return False
    return any(edge.cost < 1 for edge in stretch.opens_with("REASON"))


def _is_a_time(stretch: Stretch) -> bool:
    """As in "once it is in place", "after the washing" or "before coming down"; but not "after you open it"."""
    links, words = {edge.value for edge in stretch.joints()}, stretch.from_the_opening()
    if any(edge.value.form == Form.GERUND and edge.value.lemma in _GOING for edge in stretch.opens_with("VERB")):
        return bool(links & {"before", "after"}) and not stretch.present
    if "then" in links or "," in words[:-1] or not ("after" in links or words[0] == "wherever"):
        return False
    if not (verbs := [verb.end for verb in stretch.within("BE", "HAS")]):
        return (
            words[0] == "the"
            and len(words) <= 3
            and not (stretch.start and stretch.present and not words[1].endswith("ing"))
        )
    return not any(stretch.orders_at(at) and stretch.opinion.begins[at] > 0.1 for at in range(verbs[0], stretch.end))


def is_a_deadline(stretch: Stretch) -> bool:
    """As in "before the inspector arrives"."""
    words = stretch.lattice.words[stretch.start : stretch.end]
    if words[:2] != ["before", "the"] or "," in words[:-1]:
        return False
    return not (stretch.present or stretch.within("BE", "PRONOUN", "STATE"))


def is_an_outright_ban(barred: Edge) -> bool:
    """As in "... must not be used"."""
    return barred.value == "firm" and barred.end - barred.start > 2


def _likeness_to_an_order(stretch: Stretch) -> float:
    is_timed = stretch.opens_an_order() and stretch.within("duration")  # "Cook for ten minutes"
    if is_timed or _wants_the_robot_back(stretch):
        return _EXPLICIT + _LIKE_AN_ORDER
    signs = (_is_about_a_hand, _is_a_second_thought, _qualifies_what_went_before, _is_a_bare_switch)
    if any(shows(stretch) for shows in signs):
        return _LIKE_AN_ORDER
    barred = stretch.within("BARRED") if stretch.present or stretch.opens_with("BARRED", "MUST") else []
    if any(map(is_an_outright_ban, barred)):
        return _EXPLICIT - 4.0 * _gives_a_reason(stretch)
    if cautions.upkeep(stretch):
        return _LIKE_AN_ORDER
    if stretch.present and any(stretch.orders_at(edge.end) for edge in stretch.opens_with("PLEASE")):
        return _EXPLICIT
    if _gives_a_reason(stretch) or _is_a_time(stretch):
        return LEAST_COST + 2.0 * bool(barred)
    if _opens_a_request(stretch) or _sends_something(stretch):
        return _LIKE_AN_ORDER
    return _ordinary_cost(stretch)


def _ordinary_cost(stretch: Stretch) -> float:
    """Of a remark with no clear sign either way."""
    is_loaded = stretch.present and stretch.within("NEVER", "AVOID", "BARRED", "MUST", "WANT", "EXCEPT")
    is_news = any(edge.value == "sight" for edge in stretch.opens_with("RECALL"))  # "I left my wallet on the desk"
    subjectless = 0.0 if stretch.opens_with("SUBJECT", '"for"', '"to"') else 0.4 + 0.5 * len(stretch.present)
    return 1.6 + 1.4 * bool(is_loaded or is_news) + 3.0 * _sounds_imperative(stretch) + subjectless


def _wants_the_robot_back(stretch: Stretch) -> bool:
    return any(stretch.lattice.words[want.end : want.end + 2] == ["you", "back"] for want in stretch.opens_with("WANT"))


def _is_a_second_thought(stretch: Stretch) -> bool:
    """As in "no, sorry, Sam's"."""
    corrects = any(edge.value == "correction" for edge in stretch.joints())
    return corrects and any((edge.start, edge.end) == (stretch.opening, stretch.end) for edge in stretch.within("np"))


def _is_about_a_hand(stretch: Stretch) -> bool:
    hands = (edge for edge in stretch.within("HAND") if "one" not in (edge.value, stretch.lattice.words[edge.end - 1]))
    return any(hands) and not stretch.opens_with("POSSESSIVE")


def _qualifies_what_went_before(stretch: Stretch) -> bool:
    """As in "that is red", or "(the vase) Anna gave me to the hall"."""
    goes_on = (it for it in stretch.opens_with("PRIVATE") if _is_directed(stretch, it.end) and it.end < stretch.end)
    openers = [*stretch.opens_with("THAT", '"where"'), *goes_on]
    return bool(openers) and stretch.word_before(openers[0]) not in {"", *JOINTS}


def _is_a_bare_switch(stretch: Stretch) -> bool:
    return any(shows(stretch) for shows in (_is_only_states, _is_a_thing_and_a_state, _is_a_wished_state, _is_a_cleft))


def _is_a_cleft(stretch: Stretch) -> bool:
    """As in "it is the radio I want off"."""
    wishes = (want for want in stretch.within("WANT") if want.start > stretch.opening)
    return any(state.end == stretch.end for want in wishes for state in stretch.lattice.at(want.end, "STATE"))


def _is_only_states(stretch: Stretch) -> bool:
    """As in "off again please", "opened and switched on"."""
    idle = stretch.within("STATE", "FILLER", "PLEASE", "TRAILER", "PARTICLE", "CONJUNCTION", "VERB", '","')
    covered = {position for edge in idle for position in range(edge.start, edge.end)}
    return bool(stretch.opens_with("STATE")) and covered.issuperset(range(stretch.opening, stretch.end))


def _is_a_thing_and_a_state(stretch: Stretch) -> bool:
    """As in "radio on in the hall"."""
    ends = (state.end for it in stretch.subjects() for state in stretch.within("STATE") if state.start == it.end)
    return any(end == stretch.end or stretch.lattice.words[end] in (",", "in", "just", "for") for end in ends)


def _is_a_wished_state(stretch: Stretch) -> bool:
    """As in "there it should be closed"."""
    at = stretch.lattice.at
    after_musts = {must.end for pronoun in stretch.within("PRONOUN") for must in at(pronoun.end, "MUST")}
    is_wished = any(state.start in after_musts and not at(state.end, "np") for state in stretch.within("STATE"))
    return is_wished and stretch.opinion.belief("R", stretch.start, stretch.end) < _SURE


def _opens_a_request(stretch: Stretch) -> bool:
    words, opening = stretch.from_the_opening(), stretch.opening
    is_an_order = stretch.opens_an_order() and (stretch.opens_with("PLEASE") or stretch.named)
    is_a_question = any(edge.value in gists.TOPICS or stretch.lattice.asks for edge in stretch.opens_with("ASK"))
    is_addressed = any(stretch.orders_at(edge.end) for edge in stretch.within("ROBOT"))
    is_a_test = any(edge.value in ("if", "unless") for edge in stretch.opens_with("LINK"))
    refers = stretch.present or {"it", "them", "that", "there"} & set(words)
    bears_on_it = refers and (is_a_test or stretch.forbids_at(opening) or stretch.orders_at(opening))
    return bool(is_an_order or (is_a_question and stretch.named) or (is_addressed and stretch.present) or bears_on_it)


def _sends_something(stretch: Stretch) -> bool:
    """As in "into the sink", "out with it", "the plate belongs in the sink"."""
    at, words = stretch.lattice.at, stretch.from_the_opening()
    is_with_it = len(words) < 4 and words[-2:] in (["with", "it"], ["with", "them"])
    musts = (must for subject in stretch.subjects() for must in at(subject.end, "MUST") if must.value == "firm")
    further = (must for must in stretch.within("MUST") if must.value == "firm" and stretch.word_before(must) == "and")
    belongs = any(not place.misfit for must in (*musts, *further) for place in at(must.end, "modifier"))
    is_wanted = any(words[i : i + 2] == ["wants", "it"] and words[i + 2] in ("in", "on") for i in range(len(words) - 3))
    return _is_directed(stretch, stretch.opening) or is_with_it or belongs or is_wanted


def _is_directed(stretch: Stretch, position: int) -> bool:
    return any(edge.value.relations[0].link in _DIRECTED for edge in stretch.lattice.at(position, "modifier"))


def _sounds_imperative(stretch: Stretch) -> bool:
    verbs = (edge for edge in stretch.opens_with("VERB") if edge.value.form == Form.BASE)
    has_an_object = any(stretch.lattice.at(verb.end, "POSSESSIVE", '"the"') for verb in verbs)
    return has_an_object or not {"please", "pls", "plz"}.isdisjoint(stretch.from_the_opening())
