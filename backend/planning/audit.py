"""What an operator checks before approving a plan: what it changes, and that it keeps each constraint."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from backend.messages.goal import Constraint, Goal
from backend.messages.plan import Plan
from backend.messages.scene import Placement, Scene
from backend.planning.domain import domain
from backend.planning.formula import Literal, fact, formula_of, literals
from backend.planning.grounding import Grounder
from backend.planning.limits import Limits
from backend.planning.replay import trace
from backend.planning.state import State
from backend.planning.wording import Wording
from backend.world.naming import Names
from backend.world.prose import capitalised, listed, sentence


class Difference(Struct, frozen=True):
    """One row of a before-and-after table."""

    entity: str
    name: str
    before: str
    after: str


class Evidence(Struct, frozen=True):
    """Why a constraint holds, and the steps to look at to see it."""

    constraint: int
    label: str
    holds: bool
    text: str
    steps: tuple[int, ...]  # indices into the plan's steps: those that could have broken it, or the one that does


def differences(scene: Scene, plan: Plan) -> tuple[Difference, ...]:
    """Everything that is not as it was when the plan ends, including what is carried along inside a load."""
    start = State(scene, domain())
    end, words = trace(start, plan.steps)[-1], Wording(start.domain, Names(scene))
    things = dict.fromkeys(x for thing in end.changed for x in (thing, *end.contents(thing)))
    entities = (*things, *(portal.id for portal in end.changed_portals()), scene.robot.id)
    rows = [
        Difference(entity, capitalised(words.names.short(entity)), before, after)
        for entity in entities
        for before, after in zip(_aspects(start, entity, words), _aspects(end, entity, words), strict=True)
        if before != after
    ]
    for key in sorted(start.extra ^ end.extra):
        now, entity = Literal(key[0], key[1:], key in end.extra), (*key[1:], scene.robot.id)[0]
        name = capitalised(words.names.short(entity))
        rows.append(Difference(entity, name, words.statement(now.negated()), words.statement(now)))
    return tuple(rows)


def evidence(scene: Scene, plan: Plan) -> tuple[Evidence, ...]:
    """One for each constraint, from a replay of the plan."""
    history = trace(State(scene, domain()), plan.steps)
    words = Wording(history[0].domain, Names(scene))
    return tuple(_evidence(index, rule, plan, history, words) for index, rule in enumerate(plan.goal.constraints))


def no_go(scene: Scene, goal: Goal) -> frozenset[str]:
    """The places that the goal's constraints keep the robot out of."""
    return Limits(State(scene, domain()), goal.constraints).roads.no_go


def _aspects(state: State, entity: str, words: Wording) -> Iterator[str]:
    if entity in state.portals:
        yield "open" if state.portals[entity].is_open else "closed"
        yield "locked" if state.portals[entity].is_locked else "unlocked"
    elif state.is_thing(entity):
        yield _whereabouts(state, entity, words)
        yield "open" if state.thing(entity).is_open else "closed"
        yield "on" if state.thing(entity).is_on else "off"
    else:
        yield f"in {words.names.of(state.robot.place)}"


def _whereabouts(state: State, entity: str, words: Wording) -> str:
    thing, name = state.thing(entity), words.names.of
    if thing.placement is Placement.HELD:
        return "held by the robot"
    if thing.placement is Placement.FLOOR:
        return f"on the floor of {name(thing.parent)}"
    chain = [thing, *state.holders(entity)]
    holders = [f"{'in' if inner.placement is Placement.INSIDE else 'on'} {name(inner.parent)}" for inner in chain[:-1]]
    return f"{' '.join(holders)} in {name(state.place_of(entity))}"


def _evidence(index: int, rule: Constraint, plan: Plan, history: Sequence[State], words: Wording) -> Evidence:
    formula = formula_of(rule.condition)
    label = rule.label or capitalised(words.statement(formula))
    broken = [i for i, state in enumerate(history[1:]) if not Grounder(state).holds(formula)]
    if broken:
        return Evidence(index, label, False, f"Step {broken[0] + 1} breaks it.", (broken[0],))
    predicates = {part.predicate for part in literals(formula)}
    steps = tuple(i for i in range(len(plan.steps)) if _bears_on(predicates, history[i], history[i + 1]))
    named = [arg for part in literals(formula) for arg in part.args]
    return Evidence(index, label, True, sentence(_grounds(predicates, named, plan, history, words)), steps)


def _bears_on(predicates: set[str], before: State, after: State) -> bool:
    """Whether a step changes the kind of thing that a constraint is about."""
    kinds = {
        ("robotIsInSpace", "isInSpace"): before.robot.place != after.robot.place,
        ("isEmpty", "holds", "carries", "isInSpace", "isOnFloorOf", "isInsideOf", "isOntopOf"): (
            before.robot.hands != after.robot.hands
        ),
        ("isNear",): before.robot.near != after.robot.near,
        ("doorIsOpen", "isLocked"): before.portals is not after.portals,
    }
    changed = {predicate for group, differs in kinds.items() if differs for predicate in group}
    changed |= {key[0] for key in before.extra ^ after.extra}
    for atom in (fact(predicate, thing) for predicate in ("isOpen", "isSwitchedOn") for thing in after.changed):
        changed |= {atom.predicate} if before.holds(atom.key) != after.holds(atom.key) else set()
    return not changed.isdisjoint(predicates)


def _grounds(predicates: set[str], named: list[str], plan: Plan, history: Sequence[State], words: Wording) -> str:
    name, start = words.names.of, history[0]
    things = [entity for entity in dict.fromkeys(named) if start.is_thing(entity)]
    if not plan.steps:
        return "the plan has no steps"
    if predicates == {"robotIsInSpace"}:
        rooms = dict.fromkeys(state.robot.place for state in history[1:] if state.robot.place in start.origin.spaces)
        return f"the robot enters only {listed([name(room) for room in rooms or [history[-1].robot.place]])}"
    if predicates == {"isEmpty"}:
        hands = dict.fromkeys(hand.id for state in history[1:] for hand in state.robot.hands if hand.holds)
        return f"the robot lifts only with {listed([name(hand) for hand in hands])}" if hands else "nothing is lifted"
    if things and all(history[-1].changed.keys().isdisjoint((x, *(h.id for h in start.holders(x)))) for x in things):
        return f"no step moves, opens or switches {listed([name(thing) for thing in things], 'or')}"
    return f"it was checked after each of the {len(plan.steps)} steps" if plan.steps[1:] else "it holds after the step"
