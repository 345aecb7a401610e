"""Why a description cannot be met, and the nearest thing that could be."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from backend.agents.describing import AREAS, is_unresolved, kind_of, locations, members
from backend.agents.dialogue.asking import MOST_UNSEEN
from backend.agents.lookup.matching import tightest
from backend.agents.shared import Option, Point
from backend.agents.survey import Survey
from backend.language.wording import PREPOSITIONS, STATES, agreeing, bare, counted, listed, number
from backend.messages.reply import Missing
from backend.messages.request import ME, Description, Link, Relation, Sort
from backend.world.nouns import singular
from backend.world.prose import capitalised

_OFFERED = 4

Rank = Callable[[Sequence[str]], list[str]]  # keeps those that would serve, best first
Suggest = Callable[[str], list[str]]  # gives categories like a noun that the scene lacks


class Objection(Exception):
    """The request cannot be met as it stands. If it is `doubtful`, the operator has probably just misspoken."""

    def __init__(self, point: Point, *, missing: Missing | None = None, doubtful: bool = False) -> None:
        super().__init__(point.text)
        self.point, self.missing, self.doubtful = replace(point, objects=True), missing, doubtful


class _Relaxation(NamedTuple):
    description: Description
    is_a_slip: bool  # a wrong word, or the wrong spot in the right room


def not_found(slot: Description, meant: Description, survey: Survey, rank: Rank, suggest: Suggest) -> Objection:
    """`meant` is the slot with its pronouns resolved."""
    if is_unresolved(meant):
        text = f"I do not know what “{slot.words}” refers to. What" if slot.words else "Which thing"
        return Objection(Point(f"{text} do you mean?", slot), doubtful=True)
    if meant.sort == Sort.STOREY:
        storeys = tuple(survey.scene.storeys)
        text = f"There is no {bare(slot)}: the building has only {counted(len(storeys), 'floor')}, {_storeys(survey)}."
        return Objection(Point(text, slot, _options(storeys, survey), storeys))
    kind = replace(kind_of(meant), words=slot.words, ids=meant.ids)
    if survey.matcher.find(kind):
        return _none_like_that(slot, meant, kind, survey, rank)
    return _no_such_kind(slot, meant, survey, rank, suggest)


def too_few(slot: Description, found: Sequence[str]) -> Objection:
    noun, ids = singular(slot.noun) if slot.noun else "thing", tuple(found)
    where = " ".join(map(_phrase, slot.relations)) or "in the building"
    only = f"{'are' if ids[1:] else 'is'} only {counted(len(ids), noun)} {where}"
    text = f"There {only} that I can use, not {number(slot.count or 2)}."
    if slot.pronoun and not slot.relations:
        text = f"I can tell only {number(len(ids))} of the things that you mean by “{slot.words}”."
    offer = Option(f"Use those {number(len(ids))}" if ids[1:] else "Use it", ids)
    return Objection(Point(text, slot, (offer,), ids, ids))


def too_vague(slot: Description) -> Objection:
    return Objection(Point(f"What do you mean by “{slot.words}”?", slot), doubtful=True)


def not_a_thing(slot: Description) -> Objection:
    return Objection(Point("I handle only things, never people or myself. Which thing do you mean?", slot))


def idle_exception(slot: Description, excepted: Description, ids: Sequence[str], survey: Survey) -> Objection:
    found = listed([*map(survey.names.of, ids)], most=MOST_UNSEEN)
    text = f"Nothing fits “{excepted.words}”, so I cannot leave it out. Which do you mean to include: {found}?"
    return Objection(Point(text, slot, (Option("All of them", tuple(ids)),), tuple(ids)), doubtful=True)


def unable(slot: Description, ids: Sequence[str], why: str, survey: Survey, instead: Sequence[str] = ()) -> Objection:
    """`why` follows the thing's name: "cannot be switched on"."""
    if len(ids) == 1 or not slot.noun:
        subject = survey.names.full(ids[0])
    else:
        subject = slot.words if slot.plural or slot.noun == "stairs" else f"each {bare(slot)}"
    predicate = agreeing(subject, why) if why.startswith("is ") else why
    return Objection(_offering(f"{capitalised(subject)} {predicate}.", slot, instead, survey))


def _no_such_kind(slot: Description, meant: Description, survey: Survey, rank: Rank, suggest: Suggest) -> Objection:
    scene, noun = survey.scene, meant.noun or bare(slot)
    loosely = survey.lenient.find(meant) or survey.lenient.find(kind_of(meant))
    akin = near = rank(tightest(loosely, plural=True)) if meant.noun else []
    if meant.noun and not akin:
        index = scene.spaces_by_category if meant.sort == Sort.SPACE else scene.by_category
        near = rank([id for category in suggest(meant.noun) for id in index.get(category, ())])
    missing = Missing(singular(noun), slot.words) if meant.sort == Sort.THING and meant.noun else None
    cause = f"{_there_is_no(noun)} {noun} in the building, as far as I know."
    if meant.use:
        cause = f"I know of nothing in the building that is “{slot.words}”."
    return Objection(_offering(cause, slot, near, survey), missing=missing, doubtful=bool(akin))


def _none_like_that(slot: Description, meant: Description, kind: Description, survey: Survey, rank: Rank) -> Objection:
    """There are such things, but none with those features, or none in that place."""
    absent = next((place for place in _nested(meant) if not survey.lenient.find(place)), None)
    cause = _no_such_place(absent, survey) if absent else f"{_none(meant)}."
    is_a_thing = meant.sort == Sort.THING and meant.noun and not (absent and absent.sort != Sort.THING)
    missing = Missing(singular(meant.noun), slot.words, _rooms(meant, survey)) if is_a_thing else None
    if near := rank(tightest(survey.lenient.find(meant), plural=True)):
        return Objection(_offering(cause, slot, near, survey), missing=missing, doubtful=True)
    for relaxed, is_a_slip in _relaxations(meant, kind):
        if near := rank(survey.matcher.best(replace(relaxed, plural=True))):
            point = _offering(cause, slot, near, survey)
            is_a_guess = _features(meant) - _features(relaxed) > 1
            return Objection(replace(point, default=()) if is_a_guess else point, missing=missing, doubtful=is_a_slip)
    return Objection(Point(cause, slot), missing=missing, doubtful=not meant.noun)


def _relaxations(meant: Description, kind: Description) -> Iterator[_Relaxation]:
    """With the least left out first. There are none of "something red", which would then be anything."""
    if meant.sort == Sort.THING and not (meant.noun or meant.ids):
        return
    rooms = tuple(Relation(Link.AT, place) for place in _nested(meant) if place.sort in AREAS)
    yield _Relaxation(replace(meant, attributes=(), owner="", states=(), excepting=()), True)
    if len(meant.relations) > 1:
        for left_out in reversed(meant.relations):
            others = tuple(relation for relation in meant.relations if relation is not left_out)
            yield _Relaxation(replace(meant, relations=others), left_out.other.sort == Sort.THING)
    yield _Relaxation(replace(meant, relations=rooms), True)
    yield _Relaxation(replace(meant, relations=()), not rooms)
    yield _Relaxation(kind, not rooms)


def _features(description: Description) -> int:
    own = len(description.attributes) + len(description.states) + bool(description.owner)
    return own + len(description.excepting) + sum(1 + len(r.other.relations) for r in description.relations)


def _rooms(description: Description, survey: Survey) -> tuple[str, ...]:
    """Where it was said to be."""
    places = (id for relation in locations(description) for id in survey.matcher.best(relation.other))
    return tuple(dict.fromkeys(survey.scene.place_of(id) for id in places if id not in survey.scene.storeys))


def _nested(description: Description) -> list[Description]:
    """The descriptions within one, innermost first."""
    others = [part for relation in description.relations if not relation.negated for part in members(relation.other)]
    return [inner for other in others if not is_unresolved(other) for inner in (*_nested(other), other)]


def _offering(cause: str, slot: Description, near: Sequence[str], survey: Survey) -> Point:
    if not near:
        return Point(cause, slot)
    offered = listed([survey.names.full(id) for id in near[:_OFFERED]], "or")
    wanted = len(near) if slot.plural and not slot.count else slot.count or 1
    default = tuple(near[:wanted]) if wanted <= _OFFERED else ()
    return Point(f"{cause} Shall I use {offered} instead?", slot, _options(near, survey), tuple(near), default)


def _options(ids: Sequence[str], survey: Survey) -> tuple[Option, ...]:
    return tuple(Option(f"Use {survey.names.full(id)}", (id,)) for id in ids[:_OFFERED])


def _no_such_place(place: Description, survey: Survey) -> str:
    if place.sort == Sort.STOREY:
        return f"There is no {bare(place)}: the building has {_storeys(survey)}."
    return f"{_none(place)}{'' if place.relations else ' in the building'}."


def _storeys(survey: Survey) -> str:
    return listed([*map(survey.names.of, survey.scene.storeys)])


def _there_is_no(noun: str) -> str:
    return "There is no" if singular(noun) == noun and noun != "stairs" else "There are no"


def _none(description: Description) -> str:
    """From its features rather than its words, which may be a pronoun or hold only part of what was said."""
    adjectives = [word for word in description.attributes if not word.startswith("#")]
    if description.other:
        adjectives.insert(0, "other")
    after = list(_after_the_noun(description))
    if noun := description.noun or {Sort.SPACE: "room", Sort.GROUND: "floor"}.get(description.sort):
        return " ".join([_there_is_no(noun), *adjectives, noun, *after])
    return " ".join(["There is nothing", *(adjectives + after or ["like that"])])


def _after_the_noun(description: Description) -> Iterator[str]:
    """As in "(lamp) 2 of yours in the study that is open"."""
    yield from (word[1:] for word in description.attributes if word.startswith("#"))
    if description.owner:
        yield "of yours" if description.owner == ME else f"of {description.owner}'s"
    yield from map(_phrase, description.relations)
    for state in description.states:
        verb = "is" if singular(description.noun) == description.noun else "are"
        yield f"that {verb} {STATES.get(state, state)}"


def _phrase(relation: Relation) -> str:
    other = relation.other
    word = PREPOSITIONS.get(relation.link, f"{relation.link} to")
    if relation.link in (Link.AT, Link.FROM):
        word = {Sort.SPACE: "in", Sort.STOREY: "on", Sort.GROUND: "on", Sort.THING: "in or on"}.get(other.sort, word)
    article = "the " if other.words == other.noun else ""
    return f"{'that is not ' if relation.negated else ''}{word} {article}{other.words}"
