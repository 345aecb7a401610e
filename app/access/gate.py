"""Lets nobody reach the console, its websocket, uploads or downloads without a sign-in."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.access import provider
from app.access.doorway import COOKIE, Doorway
from app.access.guard import HEALTH, POLICY_VIOLATION
from backend.messages.errors import StorageError
from backend.service import sign_in

OPEN_FOLDERS = ("/api/", "/assets/", "/static/")  # the API asks for tokens, and the others hold the program's files


class Gate:
    def __init__(self, app: ASGIApp, doorway: Doorway) -> None:
        self._app, self._doorway = app, doorway
        self._open_paths = (HEALTH, *(provider.PATHS if doorway.exposure.provider else ()))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self._websocket(scope, receive, send)
        elif scope["type"] == "lifespan" or scope["path"] in self._open_paths or scope["path"].startswith(OPEN_FOLDERS):
            await self._app(scope, receive, send)
        else:
            await (await self._answer(Request(scope, receive)) or self._app)(scope, receive, send)

    async def _answer(self, request: Request) -> Response | None:
        """None lets the request through."""
        try:
            if (request.method, request.scope["path"]) == ("POST", "/sign-in"):
                return await self._doorway.sign_in(request)
            if (request.method, request.scope["path"]) == ("POST", "/sign-out"):
                return await run_in_threadpool(self._doorway.sign_out, request)
            if not await self._is_signed_in(request):
                return await run_in_threadpool(self._doorway.greet, request)
        except StorageError:  # its text names the database, which a stranger need not know
            return PlainTextResponse("The database cannot be used. Try again shortly.", 503)
        return None

    async def _websocket(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A tab stays open for hours, so each of its messages is checked."""

        async def receive_while_signed_in() -> Message:
            message = await receive()
            if message["type"] == "websocket.receive" and not await self._is_signed_in(connection):
                await send({"type": "websocket.close", "code": POLICY_VIOLATION})
                return {"type": "websocket.disconnect", "code": POLICY_VIOLATION}
            return message

        connection = HTTPConnection(scope)
        if await self._is_signed_in(connection):
            await self._app(scope, receive_while_signed_in, send)
        else:
            await send({"type": "websocket.close", "code": POLICY_VIOLATION})

    async def _is_signed_in(self, connection: HTTPConnection) -> bool:
        secret = connection.cookies.get(COOKIE)
        return secret is not None and await run_in_threadpool(sign_in.holder, self._doorway.service, secret) is not None
