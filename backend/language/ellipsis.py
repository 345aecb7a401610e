"""What one clause leaves out, to be taken from another: a theme, a verb, a destination."""

from msgspec.structs import replace

from backend.messages.request import (
    Act,
    Check,
    Description,
    Fragment,
    Limit,
    Link,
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
    is_all_of_it = (
        theme is None or theme.pronoun == "them" or (theme.sort == Sort.THING and not (theme.noun or theme.relations))
    )
    return last.act == Act.CLEAR and not last.target and task.act == Act.MOVE and is_all_of_it


def is_a_load(fragment: Fragment) -> bool:
    is_plain = not (fragment.link or fragment.corrects or fragment.excludes or fragment.order)
    return is_plain and fragment.urges and fragment.subject.sort == Sort.THING


def listing(task: Task, items: Description, follows_a_colon: bool) -> Task | None:
    """As in "I need two things on the desk: ...", or "swap the two bowls, the red one and the blue one"."""
    theme = task.theme
    if task.act == Act.SWAP and theme and not (task.target or theme.pronoun):
        one, *others = items.parts or (items,)
        if theme.count == 2 or theme.plural:
            named = {"noun": theme.noun, "sort": theme.sort, "pronoun": ""}
            one, *others = (replace(it, **named) if it.pronoun == "one" and theme.noun else it for it in (one, *others))
            return replace(task, theme=one, target=Relation(Link.WITH, others[0]) if others else None)
        return replace(task, target=Relation(Link.WITH, one))
    is_a_number = theme and theme.count and not (theme.noun or theme.pronoun or theme.relations or theme.parts)
    is_spelt_out = (
        follows_a_colon
        and items.parts
        and theme
        and (theme.plural or theme.quantity != Quantity.THE)
        and not theme.parts
    )
    if is_spelt_out and theme and all(part.noun and part.sort == theme.sort for part in items.parts):
        return replace(task, theme=items)
    return replace(task, theme=items) if is_a_number else None


def repeated(last: Task, fragment: Fragment) -> Task | None:
    """As in "..., then the lamp", or "... and then to the hall"."""
    subject = fragment.subject
    if last.act == Act.MOVE and not fragment.link and subject.other and subject.relations and not subject.noun:
        *relations, target = subject.relations  # "one on the bed and the other on the sofa"
        return replace(last, theme=replace(subject, relations=tuple(relations)), target=target, words=fragment.words)
    if fragment.link is None or last.act == Act.GO:
        return replace(last, theme=fragment.subject, words=fragment.words)
    is_sent_on = last.act == Act.SET and fragment.link == Link.TO and last.theme is None
    if (last.act in (Act.MOVE, Act.HOLD, Act.PROCESS) and fragment.link != Link.FROM) or is_sent_on:
        return Task(
            Act.MOVE, _it(fragment.subject.at - 1), Relation(fragment.link, fragment.subject), words=fragment.words
        )
    return None


def left_behind(restriction: Restriction, last: Task | None) -> Description | None:
    """As in "take the chairs to the hall, leaving one behind"."""
    some = restriction.subject
    is_a_number = (
        some and some.pronoun == "one" and some.quantity != Quantity.THE and not (some.attributes or some.relations)
    )
    return (
        some if is_a_number and restriction.limit == Limit.LEAVE and last and last.theme and last.theme.plural else None
    )


def about_the_theme(check: Check, task: Task) -> Check:
    """In "close the fridge if it is open", "it" is the fridge. In "load it into the oven if it is off", the oven."""
    if check.subject.pronoun not in ("it", "them") or task.theme is None:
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
    match statements:  # "Before you switch it on, move the fan"
        case [
            Task(theme=Description(pronoun="it") as it) as one,
            Task(theme=Description(pronoun="") as it_is) as two,
            *_,
        ]:
            if one.stage > two.stage:
                statements[:2] = two, replace(one, theme=replace(it, at=it_is.at + 1))
    for index, task in enumerate(statements):
        if not isinstance(task, Task) or task.theme or task.act in (Act.WAIT, Act.UNKNOWN):
            continue
        following = statements[1] if index == 0 and len(statements) > 1 and not (task.target or task.when) else None
        if isinstance(following, Task) and following.theme and not following.theme.pronoun:
            statements[index] = replace(task, theme=following.theme)
        elif not (task.act == Act.CLEAR and is_alone):
            statements[index] = replace(task, theme=_it(-1 - index))
    return statements


def _it(at: int) -> Description:
    """An understood "it" or "them": `same` marks that its number was never said."""
    return Description("it", at, pronoun="it", same=True)
