"""Where in a sentence a clause may begin, and at what cost."""

from backend.language.tagging.opinion import Opinion
from backend.language.words.lattice import Lattice

CUT_WEIGHT = 0.5  # of the tagger's surprise at a cut, or at the lack of one
LONGEST_CLAUSE = 60  # words
_LEAST_CUT = 0.04  # the tagger's belief in a cut that no word suggests
_UNMARKED_CUT = 0.8
_OPENERS = {
    0.0: ("LINK", "REASON", "NEVER", "AVOID", "JOINT", '"("'),
    0.4: ("PLEASE", "WANT", "VERB", "SUBJECT", "ASK", "handling", "FILLER", '"for"', "THERE", "EXCEPT", "SIGNAL"),
}


def cuts(lattice: Lattice, opinion: Opinion, is_long: bool) -> dict[int, float]:
    """The cost of each, by position. The ends of the sentence are among them."""
    found = {0: 0.0}
    for position in range(1, len(lattice)):
        marked = _marked_cost(lattice, position)
        is_believed = opinion.begins[position] > _LEAST_CUT or (is_long and position % LONGEST_CLAUSE == 0)
        if lattice.words[position] != "," and (marked is not None or is_believed):
            cost = _UNMARKED_CUT if marked is None else marked
            # The tagger was not taught to set a filler or a trailing link apart: its doubt counts for less there.
            most_doubt = 1.0 if cost <= 0 else 9.0
            found[position] = cost + min(CUT_WEIGHT * opinion.surprise_at_a_cut(position), most_doubt)
    return found | {len(lattice): 0.0}


def _marked_cost(lattice: Lattice, position: int) -> float | None:
    """Of a cut that a comma or an opening word suggests."""
    if lattice.words[position - 1] in (",", ")"):
        return -0.7  # the clause before pays as much to step over the comma
    if _is_mid_phrase(lattice, position):
        return None
    return next((cost for cost, kinds in _OPENERS.items() if lattice.at(position, *kinds)), None)


def _is_mid_phrase(lattice: Lattice, position: int) -> bool:
    """After "the" or "I", before "(upstairs)", or inside "could you"."""
    at = lattice.at
    follows_a_determiner = at(position - 1, "DETERMINER", "POSSESSIVE") and not at(position - 1, "PRONOUN")
    follows_a_subject = lattice.words[position - 1] in ("i", "we", "he", "she", "they")
    if follows_a_determiner or follows_a_subject or (at(position, '"("') and at(position + 1, "storey")):
        return True
    set_phrases = (at(start, "PLEASE", "NEVER", "AVOID", "WANT") for start in range(max(position - 3, 0), position))
    return any(edge.end > position and edge.cost < 1 for edges in set_phrases for edge in edges)
