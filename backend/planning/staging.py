"""Works through an agenda stage by stage, keeping what earlier stages achieved."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice

from msgspec.structs import replace

from backend.messages.goal import Goal, Wait
from backend.messages.plan import Step
from backend.planning.agenda import Agenda
from backend.planning.assumptions import Assumptions
from backend.planning.choice import Choice
from backend.planning.clearing import Chores
from backend.planning.deadline import Deadline
from backend.planning.errand import (
    FOR_GOOD,
    Errand,
    Guard,
    Stage,
    conditions_of,
    containers_of,
    is_about_robot,
    is_carrying,
    load_of,
    loads_of,
)
from backend.planning.formula import Literal, all_of, fact, formula_of, literals
from backend.planning.grounding import Grounder
from backend.planning.house import House
from backend.planning.limits import Limits
from backend.planning.narration import Narrator
from backend.planning.parking import Parking
from backend.planning.replay import trace
from backend.planning.schedule import MOST_LOADS, schedule
from backend.planning.slicing import SWITCHES, Setting, Slice
from backend.planning.state import State
from backend.planning.wording import Wording

Engine = Callable[[Slice, Deadline], list[Step] | None]

MENDING_ROUNDS = 3
MOST_GUARDS_TRIED = 4


class Stuck(Exception):
    """A stage has no plan. That proves nothing about the goal."""

    def __init__(self, errands: Sequence[Errand]) -> None:
        self.subgoals = sorted({errand.subgoal for errand in errands if errand.subgoal is not None})


class Attempt:
    """One try at one choice of a goal's alternatives. It leaves its steps, and the states that they pass through."""

    def __init__(
        self, goal: Goal, choice: Choice, limits: Limits, words: Wording, engine: Engine, deadline: Deadline
    ) -> None:
        self._goal, self._limits = goal, limits
        self._engine, self._deadline = engine, deadline
        self._agenda = Agenda(limits.start, goal, choice)
        errands = self._agenda.errands
        self._lasting = [errand for errand in errands if errand.until == FOR_GOOD]
        parking = Parking(limits, loads_of(limits.start, errands), _literals(self._lasting))
        self._setting = Setting(limits, House(goal, choice, limits), parking)
        self._pending = {errand.number: errand for errand in errands}
        self._kept: list[Errand] = []
        self._chores = Chores(count(len(errands)), words.names)
        self._narrator = Narrator(words)
        self.steps: list[Step] = []
        self.history = [limits.start]

    @property
    def _state(self) -> State:
        return self.history[-1]

    def in_stages(self) -> None:
        errands = self._left(self._agenda.errands)
        for _ in range(MENDING_ROUNDS):
            stages = schedule(self._state, errands, self._limits, self._deadline)
            for stage, following in zip(stages, [*stages[1:], []], strict=False):
                self._pursue(stage, following)
            self._pursue([], [])
            now = Grounder(self._state)
            errands = [replace(e, after=frozenset()) for e in self._lasting if not now.holds(all_of(e.literals))]
            if not errands:
                return
            self._pending = {errand.number: errand for errand in errands}
            self._kept = [errand for errand in self._lasting if errand.number not in self._pending]
        raise Stuck(errands)

    def all_at_once(self) -> None:
        stage = replace(self.whole(), wide=True)
        asked = tuple(_literals(self._lasting)) + tuple(part for part in stage.keep if part.predicate == "carries")
        self._carry_out([stage, replace(stage, guards=()), replace(stage, guards=(), keep=asked)])

    def whole(self) -> Stage:
        """The whole goal as a single stage."""
        state, house, errands = self._state, self._setting.house, self._agenda.errands
        chores = list(self._chores.clearing(state, errands, []))
        for chore in chores:  # it grows, as what is cleared may have something on it too
            chores += self._chores.clearing(state, [chore], [*errands, *chores])
        everything = [*reversed(chores), *errands]
        asked = _literals(self._lasting)
        carried = {part.args[1] for part in asked if is_carrying(part)}
        loads = dict.fromkeys((*state.held(), *loads_of(state, everything)))
        hands = [fact("carries", state.robot.id, load).negated() for load in loads if load not in carried]
        stopped = [part for errand in errands if errand.wait for part in house.after_process(errand.literals)]
        cleared = [part for part in _literals(chores) if part.negated() not in asked]
        keep = (*asked, *cleared, *house.rest(state, self._handled(everything), last=True), *stopped, *hands)
        loose = [part for part in hands if part.args[1] in state.held() or not self._is_put(part.args[1], everything)]
        return Stage(
            tuple(everything), tuple(dict.fromkeys(keep)), self._guards(everything), self._spots(everything, loose)
        )

    def slice(self, stage: Stage) -> Slice:
        return Slice(self._state, stage, self._setting)

    def _pursue(self, errands: Sequence[Errand], following: Sequence[Errand]) -> None:
        errands = self._left(errands)
        if unloading := list(self._chores.unloading(self._state, self._needed())):
            self._pursue_chores(unloading, errands)
        self._clear_for(errands)
        if any(errand.wait for errand in errands):  # nothing is left open while the robot waits
            self._pursue([], errands)
        stage = self._stage(errands, following)
        if not errands and Grounder(self._state).holds(all_of(stage.keep)):
            return
        try:
            self._carry_out([version for version in self._relaxed(stage) if len(errands) < 2 or not version.wide])
        except Stuck:
            if len(errands) < 2:
                raise
            for index, errand in enumerate(errands):  # a wide slice is searched soonest for one errand
                self._pursue([errand], errands[index + 1 :] or following)

    def _clear_for(self, errands: Sequence[Errand]) -> None:
        while chores := list(islice(self._chores.clearing(self._state, errands, errands), MOST_LOADS)):
            self._pursue_chores(chores, errands)

    def _pursue_chores(self, chores: list[Errand], following: Sequence[Errand]) -> None:
        self._pending |= {chore.number: chore for chore in chores}
        self._clear_for(chores)
        self._carry_out(list(self._relaxed(self._stage(chores, following))))

    def _left(self, errands: Sequence[Errand]) -> list[Errand]:
        """Tick off those whose turn has come and that hold as things are."""
        now = Grounder(self._state)
        for errand in errands:
            due = errand.number in self._pending and self._pending.keys().isdisjoint(errand.after)
            if due and now.holds(all_of(conditions_of(self._state, errand.literals, _literals(self._lasting)))):
                if errand.wait and self.steps:
                    self.steps[-1] = replace(self.steps[-1], wait=_added(self.steps[-1].wait, errand.wait))
                    return list(errands)  # its stage still switches the appliance off
                self._tick_off([errand])
        return [errand for errand in errands if errand.number in self._pending]

    def _tick_off(self, errands: Sequence[Errand]) -> None:
        for errand in errands:
            self._pending.pop(errand.number, None)
        self._kept = [e for e in (*self._kept, *errands) if e.until == FOR_GOOD or e.until in self._pending]

    def _needed(self) -> list[str]:
        """The things that may stay in hand."""
        carried = [part.args[1] for part in _literals(self._kept) if is_carrying(part)]
        return [*loads_of(self._state, self._pending.values()), *carried] if self._state.held() else []

    def _stage(self, errands: Sequence[Errand], following: Sequence[Errand]) -> Stage:
        state, house = self._state, self._setting.house
        last = self._pending.keys() <= {errand.number for errand in errands}
        keep = [part for part in self._achievements(errands) if last or not is_about_robot(part)]
        ajar = [fact("isOpen", container).negated() for container in self._needed_open(following)]
        keep += [part for part in house.rest(state, self._handled(errands), last=last) if part not in ajar]
        keep += [part for errand in errands if errand.wait for part in house.after_process(errand.literals)]
        in_hand = (*state.held(), *(part.args[1] for part in _literals(errands) if is_carrying(part)))
        keep += [fact("carries", state.robot.id, load) for load in in_hand if not self._is_put(load, errands)]
        return Stage(tuple(errands), tuple(dict.fromkeys(keep)), self._guards(errands), self._spots(errands, []))

    def _achievements(self, errands: Sequence[Errand]) -> list[Literal]:
        """What is to be true once these errands are done. What they are bound to undo is mended at the end."""
        state, now = self._state, Grounder(self._state)
        loads = set(loads_of(state, errands))
        moving = loads.union(*(state.contents(load) for load in loads))
        awaited = self._pending.keys() - {errand.number for errand in errands}
        earlier = _literals([errand for errand in self._kept if errand.until == FOR_GOOD or errand.until in awaited])
        found = [p for p in earlier if is_about_robot(p) or (now.holds(p) and not self._is_upset(p, loads, moving))]
        found += _literals([errand for errand in errands if errand.until == FOR_GOOD or errand.until in awaited])
        kept, later = [], Assumptions(state)
        for part in reversed(found):
            if not later.against(part):
                later.assume(part)
                kept.append(part)
        return kept[::-1]

    def _is_upset(self, literal: Literal, loads: set[str], moving: set[str]) -> bool:
        if literal.predicate == "isInSpace":
            return literal.args[0] in moving
        return load_of(self._state, literal) in loads

    def _is_put(self, load: str, errands: Sequence[Errand]) -> bool:
        return any(load_of(self._state, part) == load and not is_carrying(part) for part in _literals(errands))

    def _handled(self, errands: Sequence[Errand]) -> list[str]:
        """The things that errands may open or switch."""
        parts = _literals(errands)
        switched = [part.args[0] for part in parts if part.predicate in SWITCHES]
        return [*(container for part in parts for container in containers_of(self._state, part)), *switched]

    def _needed_open(self, errands: Sequence[Errand]) -> Iterator[str]:
        """The containers that had best be left open for the next errands; for a process, only its own appliance."""
        for errand in errands:
            for part in errand.literals:
                if errand.wait:
                    yield from part.args[:1] if part.predicate == "isOpen" else ()
                elif not Grounder(self._state).holds(part):
                    yield from containers_of(self._state, part)

    def _spots(self, errands: Sequence[Errand], more: Sequence[Literal]) -> dict[Literal, Literal]:
        state, parking = self._state, self._setting.parking
        loads = {p: load for p in (*_literals(errands), *more) if (load := load_of(state, p))}
        return {part: spot for part, load in loads.items() if (spot := parking.spot(state, load, part))}

    def _guards(self, errands: Sequence[Errand]) -> tuple[Guard, ...]:
        """None for what these errands must bring about anyway, or for a return to where the robot started."""
        guards, start = [], Grounder(self._limits.start)
        for index, subgoal in enumerate(self._goal.subgoals):
            if earlier := frozenset(n for i in subgoal.after for n in self._agenda.finish[i] if n in self._pending):
                condition = formula_of(subgoal.condition)
                returns = any(map(is_about_robot, literals(condition))) and start.holds(condition)
                if not returns and not any(condition in e.literals for e in errands if e.subgoal != index):
                    guards.append(Guard(condition, earlier))
        return tuple(guards)

    def _relaxed(self, stage: Stage) -> Iterator[Stage]:
        """A later subgoal may come true early if that cannot be avoided."""
        yield stage
        if 1 < len(stage.guards) <= MOST_GUARDS_TRIED:
            yield from (replace(stage, guards=tuple(g for g in stage.guards if g != lost)) for lost in stage.guards)
        yield replace(stage, guards=())
        yield replace(stage, guards=(), wide=True)

    def _carry_out(self, stages: list[Stage]) -> None:
        """The first of these versions of a stage that has a plan."""
        errands = stages[0].errands
        self._deadline.subgoal = errands[0].subgoal if errands else None
        for index, stage in enumerate(stages):
            if stage not in stages[:index] and (steps := self._engine(self.slice(stage), self._deadline)) is not None:
                history = trace(self._state, steps)
                self.steps += self._narrator.told(stage, steps, history)
                self.history += history[1:]
                self._tick_off(errands)
                return
        raise Stuck(errands)


def _literals(errands: Sequence[Errand]) -> list[Literal]:
    return [literal for errand in errands for literal in errand.literals]


def _added(earlier: Wait | None, later: Wait) -> Wait:
    """Two processes that follow each other with no step between."""
    if earlier is None or later.seconds is None:
        return later
    return replace(later, seconds=None if earlier.seconds is None else earlier.seconds + later.seconds)
