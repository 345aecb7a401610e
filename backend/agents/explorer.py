"""The Scene Explorer: finds what each description of a request means in the world model."""

import time
from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from backend.agents import abilities, features
from backend.agents.context import Context
from backend.agents.destinations import Destinations
from backend.agents.errands import Errand, Errands
from backend.agents.matching import tightest
from backend.agents.objections import Objection
from backend.agents.rewriting import descriptions
from backend.agents.salience import Salience
from backend.agents.settling import Need, Settler
from backend.agents.shared import Point, Referent, Role, SharedMemory
from backend.agents.survey import Survey
from backend.language.phrases import located
from backend.language.wording import STATES, capital, listed
from backend.messages.events import Agent, ToolCall
from backend.messages.goal import Atom, Not
from backend.messages.reply import Assumption
from backend.messages.request import (
    Check,
    Description,
    Limit,
    Link,
    Mention,
    Quantity,
    Query,
    Request,
    Restriction,
    Signal,
    Sort,
    Task,
)
from backend.world.routes import Router
from backend.world.search import SearchResult, semantic_search
from backend.world.taxonomy import taxonomy

_ABOUT_THINGS = (Limit.SPARE, Limit.LEAVE, Limit.KEEP)


class Bound(NamedTuple):
    """A restriction, with the things or places that it is about."""

    restriction: Restriction
    ids: tuple[str, ...] = ()


class Grounding(NamedTuple):
    """While there are `points`, the errands rest on the likeliest answers."""

    errands: list[Errand]
    bounds: list[Bound]
    points: list[Point]
    assumptions: list[Assumption]
    notes: list[str]
    bindings: tuple[Referent, ...]


class Explorer:
    def __init__(self, request: Request, memory: SharedMemory, survey: Survey, context: Context) -> None:
        self._request, self._survey, self._scene, self._context = request, survey, survey.scene, context
        self.salience = Salience(survey.matcher, memory.earlier, list(descriptions(request.statements)))
        self.settler = Settler(survey, self.salience, memory, self._suggest)
        self.settler.is_indifferent = Signal.CHOOSE in request.signals
        self._errands = Errands(
            request,
            survey,
            self.salience,
            self.settler,
            Destinations(request, memory, survey, self.salience, self.settler, context.recall),
        )
        self._truths: dict[Check, bool] = {}

    def ground(self, *, narrowly: bool = False) -> Grounding:
        """A place to avoid that could be several is all of them, unless that has been tried: then go `narrowly`."""
        restrictions = [statement for statement in self._request.statements if isinstance(statement, Restriction)]
        if any(r.limit == Limit.FREE_HAND and not r.implied for r in restrictions):
            restrictions = [r for r in restrictions if not (r.limit == Limit.FREE_HAND and r.implied)]
        self._foresee(restrictions)
        errands: list[Errand] = []
        bounds: list[Bound] = []
        try:
            for statement in self._request.statements:
                if isinstance(statement, Mention):
                    self.mention(statement)
                elif isinstance(statement, Query) and statement.subject:
                    self.mention(Mention(statement.subject, words=statement.words))
                elif isinstance(statement, Task) and self._applies(statement.when):
                    errands += self._errands.of(statement)
                elif isinstance(statement, Task):
                    self._mention_only(statement)
                elif isinstance(statement, Restriction) and statement.subject and statement.subject.pronoun:
                    bounds += self._bind(statement, narrowly)
                elif isinstance(statement, Restriction) and statement.subject and statement.subject.sort == Sort.PORTAL:
                    self.mention(Mention(statement.subject, words=statement.words))
            for restriction in restrictions:
                if not (restriction.subject and restriction.subject.pronoun):
                    bounds += self._bind(restriction, narrowly)
        finally:
            self._report()
        settler = self.settler
        named = Counter(
            id for slot, binding in settler.bindings.items() if not (slot.pronoun or slot.parts) for id in binding.ids
        )
        # What another description also means cannot be exchanged on this one's account.
        settler.assumptions = [replace(a, alternatives=()) if named[a.chosen] > 1 else a for a in settler.assumptions]
        others = {assumption.chosen: assumption.alternatives for assumption in settler.assumptions}
        bindings = tuple(replace(r, alternatives=others.get(r.ids[0], ())) for r in self.salience.referents)
        return Grounding(errands, bounds, settler.points, settler.assumptions, settler.notes, bindings)

    def mention(self, mention: Mention) -> None:
        """What is said of it in passing narrows it where the scene agrees, and is let go where it does not."""
        subject, claim = mention.subject, mention.claim
        if subject.sort == Sort.PERSON:
            place = claim.relation.other if claim and claim.relation else None
            return self.mention(Mention(place)) if place else None
        claimed, role = (
            with_claim(claim) if claim else subject,
            Role.MENTIONED if mention.words else Role.ANCHOR if mention.is_a_place else Role.ASIDE,
        )
        for attempt in dict.fromkeys((claimed, subject)):
            meant, fits = self.settler.lookup(attempt, Need())
            if fits:
                self.salience.note(meant, self.salience.recalled(tightest(fits, plural=True)), role)
                self._mention_the_load(meant, role)
                return None
            if claim and claim.relation and not claim.negated:
                break
        self._errands.unmet += [claimed] * (role == Role.MENTIONED)
        for relation in claimed.relations:
            self.mention(Mention(relation.other))
        return None

    def _mention_the_load(self, holder: Description, role: Role) -> None:
        """After "there is a fridge with a drink in it", it is the drink that gets fetched."""
        things = [self._scene.things.get(id) for id in self._survey.matcher.best(holder)[:1]]
        if role == Role.MENTIONED and things and not (things[0] and abilities.is_loose(things[0])):
            for relation in holder.relations:
                if (
                    relation.link == Link.WITH
                    and not relation.negated
                    and relation.other.sort == Sort.THING
                    and things[0]
                ):
                    self.mention(Mention(located(relation.other, Link.AT, holder), words=relation.other.words))

    def holds(self, check: Check) -> tuple[bool, list[str]]:
        """Whether the check is true, and of which things."""
        subject = check.subject
        is_one = subject.quantity == Quantity.THE and not subject.plural and (check.state or check.relation)
        stated = with_claim(replace(check, negated=False))
        if subject.parts:
            verdicts = [self.holds(replace(check, subject=part)) for part in subject.parts]
            return (any if subject.either else all)(v for v, _ in verdicts), [id for _, ids in verdicts for id in ids]
        meant, fits = self.settler.lookup(subject, Need())
        ids = tightest(fits, plural=True)
        satisfying = set(self.settler.lookup(stated, Need())[1])
        if is_one and (not ids or len({id in satisfying for id in self.salience.recalled(ids)}) > 1):
            ids = self.settler.settle(subject, Need(Role.MENTIONED))
        elif is_one:
            ids = self.salience.recalled(ids)
        true = [id for id in ids if id in satisfying]
        self.salience.note(
            replace(meant, quantity=Quantity.THE) if is_one else meant,
            (true if not check.negated else []) or ids,
            Role.MENTIONED,
        )
        enough = len(ids) if subject.quantity == Quantity.ALL and not subject.pronoun else subject.count or 1
        return (len(true) >= max(enough, 1)) != check.negated, true or ids

    def _applies(self, when: tuple[Check, ...]) -> bool:
        for check in when:
            plain = replace(check, negated=False)
            if plain not in self._truths:
                self._truths[plain], ids = self.holds(plain)
                self.settler.notes.append(self._finding(plain, self._truths[plain], ids))
            if self._truths[plain] == check.negated:
                return False
        return True

    def _finding(self, check: Check, is_true: bool, ids: list[str]) -> str:
        names = self._survey.names
        if not ids:
            return f"I checked: nothing fits “{check.subject.words}”."
        if check.state:
            state = check.state if is_true else check.state.opposite
            said = f"{'is' if len(ids) == 1 else 'are'} {STATES.get(state, state)}"
            return f"I checked: {listed([names.of(id) for id in ids], most=4)} {said}."
        return f"I checked: there is {listed([names.full(id) for id in ids], most=4)}."

    def _mention_only(self, task: Task) -> None:
        """A task that its condition rules out has still named things."""
        if task.theme and not task.theme.pronoun:
            self.mention(Mention(task.theme))

    def _foresee(self, restrictions: list[Restriction]) -> None:
        """Let the restrictions steer the choices that are left open."""
        matcher, avoided = self._survey.matcher, set[str]()
        for restriction in restrictions:
            subject = restriction.subject
            ids = matcher.best(subject) if subject and not subject.pronoun and not restriction.when else []
            if restriction.limit == Limit.AVOID and not restriction.implied:
                avoided.update(self._places(ids))
            elif restriction.limit in _ABOUT_THINGS:
                self.settler.spared.update(ids)
            self.settler.one_handed |= restriction.limit == Limit.FREE_HAND
        for rule in self._context.rules:
            match rule.condition:
                case Not(Atom("robotIsInSpace", (_, place))):
                    avoided.add(place)
        self.settler.router = Router(self._scene, frozenset(avoided))

    def _bind(self, restriction: Restriction, narrowly: bool) -> list[Bound]:
        subject, scene = restriction.subject, self._scene
        if not self._applies(restriction.when):
            return []
        if subject is None:
            return [Bound(restriction)]
        if subject.parts and not (subject.either and restriction.limit == Limit.PASS):
            return [
                bound for part in subject.parts for bound in self._bind(replace(restriction, subject=part), narrowly)
            ]
        if (
            subject.pronoun in ("it", "them", "one")
            and not (restriction.state or subject.attributes or subject.relations)
            and (place := self._place_before(subject))
        ):
            subject, restriction = place, replace(restriction, limit=Limit.AVOID, subject=place)
        need = self._need(restriction)
        meant, fits = self.settler.lookup(subject, need)
        ids = [id for id in tightest(fits, plural=True) if need.able(id)]
        if not ids and (restriction.implied or restriction.limit in _ABOUT_THINGS):
            self.settler.notes.append(f"Nothing in the scene fits “{subject.words}”, so I cannot be in its way.")
            return []
        is_one = subject.quantity in (Quantity.THE, Quantity.BARE) and not subject.plural
        if not ids or (narrowly and is_one and len(ids) > 1 and (meant.noun != "stairs" or meant.relations)):
            return self._bind_narrowly(restriction, subject, need, ids)
        if restriction.limit in _ABOUT_THINGS and is_one and restriction.state:
            ids = self.salience.recalled(ids)
        if restriction.limit == Limit.PASS and ids[0] not in scene.storeys:
            ids = (
                [id for id in ids if scene.storey_of(id) in self.salience.storeys()] or ids
                if meant.sort == Sort.SPACE
                else ids
            )
        self.salience.note(meant, ids, Role.MENTIONED)
        return [Bound(restriction, tuple(self._places(ids) if restriction.limit in (Limit.AVOID, Limit.PASS) else ids))]

    def _place_before(self, pronoun: Description) -> Description | None:
        """In "the door is wet, so don't use it", the door."""
        about = (s.theme if isinstance(s, Task) else s.subject for s in self._request.statements)
        before = [
            d
            for d in about
            if d and d.at < pronoun.at and (d.noun or d.ids) and (d.sort != Sort.THING or d.quantity != Quantity.ANY)
        ]
        return before[-1] if before and before[-1].sort in (Sort.SPACE, Sort.PORTAL) else None

    def _bind_narrowly(self, restriction: Restriction, subject: Description, need: Need, ids: list[str]) -> list[Bound]:
        here = [
            id for id in ids if id not in self._scene.storeys and self._scene.storey_of(id) in self.salience.storeys()
        ]
        if not 0 < len(here) < len(ids):
            try:
                here = self.settler.settle(subject, need)
            except Objection as objection:
                raise Objection(objection.point, doubtful=True) from None
        return [Bound(restriction, tuple(self._places(here)))]

    def _need(self, restriction: Restriction) -> Need:
        scene, state = self._scene, restriction.state
        if state:
            return Need(
                Role.MENTIONED, lambda id: abilities.can_be(scene, id, state), f"cannot be {STATES.get(state, state)}"
            )
        if restriction.limit in (Limit.SPARE, Limit.LEAVE):
            return Need(Role.MENTIONED, scene.things.__contains__)
        return Need(
            Role.MENTIONED, lambda id: id not in scene.things and bool(features.entity(scene, id)), "is not a place"
        )

    def _places(self, ids: list[str]) -> list[str]:
        """A storey stands for its rooms."""
        storeys = self._scene.storeys.keys() & ids
        rooms = [id for id, space in self._scene.spaces.items() if space.storey in storeys] if storeys else []
        return [*(id for id in ids if id not in storeys), *rooms]

    def _suggest(self, noun: str) -> list[str]:
        """Categories like one that the scene lacks. A language model may name some to search for."""
        things, advisor = self._scene.things, self._context.advisor
        is_strange = not taxonomy().lookup(noun)  # whoever knows the word "keys" does not want an umbrella
        kinds = advisor.kinds_like(noun) if advisor and is_strange else []
        found = [things[id].category for kind in kinds for id in self._search(kind).matches if id in things]
        return list(dict.fromkeys(found)) or list(self._search(noun).suggestions) * is_strange

    def _search(self, noun: str) -> SearchResult:
        started = time.perf_counter()
        result = semantic_search(self._context.world, noun)
        found = " ".join(result.hints) or f"{len(result.matches)} matches"
        self._context.emit(ToolCall(Agent.EXPLORER, "semantic_search", noun, found, time.perf_counter() - started))
        return result

    def _report(self) -> None:
        for slot, binding in self.settler.bindings.items():
            if slot.words and not slot.parts:
                found = capital(listed([self._survey.names.full(id) for id in binding.ids], most=4))
                is_open = any(point.slot == slot for point in self.settler.points)
                self._context.emit(ToolCall(Agent.EXPLORER, "resolve", slot.words, "Several fit" if is_open else found))


def with_claim(check: Check) -> Description:
    """The subject, narrowed to what the check says of it."""
    subject = check.subject
    if subject.parts:
        return replace(subject, parts=tuple(with_claim(replace(check, subject=part)) for part in subject.parts))
    states = (check.state.opposite if check.negated else check.state,) if check.state else ()
    relations = (replace(check.relation, negated=check.negated),) if check.relation else ()
    return replace(subject, states=subject.states + states, relations=subject.relations + relations)
