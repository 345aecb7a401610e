"""FastAPI routes whose bodies and answers are the project's own msgspec values."""

import functools
import inspect
from collections.abc import Awaitable, Callable
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from msgspec import DecodeError, json

from backend.messages.errors import InputError

MAX_BODY = 16 * 1024 * 1024
REFERENCE = "#/components/schemas/{name}"
Handler = TypeVar("Handler", bound=Callable[..., Any])


class Router:
    """A handler's parameter `body` is the request's JSON, and what it returns is the answer's."""

    def __init__(self, tag: str) -> None:
        self.routes = APIRouter(tags=[tag], generate_unique_id_function=lambda route: f"{tag}_{route.name}")
        self.bodies: dict[tuple[str, str], Any] = {}  # by path and method, for the OpenAPI document
        self.answers: dict[tuple[str, str], Any] = {}

    def get(self, path: str) -> Callable[[Handler], Handler]:
        return functools.partial(self._add, "get", path)

    def post(self, path: str) -> Callable[[Handler], Handler]:
        return functools.partial(self._add, "post", path)

    def delete(self, path: str) -> Callable[[Handler], Handler]:
        return functools.partial(self._add, "delete", path)

    def _add(self, method: str, path: str, handler: Handler) -> Handler:
        signature = inspect.signature(handler, eval_str=True)
        parameters, answer = dict(signature.parameters), signature.return_annotation
        if body := parameters.get("body"):
            self.bodies[path, method] = body.annotation
            parameters["body"] = body.replace(annotation=Annotated[Any, Depends(_decoder(body.annotation))])
        if answer not in (None, Response):
            self.answers[path, method] = answer

        def endpoint(**arguments: Any) -> Response:
            value = handler(**arguments)
            if answer is None:
                return Response(status_code=204)
            return value if isinstance(value, Response) else Response(json.encode(value), media_type="application/json")

        endpoint.__signature__ = inspect.Signature(list(parameters.values()))  # type: ignore[attr-defined]
        self.routes.add_api_route(
            path,
            endpoint,
            methods=[method.upper()],
            name=handler.__name__,
            description=inspect.getdoc(handler),
            status_code=204 if answer is None else 200,
        )
        return handler


def _decoder(kind: Any) -> Callable[[Request], Awaitable[Any]]:
    async def decode(request: Request) -> Any:
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY:
                raise HTTPException(413, f"The body is larger than {MAX_BODY >> 20} MB.")
        try:
            return json.decode(body, type=kind)
        except (DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise InputError(f"The body cannot be used: {error}.") from None

    return decode
