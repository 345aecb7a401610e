"""Answers to questions about the scene, the pending plan and the robot's abilities."""

import time
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from backend.agents import features, objections
from backend.agents.abilities import SKILLS
from backend.agents.context import Context
from backend.agents.describing import with_claim
from backend.agents.explorer import Explorer
from backend.agents.matching import tightest
from backend.agents.needs import Need
from backend.agents.shared import Role, SharedMemory
from backend.agents.survey import Survey
from backend.language.wording import STATES, agreeing, capital, counted, listed, number
from backend.messages.events import Agent, ToolCall
from backend.messages.reply import Kind, Missing, Reply
from backend.messages.request import Check, Description, Link, Quantity, Query, Sort, State, Topic
from backend.messages.scene import Affordance
from backend.planning import explain
from backend.world.processes import processes
from backend.world.routes import find_path
from backend.world.taxonomy import singular

_LISTED = 25
_HIGHLIGHTED = 200


class Answerer:
    def __init__(self, explorer: Explorer, memory: SharedMemory, survey: Survey, context: Context) -> None:
        self._explorer, self._memory, self._survey, self._context = explorer, memory, survey, context
        self._scene, self._names = survey.scene, survey.names

    def answer(self, query: Query) -> Reply:
        match query.topic:
            case Topic.ABILITIES:
                return Reply(Kind.ANSWER, capabilities())
            case Topic.LOAD:
                held = list(dict.fromkeys(hand.holds for hand in self._scene.robot.hands if hand.holds))
                return self._about(
                    held, f"I am holding {listed([*map(self._names.of, held)])}." if held else "My hands are empty."
                )
            case Topic.PLAN | Topic.WHY:
                return self._of_the_plan(query)
        subject = query.subject or Description()
        if subject.sort == Sort.ROBOT:
            place = self._scene.robot.place
            return self._about(
                [place], f"I am {'in' if place in self._scene.spaces else 'at'} {self._names.full(place)}."
            )
        if subject.sort == Sort.PERSON:
            return Reply(Kind.ANSWER, "I do not keep track of where people are.")
        if subject.parts and query.topic != Topic.LIST:
            parts = [
                self.answer(replace(query, subject=part, check=query.check and replace(query.check, subject=part)))
                for part in subject.parts
            ]
            return self._about([id for part in parts for id in part.highlight], " ".join(part.text for part in parts))
        ids = self._find(subject, query.topic)
        if not ids:
            return self._none(query, subject)
        self._explorer.salience.note(subject, ids, Role.THEME if len(ids) == 1 else Role.MENTIONED)
        if query.topic == Topic.ROUTE:
            return self._route(query, ids)
        if query.topic == Topic.WHETHER and query.check:
            return self._whether(query.check, ids)
        return self._about(ids, self._told(query.topic, subject, ids))

    def _find(self, subject: Description, topic: Topic) -> list[str]:
        started = time.perf_counter()
        fits = self._explorer.settler.lookup(subject, Need())[1]
        is_contents = not subject.noun and any(
            r.link == Link.IN and r.other.sort == Sort.THING for r in subject.relations
        )
        ids = tightest(fits, plural=subject.plural or topic != Topic.WHERE or subject.quantity != Quantity.THE)
        if is_contents:
            ids += [inner for id in ids for inner in self._scene.contents(id)]
        self._context.emit(
            ToolCall(Agent.EXPLORER, "resolve", subject.words, f"{len(ids)} found", time.perf_counter() - started)
        )
        return ids

    def _told(self, topic: Topic, subject: Description, ids: list[str]) -> str:
        names = self._names
        if topic == Topic.COUNT:
            noun = (
                singular(subject.noun)
                if subject.noun
                else "floor"
                if subject.sort == Sort.STOREY
                else "room"
                if subject.sort == Sort.SPACE
                else "thing"
            )
            figure = f" ({len(ids)})" if number(len(ids)).isalpha() else ""
            return f"There {'is' if len(ids) == 1 else 'are'} {counted(len(ids), noun)}{figure}: {self._enumerated(ids, subject)}."
        if topic == Topic.LIST:
            return f"{capital(self._enumerated(ids, subject))}."
        say = {Topic.WHERE: self._where, Topic.STATE: self._state, Topic.OWNER: self._owner}.get(topic, self._looks)
        lines = [
            f"{capital(names.of(id) if len(ids) == 1 or topic == Topic.WHERE else names.full(id))} {agreeing(names.of(id), say(id))}."
            for id in ids[:_LISTED]
        ]
        return "\n".join([*lines, *([f"There are {len(ids) - _LISTED:,} more."] if len(ids) > _LISTED else [])])

    def _enumerated(self, ids: Sequence[str], subject: Description) -> str:
        things = self._scene.things
        if len(ids) > _LISTED and all(id in things for id in ids):
            kinds = Counter(things[id].category for id in ids)
            if len(kinds) > 1:
                return listed([counted(count, kind) for kind, count in kinds.most_common()], most=3 * _LISTED)
        if (
            len(ids) > 1
            and all(id in things for id in ids)
            and len({(things[id].parent, things[id].placement) for id in ids}) == 1
        ):
            return f"{listed([*map(self._names.of, ids)], most=_LISTED)}, all {self._names.where(ids[0])}"
        return listed([self._with_colour(id) if subject.rank else self._names.full(id) for id in ids], most=_LISTED)

    def _with_colour(self, id: str) -> str:
        return f"{self._names.full(id)}, {self._steps_away(id)}"

    def _steps_away(self, id: str) -> str:
        rooms = [
            place for place in find_path(self._scene, self._scene.robot.id, id) or () if place in self._scene.spaces
        ]
        return (
            "in this room"
            if len(rooms) == 1
            else f"{counted(len(rooms) - 1, 'room')} away"
            if rooms
            else "which I cannot reach"
        )

    def _where(self, id: str) -> str:
        scene, names = self._scene, self._names
        if id in scene.things:
            storey = names.of(scene.storey_of(id))
            return f"is {names.where(id)}" + (
                f", on {storey}"
                if len(scene.storeys) > 1 and names.short(scene.storey_of(id)) not in names.where(id)
                else ""
            )
        if id in scene.storeys:
            return f"is floor {list(scene.storeys).index(id) + 1} of {len(scene.storeys)}, counting from the bottom"
        near = [space for portal in scene.portals_of(id) for space in portal.spaces if space != id]
        return f"is on {names.of(scene.storey_of(id))}" + (
            f", next to {listed([*map(names.of, near)])}" if near else ""
        )

    def _state(self, id: str) -> str:
        thing, states = self._scene.things.get(id), []
        if id in self._scene.portals or (thing and features.can_open(thing)):
            states.append(self._actual(id, State.OPEN))
        if thing and Affordance.SWITCHABLE in thing.affordances:
            states.append(self._actual(id, State.ON))
        return f"is {listed(states)}" if states else "has no switch and does not open"

    def _actual(self, id: str, state: State) -> str:
        actual = state if features.is_in_state(self._scene, id, state) else state.opposite
        return STATES.get(actual, actual)

    def _owner(self, id: str) -> str:
        owner = getattr(features.entity(self._scene, id), "owner", "")
        return f"belongs to {owner}" if owner else "has no owner that I know of"

    def _looks(self, id: str) -> str:
        thing = self._scene.things.get(id)
        known = (
            [thing.colour, thing.material and f"made of {thing.material}", thing.owner and f"{thing.owner}'s"]
            if thing
            else []
        )
        return f"is {listed([*filter(None, known)])}; it {self._where(id)}" if any(known) else self._where(id)

    def _whether(self, check: Check, ids: list[str]) -> Reply:
        if not check.state and not check.relation:
            return self._about(ids, f"Yes: {self._enumerated(ids, check.subject)}.")
        true = set(self._explorer.settler.lookup(with_claim(check), Need())[1]).intersection(ids)
        is_each = check.subject.quantity in (Quantity.ALL, Quantity.THE)
        verdict = (
            "No"
            if not true
            else "Yes"
            if len(true) == len(ids) or not is_each
            else "Not all"
            if check.subject.plural
            else "That depends which"
        )
        shown = sorted(ids, key=lambda id: id not in true) if is_each or not true else [id for id in ids if id in true]
        if state := check.state:
            facts = [f"{self._names.full(id)} is {self._actual(id, state)}" for id in shown]
        else:
            facts = [f"{self._names.of(id)} {self._where(id)}" for id in shown]
        return self._about(shown, f"{verdict}. {capital(listed(facts, most=12))}.")

    def _none(self, query: Query, subject: Description) -> Reply:
        """Nothing fits. That answers "how many" and "is there", and for the rest says what there is instead."""
        holders = [
            id for r in subject.relations for id in tightest(self._explorer.settler.lookup(r.other, Need())[1], False)
        ]
        if not subject.noun and not subject.pronoun and subject.sort == Sort.THING and (holders or subject.states):
            return self._about(
                holders,
                "Nothing."
                + (
                    f" There is nothing there at {listed([*map(self._names.full, holders)], 'or')}."
                    if holders and not subject.states
                    else ""
                ),
            )
        objection = objections.not_found(
            subject, self._explorer.settler.lookup(subject, Need())[0], self._survey, list, lambda _: []
        )
        cause, near = objection.point.text.partition(" Shall I use")[0], objection.point.candidates
        opening = {Topic.COUNT: "None (0). ", Topic.WHETHER: "No. ", Topic.LIST: "None. "}.get(query.topic, "")
        instead = (
            f" I do know of {listed([*map(self._names.full, near)], most=4)}."
            if near and subject.sort != Sort.STOREY
            else ""
        )
        missing: Missing | None = objection.missing if query.topic == Topic.WHERE else None
        return replace(self._about(near, opening + cause + instead), missing=missing)

    def _route(self, query: Query, ids: list[str]) -> Reply:
        scene, names, settler = self._scene, self._names, self._explorer.settler
        origins = tightest(settler.lookup(query.origin, Need())[1], plural=False) if query.origin else [scene.robot.id]
        if query.origin and not origins:
            return self._none(query, query.origin)
        ends = [
            end
            for id in ids
            for end in ([s for s in scene.spaces if scene.spaces[s].storey == id] if id in scene.storeys else [id])
        ]
        origin = next((id for id in origins if id not in scene.storeys), scene.robot.id)
        end = settler.chooser.effort.nearest_first(ends, Need(Role.HOLDER, origin=origin))[0]
        started, path = time.perf_counter(), find_path(scene, origin, end)
        self._context.emit(
            ToolCall(
                Agent.EXPLORER,
                "find_path",
                f"{names.short(origin)} to {names.short(end)}",
                f"{len(path or ())} places",
                time.perf_counter() - started,
            )
        )
        if path is None:
            return self._about([end], f"There is no way to {names.full(end)} from {names.of(scene.place_of(origin))}.")
        legs = [self._leg(place) for place in path[1:]]
        text = (
            f"From {names.of(path[0])}: {', '.join(legs)}."
            if legs
            else f"No distance at all: that is in {names.of(path[0])}."
        )
        nearest = f" That is the nearest of {number(len(ends))}." if len(ends) > 1 else ""
        return replace(self._about([end], text + nearest), route=path)

    def _leg(self, place: str) -> str:
        portal = self._scene.portals.get(place)
        if portal is None:
            return f"to {self._names.of(place)}"
        return {"Stairs": "by the stairs", "Opening": "straight through"}.get(
            portal.kind
        ) or f"through the {'' if portal.is_open else 'closed '}door"

    def _of_the_plan(self, query: Query) -> Reply:
        plan, scene = self._memory.plan, self._scene
        if plan is None or not plan.steps:
            points = " ".join(point.text for point in self._memory.points)
            return Reply(Kind.ANSWER, points or "There are no steps to explain. Tell me what you would like done.")
        lines = list(enumerate((line for section in explain.outline(scene, plan) for line in section.lines), 1))
        if query.step is not None:
            if not 0 < query.step <= len(lines):
                return Reply(Kind.ANSWER, f"The plan has steps 1 to {len(lines)}.")
            lines = [lines[query.step - 1]]
        elif query.subject and (ids := set(self._explorer.settler.lookup(query.subject, Need())[1])):
            about = [
                (n, line)
                for n, line in lines
                if any(ids.intersection(plan.steps[index].args[1:]) for index in line.steps)
            ]
            said = [(n, line) for n, line in about if line.text.split()[0].lower() in query.words.lower()]
            if not (lines := said or about):
                return Reply(
                    Kind.ANSWER,
                    f"No step of the plan involves {query.subject.words}: nothing that you asked for needs it.",
                )
        reasons = query.topic == Topic.WHY
        return Reply(Kind.ANSWER, "\n".join(f"{n}. {line.text}.{f' {line.reason}' * reasons}" for n, line in lines))

    def _about(self, ids: Sequence[str], text: str) -> Reply:
        return Reply(
            Kind.ANSWER, text, highlight=tuple(id for id in ids[:_HIGHLIGHTED] if id not in self._scene.storeys)
        )


def capabilities() -> str:
    known = listed([process.name for process in processes()], "or", most=20)
    return (
        f"I can {SKILLS}: to {known} things. I can keep out of places, keep a hand free, and do things in the order "
        "that you say. Ask me where something is, how many there are, what is in it, whether it is on, or how to get "
        "there. Nothing moves until you approve the plan."
    )
