"""To "tidy up" takes in whatever is known to be away from where it belongs."""

from msgspec.structs import replace

from backend.agents.describing import AREAS, is_several, is_unsaid
from backend.agents.lookup import abilities
from backend.agents.lookup.abilities import Spot
from backend.agents.shared import SharedMemory
from backend.agents.survey import Survey
from backend.memory.homes import Homes
from backend.messages.request import Act, Description, Link, Quantity, Relation, Request, Sort, Task

MOST = 20  # things in one plan
_STRAYS = "the things out of place"
_PLACES = (Sort.SPACE, Sort.STOREY, Sort.BUILDING)
_IN_PLACE = 3  # things to check on where none is out of place, so that the reply is "already so"

# Descriptions are told apart by position, so those that stand for no words get positions that no words have.
_ANYWHERE = Description(at=-2000)
_STRAYS_OFFSET, _HOME_OFFSET = -3000, -4000  # from the place to be tidied


def with_strays(request: Request, survey: Survey, homes: Homes) -> Request:
    for task in filter(_tidies, request.tasks):
        request = _spelt_out(request, task, task.theme or _ANYWHERE, survey, homes)
    return request


def once_settled(request: Request, memory: SharedMemory, survey: Survey, homes: Homes) -> Request:
    """For "tidy the kitchen" where there are two, after it has been decided which."""
    asked = {point.slot for point in memory.points}
    rooms = {binding.description: binding.ids for binding in memory.bindings if binding.description not in asked}
    for task in filter(_tidies, request.tasks):
        if task.theme in rooms and task.theme and all(each.words != _STRAYS for each in task.theme.excepting):
            request = _spelt_out(request, task, replace(task.theme, ids=rooms[task.theme]), survey, homes)
    return request


def _tidies(task: Task) -> bool:
    is_a_place = task.theme is None or task.theme.sort in _PLACES
    return task.act == Act.CLEAR and is_a_place and (task.target is None or is_unsaid(task.target.other))


def _spelt_out(request: Request, task: Task, theme: Description, survey: Survey, homes: Homes) -> Request:
    scene, known = survey.scene, homes.known()
    places = survey.matcher.best(replace(theme, excepting=())) if theme.sort in AREAS else None
    if places is not None and len(places) > 1 and not is_several(theme):
        return request  # which room is meant has to be asked first
    within = [id for id in known if places is None or {scene.place_of(id), scene.storey_of(id)} & set(places)]
    within = list(survey.matcher.among(Description(excepting=theme.excepting), dict.fromkeys(within, 0)))
    strays = [id for id in within if not abilities.is_at(scene, id, Spot(*known[id]))]
    chosen = strays[:MOST]
    if not chosen and places is None:
        chosen = within[:_IN_PLACE]
    if not chosen:
        return request
    things = Description(_STRAYS, theme.at + _STRAYS_OFFSET, Sort.THING, ids=tuple(chosen), plural=True)
    floors = (id for place in places or () if place in scene.spaces for id in scene.children(place))
    is_cluttered = any(id not in known and abilities.is_loose(scene.things[id]) for id in floors)
    rest = [replace(task, theme=replace(theme, excepting=(*theme.excepting, things)))] if is_cluttered else []
    more = [f"{len(strays) - MOST} more things are out of place. Ask again for those."] if len(strays) > MOST else []
    return replace(request.replacing(task, _putting_away(task, things, theme), *rest), notes=(*request.notes, *more))


def _putting_away(task: Task, things: Description, place: Description) -> Task:
    every, home = replace(things, quantity=Quantity.ALL), Relation(Link.TO, Description(at=place.at + _HOME_OFFSET))
    return replace(task, act=Act.MOVE, verb="put away", theme=every, target=home, back=True)
