"""What suggests a destination that was left unsaid: where people are, rooms named in passing, usual places."""

from msgspec.structs import replace

from backend.agents.describing import short_name
from backend.agents.dialogue import asking
from backend.agents.grounding.agenda import Agenda
from backend.agents.lookup import abilities
from backend.agents.reference.needs import Need
from backend.agents.shared import Point, Role, SharedMemory
from backend.language.wording import listed
from backend.messages.request import ME, Description, Link, Mention, Sort
from backend.world.taxonomy import taxonomy

_SUGGESTED = 4
_RECENT = 3  # referents among which a room may have been named as where the things are
_WHERE_PEOPLE_ARE = ("living room", "kitchen", "office")


class Hints:
    def __init__(self, agenda: Agenda, memory: SharedMemory) -> None:
        self._settler, self._survey, self._scene = agenda.settler, agenda.survey, agenda.survey.scene
        self._agenda, self._memory, self._mentions = agenda, memory, agenda.request.all(Mention)

    def place_of(self, recipient: Description, themes: list[str]) -> Description | None:
        if said := _places(recipient):
            return said[0]
        place = self.whereabouts(_person(recipient)) or self._room_in_passing(themes)
        if place:
            self._settler.notes.append(f"I took the destination from “{place.words}”.")
        return place

    def room_at_hand(self, slot: Description, themes: list[str]) -> Description | None:
        """Where the task before ended, or else what was spoken of is, if the things are not there already."""
        scene, referents = self._scene, self._settler.salience.before
        spoken_of = [scene.place_of(r.ids[0]) for r in referents if len(r.ids) == 1 and r.ids[0] not in scene.storeys]
        sources = set(map(scene.place_of, themes))
        room = self._agenda.last_room() or next((room for room in reversed(spoken_of) if room not in sources), None)
        if room not in scene.spaces or room in sources:
            return None
        self._settler.notes.append(f"No destination was given, so I took it to be {self._survey.names.full(room)}.")
        return Description("there", slot.at, Sort.SPACE, ids=(room,))

    def whereabouts(self, person: str) -> Description | None:
        for mention in reversed(self._mentions):
            if not _may_be(mention.subject, person):
                continue
            if mention.claim and mention.claim.relation:
                return mention.claim.relation.other
            if mention.subject.relations:
                return mention.subject.relations[0].other
        return self._memory.whereabouts if person == ME else None

    def question(self, slot: Description, themes: list[str], *, is_for_someone: bool) -> Point:
        """Only a usual place is taken on "you choose": where a person is cannot be guessed."""
        scene, names = self._scene, self._survey.names
        text = self._wording(slot, themes, is_for_someone=is_for_someone)
        place = scene.place_of(scene.robot.id)
        here = place if place in scene.spaces else scene.portals[place].spaces[0]
        usual = [] if is_for_someone else self.usual_places(themes)
        point = asking.where_to(slot, text, [*usual, here, *self._living_rooms()], names)
        return point if usual and len(themes) <= asking.MOST_UNSEEN else replace(point, default=())

    def usual_places(self, themes: list[str]) -> list[str]:
        """Where such things are usually kept, nearest first."""
        concept = taxonomy().classify(self._scene.things[themes[0]].category, room=False)
        nouns = (*(concept.near if concept else ()), "cabinet")
        kinds = (Description(noun, sort=Sort.THING, noun=noun, plural=True) for noun in nouns)
        found = dict.fromkeys(id for kind in kinds for id in self._survey.matcher.best(kind) if id not in themes)
        spots = (abilities.spot(self._scene, Link.TO, id) for id in found)
        usable = [s.holder for s in spots if s and s.placement and abilities.serves(self._agenda.later, s, themes)]
        return self._settler.chooser.effort.nearest_first(usable, Need(Role.HOLDER, origin=themes[0]))[:_SUGGESTED]

    def _wording(self, slot: Description, themes: list[str], *, is_for_someone: bool) -> str:
        what = listed([self._survey.names.of(id) for id in themes], most=3)
        if slot.sort == Sort.PERSON or slot.pronoun == "here":
            errand = f"bring {what}" if themes else "go"
            return f"{_where_is(slot)} I need to know where to {errand}."
        if is_for_someone:
            return f"Where should I take {what}?"
        return f"I do not know the proper place for {what}. Where should {'they' if themes[1:] else 'that'} go?"

    def _room_in_passing(self, themes: list[str]) -> Description | None:
        """The one room that was spoken of in passing, if the things are not in it already."""
        places = [place for mention in self._mentions for place in (mention.subject, *_places(mention.subject))]
        places += [m.claim.relation.other for m in self._mentions if m.claim and m.claim.relation]
        sources = {self._scene.place_of(id) for id in themes}
        anchors = (r for r in self._settler.salience.referents[-_RECENT:] if r.role == Role.ANCHOR)
        said_as_a_source = {r.description.at for r in anchors if not sources.isdisjoint(r.ids)}
        named = (p for p in places if p.sort == Sort.SPACE and (p.noun or p.ids) and p.at not in said_as_a_source)
        rooms = {tuple(self._survey.matcher.best(place)): place for place in named}
        elsewhere = [place for ids, place in rooms.items() if not sources.issuperset(ids)]
        return elsewhere[0] if len(elsewhere) == 1 else None

    def _living_rooms(self) -> list[str]:
        index = self._scene.spaces_by_category
        return [index[match][0] for kind in _WHERE_PEOPLE_ARE for match in taxonomy().match(kind, index, room=True)]


def _person(recipient: Description) -> str:
    return recipient.owner if recipient.sort == Sort.PERSON else ME


def _may_be(subject: Description, person: str) -> bool:
    """Someone who goes unnamed may be anyone."""
    if subject.sort != Sort.PERSON:
        return False
    return not (person and subject.owner) or short_name(subject.owner) == short_name(person)


def _where_is(person: Description) -> str:
    if _person(person) == ME:
        return "Where are you?"
    if not person.owner:
        return "Where are they?"
    return f"Where {'are' if person.plural else 'is'} {person.owner}?"


def _places(description: Description) -> list[Description]:
    return [relation.other for relation in description.relations if relation.link in (Link.IN, Link.AT, Link.ON)]
