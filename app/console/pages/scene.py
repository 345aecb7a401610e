"""The building as the world model knows it: in 3D, one thing at a time, and by query."""

import streamlit as st
from msgspec.structs import replace

from app.console import session
from app.console.layout import heading, split
from app.console.scenes.export import export_menu
from app.console.text import plain
from app.console.views.inspector import inspector
from app.console.views.scene_graph import scene_graph
from app.console.views.sparql import sparql_box
from backend.service import inspection
from backend.service.drawing.emphasis import pointing_at
from backend.service.drawing.picture import Picture, picture_of
from backend.service.worlds import OpenScene
from backend.world.prose import capitalised, count
from backend.world.search import SearchResult

LISTED = 8


def page() -> None:
    opened = session.opened_scene()
    picture = picture_of(opened.scene)
    with st.container(horizontal=True, vertical_alignment="center", key="top"):
        heading("Scene", session.scene_summary(opened))
        export_menu(opened)
    phrase, storey, exploded = _filters(opened, picture)
    found = inspection.find(opened, phrase, storey) if phrase.strip() else None
    selected = _selected(opened, found)
    emphasis = pointing_at(found.matches if found else (), picture)
    if selected is not None:
        chosen = pointing_at([selected], picture)
        emphasis = replace(chosen, marked=tuple(dict.fromkeys((*chosen.marked, *emphasis.marked))))
    left, right = split(3, 2, key="scene")
    with left:
        storeys = None if storey is None else frozenset([storey])
        height = "max(24rem, 100dvh - 14.5rem - var(--ft-above))"
        scene_graph(
            picture, emphasis, key="scene-graph", storeys=storeys, exploded=exploded, height=height, on_pick=_select
        )
    with right:
        if selected is not None:
            inspector(opened, selected, on_pick=_select)
        elif found:
            _results(found, picture)
        else:
            _overview(picture)
    sparql_box(opened)


def _selected(opened: OpenScene, found: SearchResult | None) -> str | None:
    """What was clicked, or a new search's only match."""
    if st.session_state.pop("searched", False):
        _select(found.matches[0] if found and len(found.matches) == 1 else None)
    selected: str | None = st.session_state.get("selected")
    return selected if selected is not None and inspection.exists(opened.scene, selected) else None


def _select(entity: str | None) -> None:
    st.session_state["selected"] = entity


def _filters(opened: OpenScene, picture: Picture) -> tuple[str, str | None, bool]:
    storeys = list(opened.scene.storeys)
    with st.container(horizontal=True, vertical_alignment="center"):
        phrase = st.text_input(
            "Search",
            key="scene-search",
            placeholder="Find an object or a room",
            icon=":material/search:",
            label_visibility="collapsed",
            on_change=lambda: st.session_state.update(searched=True),
            width=300,
        )
        if len(storeys) < 2:
            return phrase, None, False
        storey = st.selectbox(
            "Floor",
            ["", *storeys],
            format_func=lambda storey: capitalised(picture.names.short(storey)) if storey else "All floors",
            key=f"storey-{opened.id}",
            label_visibility="collapsed",
            width=190,
        )
        return phrase, storey or None, st.toggle("Pull floors apart", value=True, disabled=bool(storey))


def _results(found: SearchResult, picture: Picture) -> None:
    entities = found.matches or found.widened
    st.subheader(count(len(found.matches), "match", "matches"), anchor=False)
    if found.hints:
        st.caption(plain(found.hints[0] if found.widened else " ".join(found.hints)))
    shown = st.session_state.get("scene-listed", LISTED)
    with st.container(gap="xsmall", key="matches"):
        for number, entity in enumerate(entities[:shown]):
            label = plain(capitalised(picture.names.full(entity)))
            st.button(label, f"match-{number}", on_click=_select, args=(entity,), width="stretch", wrap=True)
    if len(entities) > shown:
        st.button("Show more", type="tertiary", on_click=st.session_state.update, args=({"scene-listed": 3 * shown},))


def _overview(picture: Picture) -> None:
    scene = picture.scene
    st.subheader("The building", anchor=False)
    if scene.description:
        st.text(scene.description)
    st.text(f"The robot is {picture.names.where(scene.robot.id)}.")
    st.caption("Click an object, a door or a room's name to inspect it. Drag to turn the view, and scroll to zoom.")
