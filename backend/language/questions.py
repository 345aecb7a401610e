"""Clauses about how things are: questions, conditions ("if it is open") and claims ("it is in the hall")."""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.language.frames import Construction, Frame, Judge, Reading
from backend.language.lattice import Edge
from backend.language.lexicon import lexicon
from backend.language.unification import located, unify
from backend.messages.request import (
    ME,
    Check,
    Description,
    Fragment,
    Link,
    Mention,
    Quantity,
    Query,
    Relation,
    Sort,
    State,
    Topic,
)

EVERYTHING = Description("everything", sort=Sort.THING, plural=True, quantity=Quantity.ALL)
_PREAMBLE = ("FILLER", "LINK", "TELL", "PLEASE", "pause")
INVERTING = ("is", "are", "was", "were", "has", "have", "does", "did", "do", "got")
_A_PART = (Sort.THING, Link.WITH, Sort.PORTAL)  # "the oven is on with its door open"
_WITHIN = (["in", "it"], ["on", "it"], ["inside", "it"])  # "that box, what's in it?"
_ANSWERED_ALONE = {Topic.LOAD, Topic.PLAN, Topic.ABILITIES, Topic.WHY}


def _check(frame: Frame) -> Check | None:
    """A subject, and at most one thing said of it."""
    is_reported = any(part.value == "report" for part in frame.all("RECALL")) and frame.precedes("np", "RECALL")
    phrases = frame.phrases[is_reported:]  # "Tom left..."
    if len(phrases) != 1 or (frame.precedes("modifier", "np") and "THERE" not in frame and "BE" not in frame):
        return None
    if any(be.start > modifier.start for be in frame.all("BE")[1:] for modifier in frame.all("modifier")):
        return None  # a second verb: there are two clauses here
    subject = phrases[0]
    relations = [r for r in frame.relations if (subject.sort, r.link, r.other.sort) != _A_PART]
    state = frame.one("STATE").states[0] if "STATE" in frame else None
    if any(relation.link in (Link.TO, Link.INTO, Link.ONTO, Link.VIA, Link.FOR) for relation in relations):
        return None
    relation = relations.pop() if relations and not state else None
    for other in relations:
        subject = located(subject, other.link, other.other)
    if relation and relation.other.parts and not relation.other.either and not (subject.plural or subject.parts):
        return None  # one thing is not in two places: "and" begins another clause
    return Check(subject, state, relation, negated="NEVER" in frame)


def _condition(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    if not frame.links & {"if", "unless", "and"} or not (check := _check(frame)):
        return
    if frame.precedes("skip", "np") or frame.precedes("IDLE", "np"):
        return
    opening = frame.lattice.words[frame.start : frame.all("np")[0].start]
    is_complete = ("BE" in frame or (check.state and frame.links & {"if", "unless"})) and (
        check.state or check.relation or "IDLE" in frame
    )
    if is_complete or "THERE" in frame or check.subject.relations or {"find", "see", "notice"} & set(opening):
        cost = 0.0 if frame.links & {"if", "unless"} else 1.2 if "BE" in frame else 3.0
        links = frozenset() if frame.links & {"if", "unless"} else frozenset({"and if"})
        yield Reading(
            cost=cost, links=links, checks=(replace(check, negated=check.negated != ("unless" in frame.links)),)
        )


def _claim(frame: Frame, judge: Judge) -> Iterator[Reading]:
    if frame.links & {"if", "unless"} or (frame.precedes("BE", "np") and "RECALL" not in frame) or frame.asks:
        return
    if "THERE" in frame and "nothing" in frame.lattice.words[frame.start : frame.end]:
        places = [replace(r.other, states=(State.EMPTY,)) for r in frame.relations if r.link in (Link.IN, Link.ON)]
        if len(places) == 1 and not frame.phrases:
            yield Reading((Mention(places[0], words=frame.words),), 0.2, background=frame.words)
        return
    if frame.one("MUST") == "firm" or ("MUST" in frame and not (frame.phrases and frame.phrases[0].pronoun)):
        return  # "it should be in the drawer" is a guess, where "the mug should be in the drawer" may be a wish
    if "HAS" in frame:
        yield from _having(frame)
        return
    if not (check := _check(frame)) or check.subject.sort == Sort.ROBOT:
        return
    if "correction" in frame.links and "skip" in frame:
        return  # "no wait, the sofa is better"
    if check.negated and {"should", "must"} & set(frame.lattice.words[frame.start : frame.end]):
        check = replace(check, negated=False)  # "it should not be on the floor", where it is
    if check.subject.sort == Sort.PERSON and (
        check.subject.relations or not check.relation or check.relation.link == Link.NEAR
    ):
        return
    if check.state and {"stays", "remains"} & set(frame.lattice.words[frame.start : frame.end]):
        return  # "the door stays shut" forbids
    ways = {part.value for part in frame.all("RECALL")}
    is_reported = len(frame.phrases) == 2 and frame.precedes("np", "RECALL") and frame.phrases[0].sort == Sort.PERSON
    if frame.precedes("skip", "np") or ("report" in ways) != is_reported:
        return
    if frame.precedes("np", "HELD") and "THERE" in frame and not check.relation:  # "there is a mug on it"
        it = Description("it", frame.lattice.tokens[frame.all("HELD")[0].start].start, pronoun="it")
        check = replace(check, relation=Relation(Link.FROM, it))
    was_seen = bool(ways - {"belief"})
    theirs = replace(check.subject, owner=frame.phrases[0].owner)
    if is_reported and theirs.quantity == Quantity.ANY and not judge.of_description(theirs):  # "Sam left a book"
        check = replace(check, subject=theirs)
    if "BE" in frame and (looks := frame.all("COLOUR", "MATERIAL", "owner")):  # "it is blue", "some are Sam's"
        subject = unify(check.subject, replace(looks[0].value, quantity=Quantity.BARE)) or check.subject
        subject = replace(subject, quantity=Quantity.THE) if subject.plural and not subject.count else subject
        if subject.pronoun in ("it", "them") and frame.at == 0:  # as an answer
            yield Reading((Fragment(replace(subject, pronoun="one"), words=frame.words),), 0.3)
        else:
            yield Reading((Mention(subject, words=frame.words),), 0.3, background=frame.words)
    elif (
        "THERE" in frame
        or was_seen
        or (("BE" in frame or "MUST" in frame) and (check.relation or (check.state and "MUST" not in frame)))
    ):
        mention = Mention(check.subject, check, frame.words)
        yield Reading((mention,), 0.3 + 2.0 * check.negated * (check.state is None), background=frame.words)


def _having(frame: Frame) -> Iterator[Reading]:
    """To say "the study has a red lamp" is to say that there is one in the study."""
    if len(frame.phrases) == 2 and frame.precedes("np", "HAS") and not frame.relations:
        whole, part = frame.phrases
        if "NEVER" in frame:
            yield Reading((Mention(part), Mention(whole, words=frame.words)), 0.2, background=frame.words)
        elif whole.sort == Sort.PERSON and whole.owner and part.sort == Sort.THING:
            yield Reading((Mention(replace(part, owner=whole.owner), words=frame.words),), 0.2, background=frame.words)
        elif (
            whole.sort in (Sort.SPACE, Sort.THING, Sort.STOREY)
            and part.sort in (Sort.THING, Sort.ANY)
            and not part.noun.endswith("ing")
        ):
            yield Reading((Mention(located(part, Link.AT, whole), words=frame.words),), 0.2, background=frame.words)


def _question(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    asked, lattice = frame.all("ASK"), frame.lattice
    opening = next((part for part in frame.parts if part.symbol not in _PREAMBLE), None)
    if opening is None or (opening.symbol == "aside" and not (asked and lattice.asks)):
        return
    asides = (part for part in frame.all("aside", "skip", "IDLE") if asked and part.start < asked[0].start)
    if any(
        lexicon().meanings(verb.value.lemma) & {"put", "bring"}
        for part in asides
        for verb in lattice.at(part.start, "VERB")
    ):
        return  # "put it where the dog can get at it"
    if not asked and "TELL" in frame and "contents" in frame.words and len(frame.phrases) == 1:
        yield Reading((Query(Topic.LIST, frame.phrases[0], words=frame.words),), kinds="QD")
    elif not asked or asked[0].value == "whether":
        yield from _yes_or_no(frame, opening)
    elif query := _route(frame) if asked[0].value == Topic.ROUTE else _about(frame, Topic(asked[0].value)):
        is_late = frame.precedes("np", "ASK") and asked[0].end < frame.end - 1
        is_late |= not lattice.asks and frame.start > 0 and lattice.words[frame.start] in ("which", "who", "where")
        yield Reading((query,), 1.5 * is_late + (0.0 if lattice.asks or "TELL" in frame else 0.3), kinds="Q")


def _yes_or_no(frame: Frame, opening: Edge) -> Iterator[Reading]:
    asked, lattice, check = frame.all("ASK"), frame.lattice, _check(frame)
    is_polite = any(lattice.at(edge.end, "VERB") for edge in lattice.at(opening.start, "PLEASE"))  # "could you put"
    is_a_condition = asked and lattice.text(asked[0].start, asked[0].end).lower() == "if" and "TELL" not in frame
    is_polite |= (
        any(edge.cost < 1 for edge in lattice.at(opening.start, "WANT")) and lattice.words[opening.start] != "have"
    )
    if check is None or is_a_condition or (is_polite and not asked):
        return
    is_inverted = lattice.words[opening.start] in INVERTING and (lattice.asks or "aside" not in frame)
    opens_with_be = is_inverted and (opening.symbol == "BE" or (opening.symbol == "IDLE" and lattice.asks))
    opens_with_there = opening.symbol == "THERE" and (frame.asks or is_inverted)
    if asked or opens_with_be or (opens_with_there and "TELL" not in frame):
        is_cut_from_its_subject = opening.start == frame.start > 0 and lattice.words[frame.start - 1] != ","
        cost = 3.0 * (is_cut_from_its_subject and not asked)  # "a guest | is coming"
    elif frame.asks and not frame.all("PLEASE", "aside", "TELL"):  # only the question mark says so
        cost = 1.0 + 1.5 * ("BE" not in frame and not _is_indefinite(check))
    else:
        return
    if (
        not (opens_with_there or _is_indefinite(check)) and check.subject.states and not (check.state or check.relation)
    ):  # "is the oven still going"
        check = Check(replace(check.subject, states=()), check.subject.states[0])
    has_a_claim = check.state or check.relation or opens_with_there or check.subject.relations
    topic = Topic.WHETHER if has_a_claim else Topic.WHERE
    yield Reading(
        (Query(topic, check.subject, replace(check, negated=False), words=frame.words),),
        cost,
        kinds="QI" if asked else "Q",
    )


def _is_indefinite(check: Check) -> bool:
    """The words "any milk in the fridge?" ask, where "milk in the fridge?" may be an order."""
    return check.subject.words.lower().startswith("any")


def _about(frame: Frame, topic: Topic) -> Query | None:
    phrases, relations = frame.phrases, frame.relations
    if topic in _ANSWERED_ALONE:
        has_more = phrases or relations or "aside" in frame
        return None if has_more or topic == Topic.WHY else Query(topic, words=frame.words)
    if len(phrases) == 2 and phrases[1].sort == Sort.PERSON and topic == Topic.COUNT:  # "how many keys has Sam got"
        phrases = [phrases[0] if phrases[1].owner == ME else replace(phrases[0], owner=phrases[1].owner)]
    if len(phrases) == 2 and phrases[0].sort in (Sort.PERSON, Sort.ROBOT):
        if frame.precedes("np", "ASK"):
            return None  # "Ben can't find his keys" asks nothing
        phrases.pop(0)
    if len(phrases) > 1 or (topic == Topic.LIST and phrases and phrases[0].sort == Sort.PERSON):
        return None
    is_partitive = not phrases and any(frame.lattice.words[part.start] == "of" for part in frame.all("modifier")[:1])
    if (
        relations and relations[0].link == Link.AT and (is_partitive or frame.precedes("modifier", "ASK"))
    ):  # "of all the mugs, which..."
        phrases = [relations.pop(0).other]
    asks_after_it = frame.precedes("np", "ASK") and frame.lattice.words[frame.end - 2 : frame.end] in _WITHIN
    if ("HOLDS" in frame or (asks_after_it and topic == Topic.LIST)) and phrases:
        phrases = [located(EVERYTHING, Link.AT, phrases[0])]
    if not phrases and topic in (Topic.WHERE, Topic.COUNT) and len(frame.parts) == 1:  # "Any eggs? How many?"
        phrases = [Description("it", frame.at, pronoun="it", same=True)]
    if not phrases and not (topic in (Topic.LIST, Topic.COUNT) and (relations or "STATE" in frame)):
        return None
    subject = phrases[0] if phrases else EVERYTHING
    for relation in (relation for relation in relations if relation.link not in (Link.FOR, Link.TO)):
        place = replace(relation.other, excepting=()) if not relation.other.plural else relation.other
        excepting = relation.other.excepting[len(place.excepting) :]  # "are in the hall, not counting the stool"
        subject = (
            unify(subject, Description(relations=(replace(relation, other=place),), excepting=excepting)) or subject
        )
    subject = replace(subject, excepting=subject.excepting + tuple(part.value for part in frame.all("exception")))
    for part in frame.all("STATE", "RANK", "COLOUR"):
        is_stranded = topic == Topic.WHERE and frame.lattice.words[part.start : frame.end] == ["on"]  # "what is it on"
        subject = subject if is_stranded else unify(subject, part.value) or subject
    return Query(topic, subject, words=frame.words)


def _route(frame: Frame) -> Query | None:
    ends = {relation.link: relation.other for relation in frame.relations}
    goal = ends.get(Link.TO) or ends.get(Link.INTO) or ends.get(Link.AT) or next(iter(frame.phrases), None)
    return Query(Topic.ROUTE, goal, origin=ends.get(Link.FROM), words=frame.words) if goal else None


_STATED = {"np": 1, "modifier": 2, "STATE": 1, "BE": 2, "NEVER": 1, "THERE": 1, "HEDGE": 2}
CONDITION = Construction("I", ("LINK",), _STATED | {"IDLE": 1}, _condition)
CLAIM = Construction(
    "FR",
    ("BE", "THERE", "RECALL", "HAS", "MUST"),
    _STATED
    | {"np": 2, "HAS": 1, "MUST": 1, "HELD": 1, "COLOUR": 1, "MATERIAL": 1, "owner": 1, "RECALL": 2, "REASON": 1},
    _claim,
)
QUESTION = Construction(
    "QI",
    ("ASK", "BE", "THERE", "STATE", "np"),
    _STATED
    | {"np": 2, "PLEASE": 2, "TELL": 2, "ASK": 1, "IDLE": 6, "HOLDS": 1, "RANK": 1, "COLOUR": 1, "exception": 1},
    _question,
    is_harmless=True,
)
