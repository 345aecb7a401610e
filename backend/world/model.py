"""The world model of one scene: `tell` changes what is stated, and `ask` sees it with all that follows from it."""

from collections.abc import Iterable
from threading import RLock

from msgspec import Struct
from pyoxigraph import RdfFormat, Store

from backend.jobs.interface import Executor
from backend.messages.change import Change, Fact
from backend.messages.errors import NotFound
from backend.messages.scene import Scene
from backend.world.assembly import Assembly
from backend.world.ontology import ontology
from backend.world.ordering import natural
from backend.world.reasoner import Reasoner
from backend.world.schema import AFFORDS, TYPE
from backend.world.sparql import Answer, evaluate, evaluate_guarded
from backend.world.triples import Layer, refile, store_of

_MOVING = ("Artifact", "Robot", "Hand")
_DOOR_STATES = ("doorIsOpen", "isLocked")


class Neighbourhood(Struct, frozen=True):
    """The facts about an entity, then those that point to it. A fact that is stated is not also listed as inferred."""

    stated: tuple[Fact, ...]
    inferred: tuple[Fact, ...]


class World:
    """Safe to share between threads. The closure and the triple store are built when first needed."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        """Raises `InconsistentError` if the facts make no scene."""
        self._lock = RLock()
        self._assembly = Assembly(frozenset(facts))
        self._reasoner: Reasoner | None = None
        self._store: Store | None = None
        self._dump: bytes | None = None

    @property
    def scene(self) -> Scene:
        """A snapshot, which later changes leave as it is."""
        with self._lock:
            return self._assembly.scene()

    def tell(self, change: Change) -> Change:
        """Remove facts, then add facts. Returns the part of `change` that made a difference.

        A change that would leave no consistent scene raises `InconsistentError` and changes nothing.
        """
        with self._lock:
            made = self._assembly.apply(change)
            followed = self._reasoner.apply(made) if self._reasoner else Change()
            if self._store is not None and made:
                retyped = {fact.subject for fact in made.add if fact.predicate == TYPE}
                relayered = [fact for subject in retyped for fact in self._assembly.stated.facts_about(subject)]
                for fact in {*made.add, *made.remove, *followed.add, *followed.remove, *relayered}:
                    refile(self._store, fact, self._layer(fact) if fact in self._closure() else None)
                self._dump = None
            return made

    def check(self, change: Change) -> Change:
        """What `tell` would return or raise, with nothing changed."""
        with self._lock:
            return self._assembly.check(change)

    def ask(self, sparql: str, **entities: str) -> Answer:
        """Answer one of the program's own queries. Each keyword binds a selected variable to the entity of that id."""
        with self._lock:
            return evaluate(self._triples(), sparql, entities)

    def query(self, sparql: str, executor: Executor, seconds: float = 5.0) -> Answer:
        """Answer an operator's query: read-only, of this scene alone, and limited in time, memory and rows."""
        with self._lock:
            dump = self._dump = self._dump or self._triples().dump(format=RdfFormat.N_QUADS) or b""
        return evaluate_guarded(dump, sparql, executor, seconds)

    def about(self, id: str) -> Neighbourhood:
        with self._lock:
            stated = self._assembly.stated
            if id not in stated.about:
                raise NotFound(f"The scene has nothing with the id {id!r}.")
            facts = {*stated.facts_about(id), *self._closure().around(id, ontology().links - {AFFORDS})}
            ordered = sorted(facts, key=lambda f: (f.subject != id, f.predicate, natural(f.subject), str(f.object)))
            return Neighbourhood(
                stated=tuple(fact for fact in ordered if fact in stated),
                inferred=tuple(fact for fact in ordered if fact not in stated),
            )

    def stated(self) -> frozenset[Fact]:
        with self._lock:
            return frozenset(self._assembly.stated)

    def closure(self) -> frozenset[Fact]:
        """What is stated, and all that the ontology infers from it."""
        with self._lock:
            return frozenset(self._closure().facts())

    def _closure(self) -> Reasoner:
        if self._reasoner is None:
            self._reasoner = Reasoner(ontology().rules, ontology().classes, self._assembly.stated)
        return self._reasoner

    def _triples(self) -> Store:
        if self._store is None:
            self._store = store_of((fact, self._layer(fact)) for fact in self._closure().facts())
        return self._store

    def _layer(self, fact: Fact) -> Layer:
        if fact not in self._assembly.stated:
            return Layer.INFERRED
        moving = self._assembly.stated.kind(fact.subject) in _MOVING
        return Layer.DYNAMIC if moving or fact.predicate in _DOOR_STATES else Layer.STATIC
