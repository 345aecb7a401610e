"""The editor's panels for rooms, doors and the robot."""

import streamlit as st

from app.console.scenes.editor import Aim, Editor, Form
from app.console.text import plain
from backend.formats import edits, spots
from backend.messages.scene import Portal, PortalKind, Scene
from backend.world.prose import capitalised, count

STATES = ("Open", "Closed", "Locked")


def rooms(editor: Editor) -> None:
    space = editor.scene.spaces[editor.selection.room]
    form = Form(editor, "room", space.id)

    def save(scene: Scene) -> Scene:
        scene = edits.describe(scene, space.id, category=form.changed("category"), owner=form.changed("owner"))
        scene = edits.move_room(scene, space.id, form["floor"]) if form.changed("floor") else scene
        return scene if form.changed("name") is None else edits.rename(scene, space.id, form["name"])

    with form.box:
        left, right = st.columns(2)
        left.text_input("Name", key=form.field("name", space.label), placeholder="None of its own")
        right.text_input("Kind", key=form.field("category", space.category))
        left.text_input("Owner", key=form.field("owner", space.owner))
        right.selectbox(
            "Floor", list(editor.scene.storeys), format_func=editor.label, key=form.field("floor", space.storey)
        )
        with st.container(horizontal=True):
            form.submit("Save", save)
            inside = count(sum(1 for _ in editor.scene.contents(space.id)), "object")
            label = f"Remove, with its {inside}"
            form.submit(label, lambda scene: edits.remove_room(scene, space.id), icon=":material/delete:")
    _add_room(editor)
    _floors(editor, space.storey)


def _add_room(editor: Editor) -> None:
    scene, here = editor.scene, editor.selection.room
    st.subheader("Add a room", anchor=False)
    form = Form(editor, "add-room", here)

    def add(scene: Scene) -> Scene:
        scene = edits.add_room(scene, form["kind"], form["floor"], label=form["name"])
        return edits.add_portal(scene, form["from"], next(reversed(scene.spaces))) if form["from"] else scene

    with form.box:
        left, right = st.columns(2)
        left.text_input("What kind of room?", key=form.field("kind", ""), placeholder="pantry")
        right.text_input("Its name, if any", key=form.field("name", ""))
        floor = form.field("floor", scene.spaces[here].storey)
        left.selectbox("On which floor", list(scene.storeys), format_func=editor.label, key=floor)
        right.selectbox("Reached from", list(scene.spaces), None, editor.label, key=form.field("from", None))
        form.submit("Add room", add, icon=":material/add:")


def _floors(editor: Editor, storey: str) -> None:
    with st.expander("Floors"):
        form = Form(editor, "floors", storey)
        with form.box:
            st.text_input("Name of the floor", key=form.field("name", editor.scene.storeys[storey].label))
            with st.container(horizontal=True):
                form.submit("Rename this floor", lambda scene: edits.rename(scene, storey, form["name"]))
                form.submit("Add as a new top floor", lambda scene: edits.add_storey(scene, form["name"]))


def doors(editor: Editor) -> None:
    scene, chosen = editor.scene, editor.selection
    ways = [way.id for way in scene.portals_of(chosen.room)]
    door = chosen.door if chosen.door in ways else None
    editor.picker("Door, opening or stairs", ways, door, placeholder="Choose one, or click it on the map")
    if door:
        _door(editor, scene.portals[door])
    st.subheader("Add a way", anchor=False)
    form = Form(editor, "add-door", chosen.room)
    others = [room for room in scene.spaces if room != chosen.room]
    with form.box:
        left, right = st.columns(2)
        left.selectbox("Leading to", others, None, editor.label, key=form.field("to", None))
        usual = "Door, or stairs between floors"
        right.selectbox("By", list(PortalKind), None, str, key=form.field("kind", None), placeholder=usual)
        room = chosen.room
        form.submit(
            "Add way", lambda s: edits.add_portal(s, room, form["to"] or room, form["kind"]), icon=":material/add:"
        )


def _door(editor: Editor, way: Portal) -> None:
    form, rooms = Form(editor, "door", way.id), list(editor.scene.spaces)

    def save(scene: Scene) -> Scene:
        between = tuple(form["between"]) if form.changed("between") is not None else None
        scene = edits.change_portal(scene, way.id, kind=form.changed("kind"), between=between)
        if (state := form.changed("state")) and scene.portals[way.id].kind is PortalKind.DOOR:
            scene = edits.set_state(scene, way.id, is_open=state == "Open", is_locked=state == "Locked")
        return scene if form.changed("name") is None else edits.rename(scene, way.id, form["name"])

    with form.box:
        left, right = st.columns(2)
        left.text_input("Name", key=form.field("name", way.label), placeholder="None of its own")
        right.selectbox("Kind", list(PortalKind), format_func=str, key=form.field("kind", way.kind))
        st.multiselect("Between", rooms, format_func=editor.label, key=form.field("between", list(way.spaces)))
        if way.kind is PortalKind.DOOR:
            state = form.field("state", "Open" if way.is_open else "Locked" if way.is_locked else "Closed")
            st.radio("State", STATES, key=state, horizontal=True)
        with st.container(horizontal=True):
            form.submit("Save", save)
            form.submit("Remove", lambda scene: edits.remove_portal(scene, way.id), icon=":material/delete:")
    aim = Aim(f"Click the wall where {editor.names.of(way.id)} is.", lambda s, at: spots.portal_at(s, way.id, at))
    st.button("Set its position", icon=":material/location_on:", on_click=editor.aim, args=(aim,))


def robot(editor: Editor) -> None:
    names, room = editor.names, editor.selection.room
    st.markdown(plain(capitalised(f"the robot is {names.where(editor.scene.robot.id)}.")))
    here = (lambda scene: edits.place_robot(scene, room),)
    there_already = editor.scene.robot.place == room
    st.button(plain(f"Put it in {names.of(room)}"), on_click=editor.apply, args=here, disabled=there_already)
    storey = st.session_state["edit-storey"]
    aim = Aim("Click where the robot is.", lambda scene, at: spots.robot_at(scene, storey, at))
    st.button("Place it on the map", icon=":material/ads_click:", on_click=setattr, args=(editor.selection, "aim", aim))
