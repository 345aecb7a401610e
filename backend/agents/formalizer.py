"""The Task Formalizer: errands and restrictions become `at_end`, `sometime` and `always` conditions, in order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from backend.agents import abilities, features
from backend.agents.abilities import Spot
from backend.agents.errands import Errand
from backend.agents.explorer import Bound, Grounding
from backend.agents.routines import routine
from backend.language.wording import ORDERS, STATES, capital, duration, listed
from backend.messages.goal import And, Atom, Condition, Constraint, Goal, Not, Or, Subgoal, Wait
from backend.messages.request import Act, Limit, Restriction, State, Statement, Task
from backend.messages.scene import Affordance, Placement, Scene
from backend.world.naming import Names

_NAMED = 3  # more places than this are called by the operator's words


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
    concerns: frozenset[tuple[str, str]]  # what it fixes: ("place", mug), ("open", fridge)
    stage: int = 0
    lasting: bool = True
    wait: Wait | None = None
    after: set[int] = field(default_factory=set)


def formalize(grounding: Grounding, scene: Scene, names: Names) -> Formal:
    writer = _Writer(scene, names)
    behind = [errand for errand in grounding.errands if errand.task.behind and errand.subject in scene.portals]
    kept = [errand for errand in grounding.errands if writer.is_upkeep(errand)]
    deeds = writer.deeds(routine([errand for errand in grounding.errands if errand not in (*behind, *kept)], scene))
    _order(deeds)
    writer.add_passes(deeds, grounding)
    constraints = [
        (constraint, bound.restriction)
        for bound in grounding.bounds
        for constraint in writer.constraints(bound, grounding)
    ]
    upkeep = [(writer.keeping(errand.subject, errand.task.state or State.ON), errand.task) for errand in kept]
    subgoals = tuple(Subgoal(d.condition, d.label, d.lasting, tuple(sorted(d.after)), d.wait) for d in deeds)
    return Formal(
        Goal(subgoals, tuple(constraint for constraint, _ in (*constraints, *upkeep))),
        tuple(deed.source for deed in deeds),
        tuple(source for _, source in (*constraints, *upkeep)),
        tuple(behind),
    )


def in_state(scene: Scene, id: str, state: State) -> Condition:
    predicate = "isSwitchedOn" if state in (State.ON, State.OFF) else "doorIsOpen" if id in scene.portals else "isOpen"
    return Atom(predicate, (id,)) if state in (State.ON, State.OPEN) else Not(Atom(predicate, (id,)))


def _order(deeds: list[_Deed]) -> None:
    """By stage; and where a later deed undoes an earlier one, those two and all between go in the order said."""
    stages = sorted({deed.stage for deed in deeds})
    for index, deed in enumerate(deeds):
        previous = stages[stages.index(deed.stage) - 1] if deed.stage != stages[0] else None
        deed.after |= {other for other in range(index) if deeds[other].stage == previous}
        undone = next((other for other in reversed(range(index)) if deeds[other].concerns & deed.concerns), None)
        if undone is not None:
            deeds[undone].lasting = False
            deed.after.add(undone)
            if next(iter(deed.concerns))[0] != "place":
                for between in range(undone + 1, index):
                    deeds[between].after.add(undone)
                    deed.after.add(between)
        if ("place", "") in deed.concerns:  # going somewhere divides what is done before from what is done after
            deed.after.update(range(index))
            deed.lasting = index == len(deeds) - 1
            for later in deeds[index + 1 :]:
                later.after.add(index)


class _Writer:
    def __init__(self, scene: Scene, names: Names) -> None:
        self._scene, self._names, self._robot = scene, names, scene.robot.id

    def is_upkeep(self, errand: Errand) -> bool:
        """ "Keep the door closed", of a door that is."""
        task = errand.task
        return (
            task.verb == "keep"
            and task.state is not None
            and features.is_in_state(self._scene, errand.subject, task.state)
        )

    def deeds(self, errands: list[Errand]) -> list[_Deed]:
        deeds: list[_Deed] = []
        for errand in errands:
            if errand.task.act == Act.PROCESS:
                batch = [other for other in errands if (other.task, other.spots) == (errand.task, errand.spots)]
                deed = self._process(batch)
            else:
                deed = self._deed(errand)
            latest = next((other for other in reversed(deeds) if other.concerns & deed.concerns), None)
            if latest is None or latest.condition != deed.condition:
                deeds.append(deed)
        return deeds

    def _deed(self, errand: Errand) -> _Deed:
        task, id, name = errand.task, errand.subject, self._names.of(errand.subject)
        if task.act == Act.SET and task.state:
            concern = "on" if task.state in (State.ON, State.OFF) else "open"
            wait = Wait("run", task.seconds) if task.seconds and task.state == State.ON else None
            label = f"{ORDERS[task.state]} {self._names.full(id)}" + (
                f" for {duration(task.seconds)}" if wait and task.seconds else ""
            )
            return _Deed(
                in_state(self._scene, id, task.state),
                label,
                task,
                frozenset({(concern, id)}),
                task.stage,
                not wait,
                wait,
            )
        if task.act == Act.UNKNOWN and (effect := abilities.taught(task.verb, id)):
            return _Deed(effect, f"{capital(task.verb)} {name}", task, frozenset({(task.verb, id)}), task.stage)
        if task.act == Act.LEAVE:
            return _Deed(
                Not(Atom("robotIsInSpace", (self._robot, id))),
                f"End up outside {name}",
                task,
                frozenset({("left", id)}),
                task.stage,
            )
        if task.act == Act.GO:
            predicate = "isNear" if id in self._scene.things else "robotIsInSpace"
            return _Deed(
                Atom(predicate, (self._robot, id)),
                f"Go to {self._names.full(id)}",
                task,
                frozenset({("place", "")}),
                task.stage,
            )
        concerns = frozenset({("place", id)})
        if task.act == Act.HOLD:
            return _Deed(Atom("carries", (self._robot, id)), f"Pick up {name}", task, concerns, task.stage)
        conditions = [_resting(id, spot) for spot in errand.spots]
        verb = "Put" if errand.spots[0].placement else "Take"
        label = f"{verb} {name} {listed([self._at(spot) for spot in errand.spots], 'or')}"
        return _Deed(
            conditions[0] if len(conditions) == 1 else Or(tuple(conditions)), label, task, concerns, task.stage
        )

    def _process(self, batch: list[Errand]) -> _Deed:
        """The load is in the appliance while that is closed and switched on, as far as it can be either."""
        task, loads = batch[0].task, [errand for errand in batch if errand.spots]
        spot = loads[0].spots[0] if loads else Spot(batch[0].subject)
        affords = self._scene.things[spot.holder].affordances if spot.holder in self._scene.things else frozenset()
        parts = [_resting(errand.subject, spot) for errand in loads]
        parts += [in_state(self._scene, spot.holder, State.CLOSED)] * (Affordance.OPENABLE in affords)
        parts += [in_state(self._scene, spot.holder, State.ON)] * (Affordance.SWITCHABLE in affords)
        what = listed([self._names.of(errand.subject) for errand in loads], most=4)
        label = (
            f"{capital(task.verb)} {what} {self._at(spot)}"
            if loads and task.verb != "run"
            else f"Run {self._names.full(spot.holder)}" + (f" with {what} in it" if loads else "")
        )
        label += f" for {duration(task.seconds)}" if task.seconds else ""
        concerns = frozenset(("place", errand.subject) for errand in loads) or frozenset({("on", spot.holder)})
        return _Deed(
            And(tuple(parts)), label, task, concerns, task.stage, False, Wait(task.verb.split()[0], task.seconds)
        )

    def _at(self, spot: Spot) -> str:
        word = {None: "to", Placement.INSIDE: "in", Placement.ON_TOP: "on", Placement.FLOOR: "on the floor of"}
        return f"{word[spot.placement]} {self._names.full(spot.holder)}"

    def add_passes(self, deeds: list[_Deed], grounding: Grounding) -> None:
        """A way to take comes before the last thing that it is the way to: with the load, if it was said of one."""
        tasks = list(deeds)
        for restriction, places in (bound for bound in grounding.bounds if bound.restriction.limit == Limit.PASS):
            own = [deed for deed in tasks if deed.source.words == restriction.words]
            loads = [e.subject for e in grounding.errands if e.task.words == restriction.words and e.spots]
            there: Condition = _any([Atom("robotIsInSpace", (self._robot, place)) for place in places])
            if len(loads) == 1:
                there = And((there, Atom("carries", (self._robot, loads[0]))))
            passed = {index for index, deed in enumerate(deeds) if isinstance(deed.source, Restriction)}
            for deed in own or [deed for deed in tasks if not any(tasks.index(deed) in other.after for other in tasks)]:
                deed.after.add(len(deeds))
            label = f"Go by way of {self._called(restriction, places, 'or')}"
            deeds.append(_Deed(there, label, restriction, frozenset(), lasting=not tasks, after=passed))

    def constraints(self, bound: Bound, grounding: Grounding) -> Iterator[Constraint]:
        restriction, ids = bound
        hands = [Atom("isEmpty", (hand.id,)) for hand in self._scene.robot.hands]
        loads = [errand.subject for errand in grounding.errands if errand.spots or errand.task.act == Act.HOLD]
        carried = [Atom("carries", (self._robot, id)) for id in dict.fromkeys(loads)]
        match restriction.limit:
            case Limit.AVOID if places := self._avoided(bound, grounding):
                away = [Not(Atom("robotIsInSpace", (self._robot, place))) for place in places]
                verb = "Do not use" if places[0] in self._scene.portals else "Stay out of"
                yield Constraint(_all(away), f"{verb} {self._called(restriction, places, 'or')}")
            case Limit.SPARE | Limit.LEAVE if spared := self._spared(bound, grounding):
                yield Constraint(
                    _all([part for id in spared for part in self._untouched(id, restriction.limit)]),
                    f"Leave {self._called(restriction, spared, 'and')} alone",
                )
            case Limit.KEEP if restriction.state:
                yield from (
                    self.keeping(id, restriction.state)
                    for id in ids
                    if features.is_in_state(self._scene, id, restriction.state)
                )
            case Limit.FREE_HAND if len(hands) > 1:
                free = [hand for hand in hands if restriction.hand in hand.args[0].lower()] or hands
                yield Constraint(_any(free), f"Keep {f'the {restriction.hand}' if len(free) == 1 else 'one'} hand free")
            case Limit.ONE_AT_A_TIME if len(carried) > 1:
                yield Constraint(
                    _all([Not(And(pair)) for pair in combinations(carried, 2)]), "Carry one thing at a time"
                )
            case Limit.BOTH_HANDS if able := [
                atom for atom in carried if Affordance.BIMANUAL in self._scene.things[atom.args[1]].affordances
            ]:
                held = [
                    Or((Not(atom), And(tuple(Atom("holds", (hand.args[0], atom.args[1])) for hand in hands))))
                    for atom in able
                ]
                yield Constraint(_all(held), "Carry with both hands")

    def keeping(self, id: str, state: State) -> Constraint:
        return Constraint(in_state(self._scene, id, state), f"Keep {self._names.of(id)} {STATES.get(state, state)}")

    def _avoided(self, bound: Bound, grounding: Grounding) -> tuple[str, ...]:
        """A mere remark ("the hall is wet") gives way to an order that needs the place."""
        if not bound.restriction.implied:
            return bound.ids
        needed = {
            id for errand in grounding.errands for id in (errand.subject, *(spot.holder for spot in errand.spots))
        }
        needed |= {
            id
            for other in grounding.bounds
            if other.restriction.limit == Limit.PASS and len(other.ids) == 1
            for id in other.ids
        }
        return tuple(id for id in bound.ids if id not in set(map(self._scene.place_of, needed)))

    def _spared(self, bound: Bound, grounding: Grounding) -> tuple[str, ...]:
        """ "Don't touch the others", "leave the rest": of several, not those that were asked for."""
        used = {errand.subject for errand in grounding.errands}
        is_firm = len(bound.ids) == 1 and not bound.restriction.implied
        return bound.ids if is_firm else tuple(id for id in bound.ids if id not in used)[:200]

    def _untouched(self, id: str, limit: Limit) -> Iterator[Condition]:
        thing = self._scene.things[id]
        yield Not(Atom("carries", (self._robot, id)))
        if limit == Limit.LEAVE:
            return
        if Affordance.SWITCHABLE in thing.affordances:
            yield in_state(self._scene, id, State.ON if thing.is_on else State.OFF)
        if Affordance.OPENABLE in thing.affordances:
            yield in_state(self._scene, id, State.OPEN if thing.is_open else State.CLOSED)

    def _called(self, restriction: Restriction, ids: tuple[str, ...], joint: str) -> str:
        if len(ids) <= _NAMED or restriction.subject is None:
            return listed([self._names.of(id) for id in ids], joint)
        return f"{restriction.subject.words} ({len(ids)} in all)"


def _resting(id: str, spot: Spot) -> Condition:
    return Atom(spot.placement.value if spot.placement else "isInSpace", (id, spot.holder))


def _all(parts: Sequence[Condition]) -> Condition:
    return parts[0] if len(parts) == 1 else And(tuple(parts))


def _any(parts: Sequence[Condition]) -> Condition:
    return parts[0] if len(parts) == 1 else Or(tuple(parts))
