"""The scene's opinion of each reading that the interpreter is weighing."""

from collections.abc import Callable

from msgspec.structs import replace

from backend.agents import abilities
from backend.agents.describing import is_unresolved
from backend.agents.matching import Matcher
from backend.messages.request import Act, Description, Link, Quantity, Sort, Task

_ABSENT = 4.0
_CALLED_OTHERWISE = 2.6
_TOO_FEW = 0.8
_UNABLE = 1.3
_ALREADY_SO = 1.7
_SAMPLE = 24


class Plausibility:
    def __init__(self, strict: Matcher, lenient: Matcher) -> None:
        self._strict, self._lenient, self._scene = strict, lenient, strict.scene

    def of_description(self, description: Description) -> float:
        if description.parts:
            return sum(map(self.of_description, description.parts))
        is_bare = not (description.noun or description.ids or description.relations or description.use)
        if description.pronoun == "one" and any(
            r.link in (Link.IN, Link.ON) and r.other.sort == Sort.THING for r in description.relations
        ):
            return self.of_description(replace(description, pronoun="", sort=Sort.THING))
        if is_unresolved(description) or description.sort == Sort.PERSON:
            return max((self.of_description(relation.other) for relation in description.relations), default=0.0)
        if is_bare and description.sort == Sort.THING:
            return 0.0
        if found := self._strict.find(description):
            if description.excepting and found == self._strict.find(replace(description, excepting=())):
                return _UNABLE  # the exception is more likely from something else
            return 0.1 * (min(found.values()) & ~1) + _TOO_FEW * (len(found) < (description.count or 1))
        return _CALLED_OTHERWISE if self._lenient.find(description) else _ABSENT

    def of_task(self, task: Task) -> float:
        scene, themes = self._scene, self._sample(task.theme)
        targets = self._sample(task.target.other) if task.target else []
        if task.act == Act.SET and (state := task.state):
            return _unless_any(themes, lambda id: abilities.can_be(scene, id, state))
        if task.act == Act.PROCESS and (process := abilities.process_named(task.verb)):
            return self._of_process(task, themes, [id for id in targets if id in scene.things]) + 2.4 * bool(
                targets
                and not any(
                    id in scene.things and abilities.can_run(process, scene.things[id].category) for id in targets
                )
            )
        if task.act not in (Act.MOVE, Act.HOLD):
            return 0.0
        unliftable = _unless_any(themes, lambda id: abilities.can_lift(scene, id))
        carrier = task.target.other if task.target and not targets else task.theme
        if (
            carrier
            and carrier.quantity != Quantity.THE
            and len(carrier.relations) == 1
            and task.target
            and not self._sample(carrier)
        ):
            is_loaded = carrier.relations[0].link == Link.WITH or carrier is not task.theme  # see `intents.assembly`
            return unliftable - 0.6 * is_loaded
        if not task.target or not targets or targets[0] in scene.storeys:
            return unliftable
        spots = [spot for id in targets if (spot := abilities.spot(scene, task.target.link, id))]
        things = [id for id in themes if id in scene.things]
        is_idle = things and task.target.link not in (Link.TO, Link.INTO, Link.ONTO)
        already = is_idle and any(abilities.is_at(scene, id, spot) for id in things for spot in spots)
        is_all = already and all(any(abilities.is_at(scene, id, spot) for spot in spots) for id in things)
        return unliftable + _UNABLE * (not spots) + (_ALREADY_SO if is_all else 0.3 * bool(already))

    def _of_process(self, task: Task, themes: list[str], appliances: list[str]) -> float:
        """ "Clean the desk" is no job for the dishwasher."""
        process, scene = abilities.process_named(task.verb), self._scene
        categories = {scene.things[id].category for id in themes if id in scene.things}
        if process is None or appliances or (task.theme and task.theme.sort == Sort.THING and not themes):
            return 0.0
        suits = any(process.appliances_for(category) or abilities.can_run(process, category) for category in categories)
        is_a_place = task.theme is not None and task.theme.sort not in (Sort.THING, Sort.ANY)
        return 2.0 if is_a_place or (categories and not suits) else 0.0

    def _sample(self, description: Description | None) -> list[str]:
        if description is None or is_unresolved(description) or description.sort == Sort.PERSON:
            return []
        return self._strict.best(description)[:_SAMPLE]


def _unless_any(ids: list[str], able: Callable[[str], bool]) -> float:
    return _UNABLE if ids and not any(map(able, ids)) else 0.0
