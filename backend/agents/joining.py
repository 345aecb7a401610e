"""Two tasks that are one move, said in halves: "Bring me an apple. Leave it on the desk."."""

from msgspec.structs import replace

from backend.agents.describing import has_a_destination, is_plain, is_unresolved, locations
from backend.agents.survey import Survey
from backend.language.unification import located
from backend.messages.request import Act, Description, Link, Mention, Quantity, Request, Sort, Task


def with_moves_joined(request: Request, survey: Survey) -> Request:
    for index in reversed(range(len(request.tasks) - 1)):
        first, second = request.tasks[index : index + 2]
        are_moves = first.when == second.when and {first.act, second.act} <= {Act.MOVE, Act.HOLD}
        if are_moves and second.theme and not _changes_the_subject(request, first, second):
            joined = _placed(request, first, second, survey) or _sourced(request, first, second, survey)
            request = joined or _likewise(request, first, second) or request
    return request


def _changes_the_subject(request: Request, first: Task, second: Task) -> bool:
    """Whether a remark between them is about another thing."""
    between = request.statements[request.statements.index(first) + 1 : request.statements.index(second)]
    return any(isinstance(s, Mention) and s.words and s.subject.sort == Sort.THING for s in between)


def _placed(request: Request, first: Task, second: Task, survey: Survey) -> Request | None:
    """In "carry it to the lobby and put it on the cabinet", the second move says where in the lobby."""
    it, target = second.theme, second.target
    if not (it and target and it.pronoun in ("it", "them") and is_plain(it)) or it.count:
        return None
    if first.target is None:  # what is fetched before the rest is put down before it too
        return (
            request.replacing(second, replace(second, stage=first.stage)) if first.stage < second.stage == 0 else None
        )
    room, spot = first.target.other, _without_there(target.other)
    if (
        room.sort in (Sort.SPACE, Sort.STOREY)
        and spot.sort in (Sort.THING, Sort.GROUND)
        and not (room.parts or is_unresolved(room))
    ):
        spot = located(spot, Link.AT, room)
        if not survey.matcher.find(spot):
            return None
    elif room.sort == Sort.PERSON and not room.relations and (second.stage == first.stage or not second.verb):
        spot = target.other
    else:
        return None
    fetch = replace(first, act=Act.HOLD, target=None, stage=min(first.stage, second.stage), tentative=False)
    return request.replacing(first, fetch).replacing(second, replace(second, target=replace(target, other=spot)))


def _sourced(request: Request, first: Task, second: Task, survey: Survey) -> Request | None:
    """In "Two chairs are needed in the hall. Take them from the study", the second says where they come from."""
    wanted, it = first.theme, second.theme
    if not (wanted and it and first.target and it.pronoun in ("it", "them", "one") and locations(it)) or second.target:
        return None
    later = (task for task in request.tasks if task.theme and task.theme.at > it.at)
    if locations(wanted) or is_unresolved(wanted) or any(task.theme and task.theme.pronoun for task in later):
        return None
    theme = replace(wanted, at=it.at, relations=it.relations, count=it.count or wanted.count)
    theme = replace(theme, quantity=Quantity.ANY) if theme.count and theme.quantity == Quantity.BARE else theme
    setting = Mention(first.target.other, words=first.words)
    move = replace(first, theme=theme, tentative=False, words=f"{first.words}. {second.words}")
    return request.replacing(first, setting).replacing(second, move) if survey.matcher.find(theme) else None


def _likewise(request: Request, first: Task, second: Task) -> Request | None:
    """In "put the map on the table, and bring the ruler as well", the ruler goes there too."""
    later = request.tasks[request.tasks.index(second) + 1 :]
    is_the_last = all(task.act == Act.SET for task in later) and second.theme and not second.theme.pronoun
    if is_the_last and second.too and not (second.target or second.back) and has_a_destination(first):
        return request.replacing(second, replace(second, act=Act.MOVE, target=first.target))
    return None


def _without_there(spot: Description) -> Description:
    return replace(spot, relations=tuple(r for r in spot.relations if r.other.pronoun != "there"))
