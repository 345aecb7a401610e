"""A description that borrows its relation from an earlier one: "the room next to the hall... the one that is not"."""

from msgspec.structs import replace

from backend.agents.rewriting import descriptions, substituted
from backend.messages.request import AS_SAID, Description, Link, Relation, Request, Sort


def with_contrasts(request: Request) -> Request:
    for slot in list(descriptions(request.statements)):
        if borrowed := next((relation for relation in slot.relations if relation.other.pronoun == AS_SAID), None):
            request = substituted(request, slot, _spelt_out(slot, borrowed, request))
    return request


def _spelt_out(slot: Description, borrowed: Relation, request: Request) -> Description:
    """With nothing to borrow from, it is merely the other one."""
    own = tuple(relation for relation in slot.relations if relation is not borrowed)
    if slot.pronoun and own and own[-1].other.sort == Sort.SPACE:  # in "the ones in the room that does not", the room
        place = replace(own[-1], other=_spelt_out(own[-1].other, borrowed, request))
        return replace(slot, relations=(*own[:-1], place))
    earlier = (said for said in descriptions(request.statements) if said.at < slot.at and _telling(said))
    alike = [said for said in earlier if said.noun and (slot.pronoun or said.noun.rstrip("s") == slot.noun.rstrip("s"))]
    if not alike:
        return replace(slot, relations=own, other=True)
    model = max(alike, key=lambda said: said.at)
    relation = replace(_telling(model)[-1], negated=borrowed.negated)
    return replace(slot, sort=model.sort, noun=slot.noun or model.noun, pronoun="", relations=(*own, relation))


def _telling(description: Description) -> list[Relation]:
    return [r for r in description.relations if r.link in (Link.NEAR, Link.WITH) and r.other.pronoun != AS_SAID]
