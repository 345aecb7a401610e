"""The API as one application: its routes, its errors and its OpenAPI document."""

from functools import cache, partial
from importlib import import_module
from importlib.metadata import version
from typing import Any, get_args, get_origin

from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.openapi.utils import get_openapi
from fastapi.responses import JSONResponse
from msgspec import Struct, json

from app.api.auth import any_token
from app.api.bodies import MULTIPART, Form, form_schema
from app.api.routing import REFERENCE, Router
from backend.messages.errors import Conflict, Forbidden, InputError, NotFound, StorageError
from backend.service.core import Service

# Each is a module of app.api with a `router`.
ROUTERS = ("scenes", "chat", "plans", "rehearsals", "runs", "robot", "searches", "memory")
STATUSES = {InputError: 400, Forbidden: 403, NotFound: 404, Conflict: 409, StorageError: 503}
METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")


class Problem(Struct):
    """Why a request was refused, in words for people."""

    detail: str


def application(service: Service) -> FastAPI:
    # FastAPI's own pages for the document load from a CDN.
    api = FastAPI(openapi_url=None, dependencies=[Depends(any_token)])
    api.state.service = service
    routers: list[Router] = [import_module(f"app.api.{name}").router for name in ROUTERS]
    for router in routers:
        api.include_router(router.routes)
    for error, status in STATUSES.items():
        api.add_exception_handler(error, partial(_refuse, status))
    api.add_exception_handler(RequestValidationError, _refuse_parameters)
    document = cache(partial(_document, api, routers))
    api.add_api_route("/openapi.json", lambda: JSONResponse(document()), include_in_schema=False)
    api.add_api_route("/{path:path}", _no_route, methods=list(METHODS), include_in_schema=False)
    return api


def _refuse(status: int, _request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, status)


def _refuse_parameters(_request: Request, error: Exception) -> JSONResponse:
    assert isinstance(error, RequestValidationError)
    return JSONResponse({"detail": " ".join(f"{each['loc'][-1]}: {each['msg']}." for each in error.errors())}, 400)


def _no_route(request: Request) -> None:
    raise HTTPException(404, f"There is no route {request.method} {request.url.path}. /api/openapi.json lists them.")


def _document(api: FastAPI, routers: list[Router]) -> dict[str, Any]:
    document = get_openapi(
        title="Forethought", version=version("forethought"), routes=api.routes, servers=[{"url": "/api"}]
    )
    slots: list[tuple[dict[str, Any], Any]] = []
    for operations in document["paths"].values():
        for operation in operations.values():
            operation["responses"].pop("422", None)
            slots.append((operation["responses"].setdefault("default", {"description": "Refused"}), Problem))
    for router in routers:
        for (path, method), kind in router.bodies.items():
            slots.append((document["paths"][path][method].setdefault("requestBody", {"required": True}), kind))
        for (path, method), kind in router.answers.items():
            slots.append((document["paths"][path][method]["responses"]["200"], kind))
    kinds = [get_args(kind)[0] if get_origin(kind) is Form else kind for _, kind in slots]
    schemas, components = json.schema_components(kinds, ref_template=REFERENCE)
    for (slot, kind), schema in zip(slots, schemas, strict=True):
        is_form = get_origin(kind) is Form
        slot["content"] = {MULTIPART: form_schema(schema)} if is_form else {"application/json": {"schema": schema}}
    document["components"]["schemas"] = components
    return document
