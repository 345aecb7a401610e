"""Changing one description within a request. Answers and corrections are all written into the request this way."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, astuple, replace

from backend.messages.request import Description, Link, Quantity, Relation, Request

T = TypeVar("T")


def descriptions(value: Any) -> Iterator[Description]:
    """Every description in a request or in any part of one, outermost first."""
    if isinstance(value, Description):
        yield value
    if isinstance(value, Struct | tuple | list):
        for part in astuple(value) if isinstance(value, Struct) else value:
            if part:
                yield from descriptions(part)


def substituted(request: Request, slot: Description, new: Description, link: Link | None = None) -> Request:
    """With `link`, the preposition before the slot changes too."""

    def change(value: Any) -> Any:
        if link and isinstance(value, Relation) and value.other == slot:
            return replace(value, link=link, other=new)
        return new if isinstance(value, Description) and value == slot else None

    return _mapped(request, change)


def shifted(value: T, offset: int) -> T:
    """With each description's position counted from the start of the conversation, not of the message."""

    def change(part: Any) -> Any:
        if not isinstance(part, Description):
            return None
        inner = {name: _mapped(getattr(part, name), change) for name in ("relations", "excepting", "parts")}
        return replace(part, at=part.at + offset, **inner)

    return _mapped(value, change) if offset else value


def pinned(slot: Description, ids: Iterable[str], quantity: Quantity | None = None) -> Description:
    """The slot, now meaning these and no others."""
    ids = tuple(ids)
    count = slot.count if slot.count and slot.count <= len(ids) else None
    return Description(
        slot.words, slot.at, slot.sort, ids=ids, plural=slot.plural, quantity=quantity or slot.quantity, count=count
    )


def _mapped(value: T, change: Callable[[Any], Any]) -> T:
    changed: Any = change(value)
    if changed is None and isinstance(value, tuple):
        changed = tuple(_mapped(part, change) for part in value)
    elif changed is None and isinstance(value, Struct):
        changed = replace(value, **{name: _mapped(part, change) for name, part in asdict(value).items() if part})
    return value if changed is None else changed
