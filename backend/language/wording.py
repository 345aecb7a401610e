"""Small pieces of English for replies."""

import re
from collections.abc import Sequence

from backend.messages.request import Description, Link, State
from backend.world import prose
from backend.world.nouns import plural, singular

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_LEADING = {
    "the",
    "a",
    "an",
    "my",
    "our",
    "that",
    "this",
    "those",
    "these",
    "some",
    "any",
    "all",
    "both",
    "every",
    "of",
}
PREPOSITIONS = {
    Link.IN: "in",
    Link.ON: "on",
    Link.AT: "at",
    Link.FROM: "at",
    Link.TO: "leading to",
    Link.INTO: "leading to",
    Link.NEAR: "next to",
    Link.UNDER: "under",
    Link.WITH: "with",
    Link.BETWEEN: "between",
}
ORDERS = {State.OPEN: "Open", State.CLOSED: "Close", State.ON: "Switch on", State.OFF: "Switch off"}
STATES = {State.ON: "switched on", State.OFF: "switched off", State.OCCUPIED: "not empty"}


def listed(items: Sequence[str], joint: str = "and", most: int = 8) -> str:
    """Never so long as to swamp a reply."""
    return prose.listed(items, joint, most + 1)


def quoted(phrases: Sequence[str]) -> str:
    return listed([f"“{phrase}”" for phrase in phrases])


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def counted(count: int, noun: str) -> str:
    """`noun` is singular: "three mugs", "no mugs"."""
    return f"{number(count)} {noun if count == 1 else plural(noun)}"


def agreeing(subject: str, predicate: str) -> str:
    """The predicate, which is written in the singular, to suit its subject: "the keys are in the hall"."""
    head = re.split(r" (?:in|on|of|between|off) | \d| \(", subject)[0].split()[-1]
    if singular(head) == head and not subject.endswith("stairs"):
        return predicate
    verb, _, rest = predicate.partition(" ")
    return f"{ {'is': 'are', 'has': 'have'}.get(verb, verb.removesuffix('s')) } {rest}"


def lower(text: str) -> str:
    return text[:1].lower() + text[1:]


def bare(description: Description) -> str:
    """The operator's words without their determiner: "red mug on the desk"."""
    words = description.words.split()
    while len(words) > 1 and words[0].lower() in _LEADING:
        words.pop(0)
    return " ".join(words)


def duration(seconds: float) -> str:
    for unit, name in ((3600, "hour"), (60, "minute"), (1, "second")):
        if seconds >= unit and seconds % unit == 0:
            return f"{seconds / unit:g} {name if seconds == unit else name + 's'}"
    return f"{seconds:g} seconds"
