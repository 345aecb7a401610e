"""What each task comes to beside the others: a step of a later move, a thing to leave alone, or two moves in one."""

from itertools import pairwise

from msgspec.structs import replace

from backend.agents.describing import has_a_destination, is_several, is_unresolved, members
from backend.agents.intent.contrasts import with_contrasts
from backend.agents.intent.echoes import spelt_in_full
from backend.agents.intent.joining import with_moves_joined
from backend.agents.intent.lists import with_lists_split
from backend.agents.intent.sparing import without_the_spared
from backend.agents.intent.summaries import without_summaries
from backend.agents.intent.wishes import is_about, weighed
from backend.agents.lookup import abilities
from backend.agents.rewriting import descriptions
from backend.agents.survey import Survey
from backend.language.clauses.roles import DIRECTED
from backend.language.grammar.unification import located
from backend.messages.request import (
    Act,
    Description,
    Limit,
    Link,
    Mention,
    Quantity,
    Query,
    Relation,
    Request,
    Restriction,
    Sort,
    State,
    Statement,
    Task,
    Topic,
)

_STAYING = ("stay", "remain", "keep")
_READYING = (State.ON, State.OPEN)
_LEFT_TO = ("cool", "cool down", "dry", "thaw", "defrost")
_UNSAID = -1000  # positions of slots that stand for no words count down from here


def clarified(request: Request, survey: Survey) -> Request:
    """Only what is asked for is still a task, and each has the slots that it needs, if only unsaid ones."""
    request = without_the_spared(spelt_in_full(with_lists_split(with_contrasts(request)), survey), survey)
    for before, task in pairwise(request.tasks):
        request = request.replacing(task, _switched_too(task, before, survey))
    for task in request.tasks:
        request = request.replacing(task, *_unless_it_stays(_with_no_appliance(task, survey), request, survey))
    request = with_moves_joined(without_summaries(weighed(request, survey), survey), survey)
    tasks = request.tasks
    for index, task in enumerate(tasks):
        unsaid = Description(at=_UNSAID - 2 * index)  # room for a target and a theme
        completed = _completed(task, tasks[index + 1 :], unsaid, request, survey)
        request = request.replacing(task, *_assembled(completed, survey))
    return request


def assembly(task: Task, survey: Survey) -> list[Task]:
    """The two moves behind "put a bowl with a spoon in it on the table", where no bowl holds a spoon."""
    theme, target, matcher = task.theme, task.target, survey.lenient
    if task.act != Act.MOVE or theme is None or target is None:
        return []
    load = next((r for r in theme.relations if r.link == Link.WITH and not r.negated and r.other.noun), None)
    if load and not matcher.find(theme) and matcher.find(load.other):
        carrier = replace(theme, relations=tuple(r for r in theme.relations if r is not load))
        steps = [replace(task, theme=load.other, target=Relation(Link.IN, carrier)), replace(task, theme=carrier)]
    elif (onward := _onward(target.other)) and not matcher.find(target.other):
        carrier = replace(target.other, relations=())
        steps = [replace(task, target=replace(target, other=carrier)), replace(task, theme=carrier, target=onward)]
    else:
        return []
    liftable = (id for id in matcher.find(carrier) if abilities.can_lift(survey.scene, id))
    return steps if any(abilities.spot(survey.scene, Link.IN, id) for id in liftable) else []


def _onward(holder: Description) -> Relation | None:
    """In "put a spoon in a bowl on the table", where the bowl may be meant to go."""
    match holder.relations:
        case (Relation(Link.IN | Link.ON, Description(sort=Sort.THING)) as only,) if holder.quantity != Quantity.THE:
            return only
    return None


def _assembled(statement: Statement, survey: Survey) -> list[Statement]:
    """Of "the bowl with the spoon", which should be there already, the operator is asked first."""
    steps = assembly(statement, survey) if isinstance(statement, Task) else []
    return [*steps] if steps and steps[1].theme and steps[1].theme.quantity != Quantity.THE else [statement]


def _switched_too(task: Task, before: Task, survey: Survey) -> Task:
    """In "switch on the TV, and then the lamp in the hall", the lamp is in the hall already."""
    theme, target, state = task.theme, task.target, before.state
    if (
        task.act != Act.MOVE
        or task.verb
        or not (theme and target and state)
        or target.link in DIRECTED
        or theme.pronoun == "it"
    ):
        return task
    there = located(theme, target.link, target.other)
    is_there = any(abilities.can_be(survey.scene, id, state) for id in survey.matcher.best(there))
    is_plain_enough = is_there and (not is_unresolved(target.other) or target.link == Link.NEAR)
    return replace(task, act=Act.SET, theme=there, target=None, state=state) if is_plain_enough else task


def _with_no_appliance(task: Task, survey: Survey) -> Task:
    """To "let it cool on the table" is to put it there, and to "wash the jeans with the shirt" is to wash both."""
    theme, target, process = task.theme, task.target, abilities.process_named(task.verb)
    if task.act != Act.PROCESS or not (theme and target and process):
        return task
    things = survey.scene.things
    kinds = {things[id].category for id in survey.matcher.best(target.other) if id in things and target.other.noun}
    if not kinds or any(abilities.can_run(process, kind) for kind in kinds):
        return task
    if (
        target.link != Link.WITH
        and theme.noun
        and survey.matcher.find(there := located(theme, target.link, target.other))
    ):
        return replace(task, theme=there, target=None)  # "wash the mug on the desk"
    if target.link == Link.ON and task.verb in _LEFT_TO:
        return replace(task, act=Act.MOVE, verb="put")
    if target.link == Link.WITH and not theme.pronoun and all(map(process.appliances_for, kinds)):
        both = Description(
            f"{theme.words} and {target.other.words}", theme.at - 1, parts=(*members(theme), target.other)
        )
        return replace(task, theme=both, target=None)
    return task


def _unless_it_stays(task: Task, request: Request, survey: Survey) -> list[Statement]:
    """It is no move to say "the handbag must stay in the wardrobe", where that is where it is."""
    if len(request.tasks) < 2 or (there := _staying(task)) is None:
        return [task]
    others = (other.theme for other in request.tasks if other is not task and other.act != Act.SET and other.theme)
    moved = {id for other in others if not is_unresolved(other) for id in survey.matcher.best(other)}
    if moved.issuperset(survey.matcher.best(there)):
        return [task]
    leave = Restriction(Limit.LEAVE, there, implied=True, when=task.when, words=task.words)
    return [Mention(there, words=task.words), leave]


def _staying(task: Task) -> Description | None:
    """The theme, as being where the task would have it stay."""
    theme, place = task.theme, task.target.other if task.target else None
    if task.act != Act.MOVE or theme is None or place is None or is_unresolved(theme):
        return None
    is_its_own = any(relation.other.pronoun == "its" and relation.other.words == "it" for relation in place.relations)
    has_a_source = any(relation.link == Link.FROM for relation in theme.relations)
    if place.pronoun == "usual" or (is_its_own and not has_a_source):  # "leave the box where it lives", "on its shelf"
        return theme if task.verb in (*_STAYING, "leave") else None
    if task.verb not in _STAYING or is_unresolved(place):
        return None
    return located(theme, Link.AT, replace(place, sort=Sort.ANY) if place.noun else place)  # a closet may be either


def _completed(task: Task, later: list[Task], unsaid: Description, request: Request, survey: Survey) -> Statement:
    """Fetching is the first half of a later move, if there is one; otherwise it needs a destination."""
    if task.act == Act.CLEAR and task.theme is None:
        task = replace(task, theme=replace(unsaid, at=unsaid.at - 1))
    if task.act not in (Act.MOVE, Act.HOLD, Act.CLEAR) or task.target:
        return task
    if task.act == Act.CLEAR and later and _sends_the_clutter(task, later[0]):
        return replace(task, target=later[0].target)
    started = (other.theme for other in request.tasks if other.state in _READYING and other.theme and other.theme.noun)
    if task.verb == "load" and (appliance := next(started, None)):  # "load the cups and run the dishwasher"
        return replace(task, target=Relation(Link.IN, appliance))
    goes_on = _is_taken_up(task, later, survey) or _is_named_again(task, later, request) or _ends_somewhere(later)
    if task.act != Act.CLEAR and goes_on and (not task.back or task.verb == "bring back"):
        return replace(task, act=Act.HOLD)
    if task.verb == "find":
        return Query(Topic.WHERE, task.theme, words=task.words)
    if task.act == Act.HOLD and task.verb in abilities.HOLDING:
        return task
    return replace(task, act=Act.MOVE if task.act == Act.HOLD else task.act, target=Relation(Link.TO, unsaid))


def _sends_the_clutter(clearing: Task, move: Task) -> bool:
    """After "clear the tray", "them" is what was on it, and "it" is the tray."""
    if move.act != Act.MOVE or move.theme is None or clearing.theme is None or not has_a_destination(move):
        return False
    return move.theme.pronoun == "them" or (move.theme.pronoun == "it" and is_several(clearing.theme))


def _is_taken_up(task: Task, later: list[Task], survey: Survey) -> bool:
    """Whether a later task goes on with what this one fetches. Only the last thing fetched can be "it"."""
    is_the_last = True
    for other in later:
        if other.theme is None or task.theme is None:
            continue
        may_mean_it = is_the_last or other.theme.pronoun != "it" or other.theme.same
        if may_mean_it and is_about(other, task.theme, survey) and (other.act != Act.SET or task.verb == "find"):
            return True
        fills_it = other.target is not None and other.target.other.pronoun == "it"
        if other.act in (Act.MOVE, Act.HOLD) and not (other.theme.pronoun or fills_it):
            is_the_last = False
    return False


def _is_named_again(task: Task, later: list[Task], request: Request) -> bool:
    """As in "There is a book in the fridge. Take it out, shut the door and put the book on the desk"."""
    if task.theme is None or task.theme.pronoun not in ("it", "them"):
        return False
    before = {d.noun for d in descriptions(request.statements) if d.noun and d.at < task.theme.at}
    return any(other.act != Act.SET and other.theme and other.theme.noun in before for other in later)


def _ends_somewhere(later: list[Task]) -> bool:
    return any(last.act == Act.GO and not (last.theme and last.theme.sort == Sort.PERSON) for last in later[-1:])
