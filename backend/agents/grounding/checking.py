"""Whether the "if" of a task or a restriction holds in the scene as it is now."""

from msgspec.structs import replace

from backend.agents.describing import is_unresolved, with_claim
from backend.agents.lookup.matching import tightest
from backend.agents.reference.needs import Need
from backend.agents.reference.settling import Settler
from backend.agents.shared import Role
from backend.agents.survey import Survey
from backend.language.wording import STATES, listed
from backend.messages.request import UNDER, Check, Description, Quantity, Sort


class Checker:
    """Each check is made once, and what it found is noted for the reply."""

    def __init__(self, settler: Settler, survey: Survey) -> None:
        self._matcher, self._names = survey.matcher, survey.names
        self._settler, self._salience = settler, settler.salience
        self._truths: dict[Check, bool] = {}
        self._pronouns: dict[Description, Description] = {}  # "if it is open... if it is shut" are about one thing

    def applies(self, when: tuple[Check, ...]) -> bool:
        return all(self._is_true(replace(check, negated=False)) != check.negated for check in when)

    def _is_true(self, check: Check) -> bool:
        if check.parts:
            return (any if check.either else all)(self.applies((part,)) for part in check.parts)
        if check not in self._truths:
            self._truths[check], ids = self._holds(check)
            self._settler.notes.append(f"I checked: {self._finding(check, ids)}.")
        return self._truths[check]

    def _holds(self, check: Check) -> tuple[bool, list[str]]:
        """Whether the check is true, and of which things."""
        subject = check.subject
        if not subject.parts:
            return self._holds_of_one(replace(check, subject=self._pronouns.get(subject, subject)))
        verdicts = [self._holds(replace(check, subject=part)) for part in subject.parts]
        truths = [is_true for is_true, _ in verdicts]
        if subject.either and (true := [id for is_true, ids in verdicts if is_true for id in ids]):
            self._salience.note(Description(subject.words, subject.at, quantity=Quantity.ALL), true, Role.MENTIONED)
            return True, true
        return all(truths), [id for _, ids in verdicts for id in ids]

    def _holds_of_one(self, check: Check) -> tuple[bool, list[str]]:
        """For a subject that is no list."""
        subject = check.subject
        meant, fits = self._settler.lookup(subject)
        if subject.pronoun in ("it", "them") and meant.ids:
            self._pronouns[subject] = meant
        claimed = self._settler.lookup(with_claim(check))[0]
        satisfying = {} if is_unresolved(claimed) else self._matcher.find(claimed)
        ids = tightest(fits, plural=True)
        if subject.quantity == Quantity.THE and not subject.plural and (check.state or check.relation):
            meant, ids = replace(meant, quantity=Quantity.THE), self._salience.recalled(ids)
            if len({id in satisfying for id in ids}) != 1:  # only then does it matter which is meant
                ids = self._settler.settle(subject, Need(Role.MENTIONED))
        true = [id for id in ids if id in satisfying]
        if not true and check.relation and not subject.noun and subject.sort == Sort.THING:  # "anything in the oven"
            self._salience.note(check.relation.other, self._settler.matches(check.relation.other), Role.MENTIONED)
            return False, []
        if not true and check.relation and not check.relation.other.pronoun:  # "if it isn't in the hall, take it there"
            self._salience.note(
                check.relation.other, self._settler.matches(check.relation.other, plural=False), Role.ANCHOR
            )
        if subject.sort == Sort.THING and not subject.noun and not subject.ids:  # "anything" is all that there is
            meant = replace(meant, quantity=Quantity.ALL)
        self._salience.note(meant, true or ids, Role.MENTIONED)
        if subject.rank == UNDER:
            return len(true) < (subject.count or 1), true
        enough = len(ids) if subject.quantity == Quantity.ALL and not subject.pronoun else subject.count or 1
        if len(true) >= max(enough, 1):
            return True, true
        telling = [id for id in ids if id not in true] if check.state else true
        return False, telling or ids

    def _finding(self, check: Check, ids: list[str]) -> str:
        if not ids:
            where = f" {check.relation.link} {check.relation.other.words}" if check.relation else ""
            return f"nothing fits “{check.subject.words}{where}”"
        if not check.state:
            return f"there is {listed([*map(self._names.full, ids)], most=4)}"
        state = check.state if self._truths[check] else check.state.opposite
        return f"{listed([*map(self._names.of, ids)], most=4)} {'are' if ids[1:] else 'is'} {STATES.get(state, state)}"
