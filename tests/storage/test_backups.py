import json
import resource
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from msgspec.structs import replace

from app.cli import main
from backend.messages.access import Role
from backend.messages.annotation import Occasion, Source
from backend.messages.errors import Conflict, Forbidden, InputError, StorageError
from backend.messages.history import Happening
from backend.messages.robot import StepOrder
from backend.messages.run import RunStatus
from backend.service import accounts, annotations, backups, runs, scenes, tokens
from backend.service.core import Service
from backend.settings import Settings
from backend.storage import copying, history
from backend.storage import scenes as stored
from tests.waiting import until


def everything(service):
    """All rows but for scenes' ids, which a restore renews."""
    renewed = {("scenes", "id"), ("annotations", "world")}
    with service.database.read() as connection:
        return {
            table.name: sorted(
                repr([value for name, value in row.items() if (table.name, name) not in renewed])
                for row in connection.execute(table.select()).mappings()
            )
            for table in copying.tables_in(connection)
        }


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a backup? 100%.db"


@pytest.mark.parametrize("other", ["sqlite", "postgresql"])
def test_a_days_work_moves_to_either_database(service, cottage, file, tmp_path, other, request):
    plan = cottage.offer()
    cottage.approve(plan)
    cottage.work()
    annotations.annotate(service, Source(Occasion.PLAN, plan.id), note="Too slow")
    secret = tokens.for_operator(service, "Zoë")
    backups.back_up(service, file)
    assert [(path, path.stat().st_mode & 0o777) for path in tmp_path.iterdir()] == [(file, 0o600)]
    settings, written = Settings.at(tmp_path / "new"), file.read_bytes()
    if other == "postgresql":
        database = request.getfixturevalue("postgresql").database()
        settings = replace(settings, database_url=database.__enter__())
        request.addfinalizer(lambda: database.__exit__(None, None, None))
    with Service.open(settings) as new:
        backups.restore(new, file)
        assert everything(new) == everything(service)
        assert tokens.holder(new, secret).name == "Zoë"
        annotations.annotate(new, Source(Occasion.PLAN, plan.id), note="Ids carry on")
        kept = annotations.listed(new, cottage.name)
        assert [(each.id, each.world) for each in kept] == [(n, new.worlds.open(cottage.name).id) for n in (1, 2)]
    assert file.read_bytes() == written


def test_a_backup_made_during_edits_is_of_one_moment(service, cottage, file):
    enough = threading.Event()

    def edit():
        while not enough.is_set():
            cottage.edit("white_mug", owner=f"Owner {cottage.opened.revision + 1}")

    editor = threading.Thread(target=edit)
    editor.start()
    try:
        until(lambda: cottage.opened.revision)
        backups.back_up(service, file)
    finally:
        enough.set()
        editor.join()
    backups.restore(service, file, replace=True)
    revision = cottage.opened.revision
    assert cottage.scene.things["white_mug"].owner == f"Owner {revision}"
    assert len(everything(service)["history"]) == len(scenes.revisions(service, cottage.name)) == revision


def test_a_running_server_follows_a_restore_though_revision_numbers_return(service, cottage, file):
    backups.back_up(service, file)
    cottage.edit("white_mug", owner="Ann")
    with Service.open() as server:
        assert server.worlds.open(cottage.name).revision == 1
        backups.restore(service, file, replace=True)
        assert cottage.edit("white_mug", owner="Bob").revision == 1
        assert server.worlds.open(cottage.name).scene.things["white_mug"].owner == "Bob"


def test_replacing_must_be_asked_for_and_can_be_undone(service, cottage, file, capsys):
    assert main(["backup", str(file)]) == 0
    cottage.edit("white_mug", owner="Ann")
    before = everything(service)
    assert (main(["backup", str(file)]), main(["restore", str(file)])) == (2, 2)
    assert "--replace" in capsys.readouterr().err
    assert main(["restore", str(file), "--replace", "--json"]) == 0
    assert cottage.opened.revision == 0
    assert main(["restore", json.loads(capsys.readouterr().out)["before"], "--replace"]) == 0
    assert everything(service) == before


@pytest.mark.parametrize("step_is_out", [False, True])
def test_a_run_in_the_backup_never_sends_its_steps_again(service, cottage, file, step_is_out):
    run = cottage.approve()
    order = cottage.take() if step_is_out else None
    backups.back_up(service, file)
    with pytest.raises(Conflict, match="is at work"):
        backups.restore(service, file, replace=True)
    if order:
        cottage.report(order)
    cottage.work()
    assert backups.restore(service, file, replace=True).interrupted == 1
    assert runs.get(service, run.id).status is RunStatus.UNKNOWN
    assert not isinstance(cottage.take(), StepOrder)
    assert not runs.confirm_state(service, run.id, cottage.scene.robot.place, ()).holds_robot


def test_a_restore_lets_nobody_back_in(service, file):
    secret = tokens.for_operator(service, "Ann")
    for name in ("Ann", "Bob"):
        accounts.add(service, name, Role.ADMIN, "a long enough password")
    backups.back_up(service, file)
    tokens.revoke(service, tokens.listed(service)[0].id)
    accounts.remove(service, "Ann")
    backups.restore(service, file, replace=True)
    assert tokens.holder(service, secret) is None
    assert [account.name for account in accounts.listed(service)] == ["Bob"]
    with pytest.raises(Forbidden):
        backups.back_up(service.acting_as("Bob"), file.with_name("other.db"))


def test_a_bad_backup_changes_nothing(service, cottage, file):
    backups.back_up(service, file)
    whole, before = file.read_bytes(), everything(service)
    for content in (b"", b"my notes" * 200, whole[: len(whole) // 2]):
        file.write_bytes(content)
        with pytest.raises(InputError, match="no Forethought backup, or is damaged"):
            backups.restore(service, file, replace=True)
    file.write_bytes(whole)
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match=r"100%\.db has schema 9999, written by a newer"):
        backups.restore(service, file, replace=True)
    assert everything(service) == before


def test_a_restore_that_fails_at_its_end_changes_nothing(service, cottage, file, monkeypatch):
    backups.back_up(service, file)
    cottage.edit("white_mug", owner="Ann")
    before = everything(service)
    monkeypatch.setattr("backend.storage.backups.new_id", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        backups.restore(service, file, replace=True)
    assert everything(service) == before


@pytest.mark.database("sqlite")
def test_a_full_disk_leaves_no_backup_and_no_half_scene(service, cottage, tmp_path):
    def on_a_full_disk(*words):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

        command = [sys.executable, "-B", "-m", "app.cli", *words]
        done = subprocess.run(command, preexec_fn=limit, capture_output=True, text=True)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
        return done.stderr

    with service.database.write() as connection:
        history.append(connection, cottage.name, "Ann", Happening.NOTED, "long " * 100_000)
    assert "cannot be written" in on_a_full_disk("backup", str(tmp_path))
    assert list(tmp_path.iterdir()) == []
    assert "cannot be used" in on_a_full_disk("plan", "--scene", "house", "Open the fridge")
    with service.database.read() as connection:
        assert (stored.find(connection, "house"), stored.facts_in(connection, "house")) == (None, set())
