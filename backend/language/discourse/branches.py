"""The conditions of a message, and the tasks that each governs: "if", "unless", "otherwise", "if so"."""

from collections.abc import Sequence

from msgspec.structs import replace

from backend.language.clauses.frames import Reading
from backend.language.discourse import ellipsis
from backend.language.discourse.script import Links, Script
from backend.messages.request import Check, Description, Fragment, Mention, Quantity, Query, Task


class Branches:
    def __init__(self, script: Script) -> None:
        self.when: tuple[Check, ...] = ()  # what governs the clause at hand
        self._script = script
        self._tested: tuple[Check, ...] = ()  # the latest condition, for "otherwise"
        self._is_an_exception = False  # it began with "unless"

    @property
    def has_a_test(self) -> bool:
        return bool(self._tested)

    def enter(self, reading: Reading, links: Links) -> Links:
        """Enter the branch that the links open, if any. What they then mean is returned."""
        if "that_case" in links and self._tested and not self.when:  # "A, unless it is open, in which case B"
            links |= {"otherwise" if self._is_an_exception else "if_so"}
        if links & {"otherwise", "if_so"}:
            self._take_up_the_test(reading, is_otherwise="otherwise" in links)
        if "anyway" in links:
            self.when = ()
        if not self.when:
            return links
        links -= {"correction", "instead"}  # "..., otherwise use the basket instead"
        is_new = self._script.last is None or self._script.last.when != self.when
        return links - {"then"} if is_new else links  # "if ..., then ..."

    def test(self, checks: tuple[Check, ...], links: Links, rest: Sequence[Reading]) -> None:
        """A condition, which governs either the task before it or the rest of its sentence."""
        self._is_an_exception = "unless" in links
        if self._tested and checks[0].subject.pronoun in ("it", "them"):  # "if the oven is on... if it is off"
            checks = (replace(checks[0], subject=self._tested[0].subject),)
        if (last := self._script.last) and self._script.sentence_has_a_task and not _leads(links, rest):
            self._govern(last, checks, rest)
            return
        outer = self.when if links & {"and if", "otherwise"} else ()
        self.when, self._tested = (*outer, *checks), checks
        if not any(reading.statements or reading.signal or reading.background for reading in rest):
            self._script.dangling += [f"if {check.subject.words}" for check in checks]

    def extend(self, check: Check, either: bool) -> None:
        """The second half of a condition: "... and the TV is off", "... or the TV is off"."""
        old = self._tested
        if check.subject.pronoun in ("it", "them"):
            check = replace(check, subject=old[0].subject)
        if self._is_an_exception:  # "unless A or B" is "if not A and not B"
            check, either = check.opposite, not either
        self._tested = (Check(old[0].subject, parts=(*old, check), either=True),) if either else (*old, check)
        if self.when:
            self.when = (*(outer for outer in self.when if outer not in old), *self._tested)
        elif last := self._script.last:
            outer_checks = (outer for outer in last.when if outer not in old)
            self._script.change_last(replace(last, when=(*outer_checks, *self._tested)))

    def _govern(self, last: Task, checks: tuple[Check, ...], rest: Sequence[Reading]) -> None:
        """As in "close the fridge if it is open"."""
        self._tested = tuple(ellipsis.about_the_theme(check, last) for check in checks)
        is_idle = len(self._tested) == 1 and ellipsis.says_it_is_not_so_yet(self._tested[0], last)
        has_an_else = any("otherwise" in reading.links for reading in rest)
        if has_an_else or not is_idle:
            self._script.change_last(replace(last, when=last.when + self._tested))

    def _take_up_the_test(self, reading: Reading, is_otherwise: bool) -> None:
        """As "if so" and "otherwise" do."""
        self._tested = self._tested or self._asked()
        has_a_task = any(isinstance(statement, Task) for statement in reading.statements)
        if not self._tested and has_a_task and self._script.last:
            self._script.dangling += [statement.words for statement in reading.statements]
        self.when = _opposite(self._tested) if is_otherwise else self._tested

    def _asked(self) -> tuple[Check, ...]:
        """In "Is the fridge open? If so, ...", the question becomes the condition."""
        statements = self._script.statements
        match self._script.latest:
            case Query(check=Check() as check):
                statements[-1] = Mention(Description())
                return (check,)
            case Mention(claim=Check() as claim):  # "the fridge is open again?"
                return (claim,)
            case Task(verb="find", theme=Description() as sought):  # "Look for it in the box. If it is there, ..."
                statements[-1] = Mention(Description())
                return (Check(sought),)
            case Task(theme=Description(quantity=Quantity.ANY) as wanted) as wish:
                statements[-1] = replace(
                    wish, when=(*wish.when, Check(wanted))
                )  # "bring a pear, or failing that an apple"
                return (Check(wanted),)
        return ()


def _opposite(checks: tuple[Check, ...]) -> tuple[Check, ...]:
    if len(checks) > 1:
        return (Check(checks[0].subject, negated=True, parts=checks),)
    return tuple(check.opposite for check in checks)


def _leads(links: Links, rest: Sequence[Reading]) -> bool:
    """Whether a condition governs what follows it, rather than the task before it."""
    following = next((r for r in rest if any(isinstance(s, Task | Fragment) for s in r.statements)), None)
    if following is None or following.links & {"otherwise", "and", "but", "that_case"}:
        return "and if" in links
    return "then" not in following.links or bool(links & {"and", "but", "then", "and if"})
