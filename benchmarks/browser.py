"""The real server and a real browser, for benchmarks and tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self
from urllib.parse import urlencode

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

START_SECONDS = 120
QUIET_SECONDS, QUIET_SHARE = 2.0, 0.05  # so long at so small a share of a core, and a server has nothing left to load
IDLE = '[data-testid="stApp"][data-test-script-state="notRunning"]'


class Server:
    """`forethought serve` on a free port, with its data and its log in `home`."""

    def __init__(self, home: Path, **environment: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self.home = home
        self.options: list[str] = []  # further words for the command
        self.log = home / "server.log"
        self._environment = {**os.environ, "FORETHOUGHT_HOME": str(home), "BROWSER": "true", **environment}

    def url(self, page: str = "", **parameters: str) -> str:
        return f"http://127.0.0.1:{self.port}/{page}" + (f"?{urlencode(parameters)}" if parameters else "")

    def start(self) -> None:
        command = [sys.executable, "-P", "-m", "app.cli", "serve", "--port", str(self.port), *self.options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=self._environment, stdout=log, stderr=log)
        self.started = time.monotonic()
        deadline = self.started + START_SECONDS
        while not self._listens():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")
            time.sleep(0.05)

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def cpu_seconds(self) -> float:
        """With its workers'."""
        server = psutil.Process(self.process.pid)
        return float(sum(sum(process.cpu_times()[:2]) for process in (server, *server.children())))

    def wait_until_warm(self) -> None:
        """Until it has loaded what it loads in the background. Starting a worker ends its pause for the first page."""
        while time.monotonic() < self.started + START_SECONDS:
            has_worker, used = psutil.Process(self.process.pid).children(), self.cpu_seconds()
            time.sleep(QUIET_SECONDS)
            if has_worker and self.cpu_seconds() - used < QUIET_SHARE * QUIET_SECONDS:
                return

    def _listens(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()


def chromium_path() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """Headless, with WebGL in software where there is no graphics card."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=["--enable-unsafe-swiftshader"])
        yield browser
        browser.close()


def settled(page: Page) -> None:
    """Waits until the page has been drawn and its script has finished."""
    page.locator(f"{IDLE} .st-key-heading").wait_for()


def say(page: Page, message: str) -> None:
    """Sends a chat message and waits for the reply."""
    settled(page)
    replies = page.locator('[class*="st-key-reply-"]')
    before = replies.count()
    page.get_by_test_id("stChatInputTextArea").fill(message)
    page.keyboard.press("Enter")
    replies.nth(before).wait_for()
    settled(page)
