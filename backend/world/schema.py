"""Which facts may be stated about each kind of entity, and which fields of a scene they stand for."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from backend.messages.change import Fact
from backend.messages.scene import Hand, Placement, Portal, PortalKind, Robot, Scene, Space, Storey, Thing

TYPE = "type"
AFFORDS = "affords"
ORDER = "order"  # of a building's storeys, a portal's spaces or a robot's hands, as a JSON list
PORTAL_OF: dict[str, str] = {kind.value: f"is{kind}Of" for kind in PortalKind}
PLACEMENTS = (Placement.FLOOR.value, Placement.INSIDE.value, Placement.ON_TOP.value)


class Attribute(NamedTuple):
    """A field that is stated as one literal: text, true or false, or else JSON."""

    field: str
    predicate: str
    type: Any
    default: Any

    def literal(self, value: Any) -> str | bool:
        if self.type in (str, bool):
            return value if isinstance(value, bool) else str(value)
        # Equal values must give equal text, though one was built with 1 and the other with 1.0.
        typed = msgspec.convert(msgspec.to_builtins(value), self.type)
        return msgspec.json.encode(typed, order="deterministic").decode()

    def value(self, literal: str | bool) -> Any:
        """Raises `msgspec.MsgspecError` if the literal is not of this type."""
        if type(literal) is self.type:
            return literal
        if self.type in (str, bool):
            raise msgspec.ValidationError("Expected text" if self.type is str else "Expected true or false")
        return msgspec.json.decode(str(literal), type=self.type)


class Link(NamedTuple):
    """A property whose object is another entity, of one of the `targets` kinds."""

    targets: tuple[str, ...]
    required: bool = False
    many: bool = False


class Kind(NamedTuple):
    attributes: dict[str, Attribute]  # by predicate
    links: dict[str, Link]

    def literals(self, subject: str, entity: msgspec.Struct, always: tuple[str, ...] = ()) -> Iterator[Fact]:
        """The attributes that differ from their defaults, or are named in `always`."""
        for attribute in self.attributes.values():
            value = getattr(entity, attribute.field)
            if value != attribute.default or attribute.predicate in always:
                yield Fact(subject, attribute.predicate, attribute.literal(value))


def _attributes(struct: type[msgspec.Struct], structural: str, **names: str) -> dict[str, Attribute]:
    """Every field but the `structural` ones, under its own name unless `names` gives another."""
    fields = [field for field in msgspec.structs.fields(struct) if field.name not in structural.split()]
    found = [Attribute(field.name, names.get(field.name, field.name), field.type, _default(field)) for field in fields]
    return {attribute.predicate: attribute for attribute in found}


def _default(field: msgspec.structs.FieldInfo) -> Any:
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()


_PORTAL = _attributes(Portal, "id kind spaces", is_open="doorIsOpen", is_locked="isLocked")

KINDS: dict[str, Kind] = {
    "Building": Kind(_attributes(Scene, "building storeys spaces portals things robot"), {}),
    "Storey": Kind(_attributes(Storey, "id"), {"storeyIsInBuilding": Link(("Building",))}),
    "Space": Kind(_attributes(Space, "id storey"), {"spaceIsInStorey": Link(("Storey",), required=True)}),
    **{kind: Kind(_PORTAL, {link: Link(("Space",), required=True, many=True)}) for kind, link in PORTAL_OF.items()},
    "Artifact": Kind(
        _attributes(Thing, "id placement parent affordances", is_open="isOpen", is_on="isSwitchedOn"),
        {
            "isOnFloorOf": Link(("Space", *PORTAL_OF)),
            "isInsideOf": Link(("Artifact",)),
            "isOntopOf": Link(("Artifact",)),
        },
    ),
    "Robot": Kind(
        _attributes(Robot, "id place hands near"),
        {
            "robotIsInSpace": Link(("Space", *PORTAL_OF), required=True),
            "hasHand": Link(("Hand",), many=True),
            "isNear": Link(("Artifact",), many=True),
        },
    ),
    "Hand": Kind(_attributes(Hand, "id holds"), {"holds": Link(("Artifact",))}),
}

LINKS = frozenset(link for kind in KINDS.values() for link in kind.links)
STATED = frozenset({TYPE, AFFORDS, ORDER, "isEmpty", *LINKS}).union(*(kind.attributes for kind in KINDS.values()))
ORDERING = Attribute(ORDER, ORDER, tuple[str, ...], ())
