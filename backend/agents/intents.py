"""What each task comes to beside the others: a step of a later move, a thing to leave alone, or two moves in one."""

from itertools import pairwise

from msgspec.structs import replace

from backend.agents import abilities
from backend.agents.describing import has_a_destination, is_plain, is_several, is_unresolved
from backend.agents.summaries import without_summaries
from backend.agents.survey import Survey
from backend.agents.wishes import is_about, weighed
from backend.language.unification import located
from backend.messages.request import (
    Act,
    Description,
    Limit,
    Link,
    Mention,
    Quantity,
    Query,
    Relation,
    Request,
    Restriction,
    Sort,
    Statement,
    Task,
    Topic,
)

_HOLDING = ("pick", "pick up", "hold", "lift", "grasp", "raise", "grip", "hang onto")
_STAYING = ("stay", "remain", "keep")
_UNSAID = -1000  # positions of slots that stand for no words count down from here


def clarified(request: Request, survey: Survey) -> Request:
    """Only what is asked for is still a task, and each has the slots that it needs, if only unsaid ones."""
    for task in request.tasks:
        request = request.replacing(task, *_unless_it_stays(task, request, survey))
    request = _with_moves_joined(without_summaries(weighed(request, survey), survey), survey)
    tasks = request.tasks
    for index, task in enumerate(tasks):
        unsaid = Description(at=_UNSAID - 2 * index)
        request = request.replacing(task, *_assembled(_completed(task, tasks[index + 1 :], unsaid, survey), survey))
    return request


def assembly(task: Task, survey: Survey) -> list[Task]:
    """The two moves behind "put a bowl with a spoon in it on the table", where no bowl holds a spoon."""
    theme, target, matcher = task.theme, task.target, survey.lenient
    if task.act != Act.MOVE or theme is None or target is None:
        return []
    load = next((r for r in theme.relations if r.link == Link.WITH and not r.negated and r.other.noun), None)
    if load and not matcher.find(theme) and matcher.find(load.other):
        carrier = replace(theme, relations=tuple(r for r in theme.relations if r is not load))
        steps = [replace(task, theme=load.other, target=Relation(Link.IN, carrier)), replace(task, theme=carrier)]
    elif (onward := _onward(target.other)) and not matcher.find(target.other):
        carrier = replace(target.other, relations=())
        steps = [replace(task, target=replace(target, other=carrier)), replace(task, theme=carrier, target=onward)]
    else:
        return []
    liftable = (id for id in matcher.find(carrier) if abilities.can_lift(survey.scene, id))
    return steps if any(abilities.spot(survey.scene, Link.IN, id) for id in liftable) else []


def _onward(holder: Description) -> Relation | None:
    """In "put a spoon in a bowl on the table", where the bowl may be meant to go."""
    match holder.relations:
        case (Relation(Link.IN | Link.ON, Description(sort=Sort.THING)) as only,) if holder.quantity != Quantity.THE:
            return only
    return None


def _assembled(statement: Statement, survey: Survey) -> list[Statement]:
    """Of "the bowl with the spoon", which should be there already, the operator is asked first."""
    steps = assembly(statement, survey) if isinstance(statement, Task) else []
    return [*steps] if steps and steps[1].theme and steps[1].theme.quantity != Quantity.THE else [statement]


def _unless_it_stays(task: Task, request: Request, survey: Survey) -> list[Statement]:
    """It is no move to say "the handbag must stay in the wardrobe", where that is where it is."""
    if len(request.tasks) < 2 or (there := _staying(task)) is None:
        return [task]
    others = (other.theme for other in request.tasks if other is not task and other.act != Act.SET and other.theme)
    moved = {id for other in others if not is_unresolved(other) for id in survey.matcher.best(other)}
    if moved.issuperset(survey.matcher.best(there)):
        return [task]
    leave = Restriction(Limit.LEAVE, there, implied=True, when=task.when, words=task.words)
    return [Mention(there, words=task.words), leave]


def _staying(task: Task) -> Description | None:
    """The theme, as being where the task would have it stay."""
    theme, place = task.theme, task.target.other if task.target else None
    if task.act != Act.MOVE or theme is None or place is None or is_unresolved(theme):
        return None
    if place.pronoun == "usual":  # "leave the box where it lives"
        return theme if task.verb in (*_STAYING, "leave") else None
    if task.verb not in _STAYING or is_unresolved(place):
        return None
    return located(theme, Link.AT, replace(place, sort=Sort.ANY) if place.noun else place)  # a closet may be either


def _with_moves_joined(request: Request, survey: Survey) -> Request:
    """In "carry it to the lobby and put it on the cabinet", the second move says where in the lobby."""
    for first, second in pairwise(request.tasks):
        if not (second.target and _carries_on(first, second)):
            continue
        if first.target is None:  # what is fetched before the rest is put down before it too
            is_early = first.stage < second.stage == 0
            request = request.replacing(second, replace(second, stage=first.stage)) if is_early else request
            continue
        room, spot = first.target.other, second.target.other
        is_in_the_room = room.sort == Sort.SPACE and spot.sort in (Sort.THING, Sort.GROUND) and not room.parts
        if is_in_the_room and not is_unresolved(room) and survey.matcher.find(there := located(spot, Link.AT, room)):
            stage = min(first.stage, second.stage)
            request = request.replacing(first, replace(first, act=Act.HOLD, target=None, stage=stage))
            request = request.replacing(second, replace(second, target=replace(second.target, other=there)))
    return request


def _carries_on(first: Task, second: Task) -> bool:
    is_the_same = second.theme is not None and second.theme.pronoun in ("it", "them") and is_plain(second.theme)
    is_all_of_it = second.theme is not None and not second.theme.count
    are_moves = first.act in (Act.MOVE, Act.HOLD) and second.act == Act.MOVE
    return are_moves and first.when == second.when and is_the_same and is_all_of_it


def _completed(task: Task, later: list[Task], unsaid: Description, survey: Survey) -> Statement:
    """Fetching is the first half of a later move, if there is one; otherwise it needs a destination."""
    if task.act == Act.CLEAR and task.theme is None:
        task = replace(task, theme=replace(unsaid, at=unsaid.at - 1))
    if task.act not in (Act.MOVE, Act.HOLD, Act.CLEAR) or task.target:
        return task
    if task.act == Act.CLEAR and later and _sends_the_clutter(task, later[0]):
        return replace(task, target=later[0].target)
    if task.act != Act.CLEAR and not task.back and (_is_taken_up(task, later, survey) or _ends_somewhere(later)):
        return replace(task, act=Act.HOLD)
    if task.verb == "find":
        return Query(Topic.WHERE, task.theme, words=task.words)
    if task.act == Act.HOLD and task.verb in _HOLDING:
        return task
    return replace(task, act=Act.MOVE if task.act == Act.HOLD else task.act, target=Relation(Link.TO, unsaid))


def _sends_the_clutter(clearing: Task, move: Task) -> bool:
    """After "clear the tray", "them" is what was on it, and "it" is the tray."""
    if move.act != Act.MOVE or move.theme is None or clearing.theme is None or not has_a_destination(move):
        return False
    return move.theme.pronoun == "them" or (move.theme.pronoun == "it" and is_several(clearing.theme))


def _is_taken_up(task: Task, later: list[Task], survey: Survey) -> bool:
    """Whether a later task goes on with what this one fetches. Only the last thing fetched can be "it"."""
    is_the_last = True
    for other in later:
        if other.theme is None or task.theme is None:
            continue
        may_mean_it = is_the_last or other.theme.pronoun != "it" or other.theme.same
        if may_mean_it and is_about(other, task.theme, survey) and (other.act != Act.SET or task.verb == "find"):
            return True
        is_the_last &= other.act not in (Act.MOVE, Act.HOLD) or bool(other.theme.pronoun)
    return False


def _ends_somewhere(later: list[Task]) -> bool:
    return any(last.act == Act.GO and not (last.theme and last.theme.sort == Sort.PERSON) for last in later[-1:])
