"""Clauses, and parts of clauses, that say how the robot may use its hands."""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.language.clauses.frames import Construction, Frame, Judge, Reading
from backend.language.tagging.opinion import Opinion
from backend.language.words.lattice import Edge, Lattice
from backend.messages.request import Limit, Restriction

_OTHER_HAND = {"left": "right", "right": "left"}
_ABOUT_HANDS = ("HAND", "SIDE", "SINGLY", "DOUBLY")
_SOUND = {"fine", "ok", "okay", "only", "good", "allowed", "used"}
_STATING = {"is", "'s", "needs", "has", "was", "keeps", "seems", "got", "had", "tends", "will"}
_STOPS = (",", "so", "and", "but", ")")
_LONGEST_HANDLING = 16  # words


def add_handling(lattice: Lattice, opinion: Opinion) -> None:
    """Add an edge for each run of words that speaks of the hands and of nothing else."""
    if not any(lattice.at(position, "HAND", "SINGLY", "DOUBLY") for position in range(len(lattice))):
        return
    for start in range(len(lattice)):
        for end, run in _runs(lattice, start).items():
            if run and (restriction := _handling(run, lattice, is_a_remark=opinion.belief("R", start, end) > 0.6)):
                restriction = replace(restriction, words=lattice.text(start, end))
                lattice.add(Edge("handling", start, end, restriction))
                if restriction.implied:  # whatever is the matter with that hand
                    stop = next((at for at in range(end, len(lattice)) if lattice.words[at] in _STOPS), len(lattice))
                    lattice.add(Edge("handling", start, stop, restriction))


def _runs(lattice: Lattice, start: int) -> dict[int, tuple[Edge, ...]]:
    """The unbroken runs of such words from `start`, by where they end."""
    runs: dict[int, tuple[Edge, ...]] = {start: ()}
    for position in range(start, min(start + _LONGEST_HANDLING, len(lattice))):
        if position not in runs:
            continue
        for edge in lattice.at(position, *_ABOUT_HANDS, "FREE", "NEVER", "FILLER", "HANDLING"):
            if edge.end not in runs or edge.symbol in _ABOUT_HANDS:
                runs[edge.end] = (*runs[position], edge)
    return runs


def _handling(run: tuple[Edge, ...], lattice: Lattice, is_a_remark: bool) -> Restriction | None:
    kinds, start, end = {edge.symbol for edge in run}, run[0].start, run[-1].end
    hands = [edge for edge in run if edge.symbol in ("HAND", "SIDE")]
    if "SINGLY" in kinds or ("DOUBLY" in kinds and "NEVER" in kinds):
        return None if hands else Restriction(Limit.ONE_AT_A_TIME)  # a hand is a limit of its own
    if not hands and "NEVER" in kinds and lattice.words[end - 2 : end] in (["with", "it"], ["in", "it"]):
        hands = [edge for earlier in range(start) for edge in lattice.at(earlier, "HAND")][-1:]
    if [hand.symbol for hand in hands] == ["SIDE"] and hands[0].value == "that" and "FREE" not in kinds:
        return None  # "the other" may be anything
    return _of_a_hand(hands[0], run, lattice, is_a_remark) if len(hands) == 1 else None


def _of_a_hand(hand: Edge, run: tuple[Edge, ...], lattice: Lattice, is_a_remark: bool) -> Restriction:
    """To be told to use one hand is to keep the other free."""
    kinds, said = {edge.symbol for edge in run}, set(lattice.words[run[0].start : run[-1].end])
    denied = "NEVER" in kinds and not said & {"but", "except", "than"}
    if hand.value == "both":
        return Restriction(Limit.FREE_HAND if denied else Limit.BOTH_HANDS)
    if hand.value in ("one", "that"):
        return Restriction(Limit.FREE_HAND)
    before, after = lattice.words[max(hand.start - 2, 0) : hand.start], lattice.words[hand.end : hand.end + 3]
    if "only" in before and "available" in said:  # "only the right hand is available"
        return Restriction(Limit.FREE_HAND, hand=_OTHER_HAND[hand.value])
    if denied or "FREE" in kinds:
        return Restriction(Limit.FREE_HAND, hand=hand.value)
    if is_a_remark or _states_something(after):  # "your left hand is broken"
        is_sound = not _SOUND.isdisjoint(after) and "not" not in after
        return Restriction(Limit.FREE_HAND, hand=_OTHER_HAND[hand.value] if is_sound else hand.value, implied=True)
    return Restriction(Limit.FREE_HAND, hand=_OTHER_HAND[hand.value])


def _states_something(words: list[str]) -> bool:
    """Whether they open with a verb such as "is" or "still needs"."""
    has_an_adverb = words[:1] in (["still"], ["also"], ["just"])
    return not _STATING.isdisjoint(words[:2] if has_an_adverb else words[:1])


def _hands(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    if "handling" in frame:
        yield Reading(tuple(part.value for part in frame.all("handling")))


HANDLING = Construction("NDR", ("handling",), {"PLEASE": 2, "handling": 2, "WANT": 1, "REASON": 1}, _hands)
