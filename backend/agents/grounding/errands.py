"""Each task of a request as errands over particular things."""

from collections.abc import Callable, Iterable, Iterator

from backend.agents.describing import AREAS, members
from backend.agents.dialogue.objections import Objection
from backend.agents.grounding.agenda import Agenda, Errand
from backend.agents.grounding.appliances import Appliances
from backend.agents.grounding.carrying import Carrying
from backend.agents.grounding.destinations import Destinations
from backend.agents.grounding.switching import Switching
from backend.agents.lookup import abilities
from backend.agents.reference.needs import Need
from backend.agents.shared import Option, Point, Role
from backend.language.grammar.unification import located
from backend.language.wording import listed
from backend.messages.request import ME, Act, Description, Link, Relation, Request, Sort, Task
from backend.world.prose import capitalised

_FETCHING = ("get", "fetch", "grab", "collect")


class Errands:
    def __init__(self, agenda: Agenda, destinations: Destinations) -> None:
        self._agenda, self._settler, self._destinations = agenda, agenda.settler, destinations
        carrying, switching = Carrying(agenda, destinations), Switching(agenda)
        self._appliances = Appliances(agenda, destinations, switching)
        self._makers: dict[Act, Callable[[Task, Description], Iterable[Errand]]] = {
            Act.MOVE: carrying.move,
            Act.CLEAR: carrying.clear,
            Act.HOLD: carrying.hold,
            Act.SWAP: carrying.swap,
            Act.SET: switching.switch,
            Act.PROCESS: self._process,
            Act.GO: self._go,
            Act.LEAVE: self._leave,
            Act.WAIT: self._wait,
            Act.UNKNOWN: self._unknown,
        }

    def add(self, task: Task) -> None:
        salience = self._settler.salience
        salience.horizon = len(salience.referents)
        errands = list(self._makers[task.act](task, task.theme or Description(at=-1)))
        salience.horizon = None
        self._require_one_place(task, errands)
        self._agenda.add(errands)

    def require_empty_hands(self) -> None:
        """What was fetched for a later task, which then meant something else, has nowhere to go."""
        errands, in_hand = self._agenda.errands, self._settler.salience.in_hand
        fetched = (e for e in errands if e.task.act == Act.HOLD and e.task.verb not in abilities.HOLDING)
        stranded = [self._agenda.survey.names.of(e.subject) for e in fetched if e.subject in in_hand]
        if stranded and errands[-1].task.act != Act.GO and not self._settler.chooser.points:
            text = f"I cannot tell where {listed(stranded, most=3)} should go. Please say the request another way."
            raise Objection(Point(text), doubtful=True)

    def _require_one_place(self, task: Task, errands: list[Errand]) -> None:
        """A thing is not sent to a second place by a clause that names neither it nor a time."""
        if task.act != Act.MOVE or task.theme is None or not (task.theme.same and (task.theme.at < 0 or not task.verb)):
            return
        moves = (e for e in self._agenda.errands if e.task.act == Act.MOVE and e.task.stage == task.stage)
        sent = {move.subject: move.spots[0] for move in moves}
        cooked = {
            errand.subject for errand in self._agenda.errands if errand.task.act == Act.PROCESS or errand.task.seconds
        }
        sent = {id: spot for id, spot in sent.items() if id not in cooked}
        place_of = self._agenda.later.place_of
        for first, second in ((sent[e.subject], e.spots[0]) for e in errands if e.subject in sent):
            is_where_in_the_room = first == second or (not first.placement and first.holder == place_of(second.holder))
            if not is_where_in_the_room and not self._settler.chooser.points:
                text = f"I cannot tell what is meant by “{task.words}”. Please say it another way."
                raise Objection(Point(text), doubtful=True)

    def _wait(self, task: Task, _theme: Description) -> Iterable[Errand]:
        """A wait that no appliance is at work for."""
        request = self._agenda.request.replacing(task)
        options = (Option("Do it without waiting", request=request),) if request.tasks else ()
        raise Objection(
            Point("I cannot put off a step for a time: a plan starts when you approve it.", options=options)
        )

    def _process(self, task: Task, theme: Description) -> Iterable[Errand]:
        process = self._appliances.process_of(task)
        if process is None and task.target:
            self._settler.candidates(task.target.other, Need(Role.HOLDER))  # it may be the appliance that is lacking
        return self._appliances.run(task, theme, process) if process else self._unknown(task, theme)

    def _go(self, task: Task, place: Description) -> Iterator[Errand]:
        if self._only_places_the_next(task, place):
            self._agenda.visiting = place
            return
        stops = (place,) if place.either else members(place)
        for stop in stops:
            yield Errand(task, self._destinations.place_to_go(stop))

    def _only_places_the_next(self, task: Task, place: Description) -> bool:
        """In "go to the study and turn on the lamp", the study says which lamp."""
        following = self._agenda.following(task)
        if following is None or following.act == Act.GO or place.sort == Sort.PERSON or task.verb == "visit":
            return False
        theme = None if following.behind else following.theme
        if theme is None or theme.pronoun or theme.parts or (theme.sort == Sort.PORTAL and theme.relations):
            return False
        self._settler.candidates(place, Need(Role.HOLDER))
        is_fetched = (following.act == Act.HOLD or following.verb in _FETCHING) and not theme.relations
        return bool(self._settler.matches(located(theme, Link.AT, place))) or (is_fetched and place.sort in AREAS)

    def _leave(self, task: Task, room: Description) -> Iterator[Errand]:
        last = None if room.noun or room.ids else self._agenda.last_room()
        yield Errand(task, last or self._settler.settle(room, Need(Role.HOLDER))[0])

    def _unknown(self, task: Task, theme: Description) -> list[Errand]:
        """A verb that is no skill of the robot's, unless the user has added it."""
        if task.theme and task.verb and abilities.taught(task.verb, ""):
            return [Errand(task, id) for id in self._agenda.themes(theme, Need())]
        unknown = [other for other in self._agenda.request.tasks if other.act == Act.UNKNOWN] or [task]
        verbs = listed([*dict.fromkeys(other.verb for other in unknown)], "or")
        text = (
            f"I cannot {verbs} things: I have no such skill. "
            f"I can {abilities.SKILLS} to cook, heat, wash, dry or chill them."
        )
        raise Objection(Point(text, options=tuple(self._instead_of(unknown, theme))))

    def _instead_of(self, unknown: list[Task], theme: Description) -> Iterator[Option]:
        request, scene = self._agenda.request, self._agenda.survey.scene
        rest = request.with_statements(*(statement for statement in request.statements if statement not in unknown))
        if rest.tasks:
            yield Option("Do the rest without that", request=rest)
        elif any(abilities.can_lift(scene, id) for id in self._settler.matches(theme)):
            fetch = Task(Act.MOVE, theme, Relation(Link.TO, Description("me", -2, Sort.PERSON, owner=ME)))
            yield Option(capitalised(f"bring {theme.words} to me instead"), request=Request((*rest.statements, fetch)))
