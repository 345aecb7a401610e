"""How much a clause is put like an order, from the verb's form and what stands before it."""

from backend.language.clauses.frames import Frame
from backend.language.words.lexicon import Form, Verb
from backend.messages.request import ME, Link, Sort

_VERBLESS = 1.4
_CONTINUING = {"and", "then", "otherwise"}
# As in "before closing it", "start by opening it".
_SUBORDINATING = {"until", "before", "after", "first", "last", "then", "restating", "meanwhile"}


def mood(frame: Frame) -> float | None:
    """The cost of reading the clause as an order, or nothing if it cannot be one."""
    if _only_says_when(frame) or ("preamble" in frame and frame.precedes("np", "VERB")):
        return None
    has_a_subject = frame.precedes("np", "MUST") or frame.precedes("np", "VERB")
    if has_a_subject and _opens_with_a_time(frame) and "," not in frame.words:
        is_passive = "BE" in frame and "VERB" in frame and frame.one("VERB").form == Form.PAST and frame.relations
        return 0.8 if is_passive else None  # "before it is put on the table", but not "before it goes off"
    if "MUST" in frame and not frame.precedes("np", "MUST"):
        return _of_a_must_with_no_subject(frame)
    if frame.precedes("np", "WANT"):
        return _of_a_late_wish(frame)
    if _is_about_a_person(frame) or ("BE" in frame and not _is_wished(frame)) or _verb_only_describes(frame):
        return None
    if "GUESS" in frame:
        return _of_a_guess(frame)
    return _of_a_verb(frame, frame.one("VERB")) if "VERB" in frame else _of_no_verb(frame)


def is_tentative(frame: Frame) -> bool:
    """Whether it may only be leading up to the order: "I need a chair", "the mug should be on the desk"."""
    if "WANT" in frame and "VERB" in frame and "modifier" in frame and "INTEND" not in frame:
        return False  # "I need it taken upstairs"
    if any(phrase.sort == Sort.ROBOT for phrase in frame.phrases):
        return False  # "I want you back here"
    is_a_mere_need = "WANT" in frame and "VERB" not in frame and "need" in frame.typed
    return "INTEND" in frame or is_a_mere_need or "soft" in (frame.one("WANT"), frame.one("MUST"))


def _is_wished(frame: Frame) -> bool:
    return "WANT" in frame or "MUST" in frame


def _only_says_when(frame: Frame) -> bool:
    """As in "if it is open", "until it boils", "when you have got everything"."""
    if frame.is_conditional or ("until" in frame.links and "you" not in frame.said):
        return True
    return "after" in frame.links and any(phrase.sort == Sort.THING and not phrase.noun for phrase in frame.phrases)


def _opens_with_a_time(frame: Frame) -> bool:
    return frame.said[0] in ("before", "after", "until")


def _verb_only_describes(frame: Frame) -> bool:
    """As in "the fridge somebody left open", "the fire officer"."""
    verb, skipped = frame.one("VERB"), frame.all("skip")
    if verb and verb.form == Form.PAST and any(frame.lattice.at(part.start, "SUBJECT") for part in skipped):
        return True
    after_a_determiner = {part.end for part in skipped if part.value in ("the", "my", "our")}
    return any(part.start in after_a_determiner for part in frame.all("VERB", "GUESS"))


def _is_about_a_person(frame: Frame) -> bool:
    """As in "I put it in the drawer", but not "bring me it"."""
    if "np" not in frame or (first := frame.phrases[0]).sort != Sort.PERSON:
        return False
    is_the_object = any(frame.precedes(kind, "np") for kind in ("VERB", "GUESS", "WANT"))
    return not is_the_object or first.words.lower() in ("i", "we", "he", "she")


def _of_a_must_with_no_subject(frame: Frame) -> float | None:
    """As in "can all go on the shelf"."""
    (must,) = frame.all("MUST")
    carries_on = must.end - must.start > 1 or (frame.relations and "and" in frame.links)
    return 0.2 if carries_on and "np" not in frame and not _opens_with_a_time(frame) else None


def _of_a_guess(frame: Frame) -> float | None:
    """As in "schlep the chair upstairs"."""
    if "VERB" in frame or not frame.precedes("GUESS", "np") or _is_wished(frame):
        return None
    is_sent = any(frame.is_a_destination(part) for part in frame.all("modifier"))
    return 2.6 - 1.0 * is_sent


def _of_a_late_wish(frame: Frame) -> float | None:
    """As in "Sam would like it moved", or "ladder needed"."""
    wisher, verb = frame.phrases[0], frame.one("VERB")
    if len(frame.phrases) == 2 and wisher.sort == Sort.PERSON:
        is_passive = verb is None or verb.form == Form.PAST or "BE" in frame
        return 0.6 if is_passive and wisher.owner != ME and (frame.one("WANT") == "soft" or wisher.plural) else None
    (want,) = frame.all("WANT")
    if len(frame.phrases) == 1 and frame.first_word(want) in ("i", "we") and frame.precedes("WANT", "modifier"):
        return 0.8  # "the apple I would like on the counter"
    return 2.0 if want.end == frame.end else None


def _of_no_verb(frame: Frame) -> float:
    if _is_wished(frame):
        return 0.3
    if frame.precedes("modifier", "np"):
        return _VERBLESS + 3.0
    return _VERBLESS / 2 if frame.links & _CONTINUING else _VERBLESS


def _of_a_verb(frame: Frame, verb: Verb) -> float:
    is_a_report = "WANT" in frame and verb.form == Form.PAST and "np" not in frame  # "have collected in the hall"
    is_fronted = frame.precedes("modifier", "VERB") and frame.relations[0].link != Link.FROM
    is_late = is_a_report or is_fronted or frame.precedes("np", "VERB")
    is_let = any(frame.lattice.words[part.start : part.end] == ["let"] for part in frame.all("WANT"))
    is_inflected = verb.form != Form.BASE or is_let
    if is_inflected and frame.start and frame.precedes("np", "VERB") and frame.belief("D") > 0.9:
        return 0.8  # "I want the pork cooked | and the pan washed"
    follows_a_must = "MUST" in frame and (is_inflected or not frame.precedes("modifier", "VERB"))
    follows_a_want = "WANT" in frame and is_inflected and not is_a_report
    inversion = 3.0 if is_late and not (follows_a_must or follows_a_want) else 0.0
    misforming = 0.0 if _has_its_form(frame, verb) else 2.2 + inversion
    return inversion + misforming + 0.5 * frame.precedes("modifier", "np") + 0.8 * ("WANT" in frame and not is_late)


def _has_its_form(frame: Frame, verb: Verb) -> bool:
    """Whether the verb is an imperative, or something before it calls for another form."""
    if verb.form == Form.BASE or _is_wished(frame) or "preamble" in frame or frame.links & _SUBORDINATING:
        return True
    if verb.form == Form.GERUND:
        return "PLEASE" in frame  # "would you mind opening it"
    return verb.form == Form.PAST and "and" in frame.links and "np" not in frame  # "...moved and switched on"
