"""A task that says more about one thing of a list: "Take the milk and the butter out. Bring the butter first."."""

from functools import partial
from itertools import takewhile
from operator import is_not

from msgspec.structs import replace

from backend.agents.describing import members
from backend.messages.request import Act, Request, Task


def with_lists_split(request: Request) -> Request:
    """That thing leaves the list, and takes the list's destination with it."""
    for task in request.tasks:
        if task.act == Act.MOVE and not (task.target or task.back):
            request = _split(request, task, list(takewhile(partial(is_not, task), request.tasks)))
    return request


def _split(request: Request, task: Task, earlier: list[Task]) -> Request:
    named = task.theme
    for whole in reversed(earlier):
        if not (named and named.noun and whole.theme and whole.target and whole.act == Act.MOVE):
            continue
        same = [part for part in whole.theme.parts if part.noun == named.noun and not named.relations]
        if len(same) == 1 and set(named.attributes) <= set(same[0].attributes):
            rest = tuple(part for part in members(whole.theme) if part not in same)
            others = [replace(whole, theme=replace(whole.theme, parts=rest))] if rest else []
            return request.replacing(whole, *others).replacing(task, replace(task, theme=same[0], target=whole.target))
    return request
