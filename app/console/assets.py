"""The browser's side of the console: where its files are served, and how a script becomes a page element."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import streamlit as st
from msgspec import json
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from streamlit.components.v2.types import ComponentRenderer

import frontend_assets
from app.access.guard import LOOPBACK_HOST

FOLDER = Path(frontend_assets.__file__).parent


class _Scripts(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        """Browsers ask again after an upgrade. Within one machine, compressing takes longer than sending."""
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        if LOOPBACK_HOST.fullmatch(Headers(scope=scope).get("host", "")):
            response.headers["Content-Encoding"] = "identity"
        return response


def routes() -> list[BaseRoute]:
    """vis-network is the copy inside pyvis, so nothing comes from a CDN."""
    return [
        Mount("/assets/vis", _Scripts(directory=_package("pyvis") / "lib" / "vis-9.1.2")),
        Mount("/assets", _Scripts(directory=FOLDER)),
    ]


def _package(name: str) -> Path:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(name)
    return Path(spec.origin).parent


def mount(script: str, data: object, *, key: str, on_pick: Callable[[str], None] | None = None) -> None:
    """Draws `data` with frontend_assets/SCRIPT.js. `on_pick` gets the id of what is clicked, before the page reruns."""

    def picked() -> None:
        if on_pick and (entity := st.session_state[key].get("pick")) is not None:
            on_pick(entity)

    # As one string, the browser can tell cheaply that nothing has changed.
    _component()(key=key, data=[script, json.encode(data).decode()], on_pick_change=picked)


@cache
def _component() -> ComponentRenderer:
    return st.components.v2.component("forethought", js=(FOLDER / "mount.js").read_text(), isolate_styles=False)
