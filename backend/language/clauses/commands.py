"""Clauses that ask the robot to do something, or to go a certain way."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from backend.language.clauses.frames import Construction, Frame, Judge, Reading
from backend.language.clauses.mood import is_tentative, mood
from backend.language.clauses.roles import PLACES, Roles, roles
from backend.language.clauses.senses import senses
from backend.messages.request import Act, Description, Limit, Link, Mention, Restriction, Sort, State, Task

_STOPPING = ("stop", "pass", "swing", "detour", "route", "call", "look", "cut")  # "stop by", "call in at"
_PLACING = {"leave", "put", "bring"}
_HITHER = ("in", "up", "down", "over", "across", "through")
_CROSSING = ("use", "take", "cross", "traverse", "pass", "climb")


def _command(frame: Frame, judge: Judge) -> Iterator[Reading]:
    if (cost := mood(frame)) is None or ("nor" in frame.links and ("VERB" in frame or "STATE" not in frame)):
        return
    if "THERE" in frame and not (frame.precedes("WANT", "THERE") and frame.relations and "VERB" not in frame):
        return
    yield from _staying_on_a_floor(frame, cost)
    if len(frame.phrases) == 1:
        yield from _looking_or_preparing(frame, cost)
    for shared in roles(frame, judge):
        if shared.state and shared.goal and _is_left_so(frame):
            shared = _with_its_state(shared)
        for task, own in senses(shared):
            yield _reading(_as_it_was_put(task, frame), shared, cost + shared.cost + own, judge)


def _looking_or_preparing(frame: Frame, cost: float) -> Iterator[Reading]:
    """As in "Check the oven. If it is on...", "get the dining room ready"."""
    (subject,) = frame.phrases
    is_a_room = subject.sort == Sort.SPACE
    is_looked_at = "check" in frame.meanings or ("find" in frame.meanings and is_a_room)
    if is_looked_at and not frame.relations:
        yield Reading((Mention(subject, words=frame.words),), cost + 0.8)
    prepares = "VERB" in frame and ("make" in frame.meanings or "ready" in frame.typed)
    if prepares and (is_a_room or frame.all("np")[0].is_absent):
        verb = frame.lemma if "make" in frame.meanings else "prepare"
        yield Reading((Task(Act.UNKNOWN, subject, verb=verb, tentative=True, words=frame.words),), cost)


def _staying_on_a_floor(frame: Frame, cost: float) -> Iterator[Reading]:
    """To "stay downstairs" is to keep off the other floors."""
    match [*frame.phrases, *(relation.other for relation in frame.relations)]:
        case [Description(sort=Sort.STOREY) as storey] if frame.lemma in ("stay", "remain"):
            others = Description("the other floors", storey.at - 1, Sort.STOREY, plural=True, excepting=(storey,))
            yield Reading((Restriction(Limit.AVOID, others, words=frame.words),), cost - 0.5, kinds="DN")


def _as_it_was_put(task: Task, frame: Frame) -> Task:
    """With what the clause as a whole says of it."""
    tentative, forbids = task.tentative or is_tentative(frame), task.stays and frame.belief("N") > 0.5
    task = replace(task, words=frame.words, seconds=frame.one("duration"), tentative=tentative, forbids=forbids)
    if task.target:
        return replace(task, stays=task.stays or "THERE" in frame)
    return replace(task, too=_is_one_more(frame), hither=_is_hither(frame))


def _reading(task: Task, shared: Roles, cost: float, judge: Judge) -> Reading:
    frame = shared.frame
    tasks = _in_turn(task) if _is_respective(frame, task) else (task,)
    loses_a_state = task.act == Act.MOVE and ("on", "in") in pairwise(frame.said)  # "put the fan on in the hall"
    cost = cost + judge.of_task(task) + (0.0 if tasks else 6.0) + 3.0 * loses_a_state
    links = frozenset({"verbless"} if "none" in shared.meanings else ())
    if "leaving" in frame:
        links |= {"then"}
    statements, notes = (*(tasks or (task,)), *shared.asides), _liberties(task, shared)
    if "delay" in frame:
        statements = (Task(Act.WAIT, seconds=frame.one("delay"), words=frame.words), *statements)
    return Reading(statements, cost, links, notes=notes, kinds=_kinds(task, frame), goal=shared.goal_part)


def _is_respective(frame: Frame, task: Task) -> bool:
    return bool(task.theme and task.theme.parts) and "respectively" in frame.lattice.words[frame.start :]


def _in_turn(task: Task) -> tuple[Task, ...]:
    """Each thing with its own place, if there are as many of the one as of the other."""
    theme, target = task.theme, task.target
    if theme is None or target is None or len(theme.parts) != len(target.other.parts):
        return ()
    pairs = zip(theme.parts, target.other.parts, strict=True)
    return tuple(replace(task, theme=thing, target=replace(target, other=place)) for thing, place in pairs)


def _kinds(task: Task, frame: Frame) -> str:
    """The tagger may well call "leave it shut" a restriction, and "the pen belongs on the desk" a remark."""
    if task.stays:
        return "DN"
    is_subordinate = frame.links & {"after", "before"} if task.theme else "purpose" in frame.links
    if task.act == Act.PROCESS and is_subordinate:  # "once you have washed it", "(put it in the oven) to warm up"
        return "DR"
    is_wanted = task.tentative and "wants it" in frame.words.lower()
    belongs = is_wanted or ("MUST" in frame and not {"belong", "belongs"}.isdisjoint(frame.said))
    return "DR" if belongs and task.target else "D"


def _is_left_so(frame: Frame) -> bool:
    """The "on" of "put it on the desk" is no state, but "switched on" and "open" are."""
    (state,) = frame.all("STATE")
    is_plain = state.value.states[0] in (State.OPEN, State.CLOSED) or state.end - state.start > 1
    return is_plain and frame.precedes("np", "STATE") and bool(frame.meanings & _PLACING or "VERB" not in frame)


def _with_its_state(shared: Roles) -> Roles:
    """To "leave it open on the desk" is to put it there, and to open it."""
    frame = shared.frame
    it = Description("it", frame.at - 1, pronoun="it", same=True)  # just before the clause, where no other "it" is
    setting = Task(Act.SET, it, state=shared.state, stays=True, words=frame.words)
    cost = shared.cost + 0.3 + 1.5 * ("VERB" not in frame)
    return shared._replace(state=None, asides=(*shared.asides, setting), cost=cost)


def _is_one_more(frame: Frame) -> bool:
    """As in "bring the ruler as well", "go back and get the ruler"."""
    return "adding" in frame.links or "also" in frame.typed or ("go", "back") in pairwise(frame.said)


def _is_hither(frame: Frame) -> bool:
    """As in "bring it in", "bring the cup up from the cellar"."""
    ways = [frame.first_word(part) for part in frame.all("PARTICLE", "HEDGE")]
    ways += [word for word, following in pairwise(frame.said) if following == "from"]
    return "bring" in frame.meanings and any(way in _HITHER for way in ways)


def _liberties(task: Task, shared: Roles) -> tuple[str, ...]:
    if "guess" not in shared.meanings or task.act == Act.UNKNOWN:
        return ()
    meaning = f"make it {task.state}" if task.state else "move"
    return (f"I took “{shared.verb}” to mean “{meaning}”.",)


def _route(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    """As in "go through the lobby", "take the back stairs", "via the hall"."""
    lemma = frame.lemma
    if frame.is_conditional or (lemma not in ("", "enter") and "via" not in frame.meanings):
        return
    ways = _ways(frame)
    if "out" in frame.said and "of" in frame.said and not any(r.link == Link.VIA for r in frame.relations):
        return  # "get out of the kitchen"
    is_a_return = lemma == "return" or (lemma in ("come", "go", "head") and "back" in frame.said)
    if is_a_return and [way.sort for way in ways] == [Sort.SPACE] and len(frame.all("np", "modifier")) == 1:
        home = Description("where you started", frame.at, pronoun="start")
        yield Reading(tuple(Task(Act.GO, place, verb="visit", words=frame.words) for place in (*ways, home)), -0.2)
    are_places = all(part.sort in PLACES for way in ways for part in way.parts or (way,))
    if ways and are_places and len(ways) == len(frame.all("np", "modifier")):
        passes = [Restriction(Limit.PASS, way, words=frame.words) for way in ways]
        rejected = (part.value for part in frame.all("rejection"))
        bans = [Restriction(Limit.AVOID, way, implied=True, words=frame.words) for _, way in rejected]
        yield Reading((*passes, *bans), {"enter": -0.3, "": 0.2}.get(lemma, 0.0))


def _ways(frame: Frame) -> list[Description]:
    """What the clause says to go through."""
    lemma = frame.lemma
    if lemma == "enter" and (sources := [r.other for it in frame.phrases for r in it.relations if r.link == Link.FROM]):
        return sources  # "enter the kitchen from the hall"
    links = (Link.VIA, Link.NEAR, Link.AT, Link.IN) if lemma in _STOPPING else (Link.VIA,)
    ways = [relation.other for relation in frame.relations if relation.link in links]
    if lemma in _CROSSING or (lemma and "PARTICLE" in frame):
        ways += [phrase for phrase in frame.phrases if (lemma, phrase.sort) != ("use", Sort.STOREY)]
    return ways


def _exit(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    if "leaving" in frame and not frame.start and "EXIT" not in frame:  # "When you leave the study, ..."
        yield Reading((Task(Act.LEAVE, frame.one("leaving"), words=frame.words),), links=frozenset({"then"}))
    if "EXIT" in frame and not frame.links & {"if", "unless", "before", "after"}:
        yield Reading((Task(Act.LEAVE, Description("the room", frame.at, pronoun="nearby"), words=frame.words),))


_POLITE = {"PLEASE": 3, "preamble": 1, "INTEND": 1, "VERB": 1, "PARTICLE": 2, "rejection": 1}
_WISHED = {"GUESS": 1, "WANT": 1, "MUST": 1, "BE": 1, "HEDGE": 1}
_SAID = {
    "STATE": 1,
    "np": 2,
    "modifier": 4,
    "a process": 1,
    "duration": 1,
    "delay": 1,
    "THERE": 1,
    "BEHIND": 2,
    "leaving": 1,
    "handling": 2,
}
COMMAND = Construction("D", ("VERB", "GUESS", "STATE", "np"), _POLITE | _WISHED | _SAID, _command)
BELONGING = COMMAND._replace(kinds="DR", triggers=('"belong"', '"belongs"', '"wants"', "AIM"))
ROUTE = Construction("ND", ("PORTAL", "ROOM", "NOUN", "ID"), _POLITE | {"np": 1, "modifier": 2}, _route)
EXIT = Construction("D", ("EXIT", "leaving"), {"PLEASE": 2, "EXIT": 1, "leaving": 1}, _exit)
