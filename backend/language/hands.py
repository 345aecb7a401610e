"""Clauses, and parts of clauses, that say how the robot may use its hands."""

from collections.abc import Iterator

from backend.language.frames import Construction, Frame, Judge, Reading
from backend.language.lattice import Edge, Lattice
from backend.language.opinion import Opinion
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
        runs: dict[int, tuple[Edge, ...]] = {start: ()}
        for position in range(start, min(start + _LONGEST_HANDLING, len(lattice))):
            for edge in lattice.at(position, *_ABOUT_HANDS, "FREE", "NEVER", "FILLER", "HANDLING") * (position in runs):
                if edge.end not in runs or edge.symbol in _ABOUT_HANDS:
                    runs[edge.end] = (*runs[position], edge)
        for end, run in runs.items():
            is_a_remark = bool(run) and opinion.belief("R", start, end) > 0.6
            if run and (restriction := _handling(run, lattice, lattice.text(start, end), is_a_remark)):
                lattice.add(Edge("handling", start, end, restriction))
                if restriction.implied:  # whatever is the matter with that hand
                    stop = next((at for at in range(end, len(lattice)) if lattice.words[at] in _STOPS), len(lattice))
                    lattice.add(Edge("handling", start, stop, restriction))


def _handling(run: tuple[Edge, ...], lattice: Lattice, words: str, is_a_remark: bool) -> Restriction | None:
    kinds = [edge.symbol for edge in run]
    hands = [edge for edge in run if edge.symbol in ("HAND", "SIDE")]
    if "SINGLY" in kinds or ("DOUBLY" in kinds and "NEVER" in kinds):
        return None if hands else Restriction(Limit.ONE_AT_A_TIME, words=words)  # a hand is a limit of its own
    said = set(lattice.words[run[0].start : run[-1].end])
    if (
        not hands
        and "NEVER" in kinds
        and lattice.words[run[-1].end - 2 : run[-1].end] in (["with", "it"], ["in", "it"])
    ):
        hands = [edge for start in range(run[0].start) for edge in lattice.at(start, "HAND")][-1:]
    if len(hands) != 1:
        return None
    denied = "NEVER" in kinds and not said & {"but", "except", "than"}
    if (hand := hands[0].value) == "both":
        return Restriction(Limit.FREE_HAND if denied else Limit.BOTH_HANDS, words=words)
    if hand == "one":
        return Restriction(Limit.FREE_HAND, words=words)
    if (
        "only" in lattice.words[max(hands[0].start - 2, 0) : hands[0].start] and "available" in said
    ):  # "only the right hand is available"
        return Restriction(Limit.FREE_HAND, hand=_OTHER_HAND[hand], words=words)
    after = lattice.words[hands[0].end : hands[0].end + 3]
    is_the_subject = not _STATING.isdisjoint(after[: 1 + (after[:1] in (["still"], ["also"], ["just"]))])
    if (is_the_subject or is_a_remark) and "FREE" not in kinds and not denied:
        is_sound = not _SOUND.isdisjoint(after) and "not" not in after
        return Restriction(Limit.FREE_HAND, hand=_OTHER_HAND[hand] if is_sound else hand, implied=True, words=words)
    return Restriction(Limit.FREE_HAND, hand=hand if denied or "FREE" in kinds else _OTHER_HAND[hand], words=words)


def _hands(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    if "handling" in frame:
        yield Reading(tuple(part.value for part in frame.all("handling")))


HANDLING = Construction("NDR", ("handling",), {"PLEASE": 2, "handling": 2, "WANT": 1, "REASON": 1}, _hands)
