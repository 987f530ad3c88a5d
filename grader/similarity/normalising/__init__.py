"""Rewrites a program so that two spellings of the same code come out the same.

The result is for comparing and is never run, so a rewrite need not keep every detail of meaning.
"""

from collections.abc import Iterable
from typing import NamedTuple

from grader.similarity.normalising.inlining import inline_variables
from grader.similarity.normalising.liveness import has_fixed_test, remove_unused
from grader.similarity.normalising.loops import fold_indexes, fold_whiles
from grader.similarity.normalising.statements import translated
from grader.similarity.normalising.tidying import tidied
from grader.similarity.normalising.trees import DEFINITIONS, Statement, subterms, walk
from grader.source.salvaging import TooDeepError, salvaged

MOST_ROUNDS = 5


class Given(NamedTuple):
    """What is known of the code that students did not write."""

    signatures: frozenset[int] = frozenset()  # of its statements
    functions: frozenset[str] = frozenset()  # that it defines, which may be called from outside
    # The empty functions of a starter that reads the input itself. In a program that has one, all
    # that stands outside the functions is the starter's, even if it is edited or another edition.
    framed: frozenset[str] = frozenset()


class Normalised(NamedTuple):
    body: list[Statement]
    unused: list[Statement]  # what was taken out because it does nothing
    is_framed: bool


def given_in(texts: Iterable[str]) -> Given:
    signatures: set[int] = set()
    functions: set[str] = set()
    framed: set[str] = set()
    for text in texts:
        body = translated(salvaged(text), text)
        signatures.update(statement.signature for statement in walk(body))
        defined = [statement for statement in body if statement.kind == "def"]
        functions.update(statement.terms[0].text for statement in defined)
        terms = subterms(term for statement in _outside_functions(body) for term in statement.terms)
        if any(term.label in ("input", "input()") for term in terms):
            framed.update(each.terms[0].text for each in defined if not tidied([each])[0].blocks[0])
    return Given(frozenset(signatures), frozenset(functions), frozenset(framed))


def normalised(text: str, given: Given) -> Normalised:
    """Any text can be normalised, whether it compiles or not, unless it raises TooDeepError."""
    try:
        body = translated(salvaged(text), text)
        for statement in walk(body):
            statement.given = statement.signature in given.signatures
        is_framed = any(each.kind == "def" and each.terms[0].text in given.framed for each in body)
        for statement in _outside_functions(body) if is_framed else ():
            statement.given = True
        unused = remove_unused(body, given.functions)
        fold_whiles(body)  # first, since inlining takes no account of where a counter changes
        inline_variables(body)
        if any(map(has_fixed_test, walk(body))):  # such as `if DEBUG:`, which is now `if False:`
            unused += remove_unused(body, given.functions)
            inline_variables(body)
        body = tidied(body)
        for _ in range(MOST_ROUNDS):
            if not fold_whiles(body) | fold_indexes(body):
                break
            inline_variables(body)
        return Normalised(tidied(body), unused, is_framed)
    except RecursionError as error:
        raise TooDeepError from error


def _outside_functions(body: list[Statement]) -> Iterable[Statement]:
    return walk([statement for statement in body if statement.kind not in DEFINITIONS])
