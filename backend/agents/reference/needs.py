"""What the rest of a request asks of a description's match."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from backend.agents.lookup import abilities
from backend.agents.shared import Role
from backend.messages.scene import Scene

Suits = Callable[[str], bool]


class Need(NamedTuple):
    role: Role = Role.THEME
    able: Suits = lambda _id: True  # one that is not is no use at all
    why_not: str = ""  # of one that is not able: "is fixed in place"
    useful: Suits = lambda _id: True  # one that is not (being already so) is meant only if no other can be
    origin: str = ""  # nearness is measured from here, or from the robot
    onward: str = ""  # and on to here
    holders_first: bool = False  # for "it"
    lifts: bool = False
    carries: bool = False  # "it" may be what the last thing was put in
    beside: bool = False  # a destination that things go next to
    fresh: bool = False  # one that an earlier task took cannot be taken again
    everywhere: bool = False  # a plural takes in all rooms without asking


def to_lift(scene: Scene) -> Need:
    why_not = "is fixed in place or too heavy, so I cannot lift it"
    return Need(able=partial(abilities.can_lift, scene), why_not=why_not, lifts=True)
