"""An inventory in CSV or XLSX, as a new scene or merged into one. It invents no door."""

import re
from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from backend.formats.defaults import (
    NEEDED_TO_HOLD,
    STATES,
    category_of,
    completed,
    concept_of,
    described,
    typical_affordances,
    usual_way_to_hold,
)
from backend.formats.draft import Draft, Entity, Ids, ids_of
from backend.formats.files import Options
from backend.formats.holders import Holders, holder_of, is_called
from backend.formats.inventory_rooms import Rooms
from backend.formats.inventory_rows import Row, read_rows
from backend.formats.problems import MAX_ENTITIES, SHOWN, choose_from, quoted, too_many
from backend.messages.scene import Affordance, Placement, Scene, Thing
from backend.world.nouns import singular
from backend.world.taxonomy import taxonomy

_COUNT = re.compile(r"(\d{1,9})(?:[.,]0{1,2})?(?: ?(?:x|×|pcs\.?))?", re.IGNORECASE)
_STATE_WORDS = {"shut": "closed", "opened": "open"} | {state: state for state in STATES}


def read_inventory(path: Path, options: Options, into: Scene | None = None) -> Draft:
    """Merging adds what is new and updates what a row describes again; it removes nothing."""
    draft = Draft(path.stem, ids=Ids())
    if into:
        draft = Draft(into.building, into.description, into.suggestions, into.extra, ids=ids_of(into))
    rows = read_rows(path, options.encoding, draft)
    draft.ids.taken.update(row.id for row in rows if row.id)
    _Inventory(draft, rows, into).fill()
    return draft


def _one_of(category: str) -> str:
    """Four "chairs" are each a chair, but two "scissors" are scissors."""
    concept = concept_of(category)
    return (
        singular(category) if concept and singular(category).endswith((concept.name, *concept.synonyms)) else category
    )


class _Inventory:
    def __init__(self, draft: Draft, rows: list[Row], base: Scene | None) -> None:
        self.draft, self.rows, self.base = draft, rows, base
        self.rooms = Rooms(draft, rows, base)
        self.things = dict(base.things) if base else {}
        self.room_of = {id: base.place_of(id) for id in base.things} if base else {}
        self.row_of: dict[str, Row] = {}
        self.evident: dict[str, set[Affordance]] = defaultdict(set)
        self.unclaimed: dict[tuple[str, str], list[Thing]] = defaultdict(list)
        for thing in self.things.values():
            self.unclaimed[self.room_of[thing.id], _kind(thing.category)].append(thing)
        self.holders = Holders(rows)
        self.unmatched: set[tuple[Thing, str]] = set()

    def fill(self) -> None:
        self._read_rows()
        copies: set[str] = set()  # of the objects that a row counts, any one will do
        for id, thing in self.things.items():
            if (origin := self.row_of[id].where if id in self.row_of else id) not in copies:
                copies.add(origin)
                self.holders.add(thing, self.room_of[id])
        for id, row in list(self.row_of.items()):
            self._place(id, row)
        origins = self.rooms.origins | {id: row.where for id, row in self.row_of.items()}
        things = [self._completed(thing) for thing in self.things.values()]
        entities: list[Entity] = [*self.rooms.in_order(), *self.rooms.spaces.values(), *self.rooms.portals.values()]
        for entity in entities + things:
            self.draft.add(entity, origins.get(entity.id, ""))
        if self.base:
            self._keep_robot(self.base)

    def _read_rows(self) -> None:
        room, floor, guessed, located = None, "", [], []
        for row in self.rows:
            floor = row.floor or floor
            if row.room:
                room = self.rooms.of(row, floor)
                located.append((row, room))
            if not (row.object or row.name):
                self._without_object(row)
            elif row.room or holder_of(row)[1]:
                self._add(row, (room or "") if row.room else "")
            elif row == Row(row.where, row.object) and not concept_of(category_of(row.object)):
                self.draft.warn(row.where, f"{quoted(row.object)} has no room, and was left out as a note.", "")
            elif room:
                guessed.append(row.where)
                self._add(row, room)
            else:
                self.draft.error(row.where, f"{quoted(row.object or row.name)} has no room.", "Name its room.")
        if guessed:
            more = f" The same goes for {len(guessed) - 1:,} more rows." if len(guessed) > 1 else ""
            self.draft.warn(guessed[0], f"The room is blank, so that of the row above was taken.{more}", "")
        for row, start in located:
            if row.connects and start:
                self.rooms.connect(row, start)

    def _without_object(self, row: Row) -> None:
        if holder_of(row)[1] or row.colour or row.count:
            self.draft.error(row.where, "The row describes an object but does not say what it is.", "Name it.")
        elif not row.room:
            self.draft.warn(row.where, "The row has no object and no room, and was left out.", "")

    def _add(self, row: Row, room: str) -> None:
        count, states = self._count(row), self._states(row)
        if len(self.things) + count > MAX_ENTITIES:
            raise too_many(row.where)
        said = Thing(
            "",
            "",
            Placement.FLOOR,
            room,
            label=row.name,
            description=row.description,
            owner=row.owner.replace("’", "'"),
        )
        said = described(
            replace(said, colour=row.colour.lower(), material=row.material.lower()), row.object or row.name
        )
        if count > 1:
            said = replace(said, category=_one_of(said.category))
        for _ in range(count):
            id = row.id if row.id and count == 1 else ""
            if id in self.row_of:
                self._repeated(row, self.row_of[id], room != self.room_of[id])
                return
            known = self.things.get(id) if id else self._claim(said, row)
            if known and _kind(known.category) != _kind(said.category):
                cause = f"The id {quoted(id)} is that of the scene's {known.category}, not of a {said.category}."
                self.draft.error(row.where, cause, "Change or remove the id.")
            thing = _updated(known, said) if known else replace(said, id=id or self.draft.ids.numbered(said.category))
            is_open = "open" in states or (thing.is_open and "closed" not in states)
            is_on = "on" in states or (thing.is_on and "off" not in states)
            self.things[thing.id], self.row_of[thing.id] = replace(thing, is_open=is_open, is_on=is_on), row
            self.room_of[thing.id] = room
            self.evident[thing.id].update(STATES[state] for state in states)

    def _repeated(self, row: Row, first: Row, other_room: bool) -> None:
        if row.object == first.object and (other_room or holder_of(row) != holder_of(first)):
            cause, fix = f"{quoted(row.id)} is in two places: here and as {first.where} says.", "Keep one row."
        else:
            cause, fix = f"The id {quoted(row.id)} is already that of {first.where}.", "Change one."
        self.draft.error(row.where, cause, fix)

    def _count(self, row: Row) -> int:
        if not (number := _COUNT.fullmatch(row.count or "1")):
            self.draft.error(row.where, f"The count {quoted(row.count)} is not a whole number.", "Write digits only.")
        elif not int(number[1]):
            self.draft.warn(row.where, f"The count of {quoted(row.object)} is 0, so it was left out.", "")
        return int(number[1]) if number else 1

    def _states(self, row: Row) -> set[str]:
        words = set(re.findall(r"\w+", row.state.lower())) - {"and", "switched", "turned"}
        states = {_STATE_WORDS.get(word, "") for word in words}
        if "" in states or {"open", "closed"} <= states or {"on", "off"} <= states:
            self.draft.warn(row.where, f"The state {quoted(row.state)} was left out.", "Use open, closed, on or off.")
            return set()
        return states

    def _claim(self, said: Thing, row: Row) -> Thing | None:
        """The scene's own object that a row describes, so that importing a list twice does not double it."""
        holder = holder_of(row)[1]
        if self.base is None or (said, holder) in self.unmatched:
            return None
        for room in [said.parent] if said.parent else self.base.spaces:
            for index, known in enumerate(candidates := self.unclaimed.get((room, _kind(said.category)), [])):
                if _agree(said, known) and known.id not in self.row_of and self._rests_on(known, holder):
                    return candidates.pop(index)
        self.unmatched.add((said, holder))
        return None

    def _rests_on(self, thing: Thing, words: str) -> bool:
        return not words or (thing.parent in self.things and is_called(self.things[thing.parent], words))

    def _place(self, id: str, row: Row) -> None:
        thing, room = self.things[id], self.room_of[id]
        placement, words = holder_of(row)
        known = self.base.things.get(id) if self.base else None
        if row.inside and row.on_top:
            cause = f"{quoted(row.object)} is in two places: in {quoted(row.inside)} and on {quoted(row.on_top)}."
            self.draft.error(row.where, cause, "Keep one.")
        if not words and self.base and known and self.base.place_of(id) == room:
            return  # the row says no more than the scene knows
        parent = self._holder(words, id, row, known) if words else room
        if not parent:
            parent, placement = room or next(iter(self.rooms.spaces), ""), Placement.FLOOR  # reported already
        elif placement is None and known and known.parent == parent:
            placement = known.placement
        elif placement is None:
            holder = self.things[parent]
            placement = usual_way_to_hold(holder.affordances or typical_affordances(holder.category))
        if placement in NEEDED_TO_HOLD:
            self.evident[parent].add(NEEDED_TO_HOLD[placement])
        self.things[id] = replace(thing, parent=parent, placement=placement)

    def _holder(self, words: str, id: str, row: Row, known: Thing | None) -> str | None:
        room = self.room_of[id]
        found = self.holders.called(words, room, but=id)
        found = [listed for listed in found if listed in self.row_of] or found  # the file's own come first
        if words in self.things and words != id and (not found or words in found):
            found = [words]
        elif known and self._rests_on(known, words) and room in ("", self.room_of[known.parent]):
            found = [known.parent]
        if not found:
            return self._unlisted(words, room, row)
        if len(found) > 1:
            places = "; ".join(self.row_of[i].where if i in self.row_of else f"id {i}" for i in found[:6])
            fix = "Add its colour or room, or give it a name or an id and use that."
            self.draft.error(row.where, f"{quoted(words)} could be several objects ({places}).", fix)
        elif room and self.room_of[found[0]] not in ("", room):
            cause = f"{quoted(row.object)} is in two places: {quoted(words)} is not in {quoted(row.room)}."
            self.draft.error(row.where, cause, "Correct the room, or leave it blank.")
        return found[0]

    def _unlisted(self, words: str, room: str, row: Row) -> str | None:
        """People list what is on the table and forget the table."""
        holder = described(Thing("", "", Placement.FLOOR, room), words)
        if not room or not concept_of(holder.category) or re.search(r"_\d+$", words):
            near = (thing.label or thing.category for id, thing in self.things.items() if self.room_of[id] == room)
            fix = f"Add a row for it. {choose_from(words, near)}" if len(self.draft.problems) < SHOWN else "Add a row."
            self.draft.error(row.where, f"{quoted(row.object)} is in or on {quoted(words)}, which has no row.", fix)
            return None
        id = self.draft.ids.numbered(holder.category)
        self.things[id], self.room_of[id] = replace(holder, id=id), room
        self.holders.add(self.things[id], room)
        cause = f"{quoted(words)} has no row of its own in this room, so it was added."
        self.draft.warn(row.where, cause, "Add a row for it, or correct the room.")
        return id

    def _completed(self, thing: Thing) -> Thing:
        if not (self.base and thing.id in self.base.things):
            return completed(thing, self.evident[thing.id])
        if missing := self.evident[thing.id] - thing.affordances:
            thing = replace(thing, affordances=thing.affordances | missing, assumed=thing.assumed | {"affordances"})
        return thing.unplaced() if self._moved(self.base, thing.id) else thing

    def _moved(self, base: Scene, id: str) -> bool:
        chain = (base.things[id], *base.holders(id))
        return any(
            (self.things[old.id].parent, self.things[old.id].placement) != (old.parent, old.placement) for old in chain
        )

    def _keep_robot(self, base: Scene) -> None:
        robot = base.robot
        hands = tuple(replace(h, holds=None) if h.holds and self._moved(base, h.holds) else h for h in robot.hands)
        self.draft.add(replace(robot, hands=hands, near=frozenset(i for i in robot.near if not self._moved(base, i))))


def _kind(category: str) -> str:
    """The same for synonyms: a list's "fridge" is the scene's refrigerator."""
    return next((concept.name for concept in taxonomy().lookup(category) if not concept.is_room), category)


def _agree(said: Thing, known: Thing) -> bool:
    pairs = ((said.label, known.label), (said.colour, known.colour), (said.owner, known.owner))
    return all(not one or not other or one.lower() == other.lower() for one, other in pairs)


def _updated(known: Thing, said: Thing) -> Thing:
    """A blank cell changes nothing, nor does one that differs only as a cell must: in case or spacing."""
    fields = ("label", "description", "owner", "colour", "material")
    told = {field: text for field in fields if (text := getattr(said, field))}
    return replace(
        known, **{f: text for f, text in told.items() if category_of(text) != category_of(getattr(known, f))}
    )
