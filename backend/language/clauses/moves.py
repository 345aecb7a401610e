"""The moves that one sharing-out of a clause may mean: which phrase is where the thing goes, and at what cost."""

from collections.abc import Iterator

from backend.language.clauses.roles import DESTINATIONS, DIRECTED, NO_THEME, PLACES, Roles, has_a_source
from backend.messages.request import Act, Description, Link, Quantity, Relation, Sort, Task

Tasks = Iterator[tuple[Task, float]]  # each with its cost

_PUTTING = {"put", "leave", "keep", "stow", "discard", "return", "none", "guess"}
_PICKING_UP = {"find", "hold"}
_MOVING = {*_PUTTING, *_PICKING_UP, "bring", "get"}
_AS_A_TARGET = {Link.FOR: Link.TO, Link.WITH: Link.NEAR}
_OF_THE_SOURCE = 2.6


def moves(roles: Roles) -> Tasks:
    theme, meanings, frame = roles.theme, roles.meanings & _MOVING, roles.frame
    if not meanings or roles.state or not is_portable(theme) or (roles.second and "MUST" in frame):
        return
    cost = (0.0 if theme else NO_THEME + ("HEDGE" in frame)) + 1.0 * (meanings <= _PICKING_UP)
    for goal, own in _goals(roles, meanings):
        if goal is None:
            yield from ((task, cost + extra) for task, extra in _to_nowhere_said(roles, meanings))
        elif _may_be_a_goal(goal, roles) and (theme or roles.verb or "MUST" in frame):
            target = Relation(_AS_A_TARGET.get(goal.link, goal.link), goal.other)
            task = Task(Act.MOVE, theme, target, verb=roles.verb, back="return" in meanings)
            if _may_describe_the_source(goal, roles):
                own += _OF_THE_SOURCE * (1 if goal.other.sort == Sort.STOREY else 2)
            yield task, cost + own + _goal_cost(goal, meanings, has_a_recipient=roles.second is not None)


def is_portable(theme: Description | None) -> bool:
    if theme is None:
        return True
    parts = theme.parts or (theme,)
    return all(part.sort in (Sort.THING, Sort.ANY) and part.pronoun in ("", "it", "them", "one") for part in parts)


def _goals(roles: Roles, meanings: set[str]) -> Iterator[tuple[Relation | None, float]]:
    """The second object is the goal where no preposition gives one: "bring Sam the mug", "mug, kitchen table"."""
    frame, second = roles.frame, roles.second
    is_a_person = second is not None and second.sort == Sort.PERSON
    if is_a_person and roles.goal_part and frame.all("np")[-1].start >= roles.goal_part.end:
        return
    is_late = second is not None and frame.phrases[0] is not second  # "take the album out for the guests to see"
    if second is None or second.sort == Sort.ROBOT or (is_a_person and roles.goal):
        yield roles.goal, 3.0 * is_late
    elif is_a_person:
        says_where = "WANT" in frame and _has_a_link(roles.theme, Link.IN, Link.ON)
        yield Relation(Link.TO, second), 3.0 * is_late + 1.2 * says_where
    elif not roles.goal and not meanings <= _PICKING_UP:
        yield from _bare_goal(second, roles)


def _bare_goal(place: Description, roles: Roles) -> Iterator[tuple[Relation, float]]:
    """A place with no preposition before it."""
    frame, theme = roles.frame, roles.theme
    if place.sort == Sort.ANY and not (place.pronoun == "it" and "bring" in roles.meanings):
        return
    is_with_it = theme and theme.pronoun and not roles.verb  # "the attic with it"
    if is_with_it and place.sort == Sort.THING and "and" in frame.links:  # "and the pen with them"
        return
    is_listed = ":" in frame.words
    are_adjacent = frame.all("np")[0].end == frame.all("np")[-1].start
    is_one_noun = are_adjacent and place.quantity == Quantity.BARE and bool(theme and theme.relations)
    yield Relation(Link.TO, place), 0.8 if is_with_it or is_listed else 2.8 + 2.0 * is_one_noun


def _may_be_a_goal(goal: Relation, roles: Roles) -> bool:
    frame, part, other = roles.frame, roles.goal_part, goal.other
    if other.sort == Sort.PERSON and not {"belong", "belongs", "belonging"}.isdisjoint(frame.said):
        return False
    if roles.meanings == {"guess"}:  # to "air the dresser in the hall" is not to move it there
        is_sent = part is not None and frame.is_a_destination(part)
        return "INTEND" not in frame and (goal.link in DIRECTED or other.sort == Sort.THING or is_sent)
    if other.sort == Sort.BUILDING or roles.goal_follows_of:
        return False
    if roles.verb == "add" and goal.link not in DIRECTED and other.sort in PLACES and not other.pronoun:
        return False  # "add the shirt from the basket in the bedroom"
    if goal.link == Link.FOR:  # "fetch a book for her nightstand"
        return other.sort in (Sort.THING, Sort.SPACE) and bool(other.noun) and not (part and part.misfit)
    if roles.meanings & _MOVING <= _PICKING_UP and not (roles.second or other.pronoun):
        return goal.link in DIRECTED  # "pick up the chair in the kitchen" says where it is, even if it is not there
    return goal.link in DESTINATIONS or _is_company(goal, roles)


def _is_company(goal: Relation, roles: Roles) -> bool:
    """As in "put it with the other gloves"."""
    frame, other = roles.frame, goal.other
    if goal.link != Link.WITH or goal.negated or roles.verb not in ("put", "place", "leave"):
        return False
    is_definite = other.quantity == Quantity.THE and other.pronoun in ("", "one", "them")
    return is_definite and other.sort != Sort.PERSON and len(frame.relations) == 1 and "along" not in frame.said


def _may_describe_the_source(goal: Relation, roles: Roles) -> bool:
    """As in "bring a chair from the room next to the kitchen": one brings things to a place, not in or near it."""
    theme = roles.theme
    if theme is None or not has_a_source(theme) or goal.link in (*DIRECTED, Link.FOR):
        return False
    if goal.link != Link.NEAR:
        return goal.other.sort in PLACES and not roles.meanings & _PUTTING
    names_a_room = any(r.other.sort == Sort.SPACE for part in theme.parts or (theme,) for r in part.relations)
    return goal.other.sort in PLACES or (goal.other.pronoun == "it" and names_a_room)


def _goal_cost(goal: Relation, meanings: set[str], has_a_recipient: bool) -> float:
    other = goal.other
    cost = 1.5 * _has_a_link(other, Link.FROM) + 3.0 * bool(other.parts and not other.either)
    if goal.link in (*DIRECTED, Link.FOR):
        return cost + 0.4 * (goal.link == Link.FOR)
    is_only_fetched = other.pronoun == "there" and "bring" not in meanings  # "fetch the hat from the dresser there"
    if not meanings & _PUTTING and (is_only_fetched or not other.pronoun):
        cost += 0.4 if has_a_recipient else 1.1  # "get the mug on the desk" says where it is
    cost += 1.5 * (goal.link == Link.WITH)
    is_vague = goal.link in (Link.NEAR, Link.UNDER, Link.AT) or other.sort in PLACES
    return cost + 0.3 * is_vague + 2.5 * (other.sort == Sort.STOREY and goal.link != Link.AT)


def _to_nowhere_said(roles: Roles, meanings: set[str]) -> Tasks:
    """A move with no destination, unless the verb has one in it."""
    theme, frame = roles.theme, roles.frame
    at = theme.at + 1 if theme else frame.at  # a position of its own for a place that was never said
    if meanings & {"return", "stow"} and "inside" not in frame.lattice.words[frame.end - 2 : frame.end]:
        yield (
            Task(Act.MOVE, theme, verb=roles.verb, back=True),
            0.6 + 2.0 * (roles.verb == "replace" and "with" in frame.said),
        )
    elif "discard" in meanings:
        bin = Description("the bin", at, Sort.THING, "bin", quantity=Quantity.ANY)
        yield Task(Act.MOVE, theme, Relation(Link.IN, bin), verb=roles.verb), 0.7
    elif theme and ("WANT" in frame or meanings & {"bring", "get"}):
        says_where = "WANT" in frame and theme.quantity != Quantity.THE and _has_a_link(theme, Link.IN)
        yield Task(Act.MOVE, theme, verb=roles.verb), (0.6 if "get" in meanings else 1.6) + 1.5 * says_where
    elif "guess" in meanings and _has_a_link(theme, Link.FROM):
        yield Task(Act.MOVE, theme, verb=roles.verb), 1.2  # "prise the tin out of the cupboard"
    elif theme and "put" in meanings:
        goal = _implied_goal(roles, at)
        yield Task(Act.MOVE, theme, goal, verb=roles.verb), 0.8 if goal or roles.verb == "load" else 2.6


def _implied_goal(roles: Roles, at: int) -> Relation | None:
    """As in "put it in", "put it down"."""
    particles = {part.value for part in roles.frame.all("PARTICLE")}
    if "in" in particles or roles.verb == "add":
        return Relation(Link.IN, Description("inside", at, pronoun="there", same=roles.verb == "add"))
    if "down" in particles or roles.verb == "drop":
        return Relation(Link.AT, Description("there", at, pronoun="there"))
    return None


def _has_a_link(description: Description | None, *links: Link) -> bool:
    return description is not None and any(relation.link in links for relation in description.relations)
