"""Why a description cannot be met, and the nearest thing that could be."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from backend.agents.matching import is_unresolved, tightest
from backend.agents.shared import Option, Point
from backend.agents.survey import Survey
from backend.language.wording import PREPOSITIONS, STATES, agreeing, bare, capital, counted, listed, number
from backend.messages.reply import Missing
from backend.messages.request import Description, Link, Relation, Sort
from backend.world.taxonomy import singular

_OFFERED = 4
_LOCATING = (Link.IN, Link.ON, Link.AT, Link.FROM)


class Objection(Exception):
    """The request cannot be met as it stands. If it is `doubtful`, the operator has probably just misspoken."""

    def __init__(self, point: Point, *, missing: Missing | None = None, doubtful: bool = False) -> None:
        super().__init__(point.text)
        self.point, self.missing, self.doubtful = replace(point, objects=True), missing, doubtful


Rank = Callable[[Sequence[str]], list[str]]  # keeps those that would serve, best first


def not_found(
    slot: Description, meant: Description, survey: Survey, rank: Rank, suggest: Callable[[str], list[str]]
) -> Objection:
    """`meant` is the slot with its pronouns resolved. `suggest` gives categories like a noun that the scene lacks."""
    matcher, scene = survey.matcher, survey.scene
    if is_unresolved(meant):
        return Objection(Point(f"I do not know what “{slot.words}” refers to. What do you mean?", slot), doubtful=True)
    if meant.sort == Sort.STOREY:
        floors = listed([survey.names.of(id) for id in scene.storeys])
        text = f"There is no {bare(slot)}: the building has only {counted(len(scene.storeys), 'floor')}, {floors}."
        return Objection(Point(text, slot, _options(list(scene.storeys), survey), tuple(scene.storeys)))
    kind = Description(slot.words, sort=meant.sort, noun=meant.noun, ids=meant.ids, use=meant.use)
    if not matcher.find(kind):
        return _no_such_kind(slot, meant, survey, rank, suggest)
    absent = next((place for place in _nested(meant) if not survey.lenient.find(place)), None)
    cause = _no_such_place(absent, survey) if absent else f"There is no {_described(meant)}."
    near, is_close = _relaxed(meant, kind, survey, rank)
    is_a_thing = meant.sort == Sort.THING and bool(meant.noun) and not (absent and absent.sort != Sort.THING)
    rooms = [
        scene.place_of(id)
        for r in meant.relations
        if r.link in _LOCATING
        for id in matcher.best(r.other)
        if id not in scene.storeys
    ]
    missing = Missing(singular(meant.noun), slot.words, tuple(dict.fromkeys(rooms))) if is_a_thing else None
    return Objection(_offering(cause, slot, near, survey), missing=missing, doubtful=is_close and bool(near))


def too_few(slot: Description, found: Sequence[str], survey: Survey) -> Objection:
    noun = singular(slot.noun) if slot.noun else "thing"
    where = " ".join(_phrase(relation) for relation in slot.relations) or "in the building"
    verb = "is" if len(found) == 1 else "are"
    text = f"There {verb} only {counted(len(found), noun)} {where} that I can use, not {number(slot.count or 2)}."
    offer = Option(f"Use {'it' if len(found) == 1 else f'those {number(len(found))}'}", tuple(found))
    return Objection(Point(text, slot, (offer,), tuple(found), tuple(found)))


def unable(slot: Description, ids: Sequence[str], why: str, survey: Survey, instead: Sequence[str] = ()) -> Objection:
    """`why` follows the thing's name: "cannot be switched on"."""
    subject = (
        survey.names.full(ids[0])
        if len(ids) == 1
        else f"each {bare(replace(slot, plural=False))}"
        if not slot.plural and slot.noun
        else slot.words
    )
    return Objection(
        _offering(
            f"{capital(subject)} {agreeing(subject, why) if why.startswith('is ') else why}.", slot, instead, survey
        )
    )


def _no_such_kind(
    slot: Description, meant: Description, survey: Survey, rank: Rank, suggest: Callable[[str], list[str]]
) -> Objection:
    scene, noun = survey.scene, meant.noun or bare(slot)
    loosely = survey.lenient.find(meant) or survey.lenient.find(
        Description(slot.words, sort=meant.sort, noun=meant.noun)
    )
    near = rank(tightest(loosely, plural=True)) if meant.noun else []
    is_close = bool(near)
    if not near and meant.noun:
        index = scene.spaces_by_category if meant.sort == Sort.SPACE else scene.by_category
        near = rank([id for category in suggest(meant.noun) for id in index.get(category, ())])
    missing = Missing(singular(noun), slot.words) if meant.sort == Sort.THING and meant.noun else None
    cause = f"There {'are' if meant.plural else 'is'} no {noun} in the building, as far as I know."
    if meant.use:
        cause = f"I know of nothing in the building that is “{slot.words}”."
    return Objection(_offering(cause, slot, near, survey), missing=missing, doubtful=is_close)


def _no_such_place(place: Description, survey: Survey) -> str:
    if place.sort == Sort.STOREY:
        return f"There is no {bare(place)}: the building has {listed([survey.names.of(id) for id in survey.scene.storeys])}."
    return f"There is no {_described(place)}{'' if place.relations else ' in the building'}."


def _nested(description: Description) -> list[Description]:
    """The descriptions within one, innermost first."""
    others = [part for r in description.relations if not r.negated for part in r.other.parts or (r.other,)]
    return [inner for other in others if not is_unresolved(other) for inner in (*_nested(other), other)]


def _relaxed(meant: Description, kind: Description, survey: Survey, rank: Rank) -> tuple[list[str], bool]:
    """What fits with the least left out, and whether that is a mere slip: a word, or the wrong spot in the right room."""
    rooms = tuple(Relation(Link.AT, place) for place in _nested(meant) if place.sort in (Sort.SPACE, Sort.STOREY))
    plain = replace(meant, attributes=(), owner="", states=(), excepting=())
    if near := rank(tightest(survey.lenient.find(meant), plural=True)):
        return near, True
    attempts = [
        (plain, True),
        *(
            (
                replace(meant, relations=tuple(r for r in meant.relations if r is not left_out)),
                left_out.other.sort == Sort.THING,
            )
            for left_out in meant.relations[::-1]
            if len(meant.relations) > 1
        ),
        (replace(meant, relations=rooms), True),
        (replace(meant, relations=()), not rooms),
        (kind, not rooms),
    ]
    return next(
        (
            (near, is_close)
            for attempt, is_close in attempts
            if (near := rank(survey.matcher.best(replace(attempt, plural=True))))
        ),
        ([], False),
    )


def _offering(cause: str, slot: Description, near: Sequence[str], survey: Survey) -> Point:
    if not near:
        return Point(cause, slot)
    offered = listed([survey.names.full(id) for id in near[:_OFFERED]], "or")
    wanted = len(near) if slot.plural and not slot.count else slot.count or 1
    return Point(
        f"{cause} Shall I use {offered} instead?", slot, _options(near, survey), tuple(near), tuple(near[:wanted])
    )


def _options(ids: Sequence[str], survey: Survey) -> tuple[Option, ...]:
    return tuple(Option(f"Use {survey.names.full(id)}", (id,)) for id in ids[:_OFFERED])


def _described(description: Description) -> str:
    """From its features rather than its words, which may be a pronoun or hold only part of what was said."""
    if description.sort == Sort.STOREY:
        return bare(description)
    numbers = [word[1:] for word in description.attributes if word.startswith("#")]
    before = [word for word in description.attributes if not word.startswith("#")]
    noun = description.noun or {Sort.SPACE: "room", Sort.GROUND: "floor"}.get(description.sort, "such thing")
    owner = ["of yours" if description.owner == "me" else f"of {description.owner}'s"] if description.owner else []
    states = [f"that is {STATES.get(state, state)}" for state in description.states]
    return " ".join(
        ["other"] * description.other + [*before, noun, *numbers, *owner, *map(_phrase, description.relations), *states]
    )


def _phrase(relation: Relation) -> str:
    other = relation.other
    word = PREPOSITIONS.get(relation.link, f"{relation.link} to")
    if relation.link in (Link.AT, Link.FROM):
        word = {Sort.SPACE: "in", Sort.STOREY: "on", Sort.GROUND: "on", Sort.THING: "in or on"}.get(other.sort, word)
    article = "the " if other.words == other.noun else ""
    return f"{'that is not ' if relation.negated else ''}{word} {article}{other.words}"
