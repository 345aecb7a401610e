"""The scene query tool: what a phrase names, within a scope, and what to try when nothing fits."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from msgspec import Struct
from rapidfuzz import fuzz, process

from backend.messages.errors import NotFound
from backend.messages.scene import PortalKind, Scene
from backend.models import embeddings
from backend.world.appearance import Appearance, split_appearance
from backend.world.model import World
from backend.world.naming import Names
from backend.world.taxonomy import Match, taxonomy

MAX_SUGGESTIONS = 3
MIN_SPELLING = 80  # of 100
MIN_SIMILARITY = 0.45  # cosine; unrelated household words reach 0.4
_SHOWN = 3
_ARTICLES = ("the", "a", "an", "any", "some")


class SearchResult(Struct, frozen=True):
    matches: tuple[str, ...]  # the ids within the scope, best fit first
    widened: tuple[str, ...] = ()  # if there are none: those in the narrowest wider scope that has any
    hints: tuple[str, ...] = ()  # sentences for whoever asked
    suggestions: tuple[str, ...] = ()  # if the building has none: categories that may have been meant


class _Scope(NamedTuple):
    container: str | None = None
    space: str | None = None
    storey: str | None = None

    def covers(self, scene: Scene, id: str) -> bool:
        places = scene.portals[id].spaces if id in scene.portals else (scene.place_of(id),)
        return (
            (self.container is None or (id in scene.things and any(h.id == self.container for h in scene.holders(id))))
            and (self.space is None or self.space in places)
            and (self.storey is None or any(scene.storey_of(place) == self.storey for place in places))
        )

    def wider(self, scene: Scene) -> Iterator["_Scope"]:
        """From a container to its room, its storey and the building."""
        space = self.space or (self.container and scene.place_of(self.container))
        if self.container or (space and self.storey):
            yield _Scope(space=space)
        if space:
            yield _Scope(storey=self.storey or scene.storey_of(space))
        yield _Scope()


def semantic_search(
    world: World, phrase: str, *, space: str | None = None, storey: str | None = None, container: str | None = None
) -> SearchResult:
    """The things, rooms or portals that a phrase such as "cups" or "Sam's white mug" names. The filters are ids.

    The taxonomy decides what matches. Spelling and embeddings only suggest, and only when nothing does.
    """
    scene, scope = world.scene, _Scope(container, space, storey)
    _require_known(scene, scope)
    phrase = _bare(phrase)
    fits = _fits(scene, phrase)
    if not fits:
        return _absent(scene, phrase)
    if matches := _best(scene, fits, scope):
        loose = (f"Nothing is called '{phrase}' exactly; these are often called that.",)
        return SearchResult(matches, hints=loose if fits[matches[0]] is Match.RELATED else ())
    widened = next(found for wider in scope.wider(scene) if (found := _best(scene, fits, wider)))
    return SearchResult((), widened, _elsewhere(scene, phrase, scope, widened))


def _require_known(scene: Scene, scope: _Scope) -> None:
    known: dict[str, Container[str]] = {"container": scene.things, "space": scene.spaces, "storey": scene.storeys}
    for kind, id in scope._asdict().items():
        if id is not None and id not in known[kind]:
            raise NotFound(f"The scene has no {kind} with the id {id!r}.")


def _bare(phrase: str) -> str:
    words = phrase.split()
    return " ".join(words[1:] if len(words) > 1 and words[0].lower() in _ARTICLES else words)


def _fits(scene: Scene, phrase: str) -> dict[str, Match]:
    """An "orange juice" is a category before it is a juice that is orange."""
    found: dict[str, Match] = {}
    for wanted, noun in split_appearance(phrase):
        for id, fit in _named(scene, noun):
            if fit < found.get(id, len(Match)) and (not any(wanted) or _looks_so(scene, id, wanted)):
                found[id] = fit
        if any(fit < Match.RELATED for fit in found.values()):
            break
    return found


def _named(scene: Scene, noun: str) -> Iterator[tuple[str, Match]]:
    """Where a word names both a thing and a room, as "toilet" does, the closer sense wins."""
    indexes = ((scene.by_category, False), (scene.spaces_by_category, True))
    senses = [(index, taxonomy().match(noun, index, room)) for index, room in indexes]
    closest = min((fit for _, fits in senses for fit in fits.values()), default=None)
    for index, fits in senses:
        if closest in fits.values():
            yield from ((id, fit) for category, fit in fits.items() for id in index[category])
    kinds = taxonomy().match(noun, [kind.lower() for kind in PortalKind])
    if kinds := {kind: fit for kind, fit in kinds.items() if fit <= Match.SYNONYM}:
        yield from ((p.id, kinds[p.kind.lower()]) for p in scene.portals.values() if p.kind.lower() in kinds)
    yield from ((id, Match.SAME) for id in scene.by_label.get(noun.lower(), ()))


def _looks_so(scene: Scene, id: str, wanted: Appearance) -> bool:
    if thing := scene.things.get(id):
        return wanted.fits(Appearance(thing.owner, thing.colour, thing.material))
    return id in scene.spaces and wanted.fits(Appearance(scene.spaces[id].owner, "", ""))


def _best(scene: Scene, fits: dict[str, Match], scope: _Scope) -> tuple[str, ...]:
    """What is only loosely called so counts where nothing is properly called so."""
    covered = sorted((id for id in fits if scope.covers(scene, id)), key=fits.__getitem__)
    return tuple(id for id in covered if fits[id] < Match.RELATED) or tuple(covered)


def _elsewhere(scene: Scene, phrase: str, scope: _Scope, widened: tuple[str, ...]) -> tuple[str, ...]:
    names = Names(scene)
    where = [f"{word} {names.of(id)}" for word, id in zip(("in or on", "in", "on"), scope, strict=True) if id]
    more = f"; and {len(widened) - _SHOWN:,} more" if len(widened) > _SHOWN else ""
    return (
        f"Nothing {' '.join(where)} matches '{phrase}'.",
        f"Found elsewhere: {'; '.join(map(names.full, widened[:_SHOWN]))}{more}.",
    )


def _absent(scene: Scene, phrase: str) -> SearchResult:
    *_, (wanted, noun) = split_appearance(phrase)
    hint = f"Nothing in the building matches '{phrase}'."
    if any(wanted) and (others := _best(scene, _fits(scene, noun), _Scope())):
        names = Names(scene)
        return SearchResult((), (), (hint, f"Others of that kind: {'; '.join(map(names.full, others[:_SHOWN]))}."))
    suggestions = tuple(_suggestions(noun, [*scene.by_category, *scene.spaces_by_category])[:MAX_SUGGESTIONS])
    similar = (f"The nearest that it has: {', '.join(suggestions)}.",) if suggestions else ()
    return SearchResult((), (), (hint, *similar), suggestions)


def _suggestions(noun: str, categories: list[str]) -> list[str]:
    """Kin for a word that the taxonomy knows; else other spellings; else words of similar meaning."""
    if concept := taxonomy().classify(noun):
        kin = (taxonomy().match(name, categories, concept.is_room) for name in (concept.name, *concept.broader))
        return list(dict.fromkeys(category for found in kin for category in found))
    if spelt := process.extract(noun.lower(), categories, scorer=fuzz.ratio, score_cutoff=MIN_SPELLING):
        return [category for category, _, _ in spelt]
    similar = embeddings.nearest(noun, categories, MAX_SUGGESTIONS) if noun else []
    return [category for category, similarity in similar if similarity >= MIN_SIMILARITY]
