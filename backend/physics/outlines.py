"""The collision shapes of a loaded body, as meshes that the viewer can draw."""

import itertools
import math

import numpy as np
from numpy.typing import NDArray

from backend.messages.timeline import Mesh, Part
from backend.physics.engine import Engine, bullet
from backend.physics.frames import Frame


def link_frame(engine: Engine, body: int, link: int) -> Frame:
    """The link's centre of mass, which is the frame of its shapes. Link -1 is the base."""
    if link < 0:
        return Frame(*engine.getBasePositionAndOrientation(body))
    return Frame(*engine.getLinkState(body, link, computeForwardKinematics=True)[:2])


def parts_of(engine: Engine, body: int, link: int) -> tuple[Part, ...]:
    parts = []
    for index, (_, _, kind, size, _, position, rotation) in enumerate(engine.getCollisionShapeData(body, link)):
        if kind != bullet.GEOM_MESH:
            parts.append(Part(_hull(_primitive(kind, size)), position, rotation))
        elif len(points := engine.getMeshData(body, link, collisionShapeIndex=index)[1]) >= 4:
            parts.append(Part(_hull(np.array(points))))  # these come already placed
    return tuple(parts)


def _primitive(kind: int, size: tuple[float, float, float]) -> NDArray[np.float64]:
    if kind == bullet.GEOM_BOX:
        return np.array(list(itertools.product(*((-side / 2, side / 2) for side in size))))
    if kind == bullet.GEOM_SPHERE:
        rings = [(size[0] * math.cos(a), size[0] * math.sin(a)) for a in np.linspace(-math.pi / 2, math.pi / 2, 7)]
    else:
        rings = [(size[1], -size[0] / 2), (size[1], size[0] / 2)]
    turns = np.linspace(0, math.tau, 16, endpoint=False)
    return np.array([(radius * math.cos(a), radius * math.sin(a), z) for radius, z in rings for a in turns])


def _hull(points: NDArray[np.float64]) -> Mesh:
    from scipy.spatial import ConvexHull  # slow to import, and only needed for pictures and users' models

    hull = ConvexHull(points, qhull_options="QJ")
    faces = hull.simplices.copy()
    a, b, c = (points[faces[:, corner]] for corner in range(3))
    inward = np.einsum("ij,ij->i", np.cross(b - a, c - a), hull.equations[:, :3]) < 0
    faces[inward] = faces[inward, ::-1]
    used, triangles = np.unique(faces, return_inverse=True)
    return Mesh(tuple(points[used].round(4).ravel().tolist()), tuple(triangles.ravel().tolist()))
