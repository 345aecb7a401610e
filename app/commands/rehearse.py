"""`forethought rehearse`: plan one instruction, try it in the physics twin, and repair it if need be."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator

from app.findings import findings_of
from app.replies import answer_of
from app.terminal import SCENE_HELP, named_scene, show, show_json
from backend.messages.errors import InputError
from backend.messages.rehearsal import Origin, Rehearsal, Verdict
from backend.messages.reply import Kind
from backend.service import chat, conversations, rehearsals
from backend.service.core import Service


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Exit status: 0 if the plan passed or was repaired, 1 if it failed or there is none, 2 for bad input."
    )
    parser.add_argument(
        "instruction", nargs="*", help="what the robot should do (default: the scene's first suggestion)"
    )
    parser.add_argument("--scene", default="workcell-1-microwave", help=f"{SCENE_HELP} (default: %(default)s)")
    parser.add_argument("--arm", help="panda, xarm6 or an arm's description file (default: the scene's own)")
    parser.add_argument("--tree", action="store_true", help="show every branch that was tried")
    parser.add_argument("--json", action="store_true", help="print the result as one line of JSON")


def run(arguments: argparse.Namespace) -> int:
    with Service.open() as service:
        opened = named_scene(service, arguments.scene)
        if not arguments.instruction and not opened.scene.suggestions:
            raise InputError("This scene suggests no instruction. Say what the robot should do.")
        text = chat.checked_message(" ".join(arguments.instruction or opened.scene.suggestions[:1]))
        turn = chat.say(service, conversations.start(service, opened.name).id, text)
        if turn.plan_id is None:
            answer = answer_of(turn)
            if answer.kind is Kind.ERROR:
                raise InputError(answer.text)
            show_json(answer) if arguments.json else show(answer.text)
            return 1
        plan = conversations.plan(service, turn.plan_id)
        try:
            rehearsal = rehearsals.trial(service, plan, arguments.arm, _progress)
        finally:
            _progress("")
    if arguments.json:
        show_json(findings_of(rehearsal))
    else:
        show("\n".join([f"“{text}”", *_report(rehearsal), *(_tree(rehearsal) if arguments.tree else ())]))
    return int(rehearsal.blocks)


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        print("\r\033[K" + "".join(filter(str.isprintable, text))[:78], end="", file=sys.stderr, flush=True)


def _report(rehearsal: Rehearsal) -> Iterator[str]:
    yield f"{rehearsal.verdict.capitalize()}{' (illustrative)' * rehearsal.illustrative}. {rehearsal.summary}"
    for number, step in enumerate(rehearsal.steps, 1):
        reason = f": {step.reason}" if step.verdict in (Verdict.FAILED, Verdict.NOT_SIMULATED) else ""
        yield f"{number:3}. {step.label} [{step.verdict}{reason}]"
    yield from (f"Not possible: {refused.change} {refused.reason}" for refused in rehearsal.refused)
    yield from rehearsal.notes
    if rehearsal.arm:
        yield f"{rehearsal.arm}, {rehearsal.seconds:.1f} s."


def _tree(rehearsal: Rehearsal) -> Iterator[str]:
    children: dict[int | None, list[int]] = defaultdict(list)
    for number, node in enumerate(rehearsal.nodes):
        if node.reached:
            children[node.parent].append(number)
    stack = [(number, 1) for number in reversed(children[None])]
    yield "The tree:"
    while stack:
        number, depth = stack.pop()
        node = rehearsal.nodes[number]
        forks = node.origin is not Origin.PLANNER and len(children[node.parent]) > 1
        yield f"{'  ' * depth}{node.label}{f' ({node.origin})' * forks}: {node.reason or node.verdict}"
        stack += ((child, depth + 1) for child in reversed(children[number]))
