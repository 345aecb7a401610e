"""Turtle and JSON-LD as drafts, so that they are completed and checked like any other format."""

from pathlib import Path

from msgspec.structs import replace

from backend.formats.defaults import completed, evident_affordances
from backend.formats.draft import Draft
from backend.formats.problems import Problem, Severity, Unreadable, quoted
from backend.formats.turtle import read_rdf
from backend.messages.errors import InputError
from backend.world.consistency import Fault, InconsistentError


def read_rdf_draft(path: Path) -> Draft:
    try:
        scene, warnings, states_affordances = read_rdf(path)
    except InconsistentError as error:
        raise Unreadable.of([_problem(fault) for fault in error.faults]) from error
    except InputError as error:
        raise Unreadable("", str(error), "") from error
    if not states_affordances:
        evident = evident_affordances(scene.things.values())
        scene = replace(scene, things={id: completed(thing, evident[id]) for id, thing in scene.things.items()})
    draft = Draft.of(scene)
    for warning in warnings:
        draft.warn(path.name, warning, "")
    return draft


def _problem(fault: Fault) -> Problem:
    where = f"id {quoted(fault.subject)}" if fault.subject else "the scene"
    return Problem(Severity.ERROR, where, f"It {fault.cause}.", f"{fault.fix}.")
