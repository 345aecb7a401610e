import pytest

from backend.messages.scene import Placement
from backend.world.concepts import KNOWLEDGE, read_statements
from backend.world.processes import heats, house_rules, loading, processes, runs_a_cycle, takes
from backend.world.taxonomy import taxonomy


def process(verb):
    (found,) = (each for each in processes() if verb in each.verbs)
    return found


def test_the_data_names_concepts_and_every_appliance_takes_something():
    loads = read_statements([KNOWLEDGE / "loads.ttl"])
    assert {appliance for each in processes() for appliance in each.appliances} == set(loads)
    named = {*loads, *(load for about in loads.values() for load in about["takes"])}
    assert named | {rule.scope for rule in house_rules() if rule.scope} <= taxonomy().concepts.keys()


def test_a_verb_means_one_process():
    assert all(process(verb) is each for each in processes() for verb in each.verbs)


def test_a_process_heats_if_all_its_appliances_do():
    assert all(each.heats == all(map(heats, each.appliances)) for each in processes())


@pytest.mark.parametrize(
    ("verb", "category", "first"),
    [
        ("wash", "dinner_plate", "dishwasher"),
        ("wash", "bath towel", "washing machine"),
        ("wash", "apple", "sink"),
        ("roast", "chicken", "oven"),
        ("warm up", "mug", "microwave"),
        ("chill", "wine bottle", "refrigerator"),
        ("boil", "potato", "stove"),
        ("boil", "water", "kettle"),
        ("toast", "bagel", "toaster"),
    ],
)
def test_the_load_chooses_the_appliance(verb, category, first):
    assert process(verb).appliances_for(category)[0] == first


def test_nothing_is_meant_for_washing_a_laptop_or_microwaving_a_fork():
    assert process("wash").appliances_for("laptop") == process("microwave").appliances_for("fork") == ()
    assert not takes("table", "plate")


def test_cycles():
    assert all(map(runs_a_cycle, ["oven", "toaster_oven", "washer", "dryer", "Dishwasher", "built in microwave"]))
    assert not any(map(runs_a_cycle, ["hair dryer", "hand dryer", "oven mitt", "dutch oven", "fridge", "hob", "xyz"]))


def test_loading():
    assert (loading("gas hob"), loading("oven")) == (Placement.ON_TOP, Placement.INSIDE)


def test_house_rules_bar_starting_an_open_oven_but_not_an_open_laptop():
    (rule,) = (rule for rule in house_rules() if rule.action == "power-on")
    assert (rule.unless, rule.applies_to("oven"), rule.applies_to("laptop")) == ("isOpen", True, False)
    assert {rule.restores for rule in house_rules() if rule.applies_to("laptop")} == {"isOpen", "isSwitchedOn"}
