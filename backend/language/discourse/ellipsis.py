"""What one clause leaves out, to be taken from another: a theme, a verb, a destination."""

from msgspec.structs import replace

from backend.language.clauses.roles import DIRECTED
from backend.language.grammar.unification import AREAS, located, of_the_kind
from backend.messages.request import (
    Act,
    Check,
    Description,
    Fragment,
    Limit,
    Link,
    Mention,
    Quantity,
    Relation,
    Restriction,
    Sort,
    Statement,
    Task,
)


def says_where_to_clear(task: Task, last: Task) -> bool:
    """As in "Clear the desk. It can all go in the box"."""
    theme = task.theme
    is_everything = theme is not None and theme.sort == Sort.THING and not (theme.noun or theme.relations)
    is_all_of_it = theme is None or theme.pronoun == "them" or is_everything
    return last.act == Act.CLEAR and not last.target and task.act == Act.MOVE and is_all_of_it


def varied(last: Task, fragment: Fragment) -> Task:
    """As in "..., otherwise on the bed"."""
    if fragment.link:
        return replace(last, target=Relation(fragment.link, fragment.subject))
    return replace(last, theme=fragment.subject)


def restricted_too(before: Statement | None, fragment: Fragment) -> Restriction | None:
    """As in "stay out of the hall, and the study too"."""
    if not isinstance(before, Restriction) or not before.subject or fragment.excludes:
        return None
    return replace(before, subject=fragment.subject) if before.subject.sort == fragment.subject.sort else None


def delivery(load: Statement | None, place: Fragment, last: Task | None) -> Task | None:
    """As in "... The grey book: office desk."."""
    if isinstance(load, Fragment) and _is_a_load(load) and place.link in DIRECTED and (last or load.subject.noun):
        return Task(Act.MOVE, load.subject, Relation(place.link, place.subject), words=f"{load.words} {place.words}")
    return None


def _is_a_load(fragment: Fragment) -> bool:
    is_plain = not (fragment.link or fragment.corrects or fragment.excludes or fragment.order)
    return is_plain and fragment.urges and fragment.subject.sort == Sort.THING


def listing(task: Task, fragment: Fragment, follows_a_colon: bool) -> Task | None:
    """As in "I need two things on the desk: ..."."""
    theme, items = task.theme, fragment.subject
    if not theme or fragment.link or fragment.excludes:
        return None
    if task.act == Act.SWAP and not (task.target or theme.pronoun):
        return _swap_of(task, theme, items)
    is_a_number = theme.count and not (theme.noun or theme.pronoun or theme.relations or theme.parts)
    is_open = (theme.plural or theme.quantity != Quantity.THE) and not theme.parts
    are_alike = items.parts and all(part.noun and part.sort == theme.sort for part in items.parts)
    is_announced = theme.words.lower() in ("these", "the following") and items.parts
    return (
        replace(task, theme=items)
        if is_a_number or is_announced or (follows_a_colon and is_open and are_alike)
        else None
    )


def _swap_of(task: Task, theme: Description, items: Description) -> Task:
    """As in "swap the two bowls, the red one and the blue one"."""
    one, *others = items.parts or (items,)
    if theme.count != 2 and not theme.plural:
        return replace(task, target=Relation(Link.WITH, one))
    if theme.noun:
        one, *others = (of_the_kind(item, theme) for item in (one, *others))
    return replace(task, theme=one, target=Relation(Link.WITH, others[0]) if others else None)


def list_continued(before: Statement | None, fragment: Fragment) -> Mention | None:
    """As in "I will need the needle, | the thread and the glue"."""
    rest = fragment.subject
    if not isinstance(before, Mention) or before.claim or fragment.link or not rest.parts or rest.either:
        return None
    first = before.subject
    if first.sort != Sort.THING or rest.at - first.at != len(f"{first.words}, "):
        return None
    whole = Description(f"{first.words}, {rest.words}", first.at, parts=(first, *rest.parts))
    return Mention(whole, words=whole.words)


def repeated(last: Task, fragment: Fragment) -> Task | None:
    """As in "..., then the lamp", or "... and then to the hall"."""
    subject = fragment.subject
    if last.act == Act.MOVE and not fragment.link and subject.other and subject.relations and not subject.noun:
        *relations, target = subject.relations  # "one on the bed and the other on the sofa"
        return replace(last, theme=replace(subject, relations=tuple(relations)), target=target, words=fragment.words)
    if last.act == Act.SWAP and len(subject.parts) == 2:
        return replace(last, theme=subject.parts[0], target=Relation(Link.WITH, subject.parts[1]), words=fragment.words)
    theme, goes_on = last.theme, "then" in fragment.words.lower().split()
    if last.target and theme and theme.quantity == Quantity.ANY and fragment.link == Link.TO and not goes_on:
        another = replace(theme, at=subject.at - 1)  # "put a mug in the office | and the gym"
        return replace(last, theme=another, target=replace(last.target, other=subject), words=fragment.words)
    if fragment.link is None or last.act == Act.GO:
        return replace(last, theme=subject, words=fragment.words)
    is_sent_on = last.act == Act.SET and fragment.link == Link.TO and last.theme is None
    if (last.act in (Act.MOVE, Act.HOLD, Act.PROCESS) and fragment.link != Link.FROM) or is_sent_on:
        it = _it(subject.at - 1)  # just before the place, where it would have been said
        return Task(Act.MOVE, it, Relation(fragment.link, subject), words=fragment.words)
    return None


def done_again(routine: list[Task], fragment: Fragment) -> list[Task]:
    """As in "do the same with the lemon", or "the same in the study"."""
    (first, *rest), subject = routine, fragment.subject
    if first.theme and first.theme.sort != subject.sort and subject.sort in AREAS:
        own = tuple(relation for relation in first.theme.relations if relation.other.sort not in AREAS)
        subject = located(replace(first.theme, at=subject.at - 1, relations=own), Link.AT, subject)
    elif subject.sort == Sort.THING and subject.quantity == Quantity.THE:
        subject = replace(subject, other=True)
    again = [replace(task, theme=_it(subject.at + step)) for step, task in enumerate(rest, 1)]
    return [replace(task, words=fragment.words) for task in (replace(first, theme=subject), *again)]


def left_behind(restriction: Restriction, last: Task | None) -> Description | None:
    """As in "take the chairs to the hall, leaving one behind"."""
    some = restriction.subject
    if not some or restriction.limit != Limit.LEAVE or not (last and last.theme and last.theme.plural):
        return None
    is_a_number = some.pronoun == "one" and some.quantity != Quantity.THE and not (some.attributes or some.relations)
    return some if is_a_number else None


def about_the_theme(check: Check, task: Task) -> Check:
    """In "close the fridge if it is open", "it" is the fridge. In "load it into the oven if it is off", the oven."""
    relation, is_about_it = check.relation, check.subject.pronoun in ("it", "them")
    says_only_there = is_about_it and not (check.state or relation)  # "unless it is already there"
    if task.target and (says_only_there or (relation and relation.other.pronoun in ("it", "there"))):
        check = replace(check, relation=Relation(Link.AT, task.target.other))
    if not is_about_it or task.theme is None:
        return check
    return replace(check, subject=task.target.other if task.target and check.state else task.theme)


def says_it_is_not_so_yet(check: Check, task: Task) -> bool:
    """To "open the doors if they are shut" is to see that each is open, however many are so already."""
    is_opposed = check.state is not None and task.state == (check.state if check.negated else check.state.opposite)
    place, goal = check.relation and check.relation.other, task.target and task.target.other
    is_elsewhere = check.negated and place and goal and (place.pronoun or place.noun == goal.noun)
    return bool(is_opposed or is_elsewhere) and check.subject == task.theme and check.subject.plural


def with_themes(statements: list[Statement]) -> list[Statement]:
    """Supply what was left out: "wash and dry the towel", "grab the mug and bring to the hall"."""
    is_alone = sum(isinstance(statement, Task) for statement in statements) == 1
    _name_before_referring(statements)
    for index, task in enumerate(statements):
        if not isinstance(task, Task) or task.theme or task.act in (Act.WAIT, Act.UNKNOWN):
            continue
        following = statements[1] if index == 0 and len(statements) > 1 and not (task.target or task.when) else None
        if isinstance(following, Task) and following.theme and not following.theme.pronoun:
            statements[index] = replace(task, theme=following.theme)
        elif not (task.act == Act.CLEAR and is_alone):
            statements[index] = replace(task, theme=_it(-1 - index))  # a position of its own, off the message
    return statements


def _name_before_referring(statements: list[Statement]) -> None:
    """In "before you switch it on, move the fan", the pronoun is put just after the fan."""
    match statements:
        case [Task(theme=Description(pronoun="it") as it) as one, Task(theme=Description() as named) as two, *_]:
            if not named.pronoun and one.stage > two.stage:
                statements[:2] = two, replace(one, theme=replace(it, at=named.at + 1))


def _it(at: int) -> Description:
    """An understood "it" or "them": `same` marks that its number was never said."""
    return Description("it", at, pronoun="it", same=True)
