"""FastAPI routes whose bodies and answers are the project's own msgspec values."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, get_args, get_origin

from fastapi import APIRouter, Depends, Request, Response
from msgspec import json

from app.api.bodies import Form, read_form, read_json

REFERENCE = "#/components/schemas/{name}"
Handler = TypeVar("Handler", bound=Callable[..., Any])


class Router:
    """A handler's parameter `body` is the request's JSON or `Form`, and what it returns is the answer's JSON."""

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
            parameters["body"] = body.replace(annotation=_reader(body.annotation))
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


def _reader(kind: Any) -> Any:
    async def read(request: Request) -> Any:
        return await (read_form(get_args(kind)[0], request) if get_origin(kind) is Form else read_json(kind, request))

    return Annotated[Any, Depends(read)]
