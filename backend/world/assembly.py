"""A scene assembled from stated facts, and kept in step with them at the cost of what changed."""

from collections.abc import Iterable, Mapping
from typing import Any

from backend.messages.change import Change, Fact
from backend.messages.scene import Affordance, Hand, Placement, Portal, PortalKind, Robot, Scene, Space, Storey, Thing
from backend.world.consistency import MAX_NESTING, Fault, InconsistentError, count_faults, faults_about
from backend.world.ordering import lowest_first, natural
from backend.world.schema import AFFORDS, KINDS, ORDER, ORDERING, PLACEMENTS, PORTAL_OF, TYPE
from backend.world.statements import Statements


class Assembly:
    """Always consistent: facts that make no scene raise `InconsistentError` and change nothing."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.stated = Statements(facts)
        self._members: dict[str, set[str]] = {kind: set() for kind in KINDS}
        self._sort_into_kinds(self.stated.about)
        if faults := self._faults(self.stated.about):
            raise InconsistentError(faults)
        self._scene: Scene | None = None
        self._stale: set[str] = set()

    def apply(self, change: Change) -> Change:
        """Remove, then add. Returns the part of `change` that made a difference."""
        made = self._try(change)
        self._stale |= self._touched(made)
        return made

    def check(self, change: Change) -> Change:
        """What `apply` would return or raise."""
        made = self._try(change)
        self._state(made.inverse())
        return made

    def scene(self) -> Scene:
        """Entities that did not change are shared with the last snapshot."""
        if self._scene is None:
            self._scene = self._whole({})
        elif self._stale:
            self._scene = self._revised(self._scene)
        self._stale = set()
        return self._scene

    def _try(self, change: Change) -> Change:
        added = frozenset(fact for fact in change.add if fact not in self.stated)
        made = Change(added, frozenset(fact for fact in change.remove - change.add if fact in self.stated))
        self._state(made)
        if faults := self._faults(self._touched(made) | self._nested_in(made)):
            self._state(made.inverse())
            raise InconsistentError(faults)
        return made

    def _state(self, change: Change) -> None:
        self.stated.remove(change.remove)
        self.stated.add(change.add)
        self._sort_into_kinds(fact.subject for fact in change.add | change.remove if fact.predicate == TYPE)

    def _sort_into_kinds(self, subjects: Iterable[str]) -> None:
        for subject in subjects:
            kinds = self.stated.objects(subject, TYPE)
            for kind, members in self._members.items():
                if kind in kinds:
                    members.add(subject)
                else:
                    members.discard(subject)

    def _touched(self, change: Change) -> set[str]:
        """The entities whose value or validity a change can alter."""
        touched = set()
        for subject, predicate, target in change.add | change.remove:
            touched.add(subject)
            if predicate in ("holds", "hasHand"):
                touched.add(str(target))
            elif predicate == TYPE:
                touched.update(link.subject for link in self.stated.links_to.get(subject, ()))
        return touched

    def _nested_in(self, change: Change) -> set[str]:
        """What a change carries along into a container, and so may nest too deeply."""
        found: set[str] = set()
        level = {fact.subject for fact in change.add if fact.predicate in PLACEMENTS[1:]}
        for _ in range(MAX_NESTING):
            level = {inner for outer in level for how in PLACEMENTS[1:] for inner in self.stated.subjects(how, outer)}
            if level <= found:
                break
            found |= level
        return found

    def _faults(self, subjects: Iterable[str]) -> list[Fault]:
        found = [fault for s in subjects if s in self.stated.about for fault in faults_about(self.stated, s)]
        found += [fault for kind in ("Building", "Robot") for fault in count_faults(kind, self._members[kind])]
        return sorted(found, key=lambda fault: (natural(fault.subject), fault.cause))

    def _revised(self, old: Scene) -> Scene:
        things = {id for id in self._stale if id in old.things and id in self._members["Artifact"]}
        portals = {id for id in self._stale if id in old.portals and self.stated.kind(id) in PORTAL_OF}
        robot = self._robot()
        body = {robot.id, *self._members["Hand"]} & {old.robot.id, *(hand.id for hand in old.robot.hands)}
        if self._stale - things - portals - body:
            return self._whole({id: thing for id, thing in old.things.items() if id not in self._stale})
        return old.updated(things=map(self._thing, things), portals=map(self._portal, portals), robot=robot)

    def _whole(self, kept: Mapping[str, Thing]) -> Scene:
        (building,) = self._members["Building"]
        storeys = {id: Storey(id, **self._fields(id, "Storey")) for id in self._members["Storey"]}
        upwards = self._ordered(building, [storey.id for storey in lowest_first(storeys.values())])
        robot = self._robot()
        held = {hand.holds for hand in robot.hands}  # they name the robot, which may have another id by now
        return Scene(
            building,
            storeys={id: storeys[id] for id in upwards},
            spaces={id: self._space(id) for id in self._sorted("Space")},
            portals={id: self._portal(id) for id in self._sorted(*PORTAL_OF)},
            things={
                id: kept[id] if id in kept and id not in held else self._thing(id) for id in self._sorted("Artifact")
            },
            robot=robot,
            **self._fields(building, "Building"),
        )

    def _sorted(self, *kinds: str) -> list[str]:
        return sorted((id for kind in kinds for id in self._members[kind]), key=natural)

    def _ordered(self, subject: str, members: list[str]) -> tuple[str, ...]:
        """In the order stated for `subject`, if that lists exactly these members, and else as given."""
        stated = (ORDERING.value(literal) for literal in self.stated.objects(subject, ORDER))
        return next((order for order in stated if sorted(order) == sorted(members)), tuple(members))

    def _linked(self, subject: str, predicate: str) -> tuple[str, ...]:
        return self._ordered(subject, sorted(self.stated.objects(subject, predicate), key=natural))

    def _fields(self, subject: str, kind: str) -> dict[str, Any]:
        attributes = KINDS[kind].attributes
        said = self.stated.about[subject].items()
        return {attributes[p].field: attributes[p].value(objects[0]) for p, objects in said if p in attributes}

    def _space(self, id: str) -> Space:
        return Space(id, storey=self.stated.objects(id, "spaceIsInStorey")[0], **self._fields(id, "Space"))

    def _portal(self, id: str) -> Portal:
        kind = PortalKind(self.stated.kind(id))
        fields: dict[str, Any] = {"is_open": kind is not PortalKind.DOOR} | self._fields(id, kind)
        return Portal(id, kind, self._linked(id, PORTAL_OF[kind]), **fields)

    def _thing(self, id: str) -> Thing:
        said = self.stated.about[id]
        how = next((Placement(how) for how in PLACEMENTS if how in said), Placement.HELD)
        (parent,) = said.get(how) or self._members["Robot"]
        affordances = frozenset(map(Affordance, said.get(AFFORDS, ())))
        return Thing(id, placement=how, parent=parent, affordances=affordances, **self._fields(id, "Artifact"))

    def _robot(self) -> Robot:
        (id,) = self._members["Robot"]
        (place,) = self.stated.objects(id, "robotIsInSpace")
        hands = tuple(map(self._hand, self._linked(id, "hasHand")))
        return Robot(id, place, hands, frozenset(self.stated.objects(id, "isNear")), **self._fields(id, "Robot"))

    def _hand(self, id: str) -> Hand:
        return Hand(id, next(iter(self.stated.objects(id, "holds")), None), **self._fields(id, "Hand"))
