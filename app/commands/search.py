"""`forethought search`: look for something that is not on the map, in the simulator or in a recorded log."""

import argparse
import sys
from contextlib import ExitStack, redirect_stdout
from datetime import datetime
from pathlib import Path

from msgspec import json, structs

from app.terminal import add_scene_option, named_scene, show, show_json
from backend.messages.errors import InputError
from backend.messages.observation import Observation
from backend.messages.scene import Scene
from backend.messages.search import SearchRequest, Simulation
from backend.navigation.parameters import described
from backend.navigation.scope import rooms_named
from backend.service.core import Service


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It moves no robot and changes no scene. To approve a search, use the console or the HTTP API."
    add = parser.add_argument
    add("target", nargs="*", help="what to search for, such as: keys")
    add_scene_option(parser)
    add("--room", action="append", default=[], help="a room to search; repeat for more (default: all within reach)")
    add("--hint", action="append", default=[], metavar="ROOM", help="a room to try first")
    add("--minutes", type=float, default=SearchRequest("").minutes, help="of the robot's time (default: %(default)g)")
    add("--no-map", action="store_true", help="ignore the scene's walls and furniture, and map as it goes")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="change a parameter")
    add("--parameters", action="store_true", help="list the parameters and exit")
    add("--log", type=Path, metavar="FILE", help="replay observations from a JSON Lines file instead of simulating")
    add("--record", type=Path, metavar="FILE", help="write the observations as JSON Lines")
    add("--picture", type=Path, metavar="FILE", help="where the PNG of the run goes (default: in the data folder)")
    add("--json", action="store_true", help="print the outcome as one line of JSON")
    simulator = parser.add_argument_group("the simulator, which hides one target")
    where = simulator.add_mutually_exclusive_group().add_argument
    where("--hide-in", metavar="PLACE", help="a room, or the id of a piece of furniture (default: anywhere)")
    where("--absent", action="store_true", help="hide nothing")
    persistence = Simulation().persistence
    simulator.add_argument("--persistence", type=float, default=persistence, help="of the detector's errors, 0 to 1")
    simulator.add_argument("--seed", type=int, default=0, help="chooses the hiding place and the errors")


def run(arguments: argparse.Namespace) -> None:
    if arguments.parameters:
        for name, default, meaning in described():
            show(f"{name:20}{default!s:8}{meaning}")
        return
    if not arguments.target:
        raise InputError("Say what to search for: forethought search keys --scene flat")
    _check_outputs(arguments)
    from backend.service.search_trials import Trial  # SciPy takes a while to import

    with Service.open() as service, ExitStack() as files:
        opened = named_scene(service, arguments.scene)
        trial = Trial(service, opened, _request(arguments, opened.scene), arguments.log)
        record = files.enter_context(arguments.record.open("wb")) if arguments.record else None
        said = ""

        def watch(observation: Observation, seconds: float, doing: str) -> None:
            nonlocal said
            if record:
                record.write(json.encode(observation) + b"\n")
            if doing != said:
                with redirect_stdout(sys.stderr):
                    show(f"{seconds // 60:3.0f}:{seconds % 60 // 1:02.0f}  {doing}")
            said = doing

        outcome = trial.run(watch)
        path = arguments.picture or _default_picture(service.settings.home)
        path.write_bytes(trial.picture())
    if arguments.json:
        show_json(structs.asdict(outcome) | {"picture": str(path)})
        return
    show(outcome.text)
    if outcome.correct is not None:
        show(f"In the simulator, that {'is' if outcome.correct else 'is not'} the {outcome.target}.")
    show(f"{outcome.metres:g} m in {outcome.seconds:.0f} s. Picture: {path}")


def _request(arguments: argparse.Namespace, scene: Scene) -> SearchRequest:
    place = arguments.hide_in
    if place is not None and place not in scene.things:
        place = rooms_named(scene, place)[0]
    return SearchRequest(
        " ".join(arguments.target),
        tuple(space for words in arguments.room for space in rooms_named(scene, words)),
        arguments.minutes,
        tuple(space for words in arguments.hint for space in rooms_named(scene, words)),
        use_map=not arguments.no_map,
        settings=tuple(arguments.set),
        simulation=Simulation(place, arguments.absent, arguments.persistence, seed=arguments.seed),
    )


def _check_outputs(arguments: argparse.Namespace) -> None:
    given = (arguments.log, Path(arguments.scene), arguments.record, arguments.picture)
    paths = [path.resolve() for path in given if path]
    for output in filter(None, given[2:]):
        if paths.count(output.resolve()) > 1:
            raise InputError(f"{output} is given twice, and would be overwritten. Choose another file.")


def _default_picture(home: Path) -> Path:
    (home / "searches").mkdir(exist_ok=True)
    return home / "searches" / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}.png"
