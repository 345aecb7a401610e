"""Where things are to go: a spot that was named, a person's room, where they were, or a question."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from backend.agents import abilities, objections
from backend.agents.abilities import Spot
from backend.agents.agenda import Agenda
from backend.agents.describing import AREAS, is_one, is_plain, is_that_room, is_unresolved, is_unsaid
from backend.agents.hints import Hints
from backend.agents.needs import Need, to_lift
from backend.agents.objections import Objection
from backend.agents.recall import Recall
from backend.agents.rewriting import descriptions, substituted
from backend.agents.shared import Option, Point, Role, SharedMemory
from backend.language.unification import located
from backend.language.wording import listed
from backend.messages.request import ME, Act, Description, Link, Quantity, Relation, Sort, Task
from backend.messages.scene import Affordance, Placement
from backend.world.prose import capitalised
from backend.world.taxonomy import taxonomy

_IN_ITS_PLACE = re.compile(r"\b(?:(?:its|their) (?:place|stead)|replace(?:ment| it| them))\b", re.IGNORECASE)
_TOO = re.compile(r"\b(?:too|as well|also)\b", re.IGNORECASE)
_SAMPLE = 40
_LEAVING = ("leave", "keep", "stay", "remain")
_FLAT = ("table", "desk", "counter", "bench")


class Destinations:
    def __init__(self, agenda: Agenda, memory: SharedMemory, recall: Recall) -> None:
        self._agenda, self._recall, self._hints = agenda, recall, Hints(agenda, memory)
        self._scene, self._names = agenda.survey.scene, agenda.survey.names
        self._settler, self._salience = agenda.settler, agenda.settler.salience
        self._points = agenda.settler.chooser.points

    def foreseen(self, task: Task, theme: Description, meant: Description) -> list[Spot]:
        """The spots that the target may be, before the theme is settled. Objects if no theme fits in any of them."""
        scene, target = self._scene, task.target
        if target is None or is_unresolved(target.other) or target.other.sort == Sort.PERSON:
            return []
        spots = [spot for id in self._settler.matches(target.other) if (spot := abilities.spot(scene, target.link, id))]
        if spots and not theme.parts and (themes := self._settler.matches(meant, to_lift(scene))):
            rooms = {scene.place_of(id) for id in themes} if theme.relations else set()
            here = [spot for spot in spots if spot.placement and {scene.place_of(spot.holder)} == rooms]
            spots = here if len(here) == 1 and len(themes) > 1 else spots
            self.require_fit(theme, [id for id in themes if id in scene.things], spots, any_of=True)
        return spots

    def require_fit(self, theme: Description, ids: list[str], spots: list[Spot], *, any_of: bool = False) -> None:
        misfits = self._misfits(ids[:_SAMPLE], spots[:_SAMPLE])
        if misfits and (not any_of or len(misfits) == len(ids[:_SAMPLE])):
            subject = self._names.of(misfits[0]) if len(ids) == 1 or not any_of else theme.words
            raise Objection(
                Point(f"{capitalised(subject)} cannot fit in {self._names.of(spots[0].holder)}: it is too big.")
            )

    def of(self, task: Task, themes: list[str]) -> Iterator[tuple[str, tuple[Spot, ...]]]:
        target = task.target or Relation(Link.TO, Description())
        is_back = target.other.pronoun == "usual" or (task.back and is_unsaid(target.other))
        homes = self._homes(task, themes) if is_back else {}
        yield from ((id, (home,)) for id, home in homes.items())
        if rest := [id for id in themes if id not in homes]:
            spots = self._spots(task, target, rest)
            if not self._points and (misfits := self._misfits(rest, list(spots))):
                why = f"cannot take {self._names.of(misfits[0])}, which is too big to fit in it"
                instead = self._hints.usual_places(misfits)
                raise objections.unable(target.other, [spots[0].holder], why, self._agenda.survey, instead)
            yield from ((id, spots) for id in rest)

    def place_to_go(self, place: Description) -> str:
        if place.sort == Sort.PERSON:
            return self._spots(Task(Act.GO), Relation(Link.TO, place), [])[0].holder
        need = Need(Role.HOLDER, useful=lambda id: id != (self._agenda.last_room() or self._scene.robot.place))
        return self._settler.settle(place, need, self._as_a_room(place, []))[0]

    def _homes(self, task: Task, themes: list[str]) -> dict[str, Spot]:
        """Where this request took them from, or else where they are remembered to belong."""
        now, later = self._scene.things, self._agenda.later.things
        if "away" not in task.verb and all(later[id].parent != now[id].parent for id in themes):
            return {id: Spot.of(now[id]) for id in themes}
        return {id: home for id in themes if (home := self._recall.home(id, task.verb))}

    def _spots(self, task: Task, target: Relation, themes: list[str]) -> tuple[Spot, ...]:
        place = target.other
        is_someone = (place.sort == Sort.PERSON and not place.ids) or (
            place.pronoun == "here" and self._hints.whereabouts(ME)
        )
        if is_someone or is_unsaid(place) or place.pronoun == "usual":
            return (self._unsaid(task, place, themes),)
        if (sent := self._agenda.sent_to(themes)) and self._is_said_again(place, sent[0]):
            says_how = target.link == Link.ON or place.noun  # "carry it to the sofa and put it on the sofa"
            spot = abilities.spot(self._scene, target.link, sent[0].holder) if says_how else None
            return (spot,) if spot else sent
        if place.either and not any(map(is_unresolved, place.parts)):
            present = [part for part in place.parts if self._settler.matches(part)] or place.parts[:1]
            return tuple(spot for part in present for spot in self._spots(task, Relation(target.link, part), themes))
        if target.link == Link.NEAR and place.sort == Sort.SPACE and "outside" in task.words.lower():
            outside = Description(f"outside {place.words}", place.at - 1, Sort.SPACE, quantity=Quantity.THE)
            return self._spots(task, Relation(Link.TO, located(outside, Link.NEAR, place)), themes)
        if place.parts:
            which = listed([part.words for part in place.parts], "or")
            raise Objection(
                Point(f"A thing can only be in one place. Where should it go: {which}?", place), doubtful=True
            )
        return (self._named(task, target, themes),)

    def _is_said_again(self, place: Description, sent: Spot) -> bool:
        is_a_bare_noun = is_one(place) and bool(place.noun) and is_plain(place)
        return place.pronoun == "there" or (is_a_bare_noun and sent.holder in self._settler.matches(place))

    def _named(self, task: Task, target: Relation, themes: list[str]) -> Spot:
        place, later = target.other, self._agenda.later
        link = Link.TO if target.link == Link.AT else target.link
        was = link == Link.NEAR and "where" in task.words.lower()  # "where the book is", before anything moves

        stays = (
            task.verb in _LEAVING and place.quantity == Quantity.THE and bool(themes) and self._are_untouched(themes)
        )

        fetches = (e.task for e in self._agenda.errands if e.subject in themes and e.task.act == Act.HOLD)
        is_brought = any(fetch.hither for fetch in fetches) and len(self._salience.rooms) > 1

        def spot(id: str) -> Spot | None:
            around = (id, *(holder.id for holder in later.holders(id))) if id in later.things else ()
            if stays and all(later.things[theme].parent == id for theme in themes) and id in later.things:
                return Spot.of(later.things[themes[0]])
            return abilities.spot(self._scene if was else later, link, id) if set(around).isdisjoint(themes) else None

        def serves(id: str) -> bool:
            where = spot(id)
            if is_brought and where and later.place_of(id) == later.place_of(themes[0]):
                return False  # "bring it up and put it on the sink": not the sink beside it
            if is_that_room(place) and any(later.place_of(theme) == id for theme in themes):
                return False  # it is not one that they come from
            if stays:
                return where is not None and all(abilities.is_at(later, theme, where) for theme in themes)
            return where is not None and (place.sort == Sort.GROUND or abilities.serves(later, where, themes))

        what = listed([self._names.of(id) for id in themes], most=2)
        why_not = f"cannot hold {what} {'on top of' if link in (Link.ON, Link.ONTO) else 'inside'} it"
        need = Need(Role.HOLDER, lambda id: spot(id) is not None, why_not, serves, next(iter(themes), ""))
        need = need._replace(
            holders_first=bool(_TOO.search(task.words)) or not self._follows_a_vessel(place, link, themes)
        )
        id = self._settler.settle(place, need, self._as_a_room(place, themes))[0]
        where = Spot(id, Placement.FLOOR) if place.sort == Sort.GROUND else spot(id) or Spot(id)
        if place.pronoun == "there" and target.link == Link.AT:  # as the last thing was put there
            where = next(
                (e.spots[0] for e in reversed(self._agenda.errands) if e.spots and e.spots[0].holder == id), where
            )
        self._require_an_inside(task, target, id)
        following = self._agenda.following(task)
        if not (following and following.target and following.theme and following.theme.pronoun):
            self._require_a_way_there(place, where, themes)
        return where

    def _are_untouched(self, themes: list[str]) -> bool:
        """Among other orders, to "leave the box on the shelf" is to leave it on the shelf that it is on, if any."""
        return len(self._agenda.request.tasks) > 1 and all(e.subject not in themes for e in self._agenda.errands)

    def _require_an_inside(self, task: Task, target: Relation, id: str) -> None:
        """One sits "in" a chair and files books "in" a shelf, but nothing goes in a table."""
        thing = self._scene.things.get(id)
        if thing is None or target.link not in (Link.IN, Link.INTO) or Affordance.CONTAINMENT in thing.affordances:
            return
        is_flat = any(taxonomy().is_a(thing.category, kind) for kind in _FLAT)
        if (is_flat or "inside" in task.words.lower()) and not self._points:
            on_top = substituted(self._agenda.request, target.other, target.other, Link.ON)
            text = f"{capitalised(self._names.full(id))} cannot hold anything inside it. Shall I use the top of it?"
            point = Point(text, options=(Option("Put it on top instead", request=on_top),), default=(id,))
            raise Objection(point, doubtful=True)

    def _require_a_way_there(self, place: Description, spot: Spot, themes: list[str]) -> None:
        """Nobody says "carry it there" of the place where it is."""
        is_idle = all(abilities.is_at(self._agenda.later, id, spot) for id in themes)
        is_guessed = any(said.pronoun == "there" or said.words == "him" for said in descriptions(place))
        if is_guessed and themes and is_idle and not self._points:
            raise Objection(Point(f"Where do you mean by “{place.words}”?", place), doubtful=True)

    def _follows_a_vessel(self, place: Description, link: Link, themes: list[str]) -> bool:
        """In "put the plate on the table, then the apple on it", the apple goes on the plate."""
        last = next((r.ids for r in reversed(self._salience.before) if r.role == Role.THEME), ())
        spot = abilities.spot(self._scene, link, last[0]) if place.pronoun == "it" and len(last) == 1 else None
        return spot is not None and spot.placement is not None and not self._misfits(themes, [spot])

    def _as_a_room(self, place: Description, themes: list[str]) -> Description | None:
        """Any room there for "upstairs", the room at hand for "the floor", and "the nearest" is so to the thing."""
        if place.ids[0] in self._scene.storeys if place.ids else place.sort == Sort.STOREY:
            self._settler.candidates(place, Need(Role.HOLDER))
            return located(Description(place.words, place.at, Sort.SPACE, quantity=Quantity.ANY), Link.ON, place)
        if place.sort == Sort.GROUND and themes and not place.relations and not place.ids:
            rooms = self._salience.rooms[-1] if self._salience.rooms else ()
            return replace(place, ids=rooms if len(rooms) == 1 else (self._agenda.later.place_of(themes[0]),))
        if place.pronoun == "them":  # "put the torch with them"
            return replace(place, quantity=Quantity.ANY)
        absent = [r.description for r in self._agenda.unmet if r.description.sort in AREAS]
        if (
            place.pronoun == "there"
            and absent
            and not any(r.ids[0] in self._scene.spaces for r in self._salience.referents)
        ):
            return absent[-1]  # "The party is on the third floor. Take it there", in a house of two
        last = next(reversed(self._salience.before), None)
        if (
            is_that_room(place)
            and not place.noun
            and last
            and last.role == Role.HOLDER
            and last.ids[0] in self._scene.things
        ):
            return replace(place, same=False, ids=(self._agenda.later.place_of(last.ids[0]),))
        is_measured = any(relation.link in (Link.NEAREST, Link.FARTHEST) for relation in place.relations)
        if place.rank in ("nearest", "farthest") and themes and not is_measured:
            return located(place, Link(place.rank), Description("it", ids=(themes[0],)))
        return None

    def _unsaid(self, task: Task, slot: Description, themes: list[str]) -> Spot:
        """A destination that the task itself does not give: the rest of the message may, or else the operator must."""
        if vacated := self._vacated(task, themes):
            return vacated
        is_for_someone = slot.sort == Sort.PERSON or slot.pronoun == "here" or not (slot.pronoun or task.back)
        place = self._hints.place_of(slot, themes) if is_for_someone else None
        if place := place or (self._hints.room_at_hand(slot, themes) if task.hither else None):
            link = Link.UNDER if place.sort == Sort.THING else Link.TO
            return Spot(self._spots(task, Relation(link, place), themes)[0].holder)
        point = self._hints.question(slot, themes, is_for_someone=is_for_someone)
        self._points.append(point)
        likeliest = point.options[0].ids[0]
        return abilities.spot(self._scene, Link.TO, likeliest) or Spot(self._scene.place_of(likeliest))

    def _vacated(self, task: Task, themes: list[str]) -> Spot | None:
        """For "take the lamp away and put the vase in its place"."""
        moved = [errand.subject for errand in self._agenda.errands if errand.spots and errand.subject not in themes]
        return Spot.of(self._scene.things[moved[-1]]) if moved and _IN_ITS_PLACE.search(task.words) else None

    def _misfits(self, ids: list[str], spots: list[Spot]) -> list[str]:
        return [id for id in ids if not any(abilities.has_room(self._scene, spot, id) for spot in spots)]
