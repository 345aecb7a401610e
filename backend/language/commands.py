"""Clauses that ask the robot to do something."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from backend.language.frames import Construction, Frame, Judge, Reading
from backend.language.lattice import Edge, Lattice
from backend.language.lexicon import Form, lexicon
from backend.language.phrases import located
from backend.messages.request import (
    ME,
    Act,
    Description,
    Fragment,
    Limit,
    Link,
    Mention,
    Quantity,
    Relation,
    Restriction,
    Sort,
    State,
    Statement,
    Task,
)

_DESTINATIONS = {Link.TO, Link.INTO, Link.ONTO, Link.IN, Link.ON, Link.AT, Link.NEAR, Link.UNDER}
_DIRECTED = {Link.TO, Link.INTO, Link.ONTO}
_PLACES = {Sort.SPACE, Sort.PORTAL, Sort.STOREY}
_STATE_VERBS = {"open": State.OPEN, "close": State.CLOSED, "on": State.ON, "off": State.OFF}
_MOVING = {"put", "bring", "get", "return", "stow", "discard", "leave", "keep", "find", "hold", "none", "guess"}
_NO_VERB_COST = 1.4
_UNUSED = 7.0
_LONGEST_COURTESY = 12  # words
_NO_COURTESY = ("NAME", "NEVER", "AVOID", "ID", "PORTAL", "STOREY", "HAND", "STATE", "PRONOUN", "EXCEPT", "TRAILER")


class _Roles(NamedTuple):
    """One way to share out a clause's parts. The verb is "" where there is none."""

    verb: str
    meanings: set[str]
    theme: Description | None
    second: Description | None  # a second object, as in "bring Sam the mug"
    goal: Relation | None
    state: State | None
    frame: Frame
    said_goal: Relation | None  # before other phrases were added to it


_Tasks = Iterator[tuple[Task, float]]


def add_guesses(lattice: Lattice, is_an_order: list[float]) -> None:
    """Add edges for what the lexicon lacks: a verb ("schlep the chair") or a courtesy ("do me the kindness of")."""
    for position, word in enumerate(lattice.words[:-1]):
        is_unknown = lattice.at(position, "UNKNOWN") and not lattice.at(position, "VERB", "ADJECTIVE")
        if is_unknown and not word.endswith(("ing", "ed", "ly", "s")):
            lattice.add(Edge("GUESS", position, position + 1, word))
        for noun in (
            (position + 1, position + 2)[: 1 + bool(lattice.at(position + 1, "ADJECTIVE", "FILLER"))]
            if word == "a"
            else ()
        ):
            if (
                noun < len(lattice)
                and "process" in lexicon().meanings(lattice.words[noun])
                and "give" in lattice.words[:position]
            ):
                lattice.add(Edge("a process", position, noun + 1, lattice.words[noun]))
        for end in range(position + 1, min(position + _LONGEST_COURTESY, len(lattice))):
            last = end - 1
            is_named = lattice.at(last, "NOUN", "ROOM", "FLOOR") and not lattice.at(
                last, "VERB", "PLEASE", "MUST", "FILLER"
            )
            is_an_errand = lattice.at(last, "PREPOSITION") and lattice.at(end, "DETERMINER", "POSSESSIVE")
            if is_an_order[last] < 0.5 or is_named or is_an_errand or lattice.at(last, *_NO_COURTESY):
                break
            if end - position > 1 and lattice.at(end, "VERB"):
                lattice.add(Edge("preamble", position, end, "", 2.0 + 0.15 * (end - position)))


def read(frame: Frame, judge: Judge) -> Iterator[Reading]:
    mood = _mood(frame)
    if mood >= _UNUSED:
        return
    if (
        "VERB" in frame
        and "check" in lexicon().meanings(frame.one("VERB").lemma)
        and len(frame.all("np", "modifier")) == len(frame.phrases) == 1
    ):
        yield Reading((Mention(frame.phrases[0], words=frame.words),), mood + 0.8)  # "Check the oven. If it is on, ..."
    for roles, asides, cost in _roles(frame):
        for sense in (_process,) if "a process" in frame else _SENSES:
            for task, own in sense(roles):
                task = replace(
                    task,
                    words=frame.words,
                    seconds=frame.one("duration"),
                    tentative=task.tentative or _is_tentative(frame),
                )
                notes = (f"I took “{roles.verb}” to mean “{_plainly(task)}”.",) if "guess" in roles.meanings else ()
                links = frozenset({"verbless"} if "none" in roles.meanings else ())
                total = mood + cost + own + judge.of_task(task)
                goal = next(
                    (part for part in frame.all("modifier") if part.value.relations[0] is roles.said_goal), None
                )
                yield Reading((task, *asides), total, links, notes=notes if task.act != Act.UNKNOWN else (), goal=goal)


def _plainly(task: Task) -> str:
    return f"make it {task.state}" if task.state else "move"


def _is_tentative(frame: Frame) -> bool:
    return "INTEND" in frame or frame.one("WANT") == "soft" or frame.one("MUST") == "soft"


def _mood(frame: Frame) -> float:
    """How unlike an order the clause is, from the verb's form and what stands before it."""
    verb, wished = frame.one("VERB"), "WANT" in frame or "MUST" in frame
    if "MUST" in frame and "np" not in frame and frame.all("MUST")[0].end - frame.all("MUST")[0].start > 1:
        return 0.2  # "can all go on the shelf"
    if frame.precedes("np", "WANT") and len(frame.phrases) == 2 and frame.phrases[0].sort == Sort.PERSON:
        is_another = frame.phrases[0].owner != ME and frame.one("WANT") == "soft"
        return 0.6 if is_another and (verb is None or verb.form == Form.PAST or "BE" in frame) else _UNUSED
    if ("MUST" in frame and not frame.precedes("np", "MUST")) or frame.precedes("np", "WANT"):
        return 2.0 if frame.all("WANT") and frame.all("WANT")[0].end == frame.end else _UNUSED
    if any(phrase.sort == Sort.PERSON for phrase in frame.phrases[:1]) and not _leads(frame):
        return _UNUSED  # "I put it in the drawer"
    if (
        ("preamble" in frame and not frame.precedes("VERB", "np") and "np" in frame)
        or ("BE" in frame and not wished)
        or frame.links & {"if", "unless"}
    ):
        return _UNUSED
    if verb is None:
        if "GUESS" in frame:
            return 2.6 if _leads(frame) and "np" in frame and not wished else _UNUSED
        if frame.precedes("modifier", "np") and not wished:
            return _NO_VERB_COST + 3.0
        return 0.3 if wished else _NO_VERB_COST - 0.7 * bool(frame.links & {"and", "then", "otherwise"})
    if "GUESS" in frame:
        return _UNUSED
    is_late = frame.precedes("np", "VERB") or frame.precedes("modifier", "VERB")
    inverted = 3.0 if is_late and (not wished or ("MUST" not in frame and verb.form == Form.BASE)) else 0.0
    subordinate = frame.links & {"before", "after", "first", "last", "then", "restating"}
    licensed = (
        wished
        or verb.form == Form.BASE
        or subordinate
        or (verb.form == Form.GERUND and "PLEASE" in frame)
        or "preamble" in frame
    )
    return (
        0.5 * frame.precedes("modifier", "np")
        + inverted
        + (0.0 if licensed else 2.2 + inverted)
        + 0.8 * ("WANT" in frame and not frame.precedes("np", "VERB"))
    )


def _leads(frame: Frame) -> bool:
    return any(frame.precedes(kind, "np") for kind in ("VERB", "GUESS", "WANT"))


def _verb_readings(frame: Frame) -> Iterator[tuple[str, set[str], State | None, float]]:
    """The verb alone and with each particle: its meanings, the state that is named, and the cost of what is left."""
    particles = [part.value for part in frame.all("PARTICLE")]
    stated = frame.one("STATE").states[0] if "STATE" in frame else None
    lemma = frame.one("VERB").lemma if "VERB" in frame else frame.one("GUESS") or ""
    plain = lexicon().meanings(lemma) if "VERB" in frame else {"guess" if lemma else "none"}
    spare = [2.5 if particle in ("on", "off", "open", "of", "for", "onto") else 0.3 for particle in particles]
    yield lemma, plain, stated, sum(spare)
    for particle, saved in zip(particles, spare, strict=True):
        if phrasal := lexicon().meanings(f"{lemma} {particle}"):
            yield f"{lemma} {particle}", phrasal, stated, sum(spare) - saved - 0.2
        elif (particle == "for" and "find" in plain) or (particle == "of" and "discard" in plain):
            yield lemma, plain, stated, sum(spare) - saved
        elif particle in ("back", "away") and plain & {"none", "bring"}:
            yield lemma, {"return" if particle == "back" else "stow"}, stated, sum(spare) - saved


def _roles(frame: Frame) -> Iterator[tuple[_Roles, tuple[Statement, ...], float]]:
    relations, phrases = frame.relations, frame.phrases
    if phrases and phrases[0].words.lower() in ("i", "we", "he", "she") and "WANT" not in frame:
        return
    if len(phrases) == 2 and (
        phrases[0].sort in (Sort.PERSON, Sort.ROBOT) or (phrases[0].pronoun == "it" and "MUST" not in frame)
    ):
        phrases.reverse()  # "bring Sam the mug", "Sam wants the mug"
    if not phrases and relations and relations[-1].link == Link.WITH and relations[-1].other.pronoun:
        phrases = [relations.pop().other]  # "off to the hall with it"
    theme, second = (*phrases, None, None)[:2]
    for verb, meanings, state, cost in _verb_readings(frame):
        for goal in (None, *relations):
            if shared := _share_out(frame, theme, [relation for relation in relations if relation is not goal], goal):
                placed, whole_goal, asides, extra = shared
                yield _Roles(verb, meanings, placed, second, whole_goal, state, frame, goal), asides, cost + extra


def _share_out(
    frame: Frame, theme: Description | None, rest: list[Relation], goal: Relation | None
) -> tuple[Description | None, Relation | None, tuple[Statement, ...], float] | None:
    """Give each phrase that is not the goal to the theme, the goal or the route."""
    asides: list[Statement] = [part.value for part in frame.all("handling")]
    cost = 0.0
    for relation in rest:
        if relation.link == Link.VIA and relation.other.sort != Sort.THING:
            asides.append(Restriction(Limit.PASS, relation.other, words=frame.words))
        elif relation.link == Link.FOR:
            cost += 0.2
        elif relation.link in _DIRECTED and goal and relation.other.sort in _PLACES | {Sort.PERSON}:
            goal, cost = _within(goal, relation.other), cost + 0.9  # "to the kitchen, onto the table"
        elif goal and relation.link == Link.AT and relation.other.sort == Sort.STOREY:
            goal, cost = _within(goal, relation.other), cost + 0.4  # "upstairs to the study"
        elif relation.link in _DIRECTED or theme is None or theme.sort == Sort.PERSON:
            return None
        else:
            theme = located(theme, relation.link, relation.other)
            cost += 0.3 if relation.link == Link.FROM else 2.5 if theme.pronoun in ("it", "them") else 0.9
    for part in frame.all("rejection"):
        asides.append(Fragment(part.value[1], part.value[0], excludes=True, words=frame.words))
    return theme, goal, tuple(asides), cost


def _within(goal: Relation, place: Description) -> Relation:
    return goal if place.sort == Sort.PERSON else replace(goal, other=located(goal.other, Link.AT, place))


def _set(roles: _Roles) -> _Tasks:
    if roles.goal or roles.second or (roles.theme and roles.theme.sort in (Sort.PERSON, Sort.ROBOT)):
        return
    implied = [state for meaning, state in _STATE_VERBS.items() if meaning in roles.meanings]
    flags = {"stays": bool(roles.meanings & {"leave", "keep"}), "behind": "BEHIND" in roles.frame}
    missing = 0.0 if roles.theme else 1.6
    if roles.state in _STATE_VERBS.values():
        agrees = roles.state in implied or (roles.state == State.OFF and State.CLOSED in implied)
        if agrees or roles.meanings & {"switch", "leave", "keep", "none", "guess"}:
            verb = "keep" if "keep" in roles.meanings else ""
            yield Task(Act.SET, roles.theme, state=roles.state, verb=verb, **flags), missing * (1 + (not roles.verb))  # type: ignore[arg-type]
    elif roles.state is None:
        for state in implied:
            yield Task(Act.SET, roles.theme, state=state, verb=roles.verb, **flags), missing + 0.1  # type: ignore[arg-type]


def _move(roles: _Roles) -> _Tasks:
    theme, goal, meanings = roles.theme, roles.goal, roles.meanings & _MOVING
    is_in_need = roles.second is not None and "MUST" in roles.frame
    if (
        not meanings
        or roles.state
        or (not is_in_need and ((theme and theme.sort not in (Sort.THING, Sort.ANY)) or _is_a_place(theme)))
    ):
        return
    cost = (0.0 if theme else 1.5 + 1.0 * ("HEDGE" in roles.frame)) + (0.0 if meanings - {"find", "hold"} else 1.0)
    if roles.second and "MUST" in roles.frame and not goal:  # "the table needs two plates"
        if theme and roles.second.sort == Sort.THING and not roles.verb and "need" in roles.frame.words.lower():
            yield Task(Act.MOVE, roles.second, Relation(Link.TO, theme), tentative=True), 0.6
        return
    if roles.second and (roles.second.sort not in (Sort.PERSON, Sort.ROBOT)):
        if goal or (roles.second.sort == Sort.ANY and (roles.second.pronoun != "it" or "bring" not in meanings)):
            return
        goal, cost = Relation(Link.TO, roles.second), cost + 2.8  # "mug kitchen table"
    elif roles.second and not goal and roles.second.sort == Sort.PERSON:
        goal = Relation(Link.TO, roles.second)
    if goal and goal.other.sort == Sort.PERSON and "belong" in roles.frame.words.lower():
        return
    if goal is None:
        yield from _move_unsaid(roles, meanings, cost)
    elif meanings == {"guess"} and (
        "INTEND" in roles.frame or (goal.link not in _DIRECTED and goal.other.sort != Sort.THING)
    ):
        return
    elif goal.link in _DESTINATIONS and (theme or roles.verb or "MUST" in roles.frame):
        task = Task(Act.MOVE, theme, goal, verb=roles.verb, back="return" in meanings)
        yield task, cost + _goal_cost(goal, meanings, bool(roles.second))


def _is_a_place(theme: Description | None) -> bool:
    return bool(
        theme and (theme.pronoun not in ("", "it", "them", "one") or any(p.sort in _PLACES for p in theme.parts))
    )


def _goal_cost(goal: Relation, meanings: set[str], has_recipient: bool) -> float:
    other = goal.other
    cost = 1.5 * any(relation.link == Link.FROM for relation in other.relations) + 3.0 * bool(
        other.parts and not other.either
    )
    if goal.link in _DIRECTED:
        return cost
    cost += 1.0 * (other.sort == Sort.STOREY and goal.link != Link.AT)
    if not meanings & {"put", "leave", "none", "stow", "discard", "return", "keep", "guess"} and not other.pronoun:
        cost += 0.4 if has_recipient else 1.1  # "get the mug on the desk" says where it is
    return cost + (0.3 if goal.link in (Link.NEAR, Link.UNDER, Link.AT) or other.sort in _PLACES else 0.0)


def _move_unsaid(roles: _Roles, meanings: set[str], cost: float) -> _Tasks:
    """A move with no destination."""
    theme, frame = roles.theme, roles.frame
    if "return" in meanings or "stow" in meanings:
        yield Task(Act.MOVE, theme, verb=roles.verb, back=True), cost + 0.6
    elif "discard" in meanings:
        bin = Description("the bin", theme.at + 1 if theme else 0, Sort.THING, "bin", quantity=Quantity.ANY)
        yield Task(Act.MOVE, theme, Relation(Link.IN, bin), verb=roles.verb), cost + 0.7
    elif theme and ("WANT" in frame or meanings & {"bring", "get"}):
        yield Task(Act.MOVE, theme, verb=roles.verb), cost + (0.6 if "get" in meanings else 1.6)
    elif theme and "put" in meanings:
        particles = {part.value for part in frame.all("PARTICLE")}
        link = Link.IN if "in" in particles else Link.AT if "down" in particles or roles.verb == "drop" else None
        goal = Relation(link, Description("there", theme.at + 1, pronoun="there")) if link else None
        yield Task(Act.MOVE, theme, goal, verb=roles.verb), cost + (0.8 if link else 2.6)


def _hold(roles: _Roles) -> _Tasks:
    theme = roles.theme
    takes = roles.meanings & {"hold", "find"} or roles.verb in ("take out", "get out", "pull out", "remove", "take off")
    if takes and theme and theme.sort in (Sort.THING, Sort.ANY) and not (roles.goal or roles.second or roles.state):
        yield Task(Act.HOLD, theme, verb="find" if "find" in roles.meanings else roles.verb), 0.5


def _go(roles: _Roles) -> _Tasks:
    if (
        roles.verb in ("leave", "exit")
        and roles.theme
        and roles.theme.sort == Sort.SPACE
        and not (roles.goal or roles.state)
    ):
        yield Task(Act.LEAVE, roles.theme), 0.2
    if "go" not in roles.meanings or roles.second or roles.state:
        return
    theme = None if roles.theme and roles.theme.sort in (Sort.ROBOT, Sort.PERSON) else roles.theme
    if roles.goal and roles.goal.link in _DESTINATIONS and not theme:
        yield Task(Act.GO, roles.goal.other, verb=roles.verb), 0.0
    elif theme and not roles.goal and (theme.sort in (Sort.SPACE, Sort.STOREY) or _is_a_place(theme)):
        yield Task(Act.GO, theme, verb=roles.verb), 0.1 if roles.verb in ("visit", "enter") else 1.2
    elif not roles.theme and not roles.goal and (roles.verb == "return" or "back" in roles.frame.words.lower().split()):
        at = roles.frame.lattice.tokens[roles.frame.start].start
        yield Task(Act.GO, Description("where you started", at, pronoun="start"), verb=roles.verb), 0.3


def _process(roles: _Roles) -> _Tasks:
    goal, verb = roles.goal, roles.verb
    if "make" in roles.meanings and roles.theme and roles.theme.noun.split()[-1:] in (["coffee"], ["tea"]):
        verb = "brew"
    elif "a process" in roles.frame:  # "give it a wash"
        verb = roles.frame.one("a process")
    elif goal and goal.link == Link.VIA and goal.other.sort == Sort.THING and roles.meanings & {"put", "bring"}:
        verb = "run"  # "put it through the dryer"
    elif "process" not in roles.meanings:
        return
    if not roles.state and (goal is None or goal.link in (Link.IN, Link.ON, Link.WITH, Link.AT, Link.VIA)):
        extra = 0.0 if roles.second is None or roles.second.sort == Sort.PERSON else _UNUSED
        yield Task(Act.PROCESS, roles.theme, goal, verb=verb), extra + (0.1 if roles.theme else 1.6)


def _swap(roles: _Roles) -> _Tasks:
    theme, goal = roles.theme, roles.goal
    if "swap" not in roles.meanings or not theme or roles.state or roles.second:
        return
    if goal and goal.link in (Link.WITH, Link.FOR, Link.NEAR):
        yield Task(Act.SWAP, theme, Relation(Link.WITH, goal.other)), 0.0
    elif not goal and len(theme.parts) == 2:
        yield Task(Act.SWAP, theme.parts[0], Relation(Link.WITH, theme.parts[1])), 0.0
    elif not goal and (theme.plural or theme.count == 2):
        yield Task(Act.SWAP, theme), 1.0


def _clear(roles: _Roles) -> _Tasks:
    theme, goal = roles.theme, roles.goal
    if roles.state or roles.second:
        return
    if "clear" in roles.meanings and (goal is None or goal.link in _DESTINATIONS):
        cost = 0.3 if goal is None or goal.link in _DIRECTED else 2.6 if goal.other.sort in _PLACES else 1.0
        yield Task(Act.CLEAR, theme, goal, verb=roles.verb), cost + (0.0 if theme else 1.0)
    if "load" in roles.meanings and theme and goal and goal.link == Link.WITH:
        yield Task(Act.MOVE, goal.other, Relation(Link.IN, theme), verb=roles.verb), 0.0


def _wait(roles: _Roles) -> _Tasks:
    lets_it_run = roles.meanings & {"wait", "leave", "bring"} and "duration" in roles.frame and not roles.goal
    if lets_it_run and (roles.theme is None or roles.theme.pronoun):
        yield Task(Act.WAIT), -0.3


def _unknown(roles: _Roles) -> _Tasks:
    if roles.meanings & {"unknown", "guess"} and (roles.theme or roles.goal or "PLEASE" in roles.frame or roles.verb):
        guessed, verb = "guess" in roles.meanings, roles.frame.one("VERB")
        if (verb and verb.form == Form.THIRD_PERSON) or ("preamble" in roles.frame and not roles.theme):
            return
        if not (guessed and roles.theme and roles.theme.quantity == Quantity.BARE and not roles.theme.ids):
            yield (
                Task(Act.UNKNOWN, roles.theme, verb=roles.verb, tentative="MUST" in roles.frame),
                1.2 + 0.4 * guessed + 0.5 * bool(roles.goal),
            )


def _pass(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    """ "Go through the lobby", "take the back stairs", "via the hall"."""
    lemma = frame.one("VERB").lemma if "VERB" in frame else ""
    verbs = [lemma, *(f"{lemma} {part.value}" for part in frame.all("PARTICLE"))]
    if frame.links & {"if", "unless"} or (lemma and not any("via" in lexicon().meanings(verb) for verb in verbs)):
        return
    is_a_stop = lemma in ("stop", "pass", "swing", "detour", "route", "call", "look", "cut")
    ways = [
        r.other
        for r in frame.relations
        if r.link == Link.VIA or (is_a_stop and r.link in (Link.NEAR, Link.AT, Link.IN))
    ]
    direct = lemma in ("use", "take", "cross", "traverse", "pass", "climb") or bool(lemma and "PARTICLE" in frame)
    ways += [phrase for phrase in frame.phrases if direct and (lemma != "use" or phrase.sort != Sort.STOREY)]
    sorts = {part.sort for way in ways for part in way.parts or (way,)}
    if ways and len(ways) == len(frame.all("np", "modifier")) and sorts <= _PLACES:
        passes = tuple(Restriction(Limit.PASS, way, words=frame.words) for way in ways)
        instead = (
            Restriction(Limit.AVOID, part.value[1], implied=True, words=frame.words) for part in frame.all("rejection")
        )
        yield Reading((*passes, *instead), 0.0 if lemma else 0.2)


def _exit(frame: Frame, _judge: Judge) -> Iterator[Reading]:
    if "EXIT" in frame and not frame.links & {"if", "unless", "before", "after"}:
        room = Description("the room", frame.lattice.tokens[frame.start].start, pronoun="nearby")
        yield Reading((Task(Act.LEAVE, room, words=frame.words),))


_SENSES: tuple[Callable[[_Roles], _Tasks], ...] = (_set, _move, _hold, _go, _process, _swap, _clear, _wait, _unknown)
_POLITE = {"PLEASE": 3, "preamble": 1, "INTEND": 1, "VERB": 1, "PARTICLE": 2, "rejection": 1}
COMMAND = Construction(
    "D",
    ("VERB", "GUESS", "np"),
    _POLITE
    | {"GUESS": 1, "WANT": 1, "MUST": 1, "BE": 1, "STATE": 1, "np": 2, "modifier": 4}
    | {"a process": 1, "HEDGE": 1, "duration": 1, "BEHIND": 2, "handling": 2},
    read,
)
EXIT = Construction("D", ("EXIT",), {"PLEASE": 2, "EXIT": 1}, _exit)
ROUTE = Construction("ND", ("PORTAL", "ROOM", "NOUN", "ID"), _POLITE | {"np": 1, "modifier": 2}, _pass)
