"""The console and the API on one port."""

import socket
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

import streamlit as st
import uvicorn
from starlette.middleware import Middleware
from starlette.routing import Mount
from streamlit.web.bootstrap import load_config_options

from app.api.application import application
from app.console import assets, shell, theme
from app.guard import Guard
from backend.service.core import Service
from backend.service.supervisor import Supervisor

# These override any Streamlit configuration that the user has for other programs.
OPTIONS = {
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "global.developmentMode": False,
    "logger.level": "warning",
    "runner.magicEnabled": False,
    "server.baseUrlPath": "",
    "server.enableAgentApi": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
}


def serve(service: Service, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve until the process is told to stop."""

    @asynccontextmanager
    async def lifespan(_app: st.App) -> AsyncIterator[None]:
        listener.listen()
        with Supervisor(service):
            threading.Thread(target=shell.warm, args=(service,), daemon=True).start()
            on_ready()
            yield

    address, port = listener.getsockname()
    load_config_options({**theme.options(), **OPTIONS, "server.address": address, "server.port": port})
    app = st.App(
        partial(shell.main, service),
        routes=[*assets.routes(), Mount("/api", application(service))],
        middleware=[Middleware(Guard)],
        lifespan=lifespan,
        on_script_error=shell.on_error,
    )
    config = uvicorn.Config(app, log_level="warning", ws_per_message_deflate=False, timeout_graceful_shutdown=3)
    uvicorn.Server(config).run([listener])
