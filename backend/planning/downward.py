"""Fast Downward as the engine for a stage: its own driver, lazy weighted A* with the FF heuristic, w = 2.

It reads no trajectory constraints, so those are compiled into preconditions, and errands into actions of no cost.
"""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from backend.messages.errors import InputError
from backend.messages.plan import Step
from backend.planning.deadline import Deadline
from backend.planning.errand import conditions_of
from backend.planning.formula import Key, all_of, conjuncts, literals
from backend.planning.grounding import Grounder
from backend.planning.schema import Action
from backend.planning.slicing import Slice
from backend.planning.syntax import parse
from backend.planning.writer import (
    Symbols,
    absentees,
    action_text,
    closure,
    declarations,
    document,
    facts,
    form,
    objects,
    section,
)

SEARCH = "let(h, ff(), lazy_wastar([h], preferred=[h], w=2))"
UNSOLVABLE = (10, 11, 12)  # the driver's exit codes


def fast_downward(piece: Slice, deadline: Deadline) -> list[Step] | None:
    task = _Task(piece)
    with TemporaryDirectory(prefix="forethought-") as name:
        folder = Path(name)
        (folder / "domain.pddl").write_text(task.domain(), encoding="utf-8")
        (folder / "problem.pddl").write_text(task.problem(), encoding="utf-8")
        if not _run(folder, deadline.left()):
            return None
        lines = parse((folder / "sas_plan").read_text(encoding="utf-8"), "Fast Downward's plan")
    actions = piece.state.domain.actions
    return [
        Step(line.head, tuple(task.symbols.ids[arg.word] for arg in line.rest), actions[line.head].cost)
        for line in lines
        if line.head in actions
    ]


def _run(folder: Path, seconds: float) -> bool:
    package = find_spec("up_fast_downward")  # not imported: that would need unified-planning
    if package is None or package.origin is None:
        raise InputError("Fast Downward is not installed: pip install 'forethought[fast-downward]'.")
    driver = Path(package.origin).parent / "downward" / "fast-downward.py"
    command = [sys.executable, str(driver), "domain.pddl", "problem.pddl", "--search", SEARCH]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, start_new_session=True
    ) as process:
        try:
            log, _ = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            raise TimeoutError from None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)  # the driver's children too
    if process.returncode and process.returncode not in UNSOLVABLE:
        raise InputError(f"Fast Downward stopped with status {process.returncode}: {log.strip()[-400:]}")
    return process.returncode == 0


class _Task:
    def __init__(self, piece: Slice) -> None:
        self._piece, self._state, stage = piece, piece.state, piece.stage
        self.symbols = Symbols(piece.state.domain)
        earlier = {number for part in stage.errands for number in part.after}
        earlier.update(number for guard in stage.guards for number in guard.after)
        self._errands = [
            errand
            for errand in stage.errands
            if errand.number in earlier or errand.after or not set(errand.literals) <= set(piece.keep)
        ]
        formulas = [piece.limits.always, *piece.keep, *(guard.condition for guard in stage.guards)]
        formulas += [part for errand in stage.errands for part in errand.literals]
        named = [arg for formula in formulas for part in literals(formula) for arg in part.args]
        places = [place for paths in piece.routes.values() for path in paths for place in path]
        operands = [arg for candidate in piece.candidates() for arg in candidate.args]
        self._entities = closure(piece.state, (*operands, *places, *named))
        self._absent = absentees(piece.state, formulas, self.symbols)
        self._begins_badly = not Grounder(piece.state).holds(piece.limits.always)
        self._rules = list(self._invariants())

    def domain(self) -> str:
        state, symbols = self._state, self.symbols
        flags = ["(has-begun)", "(is-allowed)", *(_done(errand.number) for errand in self._errands)]
        constants = objects(state, self._entities, symbols) + self._absent
        sections = declarations(state.domain, constants=constants, more=flags)
        if self._rules:
            sections.append(section(":derived (is-allowed)", [form("and", *self._rules)]))
        sections += [self._action(action) for action in state.domain.actions.values()]
        numbers = {errand.number for errand in self._errands}
        for errand in self._errands:
            condition = symbols.formula(all_of(conditions_of(state, errand.literals, self._piece.keep)))
            ready = form("and", condition, *(_done(number) for number in sorted(errand.after & numbers)))
            parts = [":parameters ()", f":precondition {ready}", f":effect {_done(errand.number)}"]
            sections.append(section(f":action finish-errand-{errand.number}", parts))
        return document("(domain forethought)", sections)

    def problem(self) -> str:
        piece, symbols = self._piece, self.symbols
        start = [symbols.atom(key) for key in facts(self._state, self._entities) if self._is_offered(key)]
        goal = [symbols.formula(part) for part in conditions_of(self._state, piece.keep, piece.keep)]
        goal += [_done(errand.number) for errand in self._errands] + ["(is-allowed)"] * bool(self._rules)
        return document(
            "(problem stage)",
            [
                "  (:domain forethought)",
                section(":init", ["(= (total-cost) 0)", *start]),
                section(":goal", [form("and", *goal)]),
                "  (:metric minimize (total-cost))",
            ],
        )

    def _is_offered(self, key: Key) -> bool:
        """Unrelated things are left alone, and no load is stacked on another unless that is where it goes."""
        if key[0] != "affords":
            return True
        _, thing, affordance = key
        movers = self._piece.movers
        if affordance in ("Unimanual", "Bimanual"):
            return thing in movers
        if affordance in ("Containment", "Support") and thing in movers:
            return any(spot.args[1] == thing for spots in movers.values() for spot in spots)
        return thing in self._piece.things

    def _invariants(self) -> Iterator[str]:
        piece, numbers = self._piece, {errand.number for errand in self._errands}
        if conjuncts(piece.limits.always):
            always = self.symbols.formula(piece.limits.always)
            yield form("or", "(not (has-begun))", always) if self._begins_badly else always
        for guard in (guard for guard in piece.stage.guards if not Grounder(self._state).holds(guard.condition)):
            early = self.symbols.formula(guard.condition.negated())
            yield form("or", early, form("and", *map(_done, sorted(guard.after)))) if guard.after <= numbers else early

    def _action(self, action: Action) -> str:
        symbols = self.symbols
        bars = [
            form("or", f"(not (= {action.names[-1]} {symbols.of(thing)}))", symbols.formula(bar))
            for thing in self._piece.things
            for bar in self._piece.house.bars(action.name, thing)
        ]
        return action_text(action, bars + ["(is-allowed)"] * bool(self._rules), ["(has-begun)"] * self._begins_badly)


def _done(errand: int) -> str:
    return f"(errand-{errand}-is-done)"
