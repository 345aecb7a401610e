"""What stopped work has left on, open or held, and the goal that puts it right."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from backend.messages.goal import Atom, Condition, Goal, Not, Subgoal
from backend.messages.plan import Step
from backend.messages.scene import Placement, Scene
from backend.world.naming import Names
from backend.world.prose import capitalised

_PREPOSITIONS = {Placement.FLOOR: "in", Placement.INSIDE: "in", Placement.ON_TOP: "on"}


class Leftover(Struct, frozen=True):
    entity: str
    text: str  # "The oven is on"
    remedy: Subgoal


def leftovers(before: Scene, now: Scene, steps: Iterable[Step]) -> list[Leftover]:
    """What `steps` changed since `before` and is still so, most urgent first, and whatever the robot holds."""
    names = Names(now)
    touched = list(dict.fromkeys(entity for step in steps for entity in step.args))
    things = [(before.things[id], now.things[id]) for id in touched if id in before.things and id in now.things]
    doors = [(before.portals[id], now.portals[id]) for id in touched if id in before.portals and id in now.portals]

    def left(entity: str, state: str, predicate: str, verb: str) -> Leftover:
        undone = Subgoal(Not(Atom(predicate, (entity,))), f"{verb} {names.of(entity)}")
        return Leftover(entity, capitalised(f"{names.of(entity)} is {state}"), undone)

    return [
        *(left(new.id, "on", "isSwitchedOn", "Switch off") for old, new in things if new.is_on and not old.is_on),
        *_held(before, now, names),
        *(left(new.id, "open", "isOpen", "Close") for old, new in things if new.is_open and not old.is_open),
        *(left(new.id, "open", "doorIsOpen", "Close") for old, new in doors if new.is_open and not old.is_open),
    ]


def safe_goals(left: list[Leftover], now: Scene) -> Iterator[Goal]:
    """The goal that undoes all of it; then lesser ones, for when a way back is shut."""
    yield _switches_first([leftover.remedy for leftover in left])
    names = Names(now)
    held = {hand.holds for hand in now.robot.hands}
    remedies = [_put_down(now, item.entity, names) if item.entity in held else item.remedy for item in left]
    yield _switches_first(remedies)
    yield _switches_first([r for r, item in zip(remedies, left, strict=True) if item.entity not in now.portals])


def _held(before: Scene, now: Scene, names: Names) -> Iterator[Leftover]:
    for id in dict.fromkeys(hand.holds for hand in now.robot.hands if hand.holds):
        was, remedy = before.things.get(id), _put_down(now, id, names)
        if was and was.placement is not Placement.HELD and (was.parent in now.things or was.parent in now.spaces):
            label = f"Put {names.of(id)} back {_PREPOSITIONS[was.placement]} {names.of(was.parent)}"
            remedy = Subgoal(Atom(was.placement.value, (id, was.parent)), label)
        yield Leftover(id, f"The robot holds {names.of(id)}", remedy)


def _put_down(scene: Scene, thing: str, names: Names) -> Subgoal:
    return Subgoal(Not(Atom("carries", (scene.robot.id, thing))), f"Put down {names.of(thing)}")


def _switches_first(remedies: list[Subgoal]) -> Goal:
    urgent = tuple(index for index, remedy in enumerate(remedies) if _switches_off(remedy.condition))
    ordered = (Subgoal(r.condition, r.label, after=() if i in urgent else urgent) for i, r in enumerate(remedies))
    return Goal(tuple(ordered))


def _switches_off(condition: Condition) -> bool:
    return (
        isinstance(condition, Not) and isinstance(condition.part, Atom) and condition.part.predicate == "isSwitchedOn"
    )
