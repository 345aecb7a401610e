"""Keeps other web sites out of the server, its pages from reaching outside, and the API's own port to the API."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HEALTH = "/health"
POLICY_VIOLATION = 1008
# Any port, so that a tunnel to another local port works.
LOOPBACK_HOST = re.compile(r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d{1,5})?")
SAFE_HEADERS = {
    "Content-Security-Policy": "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """A foreign Host is a name that was pointed at this machine; a foreign Origin is another site's script."""

    def __init__(self, app: ASGIApp, console_port: int, url: str | None) -> None:
        self._app, self._console_port, self._url = app, console_port, url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(SAFE_HEADERS)
            await send(message)

        if scope["type"] == "lifespan" or (refusal := self._refusal(scope)) is None:
            await self._app(scope, receive, send_safely)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": POLICY_VIOLATION})
        else:
            await refusal(scope, receive, send_safely)

    def _refusal(self, scope: Scope) -> Response | None:
        headers, is_http = Headers(scope=scope), scope["type"] == "http"
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if scope["server"][1] != self._console_port:  # the socket's own port, which no header can change
            if not (is_http and (scope["path"].startswith("/api/") or scope["path"] == HEALTH)):
                return PlainTextResponse("This port serves only the HTTP API, under /api/.", 404)
            is_own = origin is None  # a token is needed, so any name will do; but no page belongs to this port
        elif self._url and host == self._url.partition("://")[2]:
            is_own = origin in (None, self._url)
        elif LOOPBACK_HOST.fullmatch(host):
            is_own = origin in (None, f"http://{host}", f"https://{host}")
        else:  # a load balancer asks each server by its address
            is_own = self._url is not None and is_http and scope["path"] == HEALTH and origin is None
        where = self._url or "localhost or 127.0.0.1"
        refusal = f"Forethought answers only at {where}, and only to its own pages."
        return None if is_own else PlainTextResponse(refusal, 403)
