"""The cost of readings of a word that are possible and rare, anywhere or beside certain other words."""

from collections.abc import Callable
from typing import NamedTuple

_UNLIKELY = 3.0
_OF_A_STOREY = ("many", "same", "that", "this", "which", "both", "all", "each", "every", "either")
_STATES = ("on", "off", "open", "closed", "shut", "still", "already", "in")
_BEFORE_NONE = ("is", "are", "'s", "was", "were", "has", "have", "got", "find", "see", "with", "if", "but")
_FINITE = ("has", "have", "has got", "have got", "contains", "holds", "got", "has no", "lacks")
_ANYWHERE = {
    **{("PREPOSITION", said): 1.2 for said in _FINITE},
    **{("PREPOSITION", said): 0.7 for said in ("using", "together with", "along with")},
    **{("PREPOSITION", said): 0.8 for said in ("about", "over", "across")},
    ("PREPOSITION", "belonging to"): 0.4,
    ("PREPOSITION", "2"): 1.0,
    ("PREPOSITION", "out"): 0.5,
    ("PREPOSITION", "around"): 0.3,
    ("PREPOSITION", "until"): 1.0,
    ("PART", "drawer"): 2.0,
    ("PART", "shelf"): 1.0,
    ("WANT", "get"): 0.8,
    ("LINK", "by"): 0.8,
    ("IDLE", "on"): 0.5,
    ("MADE", "from"): 0.3,
    **{("FILLER", said): 0.6 for said in ("i think", "i believe", "i reckon", "i guess")},
    **{("FILLER", said): 1.5 for said in ("is better", "would be better", "would be best")},
    **{("LINK", said): 1.0 for said in ("that should be", "that should have been")},
    ("PERSON", "them"): 0.6,
    ("PLEASE", "do"): 0.4,
    ("PLEASE", "go"): 0.3,
}


class Setting(NamedTuple):
    """Words of the lexicon, and their neighbours. A neighbour is empty at the end of the sentence."""

    said: str
    typed: str
    before: str
    after: list[str]  # the next two words
    typed_after: str
    follows_a_verb: bool

    @property
    def next(self) -> str:
        return "".join(self.after[:1])


def reluctance(category: str, setting: Setting) -> float:
    if category in _BESIDE and _BESIDE[category](setting):
        return _UNLIKELY + (category == "GROUND")
    return _ANYWHERE.get((category, setting.said), 0.0)


def _is_a_quantity(it: Setting) -> bool:
    """As in "put both on the bench"."""
    return it.said in ("both", "all") and (
        it.before in ("", "and", "so", "want", "wants", "need", "needs") or it.next == "of" or it.follows_a_verb
    )


def _is_not_idle(it: Setting) -> bool:
    """As in "mind the step", "leave it as it is"; but "keep it open as it is"."""
    is_a_place = it.said.endswith(" here") and it.next not in ("in", "on")
    is_a_state = it.said in ("as it is", "as they are", "as you found it") and it.before not in _STATES
    return _is_a_quantity(it) or is_a_place or is_a_state or (it.said, it.next) == ("mind", "the")


def _is_a_storey(it: Setting) -> bool:
    """As in "on that floor", "the Floor A bedroom"."""
    is_lettered = len(it.next) == 1 and it.next.isalpha() and it.typed_after not in "aiI"
    return is_lettered or it.before in (*_OF_A_STOREY, "his", "her", "their")


def _is_a_ban(it: Setting) -> bool:
    """As in "no using the stairs", "there is no milk"."""
    return it.said == "no" and (it.next.endswith("ing") or it.before in _BEFORE_NONE)


def _is_no_wish(it: Setting) -> bool:
    """As opposed to "can the ladder be moved", "let it cook"."""
    if it.said == "let":
        return it.next not in ("the", "it", "them")
    is_fronted = not it.before and it.next in ("the", "my", "both")
    return it.said in ("can", "could", "might") and not is_fronted


def _is_no_state(it: Setting) -> bool:
    """As in "without going in", "keep a hand free"."""
    if it.said == "out":
        return it.before not in ("light", "lights", "lamp", "lamps") or it.next not in ("", ",", "please", "in")
    is_a_way = it.said == "going" and it.next in ("in", "inside", "into", "to", "through", "up", "down")
    return is_a_way or (it.said in ("free", "available") and it.before not in ("is", "'s", "are"))


def _is_no_preposition(it: Setting) -> bool:
    """As in "by opening it", "take out the bin"; but "the milk out the fridge"."""
    if it.said == "out":
        return it.follows_a_verb or it.next not in ("the", "my")
    return it.said == "by" and it.next.endswith("ing")


def _is_no_link(it: Setting) -> bool:
    """As in "wait in the hall", "all but the green one", "the fish that is in the fridge", "if it is on"."""
    match it.said:
        case "if it is" | "if they are":
            return it.next in _STATES
        case "go round" | "go around":
            return it.next not in ("", ",", "please", "instead")
        case "wait":
            return it.next in ("in", "at", "for", "by", "there", "here")
        case "but":
            return it.before in ("all", "everything", "anything")
        case "that is":
            return it.before not in ("", ",", "(")
    return False


def _stands_for_no_noun(it: Setting) -> bool:
    """As in "both pairs of socks"."""
    return (
        (it.said == "those" and it.next not in ("on", "in", "from"))
        or (it.said != "one" and it.next == "of")
        or (it.said == "set" and it.next == "on")
    )


_BESIDE: dict[str, Callable[[Setting], bool]] = {
    "HEDGE": _is_a_quantity,
    "FILLER": _is_not_idle,
    "GROUND": _is_a_storey,
    "SIGNAL": _is_a_ban,
    "PERSON": lambda it: it.said == "them" and it.next not in ("the", "a", "an", "some", "two"),  # "bring them the pen"
    "SOMEONE": lambda it: it.next == "'s" and not "".join(it.after[1:]).endswith("ing"),
    "STATE": _is_no_state,
    "WANT": _is_no_wish,
    "PLEASE": lambda it: it.said == "mind" and it.next == "the",
    "TRAILER": _is_no_link,
    "REASON": lambda it: it.said == "so that" and it.next in ("room", "door", "hand", "floor", "one"),
    "OTHER": lambda it: it.before == "each",
    "NEVER": lambda it: it.said == "not" and it.before == "if",  # "if not, ..."
    "EXCEPT": lambda it: it.said == "save" and it.before == "to",
    "LINK": lambda it: _is_a_ban(it) or _is_no_link(it),
    "DETERMINER": lambda it: it.typed == "A" and it.before in ("floor", "level"),
    "ROOM": lambda it: it.said.startswith("place") and it.before in ("its", "their"),
    "MATERIAL": lambda it: not it.before and (it.next in ("the", "my") or "'s" in it.after[1:]),  # "iron Tom's shirt"
    "PREPOSITION": _is_no_preposition,
    "ONE": _stands_for_no_noun,
}
