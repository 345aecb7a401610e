"""Every test has a data folder of its own and no language model; in CI a skip is a failure."""

import os

import pytest

pytest_plugins = ["tests.browser", "tests.databases", "tests.model_server"]

SETTINGS = (
    "FORETHOUGHT_DATABASE_URL",
    "FORETHOUGHT_DASK_SCHEDULER",
    "FORETHOUGHT_MODEL",
    "OPENAI_API_KEY",
    "OPENAI_BASE_URL",
)


@pytest.fixture(scope="session", autouse=True)
def _isolated_session(tmp_path_factory):
    """Keeps fixtures that outlive a test away from the user's own data too."""
    with pytest.MonkeyPatch.context() as patch:
        for name in SETTINGS:
            patch.delenv(name, raising=False)
        patch.setenv("FORETHOUGHT_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FORETHOUGHT_HOME", str(folder))
    return folder


@pytest.fixture
def service(home, database):
    from backend.service.core import Service

    with Service.open() as opened:
        yield opened


@pytest.fixture
def cottage(service):
    from tests.cottage import Cottage

    return Cottage(service)


def _fail_skip_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped when CI=true. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_skip_in_ci((yield))
