"""Talking to the agents."""

import dataclasses
import logging
import queue
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from msgspec import json
from msgspec.structs import replace

from backend.agents import orchestrator
from backend.agents.context import Context
from backend.agents.lessons.remembering import Remembering
from backend.agents.shared import SharedMemory
from backend.memory.banks import Banks
from backend.messages.access import Role
from backend.messages.errors import Conflict, InputError
from backend.messages.events import Emit, Event
from backend.messages.goal import Goal
from backend.messages.records import PlanRecord, Turn
from backend.messages.reply import Amendment, Avoid, Drop, Kind, Reorder, Reply, UseInstead
from backend.messages.scene import Scene
from backend.service import consequences, conversations, goals, model, recalling, recovery, rules, scenes, stopping
from backend.service.core import Service
from backend.service.recalling import Answer
from backend.service.worlds import OpenScene
from backend.storage import conversations as stored
from backend.world.naming import Names

MAX_MESSAGE = 2000
AGAIN = "Plan it again."

log = logging.getLogger(__name__)


def say(service: Service, conversation: str, text: str, emit: Emit | None = None) -> Turn:
    text = checked_message(text)
    if stop := stopping.at_once(service, conversation, text):
        keep = conversations.line_up if stop.pauses else conversations.push_in
        return _after_stop(service, keep(service, conversation, text), stop, emit)
    turn = conversations.line_up(service, conversation, text)
    with service.database.read() as connection:
        earlier = next(iter(stored.turns_of(connection, conversation, last=1, upto=turn.number - 1)), None)

    def answer(memory: SharedMemory, context: Context) -> tuple[Reply, SharedMemory]:
        reply, memory = orchestrator.respond(turn.said, memory, context)
        return consequences.acted_on(service, conversation, earlier, reply), memory

    return _take_turn(service, turn, answer, emit)


def stream(service: Service, conversation: str, text: str) -> Iterator[Event | Turn]:
    """The agents' events as they happen, then the turn. The turn is finished and kept even if nobody reads on."""
    events: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
    thread = ThreadPoolExecutor(1, thread_name_prefix="chat")
    turn = thread.submit(say, service, conversation, text, events.put)
    turn.add_done_callback(lambda _: events.put(None))
    thread.shutdown(wait=False)

    def read() -> Iterator[Event | Turn]:
        yield from iter(events.get, None)
        yield turn.result()

    return read()


def amend(service: Service, plan_id: str, amendment: Amendment, emit: Emit | None = None) -> Turn:
    """Edit a pending plan. The new plan's `previous` is this one."""
    old = _pending(service, plan_id)
    scene = scenes.open_scene(service, old.scene).scene
    said = _in_words(amendment, old, scene)
    if not _is_in_mind(service, old):
        return _from_goal(service, old, goals.amended(old.plan.goal, amendment, scene), said)
    return _revise(service, old, said, partial(orchestrator.amend, amendment), emit)


def replan(service: Service, plan_id: str, emit: Emit | None = None) -> Turn:
    """Plan the same request in the building as it is now."""
    old = _pending(service, plan_id)
    if not _is_in_mind(service, old):
        return _from_goal(service, old, old.plan.goal, AGAIN)
    return _revise(service, old, AGAIN, orchestrator.replan, emit)


def resume(service: Service, conversation: str, said: str) -> Turn:
    """Take up the request that stopped at a missing thing, now that it is on the map."""
    turns, last = conversations.turns(service, conversation), conversations.latest_plan(service, conversation)
    while turns and not (turns[-1].reply and turns[-1].reply.missing):
        turns.pop()
    turn = conversations.line_up(service, conversation, said)
    if last and turns and not turns[-1].said:  # it went missing during a run
        return _take_turn(service, turn, orchestrator.replan, None, instruction=last.instruction)
    return _take_turn(service, turn, orchestrator.replan, None, instruction=_instruction(turns))


def checked_message(text: str) -> str:
    if len(text) > MAX_MESSAGE:
        raise InputError(f"The message has {len(text):,} characters and the limit is {MAX_MESSAGE:,}. Shorten it.")
    if not text.strip():
        raise InputError("The message is empty. Say what you would like the robot to do.")
    return text.strip().encode(errors="replace").decode()  # a terminal may pass bytes that are no UTF-8


def _after_stop(service: Service, turn: Turn, stop: stopping.Stop, emit: Emit | None) -> Turn:
    """The agents read what else was said. A stop on its own makes them drop the request that they hold."""

    def answer(memory: SharedMemory, context: Context) -> tuple[Reply, SharedMemory]:
        if stop.pauses and not stop.rest:
            return Reply(Kind.ANSWER, stop.report), memory
        reply, memory = _safely(partial(orchestrator.respond, stop.rest or stopping.CANCEL), memory, context)
        if stop.rest:
            return replace(reply, text=f"{stop.report}\n\n{reply.text}"), memory
        return replace(reply, kind=Kind.ANSWER, text=stop.report, withdraws=True), memory

    return _take_turn(service, turn, answer, emit)


def _pending(service: Service, plan_id: str) -> PlanRecord:
    service.require(Role.OPERATOR)
    return conversations.still_pending(conversations.plan(service, plan_id))


def _revise(service: Service, old: PlanRecord, said: str, answer: Answer, emit: Emit | None) -> Turn:
    def unless_overtaken(memory: SharedMemory, context: Context) -> tuple[Reply, SharedMemory]:
        if not _is_in_mind(service, _pending(service, old.id)):
            raise Conflict("Another message came first, so the plan was not changed. Try again.")
        return answer(memory, context)

    return _take_turn(service, conversations.line_up(service, old.conversation, said), unless_overtaken, emit, old)


def _take_turn(
    service: Service,
    turn: Turn,
    answer: Answer,
    emit: Emit | None,
    old: PlanRecord | None = None,
    instruction: str = "",
) -> Turn:
    conversation = turn.conversation
    opened = scenes.open_scene(service, conversations.get(service, conversation).scene)
    with service.database.read() as connection:
        memory = _recalled(stored.memory_of(connection, conversation))
        turns = stored.turns_of(connection, conversation, last=6, upto=turn.number)
    instruction = old.instruction if old else instruction or _instruction(turns)
    earlier = next((each.reply for each in reversed(turns) if each.reply and each.said), None)
    banks = Banks(service.database, opened.name, opened.scene, service.actor.name)
    events: list[Event] = []

    def tell(event: Event) -> None:
        events.append(event)
        if emit:
            emit(event)

    context = Context(
        world=opened.world,
        snapshot=opened.scene,
        operator=service.actor.name,
        rules=rules.in_force(service, opened),
        engine=service.settings.engine,
        emit=tell,
        recall=Remembering(banks),
        model=model.configured(service.settings),
        model_first=service.settings.model_first,
    )

    def in_full(before: SharedMemory, context: Context) -> tuple[Reply, SharedMemory]:
        answered = _within_means(service, opened, partial(recalling.with_names, answer), before, context)
        answered = recalling.with_precautions(service, banks, answered, context)
        return recalling.accounted(banks, answered, before, earlier), answered[1]

    reply, memory = _safely(in_full, memory, context)
    turn = replace(turn, reply=reply, events=tuple(events), revision=opened.revision)
    with service.database.write() as connection:
        if closed := conversations.given_up(connection, turn):
            return closed
        turn = conversations.complete_turn(connection, turn, instruction, old)
        stored.remember(connection, conversation, json.encode(memory).decode())
        recalling.count_help(connection, reply, earlier)
    return turn


def _is_in_mind(service: Service, plan: PlanRecord) -> bool:
    """Whether the agents still hold this plan's request: not for a recovery, nor once another has been begun."""
    with service.database.read() as connection:
        held = _recalled(stored.memory_of(connection, plan.conversation)).plan
    return not plan.derived and held is not None and held.goal == plan.plan.goal


def _from_goal(service: Service, old: PlanRecord, goal: Goal, said: str) -> Turn:
    opened = scenes.open_scene(service, old.scene)
    reply = recovery.replanned(service, opened, old, goal, "")
    return conversations.propose(service, old, reply, opened.revision, said=said)


def _within_means(
    service: Service, opened: OpenScene, answer: Answer, memory: SharedMemory, context: Context
) -> tuple[Reply, SharedMemory]:
    """If the robot could do more by itself another way, the agents plan again under its limits."""
    reply, memory = answer(memory, context)
    if reply.plan is None or (fitted := goals.fitted(service, opened, reply.plan)) is reply.plan:
        return reply, memory
    limits = fitted.goal.constraints[len(reply.plan.goal.constraints) :]
    again, later = orchestrator.replan(memory, dataclasses.replace(context, rules=(*context.rules, *limits)))
    if again.plan is None:
        return reply, memory
    return replace(again, rules=reply.rules, interpreter=reply.interpreter, tokens=reply.tokens + again.tokens), later


def _safely(answer: Answer, memory: SharedMemory, context: Context) -> tuple[Reply, SharedMemory]:
    """Whatever goes wrong, the operator gets a reply and the conversation stays as it was."""
    try:
        return answer(memory, context)
    except InputError as error:
        return Reply(Kind.ERROR, str(error)), memory
    except Exception:
        log.exception("The agents failed on a message")
        return Reply(Kind.ERROR, "Something went wrong on my side, and nothing was planned. The log says what."), memory


def _recalled(kept: str | None) -> SharedMemory:
    return json.decode(kept, type=SharedMemory) if kept else SharedMemory()


def _instruction(turns: list[Turn]) -> str:
    """The last message, after those that led to it through questions and offers."""
    words = [turn.said for turn in turns[-1:]]
    for earlier in reversed(turns[:-1]):
        reply = earlier.reply
        if reply is None or not (reply.kind is Kind.QUESTION or any(c.say == words[0] for c in reply.choices)):
            break
        words.insert(0, earlier.said)
    return " → ".join(words)


def _in_words(amendment: Amendment, old: PlanRecord, scene: Scene) -> str:
    """Raises InputError if it names what the plan or the scene lacks."""
    names, labels = Names(scene), [subgoal.label for subgoal in old.plan.goal.subgoals]
    match amendment:
        case UseInstead(replaced, chosen) if chosen in scene.things or chosen in scene.spaces:
            return f"Use {names.full(chosen)} instead of {names.of(replaced)}."
        case Avoid(place) if place in scene.spaces or place in scene.portals:
            return f"Stay out of {names.of(place)}."
        case Drop(subgoal) if subgoal in range(len(labels)):
            return f"Leave out: {labels[subgoal]}."
        case Reorder(order) if sorted(order) == list(range(len(labels))):
            return f"In this order: {'; '.join(labels[index] for index in order)}."
    raise InputError(f"{amendment} does not fit this scene and this plan, whose subgoals are 0 to {len(labels) - 1}.")
