"""What the environment says, and where the program's own files lie."""

import os
from pathlib import Path

from msgspec import Struct
from platformdirs import user_data_path

ROOT = Path(__file__).resolve().parent.parent  # holds scenes/, migrations/ and frontend_assets/, installed or not


class Settings(Struct, frozen=True):
    home: Path
    database_url: str

    @classmethod
    def at(cls, home: Path, database_url: str = "") -> "Settings":
        home = home.expanduser().resolve()
        return cls(home, database_url or f"sqlite:///{home / 'forethought.db'}")

    @classmethod
    def from_environment(cls) -> "Settings":
        home = os.environ.get("FORETHOUGHT_HOME") or user_data_path("forethought", appauthor=False)
        return cls.at(Path(home), os.environ.get("FORETHOUGHT_DATABASE_URL", ""))
