"""The editor's panel for objects."""

import math

import streamlit as st

from app.console.scenes.editor import Aim, Editor, Form
from app.console.text import plain
from backend.formats import edits, spots
from backend.formats.defaults import concept_of
from backend.messages.scene import Affordance, Placement, Scene, Thing

AFFORDANCES = {
    Affordance.UNIMANUAL: "Carried in one hand",
    Affordance.BIMANUAL: "Carried in two hands",
    Affordance.CONTAINMENT: "Holds things inside",
    Affordance.SUPPORT: "Holds things on top",
    Affordance.OPENABLE: "Opens",
    Affordance.SWITCHABLE: "Switches on",
}
HOLDING = {Affordance.SUPPORT: Placement.ON_TOP, Affordance.CONTAINMENT: Placement.INSIDE}


def panel(editor: Editor) -> None:
    scene, chosen = editor.scene, editor.selection
    here = [id for id in scene.things if editor.room_of(id) == chosen.room]
    editor.picker("Object", here, chosen.thing, placeholder="Choose one, or click it on the map")
    if chosen.thing is None:
        _add(editor)
        return
    thing = scene.things[chosen.thing]
    _actions(editor, thing)
    _states(editor, thing)
    _details(editor, thing)
    _reach(editor, thing)


def _destinations(editor: Editor, room: str, without: str | None = None) -> dict[str, tuple[str, Placement]]:
    """Where something can be put in a room, by what that is called."""
    scene, found = editor.scene, {"On the floor": (room, Placement.FLOOR)}
    load = {without, *scene.contents(without)} if without else set()
    for holder in (scene.things[id] for id in scene.contents(room) if id not in load):
        for placement in (how for affordance, how in HOLDING.items() if affordance in holder.affordances):
            name = editor.names.full(holder.id).removesuffix(f" in {editor.names.of(room)}")
            found[f"{'In' if placement is Placement.INSIDE else 'On'} {name}"] = holder.id, placement
    return found


def _add(editor: Editor) -> None:
    places, form = _destinations(editor, editor.selection.room), Form(editor, "add", editor.selection.room)

    def add(scene: Scene) -> Scene:
        details = {name: form[name] for name in ("colour", "owner", "count")}
        return edits.add_thing(scene, form["kind"], *places[form["where"]], **details)

    with form.box:
        st.subheader("Add an object", anchor=False)
        st.text_input("What is it?", key=form.field("kind", ""), placeholder="mug")
        st.selectbox("Where", list(places), key=form.field("where", next(iter(places))))
        colour, owner, number = st.columns(3)
        colour.text_input("Colour", key=form.field("colour", ""))
        owner.text_input("Owner", key=form.field("owner", ""))
        number.number_input("How many", 1, 1000, key=form.field("count", 1))
        form.submit("Add object", add, icon=":material/add:")


def _actions(editor: Editor, thing: Thing) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        with st.popover("Move", icon=":material/move_item:", key=editor.key("move")):
            rooms = list(editor.scene.spaces)
            start = rooms.index(editor.selection.room)
            room = st.selectbox("To which room", rooms, start, editor.label, editor.key("to", thing.id), width=320)
            places = _destinations(editor, room, thing.id)
            place = places[st.selectbox("Where in it", list(places), width=320)]
            st.button("Move it", on_click=editor.apply, args=(lambda s: edits.move_thing(s, thing.id, *place),))
        remove = (lambda scene: edits.remove_thing(scene, thing.id),)
        left = "What it holds stays where it was." if editor.scene.children(thing.id) else None
        st.button("Remove", icon=":material/delete:", on_click=editor.apply, args=remove, help=left)
        st.button("New object", icon=":material/add:", on_click=editor.select, args=(None,))


def _states(editor: Editor, thing: Thing) -> None:
    with st.container(horizontal=True):
        if Affordance.OPENABLE in thing.affordances:
            flip = (lambda scene: edits.set_state(scene, thing.id, is_open=not thing.is_open),)
            st.toggle("Open", thing.is_open, editor.key("open", thing.id), on_change=editor.apply, args=flip)
        if Affordance.SWITCHABLE in thing.affordances:
            flip = (lambda scene: edits.set_state(scene, thing.id, is_on=not thing.is_on),)
            st.toggle("Switched on", thing.is_on, editor.key("on", thing.id), on_change=editor.apply, args=flip)


def _details(editor: Editor, thing: Thing) -> None:
    form = Form(editor, "details", thing.id)

    def save(scene: Scene) -> Scene:
        scene = edits.describe(
            scene, thing.id, **{name: form.changed(name) for name in ("category", "owner", "colour")}
        )
        if (affordances := form.changed("affords")) is not None:
            scene = edits.set_affordances(scene, thing.id, affordances)
        return scene if form.changed("name") is None else edits.rename(scene, thing.id, form["name"])

    with form.box:
        left, right = st.columns(2)
        left.text_input("Name", key=form.field("name", thing.label), placeholder="None of its own")
        right.text_input("Kind", key=form.field("category", thing.category))
        left.text_input("Colour", key=form.field("colour", thing.colour))
        right.text_input("Owner", key=form.field("owner", thing.owner))
        affords = form.field("affords", [each for each in AFFORDANCES if each in thing.affordances])
        st.multiselect("What it affords", list(AFFORDANCES), format_func=AFFORDANCES.__getitem__, key=affords)
        if thing.assumed:
            basis = "typical of its kind" if concept_of(thing.category) else "a guess, as its kind is unknown"
            st.caption(plain(f"Assumed: {' and '.join(sorted(thing.assumed))}, {basis}."))
        form.submit("Save", save)


def _reach(editor: Editor, thing: Thing) -> None:
    name, stand = editor.names.of(thing.id), thing.stand
    st.subheader("On the map", anchor=False)
    with st.container(horizontal=True, gap="xsmall"):
        aim = Aim(f"Click where the robot should stand to reach {name}.", lambda s, at: spots.stand_at(s, thing.id, at))
        st.button("Set where the robot stands", icon=":material/ads_click:", on_click=editor.aim, args=(aim,))
        aim = Aim(f"Click where {name} is.", lambda scene, at: spots.thing_at(scene, thing.id, at))
        st.button("Set its position", icon=":material/location_on:", on_click=editor.aim, args=(aim,))
    form = Form(editor, "stand", thing.id)

    def save(scene: Scene) -> Scene:
        if form["x"] is None or form["y"] is None:
            return edits.set_stand(scene, thing.id, None)
        facing = None if form["facing"] is None else math.radians(form["facing"])
        return spots.stand_at(scene, thing.id, (form["x"], form["y"]), facing)

    with form.box:
        x, y, facing = st.columns(3)
        x.number_input("Stands at x (m)", value=None, step=0.1, key=form.field("x", stand and stand.x))
        y.number_input("y (m)", value=None, step=0.1, key=form.field("y", stand and stand.y))
        heading = form.field("facing", stand and round(math.degrees(stand.yaw), 1))
        facing.number_input("Facing (°)", value=None, step=5.0, key=heading, help="Anticlockwise from the x axis.")
        form.submit("Save the spot", save, help="With x or y empty, Forethought chooses a spot.")
