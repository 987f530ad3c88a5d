"""The small trees that stand for a program: statements, and the terms that they hold."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter
from zlib import crc32

VARIABLE = "variable"
ANY_ORDER = frozenset({"and", "Eq", "Is", "Add", "Mult", "BitAnd", "BitOr", "Set", "Dict"})
JUMPS = frozenset({"return", "raise", "break", "continue"})
DEFINITIONS = frozenset({"def", "class"})


@lru_cache(maxsize=4096)
def number_for(text: str) -> int:
    """Unlike the hash of a string, this is the same in every run."""
    return crc32(text.encode("utf-8", "replace"))


class Term:
    """An expression. Its `shape` leaves out the names of variables, and its `signature` does not.

    `text` is a variable's name with its scope, or a constant that is too long to be in the label.
    """

    __slots__ = ("label", "parts", "shape", "signature", "size", "text", "variables")

    def __init__(self, label: str, parts: Iterable["Term"] = (), text: str = "") -> None:
        self.label, self.text = label, text
        self.parts = tuple(sorted(parts, key=_ORDER) if label in ANY_ORDER else parts)
        self.shape = number_for(label)
        spelling = text.rpartition(" ")[2] if label == VARIABLE else text
        self.signature: int = number_for(spelling) if text else self.shape
        self.size = 1
        self.variables: tuple[str, ...] = (text,) if label == VARIABLE else ()
        for part in self.parts:
            self.shape = hash((self.shape, part.shape))
            self.signature = hash((self.signature, part.signature))
            self.size += part.size
            self.variables += part.variables


_ORDER = attrgetter("shape", "signature")


def variable(name: str) -> Term:
    return Term(VARIABLE, text=name)


def subterms(terms: Iterable[Term]) -> list[Term]:
    found = list(terms)
    for term in found:
        found += term.parts
    return found


@dataclass(slots=True, eq=False)
class Statement:
    """The first term of "assign", "for", "def" and "class" is what they bind.

    The blocks of an "if" or a loop are its body and its `else`.
    """

    kind: str
    terms: list[Term]
    lines: tuple[int, ...]  # those of a block's heading, without its body
    blocks: list[list["Statement"]] = field(default_factory=list)
    given: bool = False  # it is in the starter

    @property
    def shape(self) -> int:
        return hash((number_for(self.kind), *[term.shape for term in self.terms]))

    @property
    def signature(self) -> int:
        return hash((number_for(self.kind), *[term.signature for term in self.terms]))

    @property
    def binds(self) -> tuple[str, ...]:
        if self.kind in ("assign", "for", "def", "class") and _only_names(self.terms[0]):
            return self.terms[0].variables
        return ()

    @property
    def reads(self) -> list[str]:
        terms = self.terms[1:] if self.binds else self.terms
        return [name for term in terms for name in term.variables]


def _only_names(target: Term) -> bool:
    if target.label in ("List", "Starred"):
        return all(map(_only_names, target.parts))
    return target.label == VARIABLE


def walk(block: list[Statement]) -> Iterator[Statement]:
    waiting = block[::-1]
    while waiting:
        statement = waiting.pop()
        yield statement
        for inner in reversed(statement.blocks):
            waiting += reversed(inner)


def blocks_in(block: list[Statement]) -> list[list[Statement]]:
    """This block, and every block inside it."""
    return [block, *(inner for statement in walk(block) for inner in statement.blocks if inner)]


def jumps(block: list[Statement]) -> bool:
    """Whether the block never runs on past its end."""
    if not block:
        return False
    last = block[-1]
    return last.kind in JUMPS or (last.kind == "if" and all(map(jumps, last.blocks)))
