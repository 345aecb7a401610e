import io
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from argon2 import PasswordHasher

from app.cli import main
from backend.messages.access import Actor, Role
from backend.messages.errors import Forbidden, InputError, Throttled
from backend.service import accounts, passwords, sign_in, tokens
from backend.service.core import Service

PASSWORD = "three café words"


@pytest.fixture
def ann(service, monkeypatch):
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher(1, 8, 1))
    passwords._decoy.cache_clear()
    accounts.add(service, "Ann", Role.OPERATOR, PASSWORD)
    yield
    passwords._decoy.cache_clear()


def attempt(service, name="Ann", password="wrong", address="here"):
    try:
        return sign_in.holder(service, sign_in.with_password(service, name, password, address)).name
    except InputError as error:
        return type(error)


def test_only_hashes_are_stored_and_another_server_honours_the_sign_in(service, home):
    accounts.add(service, "Ann", Role.ADMIN, PASSWORD)
    assert attempt(service, name=PASSWORD) is Forbidden
    secret = sign_in.with_password(service, " ann", PASSWORD.replace("é", "e\N{COMBINING ACUTE ACCENT}"), "here")
    with Service.open() as other:
        assert sign_in.acting(other, secret).actor == Actor("Ann", Role.ADMIN, reads_files=False)
    with closing(sqlite3.connect(home / "forethought.db")) as raw:
        stored = "".join(raw.iterdump())
    assert "$argon2id$v=19$m=65536" in stored
    assert PASSWORD not in stored
    assert secret not in stored


def test_guessing_is_throttled_for_a_while_and_from_that_address(service, ann, monkeypatch):
    for name in ("Ann", "Nobody"):
        assert [attempt(service, name) for _ in range(6)] == [Forbidden] * 5 + [Throttled]
    assert attempt(service, "ANN", PASSWORD) is Throttled
    assert attempt(service, "Ann", PASSWORD, "elsewhere") == "Ann"
    assert attempt(service, "Ann", PASSWORD) is Throttled
    monkeypatch.setattr(passwords, "WINDOW", timedelta(0))
    assert attempt(service, "Ann", PASSWORD) == "Ann"


@pytest.mark.both_databases
def test_many_names_many_addresses_or_many_at_once_get_no_more_tries(service, ann):
    assert [attempt(service, f"name {n}") for n in range(26)] == [Forbidden] * 25 + [Throttled]
    assert [attempt(service, address=str(n)) for n in range(51)] == [Forbidden] * 50 + [Throttled]
    accounts.unlock(service, "Ann")
    assert attempt(service, "Ann", PASSWORD, "1") == "Ann"
    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(lambda _: attempt(service, address="2"), range(12))).count(Forbidden) <= 5


@pytest.mark.both_databases
def test_a_sign_in_ends_with_its_time_or_any_change_to_the_account(service, ann, monkeypatch):
    for end in (
        lambda secret: sign_in.end(service, secret),
        lambda _: accounts.set_role(service, "Ann", Role.VIEWER),
        lambda _: accounts.set_password(service, "Ann", PASSWORD),
        lambda _: accounts.remove(service, "Ann"),
    ):
        secret = sign_in.with_password(service, "Ann", PASSWORD, "here")
        assert sign_in.holder(service, secret)
        end(secret)
        assert sign_in.holder(service, secret) is None
    accounts.add(service, "Ann", Role.ADMIN, PASSWORD)
    assert sign_in.holder(service, secret) is None
    monkeypatch.setattr(sign_in, "LASTS", timedelta(0))
    assert sign_in.holder(service, sign_in.with_password(service, "Ann", PASSWORD, "here")) is None


def test_tokens_do_not_outlast_their_holders_rights(service, ann):
    holders = (("ann", Role.OPERATOR), ("Ann", Role.VIEWER), ("Bob", Role.ADMIN))
    secrets = [tokens.for_operator(service, *holder) for holder in holders]
    accounts.set_role(service, "Ann", Role.VIEWER)
    assert [bool(tokens.holder(service, secret)) for secret in secrets] == [False, True, True]
    accounts.remove(service, "Ann")
    assert [bool(tokens.holder(service, secret)) for secret in secrets] == [False, False, True]


def test_each_account_has_one_way_in(service, ann):
    accounts.allow(service, "kim@example.org", Role.VIEWER)
    accounts.add(service, "lee@example.org", Role.ADMIN, PASSWORD)
    assert sign_in.holder(service, sign_in.vouched_for(service, "Kim@Example.org")).role is Role.VIEWER
    assert attempt(service, "kim@example.org", "") is Forbidden
    for email in ("lee@example.org", "Ann", "\N{KELVIN SIGN}im@example.org", ""):
        with pytest.raises(Forbidden, match="allow-list"):
            sign_in.vouched_for(service, email)


def test_accounts_are_managed_from_the_command_line(service, ann, monkeypatch, capsys):
    def run(*words, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main(["account", *words]), "".join(capsys.readouterr())

    assert run("add", "Bob", typed=f"{PASSWORD}\n") == (0, "Added Bob as operator.\n")
    assert run("add", "kim@example.org", "--oidc", "--role", "viewer")[0] == 0
    assert run("password", "bob", typed="another few words\r\n")[0] == 0
    assert (attempt(service, "Bob", PASSWORD), attempt(service, "Bob", "another few words")) == (Forbidden, "Bob")
    assert [run(*words)[0] for words in (("role", "Bob", "admin"), ("unlock", "Bob"), ("remove", "Ann"))] == [0] * 3
    for words, typed, cause in (
        (("add", "BOB"), PASSWORD, "already an account"),
        (("add", "Cy"), "short", "12 to 256"),
        (("add", "Cy"), "", "No password"),
        (("add", "Cy", "--oidc"), "", "no email address"),
        (("password", "kim@example.org"), PASSWORD, "through the provider"),
        (("remove", "Ann"), "", "no account named"),
    ):
        status, said = run(*words, typed=typed)
        assert status == 2
        assert cause in said
    assert json.loads(run("list", "--json")[1]) == [
        {"name": "Bob", "role": "admin", "oidc": False},
        {"name": "kim@example.org", "role": "viewer", "oidc": True},
    ]
