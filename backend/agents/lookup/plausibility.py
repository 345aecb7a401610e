"""The scene's opinion of each reading that the interpreter is weighing."""

from collections.abc import Callable

from msgspec.structs import replace

from backend.agents.describing import is_unresolved, locations
from backend.agents.lookup import abilities
from backend.agents.lookup.features import NARROWER
from backend.agents.lookup.matching import Matcher
from backend.language.clauses.roles import DIRECTED
from backend.messages.request import Act, Description, Link, Quantity, Relation, Sort, Task
from backend.world.processes import Process

# Costs, on the scale of the grammar's own.
_ABSENT = 4.0
_CALLED_OTHERWISE = 2.6
_WRONG_APPLIANCE = 2.4
_NO_JOB_FOR_AN_APPLIANCE = 2.0
_ALREADY_SO = 1.7
_UNABLE = 1.3
_TOO_FEW = 0.8
_PARTLY_SO = 0.3
_LOOSE = 0.1
_TO_BE_ASSEMBLED = -0.6
_SAMPLE = 24
_LIFTING = ("pick", "pick up")


class Plausibility:
    def __init__(self, strict: Matcher, lenient: Matcher) -> None:
        self._strict, self._lenient, self._scene = strict, lenient, strict.scene

    def of_description(self, description: Description) -> float:
        if description.parts:
            cost = sum(map(self.of_description, description.parts))
            return cost + _TOO_FEW if self._lends_its_noun(description.parts[-1]) else cost
        relations = description.relations
        is_held = any(r.link in (Link.IN, Link.ON) and r.other.sort == Sort.THING for r in relations)
        if description.pronoun == "one" and is_held:
            return self.of_description(replace(description, pronoun="", sort=Sort.THING))
        if is_unresolved(description) or description.sort == Sort.PERSON:
            return max((self.of_description(relation.other) for relation in relations), default=0.0)
        if description.sort == Sort.THING and not (description.noun or description.ids or relations or description.use):
            return 0.0
        return self._of_the_matches(description)

    def of_task(self, task: Task) -> float:
        scene, themes = self._scene, self._sample(task.theme)
        if task.act == Act.SET and (state := task.state):
            return _unless_any(themes, lambda id: abilities.can_be(scene, id, state))
        if task.act == Act.PROCESS and (process := abilities.process_named(task.verb)):
            return self._of_the_load(task, process, themes) + self._of_the_appliance(task, process)
        if task.act not in (Act.MOVE, Act.HOLD):
            return 0.0
        unliftable = _unless_any(themes, lambda id: abilities.can_lift(scene, id))
        return unliftable + (self._of_the_destination(task, task.target, themes) if task.target else 0.0)

    def _lends_its_noun(self, last: Description) -> bool:
        """As in "the salt and pepper shakers", where there is only one pepper shaker."""
        is_a_bare_compound = last.plural and last.quantity == Quantity.BARE and " " in last.noun
        return is_a_bare_compound and len(self._strict.find(last)) == 1

    def _of_the_matches(self, description: Description) -> float:
        find, relations = self._strict.find, description.relations
        if not (found := find(description)):
            return _CALLED_OTHERWISE if self._lenient.find(description) else _ABSENT
        if description.excepting and found == find(replace(description, excepting=())):
            return _UNABLE  # the exception is more likely from something else
        if relations and relations[-1].negated and found == find(replace(description, relations=relations[:-1])):
            return _PARTLY_SO  # in "the room by the kitchen that has no table", it is not the kitchen that has none
        if any(not find(share) for share in _in_each_place(description)):
            return _PARTLY_SO  # in "the lamp on the desk and the radio", no lamp is on the radio
        return _LOOSE * (min(found.values()) & ~NARROWER) + _TOO_FEW * (len(found) < (description.count or 1))

    def _of_the_destination(self, task: Task, target: Relation, themes: list[str]) -> float:
        if task.verb in _LIFTING:
            return _ABSENT + _UNABLE  # the place is where it is picked up, even if it is not there
        scene, targets = self._scene, self._sample(target.other)
        carrier = task.theme if targets else target.other  # see `intents.assembly`
        if carrier and carrier.quantity != Quantity.THE and len(carrier.relations) == 1 and not self._sample(carrier):
            return _TO_BE_ASSEMBLED * (carrier.relations[0].link == Link.WITH or not targets)
        if not targets or targets[0] in scene.storeys:
            return 0.0
        if not (spots := [spot for id in targets if (spot := abilities.spot(scene, target.link, id))]):
            return _UNABLE
        is_unknown = bool(target.other.owner) and len(targets) > 1  # "my room"
        things = [id for id in themes if id in scene.things and target.link not in DIRECTED and not is_unknown]
        are_there = [any(abilities.is_at(scene, id, spot) for spot in spots) for id in things]
        if not any(are_there):
            return 0.0
        return _ALREADY_SO if all(are_there) else _PARTLY_SO

    def _of_the_load(self, task: Task, process: Process, themes: list[str]) -> float:
        """To "clean the desk" is no job for the dishwasher."""
        things, theme = self._scene.things, task.theme
        is_named = task.target and any(id in things for id in self._sample(task.target.other))
        if is_named or (theme and theme.sort == Sort.THING and not themes):
            return 0.0
        categories = {things[id].category for id in themes if id in things}
        suits = any(process.appliances_for(category) or abilities.can_run(process, category) for category in categories)
        is_a_place = theme is not None and theme.sort not in (Sort.THING, Sort.ANY)
        return _NO_JOB_FOR_AN_APPLIANCE if is_a_place or (categories and not suits) else 0.0

    def _of_the_appliance(self, task: Task, process: Process) -> float:
        things, targets = self._scene.things, self._sample(task.target.other if task.target else None)
        can_run = any(id in things and abilities.can_run(process, things[id].category) for id in targets)
        return _WRONG_APPLIANCE if targets and not can_run else 0.0

    def _sample(self, description: Description | None) -> list[str]:
        if description is None or is_unresolved(description) or description.sort == Sort.PERSON:
            return []
        return self._strict.best(description)[:_SAMPLE]


def _unless_any(ids: list[str], able: Callable[[str], bool]) -> float:
    return _UNABLE if ids and not any(map(able, ids)) else 0.0


def _in_each_place(description: Description) -> list[Description]:
    lists = (relation for relation in locations(description) if not relation.other.either)
    return [replace(description, relations=(replace(r, other=part),)) for r in lists for part in r.other.parts]
