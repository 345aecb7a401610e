"""What the operator's words must bear out of a language model's clauses."""

from backend.language import embedded
from backend.language.clauses.frames import Judge
from backend.language.model.answer import HANDS, SIGNALS, STATES, Cited, Clause
from backend.language.model.citations import Span, Wording, uncited
from backend.language.words.tokens import words
from backend.language.words.vocabulary import Vocabulary
from backend.messages.request import Act, Request, Restriction, Task
from backend.world.nouns import singular

_OPPOSITES = {
    "open": "close", "close": "open", "on": "off", "off": "on",
    "free_left_hand": "free_right_hand", "free_right_hand": "free_left_hand",
}  # fmt: skip
_FORBIDDING = ("NEVER", "AVOID", "BARRED", "HANDS_OFF")  # categories of the lexicon
_LONGEST_SIGNAL = 6  # words


class UnfoundedError(Exception):
    """A clause that the operator's words do not bear out, or whose phrases cannot be read."""


def require(is_so: object) -> None:
    if not is_so:
        raise UnfoundedError


class Evidence:
    """Each check raises `UnfoundedError`. Most need English words, and so let a translation pass."""

    def __init__(
        self, said: Wording, clauses: list[Cited], vocabulary: Vocabulary, judge: Judge, is_translated: bool
    ) -> None:
        self._said, self._clauses, self._is_translated = said, clauses, is_translated
        self._vocabulary, self._judge = vocabulary, judge

    def left_out(self) -> tuple[list[str], list[str]]:
        """The words in no quote, as background and as unclear. One short word between quotes is a foreign "and"."""
        message = self._said.text
        background: list[str] = []
        unclear: list[str] = []
        for start, end in uncited(message, (span for _, span in self._clauses)):
            gap = self._wording(message[start:end])
            if self._is_translated:
                is_a_joint = start > 0 and words(message[end:]) and gap.text.isascii() and len(gap.text) <= 4
                (background if is_a_joint else unclear).append(gap.text)
            elif not gap.is_only("LINK", "PLEASE", "FILLER") or gap.meanings("LINK") & {"if", "unless", "otherwise"}:
                unclear.append(gap.text)
        return background, unclear

    def check_clause(self, clause: Clause, span: Span) -> None:
        """Together with the clauses that share its words, it says all that they say and nothing contrary."""
        if self._is_translated:
            return
        quote = self._wording(clause.quote)
        sharing = [other for other, where in self._clauses if where.overlaps(span) and other.kind != "remark"]
        restated = self._wording(" ".join(f"{c.thing} {c.place} {c.if_thing} {c.verb}" for c in sharing))
        lost = quote.telling() - set(restated.stems)
        require(all(word.isdigit() and any(other.minutes for other in sharing) for word in lost))
        require(not clause.minutes or quote.meanings("UNIT", "DURATION"))
        require(not quote.meanings("LINK") & {"if", "unless"} or any(other.if_thing for other in sharing))
        require(not self._is_reversed(clause, quote) and not self._is_out_of_turn(clause, span))
        _check_restrictions(clause, sharing, quote, restated)

    def check_task(self, task: Task) -> None:
        """Where the grammar reads the words as one plain step, the model may not make another step of them."""
        if not self._is_translated:
            read = self._by_grammar(task.words)
            if not read.unclear and len(read.tasks) == 1 and read.tasks[0].act in (Act.MOVE, Act.SET):
                pairs = zip(_gist(read.tasks[0]), _gist(task), strict=True)
                require(all(ours == theirs for ours, theirs in pairs if ours and theirs))

    def check_signal(self, clause: Clause) -> None:
        """It is short, names nothing, and is not another signal."""
        quote = self._wording(clause.quote)
        require(len(quote.stems) <= _LONGEST_SIGNAL)
        if not self._is_translated:
            heard = quote.meanings("SIGNAL") & set(SIGNALS)
            require(not quote.telling() and (clause.kind in heard or not heard))

    def check_remark(self, clause: Clause) -> None:
        """What the grammar reads as a step or a restriction is not passed over on the model's word."""
        if not self._is_translated:
            read = self._by_grammar(clause.quote)
            require(not read.all(Restriction) and all(task.tentative for task in read.tasks))

    def _is_reversed(self, clause: Clause, quote: Wording) -> bool:
        """Whether the words give the opposite state or hand, and not this one."""
        if clause.kind in HANDS:
            limits = self._by_grammar(quote.text).all(Restriction)
            heard = {kind for kind, hand in HANDS.items() if any(limit.hand == hand for limit in limits)}
        else:
            heard = quote.verb_meanings() | {kind for kind in STATES if STATES[kind] in quote.meanings("STATE")}
        return clause.kind not in heard and _OPPOSITES.get(clause.kind) in heard

    def _is_out_of_turn(self, clause: Clause, span: Span) -> bool:
        """Whether "then" puts this step after the one before it, and its stage does not."""
        earlier = [each for each in self._clauses if each.clause.is_a_task and each.span.end <= span.start]
        if not earlier or not clause.is_a_task:
            return False
        before = max(earlier, key=lambda each: each.span)
        joint = (*words(self._said.text[before.span.end : span.start]), *words(clause.quote)[:2])
        return "then" in joint and clause.stage <= before.clause.stage

    def _by_grammar(self, text: str) -> Request:
        return embedded.interpret(text, self._vocabulary, self._judge)

    def _wording(self, text: str) -> Wording:
        return Wording(text, self._vocabulary)


def _check_restrictions(clause: Clause, sharing: list[Clause], quote: Wording, restated: Wording) -> None:
    """None is made up, and none is lost within a task."""
    if clause.kind in HANDS:
        require(quote.meanings("HAND", "SIDE"))
    elif clause.is_a_restriction and any(other.is_a_task for other in sharing):
        require(clause.kind == "pass_through" or quote.meanings(*_FORBIDDING, "ALONE"))
    elif clause.is_a_task and not any(other.is_a_restriction for other in sharing):
        require(not quote.meanings("HAND", "SINGLY"))
        require(clause.if_thing or restated.meanings(*_FORBIDDING) or not quote.meanings(*_FORBIDDING))


def _gist(task: Task) -> tuple[str, ...]:
    """What is done, to what kind of thing, and where to. Each is empty if it is not said."""
    nouns = (task.theme.noun if task.theme else "", task.target.other.noun if task.target else "")
    is_carried = task.act == Act.MOVE and task.target is None  # "get the mug" may as well be to hold it
    return "" if is_carried else task.state or task.act, *(singular(noun.rpartition(" ")[2]) for noun in nouns)
