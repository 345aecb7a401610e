import pytest
from msgspec.structs import replace

from backend.messages.errors import Conflict, InputError, StorageError
from backend.messages.observation import Find, GiveUp, Waypoint
from backend.messages.robot import Profile, ThingMissing
from backend.messages.run import RunStatus
from backend.messages.scene import Placement
from backend.messages.search import Hold, SearchRequest, SearchStatus, Simulation
from backend.navigation.mission import Mission
from backend.planning.replay import states
from backend.service import (
    annotations,
    chat,
    conversations,
    history,
    link,
    robots,
    rules,
    runs,
    scenes,
    searches,
    searching,
    steering,
)
from backend.storage import searches as stored
from tests.navigation.bungalow import bungalow, look_at, request
from tests.waiting import until

NAME = "bungalow"
SPOT = (9.0, 0.5, 0.93)  # on the dresser


@pytest.fixture(autouse=True)
def _stored(service):
    scenes.store(service, NAME, bungalow())


@pytest.fixture
def robot(service):
    return robots.add(service, NAME, "Tiago", Profile())


def now(service):
    return scenes.open_scene(service, NAME).scene


def halted(service, search):
    """Once it asks or has ended."""
    return until(lambda: (s := searches.get(service, search.id)).status is not SearchStatus.SEARCHING and s)


def asking_rightly(service, search):
    while (search := halted(service, search)).candidate.truth != search.request.target:
        steering.refuse(service, search.id, search.candidate.object)
    return search


def show_keys(service, robot, search, start=0):
    looks = (
        look_at(SPOT, angle, "key", score=0.95, time=start + angle, distance=0.75, embedding=(1, 2))
        for angle in (70, 110)
    )
    return [searching.observe(service, robot, search.id, each) for each in looks][-1]


def test_only_a_confirmed_find_becomes_a_fact(service):
    search = asking_rightly(service, searching.approve(service, NAME, request(owner="Ann")))
    assert now(service) == bungalow()
    with pytest.raises(Conflict, match="busy"):
        searching.approve(service, NAME, request())
    done = steering.confirm(service, search.id, search.candidate.object)
    keys = now(service).things[done.thing]
    assert (keys.category, keys.placement, keys.parent, keys.owner) == ("keys", Placement.ON_TOP, "dresser", "Ann")
    assert keys.box is None  # a simulator measures nothing
    assert now(service).robot.place == "bedroom"
    assert not runs.get(service, search.id).holds_robot
    with pytest.raises(Conflict):
        steering.confirm(service, search.id, search.candidate.object)


def test_a_lost_thing_is_moved_and_not_doubled(service):
    search = asking_rightly(service, searching.approve(service, NAME, request("mug", lost="mug")))
    steering.confirm(service, search.id, search.candidate.object)
    assert [now(service).things[id].parent for id in now(service).by_category["mug"]] == ["dresser"]


def test_a_fruitless_search_says_where_it_looked_and_adds_nothing(service):
    rules.never_enter(service, NAME, "nursery")
    search = halted(service, searching.approve(service, NAME, request(absent=True, settings=("stop=5",))))
    assert search.status is SearchStatus.NOT_FOUND
    assert "I looked round the bedroom, the hallway and the kitchen." in search.summary
    assert "A rule kept me out of the nursery." in search.summary
    assert now(service).things == bungalow().things
    times = [searches.belief(service, search.id, n + 1).time for n in range(searches.belief_count(service, search.id))]
    assert len(times) > 5
    assert times == sorted(times)


def test_stopping_frees_the_robot(service):
    search = searching.approve(service, NAME, SearchRequest("keys", simulation=Simulation(absent=True, speed=0.5)))
    until(lambda: searches.belief_count(service, search.id))
    steering.stop(service, search.id)
    assert halted(service, search).status is SearchStatus.STOPPED
    assert runs.get(service, search.id).status is RunStatus.CANCELLED
    with pytest.raises(Conflict, match="ended"):
        steering.hint(service, search.id, "the kitchen")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"spaces": ("bathroom",)}, "the way there is closed"),
        ({"spaces": ("attic",)}, "no room with the id “attic”"),
        ({"minutes": 0}, "minutes"),
        ({"target": ""}, "Say what to search for"),
        ({"target": " ? "}, "Say what to search for"),
        ({"lost": "bed"}, "no movable object"),
        ({"hide_in": "toilet"}, "no spot there"),
        ({"use_map": False, "spaces": ("hall",)}, "cannot leave out the bedroom"),
    ],
)
def test_a_search_that_cannot_be_kept_to_is_refused_and_holds_nothing(service, fields, message):
    with pytest.raises(InputError, match=message):
        searching.approve(service, NAME, request(**fields))
    assert runs.recent(service, NAME) == []


def test_a_real_robots_find_is_measured(service, robot):
    search = searching.approve(service, NAME, SearchRequest("keys"))
    find = show_keys(service, robot, search)
    done = steering.confirm(service, search.id, find.object)
    assert done.summary == "Found the keys on the dresser in the bedroom."
    assert now(service).things[done.thing].box.centre == pytest.approx(SPOT)
    assert isinstance(show_keys(service, robot, search, 200), GiveUp)


def test_a_refused_find_is_remembered_by_the_next_search(service, robot):
    first = searching.approve(service, NAME, SearchRequest("keys"))
    steering.refuse(service, first.id, show_keys(service, robot, first).object)
    assert isinstance(show_keys(service, robot, first, 200), Waypoint)
    steering.stop(service, first.id)
    assert isinstance(show_keys(service, robot, first, 400), GiveUp)
    second = searching.approve(service, NAME, SearchRequest("Key"))
    assert not isinstance(show_keys(service, robot, second), Find)
    (recall,) = searches.belief(service, second.id).judgements[0].recalls
    assert (recall.is_true, recall.place) == (False, "on the dresser in the bedroom")
    assert "keys" not in now(service).by_category


def test_a_trial_on_a_copy_changes_and_teaches_nothing(service, robot):
    simulated = robots.robots_of(service, NAME)[1].name
    search = asking_rightly(service, searching.approve(service, NAME, request(robot=simulated)))
    assert steering.confirm(service, search.id, search.candidate.object).status is SearchStatus.FOUND
    assert now(service) == bungalow()
    assert searches.banks(service, search.request, simulated=True) == ()


def test_another_process_carries_a_search_on_from_its_inputs(service, robot, monkeypatch):
    search = searching.approve(service, NAME, SearchRequest("keys"))
    mission = Mission(
        bungalow(), replace(search.request, simulation=Simulation(absent=True)), frozenset(), simulated=True
    )
    simulator = mission.simulator()
    order = searching.observe(service, robot, search.id, simulator.look())
    assert steering.hint(service, search.id, "Try the nursery!") == ("nursery",)
    for _ in range(4):
        order = searching.observe(service, robot, search.id, seen := simulator.follow(order))
    monkeypatch.setattr(searching, "_sessions", {})
    assert searching.observe(service, robot, search.id, seen) == order
    assert len(searches.observations(service, search.id)) == 5


def test_a_look_that_could_not_be_stored_counts_when_it_is_repeated(service, robot, monkeypatch):
    def full(*_):
        raise StorageError("The disk is full.")

    search = searching.approve(service, NAME, SearchRequest("keys"))
    first, second = (look_at(SPOT, a, "key", score=0.95, time=a, distance=0.75, embedding=(1, 2)) for a in (70, 110))
    searching.observe(service, robot, search.id, first)
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(stored, "add_input", full)
        searching.observe(service, robot, search.id, second)
    assert isinstance(searching.observe(service, robot, search.id, second), Find)
    assert searches.get(service, search.id).status is SearchStatus.ASKING
    assert len(searches.observations(service, search.id)) == 2


def test_a_pause_holds_the_robot_and_stops_its_clock(service, robot):
    search = searching.approve(service, NAME, SearchRequest("keys", minutes=1))
    searching.observe(service, robot, search.id, look_at(SPOT, 90))
    runs.pause(service, search.id)
    assert isinstance(searching.observe(service, robot, search.id, look_at(SPOT, 90, time=1)), Hold)
    runs.resume(service, search.id)
    assert isinstance(searching.observe(service, robot, search.id, look_at(SPOT, 90, time=500)), Waypoint)


def test_a_new_rule_stops_a_search_that_it_touches(service, robot):
    search = searching.approve(service, NAME, SearchRequest("keys"))
    rules.never_enter(service, NAME, "bedroom")
    assert "A new rule" in searching.observe(service, robot, search.id, look_at(SPOT, 90)).why


def test_on_an_unmeasured_map_the_operator_says_where_the_find_is(service):
    plain = bungalow()
    scenes.store(
        service, "sketch", replace(plain, spaces={id: replace(s, outline=None) for id, s in plain.spaces.items()})
    )
    robot = robots.add(service, "sketch", "Tiago")
    search = searching.approve(service, "sketch", SearchRequest("keys"))
    find = show_keys(service, robot, search)
    with pytest.raises(InputError, match="say which room"):
        steering.confirm(service, search.id, find.object)
    assert steering.confirm(service, search.id, find.object, "kitchen").summary.endswith("in the kitchen.")


def test_the_original_request_is_planned_from_the_find(service):
    conversation = conversations.start(service, NAME).id
    missing = chat.say(service, conversation, "take my keys to the kitchen").reply.missing
    wanted = replace(searches.request_for(missing, service.actor.name), simulation=request().simulation)
    search = asking_rightly(service, searching.approve(service, NAME, wanted, conversation))
    keys = steering.confirm(service, search.id, search.candidate.object).thing
    *_, after = states(now(service), conversations.latest_plan(service, conversation).plan.steps)
    assert after.place_of(keys) == "kitchen"


@pytest.mark.parametrize("from_the_chat", [True, False])
def test_a_refusal_leaves_the_inbox_once_its_thing_is_found(service, robot, from_the_chat):
    def waiting():
        return [failure.said for failure in annotations.inbox(service, NAME)]

    conversation = conversations.start(service, NAME).id
    chat.say(service, conversation, "take the wallet to the kitchen")
    missing = chat.say(service, conversation, "take my keys to the kitchen").reply.missing
    wanted = searches.request_for(missing, service.actor.name)
    search = searching.approve(service, NAME, wanted, conversation if from_the_chat else None)
    find = show_keys(service, robot, search)
    assert len(waiting()) == 2
    keys = steering.confirm(service, search.id, find.object).thing
    assert waiting() == ["take the wallet to the kitchen"]
    link.observe(service, robot, (ThingMissing(keys),))
    chat.say(service, conversations.start(service, NAME).id, "take the keys to the kitchen")
    assert len(waiting()) == 2


def test_a_find_on_a_copy_leaves_the_refusal_in_the_inbox(service, robot):
    conversation = conversations.start(service, NAME).id
    chat.say(service, conversation, "take the keys to the kitchen")
    wanted = request(robot=robots.robots_of(service, NAME)[1].name)
    search = asking_rightly(service, searching.approve(service, NAME, wanted, conversation))
    steering.confirm(service, search.id, search.candidate.object)
    assert len(annotations.inbox(service, NAME)) == 1


def test_steering_a_search_leaves_the_hand_over_note(service, robot):
    history.leave_note(service, NAME, "The kitchen door sticks")
    search = searching.approve(service, NAME, SearchRequest("keys"))
    steering.refuse(service, search.id, show_keys(service, robot, search).object)
    steering.hint(service, search.id, "the nursery")
    assert history.note(service, NAME).text == "The kitchen door sticks"
