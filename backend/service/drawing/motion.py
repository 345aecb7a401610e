"""Keyframes for the robot and for what it handles, beat by beat."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from backend.messages.geometry import Box, Point3
from backend.messages.scene import Placement, Scene
from backend.messages.timeline import UPRIGHT, Key, thing_actor
from backend.service.drawing.beats import Beat, start_of
from backend.service.drawing.figurines import SHOULDER_HEIGHT, rounded, turned
from backend.service.drawing.picture import Picture, box_in
from backend.world.layout import standing_point
from backend.world.plane import offset_from

SPEED = 2.5  # metres a second: brisker than a real robot, so that a plan can be watched
TURN, REACH, PAUSE = 0.15, 0.45, 0.2  # seconds
LONGEST_REACH = 0.9
ROBOT = "robot"


class Motion:
    """`keys` by actor; `switches` are (start, end, the scene after) for each thing or door whose state changes."""

    def __init__(self, picture: Picture, beats: Sequence[Beat]) -> None:
        scene = picture.scene
        self.time = 0.0
        self.starts: list[float] = []
        self.keys: dict[str, list[Key]] = defaultdict(list)
        self.switches: dict[str, list[tuple[float, float, Scene]]] = defaultdict(list)
        self.moved = {thing for beat in beats for thing in beat.changed if _moves(beat, thing)}
        self.moved |= set(scene.children(scene.robot.id))
        self.loose = self.moved | {inner for thing in self.moved for inner in scene.contents(thing)}
        self._hands = [hand.id for hand in scene.robot.hands]
        self._body = Box(start_of(picture), (0, 0, 0), standing_point(scene, scene.robot.id).yaw)
        self._sizes = {thing: picture.box(thing).size for thing in self.loose}
        self._stand()
        for hand in self._hands:
            self._point(hand, self._rest(hand))
        for thing in self.loose:
            self.keys[thing_actor(thing)].append(self._key(scene, thing))
        for beat in beats:
            self._play(beat)

    def _play(self, beat: Beat) -> None:
        self.starts.append(self.time)
        self._stand()
        for start, end in pairwise(beat.path):
            self._face(end)
            self.time += math.dist(start, end) / SPEED
            self._body = replace(self._body, centre=end)
            self._stand()
        if target := _target(beat):
            self._face(target)
        if beat.changed:
            self._handle(beat, target or self._body.centre)
        self.time += PAUSE if len(beat.path) == 1 else 0.01

    def _handle(self, beat: Beat, target: Point3) -> None:
        """Out to the target and back. What is put down travels out with the hand; what is picked up comes back."""
        hands = _hands_used(beat)
        reach = (*offset_from(self._body, target[:2]), target[2] - self._body.centre[2])
        start = self.time
        for positions in (self._rest, lambda _: reach, self._rest):
            for hand in hands:
                self._point(hand, positions(hand))
            self.time += REACH
        self.time -= REACH
        for entity in beat.changed:
            if _moves(beat, entity):
                lifted = beat.after.things[entity].placement is Placement.HELD
                keys, leaves = self.keys[thing_actor(entity)], start + REACH * lifted
                keys += replace(keys[-1], time=leaves), replace(self._key(beat.after, entity), time=leaves + REACH)
            else:
                self.switches[entity].append((start + REACH, self.time, beat.after))

    def _face(self, point: Point3) -> None:
        x, y, _ = self._body.centre
        if math.dist((x, y), point[:2]) > 0.01:
            yaw = math.atan2(point[1] - y, point[0] - x)
            self.time += TURN * abs(math.remainder(yaw - self._body.yaw, math.tau)) / (math.pi / 2)
            self._body = replace(self._body, yaw=yaw)
            self._stand()

    def _stand(self) -> None:
        self.keys[ROBOT].append(Key(self.time, rounded(*self._body.centre), turned(self._body.yaw)))

    def _shoulder(self, hand: str) -> Point3:
        spread = (len(self._hands) - 1) / 2
        return 0.0, 0.22 * (spread - self._hands.index(hand)) / (spread or 1), SHOULDER_HEIGHT

    def _rest(self, hand: str) -> Point3:
        return 0.36, self._shoulder(hand)[1], SHOULDER_HEIGHT - 0.18

    def _point(self, hand: str, target: Point3) -> None:
        """The arm is a telescope from the shoulder."""
        shoulder = self._shoulder(hand)
        dx, dy, dz = (b - a for a, b in zip(shoulder, target, strict=True))
        rotation = turned(math.atan2(dy, dx), -math.atan2(dz, math.hypot(dx, dy)))
        share = LONGEST_REACH / max(LONGEST_REACH, math.hypot(dx, dy, dz))
        tip = rounded(*(start + share * step for start, step in zip(shoulder, (dx, dy, dz), strict=True)))
        self.keys[f"arm {hand}"].append(Key(self.time, shoulder, rotation, ROBOT))
        self.keys[f"hand {hand}"].append(Key(self.time, tip, rotation, ROBOT))

    def _key(self, scene: Scene, thing: str) -> Key:
        """Relative to whatever might carry it off."""
        found = scene.things[thing]
        if found.placement is Placement.HELD:
            grips = [self._rest(hand.id) for hand in scene.robot.hands if hand.holds == thing]
            x, y, z = (sum(axis) / len(grips) for axis in zip(*grips, strict=True))
            return Key(0, rounded(x + self._sizes[thing][0] / 2, y, z), UPRIGHT, ROBOT)
        box = found.box
        holder = scene.things[found.parent].box if found.parent in self.loose else None
        if box is None:  # put into something that the robot holds
            return Key(0, (0, 0, 0), UPRIGHT, thing_actor(found.parent))
        if holder is None:
            return Key(0, rounded(*box.centre), turned(box.yaw))
        offset = rounded(*offset_from(holder, box.centre[:2]), box.centre[2] - holder.centre[2])
        return Key(0, offset, turned(box.yaw - holder.yaw), thing_actor(found.parent))


def _moves(beat: Beat, entity: str) -> bool:
    before, after = beat.before.things.get(entity), beat.after.things.get(entity)
    return bool(before and after and (before.placement, before.parent) != (after.placement, after.parent))


def _target(beat: Beat) -> Point3 | None:
    """Where the subject is picked up, put down or worked."""
    if beat.subject is None:
        return None
    if beat.subject in beat.before.portals:
        return box_in(beat.before, beat.subject).centre
    resting = (scene.things[beat.subject] for scene in (beat.before, beat.after))
    return next((thing.box.centre for thing in resting if thing.box and thing.placement is not Placement.HELD), None)


def _hands_used(beat: Beat) -> list[str]:
    pairs = list(zip(beat.before.robot.hands, beat.after.robot.hands, strict=True))
    free = [hand.id for hand, _ in pairs if hand.holds is None]
    return [before.id for before, after in pairs if before != after] or free[-1:]
