"""Clauses with no verb of their own: a description, a yes or no, a connective."""

from collections.abc import Iterator

from backend.language.clauses.frames import Construction, Frame, Judge, Reading
from backend.language.words.lattice import Edge
from backend.language.words.lexicon import Form
from backend.messages.request import Description, Fragment, Link, Quantity, Signal, Sort


def _fragment(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    described = [(None, phrase) for phrase in frame.phrases] + [(r.link, r.other) for r in frame.relations]
    if len(described) > 1 or not _has_no_verb_of_its_own(frame):
        return
    if not described:
        if "rejection" in frame:  # "not the beige one"
            link, rejected = frame.one("rejection")
            yield Reading((Fragment(rejected, link, excludes=True, words=frame.words),), 0.2)
        return
    (link, subject), part = described[0], frame.all("np", "modifier")[0]
    if subject.excepting and not (link or subject.noun or subject.relations or subject.ids):  # "all but the brown one"
        yield Reading(tuple(Fragment(it, excludes=True, words=frame.words) for it in subject.excepting), 0.2)
    if _may_stand_alone(frame, link, subject, part):
        yield _standing_alone(frame, link, subject, part)


def _standing_alone(frame: Frame, link: Link | None, subject: Description, part: Edge) -> Reading:
    rejected = frame.one("rejection")
    fragment = Fragment(
        subject,
        link or (Link.TO if _is_a_destination(frame, subject, part) else None),
        corrects="use" in frame.meanings or bool(rejected),
        excludes=_excludes(frame),
        replaces=rejected[1] if rejected else None,
        order=min(frame.links & {"first", "last"}, default=""),
        urges=frame.belief("D") > 0.8,
        words=frame.words,
    )
    links = frozenset({"listed"} if frame.follows_a_heading else ())
    return Reading((fragment,), _cost(frame, link, part), links, kinds="FDR" if rejected else "")


def _excludes(frame: Frame) -> bool:
    if frame.said[0] == "no" and any(it.start == frame.start + 1 and _is_ruled_out(it.value) for it in frame.all("np")):
        return True  # "no bananas"
    if frame.said[0] in ("only", "but") and frame.lattice.words[frame.end :] in (["no"], ["not"]):
        return True  # "but the pink one no"
    return ("EXCEPT" in frame and "but" not in frame.links) or frame.precedes("DROP", "np")


def _is_ruled_out(said: Description) -> bool:
    """As in "no bananas", "no stairs"."""
    is_a_kind = said.sort == Sort.PORTAL or (said.plural and said.sort == Sort.THING)
    return is_a_kind and said.quantity == Quantity.BARE and not said.count


def _cost(frame: Frame, link: Link | None, part: Edge) -> float:
    is_marked = frame.links - {"so", "but", "purpose"} or _excludes(frame) or "VERB" in frame
    opens_a_list = frame.start == 0 and frame.lattice.words[frame.end : frame.end + 1] == ["and"] and not link
    may_be_an_order = frame.lemma in ("stick", "pick") and "with" not in frame.said  # unlike "stick with the mug"
    return (0.3 if is_marked else 1.3) + 1.0 * (part.misfit > 0) + 3.0 * opens_a_list + 1.5 * may_be_an_order


def _has_no_verb_of_its_own(frame: Frame) -> bool:
    """But for "use the...", "I mean the..." and "leave the oven for last". Nor is a verb passed over."""
    at, skipped = frame.lattice.at, [part for part in frame.all("skip") if part.value != "'s"]
    hides_a_be = any(at(part.start, "BE") for part in skipped)
    opens_with_one = frame.precedes("skip", "np") and any(at(part.start, "VERB", "ASK") for part in skipped[:1])
    if hides_a_be or opens_with_one or frame.is_conditional:
        return False
    if "VERB" not in frame:
        return True
    is_late = frame.precedes("np", "VERB") or frame.precedes("skip", "VERB")
    is_an_order = frame.one("VERB").form == Form.BASE and not is_late
    verbs = {"use", "leave", "keep"} if "last" in frame.links else {"use"}
    return bool(frame.meanings & verbs) and (is_an_order or frame.lemma == "mean")


def _may_stand_alone(frame: Frame, link: Link | None, subject: Description, part: Edge) -> bool:
    said = frame.typed
    if link in (Link.FOR, Link.VIA) or (link == Link.WITH and "with" not in said):
        return False
    is_a_speaker = subject.sort == Sort.ROBOT or subject.words.lower().split()[:1] in (["i"], ["we"])
    if is_a_speaker or (subject.pronoun in ("it", "them") and not link):
        return False
    if said[:3] == ["before", "you", "start"] and part.start == frame.start + 3:  # "before you start the oven"
        return False
    is_a_time = frame.links & {"before", "after"} and (part.misfit > 0 or link in (Link.IN, Link.AT) or "you" in said)
    return not (is_a_time or frame.precedes("np", "EXCEPT") or frame.precedes("modifier", "EXCEPT"))


def _is_a_destination(frame: Frame, subject: Description, part: Edge) -> bool:
    """As in "cook it, then dining table"; but ", the one by the door" only says more of what went before."""
    is_an_aside = subject.pronoun == "one" and not frame.links & {"and", "then", "correction"}
    is_believed = frame.is_a_destination(part)
    return is_believed and frame.at > 0 and not is_an_aside and "adding" not in frame.links


def _precedence(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    """As in "Make sure the apple is delivered before the pear"."""
    kinds = [part.symbol for part in frame.parts if part.symbol in ("np", "SOONER")]
    changes = "STATE" in frame or frame.meanings & {"switch", "open", "close", "on", "off", "process"}
    are_there = not any(part.misfit or part.value.sort in (Sort.ROBOT, Sort.PERSON) for part in frame.all("np"))
    are_there = are_there and frame.lemma not in ("visit", "enter") and frame.said[-1] != "that"
    if kinds == ["np", "SOONER", "np"] and are_there and ("BE" in frame or not changes):
        sooner = frame.phrases[1 if frame.one("SOONER") == "after" else 0]
        yield Reading((Fragment(sooner, order="first", words=frame.words),), 0.3)


def _signal(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    if "NAME" in frame and ("SPEAKER" in frame or frame.said[-1] == "here"):
        yield Reading(speaker=frame.one("NAME").owner)
    elif "SPEAKER" in frame or "NAME" in frame or "PLACE" in frame:
        return
    elif "skip" in frame and frame.belief("DN") > 0.8 and frame.at:
        return  # "and leave it in his" cancels nothing
    elif "SIGNAL" in frame:
        if not _is_denied(frame):
            yield Reading(signal=Signal(frame.one("SIGNAL")), cost=-0.15)
    else:
        yield Reading(cost=1.5 * bool(frame.links & {"if", "unless", "before", "after", "purpose"}))


def _is_denied(frame: Frame) -> bool:
    """Neither half of "don't stop" is a signal."""
    (signal,), lattice = frame.all("SIGNAL"), frame.lattice
    if signal.start and lattice.words[signal.start - 1] in ("not", "never"):
        return True
    return lattice.words[signal.end - 1] == "not" and bool(lattice.at(signal.end, "SIGNAL", "VERB"))


FRAGMENT = Construction(
    "FDRN", ("np",), {"PLEASE": 2, "VERB": 1, "np": 1, "modifier": 1, "EXCEPT": 1, "DROP": 1, "rejection": 1}, _fragment
)
PRECEDENCE = Construction(
    "FDN",
    ("SOONER",),
    {"PLEASE": 2, "WANT": 1, "MUST": 1, "BE": 1, "VERB": 1, "STATE": 1, "IDLE": 1, "np": 2, "SOONER": 1},
    _precedence,
)
SIGNAL = Construction(
    "DNIQFR",
    ("SIGNAL", "FILLER", "LINK", "PLEASE", "NAME", "STANDING"),
    {"PLEASE": 2, "SIGNAL": 1, "SPEAKER": 1, "NAME": 1, "PLACE": 1},
    _signal,
)
