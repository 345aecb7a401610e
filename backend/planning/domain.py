"""The domain in force: ours, with the user's own `domain.pddl` in the data folder laid over it."""

from functools import cache, lru_cache
from pathlib import Path

from backend.messages.errors import InputError
from backend.planning.reader import read_domain
from backend.planning.schema import Domain
from backend.settings import Settings

BUILT_IN = Path(__file__).with_name("domain.pddl")


def domain() -> Domain:
    """An edit to the user's file counts from the next call."""
    path = Settings.from_environment().home / BUILT_IN.name
    try:
        text = path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return built_in()
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path} cannot be read as UTF-8 text: {error}") from error
    return _extended(text, str(path))


@cache
def built_in() -> Domain:
    return read_domain(BUILT_IN.read_text(encoding="utf-8"), BUILT_IN.name)


@lru_cache(maxsize=4)
def _extended(text: str, source: str) -> Domain:
    return read_domain(text, source, built_in())
