"""The tests of storage, approval and execution run on both databases. Any other can ask to with `both_databases`."""

from pathlib import Path

import pytest

TESTS = Path(__file__).parent
ON_BOTH = ("storage/", "execution/", "service/test_scenes.py", "service/test_history.py")
NOT_ON_BOTH = ("execution/test_console.py",)  # its server is shared, and its subject is the pages


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: run on SQLite and on PostgreSQL")
    config.addinivalue_line("markers", "database(name): run on this database only")


def pytest_generate_tests(metafunc):
    test, file = metafunc.definition, metafunc.definition.path.relative_to(TESTS).as_posix()
    if only := test.get_closest_marker("database"):
        metafunc.parametrize("database", only.args, indirect=True)
    elif test.get_closest_marker("both_databases") or (file.startswith(ON_BOTH) and file not in NOT_ON_BOTH):
        metafunc.parametrize("database", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(scope="session")
def postgresql():
    from benchmarks.postgresql import programs, running

    if programs() is None:
        pytest.skip("PostgreSQL is not installed")
    with running("fsync=off") as server:
        yield server


@pytest.fixture(autouse=True)
def database(request, monkeypatch):
    """The name of the database that this test's services, servers and commands use."""
    if (name := getattr(request, "param", "sqlite")) == "sqlite":
        yield name
        return
    with request.getfixturevalue("postgresql").database() as url:
        monkeypatch.setenv("FORETHOUGHT_DATABASE_URL", url)
        yield name
