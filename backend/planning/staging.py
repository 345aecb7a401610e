"""Works through an agenda stage by stage, keeping what earlier stages achieved."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from backend.messages.goal import Goal
from backend.messages.plan import Step
from backend.planning.agenda import Agenda
from backend.planning.choice import Choice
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
    spot_of,
)
from backend.planning.formula import Literal, all_of, fact, formula_of
from backend.planning.grounding import Grounder
from backend.planning.house import House
from backend.planning.limits import Limits
from backend.planning.narration import Narrator
from backend.planning.parking import Parking
from backend.planning.replay import trace
from backend.planning.schedule import MOST_LOADS, schedule
from backend.planning.slicing import Setting, Slice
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
        self._goal, self._limits, self._words = goal, limits, words
        self._engine, self._deadline = engine, deadline
        self._agenda = Agenda(limits.start, goal, choice)
        errands = self._agenda.errands
        self._lasting = [errand for errand in errands if errand.until == FOR_GOOD]
        parking = Parking(limits, loads_of(limits.start, errands), _literals(self._lasting))
        self._setting = Setting(limits, House(goal, choice, limits), parking)
        self._pending = {errand.number: errand for errand in errands}
        self._kept: list[Errand] = []
        self._numbers = count(len(errands))
        self._roads = limits.roads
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
        chores = list(self._clearing(errands, []))
        for chore in chores:  # it grows, as what is cleared may have something on it too
            chores += self._clearing([chore], [*errands, *chores])
        everything = [*reversed(chores), *errands]
        asked = _literals(self._lasting)
        carried = {part.args[1] for part in asked if is_carrying(part)}
        loads = dict.fromkeys((*state.held(), *loads_of(state, everything)))
        hands = [fact("carries", state.robot.id, load).negated() for load in loads if load not in carried]
        stopped = [part for errand in errands if errand.wait for part in house.after_process(errand.literals)]
        keep = (*asked, *house.rest(state, self._handled(everything), last=True), *stopped, *hands)
        loose = [part for part in hands if part.args[1] in state.held() or not self._is_put(part.args[1], everything)]
        return Stage(tuple(everything), tuple(dict.fromkeys(keep)), self._guards(), self._spots(everything, loose))

    def slice(self, stage: Stage) -> Slice:
        self._roads = self._roads.at(self._state)
        return Slice(self._state, stage, self._setting, self._roads)

    def _pursue(self, errands: Sequence[Errand], following: Sequence[Errand]) -> None:
        errands = self._left(errands)
        while chores := [*self._unloading(), *self._clearing(errands, errands)][:MOST_LOADS]:
            self._pending |= {chore.number: chore for chore in chores}
            self._pursue_chores(chores, errands)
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

    def _pursue_chores(self, chores: list[Errand], following: Sequence[Errand]) -> None:
        while deeper := list(self._clearing(chores, chores))[:MOST_LOADS]:
            self._pending |= {chore.number: chore for chore in deeper}
            self._pursue_chores(deeper, chores)
        self._carry_out(list(self._relaxed(self._stage(chores, following))))

    def _left(self, errands: Sequence[Errand]) -> list[Errand]:
        """Tick off those whose turn has come and that hold as things are."""
        now = Grounder(self._state)
        for errand in errands:
            due = errand.number in self._pending and self._pending.keys().isdisjoint(errand.after)
            if due and now.holds(all_of(conditions_of(self._state, errand.literals, _literals(self._lasting)))):
                if errand.wait and self.steps:
                    self.steps[-1] = replace(self.steps[-1], wait=self.steps[-1].wait or errand.wait)
                    return list(errands)  # its stage still switches the appliance off
                self._tick_off([errand])
        return [errand for errand in errands if errand.number in self._pending]

    def _tick_off(self, errands: Sequence[Errand]) -> None:
        for errand in errands:
            self._pending.pop(errand.number, None)
        self._kept = [e for e in (*self._kept, *errands) if e.until == FOR_GOOD or e.until in self._pending]

    def _unloading(self) -> Iterator[Errand]:
        """Put down whatever is in hand and has no further use."""
        held = self._state.held()
        needed = loads_of(self._state, self._pending.values()) if held else []
        needed += [part.args[1] for part in _literals(self._kept) if is_carrying(part)]
        for load in held:
            if load not in needed:
                literal = fact("carries", self._state.robot.id, load).negated()
                yield Errand(next(self._numbers), (literal,), None, why="it is not needed any more")

    def _clearing(self, errands: Sequence[Errand], beside: Sequence[Errand]) -> Iterator[Errand]:
        """Take away what lies on a load, and a load's target if that is inside it."""
        state, name = self._state, self._words.names.of
        now, busy = Grounder(state), set(loads_of(state, beside))
        for errand in errands:
            for literal in errand.literals:
                load, spot = load_of(state, literal), spot_of(state, literal)
                if load is None or (now.holds(literal) and (errand.wait or not errand.after)):
                    continue
                trapped = [t for t in spot.args[1:] if t in state.contents(load)] if spot else []
                for thing in dict.fromkeys((*(() if load in state.held() else state.cover(load)), *trapped)):
                    if thing not in busy and (resting := state.spot(thing)):
                        busy.add(thing)
                        why = f"it is in the way of moving {name(load)}"
                        yield Errand(next(self._numbers), (resting.negated(),), errand.subgoal, why=why)

    def _stage(self, errands: Sequence[Errand], following: Sequence[Errand]) -> Stage:
        state, house = self._state, self._setting.house
        numbers = {errand.number for errand in errands}
        last = numbers.issuperset(self._pending)
        loads = set(loads_of(state, errands))
        moving = loads.union(*(state.contents(load) for load in loads))
        self._kept = [
            errand
            for errand in self._kept
            if errand.until in numbers or not any(self._is_upset(part, loads, moving) for part in errand.literals)
        ]
        staying = [
            e for e in (*self._kept, *errands) if e.until == FOR_GOOD or e.until in self._pending.keys() - numbers
        ]
        keep = [part for part in _literals(staying) if last or not is_about_robot(part)]
        wanted = set(self._handled(following, inside=True))
        rest = house.rest(state, self._handled(errands), last=last)
        keep += [part for part in rest if part.predicate != "isOpen" or part.args[0] not in wanted]
        keep += [part for errand in errands if errand.wait for part in house.after_process(errand.literals)]
        in_hand = (*state.held(), *(part.args[1] for part in _literals(errands) if is_carrying(part)))
        keep += [fact("carries", state.robot.id, load) for load in in_hand if not self._is_put(load, errands)]
        return Stage(tuple(errands), tuple(dict.fromkeys(keep)), self._guards(), self._spots(errands, []))

    def _is_upset(self, literal: Literal, loads: set[str], moving: set[str]) -> bool:
        """Whether a stage is bound to undo an achievement, which is then mended at the end."""
        if literal.predicate == "isInSpace":
            return literal.args[0] in moving
        return load_of(self._state, literal) in loads

    def _is_put(self, load: str, errands: Sequence[Errand]) -> bool:
        return any(load_of(self._state, part) == load and not is_carrying(part) for part in _literals(errands))

    def _handled(self, errands: Sequence[Errand], *, inside: bool = False) -> list[str]:
        """The things that errands may open or switch; with `inside`, those that had best be left open for them."""
        state = self._state
        parts = [part for errand in errands for part in errand.literals]
        switched = [part.args[0] for part in parts if part.predicate in ("isOpen", "isSwitchedOn")]
        if inside and not any(errand.wait for errand in errands):
            switched = []
        return [*(container for part in parts for container in containers_of(state, part)), *switched]

    def _spots(self, errands: Sequence[Errand], more: Sequence[Literal]) -> dict[Literal, Literal]:
        state, parking = self._state, self._setting.parking
        vague = {p: load for p in (*_literals(errands), *more) if not p.positive and (load := load_of(state, p))}
        return {part: spot for part, load in vague.items() if (spot := parking.spot(state, load, part))}

    def _guards(self) -> tuple[Guard, ...]:
        guards, moments = [], (Grounder(self._limits.start), Grounder(self._state))
        for subgoal in self._goal.subgoals:
            earlier = frozenset(n for index in subgoal.after for n in self._agenda.finish[index] if n in self._pending)
            if earlier and not any(moment.holds(formula_of(subgoal.condition)) for moment in moments):
                guards.append(Guard(formula_of(subgoal.condition), earlier))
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
