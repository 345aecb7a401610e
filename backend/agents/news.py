"""What the operator says has changed ("the keys are on the hall table now"), as an edit for them to confirm."""

from msgspec.structs import replace

from backend.agents import abilities, features
from backend.agents.explorer import Explorer
from backend.agents.needs import Need
from backend.agents.shared import Role
from backend.agents.survey import Survey
from backend.formats import edits
from backend.language.wording import STATES, bare, listed
from backend.messages.reply import SceneEdit
from backend.messages.request import ME, Check, Description, Link, Mention, Quantity, Relation, Sort, State
from backend.messages.scene import Placement, Scene
from backend.world.facts import difference
from backend.world.taxonomy import singular, taxonomy

_LOCATING = (Link.IN, Link.ON, Link.AT)


class News:
    def __init__(self, explorer: Explorer, survey: Survey) -> None:
        self._settler, self._survey, self._names = explorer.settler, survey, survey.names
        self._scene = survey.scene
        self._told: list[str] = []
        self.confirmed: list[str] = []  # what the scene already had so

    def edit(self, mentions: list[Mention]) -> SceneEdit | None:
        for claim in (mention.claim for mention in mentions if mention.claim):
            for part in claim.subject.parts or (claim.subject,):
                self._take(replace(claim, subject=part))
        change = difference(self._survey.scene, self._scene)
        return SceneEdit(listed(self._told), change) if change else None

    def _take(self, claim: Check) -> None:
        subject, relation = claim.subject, claim.relation
        if subject.sort not in (Sort.THING, Sort.PORTAL, Sort.ANY):
            return
        if claim.state in (State.OPEN, State.CLOSED, State.ON, State.OFF) and claim.state:
            self._set(subject, claim.state.opposite if claim.negated else claim.state)
            return
        if relation is None and subject.relations:  # "I left the keys on the table"
            subject, relation = replace(subject, relations=subject.relations[1:]), subject.relations[0]
        if relation and relation.link in _LOCATING and not claim.negated and subject.sort != Sort.PORTAL:
            self._place(subject, relation)

    def _set(self, subject: Description, state: State) -> None:
        scene = self._survey.scene
        need = Need(able=lambda id: abilities.can_be(scene, id, state), why_not=f"cannot be {STATES.get(state, state)}")
        for id in self._settler.settle(
            subject, need._replace(useful=lambda id: not features.is_in_state(scene, id, state))
        ):
            fact = f"{self._names.full(id)} is {STATES.get(state, state)}"
            (self.confirmed if features.is_in_state(scene, id, state) else self._told).append(fact)
            is_so = state in (State.ON, State.OPEN)
            switches = state in (State.ON, State.OFF)
            self._scene = edits.set_state(
                self._scene, id, is_on=is_so if switches else None, is_open=None if switches else is_so
            )

    def _place(self, subject: Description, relation: Relation) -> None:
        scene = self._survey.scene
        need = Need(Role.HOLDER, lambda id: abilities.spot(scene, relation.link, id) is not None, "cannot hold things")
        spot = abilities.spot(scene, relation.link, self._settler.settle(relation.other, need)[0])
        assert spot is not None
        placement = spot.placement or Placement.FLOOR
        where = f"{'on' if placement == Placement.ON_TOP else 'in'} {self._names.full(spot.holder)}"
        known = self._settler.lookup(subject, Need())[1]
        is_new = subject.quantity == Quantity.ANY or subject.count or "new" in subject.attributes
        if (
            there := [id for id in known if id in scene.things and abilities.is_at(scene, id, spot)]
            if "new" not in subject.attributes
            else []
        ):
            self.confirmed.append(
                f"{listed([*map(self._names.of, there)])} {'is' if len(there) == 1 else 'are'} {where}"
            )
        elif subject.noun and (is_new or not known):
            self._scene = self._with_a_new(subject, spot.holder, placement)
            self._told.append(
                f"there {'are' if subject.plural else 'is'} {subject.words if is_new else bare(subject)} {where}"
            )
        else:
            for id in self._settler.settle(subject, Need(able=scene.things.__contains__)):
                self._scene = edits.move_thing(self._scene, id, spot.holder, placement)
                self._told.append(f"{self._names.of(id)} is {where}")

    def _with_a_new(self, subject: Description, holder: str, placement: Placement) -> Scene:
        concept = next(iter(taxonomy().lookup(subject.noun)), None)
        colour = next((word for word in subject.attributes if features.is_a_colour(word)), "")
        owner = self._survey.matcher.operator if subject.owner == ME else subject.owner
        category = concept.name if concept else singular(subject.noun)
        return edits.add_thing(
            self._scene, category, holder, placement, colour=colour, owner=owner, count=subject.count or 1
        )
