"""Which of the things spoken of is "it", "them" or "both"."""

from msgspec.structs import replace

from backend.agents.lookup.abilities import is_loose
from backend.agents.lookup.matching import Matcher
from backend.agents.reference.needs import Need
from backend.agents.reference.salience import PROMINENT, Salience
from backend.agents.shared import Referent, Role
from backend.messages.request import Description, Quantity
from backend.messages.scene import Affordance
from backend.world.nouns import singular
from backend.world.taxonomy import taxonomy

_REACH = 16  # how many referents back a pronoun may look
_POINTING = ("that", "that one", "which")


class Antecedents:
    def __init__(self, salience: Salience, matcher: Matcher) -> None:
        self._salience, self._matcher, self._scene = salience, matcher, matcher.scene

    def of(self, pronoun: Description, need: Need | None) -> Referent | None:
        """With no `need`, the pronoun only locates something else."""
        found = (pronoun.plural and self._together(pronoun, need)) or self._latest(pronoun, need)
        if need and (count := stated_count(pronoun)):
            able = [id for id in found.ids if need.able(id)] if found else []
            is_another_number = pronoun.quantity != Quantity.ANY and len(able) > count > sum(map(need.useful, able))
            if len(able) < count or is_another_number:
                return self._gathered(pronoun, count, need) or found
        return found

    def _latest(self, pronoun: Description, need: Need | None) -> Referent | None:
        """The latest thing that agrees in number and can play the part."""
        is_an_anchor = need is None or need.role == Role.ANCHOR
        own = self._salience.before
        if is_an_anchor and not any(
            need is None or need.able(referent.ids[0]) for referent in own
        ):  # "to the room where it is kept"
            own = self._salience.referents
        recent = [*self._salience.earlier, *self._salience.company, *own][::-1]
        recent = [referent for referent in recent if referent.ids[0] not in self._scene.storeys][:_REACH]
        last = next((r for r in reversed(own) if r.role in (Role.THEME, Role.EXCEPTED)), None)
        if last and last.role == Role.EXCEPTED and pronoun.words.lower() in _POINTING:
            return last  # "all but the pear. That one goes in the bin"
        if own and pronoun.words.lower() == "which" and own[-1].role == Role.ASIDE:
            return own[-1]
        if need and need.carries and not pronoun.plural and own and self._has_just_been_filled(own[-1]):
            return own[-1]  # "put the book in the basket and take it upstairs"
        recent = [referent for referent in recent if referent.role != Role.EXCEPTED]
        best = min(recent, key=lambda referent: self._objections(referent, pronoun, need), default=None)
        is_an_unfit_room = best and best.ids[0] in self._scene.spaces and need and not need.able(best.ids[0])
        is_too_few = best and pronoun.words.lower() == "them" and self._is_a_single_thing(best)
        return None if is_an_unfit_room or (is_too_few and need and need.lifts) else best

    def _objections(self, referent: Referent, pronoun: Description, need: Need | None) -> tuple[bool, ...]:
        """What speaks against the referent, weightiest first."""
        scene, own, role, id = self._scene, self._salience.before, referent.role, referent.ids[0]
        as_holder = need is not None and need.holders_first
        is_a_place = id not in scene.things and id not in scene.portals
        is_unable = need is not None and not any(map(need.able, referent.ids))
        is_a_mass = referent.description.quantity == Quantity.ALL and not referent.description.noun  # "everything"
        is_a_share = pronoun.count is not None and pronoun.count < len(referent.ids)
        is_prominent = role in (Role.HOLDER if as_holder else Role.THEME, Role.MENTIONED)
        is_a_fixture = not self._is_luggage(id) and any(r.role == Role.HOLDER and r.ids == referent.ids for r in own)
        return (
            is_a_place and (need is None or not need.able(id) or self._has_an_able_thing(need)),
            is_unable and role not in PROMINENT,
            need is not None and need.lifts and bool(self._salience.in_hand) and id not in self._salience.in_hand,
            is_plural(referent) != pronoun.plural and not (pronoun.same or is_a_share or is_a_mass),
            is_unable,
            bool(pronoun.relations) and role != Role.THEME and not self._matcher.within(pronoun, referent.ids),
            referent not in own,
            role == Role.ANCHOR and not as_holder,
            role == Role.ANCHOR and need is not None and bool(need.origin) and not need.useful(id),
            role == Role.ASIDE,
            not is_prominent and not (as_holder and self._holds_the_last_theme(referent)),
            is_a_fixture and not as_holder,
        )

    def _has_an_able_thing(self, need: Need) -> bool:
        referents = self._salience.before or self._salience.earlier
        ids = (r.ids[0] for r in referents if need.role == Role.ANCHOR or r.role not in (Role.ASIDE, Role.ANCHOR))
        return any(id not in self._scene.spaces and need.able(id) for id in ids)

    def _has_just_been_filled(self, referent: Referent) -> bool:
        id = referent.ids[0]
        if referent.role != Role.HOLDER or not self._is_luggage(id) or self._salience.in_hand - {id}:
            return False
        vessel = self._scene.things[id]
        is_a_dish = any(taxonomy().is_a(vessel.category, kind) for kind in ("tray", "plate", "cookware"))
        return is_a_dish or Affordance.CONTAINMENT in vessel.affordances

    def _is_a_single_thing(self, referent: Referent) -> bool:
        thing = self._scene.things.get(referent.ids[0]) if len(referent.ids) == 1 else None
        return thing is not None and not is_plural(referent) and not thing.category.endswith("s")

    def _is_luggage(self, id: str) -> bool:
        thing = self._scene.things.get(id)
        return thing is not None and is_loose(thing) and not taxonomy().is_a(thing.category, "appliance")

    def _is_portable(self, id: str) -> bool:
        return self._is_luggage(id) or taxonomy().is_a(self._scene.things[id].category, "clothing")

    def _holds_the_last_theme(self, referent: Referent) -> bool:
        """In "take the milk from the fridge and close it", the fridge."""
        if referent.role == Role.THEME and not self._is_luggage(referent.ids[0]):
            return True
        last = [r for r in self._salience.before if r.role == Role.THEME][-1:]
        things = (id for theme in last for id in theme.ids if id in self._scene.things)
        return any(holder.id in referent.ids for id in things for holder in self._scene.holders(id))

    def _together(self, pronoun: Description, need: Need | None) -> Referent | None:
        """In "Pick up the mug. Pick up the book. Put them away", things spoken of one by one make one "them"."""
        things = [r for r in self._salience.before if r.ids[0] in self._scene.things]
        lifts = need is not None and need.lifts
        if not (said := self._one_by_one(things, lifts)):
            return None
        if said[-1].description.words.lower().startswith("one ") and len(said[-1].description.parts) > 1:
            return None  # "two lamps are on, one here and one there"
        in_hand = [r for r in said if r.ids[0] in self._salience.in_hand]
        if lifts and len(in_hand) == 1 and not stated_count(pronoun) and len(said) > 1:
            return replace(in_hand[0], description=replace(in_hand[0].description, plural=True))
        if len(in_hand) > 1:
            said = in_hand
        elif is_plural(said[-1]) and len(said[-1].ids) >= (pronoun.count or 1) and not _is_both(pronoun):
            return None  # the last is a "them" by itself
        ids = tuple(dict.fromkeys(id for referent in said for id in referent.ids))
        if len(ids) == 1 and _is_both(pronoun) and things[-1].role == Role.HOLDER:
            ids += things[-1].ids[:1]
        if all(len(r.ids) == 1 or r.role == Role.THEME or is_plural(r) for r in said):
            return Referent(replace(pronoun, plural=True), ids, Role.THEME) if len(ids) > 1 else None
        parts = tuple(referent.description for referent in said)  # each has yet to be settled
        is_a_list = len(parts) > 1 and all(part.quantity == Quantity.THE for part in parts)
        return Referent(replace(pronoun, plural=True, parts=parts), ids, Role.MENTIONED) if is_a_list else None

    def _one_by_one(self, things: list[Referent], lifts: bool) -> list[Referent]:
        """Those that may be part of a "them": what was acted on, or else what was mentioned."""
        said = [r for r in things if r.role == Role.THEME] or [r for r in things if r.role == Role.MENTIONED]
        said = [r for r in said if r.role == Role.THEME or r.description.noun or r.description.parts] or said
        if len(said) == 1 and said[0].role == Role.MENTIONED and not is_plural(said[0]):
            said = [r for r in things if r is said[0] or (r.role == Role.ASIDE and self._is_luggage(r.ids[0]))]
        return [r for r in said if self._is_portable(r.ids[0]) or not lifts] or said

    def _gathered(self, pronoun: Description, count: int, need: Need) -> Referent | None:
        """For "both" or "all three": the latest things that can play the part, if they come to just that number."""
        latest = self._salience.before[::-1]
        for referents in ([r for r in latest if r.role in PROMINENT], latest, latest + self._salience.company):
            ids: dict[str, None] = {}
            for referent in referents:
                able = [id for id in referent.ids if id not in self._scene.spaces and need.able(id)]
                ids |= dict.fromkeys(able if len(able) == 1 else filter(need.useful, able))
                if len(ids) == count:
                    return Referent(replace(pronoun, plural=True), tuple(reversed(ids)), Role.THEME)
        return None


def stated_count(pronoun: Description) -> int | None:
    return pronoun.count or (2 if _is_both(pronoun) else None)


def is_plural(referent: Referent) -> bool:
    """Jeans are "them", though there is one pair."""
    said = referent.description
    if said.count == 1 or said.either:
        return False
    return bool(said.parts or said.plural or said.count or said.pronoun == "them") or singular(said.noun) != said.noun


def _is_both(pronoun: Description) -> bool:
    return "both" in pronoun.words.lower()
