"""The spot that a named destination comes to: "on the desk", "upstairs", "there"."""

import re

from msgspec.structs import replace

from backend.agents.describing import AREAS, is_that_room
from backend.agents.dialogue.objections import Objection
from backend.agents.grounding.agenda import Agenda
from backend.agents.lookup import abilities
from backend.agents.lookup.abilities import Spot
from backend.agents.reference.needs import Need
from backend.agents.rewriting import descriptions, substituted
from backend.agents.shared import Option, Point, Role
from backend.language.grammar.unification import located
from backend.language.wording import listed
from backend.messages.request import Act, Description, Link, Quantity, Relation, Sort, Task
from backend.messages.scene import Affordance, Placement, Scene
from backend.world.prose import capitalised
from backend.world.taxonomy import taxonomy

_TOO = re.compile(r"\b(?:too|as well|also)\b", re.IGNORECASE)
_LEAVING = ("leave", "keep", "stay", "remain")
_FLAT = ("table", "desk", "counter", "bench")


class Placing:
    """One task's search for where its `themes` are to go."""

    def __init__(self, agenda: Agenda, task: Task, target: Relation, themes: list[str]) -> None:
        self._agenda, self._settler, self._names = agenda, agenda.settler, agenda.survey.names
        self._scene, self._later = agenda.survey.scene, agenda.later
        if target.other.pronoun == "there" and "same" in target.other.words.lower():  # "in the same place"
            target = replace(target, link=Link.AT)
        self._task, self._target, self._place, self._themes = task, target, target.other, themes
        self._link = Link.TO if target.link == Link.AT else target.link
        self._stays, self._is_brought = self._are_to_stay(), self._are_brought_here()

    def settle(self) -> Spot:
        place = self._place
        id = self._settler.settle(
            place, self._need(), self._where_they_were() or as_a_room(place, self._themes, self._agenda)
        )[0]
        if id in self._themes:
            raise Objection(
                Point(f"I cannot tell what is to go to {self._names.of(id)}. Please say it another way."), doubtful=True
            )
        spot = Spot(id, Placement.FLOOR) if place.sort == Sort.GROUND else self._spot_at(id) or Spot(id)
        if place.pronoun == "there" and self._target.link == Link.AT:  # as the last thing was put there
            used = (errand.spots[0] for errand in reversed(self._agenda.errands) if errand.spots)
            spot = next((earlier for earlier in used if earlier.holder == id), spot)
        self._require_an_inside(id)
        following = self._agenda.following(self._task)
        if not (following and following.target and following.theme and following.theme.pronoun):
            self._require_a_way_there(spot)
        return spot

    def _where_they_were(self) -> Description | None:
        """To put a thing "back in the fridge" is to put it in the one that an earlier task took it from."""
        if not self._task.back or not any(errand.subject in self._themes for errand in self._agenda.errands):
            return None
        homes = {self._scene.things[id].parent for id in self._themes}
        fitting = tuple(id for id in self._settler.matches(self._place) if id in homes)
        return replace(self._place, ids=fitting) if fitting and self._place.noun else None

    def _are_to_stay(self) -> bool:
        """Among other orders, to "leave the box on the shelf" is to leave it on the shelf that it is on, if any."""
        if self._task.verb not in _LEAVING or self._place.quantity != Quantity.THE or not self._themes:
            return False
        return len(self._agenda.request.tasks) > 1 and all(e.subject not in self._themes for e in self._agenda.errands)

    def _are_brought_here(self) -> bool:
        fetches = (e.task for e in self._agenda.errands if e.subject in self._themes and e.task.act == Act.HOLD)
        return any(fetch.hither for fetch in fetches) and len(self._settler.salience.rooms) > 1

    def _need(self) -> Need:
        what = listed([self._names.of(id) for id in self._themes], most=2)
        return Need(
            Role.HOLDER,
            able=lambda id: self._spot_at(id) is not None,
            why_not=f"cannot hold {what} {'on top of' if self._link in (Link.ON, Link.ONTO) else 'inside'} it",
            useful=self._serves,
            beside=self._link == Link.NEAR,
            origin=self._themes[0] if self._themes else "",
            holders_first=bool(_TOO.search(self._task.words)) or not self._follows_a_vessel(),
        )

    def _spot_at(self, id: str) -> Spot | None:
        later, themes = self._later, self._themes
        if id in later.things:
            if self._stays and all(later.things[theme].parent == id for theme in themes):
                return Spot.of(later.things[themes[0]])
            if id in themes or any(holder.id in themes for holder in later.holders(id)):
                return None  # nothing goes into itself
        is_as_it_was = self._link == Link.NEAR and "where" in self._task.words.lower()  # "where the book is"
        return abilities.spot(self._scene if is_as_it_was else later, self._link, id)

    def _serves(self, id: str) -> bool:
        later, themes = self._later, self._themes
        if (spot := self._spot_at(id)) is None:
            return False
        if self._is_brought and later.place_of(id) == later.place_of(themes[0]):
            return False  # "bring it up and put it on the sink": not the sink beside it
        if (is_that_room(self._place) or self._place.pronoun == "there") and any(
            later.place_of(theme) == id for theme in themes
        ):
            return False  # it is not one that they come from
        if self._place.pronoun in ("it", "there") and any(abilities.is_at(later, theme, spot) for theme in themes):
            return False
        if self._stays:
            return all(abilities.is_at(later, theme, spot) for theme in themes)
        return self._place.sort == Sort.GROUND or abilities.serves(later, spot, themes)

    def _follows_a_vessel(self) -> bool:
        """In "put the plate on the table, then the apple on it", the apple goes on the plate."""
        last = next((r.ids for r in reversed(self._settler.salience.before) if r.role == Role.THEME), ())
        if self._place.pronoun != "it" or len(last) != 1:
            return False
        spot = abilities.spot(self._scene, self._link, last[0])
        return spot is not None and spot.placement is not None and not too_big(self._scene, self._themes, [spot])

    def _require_an_inside(self, id: str) -> None:
        """One sits "in" a chair and files books "in" a shelf, but nothing goes in a table."""
        thing = self._scene.things.get(id)
        if thing is None or self._link not in (Link.IN, Link.INTO) or Affordance.CONTAINMENT in thing.affordances:
            return
        is_flat = any(taxonomy().is_a(thing.category, kind) for kind in _FLAT)
        if (is_flat or "inside" in self._task.words.lower()) and not self._settler.chooser.points:
            on_top = substituted(self._agenda.request, self._place, self._place, Link.ON)
            text = f"{capitalised(self._names.full(id))} cannot hold anything inside it. Shall I use the top of it?"
            point = Point(text, options=(Option("Put it on top instead", request=on_top),), default=(id,))
            raise Objection(point, doubtful=True)

    def _require_a_way_there(self, spot: Spot) -> None:
        """Nobody says "carry it there" of the place where it is."""
        is_idle = all(abilities.is_at(self._later, id, spot) for id in self._themes)
        is_guessed = any(said.pronoun in ("there", "it") or said.words == "him" for said in descriptions(self._place))
        if is_guessed and self._themes and is_idle and not self._settler.chooser.points:
            raise Objection(Point(f"Where do you mean by “{self._place.words}”?", self._place), doubtful=True)


def too_big(scene: Scene, ids: list[str], spots: list[Spot]) -> list[str]:
    """Those that fit in none of the spots."""
    return [id for id in ids if not any(abilities.has_room(scene, spot, id) for spot in spots)]


def as_a_room(place: Description, themes: list[str], agenda: Agenda) -> Description | None:
    """Any room there for "upstairs", the room at hand for "the floor", and "the nearest" is so to the thing."""
    salience = agenda.settler.salience
    is_a_storey = place.ids[0] in agenda.survey.scene.storeys if place.ids else place.sort == Sort.STOREY
    if is_a_storey:
        agenda.settler.candidates(place, Need(Role.HOLDER))
        return located(Description(place.words, place.at, Sort.SPACE, quantity=Quantity.ANY), Link.ON, place)
    if place.sort == Sort.GROUND and themes and not place.relations and not place.ids:
        rooms = salience.rooms[-1] if salience.rooms else ()
        return replace(place, ids=rooms if len(rooms) == 1 else (agenda.later.place_of(themes[0]),))
    if place.pronoun == "them":  # "put the torch with them"
        return replace(place, quantity=Quantity.ANY)
    if area := _absent_area(place, agenda) or _room_of_the_last_holder(place, agenda):
        return area
    is_measured = any(relation.link in (Link.NEAREST, Link.FARTHEST) for relation in place.relations)
    if place.rank in ("nearest", "farthest") and themes and not is_measured:
        return located(place, Link(place.rank), Description("it", ids=(themes[0],)))
    return None


def _absent_area(place: Description, agenda: Agenda) -> Description | None:
    """As in "The party is on the third floor. Take it there", in a house of two."""
    absent = [r.description for r in agenda.unmet if r.description.sort in AREAS]
    if place.pronoun != "there" or not absent:
        return None
    is_a_room_known = any(r.ids[0] in agenda.survey.scene.spaces for r in agenda.settler.salience.referents)
    return None if is_a_room_known else absent[-1]


def _room_of_the_last_holder(place: Description, agenda: Agenda) -> Description | None:
    """Just after something was put on the desk, "that room" is the desk's."""
    before = agenda.settler.salience.before
    if not is_that_room(place) or place.noun or not before:
        return None
    last = before[-1]
    if last.role != Role.HOLDER or last.ids[0] not in agenda.survey.scene.things:
        return None
    return replace(place, same=False, ids=(agenda.later.place_of(last.ids[0]),))
