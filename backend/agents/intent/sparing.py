"""What is to be left alone is left out of the tasks: "Move the mugs. Leave Sam's where it is."."""

from msgspec.structs import replace

from backend.agents.describing import is_several, is_unresolved
from backend.agents.rewriting import substituted
from backend.agents.survey import Survey
from backend.messages.request import Description, Limit, Quantity, Request, Restriction


def without_the_spared(request: Request, survey: Survey) -> Request:
    request = _without_the_kept(request, survey)
    for restriction in request.all(Restriction):
        spared = restriction.subject
        if restriction.limit in (Limit.LEAVE, Limit.SPARE) and spared and not (spared.other or restriction.when):
            for theme in [task.theme for task in request.tasks if task.theme and not is_unresolved(task.theme)]:
                request = substituted(request, theme, _without(theme, spared, survey))
    return request


def _without_the_kept(request: Request, survey: Survey) -> Request:
    """As in "turn everything off, but leave the fridge on"."""
    kept = [(task.theme, task.state) for task in request.tasks if task.stays and not task.when]
    kept += [(ban.subject, ban.state) for ban in request.all(Restriction) if not (ban.when or ban.implied)]
    for subject, state in kept:
        for task in request.tasks:
            if subject and state and task.theme and task.state == state.opposite and is_several(task.theme):
                request = request.replacing(task, replace(task, theme=_without(task.theme, subject, survey)))
    return request


def _without(theme: Description, spared: Description, survey: Survey) -> Description:
    matcher, spared = survey.matcher, replace(spared, pronoun="") if spared.pronoun == "one" else spared
    if is_unresolved(spared):
        return theme
    if theme.parts:
        return _without_the_part(theme, spared, survey)
    found = matcher.find(theme)
    is_open = is_several(theme) or theme.quantity == Quantity.ANY
    is_some = is_open and 0 < len(matcher.excepted(spared, found)) < len(found) and (theme.count or 0) < len(found)
    return replace(theme, excepting=(*theme.excepting, spared)) if is_some else theme


def _without_the_part(theme: Description, spared: Description, survey: Survey) -> Description:
    """One of a list is taken back: "Bring the mug and the book. Oh, leave the book"."""
    named = [part for part in theme.parts if (part.noun, part.ids) == (spared.noun, spared.ids)]
    if spared.at <= theme.at or len(named) != 1:
        return theme
    is_the_same = survey.matcher.find(spared).keys() == survey.matcher.find(named[0]).keys()
    return replace(theme, parts=tuple(part for part in theme.parts if part not in named)) if is_the_same else theme
