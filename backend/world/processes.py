"""Processes, the appliances that run them, and the house rules, as stated in `knowledge/`."""

from functools import cache, lru_cache

from msgspec import Struct

from backend.messages.scene import Placement
from backend.world.concepts import KNOWLEDGE, Statements, read_statements
from backend.world.taxonomy import taxonomy


class Process(Struct, frozen=True):
    name: str
    verbs: tuple[str, ...]  # base forms, some of two words: "warm up"
    appliances: tuple[str, ...]  # concept names, preferred first
    heats: bool

    def appliances_for(self, category: str) -> tuple[str, ...]:
        """Those of the appliances that are meant for such a thing. Empty if none is."""
        return tuple(appliance for appliance in self.appliances if takes(appliance, category))


class HouseRule(Struct, frozen=True):
    """It bars `action` on a thing of which `unless` holds, or has plans leave `restores` as they found it."""

    name: str
    scope: str = ""  # the concept that it is about; everything, if empty
    action: str = ""
    unless: str = ""
    restores: str = ""

    def applies_to(self, category: str) -> bool:
        return not self.scope or taxonomy().is_a(category, self.scope)


@cache
def processes() -> tuple[Process, ...]:
    return tuple(
        Process(name, tuple(about["verb"]), tuple(about["runsIn"]), about.get("heats") == ["true"])
        for name, about in _read("processes").items()
    )


@cache
def house_rules() -> tuple[HouseRule, ...]:
    fields = HouseRule.__struct_fields__
    return tuple(
        HouseRule(name, **{key: values[0] for key, values in about.items() if key in fields})
        for name, about in _read("house_rules").items()
    )


@lru_cache(maxsize=4096)
def runs_a_cycle(category: str) -> bool:
    """Whether it must be closed while it runs, stopped before it is opened, and not left running after a process."""
    return taxonomy().is_a(category, "cycle appliance")


def heats(category: str) -> bool:
    """Whether it gets hot when it is switched on."""
    return taxonomy().is_a(category, "heating appliance")


def takes(appliance: str, category: str) -> bool:
    """Whether an appliance is meant for things of this category: a dishwasher for plates, not for shirts."""
    return any(taxonomy().is_a(category, load) for load in _about(appliance).get("takes", ()))


def loading(appliance: str) -> Placement:
    """Whether the load goes in the appliance, as with an oven, or on it, as with a hob."""
    return Placement.ON_TOP if _about(appliance).get("loadedOnTop") == ["true"] else Placement.INSIDE


def _about(appliance: str) -> Statements:
    """What is stated of the narrowest concept that the appliance falls under."""
    known = _read("loads")
    fitting = [name for name in known if taxonomy().is_a(appliance, name)]
    return known[max(fitting, key=lambda name: len(taxonomy().ancestors(name)))] if fitting else {}


@cache
def _read(name: str) -> dict[str, Statements]:
    return read_statements([KNOWLEDGE / f"{name}.ttl"])
