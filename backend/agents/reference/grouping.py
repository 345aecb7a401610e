"""Matches by the room or holder that they are at, for when "the chairs" may be those of just one."""

from collections import defaultdict

from backend.agents.describing import is_one, is_unresolved, locations
from backend.agents.lookup.matching import Matcher
from backend.agents.reference.effort import Effort
from backend.agents.reference.needs import Need
from backend.messages.request import Description, Quantity, Sort

Groups = dict[str, list[str]]

_ANCHORS = (Sort.SPACE, Sort.THING, Sort.ANY)


class Grouper:
    """The groups, and the ids in each, come nearest first."""

    def __init__(self, matcher: Matcher, effort: Effort) -> None:
        self._matcher, self._scene, self._effort = matcher, matcher.scene, effort

    def anchors(self, meant: Description) -> list[str]:
        """The several rooms or holders that fit a singular "in the bedroom"."""
        places = (r.other for r in locations(meant) if _is_one_anchor(r.other))
        if meant.quantity == Quantity.ALL:  # "all the bedroom doors" are not those of one bedroom
            places = (place for place in places if place.words != place.noun)
        return next((list(found) for found in map(self._matcher.find, places) if len(found) > 1), [])

    def by_anchor(self, ids: list[str], anchors: list[str], need: Need) -> Groups:
        scene, groups = self._scene, defaultdict(list)
        for id in self._effort.nearest_first(ids, need):
            around = [*(holder.id for holder in scene.holders(id)), scene.place_of(id)] if id in scene.things else []
            around += scene.portals[id].spaces if id in scene.portals else []
            groups[next((place for place in around if place in anchors), anchors[0])].append(id)
        return groups

    def by_room(self, ids: list[str], need: Need) -> Groups:
        return self.by_anchor(ids, list(dict.fromkeys(map(self._scene.place_of, ids))), need)


def of_use(groups: Groups, need: Need) -> Groups:
    return {where: found for where, found in groups.items() if any(map(need.useful, found))}


def _is_one_anchor(place: Description) -> bool:
    return is_one(place) and not is_unresolved(place) and place.sort in _ANCHORS
