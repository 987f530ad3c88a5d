"""What a program is made of: the features of its code, and the habits of its author."""

import operator
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from grader.similarity.features import features_of
from grader.similarity.normalising import Given, Normalised, given_in, normalised
from grader.similarity.normalising.trees import Statement, number_for, walk
from grader.source.parsing import STRING_OR_COMMENT
from grader.source.salvaging import TooDeepError

MOST_CHARACTERS = 60_000
SHORTEST_COMMENT = 3  # words
SHORTEST_LINE = 12  # characters
_STRING_OR_COMMENT = re.compile(STRING_OR_COMMENT)
_WORD = re.compile(r"[^\W_]+")
_LONG_WORD = re.compile(r"[A-Z][a-z]{4,19}|(?<![A-Za-z])[a-z]{5,20}")


class Traits(NamedTuple):
    code: frozenset[int]  # its features
    unused: frozenset[int]  # the shapes of the statements that do nothing
    comments: frozenset[str]
    names: frozenset[str]
    words: frozenset[str]  # from its comments, strings and names
    lines: frozenset[int]  # stand for its lines of code, exactly as they are typed


class NotComparableError(Exception):
    """The message says why."""


class Reader:
    """Reads programs, and leaves out whatever the given files hold."""

    def __init__(self, given: Sequence[str], functions: frozenset[str]) -> None:
        texts = [text for text in dict.fromkeys(given) if _can_be_read(text)]
        known = given_in(texts)
        self._given = known._replace(functions=known.functions | functions)
        # Read as if a student had written them, they match a starter whose variables were renamed.
        own = [_traits(text, normalised(text, Given(functions=known.functions))) for text in texts]
        self.of_given = merged(own)

    def normalised(self, text: str) -> Normalised:
        if len(text) > MOST_CHARACTERS:
            raise NotComparableError(f"it has more than {MOST_CHARACTERS:,} characters")
        try:
            return normalised(text, self._given)
        except TooDeepError:
            raise NotComparableError("it is nested too deeply") from None

    def traits(self, text: str) -> Traits:
        return Traits._make(map(operator.sub, _traits(text, self.normalised(text)), self.of_given))


def merged(all_traits: Sequence[Traits]) -> Traits:
    kinds: list[Any] = [[each[kind] for each in all_traits] for kind in range(len(Traits._fields))]
    return Traits._make(frozenset().union(*sets) for sets in kinds)


def _can_be_read(text: str) -> bool:
    try:
        normalised(text, Given())
    except TooDeepError:
        return False
    return True


def _traits(text: str, program: Normalised) -> Traits:
    own = [statement for statement in walk(program.body + program.unused) if not statement.given]
    lines = text.split("\n")
    typed = {lines[number - 1].strip() for statement in own for number in statement.lines}
    names = {
        name.rpartition(" ")[2].lstrip(".")
        for statement in own
        for term in statement.terms
        for name in term.variables
    }
    return Traits(
        code=frozenset().union(*features_of(program.body).values()),
        unused=frozenset(statement.shape for statement in unused_statements(program)),
        comments=frozenset(words for words, _ in comments_in(text, program.is_framed)),
        names=frozenset(name for name in names if len(name) > 3),
        words=frozenset(word.lower() for word in _LONG_WORD.findall(text)),
        lines=frozenset(number_for(line) for line in typed if len(line) >= SHORTEST_LINE),
    )


def unused_statements(program: Normalised) -> Iterator[Statement]:
    """Anyone might leave `x = 0` behind, so only those with something to them."""
    for statement in walk(program.unused):
        if not statement.given and any(term.parts for term in statement.terms):
            yield statement


def comments_in(text: str, only_indented: bool = False) -> Iterator[tuple[str, int]]:
    """The words of each line of a comment or a docstring, and the line's number."""
    number, counted = 1, 0
    for found in _STRING_OR_COMMENT.finditer(text):
        start = found.start()
        before = text[text.rfind("\n", 0, start) + 1 : start]
        is_docstring = found[0].startswith(('"""', "'''")) and not before.strip()
        if not (found[0].startswith("#") or is_docstring) or (only_indented and not before):
            continue
        number, counted = number + text.count("\n", counted, start), start
        for offset, line in enumerate(found[0].split("\n")):
            words = _WORD.findall(line.lower())
            if len(words) >= SHORTEST_COMMENT:
                yield " ".join(words), number + offset
