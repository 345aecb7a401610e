"""Changing a request whose plan has not been carried out: by a click in the audit view, or in words."""

from msgspec.structs import replace

from backend.agents.rewriting import descriptions, pinned, substituted
from backend.agents.shared import Role, SharedMemory
from backend.messages.reply import Amendment, Avoid, Drop, Reorder, UseInstead
from backend.messages.request import Description, Fragment, Limit, Mention, Query, Request, Restriction, Task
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
    if not (said.amends if said.tasks else is_a_detail):
        return None
    # "Actually, put it on the bed" replaces the last task, whose theme is still there to be "it".
    replaced = pending.tasks[-1] if said.corrects and said.tasks else None
    kept = [
        Mention(s.theme or Description(), words=s.words) if s is replaced and isinstance(s, Task) else s
        for s in pending.statements
        if not isinstance(s, Query)
    ]
    latest = max(task.stage for task in pending.tasks)
    return said.with_statements(
        *kept, *(replace(s, stage=s.stage + latest) if isinstance(s, Task) else s for s in said.statements)
    )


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
