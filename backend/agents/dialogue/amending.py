"""Changing a request whose plan has not been carried out: by a click in the audit view, or in words."""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.agents.describing import is_one, members
from backend.agents.rewriting import descriptions, pinned, substituted
from backend.agents.shared import Role, SharedMemory
from backend.messages.reply import Amendment, Avoid, Drop, Reorder, UseInstead
from backend.messages.request import Description, Fragment, Limit, Mention, Query, Request, Restriction, Statement, Task
from backend.messages.scene import Scene
from backend.planning.replay import holds
from backend.world.naming import Names


def amended(amendment: Amendment, request: Request, memory: SharedMemory, scene: Scene) -> SharedMemory:
    conditions = [subgoal.condition for subgoal in memory.plan.goal.subgoals] if memory.plan else []
    match amendment:
        case UseInstead(old, new):
            preferred = (*(id for id in memory.preferred if id != old), new)
            shunned = (*(id for id in memory.shunned if id != new), old)
            return replace(memory, request=_using(request, old, new, memory), preferred=preferred, shunned=shunned)
        case Avoid(place):
            name = Names(scene).of(place)
            restriction = Restriction(Limit.AVOID, Description(name, ids=(place,)), words=f"stay out of {name}")
            return replace(memory, request=request.with_statements(*request.statements, restriction))
        case Drop(subgoal):
            return replace(memory, dropped=(*memory.dropped, conditions[subgoal]))
        case Reorder(order):
            return replace(memory, order=tuple(conditions[index] for index in order))


def joined(said: Request, memory: SharedMemory, scene: Scene) -> Request | None:
    """The pending request with the message worked in, if the message is about it: "actually use the other table"."""
    pending = memory.request
    if pending is None or not pending.tasks or _is_done(memory, scene):
        return None
    is_a_detail = said.all(Fragment) or any(not restriction.standing for restriction in said.all(Restriction))
    if not (said.amends or _goes_on_with(said, pending) if said.tasks else is_a_detail):
        return None
    stages = [task.stage for task in pending.tasks]
    added = (
        replace(s, stage=s.stage + (min(stages) if s.stage < 0 else max(stages))) if isinstance(s, Task) else s
        for s in said.statements
    )
    return said.with_statements(*_without_the_overruled(pending, said), *added)


def _goes_on_with(said: Request, pending: Request) -> bool:
    """As in "wash it first", "leave the fridge open", "put the pen next to them", or a new place for one of a list."""
    first = said.tasks[0]
    is_beside_them = first.target is not None and first.target.other.pronoun in ("it", "them") and len(said.tasks) == 1
    is_one_of_a_list = any(task.theme and task.theme.parts and _shares_a_theme(task, first) for task in pending.tasks)
    return (first.stage < 0 and len(said.tasks) == 1) or first.stays or is_beside_them or is_one_of_a_list


def _without_the_overruled(pending: Request, said: Request) -> Iterator[Statement]:
    """What a task that is taken back was about is still there to be "it"."""
    first = next(iter(said.tasks), None)
    alike = [task for task in pending.tasks if first and task.act == first.act and _shares_a_theme(task, first)]
    is_a_list = any(task.theme and task.theme.parts for task in alike)
    undoes = (
        first and first.stays and any(task.state != first.state and task.theme and is_one(task.theme) for task in alike)
    )
    corrects = undoes or (first and said.corrects and first.stage >= 0)  # unlike "wait, shut the door first"
    replaced = (alike or pending.tasks)[-1] if first and (corrects or (is_a_list and not said.amends)) else None
    banned = [task for task in pending.tasks if any(_forbids(ban, task) for ban in said.all(Restriction))]
    for statement in pending.statements:
        if not isinstance(statement, Task):
            if not isinstance(statement, Query):
                yield statement
        elif statement is replaced and first and (rest := _rest_of_the_list(statement, first)):
            yield replace(statement, theme=rest)
        elif statement is replaced or (statement in banned and banned != pending.tasks):
            yield Mention(statement.theme or Description(), words=statement.words)
        else:
            yield statement


def _nouns(theme: Description | None) -> set[str]:
    return {name for part in members(theme) for name in (part.ids or part.noun.split()[-1:])} if theme else set()


def _shares_a_theme(task: Task, other: Task) -> bool:
    return not _nouns(task.theme).isdisjoint(_nouns(other.theme))


def _rest_of_the_list(task: Task, instead: Task) -> Description | None:
    if task.theme is None or not _shares_a_theme(task, instead):
        return None
    rest = tuple(part for part in task.theme.parts if _nouns(part).isdisjoint(_nouns(instead.theme)))
    return replace(task.theme, parts=rest) if len(rest) > 1 else next(iter(rest), None)


def _forbids(ban: Restriction, task: Task) -> bool:
    """As "don't turn on the TV" does, said of a plan that turns it on."""
    if not _nouns(task.theme) or _nouns(task.theme) != _nouns(ban.subject) or (ban.subject and ban.subject.relations):
        return False
    if ban.state:
        return task.state == ban.state.opposite
    return ban.limit in (Limit.LEAVE, Limit.SPARE) and task.theme is not None and is_one(task.theme)


def _is_done(memory: SharedMemory, scene: Scene) -> bool:
    lasting = [s.condition for s in memory.plan.goal.subgoals if s.lasting] if memory.plan and memory.plan.steps else []
    return bool(lasting) and all(holds(scene, condition) for condition in lasting)


def _using(request: Request, old: str, new: str, memory: SharedMemory) -> Request:
    """Pin the descriptions that meant `old`, unless they leave a choice that the preference settles."""
    slots = {slot.at: slot for slot in descriptions(request.statements) if not slot.parts}
    for binding in memory.bindings:
        is_settled = binding.role not in (Role.MENTIONED, Role.ANCHOR) and new not in binding.alternatives
        if (slot := slots.get(binding.description.at)) and old in binding.ids and is_settled:
            request = substituted(request, slot, pinned(slot, [new if id == old else id for id in binding.ids]))
    return request
