"""The animation of a plan, played back by an independent reading of the timeline."""

import random
from itertools import pairwise

import numpy as np
import pytest
import shapely
from msgspec.structs import replace
from scipy.spatial.transform import Rotation, Slerp

from backend.formats.reading import read_scene
from backend.messages.goal import Atom, Goal, Subgoal
from backend.messages.plan import Plan
from backend.messages.scene import Affordance, Placement
from backend.planning.planner import solve
from backend.planning.replay import states
from backend.service.drawing.animation import timeline_of
from backend.service.drawing.beats import beats_of
from backend.service.drawing.motion import SPEED, Motion
from backend.service.drawing.picture import Picture
from backend.service.drawing.walking import walk
from backend.world.generator import generate
from tests.cottage import FETCH, FILE, cook, put, stay_out


class Film:
    def __init__(self, scene, goal):
        self.plan = solve(scene, goal)
        assert isinstance(self.plan, Plan)
        self.picture = Picture(scene)
        self.motion = Motion(self.picture, beats_of(self.picture, self.plan.steps))
        self.timeline = timeline_of(self.picture, self.plan, self.motion, {0: "All of it"})
        self.actors = {actor.id: actor for actor in self.timeline.actors}
        self.ends = [*self.motion.starts[1:], self.timeline.duration]

    def pose(self, actor, time):
        keys = self.actors[actor].keys
        index = max(number for number, key in enumerate(keys) if key.time <= time)
        (start, turn), following = self._in_world(keys[index], time), keys[index + 1 : index + 2]
        if not following:
            return start, turn
        end, next_turn = self._in_world(following[0], time)
        share = (time - keys[index].time) / (following[0].time - keys[index].time)
        return start + share * (end - start), Slerp([0, 1], Rotation.concatenate([turn, next_turn]))(share)

    def _in_world(self, key, time):
        origin, turn = self.pose(key.frame, time) if key.frame else (np.zeros(3), Rotation.identity())
        return origin + turn.apply(np.array(key.position)), turn * Rotation.from_quat(key.rotation)

    def at(self, actor, time):
        return self.pose(actor, time)[0]

    def end_of(self, action):
        return next(end for step, end in zip(self.plan.steps, self.ends, strict=True) if step.action == action)


@pytest.fixture(scope="module")
def cottage_scene():
    return read_scene(FILE).scene


def errand(seed):
    scene, chance = generate(seed, objects=150, storeys=2, geometry=seed % 2 == 0), random.Random(seed)
    loads = [id for id, thing in scene.things.items() if Affordance.UNIMANUAL in thing.affordances]
    tables = [id for id, t in scene.things.items() if Affordance.SUPPORT in t.affordances and not t.is_movable]
    return scene, Goal(tuple(put(load, chance.choice(tables)) for load in chance.sample(loads, 3)))


@pytest.mark.parametrize("seed", range(6))
def test_each_load_travels_with_the_robot_and_ends_on_its_support(seed):
    scene, goal = errand(seed)
    film = Film(scene, goal)
    for after, end in zip(states(scene, film.plan.steps), film.ends, strict=True):
        robot = film.at("robot", end)
        for held in after.children(scene.robot.id):
            assert np.linalg.norm(film.at(f"thing {held}", end) - robot - (0, 0, 0.8)) < 1
        if after.robot.place in scene.spaces:
            assert film.picture.polygon(after.robot.place).distance(shapely.Point(robot[:2])) < 0.6
            assert robot[2] == pytest.approx(film.picture.level(after.robot.place))
    for subgoal in goal.subgoals:
        load, support = subgoal.condition.args
        box = film.picture.box(support)
        offset = Rotation.from_euler("z", -box.yaw).apply(film.at(f"thing {load}", film.ends[-1]) - box.centre)
        assert (abs(offset[:2]) <= np.array(box.size[:2]) / 2 + 0.01).all()
        assert 0 <= offset[2] - box.size[2] / 2 <= film.picture.box(load).size[2] / 2 + 0.01


@pytest.mark.parametrize("seed", range(6))
def test_time_runs_forwards_and_the_robot_never_jumps(seed):
    film = Film(*errand(seed))
    assert len(film.actors) == len(film.timeline.actors)
    for actor in film.timeline.actors:
        assert all(first.time <= second.time + 1e-9 for first, second in pairwise(actor.keys))
        assert all(key.frame is None or key.frame in film.actors for key in actor.keys)
    assert all(marker.frame is None or marker.frame in film.actors for marker in film.timeline.markers)
    for first, second in pairwise(film.actors["robot"].keys):
        assert np.linalg.norm(np.subtract(first.position, second.position)) <= SPEED * (second.time - first.time) + 0.01


def test_a_no_go_room_is_marked_and_never_crossed(cottage_scene):
    film = Film(cottage_scene, Goal(FETCH.subgoals, (stay_out("lounge"),)))
    way = shapely.LineString([key.position[:2] for key in film.actors["robot"].keys])
    assert not way.intersects(film.picture.polygon("lounge"))
    assert [marker.label for marker in film.timeline.markers if marker.colour == "danger"] == ["No-go: living room"]


def test_doors_swing_when_they_are_opened_and_an_appliance_shows_that_it_is_on(cottage_scene):
    film = Film(cottage_scene, cook())

    def swing(leaf, time):
        return (film.pose(leaf, time)[1] * film.pose(leaf, 0)[1].inv()).magnitude()

    assert swing("leaf kitchen_door", film.end_of("open-door")) > 1.5
    assert swing("leaf fridge", film.end_of("pick-one-hand")) > 1.5
    assert swing("leaf oven", film.end_of("place-in-one-hand")) > 1.5
    assert swing("leaf oven", film.end_of("power-on")) == pytest.approx(0, abs=1e-3)
    (lit,) = [marker for marker in film.timeline.markers if marker.label == "oven is on"]
    assert lit.start < film.end_of("power-on") < lit.end < film.end_of("power-off")


def test_what_is_in_a_load_goes_along():
    scene = generate(1, objects=400)
    inner = next(
        thing
        for thing in scene.things.values()
        if thing.placement is Placement.INSIDE and scene.things[thing.parent].is_movable
    )
    room = next(space for space in scene.spaces if space != scene.place_of(inner.id))
    film = Film(scene, Goal((Subgoal(Atom("isOnFloorOf", (inner.parent, room))),)))
    start, end = ([film.at(f"thing {id}", time) for id in (inner.id, inner.parent)] for time in (0, film.ends[-1]))
    assert np.linalg.norm(end[0] - start[0]) > 1
    assert np.linalg.norm(end[0] - end[1]) == pytest.approx(np.linalg.norm(start[0] - start[1]), abs=0.01)


def test_the_robot_walks_round_the_corner_of_an_l_shaped_room(tmp_path):
    file = tmp_path / "corner.yaml"
    outline = "[[0, 0], [6, 0], [6, 2], [2, 2], [2, 6], [0, 6]]"
    file.write_text(f"building: L\nrobot: {{in: hall}}\nrooms: [{{room: hall, id: hall, outline: {outline}}}]")
    picture = Picture(read_scene(file).scene)
    way = shapely.LineString([(5, 1, 0), *walk(picture, "hall", (5, 1, 0), (1, 5, 0))])
    assert picture.polygon("hall").contains(way)
    assert way.length < 7


def test_invented_geometry_is_called_schematic():
    assert "Schematic" in Picture(generate(0, objects=60)).note
    assert Picture(generate(0, objects=60, geometry=True)).note == ""


def test_a_shut_door_hides_what_is_behind_it_and_nothing_else(cottage_scene):
    things = cottage_scene.things
    moved = [
        replace(things["bowl"], parent="oven"),
        replace(things["red_mug"], placement=Placement.INSIDE, parent="bowl"),
    ]
    actors = Film(cottage_scene.updated(things=moved), FETCH).actors
    assert "thing red_mug" in actors
    assert "thing chicken" not in actors
