"""Clauses that say how things are: conditions ("if it is open") and claims ("it is in the hall")."""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.language.clauses.frames import Construction, Frame, Judge, Reading
from backend.language.grammar.unification import located, unify
from backend.messages.request import Check, Description, Fragment, Link, Mention, Quantity, Relation, Sort, State

_A_PART = (Sort.THING, Link.WITH, Sort.PORTAL)  # "the oven is on with its door open"


def check_of(frame: Frame) -> Check | None:
    """A subject, and at most one thing said of it."""
    is_reported = any(part.value == "report" for part in frame.all("RECALL")) and frame.precedes("np", "RECALL")
    phrases = frame.phrases[1:] if is_reported else frame.phrases  # "Tom left..."
    if len(phrases) != 1 or (frame.precedes("modifier", "np") and "THERE" not in frame and "BE" not in frame):
        return None
    if any(be.start > modifier.start for be in frame.all("BE")[1:] for modifier in frame.all("modifier")):
        return None  # a second verb: there are two clauses here
    subject = phrases[0]
    relations = [r for r in frame.relations if (subject.sort, r.link, r.other.sort) != _A_PART]
    state = frame.state
    if any(relation.link in (Link.TO, Link.INTO, Link.ONTO, Link.VIA, Link.FOR) for relation in relations):
        return None
    relation = relations.pop() if relations and not state else None
    for other in relations:
        subject = located(subject, other.link, other.other)
    if relation and relation.other.parts and not relation.other.either and not (subject.plural or subject.parts):
        return None  # one thing is not in two places: "and" begins another clause
    return Check(subject, state, relation, negated="NEVER" in frame)


def _condition(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    if not frame.links & {"if", "unless", "and"} or not (check := check_of(frame)):
        return
    if frame.precedes("skip", "np") or frame.precedes("IDLE", "np") or not _is_a_test(frame, check):
        return
    if "unless" in frame.links:
        check = check.opposite
    if frame.is_conditional:
        yield Reading(checks=(check,))
    else:
        yield Reading(cost=1.2 if "BE" in frame else 3.0, links=frozenset({"and if"}), checks=(check,))


def _further_condition(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    """As in "(if the TV is off) and the fridge is open"."""
    check = check_of(frame) if frame.all("BE", "THERE") else None
    if frame.state and not frame.all("np", "modifier"):  # "(if the fridge is on) and open"
        check = Check(Description("it", frame.at, pronoun="it"), frame.state, negated="NEVER" in frame)
    if "JOINT" in frame and "skip" not in frame and check:
        yield Reading(cost=0.4, links=frozenset({f"{frame.one('JOINT')} if"}), checks=(check,))


def _is_a_test(frame: Frame, check: Check) -> bool:
    """As in "if it is open", "if there is a mug", "if you see a mug"."""
    has_a_verb = "BE" in frame or (check.state and frame.is_conditional)
    is_complete = has_a_verb and (check.state or check.relation or "IDLE" in frame)
    opening = frame.lattice.words[frame.start : frame.all("np")[0].start]
    return bool(
        is_complete or "THERE" in frame or check.subject.relations or {"find", "see", "notice", "out"} & set(opening)
    )


def _claim(frame: Frame, judge: Judge) -> Iterator[Reading]:
    if frame.is_conditional or (frame.precedes("BE", "np") and "RECALL" not in frame) or frame.asks:
        return
    if "THERE" in frame and "nothing" in frame.said:
        yield from _emptiness(frame)
    elif _may_be_a_wish(frame):
        return
    elif "HAS" in frame:
        yield from _having(frame)
    elif (check := check_of(frame)) and _may_be_claimed(frame, check):
        check = _as_it_was_meant(check, frame, judge)
        if "BE" in frame and (looks := frame.all("COLOUR", "MATERIAL", "owner")):
            yield _described(frame, check.subject, looks[0].value)
        elif _is_asserted(frame, check):
            is_nowhere = check.negated and check.state is None
            yield _remark(frame, Mention(check.subject, check, frame.words), cost=0.3 + 2.0 * is_nowhere)


def _may_be_a_wish(frame: Frame) -> bool:
    """As "the mug should be in the drawer" may, where "it should be in the drawer" is a guess."""
    return frame.one("MUST") == "firm" or ("MUST" in frame and not (frame.phrases and frame.phrases[0].pronoun))


def _may_be_claimed(frame: Frame, check: Check) -> bool:
    subject, relation = check.subject, check.relation
    if subject.sort == Sort.ROBOT or frame.precedes("skip", "np") or ("too" in frame.said and "COLOUR" in frame):
        return False
    if "correction" in frame.links and "skip" in frame:
        return False  # "no wait, the sofa is better"
    if subject.sort == Sort.PERSON and (subject.relations or not relation or relation.link == Link.NEAR):
        return False
    if check.state and {"stays", "remains"} & set(frame.said):
        return False  # "the door stays shut" forbids
    return any(part.value == "report" for part in frame.all("RECALL")) == _has_a_witness(frame)


def _has_a_witness(frame: Frame) -> bool:
    """As in "Sam left a book in the hall"."""
    return len(frame.phrases) == 2 and frame.precedes("np", "RECALL") and frame.phrases[0].sort == Sort.PERSON


def _as_it_was_meant(check: Check, frame: Frame, judge: Judge) -> Check:
    if check.negated and {"should", "must"} & set(frame.said):
        check = replace(check, negated=False)  # "it should not be on the floor", where it is
    if frame.precedes("np", "HELD") and "THERE" in frame and not check.relation:  # "there is a mug on it"
        it = Description("it", frame.lattice.tokens[frame.all("HELD")[0].start].start, pronoun="it")
        check = replace(check, relation=Relation(Link.FROM, it))
    theirs = replace(check.subject, owner=frame.phrases[0].owner)
    if _has_a_witness(frame) and theirs.quantity == Quantity.ANY and not judge.of_description(theirs):
        check = replace(check, subject=theirs)  # the book that Sam left is Sam's, if Sam has one
    return check


def _is_asserted(frame: Frame, check: Check) -> bool:
    was_seen = any(part.value != "belief" for part in frame.all("RECALL"))
    if "THERE" in frame or was_seen:
        return True
    if "MUST" in frame:
        return check.relation is not None
    return "BE" in frame and bool(check.relation or check.state)


def _described(frame: Frame, subject: Description, look: Description) -> Reading:
    """As in "it is blue", "some are Sam's"."""
    subject = unify(subject, replace(look, quantity=Quantity.BARE)) or subject
    if subject.plural and not subject.count:
        subject = replace(subject, quantity=Quantity.THE)
    if subject.pronoun in ("it", "them") and frame.at == 0:  # as an answer
        return Reading((Fragment(replace(subject, pronoun="one"), words=frame.words),), 0.3)
    return _remark(frame, Mention(subject, words=frame.words), cost=0.3)


def _emptiness(frame: Frame) -> Iterator[Reading]:
    """As in "there is nothing on the desk"."""
    places = [replace(r.other, states=(State.EMPTY,)) for r in frame.relations if r.link in (Link.IN, Link.ON)]
    if len(places) == 1 and not frame.phrases:
        yield _remark(frame, Mention(places[0], words=frame.words))


def _having(frame: Frame) -> Iterator[Reading]:
    """To say "the study has a red lamp" is to say that there is one in the study."""
    if len(frame.phrases) != 2 or not frame.precedes("np", "HAS") or frame.relations:
        return
    whole, part = frame.phrases
    is_a_thing = part.sort in (Sort.THING, Sort.ANY) and not part.noun.endswith("ing")
    if "NEVER" in frame:
        yield _remark(frame, Mention(part), Mention(whole, words=frame.words))
    elif whole.sort == Sort.PERSON and whole.owner and part.sort == Sort.THING:
        yield _remark(frame, Mention(replace(part, owner=whole.owner), words=frame.words))
    elif whole.sort in (Sort.SPACE, Sort.THING, Sort.STOREY) and is_a_thing:
        yield _remark(frame, Mention(located(part, Link.AT, whole), words=frame.words))


def _remark(frame: Frame, *mentions: Mention, cost: float = 0.2) -> Reading:
    return Reading(mentions, cost, background=frame.words)


STATED = {"np": 1, "modifier": 2, "STATE": 1, "BE": 2, "NEVER": 1, "THERE": 1, "HEDGE": 2}
_CLAIMED = {"np": 2, "HAS": 1, "MUST": 1, "HELD": 1, "COLOUR": 1, "MATERIAL": 1, "owner": 1, "RECALL": 2, "REASON": 1}
CONDITION = Construction("I", ("LINK",), STATED | {"IDLE": 1, "RECALL": 1}, _condition)
FURTHER_CONDITION = Construction("IDR", ("JOINT",), STATED | {"JOINT": 1}, _further_condition)
CLAIM = Construction("FR", ("BE", "THERE", "RECALL", "HAS", "MUST"), STATED | _CLAIMED, _claim)
