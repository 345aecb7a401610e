"""The house rules, as they bear on one goal. What the operator asks for explicitly stands against them."""

from collections.abc import Iterable, Iterator

from backend.messages.goal import Goal
from backend.planning.choice import Choice
from backend.planning.formula import Key, Literal, fact, required
from backend.planning.limits import Limits
from backend.planning.replay import is_lasting
from backend.planning.state import State
from backend.world.processes import HouseRule, house_rules, runs_a_cycle


class House:
    def __init__(self, goal: Goal, choice: Choice, limits: Limits) -> None:
        self._start = limits.start
        self._limits = limits
        lasting = {part for i, parts in enumerate(choice) if is_lasting(goal, i) for part in parts}
        self._moments = [lasting | set(required(limits.always))]
        self._moments += [set(parts) for i, parts in enumerate(choice) if not is_lasting(goal, i)]
        self._wanted = {part.key for part in lasting if part.positive}
        self._timed = {
            part.key
            for subgoal, parts in zip(goal.subgoals, choice, strict=True)
            if not subgoal.wait and (subgoal.after or not subgoal.lasting)
            for part in parts
        }

    def bars(self, action: str, thing: str) -> list[Literal]:
        """What the rules add to the precondition of an action on a thing."""
        rules = [rule for rule in house_rules() if rule.action == action and self._applies(rule, thing)]
        effects = self._start.domain.actions[action].effects if rules else ()
        outcome = {fact(effect.literal.predicate, thing) for effect in effects if effect.literal.positive}
        barring = [fact(rule.unless, thing) for rule in rules]
        return [part.negated() for part in barring if not any(outcome | {part} <= asked for asked in self._moments)]

    def rest(self, state: State, things: Iterable[str], *, last: bool) -> list[Literal]:
        """How things are to be left: those about to be handled, and those that the plan has opened or switched on.

        A state that the goal gives a time for is left alone until the end.
        """
        found = [part for thing in things for part in self._restorable(thing)]
        found = [part for part in found if not state.holds(part.key) or part.negated() in self._moments[0]]
        return self._restored((*found, *self._disturbed(state)), () if last else self._timed)

    def after_process(self, literals: Iterable[Literal]) -> list[Literal]:
        """An appliance that was on and runs no cycle, like a fridge, stays on."""
        start = self._start
        running = [part for part in literals if part.positive and part.args and part in self._restorable(part.args[0])]
        return self._restored(
            [part for part in running if not start.holds(part.key) or runs_a_cycle(start.thing(part.args[0]).category)]
        )

    def _restored(self, atoms: Iterable[Literal], spared: Iterable[Key] = ()) -> list[Literal]:
        left = self._wanted.union(spared)
        undone = (atom.negated() for atom in dict.fromkeys(atoms) if atom.key not in left)
        return [literal for literal in undone if self._limits.allow(literal)]

    def _disturbed(self, state: State) -> Iterator[Literal]:
        for thing in state.changed.values():
            for part in self._restorable(thing.id) if thing.is_open or thing.is_on else ():
                reopened = part.predicate == "isOpen" and any(part.negated() in asked for asked in self._moments[1:])
                if state.holds(part.key) and (reopened or not self._start.holds(part.key)):
                    yield part

    def _restorable(self, thing: str) -> list[Literal]:
        return [fact(rule.restores, thing) for rule in house_rules() if rule.restores and self._applies(rule, thing)]

    def _applies(self, rule: HouseRule, thing: str) -> bool:
        return self._start.is_thing(thing) and rule.applies_to(self._start.thing(thing).category)
