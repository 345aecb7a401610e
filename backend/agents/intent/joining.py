"""Two tasks that are one move, said in halves: "Bring me an apple. Leave it on the desk."."""

from msgspec.structs import replace

from backend.agents.describing import AREAS, has_a_destination, is_plain, is_unresolved, locations
from backend.agents.survey import Survey
from backend.language.grammar.unification import located
from backend.messages.request import Act, Description, Link, Mention, Quantity, Request, Sort, Task


def with_moves_joined(request: Request, survey: Survey) -> Request:
    for index in reversed(range(len(request.tasks) - 1)):
        first, second = request.tasks[index : index + 2]
        if second.too and not second.target:  # past "open it and switch it on"
            first = next((task for task in request.tasks[index::-1] if not _sets_it(task)), first)
        are_moves = first.when == second.when and {first.act, second.act} <= {Act.MOVE, Act.HOLD}
        if are_moves and second.theme and not _changes_the_subject(request, first, second):
            joined = _placed(request, first, second, survey) or _sourced(request, first, second, survey)
            request = joined or _likewise(request, first, second) or request
    return request


def _sets_it(task: Task) -> bool:
    return task.act == Act.SET and task.theme is not None and task.theme.pronoun == "it"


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
        is_fetched_first = first.stage < second.stage == 0
        return request.replacing(second, replace(second, stage=first.stage)) if is_fetched_first else None
    goal = first.target.other
    is_a_delivery = goal.sort == Sort.PERSON and not goal.relations and (second.stage == first.stage or not second.verb)
    spot = target.other if is_a_delivery else _within(goal, target.other, survey)
    if spot is None:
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


def _within(room: Description, spot: Description, survey: Survey) -> Description | None:
    """The spot as being in the room, if the room has one."""
    if room.sort not in AREAS or room.parts or is_unresolved(room) or spot.sort not in (Sort.THING, Sort.GROUND):
        return None
    relations = tuple(relation for relation in spot.relations if relation.other.pronoun != "there")
    there = located(replace(spot, relations=relations), Link.AT, room)
    return there if survey.matcher.find(there) else None
