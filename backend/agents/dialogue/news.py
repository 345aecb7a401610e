"""What the operator says has changed ("the keys are on the hall table now"), as an edit for them to confirm."""

from functools import partial

from msgspec.structs import replace

from backend.agents.describing import claimed_state, members
from backend.agents.lookup import abilities, features
from backend.agents.lookup.abilities import Spot
from backend.agents.reference.needs import Need
from backend.agents.reference.settling import Settler
from backend.agents.shared import Role
from backend.agents.survey import Survey
from backend.formats import edits
from backend.language.wording import STATES, agreeing, bare, listed
from backend.messages.reply import SceneEdit
from backend.messages.request import ME, Check, Description, Link, Mention, Quantity, Relation, Sort, State
from backend.messages.scene import Placement, Scene
from backend.world.facts import difference
from backend.world.nouns import singular
from backend.world.taxonomy import taxonomy

_LOCATING = (Link.IN, Link.ON, Link.AT)


class News:
    def __init__(self, settler: Settler, survey: Survey) -> None:
        self._settler, self._survey, self._names = settler, survey, survey.names
        self._scene = survey.scene
        self._told: list[str] = []
        self.confirmed: list[str] = []  # what the scene already had so

    def edit(self, mentions: list[Mention]) -> SceneEdit | None:
        for mention in mentions:
            if (claim := mention.claim) is None:
                continue
            for part in members(claim.subject):
                self._take(replace(claim, subject=part), was_left="left" in mention.words.lower().split())
        change = difference(self._survey.scene, self._scene)
        return SceneEdit(listed(self._told), change) if change else None

    def _take(self, claim: Check, was_left: bool) -> None:
        subject, relation = claim.subject, claim.relation
        if subject.sort not in (Sort.THING, Sort.PORTAL, Sort.ANY):
            return
        if (state := claimed_state(claim)) and state not in (State.EMPTY, State.OCCUPIED):
            self._set(subject, state, was_left)
            return
        if relation is None and subject.relations:  # "I left the keys on the table"
            subject, relation = replace(subject, relations=subject.relations[1:]), subject.relations[0]
        if relation and relation.link in _LOCATING and not claim.negated and subject.sort != Sort.PORTAL:
            self._place(subject, self._spot(relation))

    def _set(self, subject: Description, state: State, was_left: bool) -> None:
        scene, said = self._survey.scene, STATES.get(state, state)
        is_so = partial(features.is_in_state, scene, state=state)
        is_known = was_left and any(map(is_so, self._settler.matches(subject)))  # it is said of the one that is so
        need = Need(
            able=lambda id: abilities.can_be(scene, id, state),
            why_not=f"cannot be {said}",
            useful=lambda id: is_so(id) == is_known,
        )
        is_on = {State.ON: True, State.OFF: False}.get(state)
        is_open = {State.OPEN: True, State.CLOSED: False}.get(state)
        for id in self._settler.settle(subject, need):
            facts = self.confirmed if is_so(id) else self._told
            facts.append(_fact(self._names.full(id), said))
            self._scene = edits.set_state(self._scene, id, is_on=is_on, is_open=is_open)

    def _spot(self, relation: Relation) -> Spot:
        spot = partial(abilities.spot, self._survey.scene, relation.link)
        need = Need(Role.HOLDER, lambda id: spot(id) is not None, "cannot hold things")
        holder = self._settler.settle(relation.other, need)[0]
        return spot(holder) or Spot(holder)

    def _place(self, subject: Description, spot: Spot) -> None:
        scene, placement = self._survey.scene, spot.placement or Placement.FLOOR
        where = f"{'on' if placement == Placement.ON_TOP else 'in'} {self._names.full(spot.holder)}"
        known = [] if "new" in subject.attributes else self._settler.lookup(subject)[1]
        is_new = subject.quantity == Quantity.ANY or subject.count or "new" in subject.attributes
        if there := [self._names.of(id) for id in known if id in scene.things and abilities.is_at(scene, id, spot)]:
            self.confirmed.append(f"{listed(there)} are {where}" if there[1:] else _fact(there[0], where))
        elif subject.noun and (is_new or not known):
            self._scene = self._with_a_new(subject, spot.holder, placement)
            what = subject.words if is_new else bare(subject)
            self._told.append(f"there {'are' if subject.plural else 'is'} {what} {where}")
        else:
            for id in self._settler.settle(subject, Need(able=scene.things.__contains__)):
                self._scene = edits.move_thing(self._scene, id, spot.holder, placement)
                self._told.append(_fact(self._names.of(id), where))

    def _with_a_new(self, subject: Description, holder: str, placement: Placement) -> Scene:
        concept = next(iter(taxonomy().lookup(subject.noun)), None)
        colour = next((word for word in subject.attributes if features.is_a_colour(word)), "")
        owner = self._survey.matcher.operator if subject.owner == ME else subject.owner
        category = concept.name if concept else singular(subject.noun)
        count = subject.count or 1
        return edits.add_thing(self._scene, category, holder, placement, colour=colour, owner=owner, count=count)


def _fact(name: str, state: str) -> str:
    return f"{name} {agreeing(name, f'is {state}')}"
