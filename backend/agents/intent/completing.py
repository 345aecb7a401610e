"""A fragment that adds to what was said before: a destination, a detail, or one more thing."""

from msgspec.structs import replace

from backend.agents.describing import AREAS, is_unresolved
from backend.agents.intent.drafts import PLACES, SENDING, Draft, is_a_place
from backend.agents.lookup import abilities
from backend.agents.lookup.matching import Matcher
from backend.agents.rewriting import pinned, substituted
from backend.language.clauses.roles import DIRECTED
from backend.language.grammar.unification import located, unify
from backend.messages.request import Act, Description, Fragment, Link, Quantity, Request, Sort


def completed(fragment: Fragment, draft: Draft) -> Request | None:
    for reading in (_destined, _aimed, _refined, _added):
        if request := reading(fragment, draft):
            return request
    return None


def _destined(fragment: Fragment, draft: Draft) -> Request | None:
    """The destination that a task lacks: "I'd like the soda. Office desk, thanks."."""
    task, target = draft.last, draft.last.target
    lacks_one = target is None or not target.other.words or target.other.sort == Sort.PERSON
    if task.act not in (*SENDING, Act.HOLD) or not lacks_one or not _may_be_a_goal(fragment, draft):
        return None
    is_where_it_is = target is None and _places_the_theme(fragment, draft)
    return None if is_where_it_is else draft.sending(fragment.link, fragment.subject)


def _aimed(fragment: Fragment, draft: Draft) -> Request | None:
    """Where in the room a thing is to go: "Take it to the kitchen. Straight in the fridge."."""
    if draft.last.act != Act.MOVE or draft.last.target is None:
        return None
    room, subject, link = draft.last.target.other, fragment.subject, fragment.link
    if room.noun and room.noun == subject.noun and not room.relations:  # "bin it. kitchen bin"
        return substituted(draft.request, room, subject)
    if room.pronoun in ("here", "there") and link == Link.NEAR:  # "here, next to the tablet"
        return draft.sending(link, subject)
    if room.sort not in AREAS or subject.sort != Sort.THING or fragment.adds:
        return None
    if link not in (None, Link.IN, Link.ON, *DIRECTED) or _places_the_theme(fragment, draft):
        return None
    there = located(subject, Link.AT, room)
    return draft.sending(link, there) if _may_be_a_goal(fragment, draft) and draft.matcher.find(there) else None


def _may_be_a_goal(fragment: Fragment, draft: Draft) -> bool:
    if fragment.link == Link.FROM or fragment.subject.pronoun == "one":
        return False
    return bool(fragment.link) or is_a_place(fragment.subject, draft.matcher)


def _places_the_theme(fragment: Fragment, draft: Draft) -> bool:
    theme, link = draft.last.theme, fragment.link
    if link not in (Link.IN, Link.ON, Link.AT) or theme is None or theme.relations or is_unresolved(theme):
        return False
    return bool(draft.matcher.find(located(theme, link, fragment.subject)))


def _refined(fragment: Fragment, draft: Draft) -> Request | None:
    """More about something already named: "the white one", "on Floor B"."""
    request, subject, link = draft.request, fragment.subject, fragment.link
    slots = [slot for _, slot in draft.slots() if not is_unresolved(slot) and slot.sort != Sort.PERSON]
    for slot in sorted(slots[:2], key=lambda slot: slot.at, reverse=link != Link.FROM) + slots[2:]:
        ids = [] if link or fragment.adds else draft.among(subject, slot)
        if ids and slot.quantity == Quantity.ALL and not subject.plural:  # "including the one on the tray"
            is_all_there_is = not {"just", "only"}.isdisjoint(fragment.words.lower().split())
            return substituted(request, slot, pinned(subject, ids)) if is_all_there_is else None
        if ids and _is_meant_for(slot, subject, ids, slots, draft.matcher):
            features = replace(subject, pronoun="", noun="", sort=Sort.ANY)
            merged = unify(replace(slot, quantity=Quantity.BARE), features)
            return substituted(request, slot, merged or pinned(slot, ids))
        if narrower := _located_by(slot, fragment, draft.matcher):
            return substituted(request, slot, narrower)
    return None


def _is_meant_for(
    slot: Description, subject: Description, ids: list[str], slots: list[Description], matcher: Matcher
) -> bool:
    """Whether `subject`, which fits these `ids` of the slot, is about it rather than another of the `slots`."""
    is_telling = len(ids) < len(matcher.find(slot)) or bool(subject.noun)
    is_the_only_choice = all(len(matcher.find(other)) == 1 for other in slots if other is not slot)
    is_the_last_chance = slot is slots[-1] and len(ids) > 1
    is_particular_after_all = bool(subject.private) and slot.quantity == Quantity.ANY
    return is_telling or is_the_only_choice or is_the_last_chance or is_particular_after_all


def _located_by(slot: Description, fragment: Fragment, matcher: Matcher) -> Description | None:
    """The slot as being where the fragment says, if something is."""
    subject, link = fragment.subject, fragment.link
    is_a_location = (link or subject.sort in PLACES) and subject.pronoun != "it"
    if not is_a_location or (fragment.adds and link == Link.TO):
        return None
    narrower = located(slot, Link.AT if link is None or link == Link.TO else link, subject)
    return narrower if matcher.find(narrower) else None


def _added(fragment: Fragment, draft: Draft) -> Request | None:
    """One more of the same: "and the book too", or of the doors to the kitchen, "and to the bathroom"."""
    theme, link, comes_along = draft.last.theme, fragment.link, _comes_along(fragment, draft)
    if not (fragment.adds or comes_along):
        return None
    if link is None or comes_along:
        return draft.adding(replace(draft.last, theme=fragment.subject, words=fragment.words))
    if theme is None or all(relation.link != link for relation in theme.relations):
        return None
    relations = tuple(replace(r, other=fragment.subject) if r.link == link else r for r in theme.relations)
    another = replace(theme, at=fragment.subject.at - 1, relations=relations)
    return draft.adding(replace(draft.last, theme=another, words=fragment.words))


def _comes_along(fragment: Fragment, draft: Draft) -> bool:
    """As in "Bring the cup. With the saucer"."""
    if fragment.link != Link.WITH or draft.last.act != Act.MOVE or is_unresolved(fragment.subject):
        return False
    return any(abilities.can_lift(draft.scene, id) for id in draft.matcher.best(fragment.subject))
