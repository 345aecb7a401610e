"""The last check before a plan is offered: that nothing which the message stressed was lost on the way to the goal."""

from collections.abc import Iterator, Sequence

from backend.agents.explorer import Grounding
from backend.agents.rewriting import descriptions
from backend.agents.survey import Survey
from backend.messages.request import Description, Mention, Request, Restriction
from backend.messages.scene import Scene


def unaccounted(
    stressed: Sequence[Description], request: Request, grounding: Grounding, survey: Survey
) -> list[Description]:
    """Those that are neither in the words of a task or a restriction, nor among the things that these came to."""
    restrictions = [bound.restriction for bound in grounding.bounds]
    restrictions += [restriction for restriction in request.all(Restriction) if restriction.when]
    used = list(descriptions((request.tasks, restrictions)))
    involved = _involved(grounding, survey.scene)
    is_tested = any(task.when for task in request.tasks)
    used += [m.subject for m in request.all(Mention) if is_tested or involved & survey.matcher.find(m.subject).keys()]
    unused = (said for said in stressed if not any(_overlap(said, other) for other in used))
    return [said for said in unused if involved.isdisjoint(survey.matcher.find(said))]


def _involved(grounding: Grounding, scene: Scene) -> set[str]:
    """What the request came to or may yet come to, and what is around that."""
    meant = {id for errand in grounding.errands for id in errand.involves}
    meant.update(id for bound in grounding.bounds for id in bound.ids)
    meant.update(id for point in grounding.points for id in point.candidates)
    return {near for id in meant for near in _around(scene, id)}


def _overlap(one: Description, other: Description) -> bool:
    return one.at < other.at + len(other.words) and other.at < one.at + len(one.words)


def _around(scene: Scene, id: str) -> Iterator[str]:
    yield id
    if id in scene.portals:
        yield from scene.portals[id].spaces
    elif id in scene.things:
        yield from (holder.id for holder in scene.holders(id))
        yield from (scene.place_of(id), *scene.children(id))
