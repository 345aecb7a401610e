"""How much a clause is put like an order, from the verb's form and what stands before it."""

from backend.language.frames import Frame
from backend.language.lexicon import Form, Verb
from backend.messages.request import ME, Link, Sort

_VERBLESS = 1.4
_CONTINUING = {"and", "then", "otherwise"}
_SUBORDINATING = {
    "until",
    "before",
    "after",
    "first",
    "last",
    "then",
    "restating",
}  # "before closing it", "start by opening it"


def mood(frame: Frame) -> float | None:
    """The cost of reading the clause as an order, or nothing if it cannot be one."""
    if (
        frame.links & {"if", "unless"}
        or ("until" in frame.links and "you" not in frame.words.lower())
        or ("preamble" in frame and frame.precedes("np", "VERB"))
    ):
        return None
    if "after" in frame.links and any(phrase.sort == Sort.THING and not phrase.noun for phrase in frame.phrases):
        return None  # "when you have got everything"
    has_a_subject = frame.precedes("np", "MUST") or frame.precedes("np", "VERB")
    is_a_time = frame.lattice.words[frame.start] in ("before", "after", "until")
    if is_a_time and has_a_subject and "," not in frame.words:
        is_passive = "BE" in frame and "VERB" in frame and frame.one("VERB").form == Form.PAST and frame.relations
        return 0.8 if is_passive else None  # "before it is put on the table", but not "before it goes off"
    if "MUST" in frame and not frame.precedes("np", "MUST"):  # "can all go on the shelf"
        (must,) = frame.all("MUST")
        return (
            0.2
            if "np" not in frame
            and (must.end - must.start > 1 or (frame.relations and "and" in frame.links))
            and not is_a_time
            else None
        )
    if frame.precedes("np", "WANT"):
        return _of_a_late_wish(frame)
    if _is_about_a_person(frame) or ("BE" in frame and not _is_wished(frame)):
        return None
    verb = frame.one("VERB")
    if verb and verb.form == Form.PAST and any(frame.lattice.at(part.start, "SUBJECT") for part in frame.all("skip")):
        return None  # "the fridge somebody left open"
    skipped = {part.end for part in frame.all("skip") if part.value in ("the", "my", "our")}
    if any(part.start in skipped for part in frame.all("VERB", "GUESS")):
        return None  # "the fire officer"
    if "GUESS" in frame:
        is_sent = any(frame.opinion.is_a_destination(part.start, part.end) for part in frame.all("modifier"))
        return 2.6 - 1.0 * is_sent if verb is None and frame.precedes("GUESS", "np") and not _is_wished(frame) else None
    return _of_a_verb(frame, verb) if verb else _of_no_verb(frame)


def is_tentative(frame: Frame) -> bool:
    """Whether it may only be leading up to the order: "I need a chair", "the mug should be on the desk"."""
    if (
        "WANT" in frame and "VERB" in frame and "modifier" in frame and "INTEND" not in frame
    ):  # "I need it taken upstairs"
        return False
    is_a_mere_need = "WANT" in frame and "VERB" not in frame and "need" in frame.words.lower().split()
    return "INTEND" in frame or is_a_mere_need or "soft" in (frame.one("WANT"), frame.one("MUST"))


def _is_wished(frame: Frame) -> bool:
    return "WANT" in frame or "MUST" in frame


def _is_about_a_person(frame: Frame) -> bool:
    """As in "I put it in the drawer", but not "bring me it"."""
    is_the_object = any(frame.precedes(kind, "np") for kind in ("VERB", "GUESS", "WANT"))
    return any(
        phrase.sort == Sort.PERSON and (not is_the_object or phrase.words.lower() in ("i", "we", "he", "she"))
        for phrase in frame.phrases[:1]
    )


def _of_a_late_wish(frame: Frame) -> float | None:
    """As in "Sam would like it moved", or "ladder needed"."""
    wisher, verb = frame.phrases[0], frame.one("VERB")
    if len(frame.phrases) == 2 and wisher.sort == Sort.PERSON:
        is_passive = verb is None or verb.form == Form.PAST or "BE" in frame
        return 0.6 if is_passive and wisher.owner != ME and frame.one("WANT") == "soft" else None
    (want,) = frame.all("WANT")
    if (
        len(frame.phrases) == 1
        and frame.lattice.words[want.start] in ("i", "we")
        and frame.precedes("WANT", "modifier")
    ):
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
    if (
        is_inflected
        and frame.start
        and frame.precedes("np", "VERB")
        and frame.opinion.belief("D", frame.start, frame.end) > 0.9
    ):
        return 0.8  # "I want the pork cooked | and the pan washed"
    may_be_late = ("MUST" in frame and (is_inflected or not frame.precedes("modifier", "VERB"))) or (
        "WANT" in frame and is_inflected and not is_a_report
    )
    inversion = 3.0 if is_late and not may_be_late else 0.0
    has_its_form = (
        verb.form == Form.BASE
        or _is_wished(frame)
        or "preamble" in frame
        or bool(frame.links & _SUBORDINATING)
        or (verb.form == Form.GERUND and "PLEASE" in frame)  # "would you mind opening it"
        or (verb.form == Form.PAST and "and" in frame.links and "np" not in frame)  # "...moved and switched on"
    )
    return (
        inversion
        + (0.0 if has_its_form else 2.2 + inversion)
        + 0.5 * frame.precedes("modifier", "np")
        + 0.8 * ("WANT" in frame and not is_late)
    )
