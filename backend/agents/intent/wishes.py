"""Telling what is asked for from what only leads up to it: "I need a chair. Bring one from the study."."""

from msgspec.structs import replace

from backend.agents.describing import is_unresolved, kind_of, locations
from backend.agents.lookup.features import is_a_colour
from backend.agents.survey import Survey
from backend.language.grammar.unification import located
from backend.messages.request import Act, Check, Description, Mention, Quantity, Query, Request, Sort, Statement, Task


def weighed(request: Request, survey: Survey) -> Request:
    """A wish that firm orders go on to spell out becomes a mention, and lends them what they lack."""
    index = 0
    while index < len(request.tasks):
        task, before = request.tasks[index], len(request.tasks)
        request = _weighed(request, task, index, survey) if task.tentative else request
        if len(request.tasks) == before:  # or else the next task has moved up
            index += 1
    return request


def is_about(task: Task, theme: Description, survey: Survey) -> bool:
    """Whether the task may act on the same things as `theme` names."""
    if task.theme is None or task.act == Act.GO:
        return False
    if any(relation.other.pronoun == "it" for relation in locations(task.theme)):  # "whatever is on it"
        return False
    if any(mine and theirs and mine != theirs for mine, theirs in zip(_looks(theme), _looks(task.theme), strict=True)):
        return False  # "the red one" and "the blue one"
    if task.theme.pronoun or task.theme.noun == theme.noun:
        return True
    if theme.pronoun in ("it", "them"):  # "I want it on the bench. Bring the hammer too."
        return False
    one, other = (survey.matcher.find(replace(kind_of(d), ids=d.ids, parts=d.parts)) for d in (theme, task.theme))
    return not one.keys().isdisjoint(other)


def _looks(description: Description) -> tuple[object, ...]:
    return tuple(filter(is_a_colour, description.attributes)), description.owner, description.rank


def _weighed(request: Request, wish: Task, index: int, survey: Survey) -> Request:
    later, theme = request.tasks[index + 1 :], wish.theme
    firm = [*(task for task in request.tasks[:index] if not task.tentative), *later]
    if not firm and not _goes_with_a_question(wish, request):
        return request
    if theme is None:
        return request.replacing(wish)
    if wish.act == Act.UNKNOWN and theme.sort == Sort.SPACE:
        return request.replacing(wish, Mention(theme, words=wish.words))
    orders = [task for task in later if is_about(task, theme, survey)]
    if orders and _says_where_it_is(wish, orders[0]):
        return request.replacing(wish, Mention(theme, Check(theme, relation=wish.target), wish.words))
    if not orders and _places_what_was_ordered(wish, theme, firm, survey):
        return request.replacing(wish)
    if orders and wish.act == Act.MOVE:
        return _spelt_out(request, _with_a_place(wish, theme, orders[0]), wish, orders)
    is_present = is_unresolved(theme) or bool(survey.matcher.find(theme))
    if is_present and not _is_a_purpose(wish, firm):
        return request
    return request.replacing(wish, *_mentions(wish, theme, is_present))


def _goes_with_a_question(wish: Task, request: Request) -> bool:
    """As in "Where is my mug? I need it"."""
    names_no_place = wish.target is None or wish.target.other.sort == Sort.PERSON
    return bool(request.all(Query) and wish.theme and wish.theme.pronoun) and names_no_place


def _places_what_was_ordered(wish: Task, theme: Description, firm: list[Task], survey: Survey) -> bool:
    """As in "Pack the passport. The passport should be in the drawer", where it is."""
    if theme.pronoun or wish.target is None:
        return False
    is_ordered = any(is_about(task, theme, survey) for task in firm if task.act == Act.MOVE and task.target)
    return is_ordered and bool(survey.matcher.find(located(theme, wish.target.link, wish.target.other)))


def _has_a_source(order: Task) -> bool:
    return order.theme is not None and bool(locations(order.theme))


def _says_where_it_is(wish: Task, order: Task) -> bool:
    """As in "The mug should be on the desk. Bring it to me"."""
    is_sent_there = order.target is not None and order.target.other.pronoun == "there"
    return wish.target is not None and "should" in wish.words.lower() and not (is_sent_there or _has_a_source(order))


def _with_a_place(wish: Task, theme: Description, order: Task) -> Task:
    """In "we need a chair in the hall, so bring one from the study", the hall is where it is to go."""
    if wish.target or theme.quantity == Quantity.THE or not _has_a_source(order) or not locations(theme):
        return wish
    return replace(wish, theme=replace(theme, relations=()), target=locations(theme)[0])


def _spelt_out(request: Request, wish: Task, as_said: Task, orders: list[Task]) -> Request:
    """The first of the orders takes from the wish what it lacks, and the wish is then only a mention."""
    order = filled = orders[0]
    goal = order.target.other if order.target else None
    has_its_own = goal is not None and goal.pronoun != "there" and goal.sort != Sort.PERSON
    if order.act == Act.SET and wish.theme and not wish.target and locations(wish.theme):
        return request.replacing(
            as_said, Mention(wish.theme, words=wish.words)
        )  # "I need the PC in the study. Turn it on"
    if order.act == Act.SET or (wish.target and has_its_own and order.stage > wish.stage):
        return request
    lacks_one = not has_its_own or (goal is not None and goal.pronoun == "here")
    if lacks_one and wish.target and order.act in (Act.MOVE, Act.HOLD) and len(orders) == 1:
        filled = replace(order, act=Act.MOVE, target=wish.target)
    if order.theme and order.theme.pronoun and wish.theme:
        filled = replace(filled, theme=_as_many_as(wish.theme, order.theme))
        return request.replacing(order, filled).replacing(as_said, *_mentions(wish, wish.theme, is_present=True))
    place = wish.target.other if wish.target else Description()
    named = [Mention(wish.theme, words=wish.words)] if wish.theme and wish.theme.quantity == Quantity.THE else []
    return request.replacing(order, filled).replacing(as_said, Mention(place, words=wish.words), *named)


def _as_many_as(wanted: Description, it: Description) -> Description:
    """After "I need two chairs", "bring them from the study" is to bring any two that are there."""
    count = it.count or wanted.count
    if wanted.count and locations(it):
        return replace(wanted, at=it.at, relations=it.relations, quantity=Quantity.ANY, count=count)
    return replace(it, count=count) if it.pronoun == "one" else it


def _is_a_purpose(wish: Task, firm: list[Task]) -> bool:
    """The operator cooks in "I want to cook the chicken, so bring it here", and the robot in "..., then serve it"."""
    if wish.act in (Act.PROCESS, Act.GO):
        return all(task.stage <= wish.stage for task in firm)
    return wish.act in (Act.UNKNOWN, Act.CLEAR) or (wish.act == Act.MOVE and not ((wish.target or wish.too) and firm))


def _mentions(wish: Task, theme: Description, is_present: bool) -> list[Statement]:
    if wish.target is None:
        return [Mention(theme, words=wish.words)]
    if not is_present:
        return [Mention(wish.target.other, words=wish.words)]
    return [Mention(wish.target.other, is_a_place=True), Mention(theme, words=wish.words)]
