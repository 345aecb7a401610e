import socket

import pytest

from backend.jobs.local import LocalExecutor
from backend.messages.change import Change, Fact
from backend.messages.errors import InputError
from backend.world.facts import facts_of
from backend.world.model import World
from backend.world.sparql import MAX_ROWS, Answer
from tests.world.cottage import cottage


@pytest.fixture(scope="module")
def executor():
    executor = LocalExecutor(1)
    yield executor
    executor.close()


@pytest.fixture
def world():
    return World(facts_of(cottage()))


@pytest.fixture
def query(world, executor):
    return lambda sparql, seconds=60: world.query(sparql, executor, seconds)


def test_answers_are_plain_values(query):
    assert query(
        "SELECT ?x ?open ?owner (1 + 1 AS ?n) (1 / 2 AS ?half) { ?x :isOpen ?open OPTIONAL { ?x :owner ?owner } }"
    ) == Answer(("x", "open", "owner", "n", "half"), (("fridge", False, None, 2, 0.5),))
    assert query("ASK { id:spoon :isWithin id:table }").rows == ((True,),)
    assert query("CONSTRUCT WHERE { ?r :carries ?x }").rows == (("robot", "carries", "book"),)


def test_a_query_sees_the_latest_tell_and_may_mention_a_service(world, query):
    sparql = 'SELECT ?service { ?service :label "tea service" } # SERVICE <x> {}'
    assert query(sparql).rows == ()
    world.tell(Change(frozenset({Fact("tray", "label", "tea service")})))
    assert query(sparql) == Answer(("service",), (("tray",),))


def test_a_long_answer_is_cut_and_says_so(query):
    answer = query("SELECT * { ?a ?b ?c . ?d ?e ?f }")
    assert (len(answer.rows), answer.truncated) == (MAX_ROWS, True)


def test_a_slow_query_is_stopped_and_the_next_is_answered(query):
    with pytest.raises(InputError, match="time limit"):
        query("SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l . ?m ?o ?p }", seconds=0.5)
    assert query("ASK {}").rows == ((True,),)


@pytest.mark.parametrize(
    ("sparql", "message"),
    [
        (" ", "empty"),
        ("#" * 10_001, "limit is 10,000"),
        ("SELECT *\nWHERE { ?a ?b }", "line 2"),
        ("DELETE WHERE { ?s ?p ?o }", "DELETE is not allowed"),
        ("SELECT (:nothing(1) AS ?x) {}", "cannot be answered"),
    ],
    ids=["empty", "long", "syntax", "update", "function"],
)
def test_a_bad_query_is_refused_with_the_cause(query, sparql, message):
    with pytest.raises(InputError, match=message):
        query(sparql)


@pytest.mark.parametrize(
    ("sparql", "message"),
    [
        ("SELECT * { SERVICE <URL> { ?s ?p ?o } }", "SERVICE is not allowed"),
        ("ASK { service silent<URL>{} }", "SERVICE is not allowed"),
        ("PREFIX p: <URL> ASK { FILTER EXISTS { SERVICE p: {} } }", "SERVICE is not allowed"),
        ("ASK { \\u0053ERVICE <URL> {} }", "not valid SPARQL"),
        ("LOAD <URL>", "LOAD is not allowed"),
        ("SELECT * FROM <URL> { ?s ?p ?o }", None),
    ],
)
def test_no_query_reaches_the_network(query, sparql, message):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        sparql = sparql.replace("URL", f"http://127.0.0.1:{listener.getsockname()[1]}/")
        if message:
            with pytest.raises(InputError, match=message):
                query(sparql)
        else:
            assert query(sparql).rows == ()
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
