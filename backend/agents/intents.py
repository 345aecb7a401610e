"""Telling what is asked for from what only leads up to it: "I need a chair. Bring one from the study."."""

from msgspec.structs import replace

from backend.agents import abilities
from backend.agents.matching import is_unresolved
from backend.agents.survey import Survey
from backend.messages.request import (
    Act,
    Check,
    Description,
    Link,
    Mention,
    Quantity,
    Query,
    Relation,
    Request,
    Sort,
    Statement,
    Task,
    Topic,
)

_HOLDING = ("pick", "pick up", "hold", "lift", "grasp", "raise", "grip", "hang onto")


def clarified(request: Request, survey: Survey) -> Request:
    """Wishes that a later order spells out become mentions, and each move has a destination, if only an unsaid one."""
    statements = list(request.statements)
    for index, task in enumerate(statements):
        if isinstance(task, Task) and task.tentative:
            _weigh_a_wish(statements, index, task, survey)
    for index, task in enumerate(statements):
        if isinstance(task, Task) and task.act in (Act.MOVE, Act.HOLD, Act.CLEAR) and task.target is None:
            statements[index] = _without_a_destination(task, index, _tasks(statements[index + 1 :]), survey)
    spelt_out = [step for statement in statements for step in _spelt_out(statement, len(_tasks(statements)), survey)]
    return replace(request, statements=tuple(spelt_out))


def assembly(task: Task, survey: Survey) -> list[Task]:
    """The two moves behind "put a bowl with a spoon in it on the table", where no bowl holds a spoon."""
    theme, target, matcher = task.theme, task.target, survey.lenient
    if task.act != Act.MOVE or theme is None or target is None:
        return []
    load = next((r for r in theme.relations if r.link == Link.WITH and not r.negated and r.other.noun), None)
    if load and not matcher.find(theme) and matcher.find(load.other):
        carrier = replace(theme, relations=tuple(r for r in theme.relations if r is not load))
        steps = [replace(task, theme=load.other, target=Relation(Link.IN, carrier)), replace(task, theme=carrier)]
    elif (
        len(onward := target.other.relations) == 1
        and onward[0].link in (Link.IN, Link.ON)
        and target.other.quantity != Quantity.THE
    ):
        carrier = replace(target.other, relations=())  # "put a spoon in a bowl on the table"
        steps = [replace(task, target=replace(target, other=carrier)), replace(task, theme=carrier, target=onward[0])]
        steps *= not matcher.find(target.other) and onward[0].other.sort == Sort.THING
    else:
        return []
    can_carry = (
        abilities.spot(survey.scene, Link.IN, id) and abilities.can_lift(survey.scene, id)
        for id in matcher.find(carrier)
    )
    return steps if any(can_carry) else []


def _spelt_out(statement: Statement, tasks: int, survey: Survey) -> list[Statement]:
    if not isinstance(statement, Task) or statement.theme is None:
        return [statement]
    is_unsaid = statement.target is not None and not statement.target.other.words
    if tasks > 1 and is_unsaid and statement.verb in ("set", "lay") and "table" in statement.theme.noun:
        return [Mention(statement.theme, words=statement.words)]  # the other tasks say how it is laid
    steps = assembly(statement, survey)
    return [*steps] if steps and steps[1].theme and steps[1].theme.quantity != Quantity.THE else [statement]


def _tasks(statements: list[Statement]) -> list[Task]:
    return [statement for statement in statements if isinstance(statement, Task)]


def _weigh_a_wish(statements: list[Statement], index: int, wish: Task, survey: Survey) -> None:
    others = [(at, task) for at, task in enumerate(statements) if isinstance(task, Task) and at != index]
    firm = [(at, task) for at, task in others if not task.tentative or at > index]
    if not firm or wish.theme is None:
        statements[index] = Mention(Description()) if firm else wish
        return
    at, order = next(((at, task) for at, task in firm if at > index and _is_about(task, wish.theme, survey)), (0, None))
    is_present = is_unresolved(wish.theme) or bool(survey.matcher.find(wish.theme))
    is_sent_there = order is not None and order.target is not None and order.target.other.pronoun == "there"
    is_where_it_is = (
        wish.target is not None and "should" in wish.words.lower() and order is not None and not is_sent_there
    )
    if order and wish.act == Act.MOVE and not is_where_it_is:
        if order.act == Act.SET or (
            wish.target
            and order.target
            and order.target.other.pronoun != "there"
            and order.target.other.sort != Sort.PERSON
            and order.stage > wish.stage
        ):
            return
        lacks_one = (
            order.target is None
            or order.target.other.sort == Sort.PERSON
            or order.target.other.pronoun in ("there", "here")
        )
        if (
            lacks_one
            and wish.target
            and order.act in (Act.MOVE, Act.HOLD)
            and not any(_is_about(t, wish.theme, survey) for i, t in firm if i > at)
        ):
            statements[at] = order = replace(order, act=Act.MOVE, target=wish.target)
        if order.theme and order.theme.pronoun == "one" and not order.theme.count:
            statements[at] = replace(order, theme=replace(order.theme, count=wish.theme.count))
        place = wish.target.other if wish.target else None
        statements[index] = Mention(
            wish.theme if order.theme and order.theme.pronoun else place or Description(), words=wish.words
        )
    elif is_where_it_is:
        statements[index] = Mention(wish.theme, Check(wish.theme, relation=wish.target), wish.words)
    elif (
        not is_present
        or wish.act in (Act.UNKNOWN, Act.CLEAR)
        or (wish.act == Act.MOVE and not wish.target)
        or (wish.act in (Act.PROCESS, Act.GO) and _is_own_plan(wish, firm))
    ):
        statements[index] = Mention(
            wish.target.other if wish.target and not is_present else wish.theme, words=wish.words
        )


def _is_own_plan(wish: Task, firm: list[tuple[int, Task]]) -> bool:
    """ "I want to cook the chicken, so bring it here" is the operator's plan; "..., then serve it" goes on with it."""
    return all(task.stage <= wish.stage for _, task in firm)


def _is_about(task: Task, theme: Description, survey: Survey) -> bool:
    if task.theme is None or task.act == Act.GO:
        return False
    if task.theme.pronoun:
        return True
    kinds = [
        Description(d.words, sort=d.sort, noun=d.noun, ids=d.ids, parts=d.parts, use=d.use) for d in (theme, task.theme)
    ]
    return (theme.noun == task.theme.noun) or not survey.matcher.find(kinds[0]).keys().isdisjoint(
        survey.matcher.find(kinds[1])
    )


def _without_a_destination(task: Task, index: int, later: list[Task], survey: Survey) -> Statement:
    """Fetching is the first half of a later move, if there is one; otherwise it needs a destination."""
    about = [
        at
        for at, other in enumerate(later)
        if task.theme and _is_about(other, task.theme, survey) and (other.act != Act.SET or task.verb == "find")
    ]
    fetches = [
        at
        for at, other in enumerate(later)
        if other.act in (Act.MOVE, Act.HOLD) and other.theme and not other.theme.pronoun
    ]
    # "It" is the last thing fetched, where "them" may be all.
    goes_on = any(
        (theme := later[at].theme) and (theme.pronoun != "it" or theme.same or at < min(fetches, default=at + 1))
        for at in about
    )
    ends_somewhere = (
        bool(later) and later[-1].act == Act.GO and not (later[-1].theme and later[-1].theme.sort == Sort.PERSON)
    )
    is_taken_up = task.act != Act.CLEAR and not task.back and (goes_on or ends_somewhere)
    if is_taken_up:
        return replace(task, act=Act.HOLD)
    if task.verb == "find":
        return Query(Topic.WHERE, task.theme, words=task.words)
    if task.act == Act.HOLD and task.verb in _HOLDING:
        return task
    act = Act.MOVE if task.act == Act.HOLD else task.act
    return replace(task, act=act, target=Relation(Link.TO, Description(at=-1000 - index)))
