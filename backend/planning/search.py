"""A stage as a task for pyperplan's A*. States are bit sets, and a whole route between two stops is one successor."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from typing import NamedTuple, Protocol

from pyperplan.search.a_star import astar_search, ordered_node_weighted_astar

from backend.messages.plan import Step
from backend.planning.deadline import Deadline
from backend.planning.errand import conditions_of
from backend.planning.estimate import Estimate, Need
from backend.planning.formula import Key, all_of, literals
from backend.planning.grounding import FALSE, TRUE, Binding, Grounder, Test, both, ground, mentioned, passes, union
from backend.planning.schema import Effect
from backend.planning.slicing import Candidate, Slice

# A search that has not found the cheapest plan within its expansions starts again, more greedily.
EFFORTS = ((1.0, 400), (1.5, 1500), (3.0, None))
LEAVING_OPEN = 1  # added to a route, so that the robot would rather close a container before it walks away


class Operator(NamedTuple):
    step: Step
    precondition: Test
    add: int
    delete: int
    conditional: tuple[tuple[Test, int, int], ...]
    watched: bool  # it may matter to a constraint, an errand or a guard


class Hop(NamedTuple):
    """One move of a route, and the opening that it takes if it leaves a closed door."""

    move: Operator
    door: int
    opening: Operator | None


class Transition(NamedTuple):
    cost: int
    steps: tuple[Step, ...]


class Node(Protocol):
    state: int
    parent: Node | None
    action: Transition
    g: int


class _Impatient(Exception):
    pass


def search(piece: Slice, deadline: Deadline) -> list[Step] | None:
    """The steps of a stage, or None if its slice has none."""
    task = _Task(piece, deadline)
    for weight, task.expansions in EFFORTS:
        try:
            found: list[Transition] | None = astar_search(task, task.heuristic, ordered_node_weighted_astar(weight))
        except _Impatient:
            continue
        return None if found is None else [step for transition in found for step in transition.steps]
    raise AssertionError("the last effort has no limit")


class _Task:
    def __init__(self, piece: Slice, deadline: Deadline) -> None:
        self._piece, self._state, self._deadline = piece, piece.state, deadline
        self.expansions: int | None = None
        self._candidates: dict[str | None, list[Candidate]] = defaultdict(list)
        for candidate in piece.candidates():
            self._candidates[candidate.place].append(candidate)
        self._ways = piece.ways()
        self._grounder = Grounder(piece.state, self._fluents())
        self._shared: dict[tuple[object, ...], dict[Test, int]] = {}
        self._compile_goal()
        self._anywhere = self._operators(None)
        self._local: dict[str, tuple[list[Operator], list[list[Hop]]]] = {}
        self._hops: dict[tuple[str, str], Hop] = {}

    def _fluents(self) -> Iterator[Key]:
        piece, state, robot = self._piece, self._state, self._state.robot.id
        for place in dict.fromkeys((*piece.stops, *(p for ways in self._ways.values() for way in ways for p in way))):
            yield ("robotIsInSpace", robot, place)
            if place in state.portals and not state.portals[place].is_open:
                yield ("doorIsOpen", place)
        yield from (("isNear", robot, thing) for thing in piece.things)
        yield from (spot.key for load in piece.movers if (spot := state.spot(load)))
        watched = (piece.limits.always, *piece.keep, *(guard.condition for guard in piece.stage.guards))
        yield from (part.key for formula in watched for part in literals(formula) if part.predicate == "isNear")
        for candidate in (c for group in self._candidates.values() for c in group if c.action != "access"):
            yield from self._changes(candidate)

    def _changes(self, candidate: Candidate) -> Iterator[Key]:
        state = self._state
        action = state.domain.actions[candidate.action]
        binding = action.bind(candidate.args)
        for effect in action.effects:
            if not effect.variables:
                yield ground(effect.literal, binding)
            elif action in state.domain.added:
                entities = (*self._piece.things, *self._piece.stops, *(hand.id for hand in state.robot.hands))
                names = [variable.name for variable in effect.variables]
                for values in product(*([e for e in entities if state.is_a(e, v.type)] for v in effect.variables)):
                    yield ground(effect.literal, binding | dict(zip(names, values, strict=True)))

    def _compile_goal(self) -> None:
        piece, grounder, state = self._piece, self._grounder, self._state
        errands = piece.stage.errands
        bit = {errand.number: 1 << (len(grounder.bits) + index) for index, errand in enumerate(errands)}
        never = 1 << (len(grounder.bits) + len(errands))
        self._always = grounder.test(piece.limits.always)
        self._milestones, needs = [], []
        for errand in errands:
            earlier = union(bit.get(number, 0) for number in errand.after)
            test = grounder.test(all_of(conditions_of(state, errand.literals, piece.keep)))
            self._milestones.append((bit[errand.number], earlier, test))
            needs += [Need(part, grounder.test(part), bit[errand.number], earlier) for part in errand.literals]
        needs += [Need(part, test) for part in piece.keep if (test := grounder.test(part)) is not TRUE]
        guards = ((union(bit.get(n, never) for n in g.after), grounder.test(g.condition)) for g in piece.stage.guards)
        self._guards = [(earlier, test) for earlier, test in guards if mentioned(test)]
        end = grounder.test(all_of(conditions_of(state, piece.keep, piece.keep)))
        self._end = end._replace(on=end.on | sum(bit.values()))
        self._to_close = end.off & union(bit for key, bit in grounder.bits.items() if key[0] == "isOpen")
        self._estimate = Estimate(piece, grounder, needs)
        tests = [self._always, *(m[2] for m in self._milestones), *(guard[1] for guard in self._guards)]
        start = sum(bit for key, bit in grounder.bits.items() if state.holds(key))
        self._watched = union(map(mentioned, tests)) if passes(self._always, start) else -1
        self._hopeless = end is FALSE or any(test is FALSE for *_, test in self._milestones)
        self.initial_state = self._progressed(start)

    def goal_reached(self, bits: int) -> bool:
        return passes(self._end, bits)

    def heuristic(self, node: Node) -> int:
        if node.parent is not None:  # pyperplan counts steps, and reads g only after this call: make it the cost
            node.g = node.parent.g + node.action.cost
        return self._estimate(node.state)

    def get_successor_states(self, bits: int) -> Iterator[tuple[Transition, int]]:
        self._deadline.left()
        if self._hopeless:
            return
        if self.expansions is not None:
            self.expansions -= 1
            if self.expansions < 0:
                raise _Impatient
        operators, routes = self._at(self._estimate.place(bits))
        for operator in operators:
            on, off, _ = operator.precondition
            if bits & on == on and not bits & off and (after := self._apply(operator, bits)) is not None:
                yield Transition(operator.step.cost, (operator.step,)), after
        for route in routes:
            if followed := self._follow(route, bits):
                yield followed

    def _follow(self, route: list[Hop], bits: int) -> tuple[Transition, int] | None:
        steps, untidiness = [], LEAVING_OPEN * bool(bits & self._to_close)
        for move, door, opening in route:
            for operator in (opening, move) if opening and not bits & door else (move,):
                if (after := self._apply(operator, bits)) is None:
                    return None
                bits = after
                steps.append(operator.step)
        return Transition(untidiness + sum([step.cost for step in steps]), tuple(steps)), bits

    def _apply(self, operator: Operator, bits: int) -> int | None:
        _, precondition, add, delete, conditional, watched = operator
        if not passes(precondition, bits):
            return None
        for test, more, fewer in conditional:
            if passes(test, bits):
                add, delete = add | more, delete | fewer
        after = bits & ~delete | add
        if not watched:
            return after
        if not passes(self._always, after):
            return None
        after = self._progressed(after)
        for earlier, test in self._guards:
            if after & earlier != earlier and passes(test, after) and not passes(test, bits):
                return None
        return after

    def _progressed(self, bits: int) -> int:
        for bit, earlier, test in self._milestones:
            if not bits & bit and bits & earlier == earlier and passes(test, bits):
                bits |= bit
        return bits

    def _at(self, place: str) -> tuple[list[Operator], list[list[Hop]]]:
        """What can be done at a stop is grounded when the search first gets there."""
        if place not in self._local:
            routes = [[self._hop(*step) for step in pairwise(path)] for path in self._ways[place]]
            self._local[place] = (self._operators(place) + self._anywhere, routes)
        return self._local[place]

    def _hop(self, start: str, end: str) -> Hop:
        if (start, end) not in self._hops:
            robot, door = self._state.robot.id, self._grounder.bits.get(("doorIsOpen", start), 0)
            opening = self._operator(Candidate("open-door", (robot, start))) if door else None
            self._hops[start, end] = Hop(self._operator(Candidate("move", (robot, start, end))), door, opening)
        return self._hops[start, end]

    def _operators(self, place: str | None) -> list[Operator]:
        operators = map(self._operator, self._candidates[place])
        return [operator for operator in operators if operator.precondition is not FALSE]

    def _operator(self, candidate: Candidate) -> Operator:
        grounder, action = self._grounder, self._state.domain.actions[candidate.action]
        binding = action.bind(candidate.args)
        precondition = grounder.test(action.precondition, binding)
        if candidate.also:
            precondition = both([precondition, *map(grounder.test, candidate.also)])
        add = delete = touched = 0
        conditional = []
        for effect in action.effects if precondition is not FALSE else ():
            for test, bits in self._masks(effect, binding):
                more, fewer = (bits, 0) if effect.literal.positive else (0, bits)
                touched |= bits
                if test is TRUE:
                    add, delete = add | more, delete | fewer
                else:
                    conditional.append((test, more, fewer))
        watched = self._watched < 0 or bool(touched & self._watched)
        step = Step(action.name, candidate.args, action.cost)
        return Operator(step, precondition, add, delete, tuple(conditional), watched)

    def _masks(self, effect: Effect, binding: Binding) -> Iterable[tuple[Test, int]]:
        """The bits that an effect changes, by condition. Many operators share a quantified effect."""
        grounder = self._grounder
        if not effect.variables and not effect.condition:
            return ((TRUE, grounder.bits.get(ground(effect.literal, binding), 0)),)
        key = (id(effect), *map(binding.get, effect.terms))
        if key not in self._shared:
            masks = self._shared[key] = defaultdict(int)
            for test, atom in grounder.changes(effect, binding):
                if atom in grounder.bits:
                    masks[test] |= grounder.bits[atom]
        return self._shared[key].items()
