"""What the taxonomy supplies when a file says no more than "a mug"."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from msgspec.structs import replace

from backend.messages.geometry import Point3
from backend.messages.scene import Affordance, Placement, Space, Thing
from backend.world.taxonomy import Concept, taxonomy
from backend.world.wordlists import wordlists

FLOOR_NAME = "Ground floor"
UNKNOWN_SIZE: Point3 = (0.2, 0.2, 0.2)
NEEDED_TO_HOLD = {Placement.INSIDE: Affordance.CONTAINMENT, Placement.ON_TOP: Affordance.SUPPORT}
STATES = {
    "open": Affordance.OPENABLE,
    "closed": Affordance.OPENABLE,
    "on": Affordance.SWITCHABLE,
    "off": Affordance.SWITCHABLE,
}
_POSSESSIVE = re.compile(r"(\w[\w .'’-]{0,40}?)(?:['’]s|(?<=s)['’]) (.+)")


def tidy(text: str) -> str:
    """Composed accents and single spaces, so that names that look the same are the same."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def category_of(words: str) -> str:
    """Categories are lower case, with spaces."""
    return tidy(words.replace("_", " ")).lower()


def loosely(words: str) -> str:
    """The same for what people mean as one name: "Zoë’s room." and "ＺＯË'S ROOM"."""
    return category_of(unicodedata.normalize("NFKC", words).replace("’", "'")).rstrip(".,;: ") or category_of(words)


def words_of(camel_case: str) -> str:
    """`TVStand` is "tv stand"."""
    return category_of(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", camel_case))


@lru_cache(maxsize=4096)
def concept_of(category: str) -> Concept | None:
    """To be "an object" is not to be of a known kind."""
    concept = taxonomy().classify(category, room=False)
    return concept if concept and concept.broader else None


def typical_size(category: str) -> Point3 | None:
    concept = concept_of(category)
    return concept.size if concept else None


def typical_affordances(
    category: str, evident: Collection[Affordance] = (), size: Point3 | None = None
) -> frozenset[Affordance]:
    """The taxonomy's affordances, with those that the file makes `evident`: what holds a mug is a support.

    Something unknown is taken to be portable, unless it holds other things or is large.
    """
    if concept := concept_of(category):
        return frozenset((*concept.affordances, *evident))
    longest = max(size or UNKNOWN_SIZE)
    if longest > 0.8 or (size is None and set(evident) & set(NEEDED_TO_HOLD.values())):
        return frozenset(evident)
    return frozenset((Affordance.UNIMANUAL if longest <= 0.4 else Affordance.BIMANUAL, *evident))


def with_affordances(thing: Thing, evident: Collection[Affordance] = ()) -> Thing:
    found = typical_affordances(thing.category, evident, thing.box.size if thing.box else thing.size)
    return replace(thing, affordances=found, assumed=thing.assumed | {"affordances"})


def with_size(thing: Thing) -> Thing:
    if thing.size or thing.box or not (size := typical_size(thing.category)):
        return thing
    return replace(thing, size=size, assumed=thing.assumed | {"size"})


def completed(thing: Thing, evident: Collection[Affordance] = ()) -> Thing:
    return with_size(with_affordances(thing, evident))


def evident_affordances(things: Iterable[Thing]) -> defaultdict[str, set[Affordance]]:
    """What each thing must afford, by id, to be in its state and hold what it holds."""
    evident: defaultdict[str, set[Affordance]] = defaultdict(set)
    for thing in things:
        if thing.placement in NEEDED_TO_HOLD:
            evident[thing.parent].add(NEEDED_TO_HOLD[thing.placement])
        evident[thing.id].update(
            STATES[state] for state, holds in (("open", thing.is_open), ("on", thing.is_on)) if holds
        )
    return evident


def usual_way_to_hold(affordances: Collection[Affordance]) -> Placement:
    """Things go in a container that opens or has no top, and on anything else."""
    closes_or_is_open = Affordance.OPENABLE in affordances or Affordance.SUPPORT not in affordances
    return Placement.INSIDE if Affordance.CONTAINMENT in affordances and closes_or_is_open else Placement.ON_TOP


def described(thing: Thing, words: str) -> Thing:
    """`thing` with the category in a phrase such as "Sam's white mug", and its owner and colour if it has none."""
    owner, words = _owned(words)
    category = loosely(words)
    colour, _, rest = category.partition(" ")
    if colour in wordlists().colours and taxonomy().lookup(rest) and not taxonomy().lookup(category):
        return replace(thing, category=rest, owner=thing.owner or owner, colour=thing.colour or colour)
    return replace(thing, category=category, owner=thing.owner or owner)


def named_room(space: Space, words: str) -> Space:
    """`space` as people call it: "Kitchen" is a category, and "Zoë's bedroom" a name, a category and an owner."""
    owner, rest = _owned(words := tidy(words))
    category = loosely(rest)
    if not any(concept.is_room for concept in taxonomy().lookup(category)):
        concept = taxonomy().classify(re.sub(r"\s*\d+$", "", category) or category, room=True)
        category = concept.name if concept and concept.is_room else "room"
    label = "" if category == loosely(words) else words
    return replace(space, category=category, label=label, owner=owner or space.owner)


def _owned(words: str) -> tuple[str, str]:
    found = _POSSESSIVE.fullmatch(words)
    return (found[1], found[2]) if found and not taxonomy().lookup(words) else ("", words)
