"""Nouns that stand for something said before: "the book" for a storybook, "both bottles" for the bleach."""

from msgspec.structs import replace

from backend.agents.describing import is_plain, is_several, is_the_rest, is_vague, kind_of, locations, members
from backend.agents.rewriting import descriptions, substituted
from backend.agents.survey import Survey
from backend.language.grammar.unification import located
from backend.language.words.lexicon import lexicon
from backend.messages.request import Act, Description, Link, Mention, Quantity, Relation, Request, Sort, Task
from backend.world.nouns import singular


def spelt_in_full(request: Request, survey: Survey) -> Request:
    for task in request.tasks:
        themes = members(task.theme) if task.theme else ()
        landmarks = (task.target.other,) if task.target and task.target.link == Link.NEAR else ()
        for echo in (*themes, *landmarks):
            if meant := _meant(echo, task, request, survey):
                request = substituted(request, echo, meant)
    return request


def _meant(echo: Description, task: Task, request: Request, survey: Survey) -> Description | None:
    if _is_all_that_was_fetched(echo, task, request):
        return replace(echo, sort=Sort.ANY, pronoun="them", quantity=Quantity.THE)
    if meant := _of_a_kind(echo, request, survey) or _the_rest(echo, task, request, survey) or _with_its_source(echo):
        return meant
    is_known = echo.quantity == Quantity.THE or (echo.quantity == Quantity.ALL and echo.count)
    if is_known and (_is_only_a_pointer(echo, survey) or _sums_up(echo, request, survey)) and _before(echo, request):
        return replace(echo, sort=Sort.ANY, noun="", attributes=(), pronoun="them" if echo.plural else "it")
    if is_known and echo.sort == Sort.THING and echo.noun and not (echo.relations or echo.other):
        return _longer(echo, task, request, survey) or _measured(echo, request, survey)
    return None


def _is_all_that_was_fetched(echo: Description, task: Task, request: Request) -> bool:
    """As in "Get the mug and the book, and put everything on the desk"."""
    if (
        task.act != Act.MOVE
        or not is_vague(echo)
        or is_the_rest(echo)
        or echo.quantity != Quantity.ALL
        or echo.excepting
    ):
        return False
    fetches = (
        other for other in request.tasks if other.act in (Act.MOVE, Act.HOLD) and (task.back or not other.target)
    )
    return any(fetch.theme and fetch.theme.at < echo.at for fetch in fetches)


def _the_rest(echo: Description, task: Task, request: Request, survey: Survey) -> Description | None:
    """After "the mug from the desk", "the rest" is what else is on the desk, unless more mugs are."""
    if not (is_the_rest(echo) and is_several(echo) and is_plain(replace(echo, other=False))) or echo.noun or echo.count:
        return None
    earlier = [other for other in request.tasks if other.theme and other.theme.at < echo.at and other.theme.noun]
    taken = tuple(other.theme for other in earlier if other.theme and other.act != Act.CLEAR)
    holders = [other.theme for other in earlier if other.theme and other.act == Act.CLEAR]
    holders += [r.other for theme in taken[-1:] for r in locations(theme) if r.other.sort == Sort.THING]
    if not holders or not taken or task.act != Act.MOVE:
        return None
    has_more_of_them = len(survey.matcher.find(located(kind_of(taken[-1]), Link.AT, holders[0]))) > 1
    if echo.pronoun and (has_more_of_them or taken[-1].count):
        return None
    rest = Description(echo.words, echo.at, Sort.THING, plural=True, quantity=Quantity.ALL, excepting=taken)
    return located(rest, Link.AT, holders[0])


def _with_its_source(whole: Description) -> Description | None:
    """In "all the mugs except Sam's from the kitchen", they are all from the kitchen."""
    match whole.excepting:
        case [Description(relations=[Relation(Link.FROM) as source]) as exception] if not whole.relations:
            bare = replace(exception, relations=())
            if bare.noun or not is_plain(bare):
                return replace(whole, relations=(source,), excepting=(bare,))
    return None


def _is_only_a_pointer(echo: Description, survey: Survey) -> bool:
    """As in "these two things", "the blessed thing"."""
    is_an_oath = bool(echo.attributes) and not survey.matcher.find(echo)
    return is_vague(replace(echo, attributes=()) if is_an_oath else echo) and bool(echo.count or is_an_oath)


def _sums_up(echo: Description, request: Request, survey: Survey) -> bool:
    """As in "the two garments", after a coat and a jacket."""
    if not (echo.count and echo.count > 1 and echo.noun and is_plain(replace(echo, count=None))):
        return False
    fits, singles = survey.matcher.find(echo), (said for said in _before(echo, request) if not said.plural)
    return len({said.noun for said in singles if survey.matcher.within(said, fits)}) == echo.count


def _longer(echo: Description, task: Task, request: Request, survey: Survey) -> Description | None:
    """With the noun that it cuts short. What has been sent somewhere already is not likely to be sent again."""
    sent = [other.theme for other in request.tasks if other.act == task.act == Act.MOVE and other.target]
    is_a_new_load = echo is task.theme and survey.matcher.find(echo)
    said = (d for d in _before(echo, request) if not (is_a_new_load and d in sent))
    whole = next((d for d in said if singular(d.noun).endswith(singular(echo.noun))), None)
    if whole is None or singular(whole.noun) == singular(echo.noun) or whole.plural != echo.plural:
        return None
    longer = replace(echo, noun=whole.noun)
    return longer if survey.matcher.find(longer) else None


def _of_a_kind(echo: Description, request: Request, survey: Survey) -> Description | None:
    """In "We need two more chairs in the hall. Bring them from the study", any two chairs that are in the study."""
    if echo.pronoun not in ("it", "them") or not locations(echo):
        return None
    before = _before(echo, request)
    remarks = [m.subject for m in request.all(Mention) if m.words and not m.claim and m.subject in before]
    if not remarks:
        return None
    wanted = remarks[-1]
    is_to_come = not wanted.relations or not survey.matcher.within(echo, survey.matcher.find(wanted))
    count = echo.count or wanted.count
    kind = replace(wanted, words=echo.words, at=echo.at, quantity=Quantity.ANY, count=count, relations=echo.relations)
    return kind if wanted.count and is_to_come and wanted.quantity in (Quantity.BARE, Quantity.ANY) else None


def _measured(echo: Description, request: Request, survey: Survey) -> Description | None:
    """After "fetch the bleach", "the bottle" is the bleach."""
    is_a_measure = ("MEASURE" in lexicon().categories(echo.noun) or echo.noun == "lids") and is_plain(echo)
    before, found = _before(echo, request), survey.matcher.find(echo)
    named = (id for said in before for id in survey.matcher.find(said))
    is_pointed_at = echo.words.lower().startswith("that ") and found.keys().isdisjoint(named)
    if is_a_measure and (is_pointed_at or not found) and any(d.noun != echo.noun for d in before):
        return replace(echo, noun="", sort=Sort.ANY, pronoun="them" if echo.plural else "it", same=True)
    return None


def _before(echo: Description, request: Request) -> list[Description]:
    """The things named before it, latest first."""
    things = (d for d in descriptions(request.statements) if d.at < echo.at and d.sort == Sort.THING and d.noun)
    return sorted(things, key=lambda d: -d.at)
