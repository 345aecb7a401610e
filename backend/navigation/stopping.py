"""The stop rule: stop only if S_det + max sim⁺ − γ·max sim⁻ > δ, where S_det weighs every look at the candidate."""

from collections.abc import Sequence
from typing import NamedTuple

from backend.memory.calibration import Calibration
from backend.messages.belief import Judgement, Setting, Term, Verdict
from backend.messages.evidence import Evidence, Memory, Recall
from backend.navigation.graph import SceneGraph
from backend.navigation.objects import OTHER, Node
from backend.navigation.parameters import Parameters
from backend.navigation.sense import CommonSense


class Context(NamedTuple):
    """What a candidate's surroundings and the banks say of it."""

    evidence: Evidence = Evidence()
    plausibility: float = 1.0
    recalls: tuple[Recall, ...] = ()
    lean: float = 0.0


class StopRule:
    def __init__(self, target: str, sense: CommonSense, memories: Sequence[Memory], parameters: Parameters) -> None:
        self._target, self._sense, self._parameters = target, sense, parameters
        self._memories = list(memories)
        self._calibration = Calibration(memories, parameters.weights)

    def remember(self, memory: Memory) -> None:
        self._memories.append(memory)
        self._calibration = Calibration(self._memories, self._parameters.weights)

    def context(self, node: Node, graph: SceneGraph) -> Context:
        kinds = graph.kinds(graph.room_of(node))
        visual = () if node.appearance is None else tuple((node.appearance / node.sightings).tolist())
        evidence = Evidence(visual, graph.neighbours(node), kinds)
        likely = kinds[:2]
        answers = self._sense.plausibility([Setting(kind, (self._target,)) for kind, _ in likely])
        oddness = sum(share * (1 - answer) for (_, share), answer in zip(likely, answers, strict=True))
        return Context(evidence, 1 - oddness, self._calibration.recalls(evidence), self._calibration.lean(evidence))

    def judge(self, node: Node, context: Context, spent: float, may_look: bool) -> Judgement:
        """`spent` is the share of the search that is over; `may_look` is false once there is no other angle to try."""
        p = self._parameters
        if node.corrected is not None:
            score = float(node.corrected == self._target)
            term = Term("Operator", score, f"labelled it “{node.corrected or 'not the target'}”")
            return Judgement(node.id, Verdict.ACCEPT if score else Verdict.REJECT, score, p.stop, (term,))
        terms, views = self._terms(node, context)
        terms += (Term("Nowhere else", p.elimination * spent, f"{spent:.0%} of the search is spent"),)
        score = sum(term.value for term in terms)
        if score > p.stop and (views >= p.least_views or not may_look):
            verdict = Verdict.ACCEPT
        else:
            verdict = Verdict.LOOK if score > p.worth_a_look and may_look else Verdict.REJECT
        return Judgement(node.id, verdict, score, p.stop, terms, context.recalls)

    def _terms(self, node: Node, context: Context) -> tuple[tuple[Term, ...], float]:
        p = self._parameters
        views = scores = dissent = missed = 0.0
        for look, weight in node.weighted(p.repeat):
            if look.label == self._target:
                views, scores = views + weight, scores + weight * look.score
            elif look.label == OTHER:
                missed += weight * look.score
            else:
                dissent += weight
        # An odd place counts for less with every view, and for nothing once the object is well observed.
        doubt = max(0.0, 1 - views / (2 * p.sure_views))
        memory = sum(recall.effect for recall in context.recalls)
        return (
            Term("Detector", scores / views if views else 0.0, "its mean score for the target"),
            Term("Agreement", p.agreement * (views - 1), f"{views:.1f} views, counting repeats for less"),
            Term("Other labels", -p.dissent * dissent, f"{dissent:.1f} views called it something else"),
            Term("Missed", -p.absence * missed, f"{missed:.1f} close looks saw nothing there"),
            Term(
                "Place", -p.oddness * (1 - context.plausibility) * doubt, f"{context.plausibility:.0%} plausible here"
            ),
            Term(
                "Memory", p.memory * memory, "it is like a past find" if context.recalls else "no past find is like it"
            ),
            Term("Typical look", p.typical * context.lean, "against all the true finds and all the false ones"),
        ), views
