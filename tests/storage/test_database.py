import importlib
import pkgutil
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import backend.storage
from backend.messages.errors import InputError, StorageError
from backend.messages.history import Happening
from backend.settings import Settings
from backend.storage import history
from backend.storage.database import MIGRATIONS, Database
from backend.storage.schema import metadata

OPEN = "import sys; from backend.service.core import Service; Service.open(); print('alembic' in sys.modules)"


def test_the_migrations_build_the_tables_that_the_code_declares(service):
    for module in pkgutil.iter_modules(backend.storage.__path__):
        importlib.import_module(f"backend.storage.{module.name}")
    with service.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_revisions_are_numbered_like_their_files_and_form_one_line():
    previous = None
    for path in sorted((MIGRATIONS / "versions").glob("[0-9]*.py")):
        module = importlib.import_module(f"migrations.versions.{path.stem}")
        assert (module.revision, module.down_revision) == (path.name[:4], previous)
        previous = module.revision


def test_processes_may_start_together_and_later_ones_need_no_alembic():
    together = [subprocess.Popen([sys.executable, "-c", OPEN], stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert "True\n" in [process.communicate()[0] for process in together]
    assert [process.returncode for process in together] == [0, 0, 0]
    assert subprocess.check_output([sys.executable, "-c", OPEN], text=True) == "False\n"


def test_a_newer_schema_is_refused(service):
    with service.database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="newer Forethought"):
        Database(service.settings.database_url)


@pytest.mark.database("sqlite")
def test_a_file_that_is_no_database_is_named_and_left_alone(home):
    (home / "forethought.db").write_text("my notes " * 100)
    with pytest.raises(StorageError, match=r"forethought\.db"):
        Database(Settings.at(home).database_url)
    assert (home / "forethought.db").read_text() == "my notes " * 100


def test_a_write_that_raises_leaves_nothing(service):
    with pytest.raises(RuntimeError), service.database.write() as connection:
        history.append(connection, "flat", "Ann", Happening.NOTED, "half")
        raise RuntimeError
    with service.database.read() as connection:
        assert history.search(connection, "flat", [], None, 10) == []


def test_a_read_sees_one_moment(service):
    with service.database.read() as reading:
        assert history.search(reading, "flat", [], None, 10) == []
        with service.database.write() as writing:
            history.append(writing, "flat", "Ann", Happening.NOTED, "later")
        assert history.search(reading, "flat", [], None, 10) == []


def test_search_words_are_never_patterns(service):
    with service.database.write() as connection:
        for text in ("100% done", "1000 done", "a_b", "axb"):
            history.append(connection, "flat", "Ann", Happening.NOTED, text)
        assert [entry.text for entry in history.search(connection, "flat", ["0%", "ANN"], None, 9)] == ["100% done"]
        assert [entry.text for entry in history.search(connection, "flat", ["a_b"], None, 9)] == ["a_b"]


@pytest.mark.parametrize(
    ("variable", "value"),
    [("FORETHOUGHT_ENGINE", "guess"), ("FORETHOUGHT_STEP_SECONDS", "soon"), ("FORETHOUGHT_HEARTBEAT_SECONDS", "0")],
)
def test_a_bad_setting_is_named(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(InputError, match=f"{variable} cannot be “{value}”"):
        Settings.from_environment()


def test_a_bad_database_url_is_named():
    with pytest.raises(InputError, match="FORETHOUGHT_DATABASE_URL"):
        Database("not a url")
