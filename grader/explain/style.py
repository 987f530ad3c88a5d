"""A linter's findings, in words that a beginner can act on."""

from grader.findings import Finding
from grader.source.linting import Lint

# For each code: a title, and what to do. Any other is told in the linter's own words.
_WORDS = {
    "F401": ("An import is never used", "Nothing uses {name}. Remove it from this import."),
    "F402": ("A loop hides an import", "Give the loop's variable another name than {name}."),
    "F403": ("An import takes everything", "Name what you need from {name}, in the place of *."),
    "F541": ("An f-string has no braces", "Take the f off, or put a value in braces."),
    "F601": ("A dict repeats a key", "Only the last value for {name} is kept. Remove the others."),
    "F632": ("Values are compared with is", "Compare a number or a text with == or !=."),
    "F811": ("A name is defined again", "This replaces an earlier {name} that was never used."),
    "F821": ("A name is not defined", "Nothing defines {name}. Check its spelling."),
    "F841": (
        "A variable is never used",
        "{name} gets a value that is never read. Use or remove it.",
    ),
    "E111": ("An indent is not four spaces", "Indent each level by four spaces."),
    "E201": ("A space follows a bracket", "Remove the space after the opening bracket."),
    "E202": ("A space comes before a bracket", "Remove the space before the closing bracket."),
    "E211": ("A space comes before a bracket", "Write f(x) and not f (x)."),
    "E225": ("An operator has no spaces", "Put a space on each side of it, as in x = 1 or a < b."),
    "E231": ("A comma or colon has no space", "Put a space after it, as in f(a, b)."),
    "E302": ("A definition needs more room", "Leave two blank lines above this one."),
    "E401": ("Several imports share a line", "Give each module an import line of its own."),
    "E402": ("An import is not at the top", "Move it above the rest of the code."),
    "E501": ("A line is too long", "Split it, so that no line has over {length} characters."),
    "E701": ("A statement follows a colon", "Move what follows the colon to a line of its own."),
    "E702": ("A semicolon joins two statements", "Give each statement a line of its own."),
    "E703": ("A line ends in a semicolon", "Python needs none. Remove it."),
    "E711": ("None is compared with == or !=", "Write `is None` or `is not None`."),
    "E712": ("A test compares with True or False", "Write `if done:` or `if not done:`."),
    "E722": ("An except catches everything", "Name the error, as in `except ValueError:`."),
    "E741": ("A name looks like a digit", "l, I and O look like 1 and 0. Choose a longer name."),
    "W291": ("A line ends in spaces", "Remove the spaces at the end of this line."),
}


def style_finding(lint: Lint, line_length: int) -> Finding:
    if lint.code in _WORDS:
        title, advice = _WORDS[lint.code]
        message = advice.format(name=lint.name, length=line_length)
    else:
        title, message = "A rule of style is broken", f"{lint.said[:1].upper()}{lint.said[1:]}."
    return Finding("style", f"{title} ({lint.code})", message, line=lint.line)
