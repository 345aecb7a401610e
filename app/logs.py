"""The server's log on standard error: trouble only, for a person, or one JSON object a line, for a collector."""

import logging
import secrets
import threading
import time

import structlog
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

log = logging.getLogger(__name__)


def configure(*, as_json: bool) -> None:
    handler = logging.StreamHandler()
    if as_json:
        handler.setFormatter(_json_lines())
        for name in ("app", "backend"):
            logging.getLogger(name).setLevel(logging.INFO)
    else:
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    threading.excepthook = lambda failure: log.error("A thread failed", exc_info=failure.exc_value)
    logging.getLogger("streamlit").handlers = [handler]
    for name, logger in list(logging.root.manager.loggerDict.items()):  # each of Streamlit's has a handler of its own
        if name.startswith("streamlit.") and isinstance(logger, logging.Logger):
            logger.handlers, logger.propagate = [], True


def _json_lines() -> logging.Formatter:
    fields: list[structlog.typing.Processor] = [
        structlog.processors.TimeStamper(fmt="iso", key="time"),
        structlog.stdlib.add_log_level,
        structlog.stdlib.add_logger_name,
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.ExtraAdder(),
        structlog.processors.format_exc_info,
    ]
    return structlog.stdlib.ProcessorFormatter(foreign_pre_chain=fields, processor=structlog.processors.JSONRenderer())


class RequestLog:
    """One line for each call of the API, under an id that the answer carries too. Queries and bodies stay out."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not (path := scope["path"]).startswith("/api/"):
            return await self._app(scope, receive, send)
        request, began, status = secrets.token_hex(8), time.perf_counter(), 500

        async def send_noted(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message)["X-Request-Id"] = request
            await send(message)

        with structlog.contextvars.bound_contextvars(request=request):
            try:
                await self._app(scope, receive, send_noted)
            finally:
                ms = round(1000 * (time.perf_counter() - began), 1)
                log.info("request", extra={"method": scope["method"], "path": path, "status": status, "ms": ms})
