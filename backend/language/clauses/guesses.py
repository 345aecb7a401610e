"""Edges for what the lexicon lacks: a strange verb, a courtesy, a misused link, or what only the tagger places."""

from collections.abc import Iterator
from itertools import takewhile

from backend.language.grammar.unification import related
from backend.language.tagging.opinion import Opinion
from backend.language.words.lattice import Edge, Lattice
from backend.language.words.lexicon import Form, lexicon
from backend.messages.request import Description, Limit, Link, Quantity, Restriction, Sort, State

_LONGEST_COURTESY = 12  # words
_COOLEST_OVEN = 100
_A_RUN = ("cycle", "spin", "run", "blast", "go", "turn", "test", "try")
_HANDLING = {"put", "bring", "get", "find", "hold", "process", "open", "close"}
_TELLING = ("NAME", "NEVER", "AVOID", "ID", "PORTAL", "STOREY", "HAND", "STATE", "PRONOUN", "EXCEPT", "TRAILER")


def add_guesses(lattice: Lattice, opinion: Opinion) -> None:
    for start in range(len(lattice) - 1):
        for edge in list(_guesses(lattice, start, opinion)):  # no guess may build on another at the same word
            lattice.add(edge)
    for edge in [edge for start in range(len(lattice)) for edge in _idle(lattice, start, opinion)]:
        lattice.add(edge)


def _guesses(lattice: Lattice, start: int, opinion: Opinion) -> Iterator[Edge]:
    yield from _verb(lattice, start, opinion)
    for guess in (
        _purpose,
        _process,
        _link,
        _joint,
        _setting,
        _by_hand,
        _delay,
        _whose,
        _padding,
        _leaving,
        _company,
        _attendant_state,
    ):
        yield from guess(lattice, start)
    yield from _courtesies(lattice, start, opinion)


def _idle(lattice: Lattice, start: int, opinion: Opinion) -> Iterator[Edge]:
    """A strange word at either end of a sentence that is no part of any thing or place: "oi", "innit"."""
    is_an_opening = start == 0 and lattice.at(1, "VERB", "PLEASE", "FILLER", '","')
    has_no_role = opinion.topic[start] + opinion.destination[start] < 0.3
    if (is_an_opening or start == len(lattice) - 1) and has_no_role and lattice.at(start, "UNKNOWN"):
        yield Edge("idle", start, start + 1, "", 1.6 + 2.0 * bool(lattice.at(start, "VERB")))


def _purpose(lattice: Lattice, start: int) -> Iterator[Edge]:
    """As in "(lay it on top) where guests will see it", "otherwise the cat will get in"."""
    modals = {"where": ("will", "can", "could", "would"), "otherwise": ("will", "might"), "or": ("will", "might")}
    for end in range(start + 3, min(start + 5, len(lattice))):
        if lattice.words[end - 1] in modals.get(lattice.words[start], ()) and lattice.words[end] not in ("do", "be"):
            yield Edge("REASON", start, end, "")


def _verb(lattice: Lattice, start: int, opinion: Opinion) -> Iterator[Edge]:
    """As in "schlep the chair"."""
    word = lattice.words[start]
    is_unknown = lattice.at(start, "UNKNOWN") and not lattice.at(start, "VERB", "ADJECTIVE")
    opens_a_noun = opinion.topic[start] > 0.7 and lattice.at(start + 1, "NOUN")  # "bunsen burner"
    is_inflected = word.endswith(("ing", "ed", "ly", "s"))
    if is_unknown and not (opens_a_noun or is_inflected) and lattice.words[start - 1 : start] != ["by"]:
        yield Edge("GUESS", start, start + 1, word)


def _process(lattice: Lattice, start: int) -> Iterator[Edge]:
    """As in "give it a quick wash"."""
    words = lattice.words
    if words[start] != "a" or {"give", "needs", "need", "through", "could"}.isdisjoint(words[:start]):
        return
    opening = start - 1 if words[start - 1] == "through" else start
    for end, word in enumerate(words[start + 1 : start + 3], start + 2):
        if word in _A_RUN:
            yield Edge("a process", opening, end, "run")
        elif "process" in lexicon().meanings(word):
            yield Edge("a process", opening, end, word)


def _link(lattice: Lattice, start: int) -> Iterator[Edge]:
    """Links as other languages use them: "and after put it away", "In case it is on, switch it off"."""
    if lattice.words[start] == "after" and any(edge.value.form == Form.BASE for edge in lattice.at(start + 1, "VERB")):
        yield Edge("LINK", start, start + 1, "then", -0.1)
    elif lattice.words[start] in ("after", "when", "once"):  # "after you finish | washing the pear"
        for link in lattice.at(start, "LINK"):
            if link.value == "then" and _does(lattice, link.end, _HANDLING):
                yield Edge("LINK", start, link.end, "after", -0.4)
    elif lattice.words[start] in ("to", "have", "before") and any(
        _is_a_process(verb) for verb in lattice.at(start + 1, "VERB")
    ):
        yield Edge("AIM", start, start + 1, "")
    elif start == 0 and lattice.words[:2] == ["in", "case"]:
        yield Edge("LINK", 0, 2, "if")


def _joint(lattice: Lattice, start: int) -> Iterator[Edge]:
    """As in "if it is on | or the door is open", "go through the hall | while taking it to the study"."""
    word, at = lattice.words[start], lattice.at
    clause = takewhile(lambda before: lattice.words[before] not in (",", "then"), reversed(range(start)))
    if word in ("and", "or") and any(_opens_a_test(lattice, before) for before in clause):
        yield Edge("JOINT", start, start + 1, word)
    verb = start + (3 if lattice.words[start + 1 : start + 3] == ["you", "are"] else 1)
    if word in ("while", "whilst", "when") and verb < len(lattice):
        is_carrying = _does(lattice, verb, {"bring"}) and "to" in lattice.words[verb:]
        if is_carrying or (_does(lattice, verb, {"process"}) and at(verb + 1, '"the"')):
            yield Edge("LINK", start, verb, "meanwhile", -0.6)


def _opens_a_test(lattice: Lattice, position: int) -> bool:
    is_a_modal = position > 0 and lattice.words[position] == "should"
    return not is_a_modal and any(link.value in ("if", "unless") for link in lattice.at(position, "LINK"))


def _is_a_process(verb: Edge) -> bool:
    return "process" in lexicon().meanings(verb.value.lemma)


def _does(lattice: Lattice, position: int, meanings: set[str]) -> bool:
    """Whether the word is a gerund with one of these meanings."""
    verbs = (verb.value for verb in lattice.at(position, "VERB"))
    return any(verb.form == Form.GERUND and meanings & lexicon().meanings(verb.lemma) for verb in verbs)


def _setting(lattice: Lattice, start: int) -> Iterator[Edge]:
    """What the robot cannot set, so that the reply must say it was passed over: "at 200 degrees", "on high"."""
    at = lattice.at
    if lattice.words[start] in ("at", "to", "on"):
        for number in at(start + 1, "NUMBER"):
            yield from (Edge("idle", start, scale.end, "") for scale in at(number.end, "SCALE"))
            if float(number.value) >= _COOLEST_OVEN:
                yield Edge("idle", start, number.end, "", 0.5)
        yield from (Edge("idle", start, level.end, "", 0.3) for level in at(start + 1, "SETTING"))


def _by_hand(lattice: Lattice, start: int) -> Iterator[Edge]:
    """To "wash it by hand" is to wash it in a sink."""
    if lattice.words[start : start + 2] == ["by", "hand"] and "wash" in lattice.words[:start]:
        sink = Description("a sink", lattice.tokens[start].start, Sort.THING, "sink", quantity=Quantity.ANY)
        yield Edge("modifier", start, start + 2, related(Link.IN, sink), -0.5)


def _delay(lattice: Lattice, start: int) -> Iterator[Edge]:
    """As in "(switch it off) after ten minutes"."""
    if lattice.words[start] in ("after", "in") and lattice.words[start + 1] != "for":
        yield from (Edge("delay", start, time.end, time.value, -0.3) for time in lattice.at(start + 1, "duration"))


def _whose(lattice: Lattice, start: int) -> Iterator[Edge]:
    """As in "who the book belongs to"."""
    if lattice.words[start] == "who" and lattice.words[-2:] in (["belongs", "to"], ["belong", "to"]):
        yield Edge("ASK", start, start + 1, "owner")


def _padding(lattice: Lattice, start: int) -> Iterator[Edge]:
    """As in "for the whole run", "at some point during the trip", or the label in "Trial 12: ..."."""
    words, at = lattice.words, lattice.at
    for cue in at(start, "DURING"):
        noun = cue.end + (2 if words[cue.end + 1 : cue.end + 2] in (["whole"], ["entire"]) else 1)
        if words[cue.end : cue.end + 1] in (["the"], ["this"], ["your"]):
            yield from (Edge("FILLER", start, job.end, "") for job in at(noun, "JOB"))
    is_numbered = start == 0 and len(words) > 3 and at(1, "NUMBER") and words[2] == ","
    if is_numbered and all(edge.is_absent for edge in at(0, "np") if edge.end <= 2):
        yield Edge("FILLER", 0, 3, "")


def _leaving(lattice: Lattice, start: int) -> Iterator[Edge]:
    """As in "When you have come out, ...", "when you leave the study"."""
    at = lattice.at
    if start == 0:
        for way in at(start, "BEHIND"):
            if not {"out", "leave", "left", "exit", "leaving"}.isdisjoint(lattice.words[: way.end]):
                yield Edge("EXIT", start, way.end, "", -0.3)
    for room in (room for cue in at(start, "LEAVING") for room in at(cue.end, "np")):
        if room.value.sort == Sort.SPACE and room.value.noun and not room.is_absent:
            yield Edge("leaving", start, room.end, room.value, room.cost)


def _company(lattice: Lattice, start: int) -> Iterator[Edge]:
    """As in "with the shirt that is already in there"."""
    if lattice.words[start] != "with":
        return
    for company in lattice.at(start + 1, "np"):
        if "already" in lattice.words[start : company.end] and company.value.sort != Sort.SPACE:
            yield Edge("FILLER", start, company.end, "", 0.3)


def _attendant_state(lattice: Lattice, start: int) -> Iterator[Edge]:
    """As in "with the oven door closed", "(don't leave it on) or the fridge open"."""
    word = lattice.words[start]
    for thing, state in _things_in_a_state(lattice, start + 1):
        if word == "with" and state.value.states == (State.CLOSED,):
            yield _kept_shut(lattice, start, thing, state.end)
        elif word in ("or", "nor") and any(lattice.at(position, "NEVER") for position in range(start)):
            yield Edge("LINK", start, start + 1, "nor")


def _things_in_a_state(lattice: Lattice, start: int) -> Iterator[tuple[Edge, Edge]]:
    """As in "the door shut", "the door still shut"."""
    for thing in lattice.at(start, "np"):
        for end in (thing.end, *(hedge.end for hedge in lattice.at(thing.end, "HEDGE"))):
            yield from ((thing, state) for state in lattice.at(end, "STATE"))


def _kept_shut(lattice: Lattice, start: int, thing: Edge, end: int) -> Edge:
    """A restriction, unless it is said of an appliance: the house rules see to that."""
    subject = thing.value
    is_a_doorway = subject.sort == Sort.PORTAL and any(r.other.noun or r.other.parts for r in subject.relations)
    is_kept = subject.sort == Sort.THING and lattice.words[thing.end] == "kept"
    if thing.is_absent or not (is_a_doorway or is_kept):
        return Edge("FILLER", start, end, "", 0.5)
    ban = Restriction(Limit.KEEP, subject, State.CLOSED, words=lattice.text(start, end))
    return Edge("handling", start, end, ban, thing.cost)


def _courtesies(lattice: Lattice, start: int, opinion: Opinion) -> Iterator[Edge]:
    """Words before a verb that name nothing and forbid nothing: "do me the kindness of"."""
    at = lattice.at
    if any(lexicon().meanings(edge.value.lemma) & _HANDLING for edge in at(start, "VERB")):
        return
    for last in range(start, min(start + _LONGEST_COURTESY, len(lattice) - 1)):
        is_named = at(last, "NOUN", "ROOM", "FLOOR") and not at(last, "VERB", "PLEASE", "MUST", "FILLER")
        is_an_errand = at(last, "PREPOSITION", "VERB") and at(last + 1, "DETERMINER", "POSSESSIVE")
        may_lead_to_an_order = opinion.beliefs("D")[last] >= 0.5 and opinion.topic[last] <= 0.7
        if not may_lead_to_an_order or is_named or is_an_errand or at(last, *_TELLING):
            return
        if last > start and at(last + 1, "VERB"):
            yield Edge("preamble", start, last + 1, "", 2.15 + 0.15 * (last - start))
