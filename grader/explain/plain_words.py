"""Python's commonest messages in a beginner's words."""

import re
from typing import NamedTuple

_WRONG_TYPE = "A value of the wrong type"
_NOUNS = {
    "int": "a whole number",
    "float": "a float",
    "str": "text",
    "bool": "True or False",
    "dict": "a dictionary",
    "NoneType": "None",
    **dict.fromkeys(("reversed", "list_reverseiterator"), "what reversed() gives"),
    "type": "the name of a type, and not a value of it",
    **dict.fromkeys(("function", "method", "builtin_function_or_method"), "a function itself"),
}
_FUNCTION = "function|method|builtin_function_or_method"
_OF_LISTS = "reverse|sort|append|pop|remove|insert|extend"


class Words(NamedTuple):
    title: str
    meaning: str
    hint: str | None = None


# The first pattern that fits is used. `{0}` is its first group, and `{a}` and `{b}` are types.
_PATTERNS: dict[str, Words] = {
    "TypeError: '(?P<a>type)' object is not iterable": Words(
        _WRONG_TYPE,
        "Python needs something with items here, and got {a}.",
        "A name such as list is Python's own. Check that you wrote your variable's name.",
    ),
    "TypeError: '(?P<a>\\w+)' object is not iterable": Words(
        _WRONG_TYPE, "Python needs something with items here, such as a list, and got {a}."
    ),
    "TypeError: argument of type '(?P<a>\\w+)' is not (a container or )?iterable": Words(
        _WRONG_TYPE, "What follows `in` has to have items, and here it is {a}."
    ),
    "TypeError: 'in <string>' requires string as left operand, not (?P<a>\\w+)": Words(
        _WRONG_TYPE, "`in` can only look for text inside text, and here it is given {a}."
    ),
    "TypeError: can only join an iterable": Words(
        _WRONG_TYPE, "join() needs something with items, such as a list, and what it got has none."
    ),
    "TypeError: sequence item \\d+: expected str instance, (?P<a>\\w+)": Words(
        _WRONG_TYPE,
        "join() can only join text, and one of these items is {a}.",
        "str() turns a value into text.",
    ),
    "TypeError: cannot unpack non-iterable (?P<a>\\w+) object": Words(
        _WRONG_TYPE, "Several variables are given one value, {a}, which has no items to share out."
    ),
    f"TypeError: '(?P<a>{_FUNCTION})' object is not subscriptable": Words(
        _WRONG_TYPE, "[ ] was used on {a}.", "A function is called with round brackets."
    ),
    "TypeError: '(?P<a>\\w+)' object is not subscriptable": Words(
        _WRONG_TYPE, "[ ] was used on {a}, which has no items to pick from."
    ),
    "TypeError: '(?P<a>\\w+)' object (does not|doesn't) support item": Words(
        _WRONG_TYPE, "This changes an item of {a}, which cannot be changed in place."
    ),
    "TypeError: '(?P<a>list|tuple|str|dict)' object is not callable": Words(
        _WRONG_TYPE,
        "Round brackets call a function, and what stands before them here is {a}.",
        "Use [ ] to index, and check that no variable has a function's name.",
    ),
    "TypeError: '(?P<a>\\w+)' object is not callable": Words(
        _WRONG_TYPE, "Round brackets call a function, and what stands before them here is {a}."
    ),
    "TypeError: '(?P<a>\\w+)' object cannot be interpreted as an integer": Words(
        _WRONG_TYPE,
        "A whole number is needed here, and this is {a}.",
    ),
    "TypeError: \\w+ indices must be integers.*not '?(?P<a>\\w+)": Words(
        _WRONG_TYPE, "An index has to be a whole number, and this one is {a}."
    ),
    "TypeError: \\w+ indices must be integers": Words(
        _WRONG_TYPE, "An index, or the end of a slice, has to be a whole number."
    ),
    "TypeError: object of type '(?P<a>\\w+)' has no len": Words(
        _WRONG_TYPE, "len() was given {a}, which has no length."
    ),
    'TypeError: can only concatenate (?P<a>str) \\(not "(?P<b>int|float)"': Words(
        _WRONG_TYPE,
        "+ cannot join {a} and {b}.",
        "str() turns a number into text, and int() or float() turn text into a number.",
    ),
    'TypeError: can only concatenate (?P<a>\\w+) \\(not "(?P<b>\\w+)"': Words(
        _WRONG_TYPE, "+ cannot join {a} and {b}. Both sides have to be of one type."
    ),
    "TypeError: unsupported .* for ([^ :]+).*: '(?P<a>int|float)' and '(?P<b>str)'": Words(
        _WRONG_TYPE,
        "{0} cannot combine {a} and {b}.",
        "str() turns a number into text, and int() or float() turn text into a number.",
    ),
    "TypeError: unsupported .* for ([^ :]+).*: '(?P<a>\\w+)' and '(?P<b>\\w+)'": Words(
        _WRONG_TYPE, "{0} cannot combine {a} and {b}."
    ),
    "TypeError: '(\\S+)' not supported .* of '(?P<a>\\w+)' and '(?P<b>\\w+)'": Words(
        _WRONG_TYPE, "{0} cannot compare {a} with {b}."
    ),
    "TypeError: .*unhashable type: '(?P<a>\\w+)'": Words(
        _WRONG_TYPE, "A dictionary's key, or a set's item, cannot be {a}."
    ),
    "TypeError: .*(positional arguments?|takes no arguments|keyword argument)": Words(
        "The arguments do not fit",
        "The arguments of a call do not match the function's parameters.",
    ),
    "TypeError: can't multiply sequence by non-int of type '(?P<a>\\w+)'": Words(
        _WRONG_TYPE, "* repeats text or a list only a whole number of times, and this is {a}."
    ),
    "TypeError: (__str__|__repr__) returned non-string \\(type (?P<a>\\w+)": Words(
        _WRONG_TYPE, "{0} has to return text, and it returned {a}."
    ),
    "RuntimeError: (dictionary|Set) changed size during iteration": Words(
        "A loop changes what it goes through",
        "Items were added or removed while a loop was going through them.",
    ),
    "ValueError: I/O operation on closed file": Words(
        "The file is closed",
        "A file was read or written after it had been closed.",
        "A file closes at the end of its with block, or at close().",
    ),
    "UnsupportedOperation: not (writable|readable)": Words(
        "The file is open in another mode",
        "The file was opened in a way that makes it not {0}.",
        'The second argument of open() is "r" to read, "w" to write or "a" to add.',
    ),
    f"AttributeError: '(?P<a>str|tuple)' object has no attribute '({_OF_LISTS})'": Words(
        "No such method",
        "{1}() is a method of lists, and this is {a}, which cannot be changed in place.",
        "list() makes a list of its items.",
    ),
    "AttributeError: '(?P<a>\\w+)' object has no attribute '(\\w+)'": Words(
        "No such method", "This is {a}, which has nothing called {1}."
    ),
    "AttributeError: (property '\\w+' of .* has no setter|can't set attribute)": Words(
        "A property cannot be set",
        "This gives a value to a property that has no setter.",
        "A property usually keeps its value in an attribute of another name.",
    ),
    "ValueError: .*(is not in list|x not in (list|tuple)|substring not found)": Words(
        "It is not there",
        "index() and remove() stop with an error when what they look for is not there.",
        "`in` tells whether it is there.",
    ),
    "ValueError: (max|min)\\(\\).* empty": Words(
        "Nothing to choose from", "{0}() was given no items."
    ),
    "ValueError: (invalid literal for int|could not convert string to float).*?: (.*)": Words(
        "Text that is not a number", "The text {1} cannot be turned into this kind of number."
    ),
    "ValueError: (too many|not enough) values to unpack": Words(
        "The variables do not match the values",
        "The number of variables on the left differs from the number of values.",
    ),
    "IndexError: pop ": Words("Nothing to pop", "pop() was asked for an item that is not there."),
    "FileNotFoundError: .*: ('.*')": Words(
        "A file is not there", "The program's folder has no file {0}."
    ),
}


def words_for(type_name: str, message: str) -> Words | None:
    for pattern, (title, meaning, hint) in _PATTERNS.items():
        if found := re.match(pattern, f"{type_name}: {message}"):
            types = found.groupdict()
            nouns = {
                key: _NOUNS.get(
                    name, f"a value of type {name}" if name[0].isupper() else f"a {name}"
                )
                for key, name in types.items()
            }
            return Words(title, meaning.format(*found.groups(), **nouns), hint)
    return None
