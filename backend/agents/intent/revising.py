"""Working a loose description into the tasks before it: "toaster first", "not the beige one"."""

import re

from msgspec.structs import replace

from backend.agents.describing import AREAS, is_plain, is_several, is_unresolved, members
from backend.agents.intent.completing import completed
from backend.agents.intent.correcting import corrected
from backend.agents.intent.drafts import Draft
from backend.agents.rewriting import pinned, substituted
from backend.language.clauses.roles import has_a_source
from backend.messages.request import (
    Act,
    Description,
    Fragment,
    Limit,
    Link,
    Quantity,
    Relation,
    Request,
    Restriction,
    Sort,
    Task,
)
from backend.world.nouns import singular


def worked_in(fragment: Fragment, draft: Draft) -> Request | None:
    """Each way of revising gives the changed request, or nothing if the fragment cannot be read so."""
    if changed := _recounted(fragment, draft) or _only(fragment, draft):
        return changed
    if fragment.subject.quantity == Quantity.ANY and fragment.subject.pronoun and is_plain(fragment.subject):
        return draft.request  # "any two"
    if fragment.order:
        return _reordered(fragment, draft)
    if fragment.excludes:
        return _excluding(fragment, draft)
    if fragment.corrects:
        return corrected(fragment, draft)
    return completed(fragment, draft)


def _recounted(fragment: Fragment, draft: Draft) -> Request | None:
    """As in "one more", "a different one", "two is enough"."""
    subject, theme, said = fragment.subject, draft.last.theme, set(re.findall(r"\w+", fragment.words.lower()))
    is_bare = subject.pronoun == "one" and is_plain(replace(subject, other=False))
    if not is_bare or theme is None or not theme.noun or fragment.link or fragment.excludes:
        return None
    if "different" in said:
        return corrected(fragment, draft)
    if said & {"more", "another"}:
        more = replace(theme, words=subject.words, at=subject.at, quantity=Quantity.ANY, count=subject.count or 1)
        return draft.adding(replace(draft.last, theme=more, words=fragment.words))
    if (theme.count or theme.plural) and said & {"enough", "just", "only", "plenty"}:
        return substituted(draft.request, theme, replace(theme, count=subject.count or 1, quantity=Quantity.ANY))
    return None


def _only(fragment: Fragment, draft: Draft) -> Request | None:
    """As in "just the keys", of the keys and the passport."""
    theme = draft.last.theme
    if theme is None or fragment.link or {"just", "only"}.isdisjoint(fragment.words.lower().split()):
        return None
    kept = tuple(
        part for part in theme.parts if part.noun in (fragment.subject.noun, "") and draft.among(fragment.subject, part)
    )
    return _withdrawn(draft.request, draft.last, kept) if kept else None


def _reordered(fragment: Fragment, draft: Draft) -> Request | None:
    request, subject, stages = draft.request, fragment.subject, [task.stage for task in draft.request.tasks]
    stage = min(stages) - 1 if fragment.order == "first" else max(stages) + 1
    task, slot = _named_by(subject, draft) or (None, None)
    them = next((t for t in reversed(request.tasks) if t.theme and t.theme.pronoun == "them"), None)
    if them and them.theme and (task is None or task.target is None):
        return _split(request, them, subject, _but(them.theme, subject), stage)
    if task is None or slot is None or task.theme is None:
        return None
    if slot in task.theme.parts and (others := tuple(part for part in task.theme.parts if part != slot)):
        return _split(request, task, slot, replace(task.theme, parts=others), stage)
    if slot is task.theme and is_several(slot) and not subject.plural:
        picked = pinned(subject, draft.among(subject, slot))
        return _split(request, task, picked, _but(slot, picked), stage)
    return request.replacing(task, replace(task, stage=stage))


def _named_by(subject: Description, draft: Draft) -> tuple[Task, Description] | None:
    theme = draft.last.theme
    if subject.pronoun == "one" and subject.rank and theme and theme.parts:  # "the latter first"
        return draft.last, theme.parts[-1 if subject.rank == "last" else 0]
    return next(((task, slot) for task, slot in draft.slots() if draft.of_its_kind(subject, slot)), None)


def _split(request: Request, task: Task, one: Description, rest: Description, stage: int) -> Request:
    halves = [replace(task, theme=one, stage=stage), replace(task, theme=rest)]
    return request.replacing(task, *(reversed(halves) if rest.pronoun else halves))  # "them" looks back


def _but(whole: Description, part: Description) -> Description:
    return replace(whole, count=None, excepting=(*whole.excepting, part))


def _excluding(fragment: Fragment, draft: Draft) -> Request | None:
    subject = replace(fragment.subject, pronoun="")
    if subject.other and not subject.noun and is_plain(replace(subject, other=False)):
        return draft.request  # "not the others"
    for task, slot in draft.slots():
        is_by_its_neighbours = slot.sort == Sort.SPACE and any(r.link == Link.NEAR for r in slot.relations)
        if is_by_its_neighbours and fragment.link == Link.TO and subject.noun != slot.noun:
            apart = Relation(Link.NEAR, subject, negated=True)  # "connected to the hall | but not to the kitchen"
            return substituted(draft.request, slot, replace(slot, relations=(*slot.relations, apart)))
        if task.theme and slot in members(task.theme) and _is_all_of(subject, slot):
            return _withdrawn(draft.request, task, tuple(part for part in task.theme.parts if part != slot))
        if slot.pronoun == fragment.subject.pronoun == "one":
            return draft.request
        if whole := _excepted_from(task, slot, fragment, draft):
            return substituted(draft.request, whole, replace(whole, excepting=(*whole.excepting, *members(subject))))
        if slot is task.theme and slot.noun and is_several(slot) and not slot.relations and has_a_source(subject):
            return substituted(draft.request, slot, replace(slot, relations=subject.relations))  # the source is of both
    if not subject.noun and any(draft.of_its_kind(subject, slot) for _, slot in draft.slots()):
        return draft.request  # "from the cabinet, not the one on the bed" only stresses what was said
    if draft.last.act == Act.PROCESS and subject.sort == Sort.THING:  # "but not in the microwave"
        return draft.adding(Restriction(Limit.SPARE, subject, words=fragment.words))
    if subject.sort == Sort.SPACE and any(way.limit == Limit.PASS for way in draft.request.all(Restriction)):
        fragment = replace(fragment, link=fragment.link or Link.VIA)  # "through the hall, not the kitchen"
    restriction = _as_a_restriction(fragment, subject)
    return draft.adding(restriction) if restriction else None


def _is_all_of(subject: Description, slot: Description) -> bool:
    """Whether to leave it out is to withdraw the slot: "the kettle and the toaster. Scrap the toaster"."""
    if not (subject.noun or subject.ids) or not is_plain(replace(subject, ids=())):
        return False
    return singular(subject.noun) == singular(slot.noun) and subject.ids == slot.ids


def _withdrawn(request: Request, task: Task, rest: tuple[Description, ...]) -> Request:
    """With only the `rest` of the task's theme, or without the task if nothing is left."""
    if task.theme is None or not rest:
        return request.replacing(task)
    theme = replace(task.theme, parts=rest) if len(rest) > 1 else rest[0]
    return request.replacing(task, replace(task, theme=theme))


def _excepted_from(task: Task, slot: Description, fragment: Fragment, draft: Draft) -> Description | None:
    """The slot, if the fragment is an exception to it. What is excepted from "them" is not picked up either."""
    if fragment.subject.sort == Sort.GROUND:
        return None
    if fragment.subject.sort in AREAS and slot is task.theme and slot.noun and is_several(slot) and not fragment.link:
        return slot  # "turn off the lights. Except the kitchen"
    is_them = slot is task.theme and slot.pronoun and (is_several(slot) or slot.same) and not fragment.link
    if is_them:
        fetched = (other.theme for other in draft.request.tasks if other.act == Act.HOLD and other.theme)
        return next((theme for theme in fetched if draft.among(fragment.subject, theme)), slot)
    if task.target and slot == task.target.other and not (fragment.link or fragment.subject.noun):
        return None  # "the red one, not the grey one, to the hall"
    takes_it_in = not is_unresolved(slot) and (task.act == Act.CLEAR or draft.among(fragment.subject, slot))
    return slot if takes_it_in else None


def _as_a_restriction(fragment: Fragment, subject: Description) -> Restriction | None:
    """As in "not through the hall", "not the vase"."""
    if fragment.link == Link.VIA or (fragment.link == Link.NEAR and subject.sort == Sort.PORTAL):
        return Restriction(Limit.AVOID, subject, implied=True, words=fragment.words)
    limit = {Sort.PORTAL: Limit.AVOID, Sort.THING: Limit.SPARE}.get(subject.sort)
    return Restriction(limit, subject, words=fragment.words) if limit and not fragment.link else None
