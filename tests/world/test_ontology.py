from itertools import product
from random import Random

import pytest

from backend.messages.change import Change, Fact
from backend.messages.goal import Atom
from backend.planning.domain import built_in
from backend.planning.replay import holds
from backend.world.facts import facts_of
from backend.world.model import World
from backend.world.ontology import compiled, ontology
from backend.world.reasoner import Reasoner
from backend.world.schema import KINDS, LINKS, STATED, TYPE
from tests.world.cottage import cottage, history

PREFIXES = """@prefix : <urn:x#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."""
INFERRED_BY_BOTH = {"carries", "hasPathTo", "isInSpace", "isWithin"}


def test_the_ontology_and_the_domain_use_the_same_names():
    domain, terms = built_in(), ontology()
    assert set(domain.supertypes) <= terms.classes
    assert set(domain.constants) == terms.individuals
    assert set(domain.predicates) - set(domain.derived) <= terms.properties & STATED
    assert set(domain.derived) & terms.properties == INFERRED_BY_BOTH


def test_the_ontology_and_the_domain_have_the_same_subtypes():
    domain, terms = built_in(), ontology()
    for kind, wider in product(domain.supertypes, repeat=2):
        inferred = Fact("x", TYPE, wider) in Reasoner(terms.rules, terms.classes, [Fact("x", TYPE, kind)])
        assert inferred == domain.is_a(kind, wider)


@pytest.mark.parametrize("seed", range(5))
def test_the_ontology_and_the_domain_agree_on_where_things_are(seed):
    for _, scene in list(history(cottage(), Random(seed), 60))[::12]:
        places, things = [*scene.spaces, *scene.portals], list(scene.things)
        candidates = {
            "isInSpace": product(things, places),
            "isWithin": product(things, things),
            "carries": product([scene.robot.id], things),
            "hasPathTo": product(places, places),
        }
        inferred = {fact for fact in World(facts_of(scene)).closure() if fact.predicate in INFERRED_BY_BOTH}
        derived = {Fact(a, p, b) for p, pairs in candidates.items() for a, b in pairs if holds(scene, Atom(p, (a, b)))}
        assert inferred == derived
        assert {Fact(id, "isInSpace", scene.place_of(id)) for id in things} <= inferred


def test_whatever_a_scene_can_state_is_declared():
    assert set(KINDS) <= ontology().classes
    assert STATED - {TYPE} <= ontology().properties
    assert STATED & ontology().links == LINKS | {"affords"}


def test_rules_come_from_the_axioms():
    terms = compiled(PREFIXES + ":above a owl:TransitiveProperty ; owl:inverseOf :below .")
    reasoner = Reasoner(terms.rules, terms.classes, [Fact("a", "above", "b"), Fact("c", "below", "b")])
    assert Fact("c", "below", "a") in reasoner
    lost = reasoner.apply(Change(remove=frozenset({Fact("a", "above", "b")}))).remove
    assert lost == {Fact("a", "above", "b"), Fact("a", "above", "c"), Fact("b", "below", "a"), Fact("c", "below", "a")}


@pytest.mark.parametrize(
    "axiom",
    [
        ":p a owl:FunctionalProperty .",
        ":A owl:disjointWith :B .",
        ":p owl:propertyChainAxiom (:a :b :c) .",
        ":A rdfs:subClassOf [ owl:onProperty :p ; owl:hasValue :v ] .",
        "[ owl:onProperty :p ; owl:someValuesFrom :B ] rdfs:subClassOf :A .",
    ],
)
def test_an_axiom_without_a_rule_is_not_ignored(axiom):
    with pytest.raises(ValueError, match="no rule"):
        compiled(PREFIXES + axiom)
