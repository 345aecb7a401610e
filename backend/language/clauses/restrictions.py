"""Clauses that say what the robot must not do."""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.language.clauses.frames import Construction, Frame, Judge, Reading
from backend.language.clauses.roles import DIRECTED, PLACES
from backend.language.words.lattice import Edge, Lattice
from backend.language.words.lexicon import STATE_VERBS, Form, lexicon
from backend.messages.request import (
    Act,
    Description,
    Fragment,
    Limit,
    Link,
    Mention,
    Quantity,
    Restriction,
    Sort,
    State,
    Task,
)

_ENTERING = ("enter", "go", "walk", "pass", "step")
_LEAVING = {"leave", "keep"}
_LIFTING = {"bring", "get", "hold", *_LEAVING}


def add_rejections(lattice: Lattice) -> None:
    """Add an edge for each "instead of the mug", "not on the floor" or "besides the mug"."""
    for start in range(len(lattice)):
        for thing in (thing for cue in lattice.at(start, "EXCEPT") for thing in lattice.at(cue.end, "np")):
            lattice.add(Edge("exception", start, thing.end, thing.value, 0.2 + thing.cost + thing.misfit))
        for cue in lattice.at(start, "INSTEAD"):
            for edge in lattice.at(cue.end, "np", "modifier"):
                relation = edge.value.relations[0] if edge.symbol == "modifier" else None
                value = (relation.link, relation.other) if relation else (None, edge.value)
                lattice.add(Edge("rejection", start, edge.end, value, 0.4 + edge.cost + edge.misfit))


def _prohibition(frame: Frame, judge: Judge) -> Iterator[Reading]:
    if not _may_forbid(frame):
        return
    subjects = [*frame.phrases, *(relation.other for relation in frame.relations)]
    if not subjects and _forbids_entry(frame):
        subjects = [Description("that room", frame.at, Sort.SPACE, same=True, quantity=Quantity.THE)]
    kinds = "" if "BARRED" in frame else "ND"  # only "the hall is wet" and the like may be remarks
    if len(subjects) == 2 and len(frame.phrases) == 1:
        if "NEVER" in frame and frame.meanings & {"put", "bring", "leave"}:
            yield from (reading._replace(kinds=kinds) for reading in _not_there(frame))
    elif len(subjects) == 1 and subjects[0].sort not in (Sort.PERSON, Sort.ROBOT, Sort.BUILDING):
        yield from (reading._replace(kinds=kinds) for reading in _of_one_subject(frame, subjects[0], judge))


def _forbids_entry(frame: Frame) -> bool:
    """As in "but don't go in", "without entering"."""
    is_inward = frame.lemma == "enter" or "SET_FOOT" in frame or frame.one("PARTICLE") == "in"
    return "NEVER" in frame and "skip" not in frame and is_inward and ("enter" in frame.meanings or not frame.lemma)


def _may_forbid(frame: Frame) -> bool:
    is_a_reason = "REASON" in frame and "BARRED" not in frame
    times = [link for link in frame.all("LINK") if link.value in ("before", "after")]
    is_a_time = any(no.end <= time.start for time in times for no in frame.all("NEVER"))
    if is_a_reason or is_a_time or frame.links & {"if", "unless", "until"}:
        return False
    if "FREE" in frame and not (frame.meanings & _LEAVING and [it.pronoun for it in frame.phrases] == ["it"]):
        return False  # only "keep it free", of a hand
    if "NEVER" not in frame:
        return _may_forbid_without_a_no(frame)
    is_a_plain_no = frame.precedes("NEVER", "pause") and frame.precedes("pause", "np")  # "no, the kitchen"
    is_ordered_first = frame.precedes("VERB", "np") and frame.precedes("np", "NEVER")  # "close it without going in"
    return not (is_a_plain_no or is_ordered_first or frame.precedes("modifier", "NEVER"))


def _may_forbid_without_a_no(frame: Frame) -> bool:
    """Unlike "to the workshop to be fixed", "go round through the hall" and "leave the oven for last"."""
    if frame.precedes("modifier", "BARRED") and frame.relations[0].link in DIRECTED:
        return False
    words = frame.lattice.words
    is_told = "VERB" in frame and frame.one("VERB").form == Form.PAST and not frame.all("MUST", "WANT", "BE")
    is_a_way = any(words[part.end : part.end + 1] in (["through"], ["via"], ["by"]) for part in frame.all("AVOID"))
    is_an_order = any(part.value in ("on", "off", "open", "in") for part in frame.all("PARTICLE"))
    is_put_off = "last" in frame.links and "last" in words[frame.end - 2 : frame.end]
    return not (is_told or is_a_way or is_an_order or is_put_off)


def _of_one_subject(frame: Frame, subject: Description, judge: Judge) -> Iterator[Reading]:
    is_denied, is_place = "NEVER" in frame, _is_a_place(frame, subject)
    is_shunned = "AVOID" in frame or "avoid" in frame.meanings or "HANDS_OFF" in frame
    is_a_double_negative = is_shunned and any(part.end - part.start > 1 for part in frame.all("NEVER"))
    if subject.sort == Sort.STOREY and not is_denied and {"round", "around"} & set(frame.typed):
        return  # to "go round the top floor" is to tour it
    if is_denied and "process" in frame.meanings and subject.pronoun in ("it", "them") and "modifier" not in frame:
        yield Reading(cost=0.5, background=frame.words)  # "but don't cook it": nothing is cooked unasked
    elif is_denied and not is_shunned and (statement := _left_as_it_is(frame, subject)):
        yield Reading((statement,), 2.0 * judge.of_task(Task(Act.SET, subject, state=statement.state)))
    elif "STATE" in frame or is_a_double_negative:
        return
    elif frame.precedes("np", "BARRED") and not is_denied:
        yield from _barred(frame, subject, is_place)
    elif _only_describes(frame, has_a_verb=bool(frame.lemma) or is_shunned):
        return
    elif is_shunned or (is_denied and is_place and (not frame.lemma or "enter" in frame.meanings)):
        is_explicit = is_shunned or frame.lemma or "SET_FOOT" in frame
        yield Reading((_restriction(frame, subject, is_place),), 0.0 if is_explicit else 0.5)
    elif "np" in frame:
        yield from _left_alone(frame, subject, is_place)


def _barred(frame: Frame, subject: Description, is_place: bool) -> Iterator[Reading]:
    """As in "the study is off limits", "the hall is wet"."""
    is_underfoot = subject.sort == Sort.STOREY and not (subject.level or subject.same)  # "the floor is wet"
    if is_underfoot or subject.pronoun == "there":
        return
    is_place = is_place or subject.pronoun == "it"
    is_firm = any(part.value == "firm" for part in frame.all("BARRED"))
    if is_place or is_firm:
        yield Reading((_restriction(frame, subject, is_place, implied=not is_firm),))


def _left_alone(frame: Frame, subject: Description, is_place: bool) -> Iterator[Reading]:
    """As in "don't touch the vase", "leave it alone". To "leave the kitchen" is more likely to go out."""
    is_denied = "NEVER" in frame
    if subject.sort == Sort.PORTAL and subject.plural and "found" in frame.said:  # "leave the doors as you found them"
        yield Reading((Task(Act.SET, subject, state=State.CLOSED, verb="restore", behind=True, words=frame.words),))
    elif is_denied and not frame.lemma and "want" in frame.said and not subject.relations:  # "I don't want the red one"
        yield Reading((Restriction(Limit.LEAVE, subject, implied=True, words=frame.words),), 0.5)
    elif frame.meanings & ({"touch"} if is_denied else _LEAVING) or (frame.lemma == "let" and "ALONE" in frame):
        cost = 0.0 if is_denied or frame.all("ALONE", "FREE") else 2.4 + 4.0 * is_place
        yield Reading((_restriction(frame, subject, is_place and "ALONE" in frame),), cost)


def _is_a_place(frame: Frame, subject: Description) -> bool:
    if subject.pronoun in ("it", "one") and (frame.all("AVOID", "SET_FOOT") or frame.lemma in _ENTERING):
        return True
    if subject.sort == Sort.STOREY and subject.quantity == Quantity.BARE and not subject.level:  # "floors are wet"
        return False
    if (
        subject.sort == Sort.GROUND and "modifier" not in frame and any(r.link != Link.NEAR for r in subject.relations)
    ):  # "the kitchen floor"
        return True
    return all(part.sort in PLACES or part.pronoun == "there" for part in subject.parts or (subject,))


def _only_describes(frame: Frame, has_a_verb: bool) -> bool:
    """As in "the kitchen is not tidy"."""
    if has_a_verb:
        return "BE" in frame and "NEVER" not in frame
    return "BE" in frame or "skip" in frame


def _restriction(frame: Frame, subject: Description, is_place: bool, implied: bool = False) -> Restriction:
    of_a_thing = Limit.LEAVE if lexicon().meanings(frame.lemma) & _LIFTING else Limit.SPARE
    limit = Limit.AVOID if is_place else of_a_thing
    implied = implied or (not is_place and "NEVER" not in frame)  # "leave it there" may be said of what was just moved
    return Restriction(limit, subject, implied=implied, standing=frame.is_standing, words=frame.words)


def _left_as_it_is(frame: Frame, subject: Description) -> Task | Restriction | None:
    """As in "don't open the fridge", or "don't leave it on"."""
    implied = (state for meaning, state in STATE_VERBS.items() if meaning in frame.meanings)
    state = frame.state or next(implied, None)
    has_states = "np" in frame and subject.sort not in (Sort.SPACE, Sort.STOREY) and subject.pronoun != "there"
    if state is None or state not in STATE_VERBS.values() or not has_states:
        return None
    return _kept(frame, subject, state.opposite)


def _kept(frame: Frame, subject: Description, state: State) -> Task | Restriction:
    """A task if the thing must end up in the state, and a restriction if it must only not be taken out of it."""
    said = frame.said
    is_wished = frame.all("WANT", "MUST") or "left" in said
    if is_wished and "STATE" in frame and {"neither", "no", "none", "nothing"} & set(said):
        return Task(Act.SET, _every(subject, said), state=state, stays=True, words=frame.words)
    should_not_be = "should" in said and "be" in said and said[-1] in ("open", "on", "closed", "off")
    if frame.meanings & _LEAVING or "left" in said or should_not_be:
        return Task(Act.SET, subject, state=state, stays=True, behind=subject.sort == Sort.PORTAL, words=frame.words)
    return Restriction(Limit.KEEP, subject, state, implied="yet" in said, standing=frame.is_standing, words=frame.words)


def _every(subject: Description, said: list[str]) -> Description:
    """To "see that no lamp is on" is to switch off every lamp."""
    if subject.parts:
        return replace(subject, either=False)
    return replace(subject, quantity=Quantity.ALL, plural=True, count=2 if "neither" in said else None)


def _not_there(frame: Frame) -> Iterator[Reading]:
    """As in "Don't put it on the bed", "don't carry it through the lobby"."""
    (relation,) = frame.relations
    if relation.link == Link.FROM:  # "don't take the box off its shelf"
        yield Reading((_restriction(frame, frame.phrases[0], False),))
    elif relation.link == Link.VIA:
        yield Reading((_restriction(frame, relation.other, True),))
    elif relation.link != Link.FOR:
        excluded = Fragment(relation.other, relation.link, excludes=True, words=frame.words)
        yield Reading((excluded, Mention(frame.phrases[0], words=frame.words)), 0.3)


_FORBIDDING = {"NEVER": 1, "AVOID": 1, "BARRED": 2, "ALONE": 1, "HANDS_OFF": 1, "SET_FOOT": 1, "VERB": 1, "PARTICLE": 1}
_SAID = {"BE": 2, "MUST": 1, "WANT": 1, "STATE": 1, "np": 1, "modifier": 1, "RECALL": 1, "REASON": 1, "FREE": 1}
PROHIBITION = Construction(
    "NDR", ("NEVER", "AVOID", "BARRED", "ALONE", "HANDS_OFF", "VERB"), {"PLEASE": 3} | _FORBIDDING | _SAID, _prohibition
)
