"""Tasks that only sum up what other tasks spell out: "Clear the tray. The teapot goes in the sink."."""

from collections.abc import Iterable

from msgspec.structs import replace

from backend.agents.describing import has_a_destination, is_unresolved, members
from backend.agents.lookup import abilities
from backend.agents.rewriting import pinned, substituted
from backend.agents.survey import Survey
from backend.language.grammar.unification import located
from backend.messages.request import Act, Description, Link, Mention, Request, Task
from backend.world.nouns import singular


def without_summaries(request: Request, survey: Survey) -> Request:
    for index in reversed(range(len(request.tasks))):
        task = request.tasks[index]
        if _only_says_where_they_belong(task, request):
            request = request.replacing(task)
        elif task.theme and not has_a_destination(task) and len(request.tasks) > 1:
            request = _weighed(request, task, task.theme, survey)
    return request


def _only_says_where_they_belong(task: Task, request: Request) -> bool:
    """As in "The pen belongs on the desk. Put it where it belongs"."""
    is_homeward = task.target and task.target.other.pronoun == "usual" and task.theme and is_unresolved(task.theme)
    before = request.tasks[: request.tasks.index(task)]
    return bool(is_homeward and before and has_a_destination(before[-1]) and "belong" in before[-1].words)


def _weighed(request: Request, task: Task, theme: Description, survey: Survey) -> Request:
    mention = Mention(theme, words=task.words)
    if task.verb in ("set", "lay") and singular(theme.noun).split()[-1:] == ["table"]:
        return request.replacing(task, mention)
    moves = [other for other in request.tasks if other.act == Act.MOVE and has_a_destination(other)]
    if task.act == Act.SWAP and len(moves) > 1 and (task is request.tasks[0] or theme.pronoun == "them"):
        is_plain_enough = len(survey.matcher.best(theme)) == 2 and not task.target
        only_explain = is_plain_enough and all(move.theme and move.theme.pronoun == "one" for move in moves)
        if only_explain:  # "swap the vases: the white one goes..."
            return request.with_statements(*(statement for statement in request.statements if statement not in moves))
        return request.replacing(task, mention)
    if not moves or not (task.act == Act.CLEAR or "away" in task.verb):
        return request
    if is_unresolved(theme):
        return request.replacing(task) if _only_repeats(task, theme, moves) else request
    return _without_the_covered(request, task, theme, moves, survey)


def _only_repeats(task: Task, pronoun: Description, moves: list[Task]) -> bool:
    """Whether "put them away" says no more than the moves do."""
    if _comes_after(task, moves):
        return False
    things = [part for move in moves if move.theme and not move.theme.pronoun for part in members(move.theme)]
    is_spelt_out = pronoun.plural and len(moves) > 1 and len(things) > 1
    last = moves[-1].theme
    return is_spelt_out or ("away" in task.verb and last is not None and last.pronoun == pronoun.pronoun)


def _comes_after(task: Task, moves: list[Task]) -> bool:
    return all(task.stage > move.stage for move in moves)


def _without_the_covered(
    request: Request, task: Task, theme: Description, moves: list[Task], survey: Survey
) -> Request:
    """The moves are about the things to be cleared. The task remains only for those that they leave out."""
    matcher, scene = survey.matcher, survey.scene
    named = matcher.best(theme)
    held = [id for holder in named for id in abilities.clutter(scene, holder, task.verb)]
    slots = [part for move in moves if move.theme for part in members(move.theme) if not is_unresolved(part)]
    is_a_holder = task.act == Act.CLEAR and any(matcher.within(slot, held) for slot in slots)
    things = held if is_a_holder else named
    covering = {slot: ids for slot in slots if (ids := matcher.within(slot, things))}
    covered = {id for ids in covering.values() for id in ids}
    if not covered or _comes_after(task, moves):
        return request
    holders = {scene.things[id].parent for id in covered if id in scene.things} if is_a_holder else set()
    in_play = [id for id in things if scene.things[id].parent in holders] if holders else things
    if covered.issuperset(in_play):
        request = request.replacing(task, Mention(theme, words=task.words))
    else:
        rest = replace(theme, excepting=(*theme.excepting, pinned(Description("those"), sorted(covered))))
        request = request.replacing(task, replace(task, theme=rest))
    return _taken_from(theme, covering, request) if is_a_holder else request


def _taken_from(holder: Description, slots: Iterable[Description], request: Request) -> Request:
    """After "clear the tray", "the teapot" is the one on the tray."""
    for slot in slots:
        if not slot.relations:
            request = substituted(request, slot, located(slot, Link.AT, holder))
    return request
