"""Hiding who wrote a program, so that its reader is not swayed. It is no guard of a secret."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise

from grader.report.listing import TOKEN

_HIDDEN = "[name]"
_REMARKS = ("#", '"""', "'''")
_MOST_WORDS = 5  # of one name
_ADDRESS = r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+"
# Six digits or more, perhaps in groups. The digits of a fraction are no one's number.
_NUMBER = r"(?<!\d\.)(?:[^\W\d_]{0,4}\d{6,}|\d{2,4}(?:[- ]\d{3,4}){2})[^\W\d_]?(?![^\W_])"
_TERM = re.compile(rf"(?P<address>{_ADDRESS})|(?P<number>{_NUMBER})|[^\W_]+")
_NUMBER_IN_CODE = re.compile(r"(?i:student|banner|\bid|_id)\w{0,20} *= *(\d{6,})")
_SIGNATURE = re.compile(
    r"(?:(?<!param )"
    r"\b(?i:names?|authors?|students?|partners?|by|id|netid|login|username|address) *[:=]"
    r"|\b(?i:(?:written|made|created|submitted) by)|\b[Bb]y(?= +[A-Z]))"
    r"(?! +(?i:an?|the) )([^\n,;(]{1,80})"
)


def _plain(text: str) -> str:
    """As a download may spell a name: in small letters, with no accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))


class ClassNames:
    """A student may name a partner, and a copy may keep its first author's signature."""

    def __init__(self, names: Iterable[str]):
        spelt = [list(map(_plain, _words(name))) for name in names]
        self._whole = {"".join(words) for words in spelt}
        self._parts = {word for words in spelt if words[1:] for word in words if word[2:]}

    def found_in(self, words: list[str]) -> Iterator[str]:
        """Canvas runs a name together, family name first, so the words are tried in each turn."""
        plain = list(map(_plain, words))
        for start, word in enumerate(words):
            if word.istitle() and plain[start] in self._parts:
                yield plain[start]
            for end in range(start + 2, min(start + _MOST_WORDS, len(words)) + 1):
                run = plain[start:end]
                if any("".join(run[at:] + run[:at]) in self._whole for at in range(len(run))):
                    yield from run


class Mask:
    """Finds what names the authors in their programs, and then hides it wherever it stands."""

    def __init__(
        self, names: list[str], ids: Iterable[str], programs: Iterable[str], others: ClassNames
    ):
        """`programs` may hold the files' names too, each written as a comment."""
        text = "\n".join(programs)
        prose = [each[0] for each in TOKEN.finditer(text) if each.lastgroup in ("c", "s")]
        words = _words("\n".join(prose))
        given = (term[0] for each in (*names, *ids) for term in _TERM.finditer(each))
        self._own = {_plain(each) for each in given if each[2:] or each.isalpha()}
        self._terms = {*self._own, *others.found_in(words), *_NUMBER_IN_CODE.findall(text)}
        for name in names:
            self._terms.update(_parts_of(name, words))
        for each in prose:
            self._terms.update(_plain(term[0]) for term in _TERM.finditer(each) if term["number"])
            is_remark = each.startswith(_REMARKS)
            for line in each.splitlines() if is_remark else ():
                if any(term["address"] or term["number"] for term in _TERM.finditer(line)):
                    self._terms.update(_plain(n) for n in _whole_names(line))
            for signature in _SIGNATURE.findall(each) if is_remark else ():
                if len(terms := [term[0] for term in _TERM.finditer(signature)]) <= _MOST_WORDS:
                    self._terms.update(map(_plain, terms))
        self._strings = [each for each in prose if not each.startswith(_REMARKS)]

    def may_be_drawn(self) -> bool:
        """Whether a string names someone, so that a chart may too."""
        return any(self.prose(each) != each for each in self._strings)

    def prose(self, text: str) -> str:
        return _TERM.sub(lambda term: _HIDDEN if self._names_someone(term) else term[0], text)

    def code(self, text: str) -> str:
        """A student called Max can still be seen to call max()."""

        def in_code(term: re.Match[str]) -> str:
            word = term[0]
            is_usual = word.isalpha() and word.islower()
            return _HIDDEN if not is_usual and _plain(word) in self._terms and word[2:] else word

        parts, end = [], 0
        for token in TOKEN.finditer(text):
            if token.lastgroup in ("c", "s"):
                parts += [_TERM.sub(in_code, text[end : token.start()]), self.prose(token[0])]
                end = token.end()
        return "".join(parts) + _TERM.sub(in_code, text[end:])

    def _names_someone(self, term: re.Match[str]) -> bool:
        word = term[0]
        if len(word) < 3 and word.isascii() and not word.istitle():  # "do" is not Do, nor 2 an id.
            return False
        # Some scripts put no space around a name.
        runs_on = not word.isascii() and any(
            not n.isascii() and n in _plain(word) for n in self._own
        )
        pieces = map(_plain, (word, *(each for each in _words(word) if each[2:])))
        return bool(term["address"]) or runs_on or not self._terms.isdisjoint(pieces)


def _parts_of(name: str, words: list[str]) -> Iterator[str]:
    """The words that begin or end a name which was run together."""
    whole, present = _plain(name), set(map(_plain, words))
    for word in words if name.isalpha() else ():
        part = _plain(word)
        for rest in {whole.removeprefix(part), whole.removesuffix(part)} - {whole}:
            if part[1:] and (rest in present or (word.istitle() and part[2:])):
                yield part
        if len(part) == len(whole) and part in whole * 2:
            yield part


def _whole_names(line: str) -> Iterator[str]:
    """Beside an address or a number, capitalised words in a row are taken for a name."""
    for one, other in pairwise(_words(line)):
        if one.istitle() and other.istitle():
            yield from (one, other)
