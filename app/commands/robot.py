"""`forethought robot`: a building's robots."""

import argparse
import sys

from msgspec import ValidationError, convert

from app.terminal import show, show_json
from backend.messages.errors import InputError
from backend.messages.robot import Profile, Skill
from backend.service import robots, tokens
from backend.service.core import Service


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    listing = actions.add_parser("list", help="list a building's robots")
    adding = actions.add_parser("add", help="register its real robot and print a token for it")
    removing = actions.add_parser("remove", help="forget its real robot and revoke the tokens")
    for action, function in ((listing, _list), (adding, _add), (removing, _remove)):
        action.add_argument("--scene", required=True, help="a bundled or stored scene's name")
        action.set_defaults(action=function)
    for action in (listing, adding):
        action.add_argument("--json", action="store_true", help="print the result as JSON")
    for action in (adding, removing):
        action.add_argument("name")
    usual = Profile()
    adding.add_argument("--hands", type=int, choices=(0, 1, 2), default=usual.hands)
    adding.add_argument("--payload", type=float, metavar="KG", help="the most that it lifts (default: no limit)")
    adding.add_argument(
        "--skills",
        nargs="*",
        choices=[skill.value for skill in Skill],
        default=sorted(usual.skills),
        help=f"all that it can do (default: {' '.join(sorted(usual.skills))})",
    )


def run(arguments: argparse.Namespace) -> None:
    with Service.open() as service:
        arguments.action(service, arguments)


def _list(service: Service, arguments: argparse.Namespace) -> None:
    found = robots.robots_of(service, arguments.scene)
    if arguments.json:
        show_json(found)
    else:
        show("\n".join(f"{robot.name} ({robot.kind}): {robots.described(robot.profile)}" for robot in found))


def _add(service: Service, arguments: argparse.Namespace) -> None:
    try:
        profile = convert(arguments, Profile, from_attributes=True)
    except ValidationError:
        raise InputError("--payload must be more than 0.") from None
    robot = robots.add(service, arguments.scene, arguments.name, profile)
    secret = tokens.for_robot(service, robot.scene, robot.name)
    if arguments.json:
        show_json({"robot": robot, "token": secret})
    else:
        print(f"Added {robot.name} ({robots.described(profile)}). Its token is shown only now:", file=sys.stderr)
        show(secret)


def _remove(service: Service, arguments: argparse.Namespace) -> None:
    robots.remove(service, arguments.scene, arguments.name)
