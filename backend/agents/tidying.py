"""To "tidy up" takes in whatever is known to be away from where it belongs."""

from msgspec.structs import replace

from backend.agents import abilities
from backend.agents.abilities import Spot
from backend.agents.shared import SharedMemory
from backend.agents.survey import Survey
from backend.memory.homes import Homes
from backend.messages.request import Act, Description, Link, Quantity, Relation, Request, Sort, Task

MOST = 20  # things in one plan
_STRAYS = "the things out of place"
_PLACES = (Sort.SPACE, Sort.STOREY, Sort.BUILDING)


def with_strays(request: Request, survey: Survey, homes: Homes) -> Request:
    for task in filter(_tidies, request.tasks):
        request = _spelt_out(request, task, task.theme or Description(at=-2000), survey, homes)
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
    return (
        task.act == Act.CLEAR
        and is_a_place
        and not (task.target and (task.target.other.words or task.target.other.ids))
    )


def _spelt_out(request: Request, task: Task, theme: Description, survey: Survey, homes: Homes) -> Request:
    scene, known = survey.scene, homes.known()
    places = survey.matcher.best(replace(theme, excepting=())) if theme.sort in (Sort.SPACE, Sort.STOREY) else None
    if places is not None and len(places) > 1 and not (theme.plural or theme.quantity == Quantity.ALL):
        return request  # which room is meant has to be asked first
    within = [id for id in known if places is None or {scene.place_of(id), scene.storey_of(id)} & set(places)]
    within = list(survey.matcher.among(Description(excepting=theme.excepting), dict.fromkeys(within, 0)))
    strays = [id for id in within if not abilities.is_at(scene, id, Spot(*known[id]))]
    if not (chosen := strays[:MOST] or (within[:3] if places is None else [])):
        return request
    things = Description(_STRAYS, theme.at - 3000, Sort.THING, ids=tuple(chosen), plural=True)
    home = Relation(Link.TO, Description(at=theme.at - 4000))
    away = replace(
        task, act=Act.MOVE, verb="put away", theme=replace(things, quantity=Quantity.ALL), target=home, back=True
    )
    floors = (id for place in places or () if place in scene.spaces for id in scene.children(place))
    is_cluttered = any(id not in known and abilities.is_loose(scene.things[id]) for id in floors)
    rest = [replace(task, theme=replace(theme, excepting=(*theme.excepting, things)))] if is_cluttered else []
    more = [f"{len(strays) - MOST} more things are out of place. Ask again for those."] if len(strays) > MOST else []
    return replace(request.replacing(task, away, *rest), notes=(*request.notes, *more))
