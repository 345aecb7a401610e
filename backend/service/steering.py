"""The operator's say in a search: hints, corrections, stopping, and the answer to "is this it?"."""

import re

from msgspec.structs import replace

from backend.execution.runner import Runner
from backend.formats import edits
from backend.messages.annotation import Occasion, Source
from backend.messages.errors import Conflict, InputError
from backend.messages.evidence import Memory
from backend.messages.geometry import Box
from backend.messages.history import Happening
from backend.messages.memory import Find
from backend.messages.scene import Placement, Scene
from backend.messages.search import Candidate, Corrected, Hinted, Search, SearchStatus
from backend.navigation.priors import priors
from backend.navigation.scope import MOST_NAMED, rooms_named
from backend.service import chat, finds, runs, searches
from backend.service.core import Service
from backend.storage import searches as stored
from backend.world.naming import Names
from backend.world.prose import listed
from backend.world.stowing import size_of

MAX_LABEL = 100
_LEAD_IN = re.compile(r"^\s*(please\s+)?((try|check|search|look)\s+)?(in\s+)?|[\s.!]+$", re.IGNORECASE)


def hint(service: Service, search: str, words: str) -> tuple[str, ...]:
    """Send the robot to a room next: "try the bedroom". Returns the rooms that the words name."""
    with runs.changing(service, searches.get(service, search).id) as runner:
        spaces, names = _live(runner).request.spaces, Names(runner.scene)
        named = rooms_named(runner.scene, _LEAD_IN.sub("", words[:MAX_LABEL]))
        if not (within := tuple(space for space in named if space in spaces)):
            raise InputError(f"This search was not approved for {listed(map(names.of, named), most=MOST_NAMED)}.")
        kind = priors().kind(runner.scene.spaces[within[0]].category)
        stored.add_input(runner.connection, search, Hinted(frozenset(within), kind))
        runner.record(service.actor.name, Happening.STEERED, f"Try {listed(map(names.of, within), most=MOST_NAMED)}")
    return within


def correct(service: Service, search: str, identifier: int, label: str, seen_in: int | None = None) -> None:
    """Say what an object of belief map `seen_in`, or of the latest, really is. An empty label says "nothing"."""
    label = " ".join(label.split())
    if len(label) > MAX_LABEL or not label.isprintable():
        raise InputError(f"A label has at most {MAX_LABEL} printable characters.")
    if all(each.id != identifier for each in searches.belief(service, search, seen_in).objects):
        raise InputError(f"The belief map has no object {identifier}.")
    with runs.changing(service, search) as runner:
        record = _live(runner)
        if record.candidate and record.candidate.object == identifier:
            if priors().label(label, record.request.target) != record.request.target:
                _refuse(service, runner, record, label)
        else:
            stored.add_input(runner.connection, search, Corrected(identifier, label))
            runner.record(service.actor.name, Happening.STEERED, f"Corrected a label to “{label or 'nothing'}”")


def refuse(service: Service, search: str, identifier: int) -> Search:
    """No, this is not it. The false-positive bank learns it, and the search goes on."""
    with runs.changing(service, searches.get(service, search).id) as runner:
        _refuse(service, runner, _asking(runner, identifier), "")
    return searches.get(service, search)


def confirm(service: Service, search: str, identifier: int, parent: str | None = None) -> Search:
    """Yes, this is it, and it is in or on `parent` if not where the robot thinks. Only now does it become a fact."""
    with runs.changing(service, searches.get(service, search).id) as runner:
        record = _asking(runner, identifier)
        assert record.candidate
        if not (parent := parent or record.candidate.parent):
            raise InputError("The map is not measured, so say which room or furniture the find is in or on.")
        scene, thing = _with_find(runner.scene, record, record.candidate, parent)
        found = f"Found {Names(scene).full(thing)}."
        _remember(service, runner, record, is_true=True)
        runner.tell(scene, found, service.actor.name)
        record = replace(record, place=record.place or scene.place_of(thing), thing=thing)
        searches.finish(runner, record, SearchStatus.FOUND, found, service.actor.name)
    if record.conversation and record.world == record.scene:
        chat.resume(service, record.conversation, found)
    return searches.get(service, search)


def stop(service: Service, search: str) -> None:
    runs.cancel(service, searches.get(service, search).id)


def _live(runner: Runner) -> Search:
    search = searches.as_known(stored.get(runner.connection, runner.run.id), runner.run)
    if not search.status.is_live:
        raise Conflict("This search has ended.")
    return search


def _asking(runner: Runner, identifier: int) -> Search:
    search = _live(runner)
    if not search.candidate or search.candidate.object != identifier:
        raise Conflict("The robot is not asking about that object, or someone has answered already.")
    return search


def _refuse(service: Service, runner: Runner, search: Search, label: str) -> None:
    assert search.candidate
    memory = _remember(service, runner, search, is_true=False)
    stored.add_input(runner.connection, search.id, Corrected(search.candidate.object, label, memory))
    stored.update(runner.connection, search.id, status=SearchStatus.SEARCHING, candidate=None)
    text = f"What the robot saw {search.candidate.place} is not the {search.request.target}"
    runner.record(service.actor.name, Happening.STEERED, text)


def _remember(service: Service, runner: Runner, search: Search, *, is_true: bool) -> Memory | None:
    if runner.run.on_copy or not (candidate := search.candidate):
        return None
    find = Find(search.request.target, is_true, candidate.place, finds.digest(candidate.evidence), search.simulated)
    source, who = Source(Occasion.DETECTION, search.id, -candidate.object), service.actor.name
    entry = finds.annotate(runner.connection, search.scene, source, who, find, candidate.evidence, candidate.crop)
    return Memory(entry.id, find.category, is_true, candidate.evidence, candidate.place, who)


def _with_find(scene: Scene, search: Search, candidate: Candidate, parent: str) -> tuple[Scene, str]:
    request = search.request
    placement = Placement.ON_TOP if parent == candidate.parent and parent in scene.things else None
    if request.lost in scene.things and (thing := request.lost):
        scene = edits.move_thing(scene, thing, parent, placement)
    else:
        scene = edits.add_thing(scene, request.target, parent, placement, owner=request.owner)
        thing = next(reversed(scene.things))
    if not search.simulated and parent == candidate.parent:
        scene = edits.position_thing(scene, thing, Box(candidate.position, size_of(scene.things[thing])))
    return scene, thing
