"""Everything about a search that can be adjusted. Where PSG-Nav names a value, its symbol is given."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from backend.memory.calibration import Weights
from backend.messages.errors import InputError


def _about(description: str, low: float | None = None, high: float | None = None) -> Meta:
    return Meta(description=description, ge=low, le=high)


class Parameters(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # The robot
    resolution: Annotated[float, _about("Side of a map cell, in metres", 0.05, 0.2)] = 0.1
    radius: Annotated[float, _about("Clearance that paths keep, in metres", 0.1, 1)] = 0.2
    field_of_view: Annotated[float, _about("Of the camera, in degrees", 30, 360)] = 120.0
    sight: Annotated[float, _about("r_max: how far the detector sees, in metres", 1, 10)] = 4.0
    recall: Annotated[float, _about("Chance that one close look finds the target", 0.05, 0.99)] = 0.45
    reach: Annotated[float, _about("How near to a find the robot stops, in metres", 0.3, 3)] = 0.8

    # The scene graph
    association_radius: Annotated[float, _about("Farthest that two sightings of one object lie", 0.1, 2)] = 0.5
    repeat: Annotated[float, _about("What each further view from one angle counts, of the last", 0, 1)] = 0.6
    sure_views: Annotated[float, _about("Agreeing views that put a label beyond common sense", 1, 1000)] = 2.5
    group_radius: Annotated[float, _about("Objects this near form a group, in metres", 0, 2)] = 0.5
    group_readings: Annotated[int, _about("Configurations kept for a group", 1, 10)] = 3
    room_readings: Annotated[int, _about("Configurations kept for a room", 1, 50)] = 8
    veto: Annotated[float, _about("A configuration less plausible than this is pruned", 0, 1)] = 0.15

    # The multiverse decision
    worlds: Annotated[int, _about("K: worlds sampled for a decision", 1, 8)] = 3
    landmarks: Annotated[int, _about("Landmarks compared in pairs", 2, 12)] = 6
    spatial_weight: Annotated[float, _about("α: of unseen area in the gain", 0, 100)] = 1.0
    semantic_weight: Annotated[float, _about("Of each bit of nearby entropy in the gain", 0, 10)] = 0.002
    entropy_radius: Annotated[float, _about("Objects this near a landmark add their entropy", 0, 10)] = 3.0
    gain_weight: Annotated[float, _about("β: of the gain against the win rate", 0, 100)] = 15.0
    travel: Annotated[float, _about("A landmark this far away is worth half, in metres", 0.1, 1000)] = 1.0
    turning: Annotated[float, _about("Metres of travel that a radian of turning is worth", 0, 10)] = 0.3
    glance: Annotated[float, _about("The share of a landmark's gain that is not worth a turn", 0.05, 1)] = 0.25
    bare_floor: Annotated[float, _about("What open floor is worth looking at, against furniture", 0, 1)] = 0.2
    least_gain: Annotated[float, _about("Landmarks with less gain wait for a second sweep", 0.001, 1)] = 0.04
    last_gain: Annotated[float, _about("The search gives up when no landmark has this gain", 0.001, 1)] = 0.006

    # The stop rule
    stop: Annotated[float, _about("δ: the score above which a candidate is a find", 0, 5)] = 0.9
    leniency: Annotated[float, _about("How much lower δ is when an operator checks each find", 0, 5)] = 0.15
    worth_a_look: Annotated[float, _about("The score above which a candidate gets a closer look", -5, 5)] = 0.2
    detour: Annotated[float, _about("How much higher that is for each metre to the look", 0, 1)] = 0.02
    least_views: Annotated[float, _about("Views of a candidate before it may be a find", 0, 10)] = 1.5
    most_looks: Annotated[int, _about("New angles tried on one candidate", 0, 8)] = 5
    agreement: Annotated[float, _about("What each further agreeing view adds", 0, 1)] = 0.21
    dissent: Annotated[float, _about("What each view with another label takes away", 0, 1)] = 0.09
    absence: Annotated[float, _about("What each close look that saw nothing takes away", 0, 1)] = 0.045
    oddness: Annotated[float, _about("The most that an odd place takes away", 0, 1)] = 0.2
    elimination: Annotated[float, _about("What a candidate gains as the search is used up", 0, 1)] = 0.35
    memory: Annotated[float, _about("Of the nearest memory of each bank, in the score", 0, 5)] = 0.8
    typical: Annotated[float, _about("Of the likeness to each bank as a whole, in the score", 0, 20)] = 5.0
    group_context: Annotated[float, _about("w1: of the neighbours in a memory's similarity", 0, 1)] = Weights().group
    room_context: Annotated[float, _about("w2: of the room in a memory's similarity", 0, 1)] = Weights().room
    memory_gate: Annotated[float, _about("Memories less similar than this change nothing", 0, 0.99)] = Weights().gate
    doubt: Annotated[float, _about("γ: of a false find against a true one", 0, 10)] = Weights().doubt
    bank_size: Annotated[int, _about("Entries consulted in each bank", 1, 200)] = Weights().capacity

    # Parts that can be switched off
    groups: Annotated[bool, _about("Use the group layer")] = True
    rooms: Annotated[bool, _about("Use the room layer")] = True

    @property
    def weights(self) -> Weights:
        return Weights(
            self.group_context, self.room_context, self.memory_gate, doubt=self.doubt, capacity=self.bank_size
        )


def adjusted(settings: Iterable[str]) -> Parameters:
    """The defaults, changed by settings such as "worlds=5"."""
    values = {name.strip(): value.strip() for name, _, value in (setting.partition("=") for setting in settings)}
    try:
        return msgspec.convert(values, Parameters, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"Search parameters: {error}. `forethought search --parameters` lists them.") from error


def described() -> Iterator[tuple[str, Any, str]]:
    """The name, default and meaning of each parameter."""
    for field in msgspec.structs.fields(Parameters):
        yield field.name, field.default, field.type.__metadata__[0].description
