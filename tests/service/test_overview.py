from backend.service import overview, scenes, searching, steering
from tests.navigation.bungalow import bungalow
from tests.service.test_searches import NAME, halted, request


def test_plans_from_before_the_last_change_are_set_apart(service, cottage):
    stale = cottage.offer()
    cottage.edit("oven", is_on=True)
    fresh = cottage.offer()
    assert overview.awaiting_approval(service, cottage.name) == ([fresh], [stale])


def test_a_search_that_asks_about_a_find_calls_for_a_person(service):
    scenes.store(service, NAME, bungalow())
    search = halted(service, searching.approve(service, NAME, request()))
    (call,) = overview.calls_for_help(service)
    assert (call.run.id, "asks whether that is it" in call.text) == (search.id, True)
    steering.confirm(service, search.id, search.candidate.object)
    assert overview.calls_for_help(service) == []
