"""Seeing the purpose in steps that were spelt out: "open it, put it in, turn it on, take it out" is one process."""

from msgspec.structs import replace

from backend.agents.grounding.agenda import Errand
from backend.agents.lookup.abilities import HOLDING, Spot, can_run, process_named
from backend.messages.request import Act, State
from backend.messages.scene import Affordance, Placement, Scene
from backend.world.processes import loading, processes, runs_a_cycle

_POWER = (State.ON, State.OFF)


def routine(errands: list[Errand], scene: Scene) -> list[Errand]:
    """The errands in order, without those that only say how another is done."""
    errands = _with_processes(_carried_along(sorted(errands, key=lambda errand: errand.task.stage), scene), scene)
    return [errand for index, errand in enumerate(errands) if not _is_a_means(errand, index, errands, scene)]


def _carried_along(errands: list[Errand], scene: Scene) -> list[Errand]:
    """After "pick up the mug and come to the hall", the mug is left in the hall."""
    if not errands or errands[-1].task.act != Act.GO:
        return errands
    room = Spot(scene.place_of(errands[-1].subject))
    put_down = {errand.subject for errand in errands if errand.spots}

    def delivered(errand: Errand) -> Errand:
        is_fetched = errand.task.act == Act.HOLD and errand.subject not in put_down and errand.task.verb != "hold"
        return Errand(replace(errand.task, act=Act.MOVE), errand.subject, (room,)) if is_fetched else errand

    return [delivered(errand) for errand in errands]


def _with_processes(errands: list[Errand], scene: Scene) -> list[Errand]:
    """Switching on what was just loaded is a process if the load then comes out, or the appliance is stopped."""
    processed = {errand.spots[0].holder for errand in errands if errand.task.act == Act.PROCESS and errand.spots}
    result: list[Errand] = []
    for index, errand in enumerate(errands):
        task, later = errand.task, errands[index + 1 :]
        is_a_start = task.state == State.ON and errand.subject not in processed
        loads = _loads(errand, result, later, scene) if is_a_start else []
        if loads and _comes_to_an_end(errand, loads, later):
            run = replace(task, act=Act.PROCESS, state=None, verb="run")
            result += [Errand(run, load.subject, load.spots) for load in loads]
        elif verb := _implied_process(errand, errands, later, scene):
            result += [errand, errand._replace(task=replace(task, act=Act.PROCESS, verb=verb))]
        else:
            result.append(errand)
    return result


def _loads(start: Errand, earlier: list[Errand], later: list[Errand], scene: Scene) -> list[Errand]:
    """What has been put in the appliance; or else, if it is "run", what was in it and is wanted afterwards."""
    resting = {errand.subject: errand for errand in earlier if errand.spots}
    loads = [load for load in resting.values() if load.spots[0].holder == start.subject]
    if loads or start.task.verb not in ("run", "start"):
        return loads
    wanted = {errand.subject for errand in later}
    things = (scene.things[id] for id in scene.children(start.subject) if id in wanted)
    return [Errand(start.task, thing.id, (Spot.of(thing),)) for thing in things if thing.placement == Placement.INSIDE]


def _comes_to_an_end(start: Errand, loads: list[Errand], later: list[Errand]) -> bool:
    is_unloaded = any(other.task.act != Act.SET and other.subject == load.subject for other in later for load in loads)
    is_timed = bool(start.task.seconds) or start.task.verb == "run"
    return is_unloaded or is_timed or _sets(later, start.subject, State.OFF)


def _implied_process(errand: Errand, errands: list[Errand], later: list[Errand], scene: Scene) -> str:
    """Nobody has a thing put in the oven for a time, or to warm, or only to come out again, unless it is to run."""
    task = errand.task
    appliance = scene.things.get(errand.spots[0].holder) if task.act == Act.MOVE and errand.spots else None
    if appliance is None or errand.spots[0].placement != loading(appliance.category):
        return ""
    its_tasks = (other.task for other in errands if appliance.id in other.involves)
    served = [process for process in processes() if can_run(process, appliance.category)]
    if not served or any(other.act == Act.PROCESS or other.state in _POWER for other in its_tasks):
        return ""
    has_a_cycle = runs_a_cycle(appliance.category)
    if has_a_cycle and process_named(task.purpose) in served:
        return task.purpose
    comes_out = any(other.subject == errand.subject and other.spots not in ((), errand.spots) for other in later)
    if task.seconds or (comes_out and errand.spots[0].placement == Placement.INSIDE):
        return "run" if has_a_cycle else served[0].name
    return ""


def _is_a_means(errand: Errand, index: int, errands: list[Errand], scene: Scene) -> bool:
    task, id, later = errand.task, errand.subject, errands[index + 1 :]
    runs = [other for other in errands if other.task.act == Act.PROCESS and other.spots]
    if task.act == Act.LEAVE:  # it is overtaken by going anywhere afterwards
        return any(other.spots or other.task.act == Act.GO for other in later)
    if task.act == Act.HOLD:
        if any(_must_precede_the_lifting(other, errand) for other in errands[:index]):
            return False
        return any(other.subject == id and other.spots for other in (later if task.verb in HOLDING else errands))
    if task.act == Act.MOVE:
        return any((run.subject, run.spots) == (id, errand.spots) for run in runs)
    if task.act != Act.SET or (task.stays and task.verb != "keep"):
        return False
    is_used_later = any(_uses(other, id, scene) for other in later)
    if any(run.spots[0].holder == id for run in runs):  # the house rules already close it and stop it
        is_last_of_all = not is_used_later and all(other.subject != id for other in later)
        return not (task.state == State.OPEN and is_last_of_all and any(run in errands[:index] for run in runs))
    return task.state == State.OPEN and is_used_later and not _sets(later, id, State.CLOSED)


def _must_precede_the_lifting(setting: Errand, lifting: Errand) -> bool:
    """As in "close it before you pick it up"."""
    return (
        setting.task.act == Act.SET and setting.subject == lifting.subject and setting.task.stage < lifting.task.stage
    )


def _sets(errands: list[Errand], id: str, state: State) -> bool:
    return any(errand.subject == id and errand.task.state == state for errand in errands)


def _uses(errand: Errand, container: str, scene: Scene) -> bool:
    """Whether it puts something into the container, or takes something that may be in it."""
    if errand.task.act not in (Act.MOVE, Act.HOLD, Act.PROCESS) or errand.subject not in scene.things:
        return False
    if errand.subject == container:
        return False
    was_inside = any(holder.id == container for holder in scene.holders(errand.subject))
    can_hold = container not in scene.things or Affordance.CONTAINMENT in scene.things[container].affordances
    may_be_inside = can_hold and bool(errand.task.theme and errand.task.theme.pronoun)
    return was_inside or may_be_inside or any(spot.holder == container for spot in errand.spots)
