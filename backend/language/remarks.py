"""Clauses that ask for nothing: reasons, chatter and news. What they speak of is still noted.

Reading an order as a remark would drop it in silence, so whatever looks like an order makes a remark dear.
"""

from collections.abc import Iterator

from backend.language.frames import Reading
from backend.language.lattice import Edge, Lattice
from backend.language.lexicon import Form, lexicon
from backend.messages.request import Fragment, Link, Mention, Query, Sort, Statement, Topic

UNCLEAR_COST = 8.5
_SKILLS = {"put", "bring", "get", "hold", "open", "close", "switch", "on", "off", "process", "swap", "go", "avoid"}
_JOINTS = {",", "and", "so", "but", "then", "please", "just", "now"}
_FORBIDDING = ("NEVER", "AVOID", "BARRED", "MUST", "EXCEPT")
_DIRECTED = (Link.TO, Link.INTO, Link.ONTO, Link.FROM, Link.VIA)
_OPENERS = ("LINK", "FILLER")


def remark(lattice: Lattice, start: int, end: int, is_answer: bool) -> Reading:
    words = lattice.text(start, end)
    spoken_of = _spoken_of(lattice, start, end)
    present = [edge for edge in spoken_of if not edge.misfit and _is_named(edge)]
    opening = _opening(lattice, start, end)
    if (
        any(edge.value == "why" for edge in lattice.at(opening, "ASK"))
        and not lattice.at(opening, "PLEASE")
        and _is_about_the_plan(lattice, opening, end)
    ):
        return Reading((_why(lattice, start, end, spoken_of),), 0.5)
    statements = tuple(_statements(lattice, spoken_of, opening, is_answer))
    swallowed = sum(_swallowing(lattice, position) for position in range(opening + 1, end))
    cost = _opening_cost(lattice, opening, end, present) + swallowed + 0.08 * (end - start)
    cues = {kind for position in range(start, end) for kind in lattice.edges[position]}
    hands = (edge for position in range(start, end) for edge in lattice.at(position, "HAND"))
    if not lattice.at(opening, "POSSESSIVE") and any(
        edge.value != "one" and lattice.words[edge.end - 1] != "one" for edge in hands
    ):
        cost += 5.0
    if "HAND" in cues or (present and not is_answer and not cues.isdisjoint(_FORBIDDING)):
        cost += 2.0
    if start and lattice.words[start - 1] not in (",", ")") and not lattice.at(start, "LINK", "REASON", '"for"', '"("'):
        cost += 2.0 + 3.0 * bool(lattice.at(start, "THAT"))  # nothing marks it off from the words before
    if cost < UNCLEAR_COST:
        # "Once it is cooked, ..." asks for nothing, but does say what comes when.
        joints = {edge.value for position in range(start, opening) for edge in lattice.at(position, "LINK")}
        links = frozenset({"then"} if joints & {"after", "then", "last"} else ()) | (joints & {"correction"})
        return Reading(() if "then" in links else statements, cost, links, background=words)
    return Reading(statements, UNCLEAR_COST + 0.35 * (end - start) + swallowed / 2, unclear=(words,))


def _opening(lattice: Lattice, start: int, end: int) -> int:
    """The first word after any "and", "well" or comma."""
    while start < end - 1 and not lattice.at(start, "REASON"):
        skipped = [edge.end for edge in lattice.at(start, *_OPENERS, '","', '"("') if edge.end < end]
        if not skipped or any(edge.value in ("if", "unless", "purpose") for edge in lattice.at(start, "LINK")):
            break
        start = max(skipped)
    return start


def _opening_cost(lattice: Lattice, opening: int, end: int, present: list[Edge]) -> float:
    names_something = bool(present)
    orders = [edge for edge in lattice.at(opening, "PLEASE", "AVOID", "ASK") if edge.end < end]
    if any(edge.value in ("if", "unless") for edge in lattice.at(opening, "LINK")) and not lattice.at(
        opening, "REASON"
    ):
        return UNCLEAR_COST if names_something or "it" in lattice.words[opening:end] else 2.5
    if lattice.at(opening, "REASON"):
        return 0.6
    if _forbids(lattice, opening) and (
        names_something or {"it", "them", "that", "there"} & set(lattice.words[opening:end])
    ):
        return UNCLEAR_COST
    if _is_an_order(lattice, opening) or any(_is_an_order(lattice, edge.end) for edge in orders):
        refers = names_something or {"it", "them", "the", "my"} & set(lattice.words[opening:end])
        return UNCLEAR_COST if refers or orders else 5.5
    if lattice.words[opening] == "to" and _is_an_order(lattice, opening + 1) and not opening:
        return UNCLEAR_COST
    if lattice.words[opening] == "for" or (
        lattice.words[opening] == "to" and not lattice.at(opening + 1, "DETERMINER", "POSSESSIVE", "NOUN")
    ):
        return 1.6
    if any(edge.value.relations[0].link in _DIRECTED for edge in lattice.at(opening, "modifier")):
        return UNCLEAR_COST
    if wishes := lattice.at(opening, "WANT", "INTEND"):
        return 3.2 if names_something and not any(edge.symbol == "INTEND" for edge in wishes) else 2.0
    if lattice.at(opening, "SUBJECT") or _has_a_finite_verb(lattice, opening, end):
        return 1.6 + 2.0 * bool(orders)
    if not names_something:
        return 2.4
    things = sum(edge.value.sort != Sort.SPACE for edge in present)
    return UNCLEAR_COST if _forbids(lattice, opening) else 3.4 + 1.4 * things + 1.2 * bool(things) * (len(present) - 1)


def _forbids(lattice: Lattice, opening: int) -> bool:
    return any(_is_an_order(lattice, edge.end) for edge in lattice.at(opening, "NEVER"))


def _is_an_order(lattice: Lattice, position: int) -> bool:
    verbs = (edge.value for edge in lattice.at(position, "VERB"))
    is_a_skill = any(verb.form == Form.BASE and lexicon().meanings(verb.lemma) & _SKILLS for verb in verbs)
    return is_a_skill and position + 1 < len(lattice) and not lattice.at(position + 1, "BE")


def _has_a_finite_verb(lattice: Lattice, opening: int, end: int) -> bool:
    subjects = [edge.end for edge in lattice.at(opening, "np") if edge.end < end]
    return any(
        lattice.at(position, "AUXILIARY")
        or (lattice.at(position, "UNKNOWN") and lattice.words[position].endswith(("s", "ed")))
        for position in subjects
    )


def _swallowing(lattice: Lattice, position: int) -> float:
    """The cost of a remark's running on over a word where another clause may begin."""
    before = lattice.words[position - 1]
    if lattice.words[position] == ",":
        return 2.6
    if any(
        edge.end - edge.start > 1 or lattice.words[position] in ("please", "pls")
        for edge in lattice.at(position, "PLEASE")
    ):
        return 3.0 + 3.0 * any(_is_an_order(lattice, edge.end) for edge in lattice.at(position, "PLEASE"))
    if before in _JOINTS:
        begins = _is_an_order(lattice, position) or _forbids(lattice, position) or lattice.at(position, "AVOID", "WANT")
        return 5.0 if begins else 0.4
    takes_an_object = any(_is_named(edge) and not edge.misfit for edge in lattice.at(position + 1, "np"))
    is_bare = before not in (
        "to",
        "i",
        "we",
        "you",
        "they",
        "can",
        "will",
        "not",
        "could",
        "might",
        "me",
        "us",
        "would",
    )
    return (
        2.5
        if is_bare and takes_an_object and _is_an_order(lattice, position) and lattice.at(position + 1, "DETERMINER")
        else 0.0
    )


def _is_named(edge: Edge) -> bool:
    described = edge.value
    is_picked_out = described.pronoun == "one" and edge.cost < 1 and (described.attributes or described.owner)
    return bool(described.noun or described.ids or described.parts or described.level or is_picked_out)


def _spoken_of(lattice: Lattice, start: int, end: int) -> list[Edge]:
    """The longest descriptions that the scene agrees with, from left to right."""
    found = []
    while start < end:
        fitting = [edge for edge in lattice.at(start, "np") if edge.end <= end and edge.cost < 2.6]
        if best := max(fitting, key=lambda edge: (not edge.misfit, edge.end - 2 * edge.cost), default=None):
            found.append(best)
        start = best.end if best and (not best.misfit or best.cost < 0.9) else start + 1
    return found


def _statements(lattice: Lattice, spoken_of: list[Edge], opening: int, is_answer: bool) -> Iterator[Statement]:
    for edge in spoken_of:
        described, before = edge.value, lattice.words[max(edge.start - 3, 0) : edge.start]
        is_described = (
            _is_named(edge) or described.pronoun == "one" or (described.sort == Sort.PERSON and described.owner)
        )
        if (
            not is_described
            or (edge.misfit and edge.cost > 0.9)
            or (described.words.lower() in lexicon().words and not is_answer)
        ):
            continue
        if is_answer:
            link = {"in": Link.IN, "inside": Link.IN, "on": Link.ON}.get(before[-1]) if before else None
            yield Fragment(described, link, excludes="not" in before[-2:], words=described.words)
        elif described.sort != Sort.PERSON and _is_named(edge):
            is_the_subject = edge.start == opening
            if is_the_subject or not edge.misfit:
                yield Mention(described, words=described.words if is_the_subject else "")


def _is_about_the_plan(lattice: Lattice, opening: int, end: int) -> bool:
    """ "Why is there a sock on the stairs" is a complaint."""
    return not any(lattice.at(position, "THERE") for position in range(opening, end))


def _why(lattice: Lattice, start: int, end: int, spoken_of: list[Edge]) -> Query:
    numbers = [edge.value for position in range(start, end) for edge in lattice.at(position, "NUMBER")]
    is_numbered = "step" in lattice.words[start:end] and numbers and numbers[0].isdigit()
    subject = next((edge.value for edge in spoken_of if _is_named(edge) and not edge.misfit), None)
    return Query(Topic.WHY, subject, step=int(numbers[0]) if is_numbered else None, words=lattice.text(start, end))
