"""The embedded interpreter: a grammar whose readings the scene chooses among. No key, no network."""

from msgspec.structs import replace

from backend.language.background import stress
from backend.language.clauses.frames import Judge, Reading
from backend.language.clauses.search import clauses
from backend.language.discourse.composing import compose
from backend.language.tagging.tagger import opinions
from backend.language.words.lattice import Lattice, lattices_of
from backend.language.words.spelling import is_english
from backend.language.words.vocabulary import Vocabulary
from backend.messages.request import Description, Request

_FOREIGN_SHARE = 0.5


def interpret(message: str, vocabulary: Vocabulary, judge: Judge, *, is_answer: bool = False) -> Request:
    """`is_answer` says that a question is open, which makes a bare description likelier than an order."""
    lattices = lattices_of(message, vocabulary)
    if not lattices:
        return Request()
    if _is_foreign(lattices, vocabulary):
        return Request(unclear=(message,), foreign=True)
    sentences, stressed = [], list[Description]()
    for lattice, opinion in zip(lattices, opinions(lattices), strict=True):
        sentences.append(_as_a_fallback(lattice) or clauses(lattice, opinion, judge, is_answer))
        stressed = [] if stress.withdraws(sentences[-1]) else [*stressed, *stress.stressed(lattice, opinion)]
    request = replace(compose(sentences), stressed=tuple(stressed))
    corrections = [f"I read “{typed}” as “{word}”." for lattice in lattices for typed, word in lattice.corrections()]
    return replace(request, notes=tuple(dict.fromkeys((*corrections, *request.notes))))


def _as_a_fallback(lattice: Lattice) -> tuple[Reading, ...]:
    """As in "if you can't, take it to the hall"; but the scene does settle "if you can't find one"."""
    cues = (cue for start in range(len(lattice)) for cue in lattice.at(start, "CONTINGENCY"))
    is_one = any(lattice.words[cue.end : cue.end + 1] not in (["find"], ["see"]) for cue in cues)
    return (Reading(unclear=(lattice.text(0, len(lattice)),)),) if is_one else ()


def _is_foreign(lattices: list[Lattice], vocabulary: Vocabulary) -> bool:
    """Short foreign words are often one slip from English ones, so a corrected word counts as half known."""
    typed = [token.word for lattice in lattices for token in lattice.tokens]
    read = [word for lattice in lattices for word in lattice.words]
    pairs = [pair for pair in zip(typed, read, strict=True) if pair[0].isalpha()]
    unknown = [pair for pair in pairs if not vocabulary.knows(pair[0])]
    if len(unknown) < _FOREIGN_SHARE * len(pairs) or (len(pairs) < 3 and all(word.isascii() for word, _ in pairs)):
        return False
    strange = sum(
        1.0 if word == corrected else 0.5 for word, corrected in unknown if len(word) < 4 or not is_english(word)
    )
    return strange >= 0.4 * len(pairs)
