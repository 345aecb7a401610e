"""Clauses that ask how things are."""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.language.clauses.claims import STATED, check_of
from backend.language.clauses.frames import Construction, Frame, Judge, Reading
from backend.language.grammar.qualifiers import negate
from backend.language.grammar.unification import located, unify
from backend.language.words.lattice import Edge
from backend.language.words.lexicon import lexicon
from backend.messages.request import ME, Check, Description, Link, Quantity, Query, Relation, Sort, Topic

EVERYTHING = Description("everything", sort=Sort.THING, plural=True, quantity=Quantity.ALL)
_PREAMBLE = ("FILLER", "LINK", "TELL", "PLEASE", "pause")
INVERTING = ("is", "are", "was", "were", "has", "have", "does", "did", "do", "got")
_WITHIN = (["in", "it"], ["on", "it"], ["inside", "it"])  # "that box, what's in it?"
_LOOKS = ("COLOUR", "MATERIAL", "owner")
_HAVING = {"have", "has", "got", "own", "owns"}
_ANSWERED_ALONE = {Topic.LOAD, Topic.PLAN, Topic.ABILITIES, Topic.WHY}


def _question(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    asked, lattice = frame.all("ASK"), frame.lattice
    opening = next((part for part in frame.parts if part.symbol not in _PREAMBLE), None)
    if opening is None or (opening.symbol == "aside" and not (asked and lattice.asks)):
        return
    if asked and _follows_an_order(frame, asked[0]):
        return
    if not asked and "TELL" in frame and "contents" in frame.said and len(frame.phrases) == 1:
        yield Reading((Query(Topic.LIST, frame.phrases[0], words=frame.words),), kinds="QD")
    elif not asked or asked[0].value == "whether":
        yield from _yes_or_no(frame, opening)
    elif query := _about(frame, Topic(asked[0].value)):
        is_late = frame.precedes("np", "ASK") and asked[0].end < frame.end - 1
        is_a_relative = not lattice.asks and frame.start > 0 and frame.said[0] in ("which", "who", "where")
        is_marked = lattice.asks or "TELL" in frame
        yield Reading((query,), 1.5 * (is_late or is_a_relative) + (0.0 if is_marked else 0.3), kinds="Q")


def _follows_an_order(frame: Frame, question_word: Edge) -> bool:
    """As in "put it where the dog can get at it"."""
    asides = (part for part in frame.all("aside", "skip", "IDLE") if part.start < question_word.start)
    verbs = (verb.value for part in asides for verb in frame.lattice.at(part.start, "VERB"))
    return any(lexicon().meanings(verb.lemma) & {"put", "bring"} for verb in verbs)


def _yes_or_no(frame: Frame, opening: Edge) -> Iterator[Reading]:
    asked, lattice, check = frame.all("ASK"), frame.lattice, _ownership(frame) or check_of(frame)
    is_a_condition = asked and lattice.text(asked[0].start, asked[0].end).lower() == "if" and "TELL" not in frame
    if check is None or is_a_condition or (not asked and _opens_a_request(frame, opening)):
        return
    is_inverted = frame.first_word(opening) in INVERTING and (lattice.asks or "aside" not in frame)
    opens_with_be = is_inverted and (
        opening.symbol == "BE" or (opening.symbol == "IDLE" and (lattice.asks or _ownership(frame)))
    )
    opens_with_there = opening.symbol == "THERE" and (frame.asks or is_inverted)
    if asked or opens_with_be or (opens_with_there and "TELL" not in frame):
        is_cut_from_its_subject = opening.start == frame.start > 0 and lattice.words[frame.start - 1] != ","
        cost = 3.0 * (is_cut_from_its_subject and not asked)  # "a guest | is coming"
    elif frame.asks and not frame.all("PLEASE", "aside", "TELL"):  # only the question mark says so
        cost = 1.0 + 1.5 * ("BE" not in frame and not _is_indefinite(check))
    else:
        return
    query = _whether(check, opens_with_there, frame.words)
    if (looks := frame.all(*_LOOKS)) or _ownership(frame):  # "is the laptop white?"
        looks_so = (unify(check.subject, replace(look.value, quantity=Quantity.BARE)) for look in looks)
        subject = next(filter(None, looks_so), check.subject)
        query = Query(Topic.WHETHER, subject, replace(check, subject=subject, negated=False), words=frame.words)
    yield Reading((query,), cost, kinds="QI" if asked else "Q")


def _ownership(frame: Frame) -> Check | None:
    """As in "does Sam have a mug?"."""
    match frame.phrases:
        case [Description(sort=Sort.PERSON, owner=owner), Description(sort=Sort.THING) as thing]:
            is_asked = owner not in ("", ME) and not _HAVING.isdisjoint(frame.said)
            return Check(replace(thing, owner=owner)) if is_asked else None
    return None


def _opens_a_request(frame: Frame, opening: Edge) -> bool:
    """As in "could you put", "I would like"."""
    at = frame.lattice.at
    is_polite = any(at(edge.end, "VERB") for edge in at(opening.start, "PLEASE"))
    is_a_wish = any(edge.cost < 1 for edge in at(opening.start, "WANT")) and frame.first_word(opening) != "have"
    return is_polite or is_a_wish


def _whether(check: Check, opens_with_there: bool, words: str) -> Query:
    """Whether the check holds; or, if it says nothing of its subject, where that is."""
    asks_if_any = opens_with_there or _is_indefinite(check)
    if check.subject.states and not (asks_if_any or check.state or check.relation):  # "is the oven still going"
        check = Check(replace(check.subject, states=()), check.subject.states[0])
    has_a_claim = check.state or check.relation or opens_with_there or check.subject.relations
    topic = Topic.WHETHER if has_a_claim else Topic.WHERE
    return Query(topic, check.subject, replace(check, negated=False), words=words)


def _is_indefinite(check: Check) -> bool:
    """The words "any milk in the fridge?" ask, where "milk in the fridge?" may be an order."""
    return check.subject.words.lower().startswith("any")


def _about(frame: Frame, topic: Topic) -> Query | None:
    """What a question word asks."""
    if topic == Topic.ROUTE:
        return _route(frame)
    if topic in _ANSWERED_ALONE:
        has_more = frame.all("np", "modifier", "aside")
        return None if has_more or topic == Topic.WHY else Query(topic, words=frame.words)
    phrases, relations = _without_the_person(frame, topic), frame.relations
    if len(phrases) > 1 or (topic == Topic.LIST and phrases and phrases[0].sort == Sort.PERSON):
        return None
    if _is_partitive(frame):
        phrases = [relations.pop(0).other]
    if topic == Topic.LIST and phrases and "made" in frame.said and "MATERIAL" not in frame:
        topic = Topic.DESCRIBE
    subject = _named(frame, topic, phrases[0]) if phrases else _unnamed(frame, topic)
    return Query(topic, _narrowed(subject, relations, frame, topic), words=frame.words) if subject else None


def _without_the_person(frame: Frame, topic: Topic) -> list[Description]:
    """The clause's phrases, less whoever has the thing or is looking for it."""
    phrases = frame.phrases
    if topic == Topic.LIST and frame.relations and [phrase.sort for phrase in phrases] == [Sort.PERSON]:
        return [] if frame.precedes("ASK", "np") and "got" in frame.said else phrases  # "what has Sam got in it"
    if "belongs" in frame.said and topic == Topic.LIST and [phrase.sort for phrase in phrases] == [Sort.PERSON]:
        return []
    if len(phrases) != 2:
        return phrases
    first, second = phrases
    if second.sort == Sort.PERSON and topic == Topic.COUNT:  # "how many keys has Sam got"
        return [first if second.owner == ME else replace(first, owner=second.owner)]
    is_told = frame.precedes("np", "ASK")  # "Ben can't find his keys" asks nothing
    return [second] if first.sort in (Sort.PERSON, Sort.ROBOT) and not is_told else phrases


def _is_partitive(frame: Frame) -> bool:
    """As in "which of the mugs", "of all the mugs, which..."."""
    if not frame.relations or frame.relations[0].link != Link.AT:
        return False
    is_the_subject = "np" not in frame and frame.first_word(frame.all("modifier")[0]) == "of"
    return is_the_subject or frame.precedes("modifier", "ASK")


def _named(frame: Frame, topic: Topic, phrase: Description) -> Description:
    """The thing itself, or what it holds."""
    asks_after_it = frame.precedes("np", "ASK") and frame.lattice.words[frame.end - 2 : frame.end] in _WITHIN
    if "HOLDS" in frame or (asks_after_it and topic == Topic.LIST):
        return located(EVERYTHING, Link.AT, phrase)
    return phrase


def _unnamed(frame: Frame, topic: Topic) -> Description | None:
    """As in "Any eggs? How many?", "what is in the hall?"."""
    if topic in (Topic.WHERE, Topic.COUNT, Topic.STATE) and len(frame.parts) == 1:
        return Description("it", frame.at, pronoun="it", same=True)
    return (
        EVERYTHING
        if topic in (Topic.LIST, Topic.COUNT) and (frame.all("modifier", "STATE", "owner") or "belongs" in frame.said)
        else None
    )


def _narrowed(subject: Description, relations: list[Relation], frame: Frame, topic: Topic) -> Description:
    """By the places, exceptions, states and colours in the rest of the question."""
    relations = [replace(r, link=Link.IN) if _is_a_room_that_has_them(r, frame, topic) else r for r in relations]
    for relation in (relation for relation in relations if relation.link not in (Link.FOR, Link.TO)):
        place = relation.other if relation.other.plural else replace(relation.other, excepting=())
        excepting = relation.other.excepting[len(place.excepting) :]  # "are in the hall, not counting the stool"
        negated = any(_is_denied(frame, part) for part in frame.all("modifier") if relation in part.value.relations)
        placed = Description(
            relations=(Relation(relation.link, place, negated or relation.negated),), excepting=excepting
        )
        subject = unify(subject, placed) or subject
    subject = replace(subject, excepting=subject.excepting + tuple(part.value for part in frame.all("exception")))
    for part in frame.all("STATE", "RANK", *_LOOKS):
        is_stranded = topic == Topic.WHERE and frame.lattice.words[part.start : frame.end] == ["on"]  # "what is it on"
        look = replace(part.value, quantity=Quantity.BARE)
        if _is_denied(frame, part):
            look = next(negate("", look))[0]
        if not is_stranded and not (part.symbol == "owner" and "one" in frame.said):
            subject = unify(subject, look) or subject
    owners = [r.other for r in frame.relations if r.link == Link.TO] + frame.phrases[-1:]
    if not {"belong", "belongs"}.isdisjoint(frame.said) and topic in (Topic.LIST, Topic.COUNT):
        subject = next((replace(subject, owner=it.owner) for it in owners if it.sort == Sort.PERSON), subject)
    return subject


def _is_a_room_that_has_them(relation: Relation, frame: Frame, topic: Topic) -> bool:
    """As in "how many chairs has the hall got?", "chair count for the hall"."""
    has_them = relation.link == Link.FOR or (relation.link == Link.WITH and "got" in frame.said)
    return topic == Topic.COUNT and has_them and relation.other.sort == Sort.SPACE


def _is_denied(frame: Frame, part: Edge) -> bool:
    """As in "which mugs aren't in the kitchen?"."""
    return any(no.end <= part.start for no in frame.all("NEVER"))


def _route(frame: Frame) -> Query | None:
    ends = {relation.link: relation.other for relation in frame.relations}
    goal = ends.get(Link.TO) or ends.get(Link.INTO) or ends.get(Link.AT) or next(iter(frame.phrases), None)
    return Query(Topic.ROUTE, goal, origin=ends.get(Link.FROM), words=frame.words) if goal else None


_ASKED = {"np": 2, "PLEASE": 2, "TELL": 2, "ASK": 1, "IDLE": 6, "HOLDS": 1, "RANK": 1, "COLOUR": 1, "exception": 1}
QUESTION = Construction(
    "QI", ("ASK", "BE", "THERE", "STATE", "np"), STATED | _ASKED | dict.fromkeys(_LOOKS, 1), _question, is_harmless=True
)
