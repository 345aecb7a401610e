"""Owner, colour and material, read from a description such as "Sam's small, light blue mug made of clay"."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from backend.world.wordlists import wordlists

_OWNER = re.compile(r"(?!(?:A|An|The|It|That|This)\b)([^\W\d_][\w-]*(?: [A-Z][\w-]*)?)(?:['’]s|(?<=s)['’]) ")
_MADE_OF = re.compile(r"\b(?:made|built) (?:of|from) (\[.*?\]|.*?(?=[,.;]| with | in | on |$))")
_AFTER_THE_NOUN = re.compile(r"\b(?:made|built|with|by|in|on|for|that|which)\b")
_WORD = re.compile(r"[^\W\d_][\w-]*")


class Appearance(NamedTuple):
    owner: str
    colour: str
    material: str  # several are joined by "and"

    def fits(self, actual: "Appearance") -> bool:
        """Whether all that this says is true of `actual`: "blue" fits "light blue", and "grey" fits "gray"."""
        return all(_spellings(wanted) <= _spellings(has) for wanted, has in zip(self, actual, strict=True))


def appearance(description: str, category: str) -> Appearance:
    """Only the words before the noun describe it: an orange is not orange, nor is a paper clip of paper."""
    owner = _OWNER.match(description)
    text = description[owner.end() if owner else 0 :].lower().replace("_", " ")
    modifiers = _without_weight(_WORD.findall(_before_the_noun(text, category)))
    made_of = _MADE_OF.search(text)
    materials = _materials(_WORD.findall(made_of[1]) if made_of else []) or _materials(modifiers)[-1:]
    return Appearance(owner[1] if owner else "", _colour(modifiers), " and ".join(materials))


def split_appearance(phrase: str) -> Iterator[tuple[Appearance, str]]:
    """Each way to read a phrase as owner, colour and material before a noun, the longest noun first."""
    yield Appearance("", "", ""), phrase
    owner = _OWNER.match(phrase)
    words = phrase[owner.end() if owner else 0 :].lower().split()
    colours = wordlists().colours | wordlists().shades
    for count in range(0 if owner else 1, len(words)):
        if count and words[count - 1] not in colours and not _materials([words[count - 1]]):
            return
        colour = " ".join(word for word in words[:count] if word in colours)
        material = " and ".join(_materials(words[:count]))
        yield Appearance(owner[1] if owner else "", colour, material), " ".join(words[count:])


def _spellings(text: str) -> set[str]:
    return {wordlists().spellings.get(word, word) for word in text.lower().split()} - {"and"}


def _before_the_noun(text: str, category: str) -> str:
    """The last mention of the category is the noun: "an orange plastic orange"."""
    first = text.find(category)
    rest = _AFTER_THE_NOUN.search(text, first + len(category) if first >= 0 else 0)
    phrase = text[: rest.start()] if rest else text
    return phrase.rpartition(category)[0] if category and first >= 0 else phrase


def _without_weight(words: list[str]) -> list[str]:
    lists = wordlists()
    return [word for before, word in pairwise(["", *words]) if not (before in lists.sizes and word in lists.weights)]


def _colour(words: list[str]) -> str:
    lists = wordlists()
    for word, after in pairwise([*words, ""]):
        if word in lists.shades and after in lists.colours:
            return f"{word} {after}"
        if word in lists.colours or word in lists.lone_shades:
            return word
    return ""


def _materials(words: list[str]) -> list[str]:
    lists = wordlists()
    nouns = {adjective: noun for noun, adjective in lists.adjectives.items()}
    return list(dict.fromkeys(noun for word in words if (noun := nouns.get(word, word)) in lists.materials))
