"""Clauses that say what the robot must not do."""

from collections.abc import Iterator

from backend.language.frames import Construction, Frame, Judge, Reading
from backend.language.lattice import Edge, Lattice
from backend.language.lexicon import lexicon
from backend.messages.request import Act, Description, Fragment, Limit, Link, Mention, Restriction, Sort, State, Task

_PLACES = {Sort.SPACE, Sort.PORTAL, Sort.STOREY}
_STATE_VERBS = {"open": State.OPEN, "close": State.CLOSED, "on": State.ON, "off": State.OFF}
_OTHER_HAND = {"left": "right", "right": "left"}
_ABOUT_HANDS = ("HAND", "SIDE", "SINGLY", "DOUBLY")
_STOPS = (",", "so", "and", "but", ")")
_LONGEST_HANDLING = 16  # words


def add_handling(lattice: Lattice) -> None:
    """Add an edge for each run of words that speaks of the hands and of nothing else."""
    if not any(lattice.at(position, "HAND", "SINGLY", "DOUBLY") for position in range(len(lattice))):
        return
    for start in range(len(lattice)):
        runs: dict[int, tuple[Edge, ...]] = {start: ()}
        for position in range(start, min(start + _LONGEST_HANDLING, len(lattice))):
            for edge in lattice.at(position, *_ABOUT_HANDS, "FREE", "NEVER", "FILLER", "HANDLING") * (position in runs):
                if edge.end not in runs or edge.symbol in _ABOUT_HANDS:
                    runs[edge.end] = (*runs[position], edge)
        for end, run in runs.items():
            if run and (restriction := _handling(run, lattice, lattice.text(start, end))):
                lattice.add(Edge("handling", start, end, restriction))
                if restriction.implied:  # whatever is the matter with that hand
                    stop = next((at for at in range(end, len(lattice)) if lattice.words[at] in _STOPS), len(lattice))
                    lattice.add(Edge("handling", start, stop, restriction))


def _handling(run: tuple[Edge, ...], lattice: Lattice, words: str) -> Restriction | None:
    kinds = [edge.symbol for edge in run]
    if "SINGLY" in kinds or ("DOUBLY" in kinds and "NEVER" in kinds):
        return Restriction(Limit.ONE_AT_A_TIME, words=words)
    hands = [edge for edge in run if edge.symbol in ("HAND", "SIDE")]
    if len(hands) != 1:
        return None
    said = set(lattice.words[run[0].start : run[-1].end])
    denied = "NEVER" in kinds and not said & {"but", "except", "than"}
    if (hand := hands[0].value) == "both":
        return Restriction(Limit.FREE_HAND if denied else Limit.BOTH_HANDS, words=words)
    if hand == "one":
        return Restriction(Limit.FREE_HAND, words=words)
    after = lattice.words[hands[0].end : hands[0].end + 3]
    if after[:1] in (["is"], ["'s"], ["needs"], ["has"], ["was"], ["keeps"]) and "FREE" not in kinds:
        is_sound = (
            not {"fine", "ok", "okay", "only", "good", "allowed", "used"}.isdisjoint(after) and "not" not in after
        )
        return Restriction(Limit.FREE_HAND, hand=_OTHER_HAND[hand] if is_sound else hand, implied=True, words=words)
    return Restriction(Limit.FREE_HAND, hand=hand if denied or "FREE" in kinds else _OTHER_HAND[hand], words=words)


def add_rejections(lattice: Lattice) -> None:
    """Add an edge for each "instead of the mug" or "not on the floor"."""
    for start in range(len(lattice)):
        for cue in lattice.at(start, "INSTEAD"):
            for edge in lattice.at(cue.end, "np", "modifier"):
                relation = edge.value.relations[0] if edge.symbol == "modifier" else None
                value = (relation.link, relation.other) if relation else (None, edge.value)
                lattice.add(Edge("rejection", start, edge.end, value, 0.4 + edge.cost + edge.misfit))


def _hands(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    if "handling" in frame:
        yield Reading(tuple(part.value for part in frame.all("handling")))


def _prohibition(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    lemma = frame.one("VERB").lemma if "VERB" in frame else ""
    meanings = (
        lexicon().meanings(lemma).union(*(lexicon().meanings(f"{lemma} {p.value}") for p in frame.all("PARTICLE")))
    )
    subjects = [*frame.phrases, *(relation.other for relation in frame.relations)]
    is_denied = "NEVER" in frame
    if ("REASON" in frame and "BARRED" not in frame) or frame.links & {"if", "unless"}:
        return
    if not is_denied and any(part.value in ("on", "off", "open") for part in frame.all("PARTICLE")):
        return
    if is_denied and (
        frame.precedes("modifier", "NEVER") or (frame.precedes("pause", "np") and frame.precedes("NEVER", "pause"))
    ):
        return
    if len(subjects) == 2 and is_denied and meanings & {"put", "bring", "leave"} and len(frame.phrases) == 1:
        yield from _not_there(frame)
    if len(subjects) != 1 or (subject := subjects[0]).sort in (Sort.PERSON, Sort.ROBOT, Sort.BUILDING):
        return
    state = frame.one("STATE").states[0] if "STATE" in frame else None
    is_place = all(part.sort in _PLACES or part.pronoun == "there" for part in subject.parts or (subject,))
    is_place |= subject.pronoun in ("it", "one") and (
        "AVOID" in frame or lemma in ("enter", "go", "walk", "pass", "step")
    )
    shunned = "AVOID" in frame or "avoid" in meanings or "HANDS_OFF" in frame
    if is_denied and not shunned and (statement := _left_as_it_is(frame, subject, meanings, state)):
        yield Reading((statement,))
    elif state or (is_denied and shunned and frame.all("NEVER")[0].end - frame.all("NEVER")[0].start > 1):
        return
    elif "BARRED" in frame and frame.precedes("np", "BARRED") and not is_denied:
        if is_place or subject.pronoun == "it" or frame.one("BARRED") == "firm":
            implied = frame.one("BARRED") == "implied"
            yield Reading((_restriction(frame, subject, is_place or subject.pronoun == "it", implied),))
    elif (("BE" in frame or "skip" in frame) and not (lemma or shunned)) or ("BE" in frame and not is_denied):
        return
    elif shunned or (is_denied and (not lemma or "enter" in meanings) and is_place):
        yield Reading(
            (_restriction(frame, subject, is_place),), 0.0 if shunned or lemma or "SET_FOOT" in frame else 0.5
        )
    elif "np" in frame and ((is_denied and "touch" in meanings) or (not is_denied and meanings & {"leave", "keep"})):
        cost = 0.0 if is_denied or "ALONE" in frame else 2.4
        yield Reading(
            (_restriction(frame, subject, is_place and "ALONE" in frame),),
            cost + 4.0 * (is_place and not is_denied and "ALONE" not in frame),
        )
    elif "ALONE" in frame and "np" in frame and "keep" in meanings:
        yield Reading((_restriction(frame, subject, False),))


def _restriction(frame: Frame, subject: Description, is_place: bool, implied: bool = False) -> Restriction:
    is_about_lifting = "VERB" in frame and lexicon().meanings(frame.one("VERB").lemma) & {
        "bring",
        "get",
        "hold",
        "leave",
        "keep",
    }
    limit = Limit.AVOID if is_place else Limit.LEAVE if is_about_lifting else Limit.SPARE
    implied = implied or (not is_place and "NEVER" not in frame)  # "leave it there" may be said of what was just moved
    return Restriction(limit, subject, implied=implied, standing=frame.is_standing, words=frame.words)


def _left_as_it_is(
    frame: Frame, subject: Description, meanings: set[str], state: State | None
) -> Task | Restriction | None:
    """ "Don't open the fridge", "don't leave it on"."""
    state = state or next((state for meaning, state in _STATE_VERBS.items() if meaning in meanings), None)
    if (
        state not in _STATE_VERBS.values()
        or state is None
        or subject.sort in (Sort.SPACE, Sort.STOREY)
        or "np" not in frame
    ):
        return None
    if meanings & {"leave", "keep"}:
        return Task(
            Act.SET, subject, state=state.opposite, stays=True, behind=subject.sort == Sort.PORTAL, words=frame.words
        )
    return Restriction(Limit.KEEP, subject, state.opposite, standing=frame.is_standing, words=frame.words)


def _not_there(frame: Frame) -> Iterator[Reading]:
    """ "Don't put it on the bed", "don't carry it through the lobby"."""
    (relation,) = frame.relations
    if relation.link == Link.FROM:  # "don't take the box off its shelf"
        yield Reading((_restriction(frame, frame.phrases[0], False),))
    elif relation.link == Link.VIA:
        yield Reading((_restriction(frame, relation.other, True),))
    else:
        excluded = Fragment(relation.other, relation.link, excludes=True, words=frame.words)
        yield Reading((excluded, Mention(frame.phrases[0], words=frame.words)), 0.3)


HANDLING = Construction("NDR", ("handling",), {"PLEASE": 2, "handling": 1, "WANT": 1, "REASON": 1}, _hands)
PROHIBITION = Construction(
    "NDR",
    ("NEVER", "AVOID", "BARRED", "ALONE", "HANDS_OFF", "VERB"),
    {"PLEASE": 3, "NEVER": 1, "AVOID": 1, "BARRED": 1, "ALONE": 1, "HANDS_OFF": 1, "SET_FOOT": 1, "VERB": 1}
    | {"PARTICLE": 1, "BE": 2, "MUST": 1, "WANT": 1, "STATE": 1, "np": 1, "modifier": 1, "RECALL": 1, "REASON": 1},
    _prohibition,
)
