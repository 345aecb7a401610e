"""A rehearsal as programs get it, from `--json` and from the HTTP API alike: without its recordings."""

from msgspec import Struct

from backend.messages.body import Manner
from backend.messages.rehearsal import Cause, Confirmation, Origin, Rehearsal, Repair, StepVerdict, Verdict


class TreeEntry(Struct, frozen=True):
    parent: int | None
    label: str
    origin: Origin
    verdict: Verdict
    cause: Cause | None
    reason: str


class Findings(Struct, frozen=True):
    verdict: Verdict
    text: str
    illustrative: bool
    plan: tuple[str, ...]
    digest: str
    manners: dict[int, Manner]  # the grasps and spots that a repair fixed, by step
    steps: tuple[StepVerdict, ...]
    repairs: tuple[Repair, ...]
    refused: tuple[Repair, ...]
    notes: tuple[str, ...]
    confirmation: Confirmation | None
    tree: tuple[TreeEntry, ...]
    arm: str
    seconds: float
    tokens: int


def findings_of(rehearsal: Rehearsal) -> Findings:
    plan = rehearsal.plan
    tree = (
        TreeEntry(n.parent, n.label, n.origin, n.verdict, n.failure.cause if n.failure else None, n.reason)
        for n in rehearsal.nodes
    )
    return Findings(
        verdict=rehearsal.verdict,
        text=rehearsal.summary,
        illustrative=rehearsal.illustrative,
        plan=tuple(map(str, plan.steps)),
        digest=plan.digest,
        manners={index: step.manner for index, step in enumerate(plan.steps) if step.manner},
        steps=rehearsal.steps,
        repairs=rehearsal.repairs,
        refused=rehearsal.refused,
        notes=rehearsal.notes,
        confirmation=rehearsal.confirmation,
        tree=tuple(tree),
        arm=rehearsal.arm,
        seconds=rehearsal.seconds,
        tokens=rehearsal.tokens,
    )
