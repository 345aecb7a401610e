"""What the environment says, and where the program's own files lie."""

import os
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, ValidationError, convert
from msgspec.structs import fields, replace
from platformdirs import user_data_path

from backend.messages.errors import InputError

ROOT = Path(__file__).resolve().parent.parent  # holds scenes/, migrations/ and frontend_assets/, installed or not
ENGINES = ("pyperplan", "fast-downward")


class Settings(Struct, frozen=True):
    home: Path
    database_url: str
    engine: str = ENGINES[0]
    step_seconds: Annotated[float, Meta(ge=0)] = 0.8  # how long a simulated robot takes over a step
    heartbeat_seconds: Annotated[float, Meta(gt=0)] = 15.0  # after this much silence from a robot, its step is unknown
    model: str = ""  # a language model's name
    model_seconds: Annotated[float, Meta(gt=0)] = 60.0  # the longest wait for one of its answers
    model_first: bool = False  # it reads every message, not only those that the embedded interpreter cannot
    model_sees: bool = False  # it takes images
    dask_scheduler: str = ""  # its address; without one, jobs run in processes on this machine
    log_json: bool = False  # the server logs one JSON object a line, with every call of the API

    @classmethod
    def at(cls, home: Path) -> "Settings":
        """The defaults, with all data in one folder."""
        home = home.expanduser().resolve()
        return cls(home, f"sqlite:///{home / 'forethought.db'}")

    @classmethod
    def from_environment(cls) -> "Settings":
        """Each field is set by FORETHOUGHT_ and its name in capitals."""
        home = os.environ.get("FORETHOUGHT_HOME") or user_data_path("forethought", appauthor=False)
        settings = cls.at(Path(home))
        for field in fields(cls)[1:]:
            variable = f"FORETHOUGHT_{field.name.upper()}"
            if text := os.environ.get(variable):
                try:
                    settings = replace(settings, **{field.name: convert(text, field.type, strict=False)})
                except ValidationError as error:
                    raise InputError(f"{variable} cannot be “{text}”. {error}.") from None
        if settings.engine not in ENGINES:
            raise InputError(f"FORETHOUGHT_ENGINE cannot be “{settings.engine}”. Use {' or '.join(ENGINES)}.")
        return settings
