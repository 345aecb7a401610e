"""The ways to share out a clause's parts: which is the verb's meaning, which the thing, and which where it goes."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from backend.language.clauses.frames import Frame, Judge
from backend.language.grammar.unification import located
from backend.language.words.lattice import Edge
from backend.language.words.lexicon import lexicon
from backend.messages.request import Description, Fragment, Limit, Link, Relation, Restriction, Sort, State, Statement

DIRECTED = {Link.TO, Link.INTO, Link.ONTO}
DESTINATIONS = {*DIRECTED, Link.IN, Link.ON, Link.AT, Link.NEAR, Link.UNDER}
PLACES = {Sort.SPACE, Sort.PORTAL, Sort.STOREY}
SOMEONE = (Sort.PERSON, Sort.ROBOT)
NO_THEME = 1.5  # the cost of leaving "it" to be understood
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

    @property
    def has_a_second_thing(self) -> bool:
        """Whether there is a second object that is not a person."""
        return self.second is not None and self.second.sort != Sort.PERSON

    @property
    def goal_follows_of(self) -> bool:
        """As in "out | of the box", "clear the desk | of its books"."""
        return self.goal_part is not None and self.frame.first_word(self.goal_part) == "of"


class _Sharing(NamedTuple):
    theme: Description | None
    goal: Relation | None
    asides: tuple[Statement, ...]
    cost: float


def roles(frame: Frame, judge: Judge) -> Iterator[Roles]:
    phrases, modifiers = _objects_and_modifiers(frame)
    if _goes_with_a_load(frame) and not phrases and len(modifiers) > 1:
        phrases, modifiers = [frame.relations[-1].other], modifiers[:-1]
        verbs = [("take", {"bring"}, 0.3)]
    else:
        verbs = list(_verbs(frame))
    theme, second = (*phrases, None, None)[:2]
    state = frame.state
    for goal in (None, *modifiers):
        sharings = [_Sharing(theme, goal.value.relations[0] if goal else None, _asides(frame), 0.0)]
        for part in (part for part in modifiers if part is not goal):
            sharings = [shared for sharing in sharings for shared in _given(sharing, part, goal, frame, judge)]
        for placed, whole_goal, asides, cost in sharings:
            for verb, meanings, spare in verbs:
                yield Roles(frame, verb, meanings, state, placed, second, whole_goal, goal, asides, cost + spare)


def has_a_source(description: Description) -> bool:
    """As in "the mug from the kitchen", or a list with such a member."""
    members = description.parts or (description,)
    return any(relation.link == Link.FROM for member in members for relation in member.relations)


def _objects_and_modifiers(frame: Frame) -> tuple[list[Description], list[Edge]]:
    """The theme is the first of the objects."""
    modifiers, phrases = frame.all("modifier"), frame.phrases
    if len(phrases) == 2 and (phrases[0].sort in SOMEONE or (phrases[0].pronoun == "it" and "MUST" not in frame)):
        phrases.reverse()  # "bring Sam the mug", "Sam wants the mug"
    last = frame.relations[-1] if modifiers else None
    if last and last.link == Link.WITH and last.other.pronoun in ("it", "them") and "VERB" not in frame:
        return [last.other, *phrases], modifiers[:-1]  # "off to the hall with it"
    return phrases, modifiers


def _goes_with_a_load(frame: Frame) -> bool:
    """As in "go to the hall with the pen"."""
    ends_with_a_thing = any(last.link == Link.WITH and last.other.sort == Sort.THING for last in frame.relations[-1:])
    return ends_with_a_thing and "go" in frame.meanings


def _verbs(frame: Frame) -> Iterator[tuple[str, set[str], float]]:
    """The verb alone and with each particle: its meanings, and the cost of the particles left over."""
    lemma = frame.one("VERB").lemma if "VERB" in frame else frame.one("GUESS") or ""
    plain = lexicon().meanings(lemma) if "VERB" in frame else {"guess" if lemma else "none"}
    costs = {part.value: 3.0 if part.value in _TELLING_PARTICLES else 0.3 for part in frame.all("PARTICLE")}
    spare = sum(costs.values())
    yield lemma, plain, spare
    is_plain = "VERB" in frame and "MUST" not in frame and not frame.links & {"before", "after"}
    if is_plain and any(relation.link in (Link.INTO, Link.ONTO) for relation in frame.relations):
        yield lemma, {"guess"}, spare + 3.0  # "fire it into the basket"
    if " out of " in frame.words.lower() and "get" in lexicon().meanings(f"{lemma} out") - plain:
        yield f"{lemma} out", {"get"}, spare  # "fish it out of the box"
    for particle, own in costs.items():
        others = spare - own
        if phrasal := lexicon().meanings(f"{lemma} {particle}"):
            yield f"{lemma} {particle}", phrasal, others - 0.2
        elif meanings := _with_a_particle(lemma, plain, particle):
            yield lemma, meanings, others


def _with_a_particle(lemma: str, plain: set[str], particle: str) -> set[str]:
    """What a verb means with a particle that the lexicon does not list it with."""
    if (particle == "for" and "find" in plain) or (particle == "of" and "discard" in plain):
        return plain
    if particle == "for" and "go" in plain:  # "come back for the pan"
        return {"get"}
    if particle == "back" and plain & {"none", "bring"}:
        return {"return"}
    if particle == "away" and (plain & {"none", "bring"} or lemma == "fold"):
        return {"stow"}
    return set()


def _asides(frame: Frame) -> tuple[Statement, ...]:
    rejected = (part.value for part in frame.all("rejection"))
    exclusions = (Fragment(other, link, excludes=True, words=frame.words) for link, other in rejected)
    return (*(part.value for part in frame.all("handling")), *exclusions)


def _given(sharing: _Sharing, part: Edge, goal_part: Edge | None, frame: Frame, judge: Judge) -> Iterator[_Sharing]:
    """With a phrase that is not the goal given to the route, to the goal or to the theme."""
    (theme, goal, asides, cost), relation = sharing, part.value.relations[0]
    link, other = relation.link, relation.other
    follows_the_goal = goal_part is not None and part.start > goal_part.start
    if link == Link.VIA and all(way.sort != Sort.THING for way in other.parts or (other,)):
        yield sharing._replace(asides=(*asides, Restriction(Limit.PASS, other, words=frame.words)))
    elif link == Link.FOR or (link in DIRECTED and goal and other.sort == Sort.PERSON):
        is_the_errand = theme is None and other.sort == Sort.THING and "go" in frame.meanings  # "go back for the pen"
        yield sharing._replace(cost=cost + 0.2 + 0.7 * (link != Link.FOR) + 3.0 * is_the_errand)
    else:
        yield from _given_to_the_goal(sharing, relation, follows_the_goal, judge)
        if link == Link.WITH and (follows_the_goal or (theme and theme.pronoun == "it")):
            yield from _given_as_company(sharing, part, frame)
        if link == Link.FROM or not follows_the_goal:
            yield from _given_to_the_theme(sharing, relation, judge)


def _given_to_the_goal(sharing: _Sharing, relation: Relation, follows_it: bool, judge: Judge) -> Iterator[_Sharing]:
    """As in "to the dining room down there", "upstairs to the study"."""
    goal, cost, link, other = sharing.goal, sharing.cost, relation.link, relation.other
    if goal is None:
        return
    if goal.other.sort in PLACES and other.pronoun == "there":
        yield sharing._replace(goal=replace(goal, other=located(goal.other, Link.AT, other)), cost=cost + 1.2)
    if not goal.other.pronoun and other.sort in PLACES and link in (*DIRECTED, Link.IN, Link.AT, Link.ON):
        within = located(goal.other, Link.AT, other)
        yield sharing._replace(goal=replace(goal, other=within), cost=cost + 0.9 + _strain(goal.other, within, judge))
    is_only_where_on_it = link in (Link.NEAR, Link.UNDER) and other.sort == Sort.THING and not follows_it
    if is_only_where_on_it and goal.link in (Link.IN, Link.ON) and goal.other.sort == Sort.THING:
        yield sharing._replace(cost=cost + 1.0)  # "put it next to the vase, on the table"


def _given_as_company(sharing: _Sharing, part: Edge, frame: Frame) -> Iterator[_Sharing]:
    """As in "put it there with them", or "in the box, with the pen", where the pen goes too."""
    (theme, goal, _, cost), relation = sharing, part.value.relations[0]
    other = relation.other
    if theme and other.pronoun in ("it", "them"):
        yield sharing._replace(cost=cost + 0.3)
    if not (theme and goal and other.sort == Sort.THING and other.noun):
        return
    is_a_load = not relation.negated and frame.meanings & {"put", "bring", "process"} and not part.is_absent
    is_plain = frame.first_word(part) == "with" and not any(r.link == Link.FROM for r in other.relations)
    may_be_the_rooms = is_plain and goal.other.relations
    if is_a_load and not may_be_the_rooms:
        at = theme.at - 1  # a position of its own, to tell the list from its first member
        both = Description(f"{theme.words} and {other.words}", at, parts=(*(theme.parts or (theme,)), other))
        yield sharing._replace(theme=both, cost=cost + 1.4)


def _given_to_the_theme(sharing: _Sharing, relation: Relation, judge: Judge) -> Iterator[_Sharing]:
    """As where it is now: "take the mug to the desk from the kitchen"."""
    theme, cost = sharing.theme, sharing.cost
    if theme is None or theme.sort == Sort.PERSON or relation.link in DIRECTED:
        return
    placed = located(theme, relation.link, relation.other)
    if relation.link == Link.FROM:
        yield sharing._replace(theme=placed, cost=cost + (2.8 if has_a_source(theme) else 0.3))
    else:
        own = 2.5 if theme.pronoun in ("it", "them") else 0.9
        yield sharing._replace(theme=placed, cost=cost + own + _strain(theme, placed, judge))


def _strain(before: Description, after: Description, judge: Judge) -> float:
    """How much less the scene agrees with a description for what was added to it."""
    inner = judge.of_description(after.relations[-1].other) if after.relations else 0.0
    return max(judge.of_description(after) - judge.of_description(before) - inner, 0.0)
