"""Clauses that say when by naming a state of things, which is then to be brought about: "once the milk is out"."""

from collections.abc import Iterator

from backend.language.clauses.frames import Construction, Frame, Judge, Reading
from backend.language.words.lexicon import STATE_VERBS, Form
from backend.messages.request import Act, Description, Link, Relation, Sort, Task

_PLACES = (Link.IN, Link.ON, Link.INTO, Link.ONTO, Link.TO, Link.AT)
_EAGERNESS = -1.6  # it costs more to read than a remark does, and a remark would lose it


def _prerequisite(frame: Frame, judge: Judge) -> Iterator[Reading]:
    if not frame.links & {"after", "until"} or not frame.precedes("np", "BE") or "skip" in frame:
        return
    is_there = not any(part.is_absent for part in frame.all("np", "modifier"))
    is_named = all(part.noun or part.ids for part in frame.phrases[0].parts or frame.phrases)
    is_done = "VERB" not in frame or frame.one("VERB").form != Form.GERUND
    if is_there and is_done and "VERB" in frame and "process" in frame.meanings and not frame.relations:
        process = Task(Act.PROCESS, frame.phrases[0], verb=frame.lemma, words=frame.words)
        if frame.one("VERB").form == Form.PAST and judge.of_task(process) < 1:
            yield Reading((process,), _EAGERNESS, frozenset({"awaited"}))
    elif is_there and is_named and is_done and (task := _task(frame)) and judge.of_task(task) < 1:
        yield Reading((task,), _EAGERNESS)


def _task(frame: Frame) -> Task | None:
    (subject,) = frame.phrases
    state = frame.state
    if state in STATE_VERBS.values() and not frame.relations and subject.sort != Sort.SPACE:
        return Task(Act.SET, subject, state=state, words=frame.words)
    is_a_move = "VERB" not in frame or frame.meanings & {"put", "bring"}
    places = [r for r in frame.relations if r.link in _PLACES and (r.other.noun or r.other.ids or _is_in_it(r))]
    if frame.one("PARTICLE") == "in" and not frame.relations:
        places = [Relation(Link.IN, Description("inside", frame.at, pronoun="there"))]
    if is_a_move and places and not state and subject.sort != Sort.PORTAL:
        return Task(Act.MOVE, subject, places[0], words=frame.words)
    return None


def _is_in_it(relation: Relation) -> bool:
    return relation.link == Link.IN and relation.other.pronoun == "it"


_STATED = {"PARTICLE": 1, "np": 1, "BE": 2, "VERB": 1, "STATE": 1, "modifier": 1}
PREREQUISITE = Construction("DNIFR", ("BE",), _STATED, _prerequisite, leeway=-_EAGERNESS)
