"""A fragment that takes the place of something said before: "no, the grey one"."""

from msgspec.structs import replace

from backend.agents.describing import is_a_number
from backend.agents.intent.drafts import PLACES, SENDING, Draft, is_a_place
from backend.agents.rewriting import descriptions, pinned, substituted
from backend.language.grammar.unification import located
from backend.messages.request import Act, Description, Fragment, Limit, Link, Request, Restriction, Sort


def corrected(fragment: Fragment, draft: Draft) -> Request | None:
    request, subject, theme = draft.request, fragment.subject, draft.last.theme
    before = request.statements[-1]
    if isinstance(before, Restriction) and before.limit == Limit.AVOID and subject.pronoun == "one":
        return request  # "those stairs are wet, so use the other ones"
    if theme and theme.count and subject.count and is_a_number(subject):  # "no, two"
        return substituted(request, theme, replace(theme, count=subject.count))
    if theme and theme.parts and subject.parts and not (fragment.link or fragment.replaces):  # a list for a list
        return substituted(request, theme, subject)
    if fragment.link == Link.FROM and theme:
        return substituted(request, theme, located(replace(theme, relations=()), Link.FROM, subject))
    storeys = [said for said in descriptions(draft.last) if said.sort == Sort.STOREY]
    if subject.sort == Sort.STOREY and storeys and not fragment.replaces:  # "to the first floor hall, I mean Floor A"
        return substituted(request, storeys[-1], subject)
    return _of_the_same_kind(fragment, draft) or _of_another_kind(fragment, draft)


def _of_the_same_kind(fragment: Fragment, draft: Draft) -> Request | None:
    """A slot that is placed, or not, as the fragment is, is tried first."""
    subject = fragment.subject
    for task, slot in sorted(draft.slots(), key=lambda pair: bool(subject.relations) != bool(pair[1].relations)):
        is_a_goal = task.act == Act.GO or (task.target is not None and slot == task.target.other)
        ids = draft.of_its_kind(fragment.replaces or subject, slot) if is_a_goal or not fragment.link else []
        is_another = fragment.replaces and slot.ids and set(ids).isdisjoint(slot.ids)
        if ids and not is_another:
            return substituted(draft.request, slot, _instead_of(slot, subject, draft), fragment.link)
    return None


def _of_another_kind(fragment: Fragment, draft: Draft) -> Request:
    subject, task, theme = fragment.subject, draft.last, draft.last.theme
    if subject.pronoun == "one" and theme:
        return substituted(draft.request, theme, _instead_of(theme, subject, draft))
    is_furniture_too = theme and subject.sort == Sort.THING and is_a_place(theme, draft.matcher)
    if task.act in SENDING and (fragment.link or (is_a_place(subject, draft.matcher) and not is_furniture_too)):
        return draft.sending(fragment.link, subject)
    if theme and subject.sort in PLACES and task.act != Act.GO:
        anywhere = replace(theme, relations=(), ids=tuple(draft.kind(theme)) if theme.ids else ())
        return substituted(draft.request, theme, located(anywhere, Link.AT, subject))
    return draft.request.replacing(task, replace(task, theme=subject))


def _instead_of(slot: Description, subject: Description, draft: Draft) -> Description:
    """As a correction, "the grey one" keeps the noun, and the place too if there is a grey one there."""
    matcher, both = draft.matcher, replace(slot, relations=slot.relations + subject.relations)
    places_a_door = subject.sort == Sort.PORTAL and subject.relations and not subject.attributes
    if places_a_door and 0 < len(matcher.find(both)) < len(matcher.find(slot)):
        return both  # it only says which of them
    if subject.pronoun == "one":
        ids = () if slot.noun else tuple(draft.kind(slot))
        subject = replace(subject, pronoun="", sort=slot.sort, noun=slot.noun, ids=ids)
        in_place, needed = replace(subject, relations=slot.relations), 2 if subject.other else 1
        if not subject.relations and len(matcher.find(in_place)) >= needed:
            subject = in_place
    if subject.other and (used := draft.bound.get(slot.at) or matcher.best(slot)):
        subject = replace(subject, other=False, excepting=(*subject.excepting, pinned(slot, used)))
    return subject
