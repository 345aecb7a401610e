"""The tasks that one sharing-out of a clause may mean, each with a cost."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from backend.language.frames import Frame
from backend.language.lattice import Edge
from backend.language.lexicon import STATE_VERBS, Form
from backend.language.roles import DIRECTED, PLACES, SOMEONE, Roles
from backend.language.unification import located
from backend.messages.request import Act, Description, Link, Quantity, Relation, Sort, State, Task

Tasks = Iterator[tuple[Task, float]]

_DESTINATIONS = {*DIRECTED, Link.IN, Link.ON, Link.AT, Link.NEAR, Link.UNDER}
_PUTTING = {"put", "leave", "keep", "stow", "discard", "return", "none", "guess"}
_MOVING = {*_PUTTING, "bring", "get", "find", "hold"}
_TAKING = ("take out", "get out", "pull out", "remove", "take off")
_LID_WORDS = dict.fromkeys(("lift", "raise", "up"), State.OPEN) | dict.fromkeys(("lower", "down"), State.CLOSED)
_RUNNING = ("run", "operate")
_USING = (Link.IN, Link.ON, Link.WITH, Link.AT, Link.VIA)
_OF_THE_SOURCE = 2.6
_NO_THEME = 1.5  # "it" is understood


def senses(roles: Roles) -> Tasks:
    for sense in (_process,) if "a process" in roles.frame else _SENSES:
        yield from sense(roles)


def _set(roles: Roles) -> Tasks:
    theme, frame = roles.theme, roles.frame
    if roles.verb in _RUNNING and roles.state in (None, State.CLOSED) and theme and not roles.second:
        is_loaded = roles.goal is not None and roles.goal.link == Link.WITH and roles.goal.other.sort == Sort.THING
        if is_loaded and roles.goal and roles.goal.other.noun and theme.noun:  # "run it closed with the bowl inside"
            yield (
                Task(
                    Act.PROCESS,
                    replace(
                        roles.goal.other, relations=tuple(r for r in roles.goal.other.relations if not r.other.pronoun)
                    ),
                    Relation(Link.IN, theme),
                    verb="run",
                ),
                0.8,
            )
        elif is_loaded or (roles.state and not roles.goal):
            yield Task(Act.SET, theme, state=State.ON, verb=roles.verb), 0.8
    is_done_there = (
        roles.goal is not None
        and (roles.goal.link, roles.goal.other.pronoun) == (Link.AT, "there")
        and theme
        and theme.pronoun == "it"
    )
    if (roles.goal and not is_done_there) or roles.second or (theme and theme.sort in SOMEONE):
        return
    implied = [state for meaning, state in STATE_VERBS.items() if meaning in roles.meanings]
    said = frame.lattice.words[frame.start : frame.end]
    if "lid" in said and not roles.state:
        implied += [state for word, state in _LID_WORDS.items() if word in said][:1]
    agrees = roles.state in implied or (roles.state == State.OFF and State.CLOSED in implied)  # "shut it off"
    takes_a_state = agrees or roles.meanings & {"switch", "leave", "keep", "none", "guess"}
    stated = [roles.state] if roles.state and roles.state in STATE_VERBS.values() and takes_a_state else []
    is_cut_off = (
        theme and frame.precedes("STATE", "pause") and frame.precedes("pause", "np") and "adding" in frame.links
    )
    is_bare = not (roles.verb or "PLEASE" in frame or frame.links & {"and", "then"})  # a lone "off"
    missing = 0.0 if theme else _NO_THEME * (2 if is_bare else 1 if roles.verb else 0.5)
    verb = "keep" if "keep" in roles.meanings else "" if roles.state else roles.verb
    stays, behind = bool(roles.meanings & {"leave", "keep"}), bool(frame.all("BEHIND", "leaving"))
    if "nor" in frame.links:  # "don't leave the oven on | or the fridge open"
        stated, stays = [state.opposite for state in stated], True
    if theme and theme.sort == Sort.PORTAL and "leaving" in frame:
        theme = located(theme, Link.AT, frame.one("leaving"))
    for state in stated if roles.state else implied:
        task = Task(Act.SET, theme, state=state, verb=verb, stays=stays, behind=behind)
        yield task, missing + 0.1 * (not roles.state) + 3.0 * bool(is_cut_off)


def _move(roles: Roles) -> Tasks:
    theme, meanings, frame = roles.theme, roles.meanings & _MOVING, roles.frame
    if not meanings or roles.state or not _is_portable(theme) or (roles.second and "MUST" in frame):
        return
    cost = (0.0 if theme else _NO_THEME + ("HEDGE" in frame)) + (0.0 if meanings - {"find", "hold"} else 1.0)
    for goal, own in _goals(roles, meanings):
        if goal is None:
            yield from ((task, cost + extra) for task, extra in _move_unsaid(roles, meanings))
        elif _may_be_a_goal(goal, roles) and (theme or roles.verb or "MUST" in frame):
            target = Relation({Link.FOR: Link.TO, Link.WITH: Link.NEAR}.get(goal.link, goal.link), goal.other)
            task = Task(Act.MOVE, theme, target, verb=roles.verb, back="return" in meanings)
            own += _OF_THE_SOURCE * _may_describe_the_source(goal, roles) * (1 + (goal.other.sort != Sort.STOREY))
            yield (
                task,
                cost + own + _goal_cost(goal, meanings, has_a_recipient=roles.second is not None),
            )


def _may_describe_the_source(goal: Relation, roles: Roles) -> bool:
    """As in "bring a chair from the room next to the kitchen": one brings things to a place, not in or near it."""
    sources = [r for part in (roles.theme.parts or (roles.theme,)) for r in part.relations] if roles.theme else []
    is_the_rooms = goal.other.pronoun == "it" and any(relation.other.sort == Sort.SPACE for relation in sources)
    is_a_place = (goal.other.sort in PLACES or (is_the_rooms and goal.link == Link.NEAR)) and goal.link not in (
        *DIRECTED,
        Link.FOR,
    )
    has_a_source = any(relation.link == Link.FROM for relation in sources)
    return is_a_place and has_a_source and (goal.link == Link.NEAR or not roles.meanings & _PUTTING)


def _is_portable(theme: Description | None) -> bool:
    parts = theme.parts or (theme,) if theme else ()
    return all(part.sort in (Sort.THING, Sort.ANY) and part.pronoun in ("", "it", "them", "one") for part in parts)


def _goals(roles: Roles, meanings: set[str]) -> Iterator[tuple[Relation | None, float]]:
    """The second object is the goal where no preposition gives one: "bring Sam the mug", "mug, kitchen table"."""
    second = roles.second
    if (
        second
        and second.sort == Sort.PERSON
        and roles.goal_part
        and roles.frame.all("np")[-1].start >= roles.goal_part.end
    ):
        return
    is_late = second is not None and roles.frame.phrases[0] is not second  # "take the album out for the guests to see"
    if second is None or second.sort == Sort.ROBOT or (second.sort == Sort.PERSON and roles.goal):
        yield roles.goal, 3.0 * is_late
    elif second.sort == Sort.PERSON:
        says_where = (
            "WANT" in roles.frame and roles.theme and any(r.link in (Link.IN, Link.ON) for r in roles.theme.relations)
        )
        yield Relation(Link.TO, second), 3.0 * is_late + 1.2 * bool(says_where)
    elif roles.goal or meanings <= {"hold", "find"}:
        return
    elif second.sort != Sort.ANY or (second.pronoun == "it" and "bring" in meanings):
        is_with_it = roles.theme is not None and bool(roles.theme.pronoun) and not roles.verb  # "the attic with it"
        if is_with_it and second.sort == Sort.THING and "and" in roles.frame.links:  # "and the pen with them"
            return
        is_listed = ":" in roles.frame.words
        first, last = roles.frame.all("np")[0], roles.frame.all("np")[-1]
        is_one_noun = (
            first.end == last.start and second.quantity == Quantity.BARE and bool(roles.theme and roles.theme.relations)
        )
        yield Relation(Link.TO, second), 0.8 if is_with_it or is_listed else 2.8 + 2.0 * is_one_noun


def _may_be_a_goal(goal: Relation, roles: Roles) -> bool:
    if goal.other.sort == Sort.PERSON and "belong" in roles.frame.words.lower():
        return False
    if roles.meanings == {"guess"}:  # to "air the dresser in the hall" is not to move it there
        part = roles.goal_part
        is_sent = part is not None and roles.frame.opinion.is_a_destination(part.start, part.end)
        return "INTEND" not in roles.frame and (goal.link in DIRECTED or goal.other.sort == Sort.THING or is_sent)
    is_a_source = (
        roles.goal_part is not None and roles.frame.lattice.words[roles.goal_part.start] == "of"
    )  # "out | of the box"
    if goal.other.sort == Sort.BUILDING or is_a_source:
        return False
    if roles.verb == "add" and goal.link not in DIRECTED and goal.other.sort in PLACES and not goal.other.pronoun:
        return False  # "add the shirt from the basket in the bedroom"
    if goal.link == Link.FOR:  # "fetch a book for her nightstand"
        return (
            goal.other.sort in (Sort.THING, Sort.SPACE)
            and bool(goal.other.noun)
            and not (roles.goal_part and roles.goal_part.misfit)
        )
    if roles.meanings & _MOVING <= {"hold", "find"} and not (roles.second or goal.other.pronoun):
        return goal.link in DIRECTED  # "pick up the chair in the kitchen" says where it is, even if it is not there
    is_company = (
        goal.link == Link.WITH
        and not goal.negated
        and goal.other.quantity == Quantity.THE
        and goal.other.pronoun in ("", "one", "them")
    )
    return goal.link in _DESTINATIONS or (
        is_company
        and len(roles.frame.relations) == 1
        and " along " not in roles.frame.words
        and roles.verb in ("put", "place", "leave")
        and goal.other.sort != Sort.PERSON
    )


def _goal_cost(goal: Relation, meanings: set[str], has_a_recipient: bool) -> float:
    other = goal.other
    has_a_source = any(relation.link == Link.FROM for relation in other.relations)
    cost = 1.5 * has_a_source + 3.0 * bool(other.parts and not other.either)
    if goal.link in (*DIRECTED, Link.FOR):
        return cost + 0.4 * (goal.link == Link.FOR)
    is_only_fetched = other.pronoun == "there" and "bring" not in meanings  # "fetch the hat from the dresser there"
    if not meanings & _PUTTING and (is_only_fetched or not other.pronoun):
        cost += 0.4 if has_a_recipient else 1.1  # "get the mug on the desk" says where it is
    cost += 1.5 * (goal.link == Link.WITH)  # "put it with the other gloves"
    is_vague = goal.link in (Link.NEAR, Link.UNDER, Link.AT) or other.sort in PLACES
    return cost + 0.3 * is_vague + 2.5 * (other.sort == Sort.STOREY and goal.link != Link.AT)


def _move_unsaid(roles: Roles, meanings: set[str]) -> Tasks:
    """A move with no destination, unless the verb has one in it."""
    theme, frame = roles.theme, roles.frame
    at = theme.at + 1 if theme else frame.at
    if meanings & {"return", "stow"} and "inside" not in frame.lattice.words[frame.end - 2 : frame.end]:
        yield Task(Act.MOVE, theme, verb=roles.verb, back=True), 0.6
    elif "discard" in meanings:
        bin = Description("the bin", at, Sort.THING, "bin", quantity=Quantity.ANY)
        yield Task(Act.MOVE, theme, Relation(Link.IN, bin), verb=roles.verb), 0.7
    elif theme and ("WANT" in frame or meanings & {"bring", "get"}):
        says_where = (
            "WANT" in frame and theme.quantity != Quantity.THE and any(r.link == Link.IN for r in theme.relations)
        )
        yield Task(Act.MOVE, theme, verb=roles.verb), (0.6 if "get" in meanings else 1.6) + 1.5 * says_where
    elif theme and "guess" in meanings and any(relation.link == Link.FROM for relation in theme.relations):
        yield Task(Act.MOVE, theme, verb=roles.verb), 1.2  # "prise the tin out of the cupboard"
    elif theme and "put" in meanings:
        particles = {part.value for part in frame.all("PARTICLE")}
        is_in, is_down = "in" in particles or roles.verb == "add", "down" in particles or roles.verb == "drop"
        link = Link.IN if is_in else Link.AT if is_down else None
        goal = Relation(link, Description("inside" if is_in else "there", at, pronoun="there")) if link else None
        yield Task(Act.MOVE, theme, goal, verb=roles.verb), 0.8 if link else 2.6


def _need(roles: Roles) -> Tasks:
    """As in "the table needs two plates"."""
    says_so = (
        "MUST" in roles.frame and "need" in roles.frame.words.lower() and not (roles.verb or roles.goal or roles.state)
    )
    if says_so and roles.theme and roles.second and roles.second.sort == Sort.THING:
        yield Task(Act.MOVE, roles.second, Relation(Link.TO, roles.theme), tentative=True), 0.6


def _hold(roles: Roles) -> Tasks:
    takes = roles.meanings & {"hold", "find"} or roles.verb in _TAKING
    if takes and roles.theme and _is_portable(roles.theme) and not (roles.goal or roles.second or roles.state):
        yield Task(Act.HOLD, roles.theme, verb="find" if "find" in roles.meanings else roles.verb), 0.5


def _go(roles: Roles) -> Tasks:
    is_met = roles.theme and roles.theme.sort in SOMEONE and roles.verb != "take"  # "meet me in the hall"
    theme, goal, verb = None if is_met else roles.theme, roles.goal, roles.verb
    frame = roles.frame
    is_of_a_thing = any(frame.lattice.words[part.start].endswith("es") for part in frame.all("VERB"))  # "it goes..."
    if roles.second or roles.state or is_of_a_thing or ("MUST" in frame and not roles.theme):
        return
    if verb in ("leave", "exit") and theme and theme.sort == Sort.SPACE and not goal:
        yield Task(Act.LEAVE, theme), 0.2
    elif "go" not in roles.meanings:
        return
    elif goal and goal.link in _DESTINATIONS and not theme:
        yield Task(Act.GO, goal.other, verb=verb), 0.0
    elif theme and not goal and theme.sort != Sort.PORTAL and not _is_portable(theme):
        yield Task(Act.GO, theme, verb=verb), 0.1 if verb in ("visit", "enter") else 1.2
    elif not roles.theme and not goal and (verb == "return" or "back" in roles.frame.words.lower().split()):
        yield Task(Act.GO, Description("where you started", roles.frame.at, pronoun="start"), verb=verb), 0.3


def _process(roles: Roles) -> Tasks:
    goal, verb = roles.goal, _process_verb(roles)
    if roles.frame.one("a process") == "run" and goal is None:  # "give the fan a go"
        yield Task(Act.SET, roles.theme, state=State.ON, verb="run" * ("cycle" in roles.frame.words)), 0.3
        return
    if roles.theme and roles.theme.pronoun in ("here", "there"):  # "freezing in here"
        return
    is_an_appliance = goal is None or (goal.link in _USING and (goal.other.either or not goal.other.parts))
    if verb and is_an_appliance and not roles.state and (roles.second is None or roles.second.sort == Sort.PERSON):
        is_an_aside = not goal and any(
            part.is_absent and part.value.quantity == Quantity.BARE for part in roles.frame.all("np")
        )
        yield (
            Task(Act.PROCESS, roles.theme, goal, verb=verb, tentative=is_an_aside),
            0.1
            + 2.0 * (roles.frame.one("PARTICLE") == "in" and roles.frame.precedes("PARTICLE", "np"))
            + (0.0 if roles.theme else _NO_THEME),
        )


def _process_verb(roles: Roles) -> str:
    goal = roles.goal
    if "a process" in roles.frame:
        return str(roles.frame.one("a process"))
    if "make" in roles.meanings and roles.theme and roles.theme.noun.endswith(("coffee", "tea")):
        return "brew"
    if goal and goal.link == Link.VIA and goal.other.sort == Sort.THING and roles.meanings & {"put", "bring"}:
        return "run"  # "put it through the dryer"
    return roles.verb if "process" in roles.meanings else ""


def _swap(roles: Roles) -> Tasks:
    theme, goal = roles.theme, roles.goal
    is_mutual = (
        goal
        and goal.link == Link.NEAR
        and goal.other.other
        and {"each", "where"} <= set(roles.frame.words.lower().split())
    )
    if is_mutual and theme:  # "put each where the other is"
        yield (
            Task(
                Act.SWAP,
                *((theme.parts[0], Relation(Link.WITH, theme.parts[1])) if len(theme.parts) == 2 else (theme,)),
            ),
            -1.0,
        )
    if "swap" not in roles.meanings or roles.state or (roles.second and roles.second.sort != Sort.PERSON):
        return
    if theme is None:
        yield from [(Task(Act.SWAP), _NO_THEME - 0.5)] * (goal is None)
    elif goal and goal.link in (Link.WITH, Link.FOR, Link.NEAR):
        yield Task(Act.SWAP, theme, Relation(Link.WITH, goal.other)), 0.0
    elif not goal and len(theme.parts) == 2:
        yield Task(Act.SWAP, theme.parts[0], Relation(Link.WITH, theme.parts[1])), 0.0
    elif not goal and (theme.plural or theme.count == 2):
        yield Task(Act.SWAP, theme), 1.0


def _clear(roles: Roles) -> Tasks:
    theme, goal = roles.theme, roles.goal
    if roles.state or roles.second:
        return
    if (
        "clear" in roles.meanings
        and theme
        and goal
        and roles.goal_part
        and roles.frame.lattice.words[roles.goal_part.start] == "of"
    ):
        yield Task(Act.MOVE, located(goal.other, Link.FROM, theme), verb="remove"), 0.0  # "clear the desk of its books"
    elif "clear" in roles.meanings and (goal is None or goal.link in _DESTINATIONS):
        cost = 0.3 if goal is None or goal.link in DIRECTED else 2.6 if goal.other.sort in PLACES else 1.0
        yield Task(Act.CLEAR, theme, goal, verb=roles.verb), cost + (theme is None)
    if "load" in roles.meanings and theme and goal and goal.link == Link.WITH and not goal.other.pronoun:
        link = Link.TO if roles.verb in ("set", "lay") else Link.IN
        yield Task(Act.MOVE, goal.other, Relation(link, theme), verb=roles.verb), -1.0


def _wait(roles: Roles) -> Tasks:
    lets_it_run = roles.meanings & {"wait", "leave", "bring"} and "duration" in roles.frame and not roles.goal
    if lets_it_run and (roles.theme is None or roles.theme.pronoun):
        yield Task(Act.WAIT), -0.3


def _unknown(roles: Roles) -> Tasks:
    frame, theme, is_guessed = roles.frame, roles.theme, "guess" in roles.meanings
    runs_on = frame.precedes("VERB", "pause") and frame.all("pause")[-1].end < frame.end
    has_more = roles.state or runs_on or (roles.second and roles.second.sort != Sort.PERSON)
    is_a_noun = "VERB" in frame and frame.one("VERB").form == Form.THIRD_PERSON  # "books", "drinks"
    is_a_noun |= any(frame.opinion.is_a_destination(verb.start, verb.end) for verb in frame.all("VERB"))
    is_a_noun |= any(
        frame.lattice.at(verb.end, "PREPOSITION", "STOREY") and _is_present(frame, verb) for verb in frame.all("VERB")
    )
    is_chatter = (is_guessed and theme and theme.quantity == Quantity.BARE and not theme.ids) or (
        "preamble" in frame and not theme
    )
    if roles.meanings & {"unknown", "guess"} and not (has_more or is_a_noun or is_chatter):
        is_a_purpose = "MUST" in frame or "purpose" in frame.links or frame.lattice.words[frame.start] == "let"
        is_a_purpose |= frame.is_a_heading or frame.opinion.belief("R", frame.start, frame.end) > 0.15
        is_directed = roles.goal is not None and roles.goal.link in DIRECTED  # "hoover to the hall" may be a noun
        sending = 0.5 * bool(roles.goal) + is_directed * (1.5 if theme else 3.0)
        task = Task(Act.UNKNOWN, theme, verb=roles.verb, tentative=is_a_purpose)
        yield task, 1.2 + 0.4 * is_guessed + sending


def _is_present(frame: Frame, word: Edge) -> bool:
    """As a thing in the scene: "comb on the desk please"."""
    return any(edge.end == word.end and not edge.is_absent for edge in frame.lattice.at(word.start, "np"))


_SENSES: tuple[Callable[[Roles], Tasks], ...] = (
    _set,
    _move,
    _need,
    _hold,
    _go,
    _process,
    _swap,
    _clear,
    _wait,
    _unknown,
)
