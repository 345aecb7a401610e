"""PDDL's nested lists, with the line of each part, so that a mistake in a user's file can be pointed at."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec import Struct

from backend.messages.errors import InputError

DEEPEST = 60


class Node(Struct, frozen=True):
    """A word, or a list if `word` is empty."""

    source: str
    line: int
    wording: str  # the `;;` comment on its line
    word: str = ""
    items: tuple[Node, ...] = ()

    @property
    def head(self) -> str:
        """The first word of a list. PDDL ignores case."""
        return self.items[0].word.lower() if self.items else ""

    @property
    def rest(self) -> tuple[Node, ...]:
        return self.items[1:]

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.source}, line {self.line}: {cause}.")

    def operands(self, count: int) -> tuple[Node, ...]:
        if len(self.rest) != count:
            raise self.error(f"“{self.head}” takes {count} after it, not {len(self.rest)}")
        return self.rest

    def __str__(self) -> str:
        return self.word or f"({' '.join(map(str, self.items))})"


def parse(text: str, source: str) -> list[Node]:
    openers: list[Node] = []
    lists: list[list[Node]] = [[]]
    for token in _tokens(text, source):
        if token.word == "(":
            if len(openers) == DEEPEST:
                raise token.error(f"brackets are nested more than {DEEPEST} deep")
            openers.append(token)
            lists.append([])
        elif token.word != ")":
            lists[-1].append(token)
        elif openers:
            opener, items = openers.pop(), tuple(lists.pop())
            lists[-1].append(Node(source, opener.line, opener.wording, items=items))
        else:
            raise token.error("this “)” closes nothing")
    if openers:
        raise openers[-1].error("a “(” on this line is never closed")
    return lists[0]


def typed(nodes: tuple[Node, ...]) -> Iterator[tuple[Node, Node | None]]:
    """Read `a b - t c` as a and b of type t, and c of none."""
    waiting: list[Node] = []
    remaining = iter(nodes)
    for node in remaining:
        if not node.word:
            raise node.error(f"expected a name, not {node}")
        if node.word != "-":
            waiting.append(node)
            continue
        kind = next(remaining, None)
        if kind is None or not kind.word:
            raise node.error("expected the name of one type after “-”")
        yield from ((name, kind) for name in waiting)
        waiting = []
    yield from ((name, None) for name in waiting)


def _tokens(text: str, source: str) -> Iterator[Node]:
    for number, line in enumerate(text.splitlines(), 1):
        code, _, comment = line.partition(";")
        wording = comment[1:].strip() if comment.startswith(";") else ""
        for word in re.findall(r"[()]|[^\s()]+", code):
            yield Node(source, number, wording, word)
