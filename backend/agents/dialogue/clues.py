"""The descriptions in an answer, and which open point each of them is about."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from backend.agents.describing import in_the_room_with, members, with_claim
from backend.agents.lookup.features import UNCHECKED
from backend.agents.lookup.matching import Matcher, tightest
from backend.agents.shared import Point
from backend.language.grammar.unification import located
from backend.messages.request import (
    Check,
    Description,
    Fragment,
    Link,
    Mention,
    Relation,
    Request,
    Sort,
    Statement,
    Task,
)


class Clue(NamedTuple):
    subject: Description
    link: Link | None = None
    excludes: bool = False
    joined: bool = False  # one of a list


def shared_out(reply: Request, points: Sequence[Point], matcher: Matcher) -> list[list[Clue]]:
    """Each clue goes to the point whose candidates it names, or else to an open destination, or else to all."""
    clues = _all_clues(reply, is_one_answer=len(points) == 1)
    shares: list[list[Clue]] = [[] for _ in points]
    latest: list[int] = []
    for clue in clues:
        subject = replace(clue.subject, pronoun="")
        named = [index for index, point in enumerate(points) if matcher.within(subject, point.candidates)]
        unanswered = [index for index in named if not shares[index]]
        if clue.subject.pronoun == "one":  # it goes on from the clue before, or else answers the points in turn
            goes_on = [index for index in latest if index in named or subject.count or subject.rank]
            latest = goes_on[:1] if goes_on and len(points) > 1 and clues[0].subject.noun else unanswered[:1]
        elif subject.ids or clue.subject.pronoun:
            latest = (unanswered or named)[:1]
        else:
            latest = named
        unsaid = [index for index, point in enumerate(points) if not point.candidates and subject.sort != Sort.ANY]
        for index in latest or unsaid or range(len(points)):
            shares[index].append(clue)
    return shares


def fitting(clue: Clue, ids: Sequence[str], matcher: Matcher) -> list[str]:
    """Those that the clue describes; failing that, those that are at it, or have it."""
    for reading in _readings(clue):
        if fits := {id: fit for id, fit in matcher.within(reading, ids).items() if fit < UNCHECKED}:
            return tightest(fits, clue.subject.plural)
    loosely = tightest(matcher.within(replace(clue.subject, pronoun=""), ids), clue.subject.plural)
    is_placed = any(relation.other.sort == Sort.SPACE for relation in clue.subject.relations)
    return loosely if is_placed and len(loosely) < len(ids) else []  # "in the little room with two chairs"


def _readings(clue: Clue) -> Iterator[Description]:
    subject, plain = clue.subject, Description(clue.subject.words)
    is_numbered = subject.rank[:1].isdigit()
    if subject.pronoun not in ("", "one"):
        return
    if subject.sort == Sort.PERSON:
        if subject.owner:
            yield replace(plain, owner=subject.owner)
    elif subject.pronoun == "one" and (subject.count or is_numbered) and subject.words[-1:].isdigit():
        yield replace(plain, attributes=(f"#{subject.count or subject.rank}",))
    else:
        itself = replace(subject, pronoun="", rank="" if is_numbered else subject.rank)
        yield from (itself, in_the_room_with(itself))
        if subject.noun or subject.ids or subject.level or (subject.relations and subject.sort != Sort.ANY):
            link = clue.link if clue.link in (Link.NEAR, Link.WITH, Link.UNDER) else Link.AT
            yield located(plain, link, subject)
            yield (having := located(plain, Link.WITH, subject))
            if link == Link.WITH:
                yield in_the_room_with(having)
        elif subject.owner:  # "Sam's" or "the cream one" is enough, whatever else is said of it
            yield replace(plain, owner=subject.owner)
        elif subject.attributes:
            yield replace(plain, attributes=subject.attributes)


def _all_clues(reply: Request, *, is_one_answer: bool) -> list[Clue]:
    """Within one answer, a correction cancels all that came before it. "This is Casey" points to Casey's."""
    clues: list[Clue] = []
    for statement in reply.statements:
        if is_one_answer and isinstance(statement, Fragment) and statement.corrects and not statement.excludes:
            clues.clear()
        for clue in _clues(statement):
            clues += [clue] if is_one_answer else _one_for_each_point(clue)
    if reply.speaker:
        clues.append(Clue(Description(reply.speaker, pronoun="one", owner=reply.speaker)))
    return clues


def _one_for_each_point(clue: Clue) -> list[Clue]:
    """To two questions, "red, kitchen" is two answers."""
    subject = clue.subject
    if not any(subject.words.lower().startswith(f"{look},") for look in subject.attributes[:1]):
        return [clue]
    look = Description(subject.attributes[0], subject.at, pronoun="one", attributes=subject.attributes[:1])
    return [Clue(look), clue._replace(subject=replace(subject, attributes=subject.attributes[1:]))]


def _clues(statement: Statement) -> Iterator[Clue]:
    match statement:
        case Fragment(Description(words="hers" | "his" | "theirs", owner="")):
            return  # it says nothing that the scene can tell
        case Fragment(subject, link):
            parts = (subject,) if subject.either else members(subject)
            for part in parts:
                yield Clue(
                    part, link, statement.excludes, part is not subject or statement.adds or bool(statement.order)
                )
            if statement.replaces:
                yield Clue(statement.replaces, excludes=True)
        case Mention(subject, Check(relation=Relation(link, place), negated=negated) as claim):
            is_only_a_place = bool(subject.pronoun) or subject.sort == Sort.PERSON
            if not is_only_a_place:
                yield Clue(with_claim(claim))
            yield Clue(place, link, negated and is_only_a_place)
        case Mention(subject, said):
            yield Clue(with_claim(said) if said else subject)
        case Task(_, theme, target):
            parts = members(theme) if theme else ()
            yield from (Clue(part, joined=part is not theme) for part in parts if part.pronoun in ("", "one"))
            if target:
                yield Clue(target.other, target.link)
