"""Where things are to go: a spot that was named, a person's room, where they were, or a question."""

from collections.abc import Iterator

from msgspec.structs import replace

from backend.agents import abilities, asking, objections
from backend.agents.abilities import Spot
from backend.agents.matching import is_unresolved, tightest
from backend.agents.objections import Objection
from backend.agents.recall import Recall
from backend.agents.rewriting import substituted
from backend.agents.salience import Salience
from backend.agents.settling import Need, Settler
from backend.agents.shared import Option, Point, Role, SharedMemory
from backend.agents.survey import Survey
from backend.language.phrases import located
from backend.language.wording import capital, listed
from backend.messages.request import ME, Description, Link, Mention, Quantity, Relation, Request, Sort, Task
from backend.messages.scene import Affordance, Placement, Scene
from backend.world.taxonomy import taxonomy

_SAMPLE = 40


class Destinations:
    def __init__(
        self,
        request: Request,
        memory: SharedMemory,
        survey: Survey,
        salience: Salience,
        settler: Settler,
        recall: Recall,
    ) -> None:
        self._request, self._recall = request, recall
        self._survey, self._scene, self._names = survey, survey.scene, survey.names
        self._salience, self._settler, self._memory = salience, settler, memory
        self._mentions = [statement for statement in request.statements if isinstance(statement, Mention)]
        self._later = survey.scene

    def after(self, errands: list) -> Scene:  # type: ignore[type-arg]
        """The scene once these errands too have put their things down."""
        for errand in errands:
            if errand.spots and errand.spots[0].holder not in (errand.subject, *self._later.contents(errand.subject)):
                holder, placement = errand.spots[0]
                moved = replace(
                    self._later.things[errand.subject], parent=holder, placement=placement or Placement.FLOOR
                )
                self._later = self._later.updated(things=[moved])
        return self._later

    def last_room(self, errands: list) -> str | None:  # type: ignore[type-arg]
        """Where the robot is once these errands are done."""
        ends = [e.spots[0].holder if e.spots else e.subject for e in errands if e.subject not in self._scene.portals]
        return self._later.place_of(ends[-1]) if ends else None

    def foreseen(self, task: Task, theme: Description, meant: Description | None, lift: Need) -> list[Spot]:
        """The spots that the target may be, before the theme is settled. Objects if no theme fits in any of them."""
        target = task.target
        if target is None or is_unresolved(target.other) or target.other.sort == Sort.PERSON:
            return []
        ids = tightest(self._settler.lookup(target.other, Need())[1], plural=True)
        spots = [spot for id in ids if (spot := abilities.spot(self._scene, target.link, id))]
        if spots and not theme.parts and (themes := self._settler.lookup(theme, lift, meant)[1]):
            rooms = {self._scene.place_of(id) for id in themes} if theme.relations else set()
            here = [spot for spot in spots if spot.placement and {self._scene.place_of(spot.holder)} == rooms]
            spots = here if len(here) == 1 and len(themes) > 1 else spots
            self.require_fit(
                theme, [id for id in tightest(themes, plural=True) if id in self._scene.things], spots, any_of=True
            )
        return spots

    def require_fit(self, theme: Description, ids: list[str], spots: list[Spot], *, any_of: bool = False) -> None:
        misfits = [id for id in ids[:_SAMPLE] if not any(self._fits(id, spot) for spot in spots[:_SAMPLE])]
        if misfits and (not any_of or len(misfits) == len(ids[:_SAMPLE])):
            subject = self._names.of(misfits[0]) if len(ids) == 1 or not any_of else theme.words
            text = f"{capital(subject)} cannot fit in {self._names.of(spots[0].holder)}: it is too big."
            raise Objection(Point(text), doubtful=False)

    def of(self, task: Task, themes: list[str]) -> Iterator[tuple[str, tuple[Spot, ...]]]:
        target = task.target or Relation(Link.TO, Description())
        moved = [id for id in themes if self._later.things[id].parent != self._scene.things[id].parent]
        is_back = target.other.pronoun == "usual" or (task.back and not target.other.words and not target.other.ids)
        if is_back and len(moved) == len(themes) and "away" not in task.verb:
            yield from ((id, (Spot(self._scene.things[id].parent, self._scene.things[id].placement),)) for id in themes)
            return
        homes = {id: home for id in themes if is_back and (home := self._recall.home(id, task.verb))}
        yield from ((id, (home,)) for id, home in homes.items())
        if not (themes := [id for id in themes if id not in homes]):
            return
        spots = self._spots(task, target, themes)
        if not self._settler.points:
            self._require_fit_or_offer(target, themes, spots)
        yield from ((id, spots) for id in themes)

    def place_to_go(self, place: Description) -> str:
        if place.sort == Sort.PERSON:
            return self._spots(Task("go"), Relation(Link.TO, place), [])[0].holder  # type: ignore[arg-type]
        need = Need(Role.HOLDER, useful=lambda id: id != self._scene.robot.place)
        return self._settler.settle(place, need, self._as_a_room(place))[0]

    def _spots(self, task: Task, target: Relation, themes: list[str]) -> tuple[Spot, ...]:
        other, scene = target.other, self._later
        is_unsaid = other.pronoun == "usual" or (not other.words and not other.ids)
        if (
            is_unsaid
            or (other.sort == Sort.PERSON and not other.ids)
            or (other.pronoun == "here" and self._whereabouts(ME))
        ):
            return (self._unsaid(task, other, themes),)
        if other.either and not any(is_unresolved(part) for part in other.parts):
            present = [part for part in other.parts if self._settler.lookup(part, Need())[1]] or other.parts[:1]
            return tuple(spot for part in present for spot in self._spots(task, Relation(target.link, part), themes))
        if other.parts:
            text = (
                f"A thing can only be in one place. Where should it go: {listed([p.words for p in other.parts], 'or')}?"
            )
            raise Objection(Point(text, other), doubtful=True)
        link = Link.TO if target.link == Link.AT else target.link

        was = link == Link.NEAR and "where" in task.words.lower()  # "where the book is", before anything moves

        def spot(id: str) -> Spot | None:
            inside_a_theme = id in scene.things and any(it in themes for it in (id, *(h.id for h in scene.holders(id))))
            return None if inside_a_theme else abilities.spot(self._scene if was else scene, link, id)

        need = Need(
            Role.HOLDER,
            lambda id: spot(id) is not None,
            f"cannot take {listed([self._names.of(id) for id in themes], most=2)} {'on' if link in (Link.ON, Link.ONTO) else 'in'} it",
            lambda id: bool(where := spot(id)) and where is not None and self._serves(where, themes, other),
            origin=themes[0] if themes else "",
            holders_first=not self._follows_a_vessel(other, link, themes),
        )
        (id, *_) = self._settler.settle(other, need, self._as_a_room(other, themes))
        self._require_an_inside(task, target, id)
        return (Spot(id, Placement.FLOOR) if other.sort == Sort.GROUND else spot(id) or Spot(id),)

    def _require_an_inside(self, task: Task, target: Relation, id: str) -> None:
        """One sits "in" a chair and files books "in" a shelf, but nothing goes in a table."""
        thing = self._scene.things.get(id)
        if thing is None or target.link not in (Link.IN, Link.INTO) or Affordance.CONTAINMENT in thing.affordances:
            return
        is_flat = any(taxonomy().is_a(thing.category, kind) for kind in ("table", "desk", "counter", "bench"))
        if (is_flat or "inside" in task.words.lower()) and not self._settler.points:
            on_it = Option(
                "Put it on top instead", request=substituted(self._request, target.other, target.other, Link.ON)
            )
            text = f"{capital(self._names.full(id))} cannot hold anything inside it. Shall I use the top of it?"
            raise Objection(Point(text, options=(on_it,), default=(id,)), doubtful=True)

    def _follows_a_vessel(self, place: Description, link: Link, themes: list[str]) -> bool:
        """In "put the plate on the table, then the apple on it", the apple goes on the plate."""
        before = [r for r in self._salience.referents[: self._salience.horizon] if r.role == Role.THEME][-1:]
        spot = abilities.spot(self._scene, link, before[0].ids[0]) if before and len(before[0].ids) == 1 else None
        return (
            place.pronoun == "it"
            and spot is not None
            and spot.placement is not None
            and all(self._fits(id, spot) for id in themes)
        )

    def _serves(self, spot: Spot, themes: list[str], said: Description) -> bool:
        if said.sort == Sort.GROUND:
            return True
        is_idle = themes and all(abilities.is_at(self._later, id, spot) for id in themes)
        return not is_idle and all(self._fits(id, spot) for id in themes[:_SAMPLE])

    def _as_a_room(self, place: Description, themes: list[str] | None = None) -> Description | None:
        """ "Upstairs" is any room there, "the floor" that of the room at hand, and "the nearest" is so to the thing."""
        if (place.sort == Sort.STOREY and not place.ids) or (place.ids and place.ids[0] in self._scene.storeys):
            self._settler.candidates(place, Need())
            return located(Description(place.words, place.at, Sort.SPACE, quantity=Quantity.ANY), Link.ON, place)
        if place.sort == Sort.GROUND and not place.relations and themes and not place.ids:
            rooms = self._salience.rooms[-1] if self._salience.rooms else ()
            return replace(place, ids=rooms if len(rooms) == 1 else (self._later.place_of(themes[0]),))
        if (
            place.rank in ("nearest", "farthest")
            and themes
            and not any(r.link in (Link.NEAREST, Link.FARTHEST) for r in place.relations)
        ):
            return located(place, Link(place.rank), Description("it", ids=(themes[0],)))
        return None

    def _unsaid(self, task: Task, slot: Description, themes: list[str]) -> Spot:
        """A destination that the task itself does not give: the rest of the message may, or else the operator must."""
        scene, person = self._scene, slot.owner if slot.sort == Sort.PERSON else ME
        is_for_someone = slot.sort == Sort.PERSON or slot.pronoun == "here" or (not slot.pronoun and not task.back)
        if is_for_someone:
            relation = next((r for r in slot.relations if r.link in (Link.IN, Link.AT, Link.ON)), None)
            place = (relation.other if relation else None) or self._whereabouts(person) or self._hinted(themes)
            if place:
                spot = self._spots(task, Relation(Link.TO if place.sort != Sort.THING else Link.UNDER, place), themes)[
                    0
                ]
                self._settler.notes += [] if relation else [f"I took the destination from “{place.words}”."]
                return Spot(spot.holder)
        what = listed([self._names.of(id) for id in themes], most=3)
        if slot.sort == Sort.PERSON:
            whom = "are you" if person == ME else f"is {person}" if person else "are they"
            question = f"Where {whom}? I need to know where to {f'bring {what}' if themes else 'go'}."
        elif is_for_someone:
            question = f"Where should I take {what}?"
        else:
            question = (
                f"I do not know the proper place for {what}. Where should {'that' if len(themes) == 1 else 'they'} go?"
            )
        here = scene.place_of(scene.robot.id)
        here = here if here in scene.spaces else scene.portals[here].spaces[0]
        suggested = [*([] if is_for_someone else self._homes(themes)), here, *self._living_rooms()]
        point = asking.where_to(slot, question, suggested, self._names)
        self._settler.points.append(point if suggested[0] != here else replace(point, default=()))
        return abilities.spot(scene, Link.TO, suggested[0]) or Spot(here)

    def _whereabouts(self, person: str) -> Description | None:
        for mention in reversed(self._mentions):
            is_them = mention.subject.sort == Sort.PERSON and (mention.subject.owner in (person, "") or not person)
            if is_them and (
                relation := (mention.claim and mention.claim.relation) or next(iter(mention.subject.relations), None)
            ):
                return relation.other
        return self._memory.whereabouts if person == ME else None

    def _hinted(self, themes: list[str]) -> Description | None:
        """The one room that was spoken of in passing, if the things are not in it already."""
        subjects = [mention.subject for mention in self._mentions]
        claimed = [m.claim.relation.other for m in self._mentions if m.claim and m.claim.relation]
        places = [
            place
            for d in subjects
            for place in (d, *(r.other for r in d.relations if r.link in (Link.IN, Link.AT, Link.ON)))
        ] + claimed
        sources = {self._scene.place_of(id) for id in themes}
        rooms = {
            found: place
            for place in places
            if place.sort == Sort.SPACE
            and place.noun
            and (found := tuple(self._survey.matcher.best(place)))
            and not sources >= set(found)
            if not any(
                r.role == Role.ANCHOR and r.description.at == place.at and sources & set(r.ids)
                for r in self._salience.referents[-3:]
            )
        }
        return next(iter(rooms.values())) if len(rooms) == 1 else None

    def _homes(self, themes: list[str]) -> list[str]:
        """Where such things are usually kept, nearest first."""
        scene = self._scene
        concept = taxonomy().classify(scene.things[themes[0]].category, room=False) if themes else None
        kinds = (*(concept.near if concept else ()), "cabinet")
        found = [
            id
            for kind in kinds
            for id in self._survey.matcher.best(Description(kind, sort=Sort.THING, noun=kind, plural=True))
        ]
        spots = {
            id: spot
            for id in found
            if (spot := abilities.spot(scene, Link.TO, id)) and spot.placement and id not in themes
        }
        usable = [id for id, spot in spots.items() if self._serves(spot, themes, Description())]
        return self._settler.nearest_first(usable, Need(Role.HOLDER, origin=themes[0]))[:4] if themes else []

    def _living_rooms(self) -> list[str]:
        index = self._scene.spaces_by_category
        return [
            id
            for kind in ("living room", "kitchen", "office")
            for category in taxonomy().match(kind, index, room=True)
            for id in index[category][:1]
        ]

    def _require_fit_or_offer(self, target: Relation, themes: list[str], spots: tuple[Spot, ...]) -> None:
        misfits = [id for id in themes if not any(self._fits(id, spot) for spot in spots)]
        if misfits:
            why = f"cannot take {self._names.of(misfits[0])}, which is too big to fit in it"
            raise objections.unable(target.other, [spots[0].holder], why, self._survey, self._homes(misfits))

    def _fits(self, id: str, spot: Spot) -> bool:
        things = self._scene.things
        return (
            spot.placement != Placement.INSIDE
            or things[id].parent == spot.holder
            or abilities.fits_in(things[id], things[spot.holder])
        )
