"""The Scene Explorer: finds what each description of a request means in the world model."""

import time
from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from backend.agents.context import Context
from backend.agents.describing import AREAS, anchors, is_one, is_plain, is_that_room, short_name, with_claim
from backend.agents.grounding.agenda import Agenda, Errand
from backend.agents.grounding.bounds import Binder, Bound, leans_on_what_precedes
from backend.agents.grounding.checking import Checker
from backend.agents.grounding.destinations import Destinations
from backend.agents.grounding.errands import Errands
from backend.agents.lookup import abilities
from backend.agents.lookup.matching import tightest
from backend.agents.reference.settling import Settler
from backend.agents.rewriting import descriptions
from backend.agents.shared import Point, Referent, Role, SharedMemory
from backend.agents.survey import Survey
from backend.language.grammar.unification import located
from backend.language.wording import listed
from backend.messages.events import Agent, ToolCall
from backend.messages.reply import Assumption
from backend.messages.request import (
    ME,
    Description,
    Limit,
    Link,
    Mention,
    Query,
    Relation,
    Request,
    Restriction,
    Sort,
    Statement,
    Task,
)
from backend.world.prose import capitalised
from backend.world.search import SearchResult, semantic_search
from backend.world.taxonomy import taxonomy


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
        self.settler = Settler(request, memory, survey, self._suggest)
        self.salience = self.settler.salience
        self._agenda, self._checker = Agenda(request, survey, self.settler), Checker(self.settler, survey)
        self._errands = Errands(self._agenda, Destinations(self._agenda, memory, context.recall))

    def ground(self, *, narrowly: bool = False) -> Grounding:
        """Statements are read in order. Restrictions come last, when the tasks have shown which rooms are at hand."""
        restrictions = _binding(self._request.all(Restriction))
        binder = Binder(self._request, self._survey, self.settler, narrowly=narrowly)
        binder.foresee(restrictions, self._context.rules)
        bounds: list[Bound] = []
        try:
            for statement in self._request.statements:
                if isinstance(statement, Restriction) and leans_on_what_precedes(statement):
                    if self._checker.applies(statement.when):
                        bounds += binder.bind(statement)
                else:
                    self._read(statement)
            self._errands.require_empty_hands()
            for restriction in restrictions:
                if not leans_on_what_precedes(restriction) and self._checker.applies(restriction.when):
                    bounds += binder.bind(restriction)
        finally:
            self._report()
        return self._grounding(bounds)

    def mention(self, mention: Mention) -> None:
        """What is said of it in passing narrows it where the scene agrees, and is let go where it does not."""
        subject, claim = _apart_from_people(mention.subject), mention.claim
        if subject.sort == Sort.PERSON:
            self._mention_a_person(subject, (claim.relation,) if claim and claim.relation else subject.relations)
            return
        role = _role(mention)
        claimed = with_claim(replace(claim, subject=subject)) if claim else subject
        # Where there is something to do, a wrong place must come to light.
        is_placed = claim and claim.relation and not claim.negated and self._request.tasks
        if self._noted(claimed, role) or (not is_placed and self._noted(subject, role)):
            return
        if role != Role.ANCHOR or claimed.sort in AREAS:
            self._agenda.unmet.append(Referent(claimed, (), role))
        for relation in claimed.relations:
            self.mention(Mention(relation.other))

    def _mention_a_person(self, person: Description, whereabouts: tuple[Relation, ...]) -> None:
        """As in "Grandma is in the study"."""
        for relation in whereabouts:
            self.mention(Mention(relation.other, is_a_place=relation.link in (Link.ON, Link.AT)))
            if person.owner != ME:
                self.salience.haunts[short_name(person.owner)] = tuple(self.settler.matches(relation.other))

    def _read(self, statement: Statement) -> None:
        match statement:
            case Mention():
                self.mention(statement)
            case Task() if self._checker.applies(statement.when):
                self._errands.add(statement)
            case Task(theme=Description(pronoun="") as theme):  # its condition rules it out, but it has named things
                self.mention(Mention(theme))
            case Task(target=Relation(other=Description(pronoun="") as place)):
                self.mention(Mention(place))
            case Query(subject=Description() as subject):
                self.mention(Mention(subject, words=statement.words))
            case Restriction(subject=Description() as subject):
                self._note_the_restricted(statement, subject)

    def _note_the_restricted(self, restriction: Restriction, subject: Description) -> None:
        """It is bound last, but the words after it may refer to what it names."""
        if subject.sort == Sort.PORTAL:
            self.mention(Mention(subject, words=restriction.words))
        elif subject.sort in (Sort.SPACE, Sort.GROUND):
            self.salience.restricted = tuple(self.settler.matches(subject))
            may_be_entered = restriction.limit == Limit.PASS or restriction.implied
            if self._is_taken_up(subject) or (may_be_entered and self._is_leant_on(subject)):
                self._noted(subject, Role.ASIDE)
        elif subject.sort == Sort.THING and (restriction.state or self._is_taken_up(subject)):
            self._noted(subject, Role.ASIDE)

    def _is_taken_up(self, subject: Description) -> bool:
        """Only a pronoun may mean what a restriction has named: "the table" is rather another one."""
        later = [task.theme for task in self._request.tasks if task.theme and task.theme.at > subject.at][:1]
        said = later if subject.sort == Sort.THING else [anchor for theme in later for anchor in anchors(theme)]
        return any(description.pronoun in ("it", "them") for description in said)

    def _is_leant_on(self, room: Description) -> bool:
        """As in "go through the hall and switch on the lamp there"."""
        later = [task for task in self._request.tasks if task.theme and task.theme.at > room.at][:1]
        return any(said.pronoun in ("there", "its") or is_that_room(said) for said in descriptions(later))

    def _noted(self, description: Description, role: Role) -> bool:
        """Remembers what fits it, and says whether anything does."""
        meant, fits = self.settler.lookup(description)
        if not fits:
            return False
        best = self._survey.matcher.best
        ids = (best(meant) if meant.parts else []) or tightest(fits, plural=not is_one(meant))
        ids = ids if meant.parts or meant.ids else self.salience.recalled(ids)
        lists = (r.ids for r in self.salience.referents[-1:] if r.description.parts)
        if meant.plural and is_plain(meant) and any(set(ids) < set(items) for items in lists):
            role = Role.ASIDE  # "I left the beef and the cream out when I unpacked the groceries"
        self.salience.company += [Referent(part, tuple(best(part) or ids), Role.ASIDE) for part in meant.parts]
        self.salience.note(meant, ids, role)
        if role == Role.MENTIONED:
            self._mention_the_load(meant)
        return True

    def _mention_the_load(self, holder: Description) -> None:
        """After "there is a fridge with a drink in it", it is the drink that gets fetched."""
        ids = self._survey.matcher.best(holder)
        thing = self._scene.things.get(ids[0]) if ids else None
        if thing is None or abilities.is_loose(thing):
            return
        for relation in holder.relations:
            if relation.link == Link.WITH and not relation.negated and relation.other.sort == Sort.THING:
                self.mention(Mention(located(relation.other, Link.AT, holder), words=relation.other.words))

    def _grounding(self, bounds: list[Bound]) -> Grounding:
        settler, chooser = self.settler, self.settler.chooser
        said = (binding for slot, binding in settler.bindings.items() if not (slot.pronoun or slot.parts))
        times = Counter(id for binding in said for id in binding.ids)
        # What another description also means cannot be exchanged on this one's account.
        assumptions = [replace(a, alternatives=()) if times[a.chosen] > 1 else a for a in chooser.assumptions]
        others = {assumption.chosen: assumption.alternatives for assumption in assumptions}
        bindings = tuple(replace(r, alternatives=others.get(r.ids[0], ())) for r in self.salience.referents)
        return Grounding(self._agenda.errands, bounds, chooser.points, assumptions, settler.notes, bindings)

    def _suggest(self, noun: str) -> list[str]:
        """Categories like one that the scene lacks. A language model may name some to search for."""
        if taxonomy().lookup(noun):  # whoever knows the word "keys" does not want an umbrella
            self._search(noun)
            return []
        things, advisor = self._scene.things, self._context.advisor
        kinds = advisor.kinds_like(noun) if advisor else []
        found = [things[id].category for kind in kinds for id in self._search(kind).matches if id in things]
        return list(dict.fromkeys(found or self._search(noun).suggestions))

    def _search(self, noun: str) -> SearchResult:
        started = time.perf_counter()
        result = semantic_search(self._context.world, noun)
        found = " ".join(result.hints) or f"{len(result.matches)} matches"
        self._context.emit(ToolCall(Agent.EXPLORER, "semantic_search", noun, found, time.perf_counter() - started))
        return result

    def _report(self) -> None:
        asked = {point.slot for point in self.settler.chooser.points}
        for slot, binding in self.settler.bindings.items():
            if slot.words and not slot.parts:
                found = capitalised(listed([self._survey.names.full(id) for id in binding.ids], most=4))
                outcome = "Several fit" if slot in asked else found
                self._context.emit(ToolCall(Agent.EXPLORER, "resolve", slot.words, outcome))


def _role(mention: Mention) -> Role:
    if mention.words:
        return Role.MENTIONED
    return Role.ANCHOR if mention.is_a_place else Role.ASIDE


def _apart_from_people(subject: Description) -> Description:
    """The scene does not hold where anybody is, so "behind me" narrows nothing."""
    return replace(subject, relations=tuple(r for r in subject.relations if r.other.sort != Sort.PERSON))


def _binding(restrictions: list[Restriction]) -> list[Restriction]:
    """An order about the hands overrides what a remark about them implied."""
    hands = [restriction for restriction in restrictions if restriction.limit == Limit.FREE_HAND]
    is_ordered = any(not restriction.implied for restriction in hands)
    return [r for r in restrictions if not (is_ordered and r in hands and r.implied)]
