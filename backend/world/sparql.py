"""SPARQL queries with plain values for answers, and the guards around an operator's own."""

import re
import resource
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import Struct
from pyoxigraph import Literal, NamedNode, QueryBoolean, QuerySolutions, RdfFormat, Store, Variable

from backend.jobs.interface import Executor, JobFailed, Report
from backend.messages.errors import InputError
from backend.world.terms import PREFIXES, XSD, entity_iri, local_name

MAX_CHARACTERS = 10_000
MAX_ROWS = 1_000
MAX_BYTES = 2**30
_UPDATE = re.compile(r"\b(INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|COPY|MOVE|ADD)\b", re.IGNORECASE)

Value = str | bool | int | float | None


class Answer(Struct, frozen=True):
    """A table. Entities appear as their ids; ASK gives one cell, CONSTRUCT and DESCRIBE three columns."""

    columns: tuple[str, ...]
    rows: tuple[tuple[Value, ...], ...]
    truncated: bool = False


def evaluate(store: Store, sparql: str, entities: Mapping[str, str], limit: int | None = None) -> Answer:
    """The result is read to its end here, because another thread may not touch it."""
    bound: dict[Variable, Any] = {Variable(name): NamedNode(entity_iri(id)) for name, id in entities.items()}
    union = not _picks_graphs(sparql)  # the union would override FROM
    result = store.query(sparql, prefixes=PREFIXES, use_default_graph_as_union=union, substitutions=bound)
    if isinstance(result, QueryBoolean):
        return Answer(("answer",), ((bool(result),),))
    columns = ("subject", "predicate", "object")
    if isinstance(result, QuerySolutions):
        return _table(tuple(variable.value for variable in result.variables), result, limit)
    return _table(columns, result, limit)


def evaluate_guarded(nquads: bytes, sparql: str, executor: Executor, seconds: float) -> Answer:
    """In a worker process, since nothing but killing it stops an Oxigraph query."""
    if not sparql.strip():
        raise InputError("The query is empty.")
    if len(sparql) > MAX_CHARACTERS:
        raise InputError(f"The query has {len(sparql):,} characters; the limit is {MAX_CHARACTERS:,}.")
    try:
        answer = executor.submit(_work, nquads, sparql, seconds=seconds).result()
    except JobFailed as error:
        limits = f"{seconds:g} s and {MAX_BYTES // 2**30} GB of memory"
        raise InputError(f"The query did not finish within {limits}. {error} Narrow it, or add a LIMIT.") from error
    if isinstance(answer, str):
        raise InputError(answer)
    return answer


def _work(report: Report, nquads: bytes, sparql: str) -> Answer | str:
    with _bounded_memory():
        if refusal := _refusal(sparql):
            return refusal
        store = Store()
        store.load(nquads, RdfFormat.N_QUADS, lenient=True)
        try:
            return evaluate(store, sparql, {}, MAX_ROWS)
        except (SyntaxError, RuntimeError) as error:
            return f"The query cannot be answered: {error}"


def _parse_without(keyword: str, sparql: str) -> None:
    """Raise SyntaxError if the query is invalid or uses the keyword.

    With the keyword's letters replaced, a query still parses if they stood only in strings, names or comments.
    So Oxigraph's own parser decides, and no second reading of SPARQL can disagree with it.
    """
    stand_in = "".join(secrets.choice("ghjkmpqvwxyz") for _ in keyword)  # unguessable, or it could be a prefix
    Store().query(re.sub(keyword, stand_in, sparql, flags=re.IGNORECASE), prefixes=PREFIXES)


def _picks_graphs(sparql: str) -> bool:
    try:
        if "from" in sparql.lower():
            _parse_without("from", sparql)
    except SyntaxError:
        return True
    return False


def _refusal(sparql: str) -> str | None:
    try:
        _parse_without("service", sparql)
    except SyntaxError as error:
        if re.search(r"(?i)\bservice\s*(silent|<|\?|\w*:)", sparql):
            return "SERVICE is not allowed: a query reads this scene and nothing else."
        if (update := _UPDATE.search(sparql)) and not re.search(r"(?i)\b(select|ask|construct|describe)\b", sparql):
            return f"{update[0].upper()} is not allowed: queries only read. Use SELECT, ASK, CONSTRUCT or DESCRIBE."
        return f"The query is not valid SPARQL: {_brief(str(error))}"
    except RuntimeError as error:
        return f"The query cannot be answered: {error}"
    return None


def _brief(message: str) -> str:
    """The parser lists every token that could have come next; the place is what helps."""
    place = re.match(r"error at (\d+):(\d+): (.*)", message, re.DOTALL)
    if not place:
        return message
    return f"line {place[1]}, column {place[2]}" + (f": {place[3]}." if len(place[3]) < 80 else ".")


@contextmanager
def _bounded_memory() -> Iterator[None]:
    """A join of everything with everything fills memory sooner than it runs out of time. Linux only."""
    statm = Path("/proc/self/statm")
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if statm.exists() and soft == resource.RLIM_INFINITY:
        used = int(statm.read_text().split()[5]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_DATA, (used + MAX_BYTES, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


def _table(columns: tuple[str, ...], rows: Iterable[Iterable[object]], limit: int | None) -> Answer:
    found = tuple(tuple(map(_plain, row)) for row in islice(rows, None if limit is None else limit + 1))
    return Answer(columns, found[:limit], truncated=limit is not None and len(found) > limit)


def _plain(term: object) -> Value:
    if isinstance(term, NamedNode):
        return local_name(term.value) if term.value.startswith(tuple(PREFIXES.values())) else term.value
    if not isinstance(term, Literal):
        return None if term is None else str(term)
    try:
        match term.datatype.value.removeprefix(XSD):
            case "boolean":
                return term.value == "true"
            case "integer":
                return int(term.value)
            case "decimal" | "double" | "float":
                return float(term.value)
    except ValueError:
        pass  # a query may write an ill-typed literal of its own
    return term.value
