"""English noun forms: splitting a name into words, singulars and plurals."""

import re
import unicodedata
from functools import lru_cache

_PLURALS = {
    "cactus": "cacti",
    "calf": "calves",
    "child": "children",
    "foot": "feet",
    "half": "halves",
    "knife": "knives",
    "leaf": "leaves",
    "loaf": "loaves",
    "mango": "mangoes",
    "mouse": "mice",
    "person": "people",
    "potato": "potatoes",
    "quiz": "quizzes",
    "scarf": "scarves",
    "shelf": "shelves",
    "tomato": "tomatoes",
    "tooth": "teeth",
}
# Words whose plurals the rules in `singular` would get wrong.
_TAKE_S = """barbie beanie bootie bowtie brie brownie cookie hankie hoodie lingerie movie necktie nightie onesie plushie
sarnie scrunchie sharpie smoothie talkie toastie veggie brioche cloche fraiche niche quiche mousse axe
bureau gateau menu tofu tutu"""
_TAKE_ES = """apparatus asparagus atlas bus cactus canvas chilli christmas couscous domino ficus gas hummus lens stylus
tennis thermos thesaurus"""
_SINGULARS = {many: one for one, many in _PLURALS.items()} | {f"{one}s": one for one in _TAKE_S.split()}
_SINGULARS |= {form: one for one in _TAKE_ES.split() for form in (one, f"{one}es")}

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_DROPPED = re.compile(r"[\u0300-\u036f]|['’]s\b")
_WORD = re.compile(r"[^\W_]+")


def words(name: str) -> list[str]:
    """The words of "TVStand", "tv_stand" or "TV-stand", in lower case, without accents or possessives."""
    spaced = unicodedata.normalize("NFKD", _HUMP.sub(" ", name)).casefold()
    return _WORD.findall(_DROPPED.sub("", spaced))


@lru_cache(maxsize=20_000)
def singular(word: str) -> str:
    """The singular of a lower-case word, by its form alone: "scissors" gives "scissor"."""
    if word in _SINGULARS:
        return _SINGULARS[word]
    if len(word) < 3 or not word.endswith("s") or word.endswith(("ss", "us")):
        return word
    if word.endswith("shelves"):
        return word[:-3] + "f"
    if word.endswith("knives"):
        return word[:-3] + "fe"
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes")) else word[:-1]


def plural(name: str) -> str:
    """The plural of a lower-case name. One that is plural already stays as it is."""
    head, of, rest = name.partition(" of ")
    start, space, word = head.rpartition(" ")
    return start + space + _plural(word) + of + rest


def _plural(word: str) -> str:
    if singular(word) != word:
        return word
    for one in ("shelf", "knife"):
        if word.endswith(one):
            return word.removesuffix(one) + _PLURALS[one]
    if word in _PLURALS:
        return _PLURALS[word]
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "sh", "ch", "x")) else "s")
