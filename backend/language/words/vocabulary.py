"""The open vocabulary: nouns, names and ids, from one scene and then from the taxonomy."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from backend.language.words.lexicon import inflected, lexicon
from backend.language.words.spelling import corrected
from backend.language.words.tokens import words
from backend.messages.request import Description, Sort
from backend.messages.scene import Scene
from backend.world.nouns import singular
from backend.world.taxonomy import taxonomy

LONGEST_NAME = 8  # words
_NOT_NOUNS = {"ROOM", "FLOOR", "GROUND", "GENERIC", "BUILDING", "PRONOUN", "PREPOSITION", "DETERMINER", "PERSON"}
_PORTAL_WORDS = {"door", "doors", "doorway", "stairs", "stair", "steps", "step", "opening"}


class Vocabulary:
    def __init__(self, scene: Scene) -> None:
        self._categories: dict[str, set[Sort]] = defaultdict(set)
        self._heads: dict[str, set[Sort]] = defaultdict(set)
        self._as_written: set[tuple[str, ...]] = set()
        self._named: dict[tuple[str, ...], dict[Sort, list[str]]] = defaultdict(dict)
        self._scene = scene
        for sort, categories in ((Sort.THING, scene.by_category), (Sort.SPACE, scene.spaces_by_category)):
            for category in categories:
                self._add_category(words(category), sort)
        self._add_names(scene)
        owners = {thing.owner for thing in scene.things.values()} | {space.owner for space in scene.spaces.values()}
        self.owners = {words(owner): owner for owner in owners if owner}
        self.colours = {words(colour) for colour in {thing.colour for thing in scene.things.values()} if colour}
        self.words = {word for name in (*self._as_written, *self._named, *self.owners, *self.colours) for word in name}

    def knows(self, word: str) -> bool:
        return any(form in self.words or form in _common_words() for form in (word, singular(word)))

    def correct(self, word: str) -> str:
        if self.knows(word) or (word.removesuffix("s"),) in self.owners or any(self.nouns((word,))):
            return word
        plurals = [known + "s" for known in self.words] if word.endswith("s") else []
        return corrected(word, [self.words, plurals, lexicon().words, _common_words()]) or word

    def named(self, phrase: tuple[str, ...]) -> Iterator[Description]:
        """What has this id or label."""
        for sort, ids in self._named.get(phrase, {}).items():
            yield Description(sort=sort, ids=tuple(ids))
        if (id := "_".join(phrase)) in self._scene.things and id[-1].isdigit():
            yield Description(sort=Sort.THING, ids=(id,))

    def nouns(self, phrase: Sequence[str]) -> Iterator[tuple[Description, float]]:
        """The ways in which these words are a noun, each with a cost. It need not be in the scene."""
        if len(phrase) == 1 and (phrase[0] in _PORTAL_WORDS or lexicon().categories(phrase[0]) & _NOT_NOUNS):
            return
        noun, key = " ".join(phrase), _key(phrase)
        if (noun.removesuffix("s"),) in self.owners and key not in self._categories:
            return  # "all except taylors"
        costs = {Sort.SPACE if concept.is_room else Sort.THING: 0.1 for concept in taxonomy().lookup(noun)}
        if len(phrase) > 1 and any(concept.is_room for concept in taxonomy().lookup(" ".join(phrase[:-1]))):
            costs = {
                sort: 1.2 if sort == Sort.THING else cost for sort, cost in costs.items()
            }  # "the office desk" is in it
        if len(phrase) > 1 or noun not in lexicon().words:
            costs = dict.fromkeys(self._heads.get(key, ()), 0.3) | costs
        costs = {
            sort: cost + 1.4 * ("COLOUR" in lexicon().categories(noun)) for sort, cost in costs.items()
        }  # "the green"
        costs |= dict.fromkeys(self._categories.get(key, ()), 0.0)
        plural = singular(phrase[-1]) != phrase[-1] and tuple(phrase) not in self._as_written
        for sort, cost in costs.items():
            yield Description(sort=sort, noun=noun, plural=plural), cost

    def _add_category(self, category: tuple[str, ...], sort: Sort) -> None:
        self._as_written.add(category)
        if category:
            self._categories[_key(category)].add(sort)
        for start in range(1, len(category)):
            self._heads[_key(category[start:])].add(sort)
        if len(category) == 3 and "of" not in category:  # a cutlery drawer organiser is a "cutlery organiser"
            self._heads[_key(category[::2])].add(sort)

    def _add_names(self, scene: Scene) -> None:
        """Labels, and the ids that a person would not take for a common noun."""
        for sort, entities in (
            (Sort.STOREY, scene.storeys),
            (Sort.SPACE, scene.spaces),
            (Sort.PORTAL, scene.portals),
            (Sort.THING, scene.things),
        ):
            for id, entity in entities.items():
                regular = sort == Sort.THING and id.isascii() and id.isidentifier() and id.islower()
                names = {_plain(entity.label)} if entity.label else set()
                if not (regular and id[-1].isdigit()) and _key(words(id)) not in self._categories:
                    names.add(words(id))
                for name in filter(None, names):
                    self._named[name].setdefault(sort, []).append(id)


def _plain(label: str) -> tuple[str, ...]:
    name = words(label)
    return name[1:] if name[:1] == ("the",) else name


def _key(phrase: Sequence[str]) -> str:
    """The same for "night stands" and "nightstand"."""
    return "".join([*phrase[:-1], *map(singular, phrase[-1:])])


@cache
def uses() -> dict[str, str]:
    """What things are for, by each form of the verb: "write", "writing"."""
    verbs = {verb for concept in taxonomy().concepts.values() for verb in concept.uses}
    return {form: verb for verb in verbs for form, _ in inflected(verb, [])}


@cache
def _common_words() -> frozenset[str]:
    names = (name for concept in taxonomy().concepts.values() for name in (concept.name, *concept.synonyms))
    return lexicon().words.union(word for name in names for word in name.split())
