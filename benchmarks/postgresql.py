"""A throwaway PostgreSQL on loopback, for benchmarks and tests."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psycopg

START_SECONDS = 120


def programs() -> Path | None:
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


class PostgreSQL:
    def __init__(self, folder: Path, programs: Path, *settings: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        password = secrets.token_hex(16)
        self._url, self._log = f"postgresql://forethought:{password}@127.0.0.1:{port}", folder / "log"
        self._as: dict[str, Any] = {"cwd": folder}
        (folder / "password").write_text(password)
        if os.geteuid() == 0:  # it refuses to run as root
            self._as |= {"user": "nobody", "extra_groups": []}
            for path in (folder, folder / "password"):
                shutil.chown(path, "nobody")
        making = ["-Ddata", "-Uforethought", "--pwfile=password", "-Ascram-sha-256", "-EUTF8", "--locale=C.UTF-8", "-N"]
        subprocess.run([programs / "initdb", *making], check=True, stdout=subprocess.DEVNULL, **self._as)
        settings = ("listen_addresses=127.0.0.1", f"port={port}", "unix_socket_directories=", *settings)
        self._command = [str(programs / "postgres"), "-Ddata", *(f"--{setting}" for setting in settings)]

    def start(self) -> None:
        with self._log.open("a") as log:
            self._process = subprocess.Popen(self._command, stdout=log, stderr=log, **self._as)
        deadline = time.monotonic() + START_SECONDS
        while True:
            try:
                return self.execute("SELECT 1")
            except psycopg.OperationalError:
                if self._process.poll() is not None or time.monotonic() > deadline:
                    self.stop()
                    raise RuntimeError(f"PostgreSQL did not start:\n{self._log.read_text()}") from None
                time.sleep(0.05)

    def stop(self) -> None:
        self._process.send_signal(signal.SIGINT)  # its "fast" shutdown, which waits for no client
        self._process.wait()

    def execute(self, statement: str) -> None:
        with psycopg.connect(f"{self._url}/postgres", autocommit=True) as connection:
            connection.execute(statement.encode())

    @contextmanager
    def database(self) -> Iterator[str]:
        """The URL of a new, empty database."""
        name = f"d{secrets.token_hex(8)}"
        self.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{self._url}/{name}"
        finally:
            self.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def running(*settings: str) -> Iterator[PostgreSQL]:
    if (found := programs()) is None:
        raise SystemExit("PostgreSQL is not installed. On Debian: apt-get install postgresql")
    with tempfile.TemporaryDirectory(prefix="forethought-postgresql-") as folder:
        server = PostgreSQL(Path(folder), found, *settings)
        server.start()
        try:
            yield server
        finally:
            server.stop()
