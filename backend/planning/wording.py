"""Steps and conditions in plain words, from the wording that domain.pddl gives them."""

import re
from collections.abc import Sequence

from backend.messages.goal import Wait
from backend.messages.plan import Step
from backend.planning.formula import Formula, Junction, Literal, Quantified, Variable
from backend.planning.schema import Domain
from backend.world.naming import Names
from backend.world.prose import count, listed


class Wording:
    """Clauses start in lower case and have no full stop, so that they can be joined."""

    def __init__(self, domain: Domain, names: Names) -> None:
        self.domain = domain
        self.names = names

    def order(self, step: Step) -> str:
        """As in "put the mug on the desk"."""
        action = self.domain.actions.get(step.action)
        if action is None or len(action.parameters) != len(step.args):  # from a domain that has since been edited
            return f"{_spelt(step.action)} {listed([self.names.of(arg) for arg in step.args[1:]])}"
        objects = [p.name for p in action.parameters if p.type not in ("Robot", "Hand")]
        template = action.wording or f"{_spelt(action.name)} {listed(objects)}".strip()
        return self._filled(template[:1].lower() + template[1:], action.parameters, step.args)

    def statement(self, formula: Formula) -> str:
        """As in "the mug is on the desk"."""
        if isinstance(formula, Literal):
            return self._literal(formula)
        if isinstance(formula, Quantified):
            return f"for {'some' if formula.any else 'every'} {formula.variable.name}, {self._part(formula.body)}"
        return listed([self._part(part) for part in formula.parts], "or" if formula.any else "and")

    def _part(self, part: Formula) -> str:
        return f"({self.statement(part)})" if isinstance(part, Junction) else self.statement(part)

    def _literal(self, literal: Literal) -> str:
        if literal.predicate == "=":
            first, second = map(self.names.of, literal.args)
            return f"{first} is named twice" if literal.positive else f"{first} is not {second}"
        predicate = self.domain.predicates[literal.predicate]
        subject, *others = [parameter.name for parameter in predicate.parameters] or ["it"]
        default = f"{subject} {_spelt(predicate.name)} {listed(others)}".strip()
        true, _, false = map(str.strip, (predicate.wording or default).partition("|"))
        false = false or (true.replace(" is ", " is not ", 1) if " is " in true else f"it is not so that {true}")
        return self._filled(true if literal.positive else false, predicate.parameters, literal.args)

    def _filled(self, template: str, parameters: Sequence[Variable], args: Sequence[str]) -> str:
        words = {
            parameter.name: self.domain.constants[arg] if parameter.type == "Affordance" else self.names.of(arg)
            for parameter, arg in zip(parameters, args, strict=True)
        }
        return re.sub(r"\?[\w-]+", lambda found: words.get(found[0].lower(), found[0]), template)


def waiting(wait: Wait) -> str:
    """As in "wait 1 hour and 30 minutes"."""
    if wait.seconds is None:
        return "wait until you say that it is done"
    minutes, seconds = divmod(round(wait.seconds), 60)
    counts = zip((*divmod(minutes, 60), seconds), ("hour", "minute", "second"), strict=True)
    return f"wait {listed(count(n, unit) for n, unit in counts if n) or 'a moment'}"


def _spelt(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", name).lower()
