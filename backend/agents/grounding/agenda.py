"""The errands that a request has come to so far, and what one task leaves for the next."""

from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from backend.agents.describing import is_plain, members
from backend.agents.lookup import abilities
from backend.agents.lookup.abilities import Spot
from backend.agents.lookup.matching import Catalogue, Matcher
from backend.agents.reference.needs import Need
from backend.agents.reference.settling import Settler
from backend.agents.shared import Referent, Role
from backend.agents.survey import Survey
from backend.language.grammar.unification import located
from backend.messages.request import Act, Description, Link, Quantity, Request, Sort, Task
from backend.messages.scene import Placement


class Errand(NamedTuple):
    """One thing to do to one thing or place. With several `spots`, any of them will do."""

    task: Task
    subject: str
    spots: tuple[Spot, ...] = ()

    @property
    def involves(self) -> tuple[str, ...]:
        return self.subject, *(spot.holder for spot in self.spots)


class Agenda:
    def __init__(self, request: Request, survey: Survey, settler: Settler) -> None:
        self.request, self.survey, self.settler = request, survey, settler
        self.errands: list[Errand] = []
        self.later = survey.scene  # once the errands have put their things down
        self.visiting: Description | None = None  # "go to the kitchen and ...", until the next task places it
        self.unmet: list[Referent] = []  # mentioned, and not in the scene

    def add(self, errands: list[Errand]) -> None:
        in_hand = self.settler.salience.in_hand
        self.errands += errands
        in_hand.update(errand.subject for errand in errands if errand.task.act == Act.HOLD)
        for errand in (errand for errand in errands if errand.spots):
            in_hand.discard(errand.subject)
            self._put_down(errand.subject, errand.spots[0])
        if any(errand.spots for errand in errands):
            self.settler.later = Matcher(Catalogue(self.later), self.survey.matcher.operator)

    def themes(self, theme: Description, need: Need) -> list[str]:
        return self.settler.settle(theme, need, self.meant(theme))

    def meant(self, theme: Description) -> Description:
        """A theme takes its place from "go there and ...", and "it" from a mention that the scene did not bear out."""
        visiting, self.visiting = self.visiting, None
        absent = (r for r in reversed(self.unmet) if members(r.description)[0].sort == Sort.THING)
        latest = min(absent, key=lambda referent: referent.role != Role.MENTIONED, default=None)
        is_bare = is_plain(replace(theme, states=(), relations=() if theme.pronoun == "it" else theme.relations))
        if latest and is_bare and self._harks_back(theme, latest):
            return replace(latest.description, relations=theme.relations or latest.description.relations)
        return located(theme, Link.AT, visiting) if visiting and not theme.parts else theme

    def following(self, task: Task) -> Task | None:
        return next((after for one, after in pairwise(self.request.tasks) if one is task), None)

    def sent_to(self, ids: list[str]) -> tuple[Spot, ...]:
        """The spots that an earlier task has sent all of these to, if one has."""
        spots = {errand.subject: errand.spots for errand in self.errands if errand.spots}
        shared = {spots.get(id, ()) for id in ids}
        return shared.pop() if len(shared) == 1 else ()

    def last_room(self) -> str | None:
        """Where the robot is once the errands are done."""
        errands = (errand for errand in self.errands if errand.subject not in self.later.portals)
        ends = [errand.spots[0].holder if errand.spots else errand.subject for errand in errands]
        return self.later.place_of(ends[-1]) if ends else None

    def _harks_back(self, theme: Description, absent: Referent) -> bool:
        """What was named only in passing is "it" only for want of anything else."""
        salience, is_prominent = self.settler.salience, absent.role == Role.MENTIONED
        if not theme.pronoun:
            return is_prominent and theme.noun == absent.description.noun and theme.quantity == Quantity.THE
        if theme.pronoun == "it" and not theme.same and absent.description.plural and salience.referents:
            return False
        if theme.pronoun == "them" and not (absent.description.plural or absent.description.parts):
            return False
        since = (r for r in salience.referents if r.description.at > absent.description.at)
        if is_prominent and any(abilities.can_lift(self.later, r.ids[0]) for r in since):
            return False  # "My backup is on the drive. Find it"
        prominent = [r for r in salience.referents if r.role in (Role.THEME, Role.MENTIONED)]
        rivals = prominent if is_prominent else salience.latest_first
        places = self.later.spaces.keys() | self.later.storeys
        return theme.pronoun in ("it", "them", "one") and all(r.ids[0] in places for r in rivals)

    def _put_down(self, id: str, spot: Spot) -> None:
        if spot.holder not in (id, *self.later.contents(id)):
            moved = replace(self.later.things[id], parent=spot.holder, placement=spot.placement or Placement.FLOOR)
            self.later = self.later.updated(things=[moved])
