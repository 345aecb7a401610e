"""Clauses with no verb of their own: a description, a yes or no, a connective."""

from collections.abc import Iterator

from backend.language.frames import Construction, Frame, Judge, Reading
from backend.language.lexicon import Form
from backend.messages.request import Fragment, Link, Signal, Sort


def _fragment(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    described = [(None, phrase) for phrase in frame.phrases] + [(r.link, r.other) for r in frame.relations]
    rejected = frame.one("rejection")
    verbs = {"use", "leave", "keep"} if "last" in frame.links else {"use"}
    is_late = frame.precedes("np", "VERB") or frame.precedes("skip", "VERB")
    is_an_order = "VERB" in frame and frame.one("VERB").form == Form.BASE and not is_late
    if "VERB" in frame and not (frame.meanings & verbs and (is_an_order or frame.lemma == "mean")):
        return
    if frame.links & {"if", "unless"} or len(described) > 1 or not (described or rejected):
        return
    if not described:
        yield Reading((Fragment(rejected[1], rejected[0], excludes=True, words=frame.words),), 0.2)
        return
    link, subject = described[0]
    if subject.excepting and not (
        link or subject.noun or subject.relations or subject.ids
    ):  # "all of them but the brown one"
        yield Reading(tuple(Fragment(it, excludes=True, words=frame.words) for it in subject.excepting), 0.2)
    if (
        link in (Link.FOR, Link.VIA)
        or (link == Link.WITH and "with" not in frame.words.lower())
        or subject.sort == Sort.ROBOT
        or subject.words.lower().split()[:1] in (["i"], ["we"])
        or (subject.pronoun in ("it", "them") and not link)
    ):
        return
    if frame.precedes("np", "EXCEPT") or frame.precedes("modifier", "EXCEPT"):
        return
    part = frame.all("np", "modifier")[0]
    is_an_aside = subject.pronoun == "one" and not frame.links & {
        "and",
        "then",
        "correction",
    }  # ", the one by the door"
    if (
        link is None
        and frame.at
        and not is_an_aside
        and not frame.links & {"adding"}
        and frame.opinion.is_a_destination(part.start, part.end)
    ):
        link = Link.TO  # "cook it, then dining table"
    excludes = ("EXCEPT" in frame and "but" not in frame.links) or frame.precedes("DROP", "np")
    fragment = Fragment(
        subject,
        link,
        corrects="use" in frame.meanings or bool(rejected),
        excludes=excludes,
        replaces=rejected[1] if rejected else None,
        order=next(iter(frame.links & {"first", "last"}), ""),
        urges=frame.opinion.belief("D", frame.start, frame.end) > 0.8,
        words=frame.words,
    )
    is_marked = frame.links - {"so", "but", "purpose"} or excludes or "VERB" in frame
    is_unknown = part.misfit > 0
    if any(frame.lattice.at(part.start, "BE") and part.value != "'s" for part in frame.all("skip")):
        return
    if frame.precedes("skip", "np") and frame.lattice.at(frame.all("skip")[0].start, "VERB", "ASK"):
        return  # a verb is not passed over to leave its object standing alone
    if (is_unknown or link in (Link.IN, Link.AT) or "you" in frame.words.lower().split()) and frame.links & {
        "before",
        "after",
    }:  # "before the inspector arrives"
        return
    opens_a_list = frame.start == 0 and frame.lattice.words[frame.end : frame.end + 1] == ["and"] and not link
    yield Reading(
        (fragment,), (0.3 if is_marked else 1.3) + 1.0 * is_unknown + 3.0 * opens_a_list, kinds="FDR" * bool(rejected)
    )


def _precedence(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    """As in "Make sure the apple is delivered before the pear"."""
    kinds = [part.symbol for part in frame.parts if part.symbol in ("np", "SOONER")]
    changes = "STATE" in frame or frame.meanings & {"switch", "open", "close", "on", "off", "process"}
    are_there = not any(part.misfit for part in frame.all("np"))
    if kinds == ["np", "SOONER", "np"] and are_there and ("BE" in frame or not changes):
        sooner = frame.phrases[frame.one("SOONER") == "after"]
        yield Reading((Fragment(sooner, order="first", words=frame.words),), 0.3)


def _signal(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    if ("SPEAKER" in frame and "NAME" in frame) or ("NAME" in frame and frame.lattice.words[frame.end - 1] == "here"):
        yield Reading(speaker=frame.one("NAME").owner)
    elif "SPEAKER" in frame or "NAME" in frame or "PLACE" in frame:
        return
    elif "SIGNAL" in frame:
        yield Reading(signal=Signal(frame.one("SIGNAL")), cost=-0.15)
    else:
        yield Reading(cost=1.5 * bool(frame.links & {"if", "unless", "before", "after", "purpose"}))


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
