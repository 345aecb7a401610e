"""What a remark names: something for a later pronoun to refer to, or the answer to an open question."""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.language.background.stretch import Stretch
from backend.language.clauses.frames import Judge
from backend.language.grammar.unification import located
from backend.language.words.lattice import Edge
from backend.language.words.lexicon import lexicon
from backend.messages.request import Check, Description, Fragment, Link, Mention, Quantity, Relation, Sort
from backend.world.taxonomy import taxonomy

_PREPOSITIONS = {"in": Link.IN, "inside": Link.IN, "on": Link.ON, "to": Link.TO}
_LOCATING = ("in", "inside", "into", "on", "onto", "from", "at", "under", "over")
_LEANING = 0.15
_AGREED = 0.5  # the most that the scene may object to a thing being where a remark seems to put it


def of(stretch: Stretch, judge: Judge) -> Iterator[Mention | Fragment]:
    """A mention has words if it is what the remark is about."""
    if whereabouts := _whereabouts(stretch) or _presence(stretch):
        yield whereabouts
        if not any(_is_a_seat(stretch, edge) for edge in stretch.present):
            return
    edges = [edge for edge in _credible(stretch) if _is_worth_a_mention(stretch, edge)]
    topics = _topics(stretch, edges)
    for edge in stretch.spoken_of:
        if edge not in edges:
            yield from (Mention(place, is_a_place=True) for place in _places(edge.value))
        elif edge in topics:
            yield Mention(_placed(stretch, edge, edges, judge), words=edge.value.words)
        elif not edge.is_absent or edge.value.level or (edge.value.owner and not stretch.present):
            is_a_place = stretch.word_before(edge) in _LOCATING and edge.value.sort != Sort.STOREY
            yield Mention(edge.value, is_a_place=is_a_place)


def answers(stretch: Stretch) -> Iterator[Fragment]:
    if not stretch.present and not stretch.within("NEVER"):  # "it has a yellow cover"
        looks = (replace(edge.value, pronoun="one", words=stretch.words) for edge in stretch.within("COLOUR"))
        yield from (Fragment(look, words=stretch.words) for look in looks)
    for edge in _credible(stretch):
        is_the_speaker = edge.value.words.lower() in ("i", "we")
        if (edge in stretch.named or edge.value.pronoun == "one" or edge.value.owner) and not is_the_speaker:
            is_denied = "not" in stretch.lattice.words[max(edge.start - 2, 0) : edge.start]
            link = _PREPOSITIONS.get(stretch.word_before(edge))
            yield Fragment(edge.value, link, excludes=is_denied, words=edge.value.words)


def _whereabouts(stretch: Stretch) -> Fragment | None:
    """As in "..., which is in the basket"."""
    verbs = (verb for that in stretch.opens_with("THAT") for verb in stretch.lattice.at(that.end, "BE"))
    places = [edge for verb in verbs for edge in stretch.lattice.at(verb.end, "modifier") if not edge.is_absent]
    fitting = (edge for edge in places if stretch.end - 1 <= edge.end <= stretch.end)
    place = min(fitting, key=lambda edge: edge.cost + edge.misfit, default=None)
    relation = place.value.relations[0] if place else None
    is_a_location = relation and relation.link in (Link.IN, Link.ON, Link.AT)
    return Fragment(relation.other, relation.link, words=stretch.words) if relation and is_a_location else None


def _presence(stretch: Stretch) -> Mention | None:
    """As in "I am marking essays in the study", "a guest is staying in the attic"."""
    subjects = (edge for edge in stretch.opens_with("np") if stretch.lattice.at(edge.end, "BE"))
    people = [edge for edge in subjects if edge.value.sort == Sort.PERSON]
    is_there_now = any(stretch.lattice.words[edge.end] in ("am", "is", "are", "'s", "will") for edge in people)
    rooms = [edge for edge in stretch.present if _is_where_one_is(stretch, edge)]
    is_the_only_place = rooms and stretch.present == rooms[:1]
    if not (is_there_now and is_the_only_place) or any(it.start < rooms[0].start for it in stretch.within("NEVER")):
        return None
    person = people[0].value
    return Mention(person, Check(person, relation=Relation(Link.IN, rooms[0].value)), stretch.words)


def _is_where_one_is(stretch: Stretch, place: Edge) -> bool:
    return (place.value.sort == Sort.SPACE and stretch.word_before(place) == "in") or _is_a_seat(stretch, place)


def _is_a_seat(stretch: Stretch, place: Edge) -> bool:
    """As in "I am on the sofa"."""
    before = stretch.lattice.words[max(place.start - 2, 0) : place.start]
    return " ".join(before) in ("am on", "am at", "am in") and taxonomy().is_a(place.value.noun, "furniture")


def _places(described: Description) -> list[Description]:
    """Of "the man in the study", the study."""
    others = (relation.other for relation in described.relations if relation.link in (Link.IN, Link.ON))
    return [other for other in others if other.noun or other.level]


def _credible(stretch: Stretch) -> list[Edge]:
    return [edge for edge in stretch.spoken_of if edge in stretch.topics or not (edge.is_absent and edge.cost > 0.9)]


def _is_worth_a_mention(stretch: Stretch, edge: Edge) -> bool:
    is_a_verb = stretch.word_before(edge) in ("can", "may", "will") and edge.value.quantity == Quantity.BARE
    if is_a_verb or stretch.word_before(edge) == "including":
        return False
    if edge in stretch.topics:
        return edge in stretch.named or (edge.value.pronoun == "one" and bool(edge.value.relations))
    is_a_noun = edge.value.words.lower() not in lexicon().words or (edge.value.plural and not edge.is_absent)
    return _is_more_of_them(edge) or (edge in stretch.named and is_a_noun)


def _topics(stretch: Stretch, edges: list[Edge]) -> list[Edge]:
    """What the remark is about, less the things that only hold its subject."""
    topics = [edge for edge in edges if _is_a_topic(stretch, edge) or _is_more_of_them(edge)]
    topics = topics or _likeliest(stretch, edges)
    things = [edge for edge in topics if edge.value.sort == Sort.THING and not edge.is_absent]
    after_the_subject = things if stretch.opens_with("PRONOUN") else things[1:]
    holders = [edge for edge in after_the_subject if stretch.word_before(edge) in _LOCATING]
    return [edge for edge in topics if edge not in holders]


def _is_a_topic(stretch: Stretch, edge: Edge) -> bool:
    is_a_lost_place = edge.is_absent and edge.value.sort == Sort.THING and stretch.word_before(edge) in _LOCATING
    return edge in stretch.topics and not (is_a_lost_place or _is_only_a_name(stretch, edge))


def _is_only_a_name(stretch: Stretch, edge: Edge) -> bool:
    """As "dinner" is, in "dinner is the fish"."""
    return edge.is_absent and any(stretch.word_before(other) in ("is", "are") for other in stretch.present)


def _is_more_of_them(edge: Edge) -> bool:
    """As in "there are six in the hall", "and another on the desk"."""
    described: Description = edge.value
    is_placed = any(r.link in (Link.IN, Link.ON) and r.other.noun for r in described.relations) and not edge.is_absent
    return described.pronoun == "one" and is_placed and bool(described.count or described.other)


def _likeliest(stretch: Stretch, edges: list[Edge]) -> list[Edge]:
    """Where the tagger is sure of no topic: what it leans to, or else the subject."""
    leanings = {edge: stretch.opinion.topicality(edge.start, edge.end) for edge in edges if not edge.is_absent}
    if max(leanings.values(), default=0.0) > _LEANING:
        return [max(leanings, key=leanings.__getitem__)]
    return [edge for edge in edges if edge.start == stretch.opening and not _is_only_a_name(stretch, edge)]


def _placed(stretch: Stretch, thing: Edge, edges: list[Edge], judge: Judge) -> Description:
    """In "five bowls have piled up in the study", the bowls that are in the study."""
    described = _with_its_owner(stretch, thing, judge)
    if any(part.sort != Sort.THING or part.relations for part in described.parts or (described,)):
        return described
    for place in edges:
        is_fronted = place.start == stretch.opening + 1 and place.end < thing.start  # "in the study lie five bowls"
        is_a_place = stretch.word_before(place) in (*_LOCATING, *(["'s"] if place.value.sort == Sort.SPACE else []))
        if (place.start >= thing.end or is_fronted) and is_a_place and not place.is_absent:
            there = located(described, Link.AT, place.value)
            return there if judge.of_description(there) < _AGREED else described
    return described


def _with_its_owner(stretch: Stretch, thing: Edge, judge: Judge) -> Description:
    """In "Sam left a book on the desk", Sam's book."""
    described: Description = thing.value
    verbs = [verb for verb in stretch.within("RECALL") if verb.end == thing.start]
    names = [name for name in stretch.within("NAME") if any(name.end <= verb.start for verb in verbs)]
    if not names or described.quantity != Quantity.ANY:
        return described
    theirs = replace(described, owner=names[-1].value.owner)
    return theirs if judge.of_description(theirs) < _AGREED else described
