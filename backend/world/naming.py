"""What an operator calls each entity: plain words, and just enough of them to tell look-alikes apart."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from backend.messages.scene import Placement, Portal, Scene, Space, Storey, Thing
from backend.world.ordering import natural
from backend.world.wordlists import wordlists

Entity = TypeVar("Entity")
_PREPOSITIONS = {Placement.FLOOR: "in", Placement.INSIDE: "in", Placement.ON_TOP: "on", Placement.HELD: "held by"}
_TRAITS = (  # the least that might single a thing out comes first
    (),
    ("colour",),
    ("owner",),
    ("owner", "colour"),
    ("material",),
    ("colour", "material"),
    ("owner", "material"),
    ("owner", "colour", "material"),
)
_NEEDS_NO_ARTICLE = re.compile(r"^(?:my|our|\S+['’]s|\S+s['’]) |(?:^| )(?:-?\d+|[a-z]\d*)$", re.IGNORECASE)


class _Name(NamedTuple):
    words: str
    article: bool = True
    storey: str = ""  # where the words alone would fit a place on another storey

    def short(self) -> str:
        return f"{self.words} ({self.storey})" if self.storey else self.words

    def definite(self) -> str:
        return f"the {self.short()}" if self.article else self.short()


class Names:
    """Names are worked out when first asked for. An id that the scene lacks is spelt as words."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._known: dict[str, _Name] = vars(scene).setdefault("_names", {})  # kept with the snapshot, like its indexes

    def of(self, id: str) -> str:
        """For a sentence: "the white mug", "Sam's book", "the kitchen (Floor B)", "the door between ..."."""
        return self._name(id).definite()

    def short(self, id: str) -> str:
        """For a label: "white mug", "kitchen (Floor B)"."""
        return self._name(id).short()

    def full(self, id: str) -> str:
        """With where it is: "the white mug on the desk in the study". No two things have the same."""
        if id in self._scene.things:
            return f"{self.of(id)} {self.where(id)}"
        if id in self._scene.spaces and len(self._scene.storeys) > 1:
            return self._name(id)._replace(storey=self.short(self._scene.spaces[id].storey)).definite()
        return self.of(id)

    def where(self, id: str) -> str:
        """Of a thing or the robot: "on the desk in the study"."""
        thing = self._scene.things.get(id)
        preposition, parent = (
            (_PREPOSITIONS[thing.placement], thing.parent) if thing else ("in", self._scene.place_of(id))
        )
        if parent in self._scene.portals:
            return f"at {self.of(parent)}"
        return f"{preposition} {self.full(parent) if parent in self._scene.things else self.of(parent)}"

    def _name(self, id: str) -> _Name:
        if id not in self._known:
            self._known[id] = self._work_out(id)
        return self._known[id]

    def _work_out(self, id: str) -> _Name:
        scene = self._scene
        if id in scene.things:
            return self._thing(scene.things[id])
        if id in scene.spaces:
            return self._space(scene.spaces[id])
        if id in scene.portals:
            return self._portal(scene.portals[id])
        if id in scene.storeys:
            return _storey(scene.storeys[id])
        if id == scene.robot.id:
            return _Name("robot")
        return _Name(_spelt(id), article=False) if id == scene.building else _phrase(_spelt(id))

    def _thing(self, thing: Thing) -> _Name:
        if thing.label:
            alike = self._namesakes(thing.label, self._scene.things)
            name = _labelled(thing.label, thing.category, may_be_proper=True)
        else:
            alike = [self._scene.things[id] for id in self._scene.by_category[thing.category]]
            traits = self._telling_traits(thing, alike)
            alike = _sharing(traits, thing, alike)
            name = _described(thing, traits)
        twins = [other.id for other in alike if (other.parent, other.placement) == (thing.parent, thing.placement)]
        return _numbered(name, thing.id, twins)

    def _telling_traits(self, thing: Thing, alike: list[Thing]) -> tuple[str, ...]:
        """The fewest that single it out in the building. Failing that, those that help, and its place does the rest."""
        possible = [traits for traits in _TRAITS if all(getattr(thing, trait) for trait in traits)]
        left = {traits: _sharing(traits, thing, alike) for traits in possible}
        if unique := [traits for traits in possible if len(left[traits]) == 1]:
            return unique[0]
        plain = min((traits for traits in possible if "material" not in traits), key=lambda traits: len(left[traits]))
        room = self._scene.place_of(thing.id)
        beside = [other for other in left[plain] if self._scene.place_of(other.id) == room]
        helps = thing.material and len(_sharing(("material",), thing, beside)) < len(beside)
        return (*plain, "material") if helps else plain

    def _space(self, space: Space) -> _Name:
        name, alike = self._plain_space(space)
        if len(alike) == 1:
            return name
        storey = self.short(space.storey) if any(other.storey != space.storey for other in alike) else ""
        twins = [other.id for other in alike if other.storey == space.storey]
        if len(twins) > 1 and (neighbour := self._landmark(space, alike)):
            return name._replace(words=f"{name.words} off {neighbour.definite()}")
        return _numbered(name, space.id, twins)._replace(storey=storey)

    def _plain_space(self, space: Space) -> tuple[_Name, list[Space]]:
        """By label, owner or category alone, and every space that this name fits."""
        if space.label:
            return _labelled(space.label, space.category), self._namesakes(space.label, self._scene.spaces)
        alike = [self._scene.spaces[id] for id in self._scene.spaces_by_category[space.category]]
        if space.owner and len(alike) > 1:
            return _owned(space.owner, _written(space.category)), [
                other for other in alike if other.owner == space.owner
            ]
        return _Name(_written(space.category)), alike

    def _landmark(self, space: Space, alike: list[Space]) -> _Name | None:
        """The one room that `space` opens off, if its plain name is unique and no look-alike adjoins it."""
        neighbours = self._neighbours(space.id)
        if len(neighbours) != 1:
            return None
        (neighbour,) = neighbours
        name, namesakes = self._plain_space(self._scene.spaces[neighbour])
        rivals = self._neighbours(neighbour) & {other.id for other in alike}
        return name if len(namesakes) == 1 and len(rivals) == 1 else None

    def _neighbours(self, space: str) -> set[str]:
        return {other for portal in self._scene.portals_of(space) for other in portal.spaces} - {space}

    def _portal(self, portal: Portal) -> _Name:
        kind = portal.kind.lower()
        parallel = [other for other in self._scene.portals_of(portal.spaces[0]) if other.kind == portal.kind]
        twins = [
            other.id for other in parallel if (set(other.spaces), other.label) == (set(portal.spaces), portal.label)
        ]
        name = _numbered(_labelled(portal.label, kind) if portal.label else _Name(kind), portal.id, twins)
        if portal.label and len(self._namesakes(portal.label, self._scene.portals)) == 1:
            return name
        sides = [self._side(self._scene.spaces[space]) for space in portal.spaces]
        if len({self._scene.spaces[space].storey for space in portal.spaces}) == 1:
            name = name._replace(storey=max(side.storey for side in sides))
            sides = [side._replace(storey="") for side in sides]
        joined = " and ".join(side.definite() for side in sides)
        return name._replace(words=f"{name.words} {'between' if len(sides) > 1 else 'of'} {joined}")

    def _side(self, space: Space) -> _Name:
        """A portal's name gives the room on its other side, so "off the hall" would say it twice."""
        name, alike = self._plain_space(space)
        return name if self._landmark(space, alike) else self._name(space.id)

    def _namesakes(self, label: str, entities: Mapping[str, Entity]) -> list[Entity]:
        return [entities[id] for id in self._scene.by_label[label.lower()] if id in entities]


def _sharing(traits: Sequence[str], thing: Thing, others: list[Thing]) -> list[Thing]:
    for trait in traits:
        value = getattr(thing, trait)
        others = [other for other in others if getattr(other, trait) == value]
    return others


def _described(thing: Thing, traits: Sequence[str]) -> _Name:
    colour = thing.colour if "colour" in traits else ""
    material = wordlists().adjectives.get(thing.material, thing.material) if "material" in traits else ""
    adjectives = [word for word in (colour, material) if word and word not in thing.category.split()]
    words = " ".join([*adjectives, _written(thing.category)])
    return _owned(thing.owner, words) if "owner" in traits else _Name(words)


def _owned(owner: str, words: str) -> _Name:
    """As in "Sam's mug", but "the children's room"."""
    possessive = f"{owner}'" if owner.islower() and owner.endswith("s") else f"{owner}'s"
    return _phrase(f"{possessive} {words}")._replace(article=owner.islower())


def _numbered(name: _Name, id: str, twins: list[str]) -> _Name:
    """With the number in its id if the twins' ids have distinct ones, or else its rank among them."""
    if len(twins) < 2:
        return name
    numbers = {twin: "".join(re.findall(r"\d+", twin)[-1:]).lstrip("0") for twin in twins}
    telling = all(0 < len(number) < 6 for number in numbers.values()) and len(set(numbers.values())) == len(twins)
    number = numbers[id] if telling else sorted(twins, key=natural).index(id) + 1
    return _Name(f"{name.words} {number}", article=False)


def _labelled(label: str, noun: str, *, may_be_proper: bool = False) -> _Name:
    """The labels "Main stairs" and "Living Room" are common nouns with capitals; "Rex", of a toy, is a name."""
    name, words = _phrase(label), set(label.lower().split())
    if not name.article or name.words != label or label.islower():
        return name
    if may_be_proper and words.isdisjoint(noun.split()):
        return name._replace(article=False)
    common = label[1:].islower() or words <= {*noun.split(), *wordlists().levels}
    return _Name(label.lower()) if common else name


def _phrase(words: str) -> _Name:
    if words.lower().startswith("the "):
        return _Name(words[4:])
    return _Name(words, article=not _NEEDS_NO_ARTICLE.search(words))


def _storey(storey: Storey) -> _Name:
    """As in "Floor B", "the ground floor", "the attic", "upstairs"."""
    words = storey.label or _spelt(storey.id)
    if re.fullmatch(r"-?\d+|[A-Z]\d*", words):
        return _Name(f"Floor {words}", article=False)
    if words.lower() in ("upstairs", "downstairs"):
        return _Name(words.lower(), article=False)
    name = _labelled(words, "floor")
    return _Name(f"{name.words} floor") if name.words in wordlists().need_floor else name


def _written(category: str) -> str:
    return " ".join(word.upper() if word in wordlists().capitals else word for word in category.split())


def _spelt(id: str) -> str:
    return id.replace("_", " ").strip()
