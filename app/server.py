"""The console and the API on one port."""

import socket
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

import streamlit as st
import uvicorn
from starlette.middleware import Middleware
from starlette.routing import Mount
from streamlit.web.bootstrap import load_config_options

from app import health, logs, warming
from app.access.doorway import Doorway
from app.access.exposure import Exposure, Tls
from app.access.gate import Gate
from app.access.guard import Guard
from app.api.application import application
from app.console import assets, shell, theme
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


def serve(
    service: Service,
    listeners: Sequence[socket.socket],
    exposure: Exposure,
    tls: Tls | None,
    on_ready: Callable[[], None],
) -> None:
    """Serve until the process is told to stop. The first listener is the console's; any other is the API's alone."""

    @asynccontextmanager
    async def lifespan(_app: st.App) -> AsyncIterator[None]:
        for listener in listeners:
            listener.listen()
        with Supervisor(service):
            threading.Thread(target=warming.warm, args=(service,), daemon=True).start()
            on_ready()
            yield

    warming.share_one_heap()
    address, port = listeners[0].getsockname()[:2]
    gates = [Middleware(Gate, Doorway(service, exposure))] if exposure.signs_in else []
    load_config_options({**theme.options(), **OPTIONS, "server.address": address, "server.port": port})
    logs.configure(as_json=service.settings.log_json)
    app = st.App(
        partial(shell.main, service, signs_in=exposure.signs_in),
        secrets=exposure.provider.streamlit_secrets(exposure.url) if exposure.provider and exposure.url else None,
        routes=[health.route(service), *assets.routes(), Mount("/api", application(service))],
        middleware=[Middleware(logs.RequestLog), Middleware(Guard, port, exposure.url), *gates],
        lifespan=lifespan,
        on_script_error=shell.on_error,
    )
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="warning",
        ws_per_message_deflate=False,
        timeout_keep_alive=75,  # longer than clients and proxies keep a connection, or a call can meet its closing
        timeout_graceful_shutdown=3,
        ssl_certfile=tls.certificate if tls else None,
        ssl_keyfile=tls.key if tls else None,
    )
    uvicorn.Server(config).run(list(listeners))
