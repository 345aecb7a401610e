"""A search's detections, one for each object and label, for marking true or false."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from backend.memory import lessons
from backend.messages.access import Role
from backend.messages.annotation import Occasion, Source
from backend.messages.belief import Belief
from backend.messages.errors import Conflict, NotFound
from backend.messages.evidence import Evidence
from backend.messages.geometry import Point3
from backend.messages.memory import Entry, Find
from backend.messages.observation import Detection
from backend.messages.search import Search
from backend.navigation.mission import Mission
from backend.navigation.parameters import Parameters
from backend.navigation.priors import priors
from backend.service import finds, scenes, searches
from backend.service.core import Service
from backend.storage import memory as entries

_ROOM_RADIUS = 2.0  # metres to the object of the belief map whose room a detection shares


class Sighting(Struct, frozen=True, kw_only=True):
    number: int  # of its best detection among all of the search's, from 0
    category: str
    score: float
    views: int
    place: str
    evidence: Evidence
    crop: bytes
    truth: str = ""  # a simulator has no picture to show, so it says what is really there
    marked: bool | None = None


def sightings(service: Service, search: str) -> list[Sighting]:
    """Those of the target first, then the least certain. One with neither a crop nor an embedding teaches nothing."""
    record = searches.get(service, search)
    scene = scenes.scene_at(service, record.world, record.revision)
    mission = Mission(scene, record.request, record.no_go, simulated=record.simulated)
    simulator, beliefs = mission.simulator() if record.simulated else None, _last_beliefs(service, search)
    found = []
    for storey, category, views in _objects(service, record, scene.storey_of(scene.robot.id)):
        number, best = max(views, key=lambda view: (bool(view[1].crop), view[1].score))
        evidence = _in_context(best, beliefs.get(storey), mission.parameters)
        sighting = Sighting(
            number=number,
            category=category,
            score=best.score,
            views=len(views),
            place=mission.place(mission.under(storey, best.position), best.position),
            evidence=evidence,
            crop=best.crop,
            truth=(simulator.really_at(best.position, storey) or "nothing") if simulator else "",
        )
        found.append(sighting)
    return sorted(found, key=lambda s: (s.category != record.request.target, s.score))


def mark(service: Service, search: str, verdicts: Mapping[int, bool], seen: Sequence[Sighting]) -> list[Entry]:
    """By `Sighting.number`, among those that the operator was shown."""
    service.require(Role.OPERATOR)
    record, known = searches.get(service, search), {each.number: each for each in seen}
    if record.world != record.scene:
        raise Conflict("This search was a trial on a copy of the building, so it teaches nothing.")
    if unknown := verdicts.keys() - known.keys():
        raise NotFound(f"The search has no sighting numbered {min(unknown)}.")
    with service.database.write() as connection:
        return [
            finds.annotate(
                connection,
                record.scene,
                Source(Occasion.DETECTION, search, number),
                service.actor.name,
                _find(known[number], record, is_true=is_true),
                known[number].evidence,
                known[number].crop,
            )
            for number, is_true in verdicts.items()
        ]


def _find(sighting: Sighting, search: Search, *, is_true: bool) -> Find:
    return Find(sighting.category, is_true, sighting.place, finds.digest(sighting.evidence), search.simulated)


def marked(service: Service, search: str, found: Sequence[Sighting]) -> list[Sighting]:
    """With the verdicts that they have been given."""
    record = searches.get(service, search)
    cues = {each.number: lessons.cue(_find(each, record, is_true=True)) for each in found}
    with service.database.read() as connection:
        kept = entries.cued(connection, record.scene, set(cues.values()))
    verdicts = {lessons.cue(entry.lesson): entry.lesson.is_true for entry in kept if isinstance(entry.lesson, Find)}
    return [replace(each, marked=verdicts.get(cues[each.number])) for each in found]


def _objects(service: Service, search: Search, storey: str) -> list[tuple[str, str, list[tuple[int, Detection]]]]:
    """The storey, label and numbered detections of each thing that was seen."""
    radius, numbers = Parameters().association_radius, count()
    objects: dict[tuple[str, str], list[list[tuple[int, Detection]]]] = defaultdict(list)
    for observation in searches.observations(service, search.id):
        storey = observation.storey or storey
        for detection, number in zip(observation.detections, numbers, strict=False):
            if detection.embedding:
                alike = objects[storey, priors().label(detection.label, search.request.target)]
                near = (views for views in alike if math.dist(views[0][1].position, detection.position) <= radius)
                if (views := next(near, None)) is None:
                    alike.append(views := [])
                views.append((number, detection))
    return [(storey, label, views) for (storey, label), alike in objects.items() for views in alike]


def _last_beliefs(service: Service, search: str) -> dict[str, Belief]:
    """Of each storey, near enough: every tenth map is looked at, from the end."""
    beliefs: dict[str, Belief] = {}
    for number in range(searches.belief_count(service, search), 0, -10):
        belief = searches.belief(service, search, number)
        beliefs.setdefault(belief.storey, belief)
    return beliefs


def _in_context(detection: Detection, belief: Belief | None, parameters: Parameters) -> Evidence:
    def away(position: Point3) -> float:
        return math.dist(position[:2], detection.position[:2])

    around = sorted(belief.objects if belief else (), key=lambda each: math.dist(each.position, detection.position))
    if belief is None or not around or away(around[0].position) > _ROOM_RADIUS:
        return Evidence(detection.embedding)
    shares: Counter[str] = Counter()
    for other in around[1:]:
        if away(other.position) <= parameters.group_radius:
            shares.update({label: share for label, share in other.pruned if label})
    group = tuple((label, share / shares.total()) for label, share in shares.most_common())
    return Evidence(detection.embedding, group, next((r.kinds for r in belief.rooms if r.number == around[0].room), ()))
