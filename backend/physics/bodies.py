"""Items as PyBullet bodies."""

from collections.abc import Sequence

from backend.messages.timeline import Cuboid, Cylinder, Part, Sphere
from backend.physics.engine import Engine, bullet, quietly
from backend.physics.items import Item
from backend.physics.shapes import Shape

LEAF_MASS = 0.5  # kg: a door or a drawer
HINGE_FRICTION = 0.15  # N m
RUNNER_FRICTION = 2.0  # N


def create(engine: Engine, item: Item) -> int:
    form = item.form
    if form.file and form.file.lower().endswith(".urdf"):
        body = _load(engine, item)
    elif form.joint:
        body = _articulated(engine, item)
    else:
        shape = _mesh(engine, item) if form.file else _compound(engine, form.parts)
        body = engine.createMultiBody(item.mass, shape, useMaximalCoordinates=True)
    frame = item.frame @ form.anchor
    engine.resetBasePositionAndOrientation(body, frame.position, frame.rotation)
    for link in range(-1, engine.getNumJoints(body)):
        engine.changeDynamics(body, link, lateralFriction=item.friction)
    if item.is_loose and form.is_round and not form.surfaces:
        engine.changeDynamics(body, -1, rollingFriction=item.rolling, spinningFriction=0.002)
    if item.is_loose and form.shape is Shape.ROD:
        # With its true inertia about its length, a thin rod shudders between the fingers: the solver cannot settle.
        inertia = item.mass * form.size[0] ** 2 / 12
        engine.changeDynamics(body, -1, mass=item.mass, localInertiaDiagonal=[inertia] * 3)
    if joint := form.joint:
        low, high = sorted((0.0, joint.travel))
        engine.changeDynamics(body, joint.link, jointLowerLimit=low, jointUpperLimit=high)
        friction = HINGE_FRICTION if joint.hinged else RUNNER_FRICTION
        engine.setJointMotorControl2(body, joint.link, bullet.VELOCITY_CONTROL, targetVelocity=0, force=friction)
        engine.resetJointState(body, joint.link, joint.travel if item.is_open else 0.0)
    return int(body)


def _load(engine: Engine, item: Item) -> int:
    with quietly():
        body = engine.loadURDF(item.form.file, useFixedBase=not item.is_loose, flags=bullet.URDF_IGNORE_VISUAL_SHAPES)
    if item.is_loose:
        engine.changeDynamics(body, -1, mass=item.mass)
    return int(body)


def _mesh(engine: Engine, item: Item) -> int:
    """Bullet moves only convex pieces (one for each object in the file), but a fixed mesh keeps its hollows."""
    flags = 0 if item.is_loose else bullet.GEOM_FORCE_CONCAVE_TRIMESH
    placing = {"meshScale": item.form.scale, "collisionFramePosition": item.form.offset}
    with quietly():
        return int(engine.createCollisionShape(bullet.GEOM_MESH, fileName=item.form.file, flags=flags, **placing))


def _articulated(engine: Engine, item: Item) -> int:
    joint = item.form.joint
    assert joint is not None
    # A link's centre of mass is put in its largest part, which gives a door its inertia about the hinge.
    return int(
        engine.createMultiBody(
            0,
            _compound(engine, item.form.parts),
            linkMasses=[LEAF_MASS],
            linkCollisionShapeIndices=[_compound(engine, joint.parts)],
            linkVisualShapeIndices=[-1],
            linkPositions=[joint.origin.position],
            linkOrientations=[joint.origin.rotation],
            linkInertialFramePositions=[joint.parts[0].position],
            linkInertialFrameOrientations=[(0, 0, 0, 1)],
            linkParentIndices=[0],
            linkJointTypes=[bullet.JOINT_REVOLUTE if joint.hinged else bullet.JOINT_PRISMATIC],
            linkJointAxis=[joint.axis],
        )
    )


def _compound(engine: Engine, parts: Sequence[Part]) -> int:
    kinds, radii, halves, lengths = zip(*map(_primitive, parts), strict=True)
    return int(
        engine.createCollisionShapeArray(
            kinds,
            radii=radii,
            halfExtents=halves,
            lengths=lengths,
            collisionFramePositions=[part.position for part in parts],
            collisionFrameOrientations=[part.rotation for part in parts],
        )
    )


def _primitive(part: Part) -> tuple[int, float, list[float], float]:
    match part.solid:
        case Cuboid(size):
            return bullet.GEOM_BOX, 0.0, [extent / 2 for extent in size], 0.0
        case Cylinder(radius, length):
            return bullet.GEOM_CYLINDER, radius, [0.0] * 3, length
        case Sphere(radius):
            return bullet.GEOM_SPHERE, radius, [0.0] * 3, 0.0
    raise TypeError(f"Parametric shapes are built from boxes, cylinders and spheres, not {part.solid}")
