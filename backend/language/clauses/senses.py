"""The tasks that one sharing-out of a clause may mean, each with a cost."""

from msgspec.structs import replace

from backend.language.clauses.frames import Frame
from backend.language.clauses.moves import Tasks, is_portable, moves
from backend.language.clauses.roles import DESTINATIONS, DIRECTED, NO_THEME, PLACES, SOMEONE, Roles
from backend.language.grammar.unification import located
from backend.language.words.lattice import Edge
from backend.language.words.lexicon import STATE_VERBS, Form
from backend.messages.request import Act, Description, Link, Quantity, Relation, Sort, State, Task
from backend.world.taxonomy import taxonomy

_TAKING = ("take out", "get out", "pull out", "remove", "take off")
_LID_WORDS = dict.fromkeys(("lift", "raise", "up"), State.OPEN) | dict.fromkeys(("lower", "down"), State.CLOSED)
_RUNNING = ("run", "operate")
_USING = (Link.IN, Link.ON, Link.WITH, Link.AT, Link.VIA)


def senses(roles: Roles) -> Tasks:
    if "a process" in roles.frame:
        yield from _process(roles)
        return
    for sense in (
        _run,
        _set,
        moves,
        _need,
        _hold,
        _go,
        _process,
        _exchange,
        _swap,
        _clear,
        _load,
        _wait,
        _adjust,
        _unknown,
    ):
        yield from sense(roles)


def _run(roles: Roles) -> Tasks:
    """As in "run it closed with the bowl inside"."""
    theme, goal = roles.theme, roles.goal
    if roles.verb not in _RUNNING or roles.state not in (None, State.CLOSED) or not theme or roles.second:
        return
    load = goal.other if goal and goal.link == Link.WITH and goal.other.sort == Sort.THING else None
    if load and load.noun and theme.noun:
        load = replace(load, relations=tuple(r for r in load.relations if not r.other.pronoun))
        yield Task(Act.PROCESS, load, Relation(Link.IN, theme), verb="run"), 0.8
    elif load or (roles.state and not goal):
        yield Task(Act.SET, theme, state=State.ON, verb=roles.verb), 0.8


def _set(roles: Roles) -> Tasks:
    """As in "open the fridge", "lamp off", "leave it shut"."""
    theme, goal, frame = roles.theme, roles.goal, roles.frame
    is_done_there = goal and theme and (theme.pronoun, goal.link, goal.other.pronoun) == ("it", Link.AT, "there")
    if (goal and not is_done_there) or roles.second or (theme and theme.sort in SOMEONE):
        return
    verb = "" if roles.state else roles.verb
    if "keep" in roles.meanings:
        verb = "keep"
    stays = bool(roles.meanings & {"leave", "keep"}) or "nor" in frame.links
    behind = bool(frame.all("BEHIND", "leaving"))
    if theme and theme.sort == Sort.PORTAL and "leaving" in frame:
        theme = located(theme, Link.AT, frame.one("leaving"))
    for state in _states(roles):
        yield Task(Act.SET, theme, state=state, verb=verb, stays=stays, behind=behind), _setting_cost(roles)


def _states(roles: Roles) -> list[State]:
    """The state that was said, if it goes with the verb; or else those that the verb implies."""
    frame, state = roles.frame, roles.state
    implied = [implied for meaning, implied in STATE_VERBS.items() if meaning in roles.meanings]
    if state is None:
        if "lid" in frame.said:
            implied += [of_the_lid for word, of_the_lid in _LID_WORDS.items() if word in frame.said][:1]
        return implied
    agrees = state in implied or (state == State.OFF and State.CLOSED in implied)  # "shut it off"
    if roles.theme and roles.theme.noun == "lid" and state == State.ON and "put" in roles.meanings:
        return [State.CLOSED]
    takes_a_state = agrees or roles.meanings & {"switch", "leave", "keep", "return", "none", "guess"}
    if not takes_a_state or state not in STATE_VERBS.values():
        return []
    return [state.opposite if "nor" in frame.links else state]  # "don't leave the oven on | or the fridge open"


def _setting_cost(roles: Roles) -> float:
    frame, cost = roles.frame, 0.0 if roles.state else 0.1
    if roles.theme:
        is_cut_off = frame.precedes("STATE", "pause") and frame.precedes("pause", "np") and "adding" in frame.links
        may_be_a_place = roles.verb == "leave" and roles.state == State.ON and frame.precedes("STATE", "np")
        return cost + 3.0 * is_cut_off + 1.5 * may_be_a_place  # "leave on coffee table"
    if roles.verb:
        return cost + NO_THEME
    is_bare = not ("PLEASE" in frame or frame.links & {"and", "then", "correction"})  # a lone "off"
    return cost + NO_THEME * (2 if is_bare else 0.5)


def _need(roles: Roles) -> Tasks:
    """As in "the table needs two plates"."""
    frame = roles.frame
    says_so = (
        "MUST" in frame
        and not {"need", "needs"}.isdisjoint(frame.said)
        and not (roles.verb or roles.goal or roles.state)
    )
    if says_so and roles.theme and roles.second and roles.second.sort == Sort.THING:
        yield Task(Act.MOVE, roles.second, Relation(Link.TO, roles.theme), tentative=True), 0.6


def _hold(roles: Roles) -> Tasks:
    takes = roles.meanings & {"hold", "find"} or roles.verb in _TAKING
    if takes and roles.theme and is_portable(roles.theme) and not (roles.goal or roles.second or roles.state):
        yield Task(Act.HOLD, roles.theme, verb="find" if "find" in roles.meanings else roles.verb), 0.5


def _go(roles: Roles) -> Tasks:
    is_met = roles.theme and roles.theme.sort in SOMEONE and roles.verb != "take"  # "meet me in the hall"
    theme, goal, verb = None if is_met else roles.theme, roles.goal, roles.verb
    frame = roles.frame
    is_of_a_thing = any(frame.first_word(part).endswith("es") for part in frame.all("VERB"))  # "it goes..."
    if roles.second or roles.state or is_of_a_thing or ("MUST" in frame and not roles.theme):
        return
    if verb in ("leave", "exit") and theme and theme.sort == Sort.SPACE and not goal:
        yield Task(Act.LEAVE, theme), 0.2
    elif "WANT" in frame and roles.theme and roles.theme.sort == Sort.ROBOT and goal and not verb:  # "I need you here"
        yield Task(Act.GO, goal.other), -0.5
    elif (
        "go" in roles.meanings
        and not frame.all("INTEND", "PLEASE")
        and not theme
        and goal
        and goal.link == Link.FROM
        and goal.other.sort == Sort.SPACE
    ):
        yield Task(Act.LEAVE, goal.other), 0.8
    elif "go" not in roles.meanings:
        return
    elif goal and goal.link in DESTINATIONS and not theme:
        yield Task(Act.GO, goal.other, verb=verb), 0.0
    elif theme and not goal and theme.sort != Sort.PORTAL and not is_portable(theme):
        yield Task(Act.GO, theme, verb=verb), 0.1 if verb in ("visit", "enter") else 1.2
    elif not roles.theme and not goal and (verb == "return" or "back" in frame.typed):
        yield Task(Act.GO, Description("where you started", frame.at, pronoun="start"), verb=verb), 0.3


def _process(roles: Roles) -> Tasks:
    """As in "wash the mug", "heat it in the microwave"."""
    frame, theme, goal, verb = roles.frame, roles.theme, roles.goal, _process_verb(roles)
    if frame.one("a process") == "run" and goal is None:  # "give the fan a go"
        yield Task(Act.SET, theme, state=State.ON, verb="run" if "cycle" in frame.said else ""), 0.3
        return
    if theme and theme.pronoun in ("here", "there"):  # "freezing in here"
        return
    is_an_appliance = goal is None or (goal.link in _USING and (goal.other.either or not goal.other.parts))
    if verb and is_an_appliance and not roles.state and not roles.has_a_second_thing:
        names_nothing = any(part.is_absent and part.value.quantity == Quantity.BARE for part in frame.all("np"))
        is_done_in_it = frame.one("PARTICLE") == "in" and frame.precedes("PARTICLE", "np")
        task = Task(Act.PROCESS, theme, goal, verb=verb, tentative=names_nothing and not goal)
        yield task, 0.1 + 2.0 * is_done_in_it + (0.0 if theme or "purpose" in frame.links else NO_THEME)


def _process_verb(roles: Roles) -> str:
    goal = roles.goal
    if "a process" in roles.frame:
        return str(roles.frame.one("a process"))
    if "make" in roles.meanings and roles.theme and roles.theme.noun.endswith(("coffee", "tea")):
        return "brew"
    if goal and goal.link == Link.VIA and goal.other.sort == Sort.THING and roles.meanings & {"put", "bring"}:
        return "run"  # "put it through the dryer"
    return roles.verb if "process" in roles.meanings else ""


def _exchange(roles: Roles) -> Tasks:
    """As in "put each where the other is"."""
    theme, goal = roles.theme, roles.goal
    if theme and goal and goal.link == Link.NEAR and goal.other.other and {"each", "where"} <= set(roles.frame.typed):
        yield _swapping(theme), -1.0


def _swap(roles: Roles) -> Tasks:
    theme, goal = roles.theme, roles.goal
    if "swap" not in roles.meanings or roles.state or roles.has_a_second_thing:
        return
    if goal:
        if theme and goal.link in (Link.WITH, Link.FOR, Link.NEAR):
            other = goal.other
            if other.sort == Sort.PERSON and theme.owner:  # "swap my mug for Sam's"
                other = Description(other.words, other.at, pronoun="one", owner=other.owner, quantity=Quantity.THE)
            yield Task(Act.SWAP, theme, Relation(Link.WITH, other)), 0.0
    elif theme is None:
        yield Task(Act.SWAP), NO_THEME - 0.5
    elif len(theme.parts) == 2:
        yield _swapping(theme), 0.0
    elif theme.plural or theme.count == 2:
        yield _swapping(theme), 1.0


def _swapping(both: Description) -> Task:
    """Of "the mug and the cup", or of "the mugs"."""
    several, *rest = both.parts or (both,)
    if several.plural and several.noun and several.relations:  # "the mugs on the desk and the shelf"
        *own, last = several.relations
        places = last.other.parts or (last.other, *(it for it in rest if taxonomy().is_a(it.noun, "furniture")))
        if len(places) == 2:
            single = replace(several, plural=False, count=None, quantity=Quantity.THE)
            one, other = (replace(single, at=p.at - 1, relations=(*own, replace(last, other=p))) for p in places)
            return Task(Act.SWAP, one, Relation(Link.WITH, other))
    if len(both.parts) == 2:
        return Task(Act.SWAP, both.parts[0], Relation(Link.WITH, both.parts[1]))
    return Task(Act.SWAP, both)


def _clear(roles: Roles) -> Tasks:
    theme, goal = roles.theme, roles.goal
    if "clear" not in roles.meanings or roles.state or roles.second:
        return
    if theme and goal and roles.goal_follows_of:  # "clear the desk of its books"
        yield Task(Act.MOVE, located(goal.other, Link.FROM, theme), verb="remove"), 0.0
    elif goal is None or goal.link in DIRECTED:
        yield Task(Act.CLEAR, theme, goal, verb=roles.verb), 0.3 + (theme is None)
    elif goal.link in DESTINATIONS:
        yield Task(Act.CLEAR, theme, goal, verb=roles.verb), (2.6 if goal.other.sort in PLACES else 1.0) + (not theme)


def _load(roles: Roles) -> Tasks:
    """As in "load the dishwasher with the plates"."""
    theme, goal = roles.theme, roles.goal
    if "load" not in roles.meanings or roles.state or roles.second:
        return
    if theme and goal and goal.link == Link.WITH and not goal.other.pronoun:
        link = Link.TO if roles.verb in ("set", "lay") else Link.IN
        yield Task(Act.MOVE, goal.other, Relation(link, theme), verb=roles.verb), -1.0


def _wait(roles: Roles) -> Tasks:
    lets_it_run = roles.meanings & {"wait", "leave", "bring"} and "duration" in roles.frame and not roles.goal
    if lets_it_run and (roles.theme is None or roles.theme.pronoun):
        yield Task(Act.WAIT), -0.3


def _unknown(roles: Roles) -> Tasks:
    """An order whose verb is no skill of the robot's."""
    frame, theme, is_guessed = roles.frame, roles.theme, "guess" in roles.meanings
    if not roles.meanings & {"unknown", "guess"} or roles.state or roles.has_a_second_thing:
        return
    runs_on = frame.precedes("VERB", "pause") and frame.all("pause")[-1].end < frame.end
    is_chatter = (is_guessed and theme.quantity == Quantity.BARE and not theme.ids) if theme else "preamble" in frame
    if runs_on or is_chatter or any(_is_a_noun(frame, verb) for verb in frame.all("VERB")):
        return
    is_directed = roles.goal is not None and roles.goal.link in DIRECTED  # "hoover to the hall" may be a noun
    sending = 0.5 * bool(roles.goal) + is_directed * (1.5 if theme else 3.0)
    yield Task(Act.UNKNOWN, theme, verb=roles.verb, tentative=_is_a_purpose(frame)), 1.2 + 0.4 * is_guessed + sending


def _adjust(roles: Roles) -> Tasks:
    """As in "set the oven to 180 degrees"."""
    if roles.verb in ("set", "turn") and "idle" in roles.frame and roles.theme and not (roles.goal or roles.state):
        yield Task(Act.UNKNOWN, roles.theme, verb="adjust"), 0.3


def _is_a_purpose(frame: Frame) -> bool:
    """Whether it may only say what the real order is for."""
    is_marked = "MUST" in frame or "purpose" in frame.links or frame.said[0] == "let"
    return is_marked or frame.is_a_heading or frame.belief("R") > 0.15


def _is_a_noun(frame: Frame, verb: Edge) -> bool:
    """As in "books", "drinks", or "comb on the desk please" where the scene has a comb."""
    if verb.value.form == Form.THIRD_PERSON or frame.is_a_destination(verb):
        return True
    is_present = any(edge.end == verb.end and not edge.is_absent for edge in frame.lattice.at(verb.start, "np"))
    return is_present and bool(frame.lattice.at(verb.end, "PREPOSITION", "STOREY"))
