from itertools import pairwise, product
from math import inf
from random import Random

import pytest

from backend.world.routes import Router, find_path
from tests.world.cottage import cottage, history


def floyd_warshall(scene, avoid):
    places = [*scene.spaces, *scene.portals]
    cost = {(a, b): 0 if a == b else inf for a, b in product(places, places)}
    for portal in scene.portals.values():
        for space in portal.spaces if portal.is_open or not portal.is_locked else ():
            cost[space, portal.id] = inf if portal.id in avoid else 1
            cost[portal.id, space] = inf if space in avoid else 1 if portal.is_open else 3
    moves = dict(cost)
    for via, a, b in product(places, repeat=3):
        cost[a, b] = min(cost[a, b], cost[a, via] + cost[via, b])
    return moves, cost


@pytest.mark.parametrize("seed", range(12))
def test_routes_are_the_cheapest(seed):
    random = Random(seed)
    *_, (_, scene) = history(cottage(), random, 40)
    avoid = frozenset(random.sample([*scene.spaces, *scene.portals], seed % 3))
    moves, cheapest = floyd_warshall(scene, avoid)
    router = Router(scene, avoid)
    for (a, b), cost in cheapest.items():
        path = router.path(a, b)
        if cost == inf:
            assert (path, router.distance(a, b)) == (None, None)
        else:
            assert (path[0], path[-1], sum(moves[move] for move in pairwise(path))) == (a, b, cost)
    assert router.distances("hall") == {b: cost for (a, b), cost in cheapest.items() if a == "hall" and cost < inf}


def test_of_two_equal_routes_the_one_without_a_closed_door_wins():
    assert find_path(cottage(), "robot", "spoon") == ("hall", "arch_1", "lounge", "arch_2", "kitchen")
    assert find_path(cottage(), "hall", "kitchen", frozenset({"lounge"})) == ("hall", "door_1", "kitchen")


def test_a_locked_door_bars_the_way():
    assert find_path(cottage(), "hall", "bedroom_9") is None
