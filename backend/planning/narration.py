"""Gives each step of a stage its subgoal, its reason and its wait."""

from collections.abc import Sequence

from msgspec.structs import replace

from backend.messages.plan import Step
from backend.planning.errand import Errand, Stage, conditions_of, containers_of, is_carrying, load_of
from backend.planning.formula import all_of
from backend.planning.replay import first
from backend.planning.state import State
from backend.planning.wording import Wording
from backend.world.prose import sentence

Purpose = tuple[int | None, str]  # a subgoal and a reason

TRAVEL = ("move", "open-door", "access")
ASKED = "this is what was asked for"


class Narrator:
    def __init__(self, words: Wording) -> None:
        self._words = words
        self._served: dict[str, int | None] = {}  # for each thing, the subgoal that it was last handled for

    def told(self, stage: Stage, steps: Sequence[Step], history: Sequence[State]) -> list[Step]:
        moments = _moments(stage, history)
        purposes = [self._purpose(i, steps, history, moments) for i in range(len(steps))]
        waits = {moment - 1: errand.wait for moment, errand in moments if errand.wait}
        told: list[Step] = []
        subgoal, aim = (moments[-1][1].subgoal if moments else None), "to end where it should"
        for index in reversed(range(len(steps))):  # travel serves whatever comes next
            step, purpose = steps[index], purposes[index]
            if purpose:
                subgoal, aim = purpose[0], f"to {self._words.order(step)}"
            reason = (
                purpose[1] if purpose else f"it is closed, and bars the way {aim}" if step.action == TRAVEL[1] else aim
            )
            told.append(replace(step, subgoal=subgoal, reason=sentence(reason), wait=waits.get(index)))
        return told[::-1]

    def _purpose(
        self, index: int, steps: Sequence[Step], history: Sequence[State], moments: list[tuple[int, Errand]]
    ) -> Purpose | None:
        step, before, after = steps[index], history[index], history[index + 1]
        ahead = [errand for moment, errand in moments if moment > index]
        done = next((errand for moment, errand in moments if moment == index + 1), None)
        if done is None and _turns_back(steps, index):
            return self._subgoal(step.args[-1], ahead), "it cannot be opened later, with full hands"
        if done is None and step.action in TRAVEL:
            return None
        lifted = set(before.held()).symmetric_difference(after.held())
        thing = lifted.pop() if lifted else step.args[-1]
        if done is not None:
            purpose = (done.subgoal, f"to {done.wait.process} it" if done.wait else done.why or ASKED)
        elif thing in (*before.held(), *after.held()) and before.held() != after.held():
            purpose = self._handling(thing, after, steps[index + 1 :], ahead)
        else:
            purpose = self._preparing(step, before, steps[index + 1 :], ahead)
        self._served[thing] = purpose[0]
        return purpose

    def _handling(self, load: str, after: State, later: Sequence[Step], ahead: list[Errand]) -> Purpose:
        own = [(errand, part) for errand in ahead for part in errand.literals if load_of(after, part) == load]
        subgoal = own[0][0].subgoal if own else self._subgoal(load, ahead)
        if load not in after.held():
            return subgoal, "to free a hand for a moment" if own else "it is put back after use"
        if not own:
            return subgoal, "it is needed for what follows"
        errand, literal = own[0]
        if errand.why or is_carrying(literal):
            return subgoal, errand.why or ASKED
        placings = [step for step in later if step.action.startswith("place-") and step.args[-2] == load]
        placing = next((step for step in placings if step.args[-1] == literal.args[1]), None)
        if placing is None:
            return subgoal, f"so that {self._words.statement(literal)}"
        return subgoal, f"to {self._words.order(placing).replace(self._words.names.of(load), 'it', 1)}"

    def _preparing(self, step: Step, before: State, later: Sequence[Step], ahead: list[Errand]) -> Purpose:
        thing, name = step.args[-1], self._words.names.of
        following = [other.action for other in later if other.args[-1] == thing]
        if step.action == "open":
            for errand, part in ((other, part) for other in ahead for part in other.literals):
                if thing in containers_of(before, part):
                    subject = load_of(before, part) or part.args[-1]
                    inward = part.positive and part.args[1:] == (thing,)
                    return (
                        errand.subgoal,
                        f"to put {name(subject)} in" if inward else f"to reach {name(subject)} inside",
                    )
        reason = "it is needed for what follows"
        if step.action == "close":
            reason = "it must be closed while it runs" if "power-on" in following else "so that it is not left open"
        elif step.action == "power-off":
            reason = "it must be stopped before it is opened" if "open" in following else "so that it is not left on"
        elif step.action == "close-door":
            reason = "it is to be closed at the end"
        return self._subgoal(thing, ahead), reason

    def _subgoal(self, thing: str, ahead: list[Errand]) -> int | None:
        return self._served.get(thing, ahead[0].subgoal if ahead else None)


def _moments(stage: Stage, history: Sequence[State]) -> list[tuple[int, Errand]]:
    """After how many steps each errand is done, the earliest first."""
    found: dict[int, int] = {}
    for errand in stage.errands:
        condition = all_of(conditions_of(history[0], errand.literals, stage.keep))
        moment = first(condition, history, max((found.get(number, 0) for number in errand.after), default=0))
        found[errand.number] = len(history) if moment is None else moment
    return sorted(((found[errand.number], errand) for errand in stage.errands), key=lambda pair: pair[0])


def _turns_back(steps: Sequence[Step], index: int) -> bool:
    """Whether the robot opens a door and goes back the way that it came."""
    if not 0 < index < len(steps) - 1 or steps[index].action != "open-door":
        return False
    before, after = steps[index - 1], steps[index + 1]
    return before.action == after.action == "move" and before.args[1] == after.args[2]
