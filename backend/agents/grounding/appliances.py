"""Errands that run an appliance: cooking, washing, chilling and the like."""

from msgspec.structs import replace

from backend.agents.describing import AREAS
from backend.agents.dialogue.objections import Objection
from backend.agents.grounding.agenda import Agenda, Errand
from backend.agents.grounding.destinations import Destinations
from backend.agents.grounding.switching import Switching
from backend.agents.lookup import abilities
from backend.agents.lookup.abilities import Spot
from backend.agents.reference.needs import Need, to_lift
from backend.agents.shared import Option, Point, Role
from backend.language.grammar.unification import located
from backend.language.wording import listed
from backend.messages.request import Act, Description, Limit, Link, Quantity, Restriction, Sort, State, Task
from backend.messages.scene import Placement, Thing
from backend.world.processes import Process, loading, processes
from backend.world.prose import capitalised
from backend.world.taxonomy import taxonomy

_UNDER_A_PAN = ("stove", "oven")


class Appliances:
    def __init__(self, agenda: Agenda, destinations: Destinations, switching: Switching) -> None:
        self._agenda, self._settler, self._scene = agenda, agenda.settler, agenda.survey.scene
        self._destinations, self._switching = destinations, switching
        self._assumed: set[str] = set()

    def process_of(self, task: Task) -> Process | None:
        """The one that the verb names, or else what the appliance that was named is for."""
        named = self._things(task.target.other)[:1] if task.target else []
        served = (process for process in processes() for thing in named if abilities.can_run(process, thing.category))
        return abilities.process_named(task.verb) or next(served, None)

    def run(self, task: Task, theme: Description, process: Process) -> list[Errand]:
        things = self._things(theme)
        if things and not task.target and all(self._is_switched_for(process, thing) for thing in things):
            return self._switching.switch(replace(task, act=Act.SET, state=State.ON), theme)  # "boil the kettle"
        if process.name == "brew" and not any(thing.is_movable and "cup" in thing.category for thing in things):
            return [Errand(task, self._appliance(task, process, "").holder)]
        themes = self._agenda.themes(theme, to_lift(self._scene))
        self._require_one_run(task, themes)
        if pan := self._pan(task, process):
            on_the_heat = self._appliance(replace(task, target=None), process, pan.holder, _UNDER_A_PAN)
            return [*(Errand(task, id, (pan,)) for id in themes), Errand(task, pan.holder, (on_the_heat,))]
        spot = self._appliance(task, process, themes[0])
        self._destinations.require_fit(theme, themes, [spot])
        return [Errand(task, id, (spot,)) for id in themes]

    def _things(self, description: Description) -> list[Thing]:
        return [self._scene.things[id] for id in self._settler.matches(description) if id in self._scene.things]

    def _is_switched_for(self, process: Process, thing: Thing) -> bool:
        return abilities.can_run(process, thing.category) and abilities.can_be(self._scene, thing.id, State.ON)

    def _require_one_run(self, task: Task, themes: list[str]) -> None:
        """As "wash them separately" does not. What has been washed would still be inside for the second run."""
        request = self._agenda.request
        apart = [r for r in request.all(Restriction) if r.limit == Limit.ONE_AT_A_TIME and r.words in task.words]
        if apart and len(themes) > 1:
            text = "For separate runs, say where each thing is to go after its own. Or shall I do them together?"
            together = Option("Do them together", request=request.replacing(apart[0]))
            raise Objection(Point(text, options=(together,)), doubtful=True)

    def _pan(self, task: Task, process: Process) -> Spot | None:
        """As in "boil the egg in the saucepan"."""
        pans = self._things(task.target.other) if task.target and process.heats else []
        is_cookware = all(taxonomy().is_a(pan.category, "cookware") and pan.is_movable for pan in pans)
        if not (task.target and pans and is_cookware):
            return None
        return abilities.spot(self._scene, Link.IN, self._settler.settle(task.target.other, Need(Role.HOLDER))[0])

    def _appliance(self, task: Task, process: Process, load: str, preferred: tuple[str, ...] = ()) -> Spot:
        scene = self._scene
        need = Need(
            Role.HOLDER,
            lambda id: id in scene.things and abilities.can_run(process, scene.things[id].category),
            f"is not something that I can {task.verb} with",
            origin=load,
        )
        target = task.target.other if task.target else None
        sent = self._agenda.sent_to([load])
        if target is None and sent and need.able(sent[0].holder) and sent[0].holder not in self._assumed:
            return sent[0]  # "put it in the oven and heat it"
        if target is None or target.sort in AREAS:
            suited = process.appliances_for(scene.things[load].category) if load else ()
            kinds = tuple(kind for kind in preferred if kind in process.appliances) or suited or process.appliances
            id = self._spoken_of(kinds, need) or self._assume(self._any_of(kinds, task, target), need)
        else:
            id = self._settler.settle(target, need)[0]
        link = Link.ON if loading(scene.things[id].category) == Placement.ON_TOP else Link.IN
        if load and not abilities.spot(scene, link, id):
            names = self._agenda.survey.names
            raise Objection(Point(f"{capitalised(names.full(id))} cannot hold {names.of(load)}, as the scene has it."))
        return abilities.spot(scene, link, id) or Spot(scene.place_of(id))

    def _spoken_of(self, kinds: tuple[str, ...], need: Need) -> str | None:
        """The last able appliance that the operator spoke of, if it is of one of these kinds."""
        unnamed = self._assumed | self._settler.chooser.spared
        able = [id for id in self._settler.salience.singled_out() if need.able(id) and id not in unnamed]
        if able and any(taxonomy().is_a(self._scene.things[able[-1]].category, kind) for kind in kinds):
            return self._settler.settle(Description("the appliance", -2, ids=(able[-1],)), need)[0]
        return None

    def _assume(self, appliance: Description, need: Need) -> str:
        """One that nobody named is "it" only for want of anything else."""
        id = self._settler.settle(appliance, need._replace(role=Role.ASIDE))[0]
        self._assumed.add(id)
        return id

    def _any_of(self, kinds: tuple[str, ...], task: Task, place: Description | None) -> Description:
        """An appliance of the first kind that there is."""
        at = task.theme.at - 1 if task.theme else -1
        for kind in kinds:
            appliance = Description(f"a {kind}", at, Sort.THING, kind, quantity=Quantity.ANY)
            appliance = located(appliance, Link.AT, place) if place else appliance
            found = self._agenda.survey.matcher.find(appliance)
            if allowed := tuple(id for id in found if id not in self._settler.chooser.spared):
                return appliance if len(allowed) == len(found) else replace(appliance, ids=allowed)
        raise Objection(Point(f"I cannot {task.verb} it: there is no {listed(kinds, 'or', 3)} there that I may use."))
