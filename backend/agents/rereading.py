"""A second opinion for the interpreter, once the conversation has shown what a pronoun means.

While a message is parsed, the scene cannot price "the sideboard on it", since "it" is not yet known.
"""

from collections.abc import Set

from backend.agents.describing import is_unsaid
from backend.agents.lookup.plausibility import Plausibility
from backend.agents.rewriting import descriptions, shifted
from backend.agents.shared import SharedMemory
from backend.messages.request import Description, Task

_DISPROVED = 6.0


class Hindsight:
    """Like the scene's own opinion, but set against some descriptions."""

    def __init__(self, plausibility: Plausibility, disproved: Set[Description]) -> None:
        self._plausibility, self._disproved = plausibility, disproved

    def of_description(self, description: Description) -> float:
        return _DISPROVED if description in self._disproved else self._plausibility.of_description(description)

    def of_task(self, task: Task) -> float:
        return self._plausibility.of_task(task)


def disproved(memory: SharedMemory, offset: int) -> set[Description]:
    """Those that lean on a pronoun, and fit nothing or left their task with no destination.

    `offset` was added to their positions, and is taken off again.
    """
    slots = [point.slot for point in memory.points if point.slot and (point.objects or is_unsaid(point.slot))]
    tasks = memory.request.tasks if memory.request else []
    stranded = (task for task in tasks if task.target and task.target.other in slots and is_unsaid(task.target.other))
    slots += [task.theme for task in stranded if task.theme]
    suspects = tuple(slot for slot in slots if slot.relations and any(said.pronoun for said in descriptions(slot)))
    return set(shifted(suspects, -offset))
