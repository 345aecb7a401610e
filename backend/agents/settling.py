"""Deciding what one description means: take the only match, take the cheapest where any will do, or ask."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from backend.agents import asking, objections
from backend.agents.features import UNCHECKED
from backend.agents.matching import Matcher, is_unresolved, tightest
from backend.agents.salience import Salience, Suits, loosened
from backend.agents.shared import Point, Referent, Role, SharedMemory
from backend.agents.survey import Survey
from backend.language.wording import listed
from backend.messages.reply import Assumption
from backend.messages.request import ME, Description, Link, Quantity, Sort
from backend.messages.scene import Affordance
from backend.world.routes import Router
from backend.world.taxonomy import singular, taxonomy

_ALTERNATIVES = 8
_FAR = 10**6


class Need(NamedTuple):
    """What the rest of the request asks of a description's match."""

    role: Role = Role.THEME
    able: Suits = lambda _id: True  # one that is not is no use at all
    why_not: str = ""  # of one that is not able: "is fixed in place"
    useful: Suits = lambda _id: True  # one that is not (being already so) is meant only if no other can be
    origin: str = ""  # nearness is measured from here, or from the robot
    onward: str = ""  # and on to here
    holders_first: bool = False  # for "it"
    everywhere: bool = False  # a plural takes in all rooms without asking


class Settler:
    """Where it must ask, it notes the point and goes on with the likeliest match, so that one message asks everything."""

    def __init__(
        self, survey: Survey, salience: Salience, memory: SharedMemory, suggest: Callable[[str], list[str]]
    ) -> None:
        self._survey, self._scene, self._names = survey, survey.scene, survey.names
        self._salience, self._memory, self._suggest = salience, memory, suggest
        self.router = Router(survey.scene)
        self.one_handed = False
        self.is_indifferent = False  # "any will do"
        self.spared: set[str] = set()
        self.later: Matcher | None = None  # the scene as the tasks so far will leave it
        self.points: list[Point] = []
        self.assumptions: list[Assumption] = []
        self.notes: list[str] = []
        self.bindings: dict[Description, Referent] = {}

    def settle(self, slot: Description, need: Need, meant: Description | None = None) -> list[str]:
        """`meant` is the slot with whatever the task adds to it."""
        if slot in self.bindings:
            return list(self.bindings[slot].ids)
        if slot.parts:
            ids = self._settle_parts(slot, need)
        else:
            meant, fits = self.candidates(slot, need, meant)
            ids = self._choose(slot, meant, fits, need)
            self._note_unchecked(slot, ids, fits)
        self.bindings[slot] = Referent(slot, tuple(ids), need.role)
        (self._salience.join if slot.parts else self._salience.note)(meant or slot, ids, need.role)
        return ids

    def lookup(
        self, slot: Description, need: Need, meant: Description | None = None
    ) -> tuple[Description, dict[str, int]]:
        """What the slot means in the conversation, and all that fit it."""
        matcher = self._survey.matcher
        meant = self._salience.resolved(meant or slot, need.able, need.holders_first)
        if is_unresolved(meant):
            return meant, {}
        for attempt in (meant, loosened(meant)):
            if fits := matcher.find(attempt) or (self.later and self.later.find(attempt)):
                return attempt, fits
        return loosened(meant), {}

    def candidates(
        self, slot: Description, need: Need, meant: Description | None = None
    ) -> tuple[Description, dict[str, int]]:
        """As `lookup`, but only those that are able. Objects if there are none."""
        meant, fits = self.lookup(slot, need, meant)

        def rank(ids: Sequence[str]) -> list[str]:
            return self.nearest_first([id for id in ids if need.able(id)], need)

        if not fits:
            raise objections.not_found(slot, meant, self._survey, rank, self._suggest)
        able = {id: looseness for id, looseness in fits.items() if need.able(id)}
        closest = tightest(fits, plural=True)
        if not able or (able.keys().isdisjoint(closest) and min(able.values()) >= UNCHECKED):
            kin = (
                self._survey.lenient.find(Description(slot.words, sort=meant.sort, noun=meant.noun))
                if meant.noun
                else {}
            )
            raise objections.unable(slot, closest, need.why_not, self._survey, rank(list(kin)))
        return meant, able

    def nearest_first(self, ids: Sequence[str], need: Need) -> list[str]:
        scene, memory = self._scene, self._memory
        origin = scene.place_of(need.origin or scene.robot.id)

        def effort(id: str) -> tuple[bool, bool, bool, int]:
            if id in scene.storeys:
                return False, False, False, 0
            way = self.router.distance(origin, scene.place_of(id))
            onward = self.router.distance(scene.place_of(need.onward), scene.place_of(id)) if need.onward else 0
            travel = _FAR if way is None or onward is None else way + onward
            return (
                id not in memory.preferred,
                id in memory.shunned,
                not need.useful(id),
                travel + self._handling(id, need),
            )

        return sorted(ids, key=effort)

    def _handling(self, id: str, need: Need) -> int:
        """Roughly what the planner will pay to get at a thing and lift it."""
        thing = self._scene.things.get(id)
        if thing is None:
            return 0
        shut = 4 * sum(holder.is_shut for holder in self._scene.holders(id))
        if need.role != Role.THEME or not thing.is_movable:
            return shut + 4 * thing.is_shut
        heavy = Affordance.UNIMANUAL not in thing.affordances
        return shut + 7 * len(self._scene.children(id)) + heavy * (_FAR if self.one_handed else 6)

    def _settle_parts(self, slot: Description, need: Need) -> list[str]:
        if not slot.either:
            found: list[str] = []
            for part in slot.parts:
                found += self.settle(part, need._replace(useful=lambda id: need.useful(id) and id not in found))
            return list(dict.fromkeys(found))
        fits = [id for part in slot.parts for id in tightest(self.lookup(part, need)[1], plural=False) if need.able(id)]
        return self._pick(slot, fits, 1, need) if fits else self.settle(slot.parts[0], need)

    def _choose(self, slot: Description, meant: Description, fits: dict[str, int], need: Need) -> list[str]:
        if need.role == Role.THEME and (unspared := {id: fit for id, fit in fits.items() if id not in self.spared}):
            fits = unspared
        ids = tightest(fits, plural=True)
        is_definite = meant.quantity in (Quantity.THE, Quantity.BARE)
        if meant.count and meant.count > 1:
            return self._several(slot, meant, ids, fits, need)
        if meant.sort == Sort.THING and meant == Description(meant.words, meant.at, Sort.THING, quantity=Quantity.ANY):
            raise objections.Objection(Point(f"What do you mean by “{slot.words}”?", slot), doubtful=True)
        if meant.count == 1 or (meant.quantity == Quantity.ANY and not meant.plural):
            exact = tightest({id: fits[id] for id in ids if need.useful(id)} or fits, plural=False)
            return self._pick(slot, exact, 1, need)
        if (meant.plural or meant.quantity == Quantity.ALL) and need.role == Role.THEME:
            return self._all(slot, meant, ids, need)
        if (meant.plural and not is_definite) or meant.sort == Sort.STOREY:
            return self._pick(slot, ids, 1, need)
        return self._the_one(slot, meant, ids, fits, need)

    def _the_one(
        self, slot: Description, meant: Description, ids: list[str], fits: dict[str, int], need: Need
    ) -> list[str]:
        is_private = bool(meant.private) or (meant.owner == ME and not self._survey.matcher.knows_the_operator)
        spoken_of = [id for r in self._salience.referents if len(r.ids) == 1 for id in r.ids if id in ids]
        useful = [id for id in ids if need.useful(id) or (id in spoken_of and need.role == Role.THEME)] or ids
        likely = useful if is_private and not spoken_of else self._salience.recalled(useful)
        likely = tightest({id: fits[id] for id in likely}, plural=False)
        called_so = self._scene.by_category.get(meant.noun, ())
        likely = [id for id in likely if id in called_so] or likely if " " in meant.noun else likely
        if meant.owner and meant.sort == Sort.SPACE and not meant.noun:  # "my room"
            likely = [id for id in likely if taxonomy().is_a(self._scene.spaces[id].category, "bedroom")] or likely
        preferred = [id for id in ids if id in self._memory.preferred]
        if (len(likely) == 1 and not (meant.private and len(useful) > 1)) or preferred:
            (chosen, *_) = preferred or likely
            if len(useful) > 1 and chosen not in spoken_of:
                self._assume(slot, [chosen], self.nearest_first(useful, need), "")
            return [chosen]
        if not is_private and (self._are_alike(likely) or self.is_indifferent):
            return self._pick(slot, likely, 1, need)
        first = self.nearest_first(likely, need)
        if is_private:  # nearness is no evidence then, but being called exactly so is
            first.sort(key=lambda id: id not in called_so)
        rest = [] if is_private or self._salience.rooms else [id for id in useful if id not in likely]
        point = asking.which(slot, [*first, *self.nearest_first(rest, need)], self._scene, self._names)
        self.points.append(replace(point, candidates=tuple(dict.fromkeys((*point.candidates, *fits)))))
        return first[:1]

    def _several(
        self, slot: Description, meant: Description, ids: list[str], fits: dict[str, int], need: Need
    ) -> list[str]:
        count = meant.count or 1
        ids = ids if len(ids) >= count else [id for id in fits if fits[id] < UNCHECKED] or ids
        if len(ids) < count:
            raise objections.too_few(replace(slot, count=count), ids, self._survey)
        if len(ids) > count and meant.quantity in (Quantity.THE, Quantity.ALL):
            exact = tightest({id: fits[id] for id in ids}, plural=False)
            for group in (
                self._salience.named(ids),
                exact,
                self._salience.recalled(ids),
                [id for id in ids if need.useful(id)],
            ):
                if len(group) == count:
                    return group
            groups = {where: found for where, found in self._by_room(ids, need).items() if len(found) == count}
            if len(groups) == 1:
                return next(iter(groups.values()))
            if groups:
                return self._ask_group(slot, groups, all_too=False)
            if not self._are_alike(ids):
                first = self.nearest_first(ids, need)
                first.sort(key=lambda id: id not in self._scene.by_category.get(singular(meant.noun), ()))
                self.points.append(asking.which(slot, first, self._scene, self._names))
                return first[:count]
        exact = [id for id in tightest({id: fits[id] for id in ids}, plural=False) if need.useful(id)]
        return self._pick(slot, exact if len(exact) >= count else ids, count, need)

    def _all(self, slot: Description, meant: Description, ids: list[str], need: Need) -> list[str]:
        """All of them, unless they are spread over places of which the operator plainly meant one."""
        if meant.ids and (meant.quantity == Quantity.ALL or not slot.pronoun):
            return ids
        is_placed = any(r.link != Link.WITH and not r.negated for r in meant.relations)
        if meant.quantity != Quantity.ALL and not is_placed and not meant.states:
            ids = self._salience.recalled(ids)
        anchors = self._anchors(meant)
        is_loose = (
            not is_placed
            and meant.quantity != Quantity.ALL
            and not need.everywhere
            and not (meant.states or meant.owner or meant.attributes)
        )
        groups = self._by_anchor(ids, anchors, need) if anchors else self._by_room(ids, need) if is_loose else {}
        groups = {where: found for where, found in groups.items() if any(map(need.useful, found))}
        if len(plural := {where: found for where, found in groups.items() if len(found) > 1}) == 1 and anchors:
            groups = plural
        if len(groups) > 1:
            return self._ask_group(slot, groups, all_too=not anchors)
        return next(iter(groups.values()), ids)

    def _anchors(self, meant: Description) -> list[str]:
        """The several rooms or holders that fit a singular "in the bedroom"."""
        for relation in meant.relations:
            other = relation.other
            is_one = other.quantity in (Quantity.THE, Quantity.BARE) and not (
                other.plural or other.parts or relation.negated
            )
            if (
                is_one
                and relation.link in (Link.IN, Link.ON, Link.AT, Link.FROM)
                and other.sort in (Sort.SPACE, Sort.THING)
            ):
                if len(found := self._survey.matcher.find(other)) > 1:
                    return list(found)
        return []

    def _by_anchor(self, ids: list[str], anchors: list[str], need: Need) -> dict[str, list[str]]:
        scene, groups = self._scene, defaultdict(list)
        for id in self.nearest_first(ids, need):
            around = [*(holder.id for holder in scene.holders(id)), scene.place_of(id)] if id in scene.things else []
            around += scene.portals[id].spaces if id in scene.portals else []
            groups[next((place for place in around if place in anchors), anchors[0])].append(id)
        return groups

    def _by_room(self, ids: list[str], need: Need) -> dict[str, list[str]]:
        return self._by_anchor(ids, list(dict.fromkeys(map(self._scene.place_of, ids))), need)

    def _ask_group(self, slot: Description, groups: dict[str, list[str]], all_too: bool) -> list[str]:
        self.points.append(asking.which_group(slot, groups, self._names, self._scene, all_too))
        return next(iter(groups.values()))

    def _pick(self, slot: Description, ids: list[str], count: int, need: Need) -> list[str]:
        taken = {id for binding in self.bindings.values() if binding.role == Role.THEME for id in binding.ids}
        fresh = [id for id in ids if id not in taken or need.role != Role.THEME]
        pool = fresh if len(fresh) >= count else ids
        nearby = [id for id in self._salience.recalled(pool) if need.useful(id) and id not in self._memory.shunned]
        ranked = self.nearest_first(pool, need)
        is_guided = need.role != Role.THEME and len(nearby) >= count and not self._memory.preferred
        chosen = (self.nearest_first(nearby, need) if is_guided else ranked)[:count]
        if len(pool) > count:
            self._assume(slot, chosen, ranked, " the nearest:")
        return chosen

    def _assume(self, slot: Description, chosen: list[str], ranked: list[str], how: str) -> None:
        others = tuple(id for id in ranked if id not in chosen)[:_ALTERNATIVES]
        for id in chosen:
            how = "" if id in self._memory.preferred else how
            text = (
                f"For “{slot.words}” I took{how} {self._names.full(id)}."
                if slot.words
                else f"I chose {self._names.full(id)}."
            )
            self.assumptions.append(Assumption(text, id, others))

    def _are_alike(self, ids: list[str]) -> bool:
        """Whether a person could not tell them apart, in the scene's account of them."""
        things = [self._scene.things.get(id) for id in ids]
        looks = {t and (t.category, t.parent, t.placement, t.colour, t.owner, t.material, t.label) for t in things}
        return len(looks) == 1 and None not in looks and not any(self._scene.children(id) for id in ids)

    def _note_unchecked(self, slot: Description, ids: list[str], fits: dict[str, int]) -> None:
        if (slot.private and len(fits) == 1) or any(fits.get(id, 0) >= UNCHECKED for id in ids):
            found = listed([self._names.of(id) for id in ids])
            self.notes.append(f"The scene cannot confirm all of “{slot.words}”; I took it to be {found}.")
