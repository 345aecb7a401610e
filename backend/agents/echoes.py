"""Nouns that stand for something said before: "the book" for a storybook, "both bottles" for the bleach."""

from msgspec.structs import replace

from backend.agents.describing import is_plain, is_vague, locations, members
from backend.agents.rewriting import descriptions, substituted
from backend.agents.survey import Survey
from backend.language.lexicon import lexicon
from backend.messages.request import Act, Description, Link, Mention, Quantity, Request, Sort, Task
from backend.world.nouns import singular


def spelt_in_full(request: Request, survey: Survey) -> Request:
    for task in request.tasks:
        landmarks = (task.target.other,) if task.target and task.target.link == Link.NEAR else ()
        for echo in (*(members(task.theme) if task.theme else ()), *landmarks):
            is_known = echo.quantity == Quantity.THE or (echo.quantity == Quantity.ALL and echo.count)
            is_fetched = any(
                it.theme and it.theme.at < echo.at and not it.target and it.act in (Act.MOVE, Act.HOLD)
                for it in request.tasks
            )
            if (
                is_fetched
                and is_vague(echo)
                and echo.quantity == Quantity.ALL
                and task.act == Act.MOVE
                and not echo.excepting
            ):
                request = substituted(
                    request, echo, replace(echo, sort=Sort.ANY, pronoun="them", quantity=Quantity.THE)
                )  # "everything"
            elif kind := _of_a_kind(echo, request, survey):
                request = substituted(request, echo, kind)
            elif is_known and _is_only_a_pointer(echo, survey) and _before(echo, request):
                pronoun = "them" if echo.plural else "it"
                request = substituted(request, echo, replace(echo, sort=Sort.ANY, attributes=(), pronoun=pronoun))
            elif is_known and echo.sort == Sort.THING and echo.noun and not (echo.relations or echo.other):
                meant = _longer(echo, task, request, survey) or _measured(echo, request, survey)
                request = substituted(request, echo, meant) if meant else request
    return request


def _is_only_a_pointer(echo: Description, survey: Survey) -> bool:
    """As in "these two things", "the blessed thing"."""
    is_an_oath = bool(echo.attributes) and not survey.matcher.find(echo)
    return is_vague(replace(echo, attributes=()) if is_an_oath else echo) and bool(echo.count or is_an_oath)


def _longer(echo: Description, task: Task, request: Request, survey: Survey) -> Description | None:
    """With the noun that it cuts short. What has been sent somewhere already is not likely to be sent again."""
    sent = [other.theme for other in request.tasks if other.act == task.act == Act.MOVE and other.target]
    said = (
        d for d in _before(echo, request) if d not in sent or echo is not task.theme or not survey.matcher.find(echo)
    )
    whole = next((d for d in said if singular(d.noun).endswith(singular(echo.noun))), None)
    if whole is None or singular(whole.noun) == singular(echo.noun) or whole.plural != echo.plural:
        return None
    longer = replace(echo, noun=whole.noun)
    return longer if survey.matcher.find(longer) else None


def _of_a_kind(echo: Description, request: Request, survey: Survey) -> Description | None:
    """In "We need two more chairs in the hall. Bring them from the study", any two chairs that are in the study."""
    remarks = [
        m.subject for m in request.all(Mention) if m.words and not m.claim and m.subject in _before(echo, request)
    ]
    if echo.pronoun not in ("it", "them") or not locations(echo) or not remarks:
        return None
    wanted = remarks[-1]
    is_to_come = not wanted.relations or not survey.matcher.within(echo, survey.matcher.find(wanted))
    count = echo.count or wanted.count
    kind = replace(wanted, words=echo.words, at=echo.at, quantity=Quantity.ANY, count=count, relations=echo.relations)
    return kind if wanted.count and is_to_come and wanted.quantity in (Quantity.BARE, Quantity.ANY) else None


def _measured(echo: Description, request: Request, survey: Survey) -> Description | None:
    is_a_measure = ("MEASURE" in lexicon().categories(echo.noun) or echo.noun == "lids") and is_plain(echo)
    before, found = _before(echo, request), survey.matcher.find(echo)
    is_pointed_at = echo.words.lower().startswith("that ") and all(
        found.keys().isdisjoint(survey.matcher.find(d)) for d in before
    )
    if is_a_measure and (is_pointed_at or not found) and any(d.noun != echo.noun for d in before):
        return replace(echo, noun="", sort=Sort.ANY, pronoun="them" if echo.plural else "it", same=True)
    return None


def _before(echo: Description, request: Request) -> list[Description]:
    """The things named before it, latest first."""
    things = (d for d in descriptions(request.statements) if d.at < echo.at and d.sort == Sort.THING and d.noun)
    return sorted(things, key=lambda d: -d.at)
