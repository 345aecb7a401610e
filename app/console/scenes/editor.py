"""What the editor's panels share: the scene, the selection, and the way an edit is made."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import streamlit as st

from app.console import session
from app.console.text import plain
from backend.messages.errors import InputError
from backend.messages.geometry import Point2
from backend.messages.scene import Scene
from backend.service import editing, scenes
from backend.service.editing import Edit
from backend.service.worlds import OpenScene
from backend.world.naming import Names
from backend.world.prose import capitalised

OBJECTS, ROOMS, DOORS, ROBOT = "Objects", "Rooms", "Doors", "Robot"


class Aim(NamedTuple):
    """An edit that waits for a click on the map."""

    prompt: str
    edit: Callable[[Scene, Point2], Scene]


@dataclass
class Selection:
    scene: str
    room: str
    thing: str | None = None
    door: str | None = None
    aim: Aim | None = None
    refusal: str = ""


class Editor:
    """Its methods that change something are callbacks, so the page is drawn once, with the result."""

    def __init__(self, opened: OpenScene) -> None:
        self.opened, self.scene, self.names = opened, opened.scene, Names(opened.scene)
        state, start = st.session_state, self.room_of(self.scene.robot.id)
        if "selection" not in state or state["selection"].scene != opened.id:
            state["selection"] = Selection(opened.id, start)
        self.selection: Selection = state["selection"]
        chosen = self.selection
        chosen.thing = chosen.thing if chosen.thing in self.scene.things else None
        chosen.door = chosen.door if chosen.door in self.scene.portals else None
        chosen.room = self.room_of(chosen.thing) if chosen.thing else chosen.room
        chosen.room = chosen.room if chosen.room in self.scene.spaces else start

    def key(self, *parts: str) -> str:
        """For a widget that shows the scene's values, and so starts afresh with each revision."""
        return "-".join(("edit", *parts, self.opened.id, str(self.opened.revision)))

    def room_of(self, entity: str) -> str:
        place = self.scene.place_of(entity)
        return self.scene.portals[place].spaces[0] if place in self.scene.portals else place

    def label(self, entity: str) -> str:
        """For a list in which each entry must differ."""
        return capitalised(self.names.full(entity).removeprefix("the "))

    def select(self, entity: str | None, *, open_tab: bool = False) -> None:
        chosen, scene = self.selection, self.scene
        chosen.aim = None
        chosen.thing = entity if entity in scene.things else None
        chosen.door = entity if entity in scene.portals else None
        if entity and (chosen.thing or chosen.door or entity in scene.spaces):
            if not chosen.door or chosen.room not in scene.portals[entity].spaces:
                chosen.room = self.room_of(entity)
            st.session_state["edit-storey"] = scene.spaces[chosen.room].storey
        if open_tab and (chosen.thing or chosen.door or st.session_state.get("edit-tab") == ROBOT):
            st.session_state["edit-tab"] = OBJECTS if chosen.thing else DOORS if chosen.door else ROOMS

    def picker(self, label: str, options: Iterable[str], current: str | None, **more: Any) -> None:
        key = f"edit-pick-{label}"
        st.session_state[key] = current
        shown = {entity: self.label(entity) for entity in options}

        def picked() -> None:
            self.select(st.session_state[key])

        st.selectbox(label, list(shown), None, shown.__getitem__, key=key, on_change=picked, **more)

    def apply(self, edit: Edit) -> None:
        self.selection.aim = None
        self._attempt(lambda: editing.edit(session.service(), self.opened.name, edit))

    def undo(self) -> None:
        self._attempt(lambda: scenes.undo(session.service(), self.opened))

    def aim(self, aim: Aim | None) -> None:
        self.selection.aim = aim
        st.session_state["edit-storey"] = self.scene.spaces[self.selection.room].storey

    def hit(self, spot: Point2) -> None:
        if aim := self.selection.aim:
            self.apply(lambda scene: aim.edit(scene, spot))
            self.selection.aim = aim if self.selection.refusal else None

    def _attempt(self, change: Callable[[], OpenScene]) -> None:
        try:
            after = change()
        except InputError as error:
            self.selection.refusal = str(error)
            return
        made = scenes.revisions(session.service(), after.name, self.opened.revision)
        st.toast(plain(f"{made[-1].summary}.") if made else "Nothing was changed.")
        before, self.scene = self.scene, after.scene
        if self.selection.thing in self.scene.things:
            self.select(self.selection.thing)  # the plan follows it to another floor
        for kind in ("spaces", "portals", "things"):
            if added := getattr(after.scene, kind).keys() - getattr(before, kind).keys():
                self.select(min(added))
                break


class Form:
    """Fields that are sent together. Only those that the operator changed are applied."""

    def __init__(self, editor: Editor, *name: str) -> None:
        self.editor, self._key = editor, editor.key(*name)
        self._shown: dict[str, Any] = {}
        self.box = st.form(self._key, border=False)

    def field(self, name: str, value: Any) -> str:
        """The key for a widget that starts at `value`."""
        self._shown[name] = value
        st.session_state.setdefault(f"{self._key}-{name}", value)
        return f"{self._key}-{name}"

    def __getitem__(self, name: str) -> Any:
        return st.session_state[f"{self._key}-{name}"]

    def changed(self, name: str) -> Any:
        """A field's new value, or None."""
        return self[name] if name in self._shown and self[name] != self._shown[name] else None

    def submit(self, label: str, edit: Edit, **look: Any) -> None:
        st.form_submit_button(label, on_click=self.editor.apply, args=(edit,), **look)
