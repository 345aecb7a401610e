"""Poses over time, for the viewer."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from msgspec.structs import replace

from backend.messages.rehearsal import Clip, Track
from backend.messages.timeline import Actor, Key, Part, leaf_actor, thing_actor
from backend.physics.arm import Arm
from backend.physics.arm_models import ArmModel
from backend.physics.engine import Engine
from backend.physics.frames import Frame, Z
from backend.physics.outlines import link_frame, parts_of
from backend.physics.replay import BASE
from backend.physics.shapes import Shape, form_of
from backend.physics.twin import OFFSTAGE, PEDESTAL, TICK, Twin
from backend.world.naming import Names

EVERY = 2 * TICK  # steps between keys
STILL = 0.8  # seconds for which a move that was never begun is shown


class Recorder:
    def __init__(self, twin: Twin) -> None:
        self.twin, self.start = twin, twin.time
        self._keys: dict[str, list[Key]] = {}

    def __call__(self) -> None:
        if self.twin.steps % EVERY == 0:
            self.note()

    def note(self) -> None:
        for actor, frame in _poses(self.twin):
            key, keys = _key(self.twin.time, frame), self._keys.setdefault(actor, [])
            if (
                len(keys) > 1
                and keys[-2].position == keys[-1].position == key.position
                and (keys[-2].rotation == keys[-1].rotation == key.rotation)
            ):
                keys.pop()
            keys.append(key)

    def clip(self) -> Clip:
        self.note()
        tracks = tuple(Track(actor, tuple(keys)) for actor, keys in self._keys.items())
        return Clip(self.start, max(self.twin.time, self.start + STILL), tracks)


@contextmanager
def recording(twin: Twin) -> Iterator[Recorder]:
    recorder = Recorder(twin)
    twin.watchers.insert(0, recorder)
    try:
        yield recorder
    finally:
        twin.watchers.remove(recorder)


def _key(time: float, frame: Frame) -> Key:
    (x, y, z), (i, j, k, w) = frame.position, frame.rotation
    position = (round(x, 4), round(y, 4), round(z, 4))
    return Key(round(time, 3), position, (round(i, 3), round(j, 3), round(k, 3), round(w, 3)))


def _poses(twin: Twin) -> Iterator[tuple[str, Frame]]:
    arm, away = twin.arm, twin.offstage()
    if arm.base.position[2] > OFFSTAGE.position[2]:
        yield BASE, arm.base
        yield "link -1", link_frame(twin.engine, arm.body, -1)
        for link, state in enumerate(twin.engine.getLinkStates(arm.body, arm.links, computeForwardKinematics=True)):
            yield f"link {link}", Frame(state[0], state[1])
        for index, thing in enumerate(sorted(away)):  # the other hand's load rides behind the arm
            yield thing_actor(thing), arm.base @ Frame((-0.25, 0.15 * index, 0.1))
    for thing in twin.loose:
        if thing not in away:
            yield thing_actor(thing), twin.frame(thing)
    for thing in twin.jointed:
        if joint := twin.form(thing).joint:
            yield leaf_actor(thing), twin.frame(thing) @ joint.frame(twin.joint(thing))


def cast_of(twin: Twin, names: Names) -> tuple[Actor, ...]:
    """Every body of the twin where it stands now. The arm's actors get their keys from the clips."""
    actors, scene, away = [], twin.site.scene, twin.offstage()
    for item in twin.items.values():
        frame, handled = twin.frame(item.id), item.id in twin.site.handled
        if item.id in scene.spaces:
            actors.append(Actor(thing_actor(item.id), _painted(item.form.parts, "floor"), (_key(0, frame),)))
            continue
        colour = "furniture" if item.id in scene.things and not scene.things[item.id].is_movable else "thing"
        colour = "subject" if item.is_loose and handled else colour
        # What a plan opens or fills is drawn as glass, so that its contents show.
        opacity = 0.45 if handled and any(surface.inside for surface in item.form.surfaces) else 1.0
        keys, label = () if item.id in away else (_key(0, frame),), names.short(item.id)
        actors.append(Actor(thing_actor(item.id), _painted(item.form.parts, colour, opacity), keys, label))
        if joint := item.form.joint:
            leaf = _key(0, frame @ joint.frame(twin.joint(item.id)))
            actors.append(Actor(leaf_actor(item.id), _painted(joint.parts, "door", max(opacity, 0.7)), (leaf,), label))
    return (*actors, *_arm_actors(twin.arm.model), _base_actor(twin))


def highlighted(actor: Actor) -> Actor:
    return replace(actor, parts=_painted(actor.parts, "subject"))


def _base_actor(twin: Twin) -> Actor:
    """A mobile robot's column. It is drawn long, and the floor hides the rest."""
    if twin.mounts():
        return Actor(BASE, (), ())
    (column,) = form_of(Shape.CYLINDER, PEDESTAL.size).parts
    return Actor(BASE, (Part(column.solid, Frame().shifted(Z, -PEDESTAL.size[2] / 2).position, colour="robot"),), ())


@cache
def _arm_actors(model: ArmModel) -> tuple[Actor, ...]:
    engine = Engine()
    arm = Arm(engine, model)
    parts = {link: _painted(parts_of(engine, arm.body, link), "robot") for link in (-1, *arm.links)}
    engine.close()
    return tuple(Actor(f"link {link}", shapes, (), model.name) for link, shapes in parts.items() if shapes)


def _painted(parts: tuple[Part, ...], colour: str, opacity: float = 1.0) -> tuple[Part, ...]:
    return tuple(replace(part, colour=colour, opacity=opacity) for part in parts)
