"""`forethought account`: who may sign in to the console."""

import argparse
import getpass
import sys

from app.terminal import show, show_json
from backend.messages.access import Role
from backend.messages.errors import InputError
from backend.service import accounts
from backend.service.core import Service

ROLES = {str(role): role for role in Role}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A password is asked for in a terminal, and is otherwise the first line of standard input."
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    named = {}
    for name, action, summary in (
        ("add", _add, "add an account; a server that starts with one asks everybody to sign in"),
        ("role", _role, "change an account's role, and sign it out"),
        ("password", _password, "change an account's password, and sign it out"),
        ("unlock", _unlock, "forget an account's failed attempts"),
        ("remove", _remove, "remove an account, sign it out, and revoke the tokens in its name"),
    ):
        named[name] = actions.add_parser(name, help=summary)
        named[name].add_argument("name", help="the operator's name, or their email address at the provider")
        named[name].set_defaults(action=action)
    named["add"].add_argument("--role", choices=ROLES, default="operator", help="default: operator")
    named["add"].add_argument("--oidc", action="store_true", help="signs in through the OpenID Connect provider")
    named["role"].add_argument("role", choices=ROLES)
    listing = actions.add_parser("list", help="list the accounts")
    listing.add_argument("--json", action="store_true", help="print the result as JSON")
    listing.set_defaults(action=_list)


def run(arguments: argparse.Namespace) -> None:
    with Service.open() as service:
        arguments.action(service, arguments)


def _add(service: Service, arguments: argparse.Namespace) -> None:
    if arguments.oidc:
        account = accounts.allow(service, arguments.name, ROLES[arguments.role])
    else:
        account = accounts.add(service, arguments.name, ROLES[arguments.role], _new_password())
    show(f"Added {account.name} as {account.role}.")
    if len(accounts.listed(service)) == 1:
        show("A server asks for sign-in from its next start.")


def _role(service: Service, arguments: argparse.Namespace) -> None:
    accounts.set_role(service, arguments.name, ROLES[arguments.role])


def _password(service: Service, arguments: argparse.Namespace) -> None:
    accounts.set_password(service, accounts.get(service, arguments.name).name, _new_password())


def _unlock(service: Service, arguments: argparse.Namespace) -> None:
    accounts.unlock(service, arguments.name)


def _remove(service: Service, arguments: argparse.Namespace) -> None:
    accounts.remove(service, arguments.name)


def _list(service: Service, arguments: argparse.Namespace) -> None:
    listed = accounts.listed(service)
    if arguments.json:
        show_json([{"name": each.name, "role": str(each.role), "oidc": each.by_provider} for each in listed])
        return
    for account in listed:
        show(f"{account.name} ({account.role}, {'OIDC' if account.by_provider else 'password'})")


def _new_password() -> str:
    """Never an argument, which other users of the machine could read."""
    try:
        if not sys.stdin.isatty():
            return input().removesuffix("\r")
        password = getpass.getpass("Password: ")
        if password != getpass.getpass("Again: "):
            raise InputError("The two passwords differ. Nothing was changed.")
    except (EOFError, UnicodeDecodeError):
        raise InputError("No password could be read. Type it, or send it as one line of standard input.") from None
    return password
