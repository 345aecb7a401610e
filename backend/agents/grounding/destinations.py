"""Where things are to go: a spot that was named, a person's room, where they were, or a question."""

import re
from collections.abc import Iterator

from backend.agents.describing import is_one, is_plain, is_unresolved, is_unsaid
from backend.agents.dialogue import objections
from backend.agents.dialogue.objections import Objection
from backend.agents.grounding.agenda import Agenda
from backend.agents.grounding.hints import Hints
from backend.agents.grounding.placing import Placing, as_a_room, too_big
from backend.agents.lessons.recall import Recall
from backend.agents.lookup import abilities
from backend.agents.lookup.abilities import Spot
from backend.agents.reference.needs import Need, to_lift
from backend.agents.shared import Point, Role, SharedMemory
from backend.language.grammar.unification import located
from backend.language.wording import listed
from backend.messages.request import ME, Act, Description, Link, Quantity, Relation, Sort, Task
from backend.world.prose import capitalised

_IN_ITS_PLACE = re.compile(
    r"\b(?:(?:its|their) (?:place|stead)|replace(?:ment| it| them)|there instead)\b", re.IGNORECASE
)
_SAMPLE = 40  # things and spots that are tried for fit


class Destinations:
    def __init__(self, agenda: Agenda, memory: SharedMemory, recall: Recall) -> None:
        self._agenda, self._recall, self._hints = agenda, recall, Hints(agenda, memory)
        self._scene, self._names = agenda.survey.scene, agenda.survey.names
        self._settler, self._points = agenda.settler, agenda.settler.chooser.points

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
        misfits = too_big(self._scene, ids[:_SAMPLE], spots[:_SAMPLE])
        if misfits and (not any_of or len(misfits) == len(ids[:_SAMPLE])):
            subject = self._names.of(misfits[0]) if len(ids) == 1 or not any_of else theme.words
            text = f"{capitalised(subject)} cannot fit in {self._names.of(spots[0].holder)}: it is too big."
            raise Objection(Point(text))

    def of(self, task: Task, themes: list[str]) -> Iterator[tuple[str, tuple[Spot, ...]]]:
        """Each theme, with the spots that will do for it."""
        target = task.target or Relation(Link.TO, Description())
        is_back = target.other.pronoun == "usual" or (task.back and is_unsaid(target.other))
        homes = self._homes(task, themes) if is_back else {}
        yield from ((id, (home,)) for id, home in homes.items())
        if rest := [id for id in themes if id not in homes]:
            spots = self._spots(task, target, rest)
            if not self._points and (misfits := too_big(self._scene, rest, list(spots))):
                why = f"cannot take {self._names.of(misfits[0])}, which is too big to fit in it"
                instead = self._hints.usual_places(misfits)
                raise objections.unable(target.other, [spots[0].holder], why, self._agenda.survey, instead)
            yield from ((id, spots) for id in rest)

    def place_to_go(self, place: Description) -> str:
        if place.pronoun == "here" and (self._hints.whereabouts(ME) or not self._agenda.errands):  # "come here"
            return self._unsaid(Task(Act.GO), place, []).holder
        if place.sort == Sort.PERSON:
            return self._spots(Task(Act.GO), Relation(Link.TO, place), [])[0].holder
        need = Need(Role.HOLDER, useful=lambda id: id != (self._agenda.last_room() or self._scene.robot.place))
        return self._settler.settle(place, need, as_a_room(place, [], self._agenda))[0]

    def _homes(self, task: Task, themes: list[str]) -> dict[str, Spot]:
        """Where this request took them from, or else where they are remembered to belong."""
        now, later = self._scene.things, self._agenda.later.things
        in_hand = self._settler.salience.in_hand
        if "away" not in task.verb and all(later[id].parent != now[id].parent or id in in_hand for id in themes):
            return {id: Spot.of(now[id]) for id in themes}
        return {id: home for id in themes if (home := self._recall.home(id, task.verb))}

    def _spots(self, task: Task, target: Relation, themes: list[str]) -> tuple[Spot, ...]:
        place = target.other
        if self._is_someone(place) or is_unsaid(place) or place.pronoun == "usual":
            return (self._unsaid(task, place, themes),)
        if place.pronoun == "there" and (vacated := self._vacated(task, themes)):
            return (vacated,)
        if sent := self._as_sent_before(target, themes):
            return sent
        if place.either and not any(map(is_unresolved, place.parts)):
            present = [part for part in place.parts if self._settler.matches(part)] or place.parts[:1]
            return tuple(spot for part in present for spot in self._spots(task, Relation(target.link, part), themes))
        if target.link == Link.NEAR and place.sort == Sort.SPACE and "outside" in task.words.lower():
            outside = Description(f"outside {place.words}", place.at - 1, Sort.SPACE, quantity=Quantity.THE)
            return self._spots(task, Relation(Link.TO, located(outside, Link.NEAR, place)), themes)
        if place.parts:
            which = listed([part.words for part in place.parts], "or")
            text = f"A thing can only be in one place. Where should it go: {which}?"
            raise Objection(Point(text, place), doubtful=True)
        return (Placing(self._agenda, task, target, themes).settle(),)

    def _is_someone(self, place: Description) -> bool:
        """A person, or "here" from an operator who has said where they are."""
        if place.sort == Sort.PERSON and not place.ids:
            return True
        return place.pronoun == "here" and self._hints.whereabouts(ME) is not None

    def _as_sent_before(self, target: Relation, themes: list[str]) -> tuple[Spot, ...]:
        """As in "carry it to the sofa and put it on the sofa"."""
        sent = self._agenda.sent_to(themes)
        if not sent or not self._is_said_again(target.other, sent[0]):
            return ()
        says_how = target.link == Link.ON or target.other.noun
        spot = abilities.spot(self._scene, target.link, sent[0].holder) if says_how else None
        return (spot,) if spot else sent

    def _is_said_again(self, place: Description, sent: Spot) -> bool:
        is_a_bare_noun = is_one(place) and bool(place.noun) and is_plain(place)
        return place.pronoun == "there" or (is_a_bare_noun and sent.holder in self._settler.matches(place))

    def _unsaid(self, task: Task, slot: Description, themes: list[str]) -> Spot:
        """A destination that the task itself does not give: the rest of the message may, or else the operator must."""
        if vacated := self._vacated(task, themes):
            return vacated
        is_for_someone = slot.sort == Sort.PERSON or slot.pronoun == "here" or not (slot.pronoun or task.back)
        is_for_someone |= task.verb == "bring back" and self._hints.whereabouts(ME) is not None
        place = self._hints.place_of(slot, themes) if is_for_someone else None
        if place is None and task.hither:
            place = self._hints.room_at_hand(slot, themes)
        if place:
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
