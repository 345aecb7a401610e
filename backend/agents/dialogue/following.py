"""A question that leans on the one before it: "Where is the laptop?" "And the phone?"."""

import re

from msgspec.structs import replace

from backend.agents.describing import AREAS, locations
from backend.agents.rewriting import substituted
from backend.agents.shared import SharedMemory
from backend.language.grammar.unification import located
from backend.messages.request import Description, Fragment, Link, Mention, Query, Request, Sort, Topic

_FOLLOWING = re.compile(
    r"(?:(?:and|so|ok|okay),? )?(?:what|how) about\b|and\b(?! (?:where|what|which|how|who|is|are))", re.I
)


def asked_again(message: str, said: Request, memory: SharedMemory) -> Request:
    """The last question, about what the message names. Any other message is left as it is."""
    asked = memory.asked
    may_amend = memory.plan is not None and not message.rstrip().endswith("?")
    if asked is None or asked.subject is None or may_amend or not _FOLLOWING.match(message):
        return said
    match said.statements:
        case [Fragment(named) | Mention(named) | Query(subject=Description() as named)]:
            question = Request((replace(asked, words=message),))
            return substituted(question, asked.subject, _in_its_place(asked, asked.subject, named))
    return said


def _in_its_place(asked: Query, old: Description, new: Description) -> Description:
    """A place takes that of the old one's place, and anything else that of the old one itself."""
    places = locations(old)
    is_a_place = new.sort in AREAS or (old.sort == Sort.THING and not old.noun)
    if is_a_place and (old.sort != new.sort or not old.noun):
        elsewhere = replace(old, relations=tuple(r for r in old.relations if r not in places))
        return located(elsewhere, Link.AT, new)
    return replace(new, relations=new.relations or old.relations) if asked.topic == Topic.COUNT else new
