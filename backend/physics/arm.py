"""An arm in a PyBullet world: its kinematics, motors and gripper."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from backend.messages.errors import InputError
from backend.physics.arm_models import ArmModel
from backend.physics.engine import Engine, bullet, quietly
from backend.physics.frames import Frame, along, heading, wrapped

Posture = tuple[float, ...]  # joint angles, from the base out

POSITION_TOLERANCE = 0.0005
ANGLE_TOLERANCE = 0.01
DAMPING = 1e-3 * np.eye(6)
LONGEST_STEP = 0.7  # rad, in one iteration
FINGER_SECONDS = 0.25  # from open to closed


class ArmState(Struct, frozen=True):
    base: Frame
    positions: tuple[float, ...]  # of every joint, fingers included
    target: Posture
    width: float  # what the gripper was told to hold


class Arm:
    def __init__(self, engine: Engine, model: ArmModel) -> None:
        self.engine, self.model, self.gripper = engine, model, model.gripper
        self.body = self._load()
        infos = [engine.getJointInfo(self.body, index) for index in range(engine.getNumJoints(self.body))]
        joints = {info[1].decode(): info[0] for info in infos}
        links = {info[12].decode(): info[0] for info in infos}
        self.links = list(links.values())
        self.joints = self._find(joints, model.joints)
        self.fingers = self._find(joints, self.gripper.joints)
        self.hand_link, *self.pads = self._find(links, (self.gripper.link, *self.gripper.pads))
        self._movable = [info[0] for info in infos if info[2] != bullet.JOINT_FIXED]
        self._slots = [self._movable.index(joint) for joint in self.joints]
        self._limits = [infos[j][8:10] if infos[j][8] < infos[j][9] else (-math.tau, math.tau) for j in self.joints]
        self._efforts = [infos[joint][10] for joint in self.joints]
        self._grasp_point = Frame((0, 0, self.gripper.grasp_point))
        self._inertial = Frame(*engine.getDynamicsInfo(self.body, -1)[3:5])
        self.base, self.target, self.width = Frame(), model.home, self.gripper.span
        self._gear_fingers()

    def _load(self) -> int:
        flags = bullet.URDF_IGNORE_VISUAL_SHAPES
        try:
            with quietly():
                return int(self.engine.loadURDF(self.model.urdf, useFixedBase=True, flags=flags))
        except bullet.error as error:
            raise InputError(f"PyBullet cannot load the arm in {self.model.urdf}.") from error

    def _find(self, known: dict[str, int], names: Sequence[str]) -> list[int]:
        if missing := [name for name in names if name not in known]:
            raise InputError(f"{self.model.urdf} has no {', '.join(missing)}. It has {', '.join(known)}.")
        return [known[name] for name in names]

    def _gear_fingers(self) -> None:
        """PyBullet ignores a URDF's mimic joints, and ungeared fingers let a load drift sideways."""
        leader, *followers = self.fingers
        for follower in followers:
            gear = self.engine.createConstraint(
                self.body, leader, self.body, follower, bullet.JOINT_GEAR, (1, 0, 0), (0, 0, 0), (0, 0, 0)
            )
            self.engine.changeConstraint(gear, gearRatio=-1, erp=0.5, maxForce=50 * self.gripper.effort)
        for pad in self.pads:  # an anchored contact can outlive the touch, and then keeps the finger from opening
            self.engine.changeDynamics(self.body, pad, lateralFriction=1.0, spinningFriction=0.02, frictionAnchor=0)

    def state(self) -> ArmState:
        positions = tuple(joint[0] for joint in self.engine.getJointStates(self.body, self._movable))
        return ArmState(self.base, positions, self.target, self.width)

    def posture(self) -> Posture:
        return tuple(joint[0] for joint in self.engine.getJointStates(self.body, self.joints))

    def restore(self, state: ArmState) -> None:
        self.stand(state.base)
        self._reset(self._movable, state.positions)
        self.drive(state.target)
        self.grip(state.width)

    def stand(self, base: Frame) -> None:
        self.base, inertial = base, base @ self._inertial
        self.engine.resetBasePositionAndOrientation(self.body, inertial.position, inertial.rotation)

    def pose(self, posture: Posture, width: float | None = None) -> None:
        """Set the joints without simulating: for planning, and for a twin's first state."""
        self._reset(self.joints, posture)
        if width is not None:
            self._reset(self.fingers, [self._finger_position(width)] * len(self.fingers))

    def _reset(self, joints: Sequence[int], positions: Sequence[float]) -> None:
        self.engine.resetJointStatesMultiDof(self.body, joints, [(position,) for position in positions])

    def drive(self, posture: Posture) -> None:
        """Set the motors' targets. Their torque is limited as the URDF says."""
        self.target = posture
        self.engine.setJointMotorControlArray(
            self.body,
            self.joints,
            bullet.POSITION_CONTROL,
            targetPositions=posture,
            forces=self._efforts,
            positionGains=[0.5] * len(posture),
        )

    def grip(self, width: float) -> None:
        self.width = width
        for finger in self.fingers:
            self.engine.setJointMotorControl2(
                self.body,
                finger,
                bullet.POSITION_CONTROL,
                targetPosition=self._finger_position(width),
                force=self.gripper.effort,
                positionGain=0.5,
                maxVelocity=abs(self.gripper.open - self.gripper.closed) / FINGER_SECONDS,
            )

    def _finger_position(self, width: float) -> float:
        return self.gripper.closed + (self.gripper.open - self.gripper.closed) * width / self.gripper.span

    def opening(self) -> float:
        """The distance between the pads."""
        position: float = self.engine.getJointState(self.body, self.fingers[0])[0]
        return self.gripper.span * (position - self.gripper.closed) / (self.gripper.open - self.gripper.closed)

    def hand(self) -> Frame:
        """The point between the pads."""
        link = self.engine.getLinkState(self.body, self.hand_link, computeForwardKinematics=True)
        return Frame(link[4], link[5]) @ self._grasp_point

    def solve(self, hand: Frame, seed: Posture, iterations: int = 8) -> Posture | None:
        """Inverse kinematics by damped least squares (Wampler, 1986), or None if the pose is not reached.

        PyBullet's own solver ignores joint limits. Here a joint at its limit is held, and the others make up for it.
        """
        inward, posture = self.base.inverse(), seed
        target = inward @ hand
        for _ in range(iterations + 1):
            self.pose(posture)
            reached = inward @ self.hand()
            offset = along(target.position, reached.position, -1)
            *axis, w = (target @ reached.inverse()).rotation
            turn = [math.copysign(2, w) * component for component in axis]
            if math.hypot(*offset) < POSITION_TOLERANCE and math.hypot(*turn) < ANGLE_TOLERANCE:
                return posture
            posture = self._towards(posture, np.array((*offset, *turn)))
        return None

    def _towards(self, posture: Posture, error: NDArray[np.float64]) -> Posture:
        positions, still = [0.0] * len(self._movable), [0.0] * len(self._movable)
        for slot, angle in zip(self._slots, posture, strict=True):
            positions[slot] = angle
        point = self._grasp_point.position
        linear, angular = self.engine.calculateJacobian(self.body, self.hand_link, point, positions, still, still)
        jacobian = np.array((*linear, *angular))[:, self._slots]
        for _ in range(2):
            step = jacobian.T @ np.linalg.solve(jacobian @ jacobian.T + DAMPING, error)
            wanted = (posture + step * min(1.0, LONGEST_STEP / (abs(step).max() + 1e-9))).tolist()
            allowed = self.limited(wanted)
            stuck = [a != w and abs(a - now) < 1e-6 for a, w, now in zip(allowed, wanted, posture, strict=True)]
            if not any(stuck):
                break
            jacobian[:, stuck] = 0.0
        return allowed

    def limited(self, angles: Sequence[float]) -> Posture:
        limits = zip(angles, self._limits, strict=True)
        return tuple(min(max(angle, low + 0.02), high - 0.02) for angle, (low, high) in limits)

    def seeds(self, hand: Frame) -> Iterator[Posture]:
        """Starts for inverse kinematics: the home posture turned to face the target, with the wrist turned to suit."""
        facing = heading((self.base.inverse() @ hand).position)
        for aside in (0.0, 0.6, -0.6):
            _, *middle, wrist = self.model.home
            self.pose((facing + aside, *middle, wrist))
            *_, z, w = (self.hand().inverse() @ hand).rotation
            yield (facing + aside, *middle, wrapped(wrist + 2 * math.atan2(z, w)))
