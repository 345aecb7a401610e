"""Stored data through upgrades, outages and time."""

from contextlib import closing
from datetime import datetime, timedelta

import pytest
from sqlalchemy import func, select

from backend.messages.errors import StorageError
from backend.service import backups, conversations, rules, scenes
from backend.service.core import Service
from backend.settings import Settings
from backend.storage import copying
from backend.storage.database import Database, revisions
from backend.storage.scenes import facts
from backend.storage.scenes import scenes as scene_table
from backend.storage.schema import now
from tests.cottage import FILE, Cottage

SAMPLES = {str: "Zoë’s", int: 7, bool: True, bytes: b"\x00\xff", datetime: datetime(2026, 1, 2, 3, 4, 5, 6), float: 0.5}


def rows_of(connection, tables):
    return {table.name: sorted(map(repr, connection.execute(table.select()))) for table in tables}


@pytest.mark.parametrize("revision", revisions())
def test_a_row_in_every_table_of_each_schema_survives_the_upgrade(revision):
    url = Settings.from_environment().database_url
    with closing(Database(url, revision)) as old, old.write() as connection:
        assert connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() == revision
        tables = copying.tables_in(connection)
        for table in tables:  # one value a type, so every foreign key finds its row
            connection.execute(table.insert(), {column.name: SAMPLES[column.type.python_type] for column in table.c})
        written = rows_of(connection, tables)
    with closing(Database(url)) as new, new.read() as connection:
        assert rows_of(connection, tables) == written


@pytest.mark.parametrize("revision", revisions())
def test_work_stored_under_each_schema_is_found_and_carried_on(revision, tmp_path):
    url = Settings.from_environment().database_url
    with Service.open(Settings.at(tmp_path)) as source, closing(Database(url, revision)) as old:
        cottage = Cottage(source)
        rules.never_enter(source, cottage.name, "bedroom")
        scene, plan = cottage.edit("white_mug", owner="Ann").scene, cottage.offer()
        turns = conversations.turns(source, plan.conversation)
        with source.database.read() as reading, old.write() as writing:
            for table in copying.tables_in(writing):
                for row in reading.execute(table.select()).mappings():
                    writing.execute(
                        table.insert(), {k: v for k, v in row.items() if (table.name, k) != ("history", "id")}
                    )
    with Service.open() as cottage.service:
        assert (cottage.scene, conversations.plan(cottage.service, plan.id)) == (scene, plan)
        assert conversations.turns(cottage.service, plan.conversation) == turns
        assert len(rules.in_force(cottage.service, cottage.opened)) == 1
        cottage.approve(plan)
        cottage.work()
        assert cottage.scene.things["white_mug"].parent == "table"


@pytest.mark.database("sqlite")
def test_a_database_file_that_was_deleted_takes_no_more_writes(service, cottage, home, tmp_path):
    backups.back_up(service, tmp_path / "backup.db")
    for path in home.glob("forethought.db*"):
        path.unlink()
    with pytest.raises(StorageError, match="removed or replaced"):
        conversations.start(service, cottage.name)
    with Service.open() as restarted:
        backups.restore(restarted, tmp_path / "backup.db")
        assert cottage.name in scenes.names(restarted)


@pytest.mark.database("postgresql")
def test_an_outage_is_a_message_without_the_password_and_service_resumes(service, cottage, postgresql):
    with pytest.raises(StorageError) as caught, service.database.write() as connection:
        connection.execute(facts.delete())
        postgresql.stop()
    try:
        with pytest.raises(StorageError, match="cannot be used"):
            scenes.names(service)
    finally:
        postgresql.start()
    assert service.database.engine.url.password not in str(caught.value)
    with Service.open() as other:
        assert other.worlds.open(cottage.name).scene == cottage.edit("white_mug").scene


def test_old_copies_of_files_go_unless_they_hold_something_of_their_own(service, cottage, tmp_path, monkeypatch):
    def copy(name):
        (tmp_path / f"{name}.yaml").write_bytes(FILE.read_bytes())
        return scenes.resolve(service, str(tmp_path / f"{name}.yaml")).name

    def stored():
        with service.database.read() as connection:
            names = set(connection.scalars(select(scene_table.c.name)))
            assert connection.scalar(select(func.count(facts.c.scene.distinct()))) == len(names)
        return names

    idle, ruled = copy("idle"), copy("ruled")
    rules.never_enter(service, ruled, "bedroom")
    assert stored() == {cottage.name, idle, ruled}
    monkeypatch.setattr(scenes, "now", lambda: now() + scenes.COPIES_KEPT + timedelta(days=1))
    latest = copy("latest")
    assert stored() == {cottage.name, ruled, latest}
