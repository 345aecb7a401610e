"""The Task Formalizer: errands and restrictions become `at_end`, `sometime` and `always` conditions, in order."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from backend.agents.explorer import Grounding
from backend.agents.goals.conditions import any_of, carried, in_state, resting, robot_at
from backend.agents.goals.constraints import Constraints, called, lifts
from backend.agents.goals.routines import routine
from backend.agents.grounding.agenda import Errand
from backend.agents.grounding.bounds import Bound
from backend.agents.lookup import abilities, features
from backend.agents.lookup.abilities import Spot
from backend.language.wording import ORDERS, duration, listed
from backend.messages.goal import And, Condition, Constraint, Goal, Not, Subgoal, Wait
from backend.messages.request import Act, Limit, Restriction, State, Statement, Task
from backend.messages.scene import Affordance, Placement, Scene
from backend.world.naming import Names
from backend.world.prose import capitalised

_Concern = tuple[str, str]  # what a deed fixes: ("place", mug), ("open", fridge)
_ROBOTS_PLACE = ("place", "")
_PREPOSITIONS = {None: "to", Placement.INSIDE: "in", Placement.ON_TOP: "on", Placement.FLOOR: "on the floor of"}


class Formal(NamedTuple):
    goal: Goal
    subgoal_sources: tuple[Statement, ...]  # what each subgoal and constraint came from
    constraint_sources: tuple[Statement, ...]
    behind: tuple[Errand, ...]  # doors to be closed if the plan uses them


@dataclass
class _Deed:
    condition: Condition
    label: str
    source: Task | Restriction
    concerns: set[_Concern]
    lasting: bool = True
    wait: Wait | None = None
    after: set[int] = field(default_factory=set)

    @property
    def subjects(self) -> set[str]:
        return {id for _, id in self.concerns}

    @property
    def stage(self) -> int:
        return self.source.stage if isinstance(self.source, Task) else 0

    def repeats(self, earlier: "_Deed") -> bool:
        """To boil a thing and then fry it is to do two things, though the stove is the same."""
        if self.condition != earlier.condition:
            return False
        named = {abilities.process_named(deed.wait.process) for deed in (self, earlier) if deed.wait} - {None}
        return len(named) < 2 or self.stage == earlier.stage


def formalize(grounding: Grounding, scene: Scene, names: Names) -> Formal:
    writer, limits = _Writer(scene, names), Constraints(grounding, scene, names)
    behind = [errand for errand in grounding.errands if errand.task.behind and errand.subject in scene.portals]
    kept = [errand for errand in grounding.errands if _is_upkeep(errand, grounding.errands, scene)]
    errands = routine([_put_off(e, grounding, scene) for e in grounding.errands if e not in (*behind, *kept)], scene)
    deeds = writer.deeds(errands)
    _order(deeds)
    constraints: list[tuple[Constraint, Statement]] = []
    for bound in grounding.bounds:
        if bound.restriction.limit == Limit.PASS:
            _add_a_way(deeds, writer.way(bound, errands))
        constraints += [(constraint, bound.restriction) for constraint in limits.of(bound)]
    constraints += [(limits.keeping(errand.subject, errand.task.state or State.ON), errand.task) for errand in kept]
    subgoals = tuple(Subgoal(d.condition, d.label, d.lasting, tuple(sorted(d.after)), d.wait) for d in deeds)
    return Formal(
        Goal(subgoals, tuple(constraint for constraint, _ in constraints)),
        tuple(deed.source for deed in deeds),
        tuple(source for _, source in constraints),
        tuple(behind),
    )


def _put_off(errand: Errand, grounding: Grounding, scene: Scene) -> Errand:
    last = 1 + max(other.task.stage for other in grounding.errands)
    is_banned = any(lifts(bound, errand, scene) for bound in grounding.bounds)
    return errand._replace(task=replace(errand.task, stage=last)) if is_banned else errand


def _is_upkeep(errand: Errand, errands: list[Errand], scene: Scene) -> bool:
    """As in "keep the door closed", of a door that is."""
    task = errand.task
    is_a_ban = task.forbids and all(other is errand or other.subject != errand.subject for other in errands)
    is_kept = task.verb == "keep" or (is_a_ban and errand.subject in scene.portals)
    is_in_use = any(spot.holder == errand.subject for other in errands for spot in other.spots)
    comes_later = task.verb == "keep" and any(other.task.stage < task.stage for other in errands)
    if not is_kept or is_in_use or comes_later or task.state is None:
        return False
    return features.is_in_state(scene, errand.subject, task.state)


def _order(deeds: list[_Deed]) -> None:
    """By stage, and as they were said where one undoes another or both are done to one thing."""
    stages = sorted({deed.stage for deed in deeds})
    previous = dict(zip(stages[1:], stages, strict=False))
    for index, deed in enumerate(deeds):
        deed.after |= {other for other in range(index) if deeds[other].stage == previous.get(deed.stage)}
        if undone := [other for other in range(index) if deeds[other].concerns & deed.concerns]:
            _order_an_undoing(deeds, undone[-1], index)
        deed.after.update([other for other in range(index) if deeds[other].subjects & deed.subjects][-1:])
        if _ROBOTS_PLACE in deed.concerns:  # going somewhere divides what is done before from what is done after
            deed.after.update(range(index))
            deed.lasting = index == len(deeds) - 1
            for later in deeds[index + 1 :]:
                later.after.add(index)


def _order_an_undoing(deeds: list[_Deed], first: int, last: int) -> None:
    """What is said between "open it" and "close it" is done while it is open."""
    deeds[first].lasting = False
    deeds[last].after.add(first)
    if all(aspect != "place" for aspect, _ in deeds[last].concerns):
        for between in range(first + 1, last):
            deeds[between].after.add(first)
            deeds[last].after.add(between)


def _add_a_way(deeds: list[_Deed], way: _Deed) -> None:
    """It comes after the ways said before it, and before the task that it was said of, or else the last ones."""
    tasks = {index: deed for index, deed in enumerate(deeds) if isinstance(deed.source, Task)}
    own = [deed for deed in tasks.values() if deed.source.words == way.source.words]
    last = [deed for index, deed in tasks.items() if not any(index in other.after for other in tasks.values())]
    for deed in own or last:
        deed.after.add(len(deeds))
    way.lasting, way.after = not tasks, set(range(len(tasks), len(deeds)))
    deeds.append(way)


def _loads(way: Bound, errands: list[Errand]) -> list[str]:
    """What is carried along a way: the load of the task that it was said of, or else of the tasks before it."""
    restriction = way.restriction
    moves = [] if way.outward else [errand for errand in errands if errand.spots]
    at = restriction.subject.at if restriction.subject else 0
    own = [move for move in moves if move.task.words == restriction.words]
    before = [move for move in moves if move.task.theme and move.task.theme.at < at]
    is_of_another_task = not own and any(errand.task.words == restriction.words for errand in errands)
    return [] if is_of_another_task else list(dict.fromkeys(move.subject for move in own or before or moves))


class _Writer:
    def __init__(self, scene: Scene, names: Names) -> None:
        self._scene, self._names = scene, names

    def deeds(self, errands: list[Errand]) -> list[_Deed]:
        deeds: list[_Deed] = []
        for errand in errands:
            if errand.task.act == Act.PROCESS:
                deed = self._process([other for other in errands if other.task == errand.task])
            else:
                deed = self._deed(errand)
            latest = next((other for other in reversed(deeds) if other.concerns & deed.concerns), None)
            if latest is None or not deed.repeats(latest):
                deeds.append(deed)
        return deeds

    def way(self, bound: Bound, errands: list[Errand]) -> _Deed:
        there = any_of([robot_at(self._scene, place) for place in bound.ids])
        if loads := _loads(bound, errands):
            there = And((there, any_of([carried(self._scene, id) for id in loads])))
        elif bound.outward and (loads := [errand.subject for errand in errands if errand.spots]):
            there = And((there, *(Not(carried(self._scene, id)) for id in loads[:1])))
        label = f"Go by way of {called(bound.restriction, bound.ids, self._names, 'or')}"
        return _Deed(there, label, bound.restriction, set())

    def _deed(self, errand: Errand) -> _Deed:
        scene, task, id, name = self._scene, errand.task, errand.subject, self._names.of(errand.subject)
        match task.act:
            case Act.SET if task.state:
                return self._setting(task, id, task.state)
            case Act.UNKNOWN if effect := abilities.taught(task.verb, id):
                return _Deed(effect, f"{capitalised(task.verb)} {name}", task, {(task.verb, id)})
            case Act.LEAVE:
                return _Deed(Not(robot_at(scene, id)), f"End up outside {name}", task, {("left", id)})
            case Act.GO:
                return _Deed(robot_at(scene, id), f"Go to {self._names.full(id)}", task, {_ROBOTS_PLACE})
            case Act.HOLD:
                return _Deed(carried(scene, id), f"Pick up {name}", task, {("place", id)})
        verb = "Put" if errand.spots[0].placement else "Take"
        label = f"{verb} {name} {listed([*map(self._at, errand.spots)], 'or')}"
        return _Deed(any_of([resting(id, spot) for spot in errand.spots]), label, task, {("place", id)})

    def _setting(self, task: Task, id: str, state: State) -> _Deed:
        concern = "on" if state in (State.ON, State.OFF) else "open"
        seconds = task.seconds if state == State.ON else None
        label = f"{ORDERS[state]} {self._names.full(id)}{_for(seconds)}"
        wait = Wait("run", seconds) if seconds else None
        return _Deed(in_state(self._scene, id, state), label, task, {(concern, id)}, not wait, wait)

    def _process(self, batch: list[Errand]) -> _Deed:
        """The load is in the appliance while that is closed and switched on, as far as it can be either."""
        scene, task, loads = self._scene, batch[0].task, [errand.subject for errand in batch if errand.spots]
        spot = batch[-1].spots[0] if loads else Spot(batch[0].subject)  # a pan comes after what is in it
        affords = scene.things[spot.holder].affordances if spot.holder in scene.things else frozenset()
        running = {Affordance.OPENABLE: State.CLOSED, Affordance.SWITCHABLE: State.ON}
        parts = [resting(errand.subject, errand.spots[0]) for errand in batch if errand.spots]
        parts += [in_state(scene, spot.holder, state) for able, state in running.items() if able in affords]
        pans = [errand.spots[0] for errand in batch[:1] if errand.spots and errand.spots[0] != spot]
        what = listed([self._names.of(id) for id in (loads[:-1] if pans else loads)], most=4)
        what += "".join(f" in {self._names.of(pan.holder)}" for pan in pans)
        if loads and task.verb != "run":
            label = f"{capitalised(task.verb)} {what} {self._at(spot)}"
        else:
            label = f"Run {self._names.full(spot.holder)}{f' with {what} in it' if loads else ''}"
        concerns = {("place", id) for id in loads} or {("on", spot.holder)}
        wait = Wait(task.verb.split()[0], task.seconds)
        return _Deed(And(tuple(parts)), label + _for(task.seconds), task, concerns, False, wait)

    def _at(self, spot: Spot) -> str:
        return f"{_PREPOSITIONS[spot.placement]} {self._names.full(spot.holder)}"


def _for(seconds: float | None) -> str:
    return f" for {duration(seconds)}" if seconds else ""
