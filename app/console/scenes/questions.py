"""What the import page asks about a building: its rooms' names and shapes, how they connect, where the robot is."""

import re
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from msgspec.structs import replace

from app.console.text import plain
from backend.formats.check import cut_off_rooms
from backend.formats.corrections import Corrections, Link, reshaped
from backend.formats.problems import Report, Topic
from backend.messages.errors import InputError
from backend.messages.geometry import Point2
from backend.messages.scene import PortalKind, Scene
from backend.world.naming import Names
from backend.world.prose import capitalised

MOST_ASKED = 60  # rooms; the rest are quicker done in the file or the editor
WALL = "Wall"


@dataclass
class Shaping:
    """The corrections to a proposal's shapes, as a history that can be stepped back through."""

    proposed: Scene
    key: str  # of this import's widgets
    history: list[Corrections] = field(default_factory=lambda: [Corrections()])
    cutting: list[Point2] | None = None  # the clicks so far, while a room is being split
    refusal: str = ""

    @property
    def scene(self) -> Scene:
        return reshaped(self.proposed, self.history[-1])

    def add(self, kind: str, correction: Any) -> None:
        extended = replace(self.history[-1], **{kind: (*getattr(self.history[-1], kind), correction)})
        try:
            reshaped(self.proposed, extended)
            self.history.append(extended)
        except InputError as error:
            self.refusal = str(error)

    def undo(self) -> None:
        self.history.pop()

    def click(self, spot: Point2) -> None:
        self.cutting = [*(self.cutting or ()), spot]
        if len(self.cutting) == 2:
            self.add("cuts", tuple(self.cutting))
            self.cutting = None


def has_proposed_rooms(scene: Scene) -> bool:
    return any(space.outline and re.fullmatch(r"Room \d+", space.label) for space in scene.spaces.values())


def ask_rooms(shaping: Shaping) -> Corrections:
    scene = shaping.scene
    st.subheader("Name the rooms", anchor=False)
    st.caption("These rooms are proposals. Call them what your inventory does, and correct any that are wrong.")
    names = [(room, _room_row(shaping, scene, room)) for room in list(scene.spaces)[:MOST_ASKED]]
    _shape_tools(shaping)
    named = replace(shaping.history[-1], names=tuple(pair for pair in names if pair[1]))
    kinds = _ask_doorways(reshaped(shaping.proposed, named), shaping.key)
    walls = tuple(way for way, kind in kinds.items() if kind == WALL)
    others = tuple((way, PortalKind(kind)) for way, kind in kinds.items() if kind != WALL)
    return replace(named, left_out=(*named.left_out, *walls), kinds=others)


def ask_ways(report: Report, scene: Scene, key: str) -> Corrections:
    """The connections and the robot's room, where the files do not give them."""
    names, links = Names(scene), {}
    shown = {room: capitalised(names.short(room)) for room in scene.spaces}
    if cut_off := cut_off_rooms(scene):
        st.subheader("Connect the rooms", anchor=False)
        st.caption("The files do not say how to reach these, and nothing is assumed. Between floors, it is by stairs.")
    for room in cut_off[:MOST_ASKED]:
        others = [other for other in scene.spaces if other != room]
        label = plain(f"{shown[room]} leads to")
        for other in st.multiselect(label, others, format_func=shown.__getitem__, key=f"{key}-link-{room}"):
            links[frozenset((room, other))] = Link(room, other)
    robot = None
    if any(problem.topic is Topic.ROBOT for problem in report.problems):
        question = "Which room is the robot in?"
        robot = st.selectbox(question, list(shown), None, format_func=shown.__getitem__, key=f"{key}-robot")
    return Corrections(links=tuple(links.values()), robot=robot or "")


def _room_row(shaping: Shaping, scene: Scene, room: str) -> str:
    names, key = Names(scene), f"{shaping.key}-{room}"
    title = capitalised(names.short(room))
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        name = st.text_input(plain(title), key=f"{key}-name", placeholder="kitchen, Sam's bedroom, …", max_chars=100)
        with st.popover("Correct", key=f"{key}-menu-{len(shaping.history)}"):
            for other in dict.fromkeys(end for way in scene.portals_of(room) for end in way.spaces if end != room):
                label = plain(f"Join {names.of(other)} to it")
                st.button(label, f"{key}-join-{other}", on_click=shaping.add, args=("joins", (room, other)))
            st.button("Leave it out", f"{key}-drop", on_click=shaping.add, args=("left_out", room))
    return name.strip()


def _shape_tools(shaping: Shaping) -> None:
    with st.container(horizontal=True):
        if shaping.cutting is None:
            st.button("Split a room", icon=":material/content_cut:", on_click=setattr, args=(shaping, "cutting", []))
        else:
            st.button("Stop splitting", on_click=setattr, args=(shaping, "cutting", None))
        if len(shaping.history) > 1:
            st.button("Undo correction", icon=":material/undo:", on_click=shaping.undo)
    if shaping.refusal:
        st.error(plain(shaping.refusal), icon=":material/error:")
        shaping.refusal = ""


def _ask_doorways(scene: Scene, key: str) -> dict[str, str]:
    """The doorways that are not what was proposed."""
    names, changed = Names(scene), {}
    ways = [way for way in scene.portals.values() if way.kind is not PortalKind.STAIRS][:MOST_ASKED]
    if not ways:
        return {}
    with st.expander(f"Doorways ({len(ways)})"):
        for way in ways:
            width = f", {way.box.size[0]:.1f} m wide" if way.box else ""
            label = plain(capitalised(" to ".join(map(names.short, way.spaces))) + width)
            options = (PortalKind.DOOR.value, PortalKind.OPENING.value, WALL)
            kind = st.radio(label, options, options.index(way.kind), key=f"{key}-way-{way.id}", horizontal=True)
            if kind != way.kind:
                changed[way.id] = kind
    return changed
