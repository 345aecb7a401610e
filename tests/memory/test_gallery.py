import io
import random

import pytest
from msgspec.structs import replace
from PIL import Image

from backend.memory.calibration import Calibration, Weights
from backend.messages.annotation import Outcome
from backend.messages.errors import NotFound
from backend.messages.evidence import Evidence, Memory
from backend.messages.memory import Standing
from backend.messages.robot import Profile
from backend.messages.search import SearchStatus
from backend.service import (
    annotations,
    gallery,
    memory,
    memory_files,
    regression,
    robots,
    scenes,
    searches,
    searching,
    steering,
)
from tests.navigation.bungalow import bungalow, look_at, request

NAME = "bungalow"
SPOT = (9.0, 0.5, 0.93)


def crop(colour):
    Image.new("RGB", (40, 30), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def searched(service, count, scene=NAME):
    """A real robot sees `count` things that it faintly takes for keys, each from two sides."""
    scenes.store(service, scene, bungalow())
    robot, dice = robots.add(service, scene, "Tiago", Profile()), random.Random(0)
    search = searching.approve(service, scene, request())
    for number in range(count):
        spot, looks = (6.6 + 0.6 * (number % 5), 0.6 + 0.6 * (number // 5), 0.5), [dice.gauss(0, 1) for _ in range(16)]
        for angle in (80, 100):
            seen = look_at(
                spot, angle, "key", score=0.1 + number / 100, time=2 * number + angle / 100, embedding=tuple(looks)
            )
            pictured = tuple(replace(each, crop=crop((20 * number, 90, 160))) for each in seen.detections)
            searching.observe(service, robot, search.id, replace(seen, detections=pictured))
    steering.stop(service, search.id)
    searching.observe(service, robot, search.id, seen)
    return search.id


def test_marks_fill_the_banks_and_pruning_deletes_nothing(service):
    size = Weights().capacity
    search = searched(service, size + 3)
    seen = gallery.sightings(service, search)
    assert [(each.category, each.views, bool(each.crop)) for each in seen] == [("keys", 2, True)] * (size + 3)
    gallery.mark(service, search, {each.number: each is seen[0] for each in seen}, seen)
    assert [each.marked for each in gallery.marked(service, search, seen)] == [True] + [False] * (size + 2)
    assert len(searches.banks(service, request(), simulated=False)) == 1 + size
    assert not searches.banks(service, request(), simulated=True)
    assert [row.standing for row in memory.listed(service, NAME)].count(Standing.PRUNED) == 2
    assert len(annotations.listed(service, NAME)) == size + 3
    assert [each.outcome for each in regression.replay(service, NAME)].count(Outcome.FIXED) >= size


def test_a_find_called_both_true_and_false_waits_for_the_operator(service):
    search = searched(service, 1)
    (seen,) = gallery.sightings(service, search)
    _, second = (gallery.mark(service, search, {seen.number: verdict}, [seen])[0] for verdict in (True, False))
    assert not searches.banks(service, request(), simulated=False)
    memory.prefer(service, second.id)
    assert [(each.id, each.is_true) for each in searches.banks(service, request(), simulated=False)] == [
        (second.id, False)
    ]
    with pytest.raises(NotFound):
        gallery.mark(service, search, {99: True}, [seen])


def test_a_find_survives_export_and_import(service):
    search = searched(service, 2)
    seen = gallery.sightings(service, search)
    entries = gallery.mark(service, search, {each.number: False for each in seen}, seen)
    before, data = searches.banks(service, request(), simulated=False), memory_files.exported(service, NAME)
    for entry in entries:
        memory.delete(service, entry.id)
    assert not searches.banks(service, request(), simulated=False)
    memory_files.imported(service, NAME, data)
    assert [each.evidence for each in searches.banks(service, request(), simulated=False)] == [
        m.evidence for m in before
    ]


def test_a_refused_find_is_not_asked_about_again(service):
    scenes.store(service, NAME, bungalow())
    robot = robots.add(service, NAME, "Tiago", Profile())

    def shown():
        search = searching.approve(service, NAME, request())
        for angle in (70, 110):
            look = look_at(SPOT, angle, "key", score=0.8, time=angle, distance=0.75, embedding=(1, 2))
            searching.observe(service, robot, search.id, look)
        return searches.get(service, search.id), look

    search, look = shown()
    steering.refuse(service, search.id, search.candidate.object)
    steering.stop(service, search.id)
    searching.observe(service, robot, search.id, look)
    again, look = shown()
    assert again.status is SearchStatus.SEARCHING
    steering.stop(service, again.id)
    searching.observe(service, robot, again.id, look)
    assert [row.entry.helped for row in memory.listed(service, NAME)] == [1]


def test_many_looks_at_one_true_find_do_not_count_against_another_of_its_kind():
    def evidence(kind, instance):
        return Evidence(tuple(float(axis in (0, kind, instance)) for axis in range(12)))

    true, false = 1, 2
    memories = [Memory(0, "keys", True, evidence(true, 3))] * 7 + [
        Memory(0, "keys", False, evidence(false, n)) for n in (4, 5, 6)
    ]
    banks = Calibration(memories)
    assert banks.lean(evidence(true, 7)) >= 0 > banks.lean(evidence(false, 8))
    assert banks.lean(Evidence((0.0,) * 11 + (1.0,))) == Calibration().lean(evidence(true, 3)) == 0


@pytest.mark.parametrize(("count", "elsewhere"), [(4, 0), (12, 12)])
def test_finds_count_in_another_building_only_once_they_are_varied(service, count, elsewhere):
    search = searched(service, count)
    seen = gallery.sightings(service, search)
    gallery.mark(service, search, {each.number: bool(n % 2) for n, each in enumerate(seen)}, seen)
    assert len(searches.banks(service, request(), simulated=False, scene=NAME)) == count
    assert len(searches.banks(service, request(), simulated=False, scene="flat")) == elsewhere
