"""What to make of a description on its own: a terse order, the setting, or a change to a task before it."""

import re

from msgspec.structs import replace

from backend.agents.describing import AREAS, is_definite, is_each, is_several, is_unresolved, members, with_claim
from backend.agents.intent.drafts import PLACES, Draft, is_a_place
from backend.agents.intent.revising import worked_in
from backend.agents.rewriting import descriptions, substituted
from backend.agents.shared import Referent
from backend.agents.survey import Survey
from backend.language.clauses.roles import DIRECTED
from backend.language.grammar.unification import located
from backend.messages.request import (
    Act,
    Description,
    Fragment,
    Limit,
    Link,
    Mention,
    Quantity,
    Query,
    Relation,
    Request,
    Restriction,
    Sort,
    Statement,
    Task,
    Topic,
)

_OTHERWISE = re.compile(r"\b(?:otherwise|if not|else|failing)\b", re.IGNORECASE)


def revised(request: Request, survey: Survey, bindings: tuple[Referent, ...] = ()) -> Request:
    """The request without fragments. `bindings` say what its descriptions meant when it was last planned."""
    statements, done = _distributed(_with_replacements(_with_branches(request))), request.with_statements()
    for index, statement in enumerate(statements):
        is_last = not any(isinstance(later, Task) for later in statements[index:])
        if not isinstance(statement, Fragment):
            done = done.with_statements(*done.statements, statement)
        elif done.tasks:
            changed = worked_in(statement, Draft(done, survey, bindings))
            done = changed or _left_over(statement, done, is_last, survey)
        else:
            changed = _asked_instead(statement, done) or _excepted(statement, done, survey)
            done = changed or _opening(statement, done, request, is_last, survey)
    return done


def _asked_instead(fragment: Fragment, before: Request) -> Request | None:
    """As in "Where is the mug? No, the cup"."""
    queries = before.all(Query)
    if fragment.corrects and queries and queries[-1].subject:
        return substituted(before, queries[-1].subject, fragment.subject)
    return None


def _opening(fragment: Fragment, before: Request, whole: Request, is_last: bool, survey: Survey) -> Request:
    """With a fragment that comes before any task. It is unclear if it sounds like an order and comes to nothing."""
    meant = _ahead_of_the_tasks(fragment, before, is_last, survey)
    is_lost = isinstance(meant, Mention) and not is_last and _is_never_taken_up(fragment, whole, survey)
    unclear = (fragment.words,) if is_lost else ()
    return replace(before, statements=(*before.statements, meant), unclear=before.unclear + unclear)


def _is_never_taken_up(fragment: Fragment, request: Request, survey: Survey) -> bool:
    """A thing named as if it were to be fetched, which no task goes on to mention."""
    subject, found = fragment.subject, survey.matcher.find(fragment.subject)
    is_a_load = fragment.urges and not fragment.link and found and not is_a_place(subject, survey.matcher)
    later = [said for said in descriptions(request.tasks) if not 0 <= said.at <= subject.at]
    return bool(is_a_load) and not any(it.pronoun or found.keys() & survey.matcher.find(it).keys() for it in later)


def _with_branches(request: Request) -> list[Statement]:
    """After "if there is shrimp, fetch it", "no shrimp, use the chicken" is the other branch and no correction."""
    statements: list[Statement] = []
    test: Task | None = None
    is_denied = False
    for statement in request.statements:
        if test and is_denied and isinstance(statement, Task) and statement.when == test.when:
            statement, test = _otherwise(statement), None
        elif isinstance(statement, Task):
            test, is_denied = statement if len(statement.when) == 1 else None, False
        elif test and isinstance(statement, Mention):  # the denial may have been read as a remark
            is_denied = is_denied or (statement.subject.noun == test.when[0].subject.noun and not statement.claim)
        elif test and isinstance(statement, Fragment) and statement.subject.noun:
            if statement.subject.noun == test.when[0].subject.noun and statement.words.lower().startswith("no "):
                is_denied = True
                continue
            if (is_denied and statement.corrects) or _OTHERWISE.search(statement.words):
                statement, test = _otherwise(_about(test, statement)), None
        statements.append(statement)
    return statements


def _otherwise(task: Task) -> Task:
    """For when its one condition fails."""
    (check,) = task.when
    return replace(task, when=(check.opposite,))


def _distributed(statements: list[Statement]) -> list[Statement]:
    """As in "In each bedroom, put a towel on the bed", or "... switch off the lamp"."""
    match statements:
        case [Fragment(rooms, Link.IN | Link.ON | Link.FOR), Task(theme=Description() as theme) as task, *rest]:
            if is_each(rooms) and rooms.sort in AREAS and not theme.pronoun:
                if task.target and theme.quantity != Quantity.THE:
                    target = replace(task.target, other=located(task.target.other, Link.AT, rooms))
                    return [replace(task, target=target), *rest]
                if not task.target:
                    return [replace(task, theme=located(theme, Link.AT, rooms)), *rest]
    return statements


def _with_replacements(statements: list[Statement]) -> list[Statement]:
    joined: list[Statement] = []
    for statement in statements:
        if joined and (correction := _as_one_correction(joined[-1], statement)):
            joined[-1] = correction
        else:
            joined.append(statement)
    return joined


def _as_one_correction(first: Statement, second: Statement) -> Fragment | None:
    """As in "no, not the spanner, the pliers", or "no, the pliers, not the spanner"."""
    if not (isinstance(first, Fragment) and isinstance(second, Fragment)):
        return None
    if not first.corrects or first.link or second.link or first.excludes == second.excludes:
        return None
    if first.excludes:
        return replace(second, corrects=True, replaces=first.subject)
    return replace(first, replaces=second.subject) if second.subject.noun else None


def _about(task: Task, fragment: Fragment) -> Task:
    if fragment.link:
        return replace(task, target=Relation(fragment.link, fragment.subject), words=fragment.words)
    return replace(task, theme=fragment.subject, words=fragment.words)


def _excepted(fragment: Fragment, before: Request, survey: Survey) -> Request | None:
    """An exception from the things just named: "All the cushions. Not the black one."."""
    mentions = before.all(Mention)
    if not fragment.excludes or not mentions:
        return None
    whole, exception = mentions[-1].subject, replace(fragment.subject, pronoun="")
    if is_several(whole) and survey.matcher.within(exception, survey.matcher.find(whole)):
        return substituted(before, whole, replace(whole, excepting=(*whole.excepting, exception)))
    return None


def _ahead_of_the_tasks(fragment: Fragment, before: Request, is_last: bool, survey: Survey) -> Statement:
    """With no task yet, it sets the scene, or it is an order with no verb."""
    if fragment.excludes and fragment.subject.sort == Sort.THING and not fragment.link:
        return Restriction(Limit.SPARE, fragment.subject, words=fragment.words)
    if fragment.excludes and fragment.subject.sort == Sort.PORTAL and fragment.link in (None, Link.NEAR, Link.VIA):
        return Restriction(Limit.AVOID, fragment.subject, words=fragment.words)
    order = None if fragment.excludes else _sending(fragment, before, is_last, survey)
    if is_last and not order and not fragment.excludes:
        order = _list_and_place(fragment, survey) or _thing_and_place(fragment, survey)
    if is_last and not order and "contents" in fragment.words.lower():
        return Query(Topic.LIST, fragment.subject, words=fragment.words)
    is_a_spot = fragment.link is not None and fragment.subject.sort == Sort.THING
    return order or Mention(fragment.subject, words="" if is_a_spot else fragment.words, is_a_place=is_a_spot)


def _sending(fragment: Fragment, before: Request, is_last: bool, survey: Survey) -> Task | None:
    """The thing just spoken of is sent somewhere: "That razor. In the bin!"."""
    place, link = fragment.subject, fragment.link
    is_a_bare_place = link is None and is_definite(place) and is_a_place(place, survey.matcher)
    is_a_goal = link in (Link.IN, Link.ON) or is_a_bare_place
    things = [s for s in map(_spoken_of, before.statements) if s and members(s)[0].sort == Sort.THING]
    if not things or not (link in DIRECTED or ((is_last or fragment.urges) and is_a_goal)):
        return None
    if all(survey.matcher.find(located(thing, Link.AT, place)) for thing in members(things[-1])):
        return None  # that is where it is now
    it = Description("it", place.at - 1, pronoun="it", same=True)
    return Task(Act.MOVE, it, Relation(link or Link.TO, place), words=fragment.words)


def _spoken_of(statement: Statement) -> Description | None:
    if isinstance(statement, Mention) and statement.claim:
        return with_claim(statement.claim)
    return statement.subject if isinstance(statement, Mention | Query) else None


def _list_and_place(fragment: Fragment, survey: Survey) -> Task | None:
    """In "teddy bear, living room couch", the last item is where the others go."""
    whole, matcher = fragment.subject, survey.matcher
    *things, place = members(whole)
    if fragment.link or whole.either or not things or not whole.words.lower().endswith(f", {place.words.lower()}"):
        return None
    if not is_a_place(place, matcher) or any(is_a_place(thing, matcher) for thing in things):
        return None
    theme = replace(whole, parts=tuple(things)) if things[1:] else things[0]
    return Task(Act.MOVE, theme, Relation(Link.TO, place), words=fragment.words)


def _thing_and_place(fragment: Fragment, survey: Survey) -> Task | None:
    """It is an order to say just "the pyjamas in the hamper", where they are not."""
    whole = fragment.subject
    if fragment.link or whole.sort != Sort.THING or not whole.noun or not whole.relations or survey.matcher.find(whole):
        return None
    *others, last = whole.relations
    if last.link in (Link.IN, Link.ON) and not last.negated:
        return Task(Act.MOVE, replace(whole, relations=tuple(others)), last, words=fragment.words)
    return Task(Act.MOVE, whole, words=fragment.words) if last.link == Link.FROM else None


def _left_over(fragment: Fragment, done: Request, is_last: bool, survey: Survey) -> Request:
    """It fits no task. Where it may have been meant to change one, the operator is asked."""
    subject = fragment.subject
    rules_out = fragment.excludes and not subject.noun and subject.sort != Sort.GROUND  # "not the beige one"
    singles_out = not fragment.excludes and subject.pronoun == "one" and subject.attributes  # "the beige one"
    is_binding = fragment.corrects or rules_out or singles_out
    is_present = not all(map(is_unresolved, members(subject))) and survey.matcher.find(subject)
    is_aside = not is_last or subject.quantity == Quantity.ANY
    is_context = subject.sort in PLACES or fragment.excludes or (is_aside and not fragment.urges)
    unclear = (fragment.words,) if is_binding or (is_present and not is_context) else ()
    return replace(done, statements=(*done.statements, Mention(subject)), unclear=done.unclear + unclear)
