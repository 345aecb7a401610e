"""`forethought token`: tokens for the HTTP API."""

import argparse

from app.terminal import show, show_json
from backend.messages.access import Role
from backend.service import tokens
from backend.service.core import Service


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    creating = actions.add_parser("create", help="print a new token, which cannot be read again")
    creating.add_argument("name", help="the operator's name, or the robot's")
    holder = creating.add_mutually_exclusive_group()
    holder.add_argument("--role", choices=[str(role) for role in Role], default="operator", help="default: operator")
    holder.add_argument("--robot-of", metavar="SCENE", help="make it the token of that scene's real robot")
    creating.set_defaults(action=_create)
    listing = actions.add_parser("list", help="list the tokens, without their secrets")
    listing.set_defaults(action=_list)
    for action in (creating, listing):
        action.add_argument("--json", action="store_true", help="print the result as JSON")
    revoking = actions.add_parser("revoke", help="make a token useless at once")
    revoking.add_argument("id", help="as `token list` shows it")
    revoking.set_defaults(action=lambda service, arguments: tokens.revoke(service, arguments.id))


def run(arguments: argparse.Namespace) -> None:
    with Service.open() as service:
        arguments.action(service, arguments)


def _create(service: Service, arguments: argparse.Namespace) -> None:
    if arguments.robot_of is None:
        secret = tokens.for_operator(service, arguments.name, Role[arguments.role.upper()])
    else:
        secret = tokens.for_robot(service, arguments.robot_of, arguments.name)
    if arguments.json:
        show_json({"token": secret})
    else:
        show(secret)


def _list(service: Service, arguments: argparse.Namespace) -> None:
    if arguments.json:
        show_json(tokens.listed(service))
        return
    for token in tokens.listed(service):
        rights = token.role or f"robot of {token.scene}"
        show(f"{token.id}  {token.at:%Y-%m-%d}  {token.name} ({rights}){'  revoked' if token.revoked_at else ''}")
