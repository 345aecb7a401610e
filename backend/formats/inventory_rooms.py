"""The floors, rooms and doors that an inventory's rows name, matched with those that a scene has already."""

import re
from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from backend.formats.defaults import FLOOR_NAME, loosely, named_room
from backend.formats.draft import Draft
from backend.formats.inventory_rows import Row
from backend.formats.problems import choose_from, quoted
from backend.messages.scene import Portal, PortalKind, Scene, Space, Storey
from backend.world.ordering import lowest_first

_NUMBER = re.compile(r"[-+−]?\d{1,4}([.,]\d+)?(e[-+]?0+)?")
_WAY = re.compile(r"(.*?)\s*\((door|closed door|locked door|opening|stairs)\)", re.IGNORECASE)


def floor_key(name: str) -> str:
    """The same for "2", "2.0", "Floor 2" and "2nd floor"."""
    words = re.sub(r"\b(floor|storey|story|level)\b|(?<=\d)(st|nd|rd|th)\b", "", loosely(name))
    if _NUMBER.fullmatch(words := " ".join(words.split())):
        return f"{float(words.replace(',', '.').replace('−', '-')):g}"
    return words or loosely(name)


class Rooms:
    def __init__(self, draft: Draft, rows: list[Row], base: Scene | None) -> None:
        self.draft, self.base = draft, base
        self.storeys = dict(base.storeys) if base else {}
        self.spaces: dict[str, Space] = {}
        self.portals = dict(base.portals) if base else {}
        self.origins: dict[str, str] = {}
        self._called: dict[str, list[Space]] = defaultdict(list)
        self._floors = {floor_key(name): s.id for s in self.storeys.values() for name in (s.id, s.label) if name}
        self._joined = {frozenset(portal.spaces) for portal in self.portals.values()}
        for space in base.spaces.values() if base else ():
            self._index(space)
        self._match_floors(rows)
        for row in rows:  # so that a row without a floor finds its room, wherever that is first given in full
            if row.room and row.floor and not self._named(row.room, storey := self._storey(row)):
                self._add_room(row, storey)

    def in_order(self) -> Iterable[Storey]:
        unchanged = self.base and self.base.storeys.keys() == self.storeys.keys()
        return self.storeys.values() if unchanged else lowest_first(self.storeys.values())

    def of(self, row: Row, floor_above: str) -> str | None:
        """The id of a row's room, which is added if it is new."""
        found = self._named(row.room, self._storey(row) if row.floor else None)
        if len(found) == 1:
            return found[0].id
        if found:
            fix = f"Give its floor, or one of the ids {', '.join(space.id for space in found[:10])}."
            self.draft.error(row.where, f"{len(found)} rooms are called {quoted(row.room)}.", fix)
            return None
        if len(self.storeys) == 1:
            return self._add_room(row, next(iter(self.storeys)))
        storey = self._storey(replace(row, floor=floor_above)) if floor_above else self._lowest(row)
        if len(self.storeys) > 1:
            cause = f"{quoted(row.room)} has no floor, and was put on {quoted(self.storeys[storey].label or storey)}."
            self.draft.warn(row.where, cause, "Give its floor.")
        return self._add_room(row, storey)

    def connect(self, row: Row, room: str) -> None:
        """Add the ways that a row lists, such as "hall; landing (stairs)"."""
        whole = _WAY.sub(r"\1", row.connects) if ";" not in row.connects else ""
        for entry in [row.connects] if self._named(whole, None) else re.split(r"[;,]", row.connects):
            way = _WAY.fullmatch(entry := entry.strip())
            name, how = (way[1], way[2].lower()) if way else (entry, "")
            if name and (other := self._neighbour(name, self.spaces[room], how == "stairs", row.where)):
                self._join(self.spaces[room], other, how, row.where)

    def _neighbour(self, name: str, room: Space, by_stairs: bool, where: str) -> Space | None:
        found = [space for space in self._named(name, None) if space is not room]
        found = [space for space in found if (space.storey != room.storey) == by_stairs] or found
        if len(found) == 1:
            return found[0]
        if found:
            self.draft.error(where, f"{len(found)} rooms are called {quoted(name)}.", "Give each its own name.")
        else:
            known = (space.label or space.category for space in self.spaces.values())
            self.draft.error(where, f"There is no other room {quoted(name)} to connect to.", choose_from(name, known))
        return None

    def _join(self, room: Space, other: Space, how: str, where: str) -> None:
        if (ends := frozenset((room.id, other.id))) not in self._joined:
            self._joined.add(ends)
            usual = PortalKind.DOOR if room.storey == other.storey else PortalKind.STAIRS
            kind = PortalKind(how.split()[-1].title()) if how else usual
            name, shut = self.draft.ids.numbered(kind), how in ("closed door", "locked door")
            self.portals[name] = Portal(name, kind, (room.id, other.id), not shut, how == "locked door")
            self.origins[name] = where

    def _named(self, words: str, storey: str | None) -> list[Space]:
        """A room's own name comes before a category that it shares with others."""
        key = loosely(words)
        found = [space for space in self._called.get(key, ()) if storey in (None, space.storey)]
        if own := [space for space in found if loosely(space.label or space.category) == key]:
            by_id = [space for space in own if space.id == words and storey]
            return by_id or own
        return [space for space in found if self.base and space.id in self.base.spaces]

    def _index(self, space: Space) -> None:
        self.spaces[space.id] = space
        for words in set(map(loosely, (space.id, space.category, space.label))) - {""}:
            self._called[words].append(space)

    def _add_room(self, row: Row, storey: str) -> str:
        space = named_room(Space(self.draft.ids.named(loosely(row.room)), "", storey), row.room)
        self._index(space)
        self.origins[space.id] = row.where
        if self.base:
            known = (other.label or other.category for other in self.base.spaces.values())
            cause = f"The scene has no room {quoted(row.room)}, so one was added."
            self.draft.warn(row.where, cause, choose_from(row.room, known))
        return space.id

    def _storey(self, row: Row) -> str:
        if (key := floor_key(row.floor)) not in self._floors:
            label = f"Floor {key.upper()}" if re.fullmatch(r"-?\d+|[a-z]\d?", key) else row.floor
            storey = Storey(self.draft.ids.named(label.replace("-", "minus ")), label)
            self._floors[key], self.storeys[storey.id], self.origins[storey.id] = storey.id, storey, row.where
        return self._floors[key]

    def _lowest(self, row: Row) -> str:
        return next(iter(self.in_order())).id if self.storeys else self._storey(replace(row, floor=FLOOR_NAME))

    def _match_floors(self, rows: list[Row]) -> None:
        """A floor that the scene calls something else is known by its rooms: a map's only floor has no real name."""
        rooms: dict[str, set[str]] = defaultdict(set)
        for row in rows:
            if row.floor:
                rooms[floor_key(row.floor)].add(loosely(row.room))
        unknown = [key for key in rooms if key not in self._floors]
        spare = self.storeys.keys() - {self._floors.get(key) for key in rooms}
        shared = [(sum(bool(self._named(room, s)) for room in rooms[key]), key, s) for key in unknown for s in spare]
        for count, key, storey in sorted(shared, key=lambda match: -match[0]):
            only = len(rooms) == len(self.storeys) == 1
            if (only or 2 * count > len(rooms[key])) and key not in self._floors and storey in spare:
                self._floors[key] = storey
                spare.remove(storey)
                if not only:
                    cause = f"Floor {quoted(key)} was taken to be {quoted(self.storeys[storey].label or storey)}."
                    self.draft.warn("the inventory", cause, "Call floors as the scene does.")
