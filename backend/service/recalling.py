"""A turn of the agents with the memory banks behind them. The reply says what was used."""

import dataclasses
from collections.abc import Callable, Iterable

from msgspec.structs import replace
from sqlalchemy import Connection

from backend.agents import orchestrator
from backend.agents.context import Context
from backend.agents.lessons import learning
from backend.agents.lessons.remembering import Remembering
from backend.agents.rewriting import descriptions
from backend.agents.shared import SharedMemory
from backend.agents.survey import survey
from backend.memory.banks import Banks, applied
from backend.messages.events import Agent, Note
from backend.messages.memory import Recalled
from backend.messages.plan import Outcome, Plan
from backend.messages.reply import Assumption, Kind, Reply
from backend.planning.planner import solve
from backend.service import goals, precautions, robots
from backend.service.core import Service
from backend.service.memory import is_personal
from backend.service.precautions import Attempt, Wishes
from backend.service.worlds import OpenScene
from backend.storage import memory as stored

Turn = tuple[Reply, SharedMemory]
Answer = Callable[[SharedMemory, Context], Turn]


def with_names(answer: Answer, memory: SharedMemory, context: Context) -> Turn:
    """A question that memory has the answer to is not put to the operator."""
    recall = context.recall
    assert isinstance(recall, Remembering)
    reply, after = answer(memory, context)
    is_open = reply.kind in (Kind.PLAN, Kind.QUESTION)
    if is_open and (request := recall.answered(reply, after, survey(context.scene, context.operator))):
        context.emit(Note(Agent.ORCHESTRATOR, "Memory has the answer to that."))
        reply, after = orchestrator.replan(replace(after, request=request), context)
    return reply, after


def with_precautions(service: Service, banks: Banks, turn: Turn, context: Context) -> Turn:
    reply, memory = turn
    if (plan := reply.plan) is None or not plan.steps or memory.request is None:
        return turn
    rules = tuple(constraint for constraint in plan.goal.constraints if constraint.standing)

    def again(wishes: Wishes) -> Attempt[Turn] | None:
        other, later = orchestrator.replan(memory, dataclasses.replace(context, rules=(*rules, *wishes)))
        if other.plan is None or not _is_as_good(service, banks, other.plan, plan):
            return None
        return Attempt(other.plan, (replace(other, rules=reply.rules), later))

    safer, (reply, memory) = precautions.taken(banks, Attempt(plan, turn), again)
    return replace(reply, plan=safer), replace(memory, plan=safer)


def goal_reply(
    service: Service, opened: OpenScene, outcome: Outcome, opening: str, assumptions: tuple[Assumption, ...] = ()
) -> Reply:
    """For what was planned from a goal and not from words, as after a failed run."""
    if not isinstance(plan := outcome, Plan):
        return goals.reply_of(opened.scene, outcome, opening, assumptions)
    banks = Banks(service.database, opened.name, opened.scene, service.actor.name)

    def again(wishes: Wishes) -> Attempt[None] | None:
        goal = replace(plan.goal, constraints=(*plan.goal.constraints, *wishes))
        other = solve(opened.scene, goal, engine=service.settings.engine, seconds=goals.DETOUR_SECONDS)
        return Attempt(other, None) if isinstance(other, Plan) and _is_as_good(service, banks, other, plan) else None

    safer = precautions.taken(banks, Attempt(plan, None), again).plan
    return explained(goals.reply_of(opened.scene, safer, opening, assumptions), banks.recalled)


def _is_as_good(service: Service, banks: Banks, other: Plan, plan: Plan) -> bool:
    """It does all that was asked, and needs no more help from a person."""
    profile = robots.robots_of(service, banks.name)[0].profile
    needed, before = (len(goals.obstacles(profile, banks.scene, each)) for each in (other, plan))
    return len(other.goal.subgoals) == len(plan.goal.subgoals) and needed <= before


def accounted(banks: Banks, turn: Turn, before: SharedMemory, earlier: Reply | None) -> Reply:
    """With what memory did in this turn, what it wrote into the request before, and what it could keep."""
    reply, after = turn
    if reply.kind is Kind.ERROR or not after.request or not learning.continues(before, after):
        return explained(reply, banks.recalled)
    pinned = {id for slot in descriptions(after.request.statements) for id in slot.ids}
    told = earlier.recalled if earlier else ()
    carried = [each for each in told if each.settled is not None and pinned.issuperset(each.settled)]
    offered = tuple(each for each in learning.from_answers(before, after, banks.scene) if each not in banks.used)
    if after.speaker and not banks.is_for(after.speaker):
        offered = tuple(each for each in offered if not is_personal(each))
    return explained(replace(reply, continues=True, lessons=offered), [*carried, *banks.recalled])


def explained(reply: Reply, recalled: Iterable[Recalled]) -> Reply:
    said = tuple({each.entry or each.text: each for each in recalled}.values())
    if not said:
        return reply
    return replace(reply, text="\n\n".join((reply.text, "\n".join(map(str, said)))), recalled=said)


def count_help(connection: Connection, reply: Reply, earlier: Reply | None) -> None:
    """Once for each request, however many turns it takes."""
    counted = applied(earlier.recalled) if earlier and reply.continues else set()
    stored.count_help(connection, applied(reply.recalled) - counted)
