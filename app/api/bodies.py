"""Reading a request's body, within a limit: as JSON, or as a form of files with JSON options."""

from collections.abc import AsyncGenerator
from typing import Any, Generic, TypeVar

from fastapi import HTTPException, Request
from msgspec import DecodeError, Struct, json
from starlette.formparsers import MultiPartException, MultiPartParser

from backend.formats.problems import MAX_BYTES
from backend.messages.errors import InputError
from backend.service.importing import Upload

MAX_JSON = 16 * 2**20
MAX_FILES = 100
MULTIPART = "multipart/form-data"
Options = TypeVar("Options")


class Form(Struct, Generic[Options], frozen=True):
    files: list[Upload]
    options: Options


async def read_json(kind: Any, request: Request) -> Any:
    return _decoded(b"".join([chunk async for chunk in _chunks(request, MAX_JSON)]), kind, "The body")


async def read_form(kind: Any, request: Request) -> Form[Any]:
    """FastAPI would read a form before it checks the token, and whatever its size."""
    advice = f"Send {MULTIPART}, with each file as a part named “file”, and any JSON in one named “options”."
    if not request.headers.get("Content-Type", "").lower().startswith(MULTIPART):
        raise InputError(advice)
    try:
        form = await MultiPartParser(request.headers, _chunks(request, MAX_BYTES), max_files=MAX_FILES).parse()
    except MultiPartException as error:
        raise InputError(f"{error.message} {advice}") from None
    try:
        files, options = [], b"{}"
        for name, part in form.multi_items():
            if name == "options":
                options = part.encode(errors="replace") if isinstance(part, str) else await part.read()
            elif name == "file" and not isinstance(part, str):
                files.append(Upload(part.filename or "", await part.read()))
            else:
                raise InputError(f"The part “{name[:60]}” cannot be used. {advice}")
        return Form(files, _decoded(options, kind, "The options"))
    finally:
        await form.close()


def form_schema(options: dict[str, Any]) -> dict[str, Any]:
    """For the OpenAPI document, given the schema of the options."""
    files = {"type": "array", "items": {"type": "string", "format": "binary"}, "minItems": 1}
    parts = {"file": files, "options": options}
    schema = {"type": "object", "properties": parts, "required": ["file"], "additionalProperties": False}
    return {"schema": schema, "encoding": {"options": {"contentType": "application/json"}}}


async def _chunks(request: Request, limit: int) -> AsyncGenerator[bytes, None]:
    size = 0
    async for chunk in request.stream():
        if (size := size + len(chunk)) > limit:
            raise HTTPException(413, f"The body is larger than {limit >> 20} MB.")
        yield chunk


def _decoded(data: bytes, kind: Any, what: str) -> Any:
    try:
        return json.decode(data, type=kind)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{what} cannot be used: {error}.") from None
