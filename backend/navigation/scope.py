"""Which rooms a search may cover, and whether a request keeps within that."""

from msgspec import Struct
from msgspec.structs import replace

from backend.messages.errors import InputError
from backend.messages.geometry import Provenance
from backend.messages.scene import PortalKind, Scene
from backend.messages.search import SearchRequest
from backend.navigation.parameters import adjusted
from backend.navigation.priors import priors
from backend.world.naming import Names
from backend.world.prose import listed
from backend.world.routes import Router
from backend.world.taxonomy import Match, taxonomy

MOST_NAMED = 12  # rooms in one sentence


class Scope(Struct, frozen=True):
    """Every room of the building is in one of the three."""

    reachable: tuple[str, ...]
    shut: tuple[str, ...]  # behind a closed door or a no-go place: a search opens nothing
    no_go: tuple[str, ...]


def scope(scene: Scene, no_go: frozenset[str]) -> Scope:
    closed = {portal.id for portal in scene.portals.values() if not portal.is_open}
    reached = Router(scene, no_go | closed).distances(robot_room(scene))
    allowed = [space for space in scene.spaces if space not in no_go]
    return Scope(
        tuple(space for space in allowed if space in reached),
        tuple(space for space in allowed if space not in reached),
        tuple(space for space in scene.spaces if space in no_go),
    )


def robot_room(scene: Scene) -> str:
    place = scene.robot.place
    return scene.portals[place].spaces[0] if place in scene.portals else place


def is_measured(scene: Scene, storey: str) -> bool:
    """Whether the storey's walls and doorways may guide a real robot."""
    spaces = [space for space in scene.spaces.values() if space.storey == storey]
    portals = [portal for space in spaces for portal in scene.portals_of(space.id)]
    shapes = [space.outline for space in spaces] + [p.box for p in portals if p.kind is not PortalKind.STAIRS]
    return all(shape and shape.provenance is Provenance.MEASURED for shape in shapes)


def is_mapped(scene: Scene, storey: str, request: SearchRequest, *, simulated: bool) -> bool:
    return request.use_map and (simulated or is_measured(scene, storey))


def rooms_named(scene: Scene, words: str) -> tuple[str, ...]:
    """The rooms with this id or name, or else of this kind."""
    names, wanted = Names(scene), " ".join(words.lower().split()).removeprefix("the ")
    exact = [
        s.id for s in scene.spaces.values() if wanted in (s.id.lower(), s.label.lower(), names.short(s.id).lower())
    ]
    matches = taxonomy().match(wanted, scene.spaces_by_category, room=True)
    kinds = [category for category, match in matches.items() if match < Match.RELATED] or list(matches)
    found = [space for category in kinds for space in scene.spaces_by_category[category]]
    if not wanted or not (exact or found):
        known = listed(map(names.short, scene.spaces), most=MOST_NAMED)
        raise InputError(f"No room is called “{words}”. The rooms are: {known}.")
    return (words,) if words in scene.spaces else tuple(dict.fromkeys(exact + found))


def checked(scene: Scene, request: SearchRequest, no_go: frozenset[str], *, simulated: bool) -> SearchRequest:
    """The request with its target in one spelling and its rooms named."""
    adjusted(request.settings)
    within, names = scope(scene, no_go), Names(scene)
    if not any(letter.isalnum() for letter in request.target) or not request.target.isprintable():
        raise InputError("Say what to search for, such as “keys”.")
    if robot_room(scene) in no_go:
        raise InputError(f"The robot is in {names.of(robot_room(scene))}, where it may not go. Move it out first.")
    for space in (*request.spaces, *request.expected):
        if space not in scene.spaces:
            raise InputError(f"The scene has no room with the id “{space}”.")
    for space in request.spaces:
        if space not in within.reachable:
            why = "a rule keeps the robot out" if space in no_go else "the way there is closed or off limits"
            raise InputError(f"The search cannot cover {names.of(space)}: {why}.")
    if request.lost is not None and not (request.lost in scene.things and scene.things[request.lost].is_movable):
        raise InputError(f"The scene has no movable object with the id “{request.lost}”.")
    spaces = tuple(dict.fromkeys(request.spaces)) or within.reachable
    expected = tuple(space for space in request.expected if space in spaces)
    request = replace(request, target=priors().target(request.target), spaces=spaces, expected=expected)
    for storey in {scene.spaces[space].storey for space in (*spaces, robot_room(scene))}:
        if not is_mapped(scene, storey, request, simulated=simulated):
            _check_unbounded(scene, storey, {*spaces, *within.shut}, no_go)
    return request


def _check_unbounded(scene: Scene, storey: str, covered: set[str], no_go: frozenset[str]) -> None:
    """Without a map the robot cannot tell which room it is in, so it cannot promise to keep out of any."""
    for space in (space.id for space in scene.spaces.values() if space.storey == storey):
        level = (p.id for p in scene.portals_of(space) if all(scene.spaces[s].storey == storey for s in p.spaces))
        for place in [space] if space not in covered else no_go.intersection(level):
            raise InputError(
                f"Without a measured map of its storey, the robot cannot leave out {Names(scene).of(place)}. "
                "Measure the rooms and doors, or search the whole storey with no rule against it."
            )
