"""Restrictions as conditions that must always hold."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from backend.agents.explorer import Grounding
from backend.agents.goals.conditions import all_of, any_of, carried, in_state, robot_at
from backend.agents.grounding.agenda import Errand
from backend.agents.grounding.bounds import Bound
from backend.agents.lookup import features
from backend.language.wording import STATES, listed
from backend.messages.goal import And, Atom, Condition, Constraint, Not, Or
from backend.messages.request import Act, Limit, Restriction, State
from backend.messages.scene import Affordance, Scene
from backend.world.naming import Names

_NAMED = 3  # more than this are called by the operator's words
_MOST_SPARED = 200


class Constraints:
    def __init__(self, grounding: Grounding, scene: Scene, names: Names) -> None:
        self._grounding, self._scene, self._names = grounding, scene, names
        lifting = (errand for errand in grounding.errands if errand.spots or errand.task.act == Act.HOLD)
        self._loads = list(dict.fromkeys(errand.subject for errand in lifting))

    def of(self, bound: Bound) -> Iterator[Constraint]:
        scene, restriction = self._scene, bound.restriction
        match restriction.limit:
            case Limit.AVOID if places := self._avoided(bound):
                verb = "Do not use" if places[0] in scene.portals else "Stay out of"
                away = all_of([Not(robot_at(scene, place)) for place in places])
                yield Constraint(away, f"{verb} {called(restriction, places, self._names, 'or')}")
            case Limit.SPARE | Limit.LEAVE if spared := self._spared(bound):
                untouched = all_of([part for id in spared for part in self._untouched(id, restriction.limit)])
                yield Constraint(untouched, f"Leave {called(restriction, spared, self._names, 'and')} alone")
            case Limit.KEEP if state := restriction.state:
                yield from self._kept(bound, state)
            case Limit.FREE_HAND if restriction.hand and (loads := self._loads_of_one_hand(restriction)):
                yield from self._in_the_other_hand(restriction.hand, loads)
            case Limit.FREE_HAND if len(scene.robot.hands) > 1:
                yield self._free_hand(restriction.hand)
            case Limit.ONE_AT_A_TIME if len(self._loads) > 1:
                pairs = combinations([carried(scene, id) for id in self._loads], 2)
                yield Constraint(all_of([Not(And(pair)) for pair in pairs]), "Carry one thing at a time")
            case Limit.BOTH_HANDS if gripped := list(self._in_both_hands()):
                yield Constraint(all_of(gripped), "Carry with both hands")

    def keeping(self, id: str, state: State) -> Constraint:
        return Constraint(in_state(self._scene, id, state), f"Keep {self._names.of(id)} {STATES.get(state, state)}")

    def _kept(self, bound: Bound, state: State) -> Iterator[Constraint]:
        if any(lifts(bound, errand, self._scene) for errand in self._grounding.errands):
            return
        yield from (self.keeping(id, state) for id in bound.ids if features.is_in_state(self._scene, id, state))
        if state == State.CLOSED:
            yield from (self._unused(id) for id in bound.ids if self._is_shut_first(id))

    def _is_shut_first(self, id: str) -> bool:
        """As in "close the door and don't open it again"."""
        if id not in self._scene.portals or not self._grounding.errands:
            return False
        first = self._grounding.errands[0]
        return first.subject == id and first.task.state == State.CLOSED

    def _unused(self, door: str) -> Constraint:
        return Constraint(Not(robot_at(self._scene, door)), f"Do not use {self._names.of(door)}")

    def _free_hand(self, side: str) -> Constraint:
        hands = [hand.id for hand in self._scene.robot.hands]
        free = [hand for hand in hands if side in hand.lower()] or hands
        label = f"Keep {f'the {side}' if len(free) == 1 else 'one'} hand free"
        return Constraint(any_of([Atom("isEmpty", (hand,)) for hand in free]), label)

    def _loads_of_one_hand(self, restriction: Restriction) -> list[str]:
        """Where one task is for the left hand and another for the right, the things of the task that it was said of."""
        sides = [bound.restriction.hand for bound in self._grounding.bounds if bound.restriction.hand]
        lifting = [errand for errand in self._grounding.errands if errand.subject in self._loads]
        tasks = list(dict.fromkeys(errand.task for errand in lifting))
        if not len(set(sides)) == len(sides) == len(tasks) == 2:
            return []
        return [errand.subject for errand in lifting if errand.task == tasks[sides.index(restriction.hand)]]

    def _in_the_other_hand(self, side: str, loads: list[str]) -> Iterator[Constraint]:
        hands = [hand.id for hand in self._scene.robot.hands if side in hand.id.lower()]
        for id in dict.fromkeys(loads):
            elsewhere = all_of([Not(Atom("holds", (hand, id))) for hand in hands])
            yield Constraint(elsewhere, f"Do not carry {self._names.of(id)} in the {side} hand")

    def _in_both_hands(self) -> Iterator[Condition]:
        scene = self._scene
        for id in (id for id in self._loads if Affordance.BIMANUAL in scene.things[id].affordances):
            yield Or((Not(carried(scene, id)), And(tuple(Atom("holds", (hand.id, id)) for hand in scene.robot.hands))))

    def _avoided(self, bound: Bound) -> Sequence[str]:
        """A mere remark ("the hall is wet") gives way to an order that needs the place."""
        if not bound.restriction.implied:
            return bound.ids
        ways = (other.ids for other in self._grounding.bounds if other.restriction.limit == Limit.PASS)
        needed = [id for errand in self._grounding.errands for id in errand.involves]
        places = set(map(self._scene.place_of, [*needed, *(ids[0] for ids in ways if len(ids) == 1)]))
        return [id for id in bound.ids if id not in places]

    def _spared(self, bound: Bound) -> Sequence[str]:
        """Of several, as in "don't touch the others", only those that were not asked for."""
        used = {errand.subject for errand in self._grounding.errands}
        is_firm = (len(bound.ids) == 1 or used.issuperset(bound.ids)) and not bound.restriction.implied
        return bound.ids if is_firm else [id for id in bound.ids if id not in used][:_MOST_SPARED]

    def _untouched(self, id: str, limit: Limit) -> Iterator[Condition]:
        thing = self._scene.things[id]
        yield Not(carried(self._scene, id))
        if limit == Limit.SPARE and Affordance.SWITCHABLE in thing.affordances:
            yield in_state(self._scene, id, State.ON if thing.is_on else State.OFF)
        if limit == Limit.SPARE and Affordance.OPENABLE in thing.affordances:
            yield in_state(self._scene, id, State.OPEN if thing.is_open else State.CLOSED)


def lifts(ban: Bound, errand: Errand, scene: Scene) -> bool:
    """Whether the ban holds only until the errand is done: "don't start it before the door is shut"."""
    restriction = ban.restriction
    theme, subject = errand.task.theme, restriction.subject
    if "yet" in restriction.words and theme and subject and theme.at < subject.at:
        return False
    is_opposed = restriction.state is not None and errand.task.state == restriction.state.opposite
    opened = {*errand.involves[1:], *(holder.id for holder in scene.holders(errand.subject))} if errand.spots else set()
    needs_it_open = restriction.state == State.CLOSED and not opened.isdisjoint(ban.ids)
    return restriction.implied and (needs_it_open or (is_opposed and errand.subject in ban.ids))


def called(restriction: Restriction, ids: Sequence[str], names: Names, joint: str) -> str:
    if len(ids) <= _NAMED or restriction.subject is None:
        return listed([*map(names.of, ids)], joint)
    return f"{restriction.subject.words} ({len(ids)} in all)"
