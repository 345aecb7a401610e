"""Answers to questions about the scene, the pending plan and the robot's abilities."""

import re
import time
from collections.abc import Sequence

from msgspec.structs import replace

from backend.agents.context import Context
from backend.agents.describing import with_claim
from backend.agents.dialogue import objections
from backend.agents.dialogue.telling import Teller
from backend.agents.lookup.abilities import SKILLS
from backend.agents.lookup.relating import EXTREMES
from backend.agents.lookup.storeys import rooms_for_storeys
from backend.agents.reference.needs import Need
from backend.agents.reference.settling import Settler
from backend.agents.shared import Role, SharedMemory
from backend.agents.survey import Survey
from backend.language.grammar.unification import located
from backend.language.wording import agreeing, listed, number
from backend.messages.events import Agent, ToolCall
from backend.messages.plan import Plan
from backend.messages.reply import Kind, Reply
from backend.messages.request import Check, Description, Link, Quantity, Query, Sort, Topic
from backend.planning import explain
from backend.world.processes import processes
from backend.world.prose import capitalised
from backend.world.routes import find_path

_HIGHLIGHTED = 200
_OF_THE_PLAN = re.compile(r"\b(?:will you|are you going to)\b(?! (?:please|tell|check|let|look|see))", re.IGNORECASE)
_OPENINGS = {Topic.COUNT: "None (0). ", Topic.WHETHER: "No. ", Topic.LIST: "None. "}  # where nothing fits


class Answerer:
    def __init__(self, settler: Settler, memory: SharedMemory, survey: Survey, context: Context) -> None:
        self._settler, self._memory, self._survey, self._context = settler, memory, survey, context
        self._scene, self._names, self._teller = survey.scene, survey.names, Teller(survey.scene, survey.names)

    def answer(self, query: Query) -> Reply:
        query = self._as_meant(query)
        subject, robot = query.subject or Description(), self._scene.robot
        match query.topic, subject.sort:
            case Topic.ABILITIES, _:
                return Reply(Kind.ANSWER, capabilities())
            case Topic.LOAD, _:
                held = list(dict.fromkeys(hand.holds for hand in robot.hands if hand.holds))
                what = listed([*map(self._names.of, held)])
                return self._about(held, f"I am holding {what}." if held else "My hands are empty.")
            case Topic.PLAN | Topic.WHY, _:
                return Reply(Kind.ANSWER, self._of_the_plan(query))
            case _, Sort.ROBOT:
                word = "in" if robot.place in self._scene.spaces else "at"
                return self._about([robot.place], f"I am {word} {self._names.full(robot.place)}.")
            case _, Sort.PERSON:
                return Reply(Kind.ANSWER, "I do not keep track of where people are.")
        is_of_each = subject.parts and query.topic != Topic.LIST
        return self._of_each(query, subject) if is_of_each else self._of_the_scene(query, subject)

    def _as_meant(self, query: Query) -> Query:
        """As in "which doors will you open?", "which room has the most chairs?"."""
        subject = query.subject
        if self._memory.plan and query.topic not in (Topic.WHY, Topic.PLAN) and _OF_THE_PLAN.search(query.words):
            return replace(query, topic=Topic.PLAN, subject=subject and replace(subject, states=()))
        if query.topic == Topic.WHERE and subject and subject.sort == Sort.STOREY and "rooms" in query.words.lower():
            rooms = Description("rooms", subject.at - 1, Sort.SPACE, plural=True)
            return replace(query, topic=Topic.LIST, subject=located(rooms, Link.ON, replace(subject, states=())))
        if query.topic == Topic.WHERE and subject and subject.rank in EXTREMES:
            room = Description("the room", subject.at - 1, Sort.SPACE)
            return replace(query, topic=Topic.LIST, subject=located(room, Link.WITH, subject))
        return query

    def _of_each(self, query: Query, subject: Description) -> Reply:
        check = query.check
        parts = [
            self.answer(replace(query, subject=p, check=check and replace(check, subject=p))) for p in subject.parts
        ]
        return self._about([id for part in parts for id in part.highlight], " ".join(part.text for part in parts))

    def _of_the_scene(self, query: Query, subject: Description) -> Reply:
        if not (ids := self._find(subject, query.topic)):
            return self._none(query, subject)
        self._settler.salience.note(subject, ids, Role.THEME if len(ids) == 1 else Role.MENTIONED)
        if query.topic == Topic.ROUTE:
            return self._route(query, ids)
        if query.topic == Topic.WHETHER and query.check:
            return self._whether(query.check, ids)
        return self._about(ids, self._teller.told(query.topic, subject, ids))

    def _find(self, subject: Description, topic: Topic) -> list[str]:
        started = time.perf_counter()
        is_one = topic == Topic.WHERE and subject.quantity == Quantity.THE and not subject.plural
        ids = self._settler.matches(subject, plural=not is_one)
        if not subject.noun and any(r.link == Link.IN and r.other.sort == Sort.THING for r in subject.relations):
            ids += [inner for id in ids for inner in self._scene.contents(id)]
        self._report("resolve", subject.words, f"{len(ids)} found", started)
        return ids

    def _whether(self, check: Check, ids: list[str]) -> Reply:
        if not check.state and not check.relation:
            return self._about(ids, f"Yes: {self._teller.enumerated(ids, check.subject)}.")
        satisfying = self._settler.lookup(with_claim(check))[1]
        true, false = [id for id in ids if id in satisfying], [id for id in ids if id not in satisfying]
        if not true and check.relation and check.subject.sort == Sort.THING and not check.subject.noun:
            return self._about([], f"No. There is nothing {check.relation.link} {check.relation.other.words}.")
        if not true:
            verdict, shown = "No", false
        elif not false or check.subject.quantity not in (Quantity.ALL, Quantity.THE):
            verdict, shown = "Yes", true
        else:
            verdict, shown = "Not all" if check.subject.plural else "That depends which", true + false
        facts = listed([self._fact(id, check) for id in shown], most=12)
        return self._about(shown, f"{verdict}. {capitalised(facts)}.")

    def _fact(self, id: str, check: Check) -> str:
        name = self._names.full(id) if check.state else self._names.of(id)
        predicate = f"is {self._teller.state(id, check.state)}" if check.state else self._teller.where(id)
        return f"{name} {agreeing(name, predicate)}"

    def _none(self, query: Query, subject: Description) -> Reply:
        """Nothing fits. That answers "how many" and "is there", and for the rest says what there is instead."""
        holders = [id for r in subject.relations for id in self._settler.matches(r.other, plural=False)]
        if subject.sort == Sort.THING and not subject.noun and not subject.pronoun and (holders or subject.states):
            where = listed([*map(self._names.full, holders)], "or")
            return self._about(holders, "Nothing." if subject.states else f"There is nothing in or on {where}.")
        meant, _ = self._settler.lookup(subject)
        objection = objections.not_found(subject, meant, self._survey, list, lambda _: [])
        cause, near = objection.point.text.partition(" Shall I use")[0], objection.point.candidates
        text = _OPENINGS.get(query.topic, "") + cause
        if near and subject.sort != Sort.STOREY:
            text += f" I do know of {listed([*map(self._names.full, near)], most=4)}."
        return replace(self._about(near, text), missing=objection.missing if query.topic == Topic.WHERE else None)

    def _route(self, query: Query, ids: list[str]) -> Reply:
        scene, names = self._scene, self._names
        origins = self._settler.matches(query.origin, plural=False) if query.origin else []
        if query.origin and not origins:
            return self._none(query, query.origin)
        origin = next((id for id in origins if id not in scene.storeys), scene.robot.id)
        ends = rooms_for_storeys(scene, ids)
        end = self._settler.chooser.effort.nearest_first(ends, Need(Role.HOLDER, origin=origin))[0]
        started, path = time.perf_counter(), find_path(scene, origin, end)
        self._report("find_path", f"{names.short(origin)} to {names.short(end)}", f"{len(path or ())} places", started)
        if path is None:
            return self._about([end], f"There is no way to {names.full(end)} from {names.of(scene.place_of(origin))}.")
        nearest = f" That is the nearest of {number(len(ends))}." if len(ends) > 1 else ""
        return replace(self._about([end], self._teller.route(path) + nearest), route=path)

    def _of_the_plan(self, query: Query) -> str:
        plan = self._memory.plan
        if plan is None or not plan.steps:
            points = " ".join(point.text for point in self._memory.points)
            return points or "There are no steps to explain. Tell me what you would like done."
        lines = dict(enumerate((line for section in explain.outline(self._scene, plan) for line in section.lines), 1))
        if query.step is not None and query.step not in lines:
            return f"The plan has steps 1 to {len(lines)}."
        numbers = [query.step] if query.step is not None else self._asked_about(query, plan, lines)
        if query.subject and not numbers:
            return f"No step of the plan involves {query.subject.words}: nothing that you asked for needs it."
        gives_reasons = query.topic == Topic.WHY
        return "\n".join(f"{n}. {lines[n].text}.{f' {lines[n].reason}' if gives_reasons else ''}" for n in numbers)

    def _asked_about(self, query: Query, plan: Plan, lines: dict[int, explain.Line]) -> list[int]:
        """The lines that involve the subject, and of those the ones with the question's verb."""
        if not (ids := self._meant(query.subject) if query.subject else set()):
            return list(lines)
        steps = {index for index, step in enumerate(plan.steps) if not ids.isdisjoint(step.args[1:])}
        about = [n for n, line in lines.items() if not steps.isdisjoint(line.steps)]
        return [n for n in about if lines[n].text.split()[0].lower() in query.words.lower()] or about

    def _meant(self, subject: Description) -> set[str]:
        return set(rooms_for_storeys(self._scene, list(self._settler.lookup(subject)[1])))

    def _report(self, tool: str, arguments: str, result: str, started: float) -> None:
        self._context.emit(ToolCall(Agent.EXPLORER, tool, arguments, result, time.perf_counter() - started))

    def _about(self, ids: Sequence[str], text: str) -> Reply:
        highlight = tuple(id for id in ids[:_HIGHLIGHTED] if id not in self._scene.storeys)
        return Reply(Kind.ANSWER, text, highlight=highlight)


def capabilities() -> str:
    known = listed([process.name for process in processes()], "or", most=20)
    return (
        f"I can {SKILLS}: to {known} things. I can keep out of places, keep a hand free, and do things in the order "
        "that you say. Ask me where something is, how many there are, what is in it, whether it is on, or how to get "
        "there. Nothing moves until you approve the plan."
    )
