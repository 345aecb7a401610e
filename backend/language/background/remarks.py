"""Readings that any stretch of words may have: a remark, a gist, or a puzzle.

What has no cheaper reading is put to the operator as not understood.
"""

from collections.abc import Iterator

from backend.language.background import cautions, gists, mentions, semblance
from backend.language.background.stretch import JOINTS, Stretch
from backend.language.clauses.frames import Judge, Reading
from backend.language.tagging.opinion import KINDS
from backend.messages.request import Limit, Quantity, Restriction, Sort, Statement, Topic

_GIST_COST = 5.0
_UNCLEAR_COST = 9.0


def readings(stretch: Stretch, judge: Judge, is_answer: bool) -> Iterator[tuple[str, Reading]]:
    """Each with the kinds of clause, of the tagger's, that it may be."""
    length, absence, swallowing = stretch.end - stretch.start, stretch.absence(), stretch.swallowing()
    statements = tuple(mentions.answers(stretch) if is_answer else mentions.of(stretch, judge))
    kinds, cost = semblance.as_a_remark(stretch, is_answer)
    cost += (0.0 if semblance.is_a_deadline(stretch) else absence) + swallowing + 0.08 * length
    yield kinds, _remark(stretch, (*statements, *_hazards(stretch)), cost)
    yield from _gists(stretch, swallowing)
    cost = _UNCLEAR_COST + absence + swallowing / 2 + 0.3 * length
    links = frozenset({"statement"} if _may_lead_up(stretch) else ())
    yield KINDS, Reading(statements, cost, links, unclear=(stretch.words,))


def _gists(stretch: Stretch, swallowing: float) -> Iterator[tuple[str, Reading]]:
    """What its key words suggest, whatever their grammar."""
    if query := gists.question(stretch):
        yield "Q", Reading((query,), semblance.LEAST_COST if query.topic == Topic.WHY else _GIST_COST + swallowing)
    if task := cautions.upkeep(stretch):
        yield "DN", Reading((task,), _GIST_COST + swallowing)
    if task := gists.impossibility(stretch):
        yield "D", Reading((task,), _GIST_COST + 1.5 + swallowing)
    if restriction := cautions.restriction(stretch):
        is_firm = stretch.within("NEVER", "AVOID", "BARRED")
        is_mild = restriction.limit == Limit.LEAVE and not is_firm  # "the bottle can stay"
        yield ("NR" if is_mild else "N"), Reading((restriction,), (1.5 if is_mild else _GIST_COST) + swallowing)


def _remark(stretch: Stretch, statements: tuple[Statement, ...], cost: float) -> Reading:
    """One such as "once it is cooked, ..." asks for nothing, but does say what comes when."""
    joints = {edge.value for edge in stretch.joints()}
    links = frozenset({"then"} if joints & {"after", "then", "last"} else ()) | (joints & {"correction"})
    if "before" in joints and not stretch.start and stretch.within("PRONOUN"):  # "before you touch it, ..."
        links |= {"first"}
    is_stated = stretch.within("WANT") or any(
        stretch.lattice.words[e.start] == "there" for e in stretch.within("THERE")
    )
    only_looks_back = "after" in joints and "," not in stretch.words and not is_stated
    return Reading(() if only_looks_back else statements, cost, links, background=stretch.words)


def _hazards(stretch: Stretch) -> Iterator[Restriction]:
    """As in "since the back door is blocked by boxes"."""
    at = stretch.lattice.at
    for place in (edge for edge in stretch.present if edge.value.sort in (Sort.SPACE, Sort.PORTAL)):
        is_the_subject = stretch.word_before(place) in ("", "since", "as", "because", *JOINTS)
        is_barred = any(at(verb.end, "BARRED") for verb in at(place.end, "BE"))
        if is_the_subject and (is_barred or (len(stretch.present) == 1 and _ends_in_a_ban(stretch))):
            yield Restriction(Limit.AVOID, place.value, implied=True, words=stretch.words)


def _ends_in_a_ban(stretch: Stretch) -> bool:
    """As in "that door squeaks and must not be used"."""
    return any(map(semblance.is_an_outright_ban, stretch.within("BARRED")))


def _may_lead_up(stretch: Stretch) -> bool:
    """As in "the ladder would be of more use in the shed", which an order about "it" may spell out."""
    has_a_subject = any(it.start == stretch.opening and it.value.quantity != Quantity.BARE for it in stretch.named)
    return has_a_subject and not stretch.within("NEVER", "AVOID", "BARRED", "HAND", '"alone"', "EXCEPT", '","')
