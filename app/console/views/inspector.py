"""What is known about one entity, with a graph of its neighbours that tells stated facts from inferred ones."""

from collections.abc import Callable

import streamlit as st

from app.console.layout import table
from app.console.text import plain
from app.console.views.graph import Edge, Node, graph
from backend.messages.scene import Scene
from backend.service.inspection import Inspection, inspect
from backend.service.worlds import OpenScene
from backend.world.naming import Names
from backend.world.prose import capitalised, count


def inspector(opened: OpenScene, entity: str, *, on_pick: Callable[[str | None], None]) -> None:
    found = inspect(opened, entity)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.subheader(plain(capitalised(found.name)), anchor=False)
        st.button("Close", icon=":material/close:", type="tertiary", on_click=on_pick, args=(None,))
    table(None, found.details)
    _neighbourhood(opened.scene, entity, found, on_pick)
    listing = st.expander(f"{len(found.stated):,} stated facts, {len(found.inferred):,} inferred", on_change="rerun")
    if listing.open:
        kinds = (("stated", found.stated), ("inferred", found.inferred))
        rows = [{**fact._asdict(), "object": str(fact.object), "how": kind} for kind, facts in kinds for fact in facts]
        listing.dataframe(rows)


def _neighbourhood(scene: Scene, entity: str, found: Inspection, on_pick: Callable[[str], None]) -> None:
    names = Names(scene)
    shown = dict.fromkeys((entity, *(end for link in found.links for end in (link.subject, link.object))))
    nodes = [Node(each, names.short(each), names.full(each), _tone(scene, each), each == entity) for each in shown]
    edges = [Edge(link.subject, link.object, "\n".join(link.predicates), link.inferred) for link in found.links]
    graph(nodes, edges, key="neighbourhood", height=340, on_pick=on_pick)
    more = f" {count(found.left_out, 'more neighbour')} in the list below." if found.left_out else ""
    st.caption(f"Solid lines are stated, dashed ones inferred. Click a neighbour to go there.{more}")


def _tone(scene: Scene, entity: str) -> str:
    if entity in scene.things:
        return "thing"
    if entity in scene.spaces:
        return "route"
    return "door" if entity in scene.portals else "robot" if entity == scene.robot.id else "muted"
