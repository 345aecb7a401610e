"""The Names and Phrasings banks, as they speak during one turn."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from backend.agents.lessons import tidying
from backend.agents.lessons.recall import Recall
from backend.agents.lookup.abilities import Spot
from backend.agents.lookup.features import UNCHECKED
from backend.agents.rewriting import descriptions, pinned, substituted
from backend.agents.shared import SharedMemory
from backend.agents.survey import Survey
from backend.language.embedded import interpret
from backend.memory import cues, phrasings
from backend.memory.banks import Banks
from backend.memory.homes import Homes
from backend.messages.memory import Entry, Name, Phrasing, Word
from backend.messages.reply import Reply
from backend.messages.request import ME, Description, Fragment, Mention, Quantity, Request, Sort
from backend.messages.scene import Scene
from backend.world.nouns import plural, singular

_EXAMPLES, _EXAMPLES_AMONG = 3, 2000
_OVERRULED = "Your words fit something else, so I went by them."


class Remembering(Recall):
    def __init__(self, banks: Banks) -> None:
        self._banks, self._homes = banks, Homes(banks)
        self._numbered: set[str] = set()  # words of the message that a number follows: “staircase 2”
        self._spelt_out: list[tuple[Entry, Name]] = []  # names that the grammar cannot read, by what stands for them

    def reworded(self, message: str, survey: Survey) -> str:
        self._heed(survey.matcher.operator)
        self._numbered = {one.word for one, other in pairwise(cues.tokens(message)) if other.word.isdigit()}
        entries = self._banks.cued(cues.cues_in(message))
        if any(entry.owner and not isinstance(entry.lesson, Name) for entry in entries):
            self._heed(interpret(message, survey.vocabulary, survey.plausibility).speaker)
            entries = self._banks.cued(cues.cues_in(message))
        if changes := list(self._phrasings(entries, message, survey)):
            message = cues.spliced(message, changes)
            entries = self._banks.cued(cues.cues_in(message))
        return cues.spliced(message, list(self._words(entries, message, survey)))

    def examples(self, message: str) -> list[tuple[str, str]]:
        """By the share of an example's fixed words that the message has."""
        stems = {token.stem for token in cues.tokens(message)}

        def likeness(lesson: Phrasing) -> float:
            fixed = set(phrasings.shape(lesson.said, lesson.slots).split()) - {"…", "the", "a", "to"}
            return len(fixed & stems) / max(len(fixed), 1)

        known = [(e, e.lesson) for e in self._banks.phrasings(_EXAMPLES_AMONG) if isinstance(e.lesson, Phrasing)]
        alike = [(entry, lesson) for entry, lesson in known if self._banks.is_active(entry) and likeness(lesson)]
        shown = sorted(alike, key=lambda pair: -likeness(pair[1]))[:_EXAMPLES]
        for entry, _ in shown:
            self._banks.use(entry, "I showed that to the language model as an example.", settled=())
        return [(lesson.said, lesson.meant) for _, lesson in shown]

    def named(self, request: Request, survey: Survey) -> Request:
        self._heed(request.speaker)
        for slot, entry, name in reversed(self._names(list(descriptions(request.statements)))):
            slot = next((now for now in descriptions(request.statements) if _is_same(now, slot)), slot)
            if _is_plain(slot, name, survey) or not self._banks.applies(entry):
                continue
            if _is_overruled(slot, name, survey):
                self._banks.set_aside(entry, _OVERRULED)
            else:
                request = self._settled(request, slot, entry, name)
        return tidying.with_strays(request, survey, self._homes)

    def home(self, thing: str, verb: str) -> Spot | None:
        place = ("back" in verb or verb in ("return", "replace")) and self._homes.former(thing)
        place = place or self._homes.proper(thing)
        return Spot(*place) if place else None

    def answered(self, reply: Reply, memory: SharedMemory, survey: Survey) -> Request | None:
        """The pending request with remembered answers to its questions, and to its choices among look-alikes.

        Words that fit several things, such as "the sofa", are settled only here, so the rest of the request goes first.
        """
        things = self._banks.scene.things
        offered = {p.slot: {id for o in p.options for id in o.ids} for p in memory.points if p.slot and not p.objects}
        for binding in memory.bindings if reply.plan else ():
            for choice in reply.assumptions:
                if binding.ids == (choice.chosen,) and choice.chosen in things and not memory.preferred:
                    beside = self._banks.scene.children(things[choice.chosen].parent)
                    offered[binding.description] = set(choice.alternatives).intersection(beside)
        request = memory.request
        for slot, entry, name in self._names(list(offered)):
            if request and offered[slot] >= set(name.entities) and self._banks.applies(entry):
                request = self._settled(request, slot, entry, name)
        if request:
            request = tidying.once_settled(request, memory, survey, self._homes)
        return None if request == memory.request else request

    def _heed(self, speaker: str) -> None:
        """After "This is Casey", the personal entries of whoever is signed in do not apply."""
        if speaker and not self._banks.is_for(speaker):
            self._banks.operator = ""

    def _names(self, slots: list[Description]) -> list[tuple[Description, Entry, Name]]:
        """A name stands for a whole description, or for its head: "my mug on the desk". The longest counts."""
        spoken = {slot: cues.bare(slot.words) for slot in slots if not slot.parts}
        spoken = {slot: words for slot, words in spoken.items() if words and words[-1].word not in self._numbered}
        heads = {cues.cue(words[: n + 1]) for words in spoken.values() for n in range(len(words[: cues.LONGEST]))}
        names = [(e, e.lesson) for e in (self._banks.cued(heads) if heads else ()) if isinstance(e.lesson, Name)]
        names, found = names + self._spelt_out, []
        for slot, words in spoken.items():
            fitting = [(entry, name) for entry, name in names if _is_head(cues.bare(name.phrase), words, slot)]
            longest = max((len(cues.bare(name.phrase)) for _, name in fitting), default=0)
            found += [(slot, entry, name) for entry, name in fitting if len(cues.bare(name.phrase)) == longest]
        return found

    def _settled(self, request: Request, slot: Description, entry: Entry, name: Name) -> Request:
        self._banks.use(entry, settled=name.entities)
        typed = cues.spelling(cues.tokens(name.phrase))
        notes = tuple(note for note in request.notes if not any(f"“{word}”" in note.casefold() for word in typed))
        return replace(substituted(request, slot, _meaning(slot, name, self._banks.scene)), notes=notes)

    def _phrasings(self, entries: list[Entry], message: str, survey: Survey) -> Iterator[tuple[int, int, str]]:
        """Where several fit one clause, the one with most fixed words."""
        known = [(entry, entry.lesson) for entry in entries if isinstance(entry.lesson, Phrasing)]
        taken: set[int] = set()
        for entry, lesson in sorted(known, key=lambda e: -len(phrasings.shape(e[1].said, e[1].slots))):
            for start, end, meant in phrasings.rewordings(lesson, message, lambda words: _describes(words, survey)):
                if taken.isdisjoint(range(start, end)) and self._banks.applies(entry):
                    taken.update(range(start, end))
                    self._banks.use(entry, settled=())
                    yield start, end, meant

    def _words(self, entries: list[Entry], message: str, survey: Survey) -> Iterator[tuple[int, int, str]]:
        words = cues.tokens(message)
        for entry in entries:
            if isinstance(lesson := entry.lesson, Word) and not is_a_category(lesson.word, survey.scene):
                for found in cues.occurrences(cues.bare(lesson.word), words):
                    if not _is_part_of_a_noun(found[0], found[-1], words, survey) and self._banks.applies(entry):
                        self._banks.use(entry, settled=())
                        is_plural = singular(found[-1].word) != found[-1].word
                        yield found[0].start, found[-1].end, plural(lesson.category) if is_plural else lesson.category
            elif isinstance(lesson, Name):
                yield from self._spelt(entry, lesson, words, survey)

    def _spelt(self, entry: Entry, name: Name, words: list[cues.Token], survey: Survey) -> list[tuple[int, int, str]]:
        phrase = cues.bare(name.phrase)
        found = [each for each in cues.occurrences(phrase, words) if cues.spelling(each) == cues.spelling(phrase)]
        if not found or _is_readable(name, survey) or not self._banks.applies(entry):
            return []
        plain = " and ".join(map(survey.names.of, name.entities))
        self._banks.use(entry, settled=())
        self._spelt_out.append((entry, Name(plain, name.entities)))
        return [(cues.with_article(each[0], words).start, each[-1].end, plain) for each in found]


def is_a_category(noun: str, scene: Scene) -> bool:
    """Whether the building itself has things or rooms that are called so."""
    forms = noun.casefold(), singular(noun.casefold())
    return any(form in scene.by_category or form in scene.spaces_by_category for form in forms)


def _describes(words: str, survey: Survey) -> bool:
    said = interpret(words, survey.vocabulary, survey.plausibility, is_answer=True)
    if len(said.statements) != 1 or said.unclear or said.background or said.signals:
        return words.casefold() in ("it", "them", "me", "here", "there")
    (only,) = said.statements
    is_bare = isinstance(only, Fragment) and not (only.excludes or only.corrects or only.link)
    return is_bare or (isinstance(only, Mention) and only.claim is None)


def _is_readable(name: Name, survey: Survey) -> bool:
    """Whether the grammar takes it for one description, as it does "my room" and not "Mission Control"."""
    is_a_thing = name.entities[0] in survey.scene.things
    probe = f"Take {name.phrase} there" if is_a_thing else f"Take it to {name.phrase}"
    said, wanted = interpret(probe, survey.vocabulary, survey.plausibility), cues.spelling(cues.bare(name.phrase))
    slots = (slot for slot in descriptions(said.statements) if not slot.parts)
    return not said.unclear and any(cues.spelling(cues.bare(slot.words)) == wanted for slot in slots)


def _is_part_of_a_noun(first: cues.Token, last: cues.Token, words: list[cues.Token], survey: Survey) -> bool:
    """With "pad" for a tablet, a mouse pad is still a mouse pad."""
    start, end = words.index(first), words.index(last) + 1
    longer = {(max(start - 1, 0), end), (start, min(end + 1, len(words)))} - {(start, end)}
    return any(any(survey.vocabulary.nouns(cues.spelling(words[a:b]))) for a, b in longer)


def _is_same(one: Description, other: Description) -> bool:
    return (one.at, one.words) == (other.at, other.words)


def _is_head(phrase: list[cues.Token], words: list[cues.Token], slot: Description) -> bool:
    if cues.spelling(phrase) != cues.spelling(words[: len(phrase)]):
        return False
    if len(words) == len(phrase):
        return True
    rest = words[len(phrase) :]
    places = [cues.tokens(relation.other.words) for relation in slot.relations]
    return any(0 < len(place) < len(rest) for place in places) and rest[0].word not in slot.noun.split()


def _meaning(slot: Description, name: Name, scene: Scene) -> Description:
    first, several = name.entities[0], len(name.entities) > 1
    sort = Sort.THING if first in scene.things else Sort.SPACE if first in scene.spaces else Sort.PORTAL
    return replace(pinned(slot, name.entities, Quantity.ALL if several else Quantity.THE), sort=sort, plural=several)


def _is_plain(slot: Description, name: Name, survey: Survey) -> bool:
    """Whether the words, taken at face value, already take in what the name means."""
    if slot.owner == ME or slot.private or slot.quantity not in (Quantity.THE, Quantity.BARE):
        return False
    fits, best = survey.matcher.find(slot), survey.matcher.best(slot)
    return all(id in best and fits[id] < UNCHECKED for id in name.entities)


def _is_overruled(slot: Description, name: Name, survey: Survey) -> bool:
    """The instruction wins where it places the thing elsewhere, or where it plainly names something else."""
    if len(cues.bare(slot.words)) > len(cues.bare(name.phrase)):
        located = Description(sort=slot.sort, ids=name.entities, relations=slot.relations, excepting=slot.excepting)
        return not survey.matcher.find(located)
    is_literal = bool(slot.ids) or is_a_category(slot.noun, survey.scene)
    is_certain = is_literal and any(fit < UNCHECKED for fit in survey.matcher.find(slot).values())
    return is_certain and slot.owner != ME and survey.lenient.find(slot).keys().isdisjoint(name.entities)
