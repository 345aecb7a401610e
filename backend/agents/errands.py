"""Each task of a request as errands over particular things."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from backend.agents import abilities, features
from backend.agents.abilities import Spot
from backend.agents.destinations import Destinations
from backend.agents.intents import assembly
from backend.agents.matching import Catalogue, Matcher, tightest
from backend.agents.objections import Objection
from backend.agents.salience import Salience
from backend.agents.settling import Need, Settler
from backend.agents.shared import Option, Point, Role
from backend.agents.survey import Survey
from backend.language.phrases import located
from backend.language.wording import ORDERS, STATES, capital, listed
from backend.messages.request import Act, Description, Link, Quantity, Relation, Request, Sort, State, Task
from backend.messages.scene import Affordance, Placement
from backend.world.processes import Process, loading, processes, runs_a_cycle
from backend.world.taxonomy import taxonomy

SKILLS = "move about, carry things, open and close them, switch them on and off, and run appliances"
_FIXED = "is fixed in place or too heavy, so I cannot lift it"
_INSTEAD = {State.ON: State.OPEN, State.OFF: State.CLOSED, State.OPEN: State.ON, State.CLOSED: State.OFF}


class Errand(NamedTuple):
    """One thing to do to one thing or place. With several `spots`, any of them will do."""

    task: Task
    subject: str
    spots: tuple[Spot, ...] = ()


class Errands:
    def __init__(
        self, request: Request, survey: Survey, salience: Salience, settler: Settler, destinations: Destinations
    ) -> None:
        self._request, self._survey, self._scene = request, survey, survey.scene
        self._salience, self._settler = salience, settler
        self._destinations = destinations
        self._tasks = [statement for statement in request.statements if isinstance(statement, Task)]
        self._done: list[Errand] = []
        self._visiting: Description | None = None  # "go to the kitchen and ...", until the next task places it
        self.unmet: list[Description] = []  # mentioned, and not in the scene

    def of(self, task: Task) -> list[Errand]:
        make = {
            Act.MOVE: self._move,
            Act.CLEAR: self._clear,
            Act.HOLD: self._hold,
            Act.SET: self._set,
            Act.PROCESS: self._process,
            Act.GO: self._go,
            Act.LEAVE: self._leave,
            Act.SWAP: self._swap,
        }.get(task.act, self._refuse)
        self._salience.horizon = len(self._salience.referents)
        errands = list(make(task, task.theme or Description(at=-1)))
        self._salience.horizon = None
        self._salience.in_hand |= {errand.subject for errand in errands if task.act == Act.HOLD}
        self._salience.in_hand -= {errand.subject for errand in errands if errand.spots}
        self._done += errands
        if any(errand.spots for errand in errands):
            self._settler.later = Matcher(Catalogue(self._destinations.after(errands)), self._survey.matcher.operator)
        return errands

    def _themes(self, task: Task, theme: Description, need: Need) -> list[str]:
        return self._settler.settle(theme, need, self._meant(theme, need))

    def _meant(self, theme: Description, need: Need) -> Description | None:
        """A theme takes its place from "go there and ...", and "it" from a mention that the scene did not bear out."""
        visiting, self._visiting = self._visiting, None
        is_thing_known = any(
            r.ids[0] in self._scene.things and r.role in (Role.THEME, Role.MENTIONED) for r in self._salience.referents
        )
        absent = [mention for mention in self.unmet if mention.sort == Sort.THING]
        is_bare = not (theme.attributes or theme.relations or theme.owner or theme.ids or theme.other)
        if absent and is_bare and theme.pronoun in ("it", "them", "one") and not is_thing_known:
            return absent[-1]
        if absent and is_bare and theme.noun == absent[-1].noun and theme.quantity == Quantity.THE:
            return absent[-1]
        return located(theme, Link.AT, visiting) if visiting and not theme.parts else None

    def _move(self, task: Task, theme: Description) -> Iterator[Errand]:
        scene = self._scene
        self._offer_assembly(task)
        lift = Need(able=lambda id: abilities.can_lift(scene, id), why_not=_FIXED)
        meant = self._meant(theme, lift)
        spots = self._destinations.foreseen(task, theme, meant, lift)
        holders = {spot.holder for spot in spots}
        need = lift._replace(
            useful=lambda id: not (len(holders) == 1 and (id in holders or abilities.is_at(scene, id, spots[0]))),
            onward=spots[0].holder if len(holders) == 1 else "",
        )
        themes = self._settler.settle(theme, need, meant)
        carried = {e.subject for e in self._done if e.spots and e.spots[0].holder in themes and e.task.act == Act.MOVE}
        riding = {id for id in themes if any(holder.id in themes for holder in scene.holders(id))}
        themes = [
            id for id in themes if id not in carried | riding and (id not in holders or len(holders) > 1)
        ] or themes
        yield from (Errand(task, id, where) for id, where in self._destinations.of(task, themes))

    def _offer_assembly(self, task: Task) -> None:
        if (steps := assembly(task, self._survey)) and (load := steps[0].theme) and task.theme:
            statements = tuple(s for old in self._request.statements for s in (steps if old is task else [old]))
            offer = Option(f"Put {load.words} in it first", request=replace(self._request, statements=statements))
            text = (
                f"There is nothing that fits “{task.theme.words}” as things are. Shall I put {load.words} in it first?"
            )
            raise Objection(Point(text, options=(offer,), default=("",)), doubtful=True)

    def _clear(self, task: Task, theme: Description) -> Iterator[Errand]:
        scene = self._scene
        fits = tightest(self._settler.lookup(theme, Need())[1], plural=True)
        holds_things = [id for id in fits if scene.children(id)]
        is_taken_from = any(relation.link == Link.FROM for relation in theme.relations)
        is_clutter = fits and all(id in scene.things and abilities.is_loose(scene.things[id]) for id in fits)
        if (
            is_taken_from
            or (theme.sort == Sort.THING and not theme.noun and not theme.ids)
            or (is_clutter and not (holds_things and task.verb in ("empty", "unload", "unpack")))
        ):
            yield from self._move(replace(task, act=Act.MOVE, back=True), theme)
            return
        holders = self._themes(task, theme, Need(Role.HOLDER, useful=lambda id: bool(self._clutter(id, task))))
        things = [id for holder in holders for id in self._clutter(holder, task)]
        things = list(self._survey.matcher.among(Description(excepting=theme.excepting), dict.fromkeys(things, 0)))
        if not things:
            self._settler.notes.append(
                f"There is nothing to clear from {listed([self._survey.names.of(id) for id in holders])}."
            )
            return
        self._salience.note(replace(theme, plural=True, quantity=Quantity.ALL), things, Role.THEME)
        move = replace(task, act=Act.MOVE, back=True)
        yield from (Errand(move, id, where) for id, where in self._destinations.of(move, things))

    def _clutter(self, holder: str, task: Task) -> list[str]:
        things = [self._scene.things[id] for id in self._scene.children(holder) if id not in self._settler.spared]
        if holder in self._scene.spaces:
            return [thing.id for thing in things if abilities.is_loose(thing)]
        side = Placement.INSIDE if task.verb in ("empty", "unload", "unpack", "clean out") else Placement.ON_TOP
        movable = [thing for thing in things if thing.is_movable]
        return [thing.id for thing in [thing for thing in movable if thing.placement == side] or movable]

    def _hold(self, task: Task, theme: Description) -> Iterator[Errand]:
        is_search = task.verb == "find"
        need = Need(able=lambda id: is_search or abilities.can_lift(self._scene, id), why_not=_FIXED)
        following = self._following(task)
        if following and following.theme and following.theme.pronoun and following.act == Act.MOVE and following.target:
            goals = self._survey.matcher.best(following.target.other) if following.target.other.noun else []
            spot = abilities.spot(self._scene, following.target.link, goals[0]) if len(goals) == 1 else None
            need = need._replace(useful=lambda id: not (spot and abilities.is_at(self._scene, id, spot)))
        themes = self._themes(task, theme, need)
        yield from (Errand(task, id) for id in themes if not is_search)

    def _set(self, task: Task, theme: Description) -> Iterator[Errand]:
        scene, state = self._scene, task.state or State.ON
        changed = {errand.subject for errand in self._done if errand.task.act in (Act.SET, Act.PROCESS)}
        changed |= {spot.holder for errand in self._done for spot in errand.spots}
        need = Need(
            able=lambda id: abilities.can_be(scene, id, state),
            why_not=f"cannot be {'opened or closed' if state in (State.OPEN, State.CLOSED) else 'switched on or off'}",
            useful=lambda id: id in changed or task.stays or not features.is_in_state(scene, id, state),
            holders_first=state == State.CLOSED
            or any(runs_a_cycle(scene.things[id].category) for id in changed if id in scene.things),
            everywhere=True,
        )
        if (
            theme.sort == Sort.PORTAL
            and theme.relations
            and theme.relations[0].other.sort == Sort.THING
            and theme.relations[0].link != Link.NEAR
        ):
            theme = theme.relations[0].other  # "the door on the dishwasher"
        is_a_lid = (theme.sort == Sort.PORTAL and not task.behind) or theme.noun == "lid"
        if (
            is_a_lid
            and not (theme.relations or theme.ids or theme.plural)
            and (container := self._container_in_use(theme))
        ):
            yield Errand(task, container)
            return
        if state == State.CLOSED and (doors := self._doors_on_the_way(task, theme, need)) is not None:
            yield from doors
            return
        try:
            yield from (Errand(replace(task, behind=False), id) for id in self._themes(task, theme, need))
        except Objection as objection:
            raise self._with_the_other_state(objection, task, theme) from None

    def _doors_on_the_way(self, task: Task, theme: Description, need: Need) -> list[Errand] | None:
        """Doors that only the route can single out: "every door you open", "the bedroom door" of a room with two."""
        scene, behind = self._scene, replace(task, behind=True)
        is_whatever = theme.sort == Sort.THING and not (theme.noun or theme.ids or theme.relations)
        if is_whatever and (task.behind or theme.private):  # the house rules close the containers
            return [Errand(replace(behind, verb="open"), id) for id in scene.portals if need.able(id)]
        if theme.sort != Sort.PORTAL:
            return None
        doors = [id for id in tightest(self._settler.lookup(theme, need)[1], plural=True) if need.able(id)]
        if theme.plural or theme.quantity not in (Quantity.THE, Quantity.BARE):
            verb = "open" if "open" in task.words.lower() else ""
            return [Errand(replace(behind, verb=verb), id) for id in doors] if task.behind or theme.private else None
        ids = (id for errand in self._done for id in (errand.subject, *(spot.holder for spot in errand.spots)))
        visited = [room for id in ids if id not in scene.portals and (room := scene.place_of(id))]
        named = {room for rooms in self._salience.rooms for room in rooms} | set(visited[-1:])
        rooms = [
            room
            for room in visited
            if (theme.relations or room in named) and any(room in scene.portals[id].spaces for id in doors)
        ]
        if not rooms or (len(doors) == 1 and not task.behind):
            return None
        # Where it is not said which room is being left, closing the doors of each does no harm.
        doors = [id for id in doors if not set(rooms).isdisjoint(scene.portals[id].spaces)]
        leaving = [Errand(replace(task, act=Act.LEAVE, behind=False, state=None), rooms[-1])] * task.behind
        return [*(Errand(behind if len(doors) > 1 else replace(task, behind=False), id) for id in doors), *leaving]

    def _container_in_use(self, theme: Description) -> str | None:
        """ "Close the door", just after the oven was loaded, is the oven's."""
        things, wanted = self._scene.things, {Affordance.OPENABLE, Affordance.CONTAINMENT}
        recent = [things[r.ids[0]] for r in reversed(self._salience.referents[-6:]) if r.ids[0] in things]
        has_one = (t for t in recent if theme.noun == "lid" or not abilities.is_loose(t) or runs_a_cycle(t.category))
        return next((thing.id for thing in has_one if wanted <= thing.affordances), None)

    def _with_the_other_state(self, objection: Objection, task: Task, theme: Description) -> Objection:
        """A book cannot be switched on, but it can be opened."""
        other = _INSTEAD[task.state or State.ON]
        ids = tightest(self._settler.lookup(theme, Need())[1], plural=False)
        if not ids or not all(abilities.can_be(self._scene, id, other) for id in ids):
            return objection
        statements = tuple(replace(s, state=other) if s is task else s for s in self._request.statements)
        offer = Option(f"{ORDERS[other]} it instead", request=replace(self._request, statements=statements))
        point = objection.point
        return Objection(
            replace(
                point,
                text=f"{point.text} It can be {STATES.get(other, other)}.".replace("be open.", "be opened."),
                options=(*point.options, offer),
            )
        )

    def _process(self, task: Task, theme: Description) -> Iterator[Errand]:
        scene, process = self._scene, abilities.process_named(task.verb) or self._process_of(task)
        if process is None:
            yield from self._refuse(task, theme)
            return
        found = [id for id in tightest(self._settler.lookup(theme, Need())[1], plural=True) if id in scene.things]
        if found and not task.target and all(self._is_appliance(process, id) for id in found):  # "boil the kettle"
            yield from self._set(replace(task, act=Act.SET, state=State.ON), theme)
        elif process.name == "brew" and not any(
            scene.things[id].is_movable and "cup" in scene.things[id].category for id in found
        ):
            spot = self._appliance(task, process, "")
            yield Errand(task, spot.holder)
        else:
            themes = self._themes(task, theme, Need(able=lambda id: abilities.can_lift(scene, id), why_not=_FIXED))
            spot = self._appliance(task, process, themes[0])
            self._destinations.require_fit(theme, themes, [spot])
            yield from (Errand(task, id, (spot,)) for id in themes)

    def _process_of(self, task: Task) -> Process | None:
        """What the appliance that was named is for."""
        kinds = (
            [
                self._scene.things[id].category
                for id in self._settler.lookup(task.target.other, Need())[1]
                if id in self._scene.things
            ]
            if task.target
            else []
        )
        return next(
            (process for process in processes() for kind in kinds[:1] if abilities.can_run(process, kind)), None
        )

    def _is_appliance(self, process: Process, id: str) -> bool:
        return abilities.can_run(process, self._scene.things[id].category) and abilities.can_be(
            self._scene, id, State.ON
        )

    def _appliance(self, task: Task, process: Process, load: str) -> Spot:
        scene = self._scene
        need = Need(
            Role.HOLDER,
            lambda id: id in scene.things and abilities.can_run(process, scene.things[id].category),
            f"is not something that I can {task.verb} with",
            origin=load,
        )
        target = task.target.other if task.target else None
        if target is None or target.sort in (Sort.SPACE, Sort.STOREY):
            kinds = (process.appliances_for(scene.things[load].category) if load else ()) or process.appliances
            options = [
                Description(
                    f"a {kind}", task.theme.at - 1 if task.theme else -1, Sort.THING, kind, quantity=Quantity.ANY
                )
                for kind in kinds
            ]
            options = [located(option, Link.AT, target) if target else option for option in options]
            spoken_of = [id for r in self._salience.referents for id in r.ids if len(r.ids) == 1 and need.able(id)]
            target = next((option for option in options if self._survey.matcher.find(option)), None)
            if spoken_of and any(taxonomy().is_a(scene.things[spoken_of[-1]].category, kind) for kind in kinds):
                target = Description("the appliance", -2, ids=(spoken_of[-1],))
            if target is None:
                raise Objection(Point(f"I cannot {task.verb} it: there is no {listed(kinds, 'or', 3)} there."))
        (id, *_) = self._settler.settle(target, need)
        link = Link.ON if loading(scene.things[id].category) == Placement.ON_TOP else Link.IN
        return abilities.spot(scene, link, id) or Spot(scene.place_of(id))

    def _go(self, task: Task, place: Description) -> Iterator[Errand]:
        following = self._following(task)
        theme = following.theme if following and following.act != Act.GO else None
        if theme and not theme.pronoun and not theme.parts and place.sort != Sort.PERSON:
            is_fetched = following and (
                following.act == Act.HOLD or following.verb in ("get", "fetch", "grab", "collect")
            )
            is_there = self._settler.lookup(located(theme, Link.AT, place), Need())[1]
            self._settler.candidates(place, Need(Role.HOLDER))
            if is_there or (is_fetched and not theme.relations and place.sort in (Sort.SPACE, Sort.STOREY)):
                self._visiting = place
                return
        for part in place.parts if not place.either and place.parts else (place,):
            yield Errand(task, self._destinations.place_to_go(part))

    def _leave(self, task: Task, room: Description) -> Iterator[Errand]:
        last = self._destinations.last_room(self._done) if not room.noun and not room.ids else None
        yield Errand(task, last or self._settler.settle(room, Need(Role.HOLDER))[0])

    def _swap(self, task: Task, theme: Description) -> Iterator[Errand]:
        scene = self._scene
        need = Need(able=lambda id: abilities.can_lift(scene, id), why_not=_FIXED)
        ones = self._themes(task, theme if task.target else replace(theme, count=2), need)
        if task.target:
            others = self._settler.settle(task.target.other, need._replace(useful=lambda id: id not in ones))
        else:
            ones, others = ones[:1], ones[1:]
        if (set(ones) & set(others) and not self._settler.points) or not others:
            raise Objection(Point("I cannot swap a thing with itself. Which two things do you mean?"), doubtful=True)
        for these, those in ((ones, others), (others, ones)):
            spot = Spot(scene.things[those[0]].parent, scene.things[those[0]].placement)
            self._destinations.require_fit(theme, these, [spot])
            yield from (Errand(replace(task, act=Act.MOVE), id, (spot,)) for id in these)

    def _refuse(self, task: Task, theme: Description) -> Iterator[Errand]:
        if task.act == Act.WAIT:
            return iter(())
        if task.theme and task.verb and abilities.taught(task.verb, ""):
            return (Errand(task, id) for id in self._themes(task, theme, Need()))
        verbs = list(dict.fromkeys(other.verb for other in self._tasks if other.act == Act.UNKNOWN)) or [task.verb]
        cycles = "cook, heat, wash, dry or chill"
        text = f"I cannot {listed(verbs, 'or')} things: I have no such skill. I can {SKILLS} to {cycles} them."
        rest = tuple(s for s in self._request.statements if not (isinstance(s, Task) and s.act == Act.UNKNOWN))
        options = []
        if any(isinstance(statement, Task) for statement in rest):
            options.append(Option("Do the rest without that", request=replace(self._request, statements=rest)))
        elif (found := self._settler.lookup(theme, Need())[1]) and any(
            abilities.can_lift(self._scene, id) for id in found
        ):
            fetch = Task(Act.MOVE, theme, Relation(Link.TO, Description("me", -2, Sort.PERSON, owner="me")))
            options.append(Option(capital(f"bring {theme.words} to me instead"), request=Request((*rest, fetch))))
        raise Objection(Point(text, options=tuple(options)))

    def _following(self, task: Task) -> Task | None:
        index = next((index for index, other in enumerate(self._tasks) if other is task), len(self._tasks))
        return next(iter(self._tasks[index + 1 :]), None)
