"""The ways to share out a clause's parts: which is the verb's meaning, which the thing, and which where it goes."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from backend.language.frames import Frame, Judge
from backend.language.lattice import Edge
from backend.language.lexicon import lexicon
from backend.language.unification import located
from backend.messages.request import Description, Fragment, Limit, Link, Relation, Restriction, Sort, State, Statement

DIRECTED = {Link.TO, Link.INTO, Link.ONTO}
PLACES = {Sort.SPACE, Sort.PORTAL, Sort.STOREY}
SOMEONE = (Sort.PERSON, Sort.ROBOT)
_TELLING_PARTICLES = ("on", "off", "open", "of", "for", "onto")  # unlike "up" and "over", these are not just colour


class Roles(NamedTuple):
    frame: Frame
    verb: str  # "" where there is none
    meanings: set[str]  # as in the lexicon; or "none", or "guess" for a verb that it lacks
    state: State | None
    theme: Description | None
    second: Description | None  # another object, as in "bring Sam the mug"
    goal: Relation | None
    goal_part: Edge | None
    asides: tuple[Statement, ...]  # "via the hall", "with one hand"
    cost: float


class _Sharing(NamedTuple):
    theme: Description | None
    goal: Relation | None
    asides: tuple[Statement, ...]
    cost: float


def roles(frame: Frame, judge: Judge) -> Iterator[Roles]:
    modifiers, phrases = frame.all("modifier"), frame.phrases
    if len(phrases) == 2 and (phrases[0].sort in SOMEONE or (phrases[0].pronoun == "it" and "MUST" not in frame)):
        phrases.reverse()  # "bring Sam the mug", "Sam wants the mug"
    last = frame.relations[-1] if modifiers else None
    if last and last.link == Link.WITH and last.other.pronoun in ("it", "them") and "VERB" not in frame:
        phrases, modifiers = [last.other, *phrases], modifiers[:-1]  # "off to the hall with it"
    has_a_load = last is not None and last.link == Link.WITH and last.other.sort == Sort.THING
    if goes_with := has_a_load and "go" in frame.meanings and not phrases and len(modifiers) > 1:
        phrases, modifiers = [frame.relations[-1].other], modifiers[:-1]  # "go to the hall with the pen"
    theme, second = (*phrases, None, None)[:2]
    state = frame.one("STATE").states[0] if "STATE" in frame else None
    verbs = [("take", {"bring"}, 0.3)] if goes_with else list(_verbs(frame))
    for goal in (None, *modifiers):
        sharings = [_Sharing(theme, goal.value.relations[0] if goal else None, _asides(frame), 0.0)]
        for part in (part for part in modifiers if part is not goal):
            sharings = [shared for sharing in sharings for shared in _given(sharing, part, goal, frame, judge)]
        for placed, whole_goal, asides, cost in sharings:
            for verb, meanings, spare in verbs:
                yield Roles(frame, verb, meanings, state, placed, second, whole_goal, goal, asides, cost + spare)


def _verbs(frame: Frame) -> Iterator[tuple[str, set[str], float]]:
    """The verb alone and with each particle: its meanings, and the cost of the particles left over."""
    lemma = frame.one("VERB").lemma if "VERB" in frame else frame.one("GUESS") or ""
    plain = lexicon().meanings(lemma) if "VERB" in frame else {"guess" if lemma else "none"}
    costs = {part.value: 2.5 if part.value in _TELLING_PARTICLES else 0.3 for part in frame.all("PARTICLE")}
    yield lemma, plain, sum(costs.values())
    is_plain = "VERB" in frame and "MUST" not in frame and not frame.links & {"before", "after"}
    if is_plain and any(relation.link in (Link.INTO, Link.ONTO) for relation in frame.relations):
        yield lemma, {"guess"}, sum(costs.values()) + 3.0  # "fire it into the basket"
    if " out of " in frame.words.lower() and "get" in lexicon().meanings(f"{lemma} out") - plain:
        yield f"{lemma} out", {"get"}, sum(costs.values())  # "fish it out of the box"
    for particle, own in costs.items():
        others = sum(costs.values()) - own
        if phrasal := lexicon().meanings(f"{lemma} {particle}"):
            yield f"{lemma} {particle}", phrasal, others - 0.2
        elif (particle == "for" and "find" in plain) or (particle == "of" and "discard" in plain):
            yield lemma, plain, others
        elif particle == "for" and "go" in plain:  # "come back for the pan"
            yield lemma, {"get"}, others
        elif (particle == "back" and plain & {"none", "bring"}) or (
            particle == "away" and (plain & {"none", "bring"} or lemma == "fold")
        ):
            yield lemma, {"return" if particle == "back" else "stow"}, others


def _asides(frame: Frame) -> tuple[Statement, ...]:
    rejected = (part.value for part in frame.all("rejection"))
    exclusions = (Fragment(other, link, excludes=True, words=frame.words) for link, other in rejected)
    return (*(part.value for part in frame.all("handling")), *exclusions)


def _given(sharing: _Sharing, part: Edge, goal_part: Edge | None, frame: Frame, judge: Judge) -> Iterator[_Sharing]:
    """With a phrase that is not the goal given to the route, to the goal or to the theme."""
    (theme, goal, asides, cost), relation = sharing, part.value.relations[0]
    link, other = relation.link, relation.other
    if link == Link.VIA and all(way.sort != Sort.THING for way in other.parts or (other,)):
        yield sharing._replace(asides=(*asides, Restriction(Limit.PASS, other, words=frame.words)))
        return
    if link == Link.FOR or (link in DIRECTED and goal and other.sort == Sort.PERSON):
        is_the_errand = theme is None and other.sort == Sort.THING and "go" in frame.meanings  # "go back for the pen"
        yield sharing._replace(cost=cost + 0.2 + 0.7 * (link != Link.FOR) + 3.0 * is_the_errand)
        return
    if goal and goal.other.sort in PLACES and other.pronoun == "there":  # "to the dining room down there"
        yield sharing._replace(goal=replace(goal, other=located(goal.other, Link.AT, other)), cost=cost + 1.2)
    if (
        goal and not goal.other.pronoun and other.sort in PLACES and link in (*DIRECTED, Link.IN, Link.AT, Link.ON)
    ):  # "upstairs to the study"
        within = located(goal.other, Link.AT, other)
        yield sharing._replace(goal=replace(goal, other=within), cost=cost + 0.9 + _strain(goal.other, within, judge))
    follows_the_goal = goal_part is not None and part.start > goal_part.start
    is_only_where_on_it = link in (Link.NEAR, Link.UNDER) and other.sort == Sort.THING and not follows_the_goal
    if is_only_where_on_it and goal and goal.link in (Link.IN, Link.ON) and goal.other.sort == Sort.THING:
        yield sharing._replace(cost=cost + 1.0)  # "put it next to the vase, on the table"
    if theme and follows_the_goal and link == Link.WITH and other.pronoun in ("it", "them"):  # "put it there with them"
        yield sharing._replace(cost=cost + 0.3)
    if theme and goal and follows_the_goal and link == Link.WITH and other.sort == Sort.THING and other.noun:
        both = Description(f"{theme.words} and {other.words}", theme.at - 1, parts=(*(theme.parts or (theme,)), other))
        is_a_load = not relation.negated and frame.meanings & {"put", "bring", "process"} and not part.is_absent
        is_plain = frame.lattice.words[part.start] == "with" and not any(r.link == Link.FROM for r in other.relations)
        may_be_the_rooms = is_plain and goal.other.relations
        yield from (
            [sharing._replace(theme=both, cost=cost + 1.4)] if is_a_load and not may_be_the_rooms else []
        )  # "in the box, with the pen"
    if theme and theme.sort != Sort.PERSON and link not in DIRECTED and (link == Link.FROM or not follows_the_goal):
        placed = located(theme, link, other)
        has_a_source = any(r.link == Link.FROM for member in theme.parts or (theme,) for r in member.relations)
        own = 0.3 + 2.5 * has_a_source if link == Link.FROM else 2.5 if theme.pronoun in ("it", "them") else 0.9
        yield sharing._replace(theme=placed, cost=cost + own + _strain(theme, placed, judge) * (link != Link.FROM))


def _strain(before: Description, after: Description, judge: Judge) -> float:
    """How much less the scene agrees with a description for what was added to it."""
    inner = judge.of_description(after.relations[-1].other) if after.relations else 0.0
    return max(judge.of_description(after) - judge.of_description(before) - inner, 0.0)
