"""Choosing among a description's matches: take the only one, take the cheapest where any will do, or ask."""

from msgspec.structs import replace

from backend.agents.describing import is_definite, is_one_from_each, is_several, locations
from backend.agents.dialogue import asking, objections
from backend.agents.lookup.features import UNCHECKED, entity
from backend.agents.lookup.matching import tightest
from backend.agents.lookup.relating import Fits
from backend.agents.reference.effort import Effort
from backend.agents.reference.grouping import Grouper, Groups, of_use
from backend.agents.reference.needs import Need
from backend.agents.reference.salience import Salience
from backend.agents.shared import Point, Role, SharedMemory
from backend.agents.survey import Survey
from backend.messages.reply import Assumption
from backend.messages.request import ME, Description, Link, Quantity, Request, Signal, Sort
from backend.messages.scene import Portal
from backend.world.nouns import singular
from backend.world.taxonomy import taxonomy

_ALTERNATIVES = 8


class Chooser:
    """Where it must ask, it notes the point and goes on with the likeliest match, so that one message asks all."""

    def __init__(self, request: Request, memory: SharedMemory, survey: Survey, salience: Salience) -> None:
        self._matcher, self._scene, self._names = survey.matcher, survey.scene, survey.names
        self._salience, self._memory = salience, memory
        self._is_indifferent = Signal.CHOOSE in request.signals  # "any will do"
        self.effort = Effort(survey.scene, memory)
        self._grouper = Grouper(survey.matcher, self.effort)
        self.spared: set[str] = set()
        self.points: list[Point] = []
        self.assumptions: list[Assumption] = []

    def choose(self, slot: Description, meant: Description, fits: Fits, need: Need) -> list[str]:
        if need.role == Role.THEME:
            fits = {id: fit for id, fit in fits.items() if id not in self.spared} or fits
        ids = tightest(fits, plural=True)
        if meant.count and meant.count > 1:
            return self._several(slot, meant, fits, need)
        says_any = meant.quantity == Quantity.ANY and meant.words.lower().startswith(("any ", "anything "))
        if says_any and meant.states and need.everywhere:
            return ids  # "switch off any oven that is on"
        if meant.count == 1 or (meant.quantity == Quantity.ANY and not meant.plural):
            return self.pick(slot, _exact([*filter(need.useful, ids)] or ids, fits), 1, need)
        if meant.private and is_several(meant) and len(ids) > 1 and not meant.ids:  # "the towels that I used"
            self.points.append(asking.which(slot, self.effort.nearest_first(ids, need), self._scene, self._names))
        if (is_several(meant) or is_one_from_each(meant)) and (need.role == Role.THEME or need.everywhere):
            return self._all(slot, meant, ids, need)
        if (meant.plural and not is_definite(meant)) or meant.sort == Sort.STOREY:
            return self.pick(slot, ids, 1, need)
        return self._the_one(slot, meant, fits, need)

    def pick(self, slot: Description, ids: list[str], count: int, need: Need) -> list[str]:
        """The cheapest, where the operator does not mind which."""
        taken = self._salience.acted_on if need.role == Role.THEME else set()
        fresh = [id for id in ids if id not in taken]
        pool = fresh if len(fresh) >= count else ids
        if need.role == Role.THEME and need.fresh and len(fresh) < count:
            raise objections.too_few(replace(slot, count=len(ids) - len(fresh) + count), ids)
        nearby = [id for id in self._salience.recalled(pool) if need.useful(id) and id not in self._memory.shunned]
        ranked = self.effort.nearest_first(pool, need)
        is_pointed_at = not {"those", "these"}.isdisjoint(slot.words.lower().split())  # "three of those bowls"
        is_guided = (need.role != Role.THEME or is_pointed_at) and len(nearby) >= count and not self._memory.preferred
        chosen = (self.effort.nearest_first(nearby, need) if is_guided else ranked)[:count]
        if len(pool) > count:
            self._assume(slot, chosen, ranked, " the nearest:")
        return chosen

    def _the_one(self, slot: Description, meant: Description, fits: Fits, need: Need) -> list[str]:
        # "The hall" is not the landing, though that is a kind of hall.
        ids = tightest(fits, plural=meant.sort != Sort.SPACE)
        is_private = bool(meant.private) or (meant.owner == ME and not self._matcher.knows_the_operator)
        spoken_of = [id for id in self._salience.singled_out() if id in ids]
        useful = [id for id in ids if need.useful(id) or (id in spoken_of and need.role == Role.THEME)] or ids
        is_unknown = is_private and (not spoken_of or not meant.noun)
        likely = useful if is_unknown else self._salience.recalled(useful, meant.noun)
        likely = self._most_fitting(meant, _exact(likely, fits))
        preferred = [id for id in ids if id in self._memory.preferred]
        is_unchecked = meant.attributes and fits[likely[0]] >= UNCHECKED and len(self._salience.named(ids)) > 1
        is_unowned = meant.owner not in ("", ME) and fits[likely[0]] >= UNCHECKED and len(ids) > 1 and not spoken_of
        is_doubtful = (
            (meant.private and len(useful) > 1)
            or (is_unowned and not self._salience.rooms)
            or self._is_anothers(meant, likely[0])
            or is_unchecked
        )
        if preferred or (len(likely) == 1 and not is_doubtful):
            chosen = (preferred or likely)[:1]
            if len(useful) > 1 and chosen[0] not in spoken_of:
                self._assume(slot, chosen, self.effort.nearest_first(useful, need), "")
            return chosen
        if not is_private and (self._are_alike(likely) or self._is_indifferent):
            return self.pick(slot, likely, 1, need)
        rest = [] if is_private or self._salience.rooms else [id for id in useful if id not in likely]
        first = self._literal_first(meant, likely, need)
        self._ask_which(slot, meant, first, self.effort.nearest_first(rest, need), fits)
        return first[:1]

    def _ask_which(self, slot: Description, meant: Description, first: list[str], rest: list[str], fits: Fits) -> None:
        """The likeliest are offered first, but the answer may be any that fits."""
        point = asking.which(slot, [*first, *rest], self._scene, self._names)
        candidates = tuple(dict.fromkeys((*point.candidates, *fits)))
        self.points.append(replace(point, candidates=candidates, default=tuple(self._called_so(meant, first) or first)))

    def _is_anothers(self, meant: Description, id: str) -> bool:
        """Whether the operator said "my", and the scene gives it to somebody else."""
        owner = getattr(entity(self._scene, id), "owner", "")
        return bool(meant.owner == ME and owner and self._matcher.operator and not self._matcher.knows_the_operator)

    def _most_fitting(self, meant: Description, ids: list[str]) -> list[str]:
        """A "side table" is the one that is called so, and "my room" is a bedroom."""
        if " " in meant.noun:
            return self._called_so(meant, ids) or ids
        if meant.owner and meant.sort == Sort.SPACE and not meant.noun:
            return [id for id in ids if taxonomy().is_a(self._scene.spaces[id].category, "bedroom")] or ids
        return ids

    def _called_so(self, meant: Description, ids: list[str]) -> list[str]:
        """Those whose category is the operator's very word."""
        index = self._scene.spaces_by_category if meant.sort == Sort.SPACE else self._scene.by_category
        literal = {*index.get(meant.noun, ()), *index.get(singular(meant.noun), ())}
        return [id for id in ids if id in literal]

    def _literal_first(self, meant: Description, ids: list[str], need: Need) -> list[str]:
        literal = set(self._called_so(meant, ids))
        places = (relation.other for relation in locations(meant))
        holders = {id for place in places for id in self._called_so(place, list(self._matcher.find(place)))}
        things, nearest = self._scene.things, self.effort.nearest_first(ids, need)
        return sorted(nearest, key=lambda id: (id not in literal, id not in things or things[id].parent not in holders))

    def _several(self, slot: Description, meant: Description, fits: Fits, need: Need) -> list[str]:
        count, ids = meant.count or 1, tightest(fits, plural=True)
        if len(ids) < count:
            ids = [id for id in fits if fits[id] < UNCHECKED] or ids
        if len(ids) < count:
            raise objections.too_few(replace(slot, count=count), ids)
        is_particular = len(ids) > count and meant.quantity in (Quantity.THE, Quantity.ALL)
        if is_particular and (group := self._the_group(slot, meant, {id: fits[id] for id in ids}, need)):
            return group
        exact = [*filter(need.useful, _exact(ids, fits))]
        return self.pick(slot, exact if len(exact) >= count else ids, count, need)

    def _the_group(self, slot: Description, meant: Description, fits: Fits, need: Need) -> list[str]:
        """Which are "the two chairs", of more than two. Nothing if it makes no difference."""
        ids, salience = list(fits), self._salience
        rooms = salience.latest_rooms(meant.count or 1, self._scene.spaces)
        doors = {min(ways, key=self._leads_nowhere).id for room in rooms if (ways := self._scene.portals_of(room))}
        groups_at_hand = (salience.named(ids), _exact(ids, fits), salience.recalled(ids), [*filter(need.useful, ids)])
        for group in (*groups_at_hand, [id for id in ids if id in doors]):
            if len(group) == meant.count:
                return group
        by_room = self._grouper.by_room(ids, need)
        if groups := {room: found for room, found in by_room.items() if len(found) == meant.count}:
            return self._one_group(slot, groups, all_too=False)
        if self._are_alike(ids):
            return []
        first = self._literal_first(meant, ids, need)
        self.points.append(asking.which(slot, first, self._scene, self._names))
        return first[: meant.count]

    def _leads_nowhere(self, door: Portal) -> bool:
        """As the door of a bathroom off a bedroom does, which is not the way in."""
        return min(len(self._scene.portals_of(room)) for room in door.spaces) == 1

    def _all(self, slot: Description, meant: Description, ids: list[str], need: Need) -> list[str]:
        """All of them, unless they are spread over places of which the operator plainly meant one."""
        if meant.ids and (meant.quantity == Quantity.ALL or not slot.pronoun):
            return ids
        if meant.noun == "glasses":  # to drink from, if there are such
            ids = [id for id in ids if not self._scene.things[id].category.endswith("glasses")] or ids
        is_placed = any(r.link != Link.WITH and not r.negated for r in meant.relations)
        is_unbounded = meant.quantity != Quantity.ALL and not is_placed and not meant.states
        if is_unbounded and not meant.excepting:
            ids = self._salience.recalled(ids)
        is_all_there = meant.quantity == Quantity.ALL and any(r.other.pronoun == "there" for r in slot.relations)
        if not is_all_there and (anchors := self._grouper.anchors(meant)):
            groups = of_use(self._grouper.by_anchor(ids, anchors, need), need)
            plural = {where: found for where, found in groups.items() if len(found) > 1}
            return self._one_group(slot, plural if len(plural) == 1 else groups, all_too=False) or ids
        is_described = meant.attributes and min(self._matcher.find(meant).values(), default=0) < UNCHECKED
        if is_unbounded and not (need.everywhere or meant.owner or is_described or meant.excepting):
            return self._one_group(slot, of_use(self._grouper.by_room(ids, need), need), all_too=True) or ids
        return ids

    def _one_group(self, slot: Description, groups: Groups, all_too: bool) -> list[str]:
        if len(groups) > 1:
            self.points.append(asking.which_group(slot, groups, self._names, self._scene, all_too))
        return next(iter(groups.values()), [])

    def _assume(self, slot: Description, chosen: list[str], ranked: list[str], how: str) -> None:
        others = tuple(id for id in ranked if id not in chosen)[:_ALTERNATIVES]
        for id in chosen:
            took = f"For “{slot.words}” I took{'' if id in self._memory.preferred else how}"
            text = f"{took if slot.words else 'I chose'} {self._names.full(id)}."
            self.assumptions.append(Assumption(text, id, others, id in self._memory.preferred))

    def _are_alike(self, ids: list[str]) -> bool:
        """Whether a person could not tell them apart, in the scene's account of them."""
        things = [self._scene.things.get(id) for id in ids]
        looks = {t and (t.category, t.parent, t.placement, t.colour, t.owner, t.material, t.label) for t in things}
        return len(looks) == 1 and None not in looks and not any(self._scene.children(id) for id in ids)


def _exact(ids: list[str], fits: Fits) -> list[str]:
    return tightest({id: fits[id] for id in ids}, plural=False)
