"""Users' own URDF and OBJ files as forms."""

from contextlib import closing
from functools import lru_cache
from pathlib import Path

import numpy as np

from backend.messages.errors import InputError
from backend.messages.geometry import Point3
from backend.messages.scene import Affordance
from backend.messages.timeline import Mesh, Part
from backend.physics.engine import Engine, bullet, quietly
from backend.physics.frames import Frame, along
from backend.physics.outlines import link_frame, parts_of
from backend.physics.shapes import PANEL, Form, Joint, Shape, Surface, lid

LARGEST_FILE = 20_000_000  # bytes


def form_of_file(file: str, size: Point3, affordances: frozenset[Affordance]) -> Form:
    """An OBJ mesh is scaled to `size`. A URDF keeps its own size, and is centred in the box."""
    path = Path(file)
    if path.suffix.lower() not in (".urdf", ".obj"):
        raise InputError(f"The model {file} is neither a URDF nor an OBJ file.")
    if not path.is_file():
        raise InputError(f"The model {file} is missing.")
    if path.stat().st_size > LARGEST_FILE:
        raise InputError(f"The model {file} is over {LARGEST_FILE // 10**6} MB. Use a simplified collision mesh.")
    return _read(file, path.stat().st_mtime_ns, size, Affordance.CONTAINMENT in affordances)


@lru_cache(maxsize=64)
def _read(file: str, _version: int, size: Point3, hollow: bool) -> Form:
    with closing(Engine()) as engine:
        try:
            with quietly():
                return (
                    _obj(engine, file, size, hollow) if file.lower().endswith(".obj") else _urdf(engine, file, hollow)
                )
        except (bullet.error, ValueError) as error:
            raise InputError(f"PyBullet finds no solid in the model {file}.") from error


def _obj(engine: Engine, file: str, size: Point3, hollow: bool) -> Form:
    def parts(scale: Point3) -> tuple[Part, ...]:
        shape = engine.createCollisionShape(bullet.GEOM_MESH, fileName=file, meshScale=scale)
        return parts_of(engine, engine.createMultiBody(0, shape), -1)

    _, (w, d, h) = _bounds(parts((1.0, 1.0, 1.0)))
    if not (w and d and h):
        raise InputError(f"PyBullet finds no solid in the model {file}: it is flat.")
    scale = (size[0] / w, size[1] / d, size[2] / h)
    scaled = parts(scale)
    inward = Frame(_bounds(scaled)[0]).inverse()
    shape = Shape.TRAY if hollow else Shape.BLOCK
    return Form(shape, size, _moved(scaled, inward), _surfaces(size, hollow, None), None, file, scale, inward.position)


def _urdf(engine: Engine, file: str, hollow: bool) -> Form:
    """The first joint that moves is the door or drawer, shut at zero. Its link named `handle` is what is pulled."""
    body = engine.loadURDF(file, useFixedBase=True, flags=bullet.URDF_IGNORE_VISUAL_SHAPES)
    infos = [engine.getJointInfo(body, link) for link in range(engine.getNumJoints(body))]
    moving = [info[0] for info in infos if info[2] != bullet.JOINT_FIXED][:1]
    moving += [info[0] for info in infos if _descends(info[0], moving, [info[16] for info in infos])]
    handles = [info[0] for info in infos if info[12] == b"handle" and info[0] in moving]
    if moving and not handles:
        raise InputError(f"The model {file} has a joint, so it needs a link named “handle” on the part that moves.")
    frames = {link: link_frame(engine, body, link) for link in range(-1, len(infos))}
    placed = {link: _moved(parts_of(engine, body, link), frame) for link, frame in frames.items()}
    centre, size = _bounds(tuple(part for link, parts in placed.items() if link not in handles for part in parts))
    inward = Frame(centre).inverse()
    fixed = _moved(tuple(part for link, parts in placed.items() if link not in moving for part in parts), inward)
    joint = None
    if moving:
        info, pivot = infos[moving[0]], Frame(*engine.getLinkState(body, moving[0])[4:6])
        leaf = _moved(tuple(part for link in moving for part in placed[link]), pivot.inverse())
        handle = pivot.inverse().point(frames[handles[0]].position)
        axis = (pivot.inverse() @ frames[moving[0]]).axis(info[13])
        if not (travel := max(info[8:10], key=abs)):
            raise InputError(f"The joint of the model {file} cannot move. Give it a `lower` or an `upper` limit.")
        joint = Joint(info[2] == bullet.JOINT_REVOLUTE, inward @ pivot, axis, travel, handle, leaf, moving[0])
    shape = (Shape.CABINET if joint.hinged else Shape.DRAWER) if joint else Shape.TRAY if hollow else Shape.BLOCK
    return Form(shape, size, fixed, _surfaces(size, hollow, joint), joint, file, anchor=inward @ frames[-1])


def _descends(link: int, ancestors: list[int], parents: list[int]) -> bool:
    return link >= 0 and (parents[link] in ancestors or _descends(parents[link], ancestors, parents))


def _surfaces(size: Point3, hollow: bool, joint: Joint | None) -> tuple[Surface, ...]:
    """A file does not say where things may rest, so its box stands in: thin walls around one hollow."""
    w, d, h = size
    if not hollow:
        return (lid(w, d, h),)
    roofed, slides = bool(joint and joint.hinged), bool(joint and not joint.hinged)
    floor = Surface((0, 0, PANEL - h / 2), w - 2 * PANEL, d - 2 * PANEL, True, h - 2 * PANEL, roofed, slides)
    return (floor, lid(w, d, h)) if joint else (floor,)


def _moved(parts: tuple[Part, ...], by: Frame) -> tuple[Part, ...]:
    frames = (by @ Frame(part.position, part.rotation) for part in parts)
    return tuple(Part(part.solid, at.position, at.rotation) for part, at in zip(parts, frames, strict=True))


def _bounds(parts: tuple[Part, ...]) -> tuple[Point3, Point3]:
    """The centre and size of the box around meshes."""
    points = [
        Frame(part.position, part.rotation).point(vertex)
        for part in parts
        if isinstance(part.solid, Mesh)
        for vertex in np.reshape(part.solid.vertices, (-1, 3)).tolist()
    ]
    low, high = np.min(points, axis=0).tolist(), np.max(points, axis=0).tolist()
    size = along(high, low, -1)
    return along(low, size, 0.5), size
