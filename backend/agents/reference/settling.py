"""From one description to what it means: look it up in the conversation, object if nothing will do, and choose."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from backend.agents import describing
from backend.agents.describing import is_a_number, is_several, is_unresolved, is_vague, kind_of, locations
from backend.agents.dialogue import objections
from backend.agents.lookup.features import UNCHECKED
from backend.agents.lookup.matching import Matcher, tightest
from backend.agents.lookup.relating import Fits
from backend.agents.reference.anaphora import Resolver, loosened
from backend.agents.reference.choosing import Chooser
from backend.agents.reference.needs import Need
from backend.agents.reference.salience import Salience
from backend.agents.rewriting import descriptions
from backend.agents.shared import Referent, Role, SharedMemory
from backend.agents.survey import Survey
from backend.language.wording import listed
from backend.messages.request import Description, Quantity, Request, Sort, State


class Settler:
    """`suggest` gives categories like a noun that the scene lacks."""

    def __init__(self, request: Request, memory: SharedMemory, survey: Survey, suggest: objections.Suggest) -> None:
        self._survey, self._suggest = survey, suggest
        self.salience = Salience(survey.matcher, memory.earlier)
        self.chooser = Chooser(request, memory, survey, self.salience)
        self._resolver = Resolver(self.salience, survey.matcher, list(descriptions(request.statements)))
        self.later: Matcher | None = None  # the scene as the tasks so far will leave it
        self.notes: list[str] = []
        self.bindings: dict[Description, Referent] = {}

    def settle(self, slot: Description, need: Need, meant: Description | None = None) -> list[str]:
        """`meant` is the slot with whatever the task adds to it."""
        if slot in self.bindings:
            return list(self.bindings[slot].ids)
        meant = meant or slot
        if meant.parts:
            ids = self._either(meant, need) if meant.either else self._every_part(meant, need)
            self.salience.join(meant, ids, need.role)
        elif need.role == Role.THEME and len(items := self._resolver.loose_list(meant, need)) > 1:
            ids = self._each(items, need)
            self.salience.join(replace(slot, parts=tuple(item for item, _ in items)), ids, need.role)
        else:
            ids = self._chosen(slot, need, meant)
        self.bindings[slot] = Referent(slot, tuple(ids), need.role)
        return ids

    def lookup(self, slot: Description, need: Need | None = None) -> tuple[Description, Fits]:
        """What the slot means in the conversation, and all that fit it."""
        meant = self._resolver.resolved(slot, need or Need())
        if is_unresolved(meant):
            return meant, {}
        readings = [meant, loosened(meant)]
        if any(relation.other.pronoun == "there" for relation in slot.relations):
            readings.insert(0, self._resolver.resolved(describing.in_the_room_with(slot), need))
        for reading in readings:
            if fits := self._survey.matcher.find(reading) or (self.later and self.later.find(reading)):
                return reading, fits | self._as_changed(reading)
        return readings[-1], {}

    def matches(self, slot: Description, need: Need | None = None, *, plural: bool = True) -> list[str]:
        """The closest of those that fit."""
        return tightest(self.lookup(slot, need)[1], plural)

    def candidates(self, slot: Description, need: Need, meant: Description | None = None) -> tuple[Description, Fits]:
        """As `lookup`, but only those that are able. Objects if there are none."""
        meant, fits = self.lookup(meant or slot, need)
        if need.role == Role.THEME:
            self._require_a_theme(slot, meant, need)
        if need.role == Role.THEME and not meant.noun and not meant.ids and is_several(meant):
            fits = {id: fit for id, fit in fits.items() if fit < UNCHECKED}  # "the red things" must be known to be red
        if not fits:
            raise self._not_found(slot, meant, need)
        able = {id: looseness for id, looseness in fits.items() if need.able(id)}
        closest = tightest(fits, plural=True)
        if not able or (able.keys().isdisjoint(closest) and min(able.values()) >= UNCHECKED):
            kin = self._survey.lenient.find(kind_of(meant)) if meant.noun else {}
            raise objections.unable(slot, closest, need.why_not, self._survey, self._serving(need, kin))
        self._require_the_exceptions(slot if meant.excepting else meant, tightest(able, plural=True))
        return meant, able

    def _not_found(self, slot: Description, meant: Description, need: Need) -> objections.Objection:
        objection = objections.not_found(slot, meant, self._survey, partial(self._serving, need), self._suggest)
        # What a pronoun stands for was said in passing, and may have been misremembered or misread.
        if objection.point.default and any(d.pronoun for d in descriptions(slot)):
            objection.doubtful = True
        return objection

    def _serving(self, need: Need, ids: Iterable[str]) -> list[str]:
        """Those that are able, nearest first."""
        return self.chooser.effort.nearest_first([id for id in ids if need.able(id)], need)

    def _chosen(self, slot: Description, need: Need, meant: Description) -> list[str]:
        """For a description that is no list."""
        meant, fits = self.candidates(slot, need, self._share_of(meant))
        ids = self.chooser.choose(slot, meant, self._still_there(meant, fits), need)
        self._note_unchecked(slot, ids, fits)
        self.salience.note(meant, ids, need.role)
        if need.role == Role.THEME:
            self._note_the_exceptions(meant)
        return ids

    def _note_the_exceptions(self, meant: Description) -> None:
        matcher = self._survey.matcher
        for excepted in meant.excepting:
            left_out = matcher.within(excepted, matcher.find(replace(meant, excepting=())))
            self.salience.note(excepted, left_out, Role.EXCEPTED)

    def _as_changed(self, reading: Description) -> Fits:
        """After its fruit has been taken out, a bowl is "the empty bowl"."""
        if self.later is None or State.EMPTY not in reading.states:
            return {}
        return {id: fit for id, fit in self.later.find(reading).items() if self.salience.named([id])}

    def _share_of(self, whole: Description) -> Description:
        """Of four chairs, "all but one" is any three and "half" is any two."""
        some = [it for it in whole.excepting if is_a_number(it)]
        if not some and whole.rank != "half":
            return whole
        every = replace(whole, rank="", excepting=tuple(it for it in whole.excepting if it not in some))
        total = len(self.matches(every))
        count = total - (some[0].count or 1) if some else total // 2
        return replace(every, quantity=Quantity.ANY, count=count) if count > 0 else whole

    def _require_a_theme(self, slot: Description, meant: Description, need: Need) -> None:
        if meant.sort in (Sort.PERSON, Sort.ROBOT):
            raise objections.not_a_thing(slot)
        is_everything = need.everywhere and meant.quantity == Quantity.ALL  # "turn everything off"
        is_bounded = meant.quantity != Quantity.ANY and (is_everything or meant.private or self.salience.rooms)
        if is_vague(meant) and not is_bounded:
            raise objections.too_vague(slot)

    def _require_the_exceptions(self, slot: Description, ids: list[str]) -> None:
        """An exception that fits nothing may be the operator's word for one of the things about to be taken."""
        matcher = self._survey.matcher
        kind = matcher.find(kind_of(slot)) if slot.noun else self._survey.scene.things
        for excepted in slot.excepting:
            is_elsewhere = (excepted.noun or excepted.ids) and matcher.find(excepted)
            if not is_elsewhere and not matcher.excepted(excepted, dict.fromkeys((*ids, *kind))):
                raise objections.idle_exception(slot, excepted, ids, self._survey)

    def _still_there(self, meant: Description, fits: Fits) -> Fits:
        """Once the iron has been taken from the sink, it is not among "the things in the sink"."""
        if self.later and locations(meant) and not meant.ids and is_several(meant):
            later = self.later.find(meant)
            return {id: looseness for id, looseness in fits.items() if id in later} or fits
        return fits

    def _every_part(self, whole: Description, need: Need) -> list[str]:
        return self._each(zip(whole.parts, self._resolver.together(whole).parts, strict=True), need)

    def _each(self, items: Iterable[tuple[Description, Description | None]], need: Need) -> list[str]:
        found: list[str] = []
        not_yet = need._replace(useful=lambda id: need.useful(id) and id not in found)
        for slot, meant in items:
            found.extend(self.settle(slot, not_yet, meant))
        return list(dict.fromkeys(found))

    def _either(self, slot: Description, need: Need) -> list[str]:
        ids = [id for part in slot.parts for id in self.matches(part, need, plural=False) if need.able(id)]
        return self.chooser.pick(slot, ids, 1, need) if ids else self.settle(slot.parts[0], need)

    def _note_unchecked(self, slot: Description, ids: list[str], fits: Fits) -> None:
        if (slot.private and len(fits) == 1) or any(fits.get(id, 0) >= UNCHECKED for id in ids):
            found = listed([self._survey.names.of(id) for id in ids])
            self.notes.append(f"The scene cannot confirm all of “{slot.words}”; I took it to be {found}.")
