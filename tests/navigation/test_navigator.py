import math

import numpy as np
import pytest
from msgspec import json
from msgspec.structs import replace

from backend.messages.belief import Verdict
from backend.messages.errors import InputError
from backend.messages.evidence import Evidence, Memory
from backend.messages.geometry import Pose
from backend.messages.observation import Find, GiveUp, Observation, Patch, Scan, Waypoint
from backend.navigation.briefing import Brief, Floor
from backend.navigation.grid import FLOOR, UNKNOWN, WALL
from backend.navigation.mission import Mission
from backend.navigation.navigator import NOWHERE_LEFT, OUT_OF_TIME, Navigator
from backend.navigation.outlook import Outlook
from backend.navigation.parameters import Parameters, adjusted
from backend.navigation.scope import checked
from backend.navigation.sense import EmbeddedSense
from backend.navigation.snapshot import belief_of, unpacked
from backend.world.generator import generate
from tests.navigation.bungalow import ALL_ROUND, bungalow, look_at, request, room_of, searched

SPOT = (0.0, 0.0, 0.8)


def fresh(target="keys", memories=(), **parameters):
    return Navigator(Brief(target, (Floor("ground"),), "ground", 600), Parameters(**parameters), memories=memories)


def visited(seen):
    return list(dict.fromkeys(filter(None, (room_of(each.pose) for each in seen))))


@pytest.mark.parametrize("use_map", [True, False])
def test_it_mostly_stops_within_a_metre_of_the_hidden_target(use_map):
    right = 0
    for seed in range(10):
        _, navigator, simulator, _ = searched(bungalow(), request(seed=seed, use_map=use_map))
        if isinstance(find := navigator.order, Find) and simulator.really_at(find.position) == "keys":
            assert math.dist((simulator.pose.x, simulator.pose.y), find.position[:2]) < 1
            assert room_of(simulator.pose) == "bedroom"
            right += 1
    assert right >= 8


def test_closed_doors_and_no_go_places_are_respected_and_owned_up_to():
    wanted = request(absent=True, settings=("stop=5",))
    mission, navigator, _, seen = searched(bungalow(), wanted, frozenset({"nursery"}))
    assert navigator.order == GiveUp(NOWHERE_LEFT)
    assert set(visited(seen)) == {"hall", "kitchen", "bedroom"}
    account = mission.account(navigator)
    assert "I looked round the hallway, the kitchen and the bedroom." in account
    assert "The way was closed to the bathroom. A rule kept me out of the nursery." in account


def test_only_the_approved_rooms_are_searched():
    _, navigator, _, seen = searched(bungalow(), request(hide_in="counter", spaces=("bedroom",)))
    assert isinstance(navigator.order, GiveUp)
    assert visited(seen) == ["hall", "kitchen", "bedroom"]


def test_the_time_limit_holds_and_the_rest_is_reported_unsearched():
    mission, navigator, simulator, _ = searched(bungalow(), request(absent=True, minutes=0.1))
    assert navigator.order == GiveUp(OUT_OF_TIME)
    assert 6 < simulator.time < 10
    assert "bedroom" in mission.account(navigator).partition("I did not get to")[2]


@pytest.mark.parametrize(("hinted", "other"), [("nursery", "bedroom"), ("bedroom", "nursery")])
def test_a_hint_decides_where_it_goes_first(hinted, other):
    wanted = request(absent=True, settings=("stop=5", "worth_a_look=5"))
    *_, seen = searched(bungalow(), wanted, steer=lambda navigator: navigator.hint(frozenset({hinted})))
    assert visited(seen).index(hinted) < visited(seen).index(other)


def test_storeys_are_searched_in_turn():
    scene = generate(3, objects=200, storeys=3)
    scene = scene.updated(portals=[replace(p, is_open=True, is_locked=False) for p in scene.portals.values()])
    wanted = request("harmonica", absent=True, minutes=60, settings=("stop=5", "worth_a_look=5"))
    _, navigator, _, seen = searched(scene, wanted)
    assert {each.storey for each in seen} == set(scene.storeys)
    assert navigator.order == GiveUp(NOWHERE_LEFT)


def test_a_thing_that_is_on_the_map_is_no_find_unless_it_is_the_lost_one():
    _, navigator, _, _ = searched(bungalow(), request("mug", absent=True))
    (known,) = (node for node in navigator.survey.objects.nodes if node.known == "mug")
    assert known.sightings > 0
    assert known not in navigator.survey.candidates
    _, navigator, _, _ = searched(bungalow(), request("mug", seed=1, lost="mug"))
    assert navigator.order.position[0] > 8


def test_the_observations_alone_give_the_same_search():
    mission, navigator, _, seen = searched(bungalow(), request())
    again = mission.navigator(EmbeddedSense(), ())
    for each in seen:
        again.observe(json.decode(json.encode(each), type=Observation))
    assert belief_of(again) == belief_of(navigator)


def test_it_looks_again_from_another_side_before_it_stops():
    navigator = fresh()
    order = navigator.observe(look_at(SPOT, 20, "keys", score=1, distance=0.7))
    assert navigator.judgements[0].verdict is Verdict.LOOK
    x, y = order.path[-1]
    assert not 0 <= math.degrees(math.atan2(y, x)) < 45
    assert isinstance(navigator.observe(look_at(SPOT, 110, "keys", score=1, distance=0.7)), Find)


def test_a_candidate_that_later_looks_miss_is_passed_over():
    navigator = fresh()
    navigator.observe(look_at(SPOT, 20, "keys", score=0.3))
    for angle in range(65, 360, 45):
        navigator.observe(look_at(SPOT, angle))
    judgement = navigator.judgements[0]
    assert judgement.verdict is Verdict.REJECT
    assert sum(term.value for term in judgement.terms) == pytest.approx(judgement.score)


def test_a_remembered_false_find_is_not_stopped_at_again():
    def outcome(memories):
        navigator = fresh(memories=memories)
        looks = (look_at(SPOT, angle, "keys", score=0.8, distance=0.7, embedding=(1, 0)) for angle in (20, 110))
        return type([navigator.observe(each) for each in looks][-1]), [
            r.memory for r in navigator.judgements[0].recalls
        ]

    assert outcome([Memory(7, "keys", False, Evidence((0, 1)))]) == (Find, [])
    assert outcome([Memory(7, "keys", False, Evidence((1, 0.1)))]) == (Waypoint, [7])


def test_the_operators_label_is_final_either_way():
    navigator = fresh()
    navigator.observe(look_at(SPOT, 20, "wallet", distance=0.7))
    navigator.correct(0, "Keys")
    assert navigator.order == Find(0, SPOT, "ground")
    navigator.correct(0, "")
    for angle in (110, 200, 290):
        assert isinstance(navigator.observe(look_at(SPOT, angle, "keys", score=1, distance=0.7)), Waypoint)


def test_a_scan_marks_floor_up_to_a_hit_and_nothing_beyond():
    navigator = fresh()
    navigator.observe(Observation(0, Pose(10.05, 5.05, math.pi / 2), Scan(0, math.pi / 2, 4, (2.0, 4.0, None))))
    chart = navigator.survey.chart
    kinds = [
        chart.cells[chart.frame.cell(*at)]
        for at in ((10.05, 6.5), (10.05, 7.05), (10.05, 7.5), (6.2, 5.05), (10.05, 4.5))
    ]
    assert kinds == [FLOOR, WALL, UNKNOWN, FLOOR, UNKNOWN]
    assert (chart.cells == WALL).sum() == 1


def test_spatial_gain_is_the_unseen_share_of_the_disc_in_view():
    def gain(rows):
        navigator = fresh(bare_floor=1, field_of_view=30, recall=0.05)
        navigator.observe(Observation(0, Pose(5, 5), patch=Patch((0, 0), 0.2, rows)))
        return Outlook(navigator.survey, EmbeddedSense()).landmarks.spatial[0]

    # The clarity of a look, integrated over the disc: 1/4 for the inner half, and 11/24 for the rest.
    assert gain(("." * 50,) * 50) == pytest.approx(1 / 4 + 11 / 24, abs=0.04)
    assert gain(("." * 26 + "#" + "." * 23,) * 50) == pytest.approx(gain(("." * 50,) * 50) / 2, abs=0.05)


def test_a_robot_that_is_always_blocked_is_not_sent_on_for_ever():
    navigator = fresh(sight=1, least_gain=0.2, last_gain=0.2)
    orders = (navigator.observe(Observation(0, Pose(0, 0), ALL_ROUND, blocked=True)) for _ in range(200))
    assert any(isinstance(order, GiveUp) for order in orders)


def test_the_heat_map_cools_where_it_has_looked():
    _, navigator, _, _ = searched(bungalow(), request(absent=True, minutes=0.15, settings=("worth_a_look=5",)))
    belief = belief_of(navigator)
    rooms = {room.name: room for room in belief.rooms}
    assert rooms["the hallway"].covered > rooms["the bedroom"].covered
    assert rooms["the bedroom"].chance > rooms["the hallway"].chance > rooms["the bathroom"].chance == 0
    assert unpacked(belief.heat).max() == 255
    assert len(belief.worlds) == 3
    assert np.mean([each.win_rate for each in belief.landmarks]) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("observation", "message"),
    [
        (Observation(4, Pose(0, 0), ALL_ROUND), "before the last"),
        (Observation(6, Pose(900, 0), ALL_ROUND), "more than 150 m"),
        (Observation(6, Pose(0, 0), ALL_ROUND, storey="roof"), "no storey “roof”"),
        (Observation(6, Pose(0, 0), patch=Patch((0, 0), 0.1, ("..", "."))), "same length"),
    ],
)
def test_a_bad_observation_is_refused_and_the_search_goes_on(observation, message):
    navigator = fresh()
    navigator.observe(Observation(5, Pose(0, 0), ALL_ROUND))
    before = belief_of(navigator)
    with pytest.raises(InputError, match=message):
        navigator.observe(observation)
    assert belief_of(navigator) == before


@pytest.mark.parametrize("setting", ["worlds=0", "worlds=many", "wrolds=3", "stop=nan", "stop"])
def test_a_bad_parameter_is_named(setting):
    with pytest.raises(InputError, match=setting.partition("=")[0]):
        adjusted([setting])


def test_a_closed_door_bars_the_way_even_if_the_range_finder_sees_through_it():
    mission, *_ = searched(bungalow(), request(absent=True, minutes=0.01))
    navigator = mission.navigator(EmbeddedSense(), ())
    navigator.observe(Observation(0, Pose(1.5, 3, math.pi / 2), Scan(-0.3, 0.01, 3, (3.0,) * 60)))
    terrain = Outlook(navigator.survey, EmbeddedSense()).terrain
    assert terrain.cells[terrain.frame.cell(1.5, 4)] == FLOOR
    assert not terrain.reachable[terrain.frame.cell(1.5, 5)]


def test_a_candidate_can_be_judged_after_its_one_sighting_as_the_target_has_aged_out():
    navigator = fresh()
    for time, label in enumerate(["wallet", "keys", *["wallet"] * 30]):
        navigator.observe(look_at(SPOT, 10, label, time=time))
    (judgement,) = belief_of(navigator).judgements
    assert judgement.verdict is Verdict.REJECT
    assert "I opened no cupboards" in Mission(bungalow(), request(), frozenset(), simulated=False).account(navigator)


def test_the_simulator_knows_its_hidden_target_from_another_storey():
    scene = generate(0, objects=200, geometry=True)
    scene = scene.updated(portals=[replace(portal, is_open=True) for portal in scene.portals.values()])
    room = next(space.id for space in scene.spaces.values() if space.storey != scene.storey_of(scene.robot.id))
    wanted = checked(scene, request(hide_in=room), frozenset(), simulated=True)
    simulator = Mission(scene, wanted, frozenset(), simulated=True).simulator()
    assert simulator.really_at(simulator.hidden.position, simulator.hidden.storey) == "keys"
