"""A program's imports: which to load before its clock starts, and which it never uses."""

import ast
import symtable
from collections.abc import Collection, Iterable, Iterator, Sequence

from grader.source.parsing import PROGRAM_FILE
from grader.source.statements import bound_names

# What pytest imports as it starts. A warm server then does so once for a whole class.
PYTEST_MODULES = frozenset(
    """
    pytest pytest_timeout doctest pdb unittest unittest.mock _pytest.helpconfig _pytest.setuponly
    _pytest.setupplan _pytest.unittest _pytest.unraisableexception _pytest.threadexception
    _pytest.warnings _pytest._argcomplete
    """.split()  # noqa: SIM905
)
# Loaded outside the sandbox, so only modules known to do nothing on import belong here.
_PRELOADABLE = PYTEST_MODULES | frozenset(
    """
    abc array asyncio bisect collections copy ctypes dataclasses datetime decimal doctest enum
    fractions functools heapq io itertools json logging math matplotlib matplotlib.pyplot numpy
    operator pandas pathlib pprint pytest queue random re scipy statistics string subprocess
    textwrap threading typing unittest PIL PIL.Image matplotlib.pylab networkx pylab scipy.integrate
    scipy.interpolate scipy.linalg scipy.optimize scipy.signal scipy.stats seaborn sklearn
    sklearn.cluster sklearn.linear_model sklearn.metrics sklearn.model_selection sympy turtle
    """.split()  # noqa: SIM905
)
# What makes pandas import matplotlib.
_PLOTTING = frozenset({"plot", "hist", "boxplot", "plotting"})
# Most programs that import anything import one of these, and they can share one warm server.
USUAL_MODULES = frozenset(
    {"collections", "copy", "functools", "itertools", "math", "operator", "re", "string"}
)
# These work on some systems, or in some versions of Python, and not in others.
_NOT_EVERYWHERE = frozenset(
    """
    antigravity asyncio.unix_events asyncio.windows_events audioop cgi cgitb crypt curses distutils
    fcntl grp idlelib imp lib2to3 msilib msvcrt nis nntplib nt posix pty pwd readline resource
    telnetlib termios test tkinter tty turtle turtledemo winreg winsound
    """.split()  # noqa: SIM905
)
# A student may well have these, so if this machine lacks one, that is no fault of the program.
KNOWN_LIBRARIES = frozenset(
    """
    PIL bs4 colorama cv2 dateutil emoji inflect matplotlib networkx nltk numpy pandas pip
    pkg_resources pyfiglet pygame pylab pyparsing pytest pytz requests rich scipy seaborn
    setuptools sklearn sqlalchemy sympy tabulate termcolor tqdm
    """.split()  # noqa: SIM905
)


def modules_of(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module or ""] if isinstance(node, ast.ImportFrom) else []


def imported(nodes: Iterable[ast.AST]) -> frozenset[str]:
    """Each module that is imported anywhere, and the package that holds it."""
    names = {name for node in nodes for name in modules_of(node)}
    return frozenset(names | {name.partition(".")[0] for name in names})


def preloadable(
    modules: Collection[str], may_hide_imports: bool, attributes: Iterable[str] = ()
) -> tuple[str, ...]:
    """A source of random numbers has to be there before the program starts, to be seeded."""
    wanted = set(_PRELOADABLE.intersection(modules))
    if wanted & {"matplotlib", "pylab", "seaborn"} or (
        "pandas" in wanted and not _PLOTTING.isdisjoint(attributes)
    ):
        wanted.add("matplotlib.pyplot")
    if may_hide_imports or not {"secrets", "statistics", "uuid"}.isdisjoint(modules):
        wanted.add("random")
    if wanted & {"numpy", "pandas", "scipy"}:
        wanted |= {"numpy.random", "random"}
    return tuple(sorted(wanted | USUAL_MODULES)) if wanted else ()


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    top = table.get_type() == "module"
    for symbol in table.get_symbols():
        if symbol.is_referenced() and (top or not (symbol.is_local() or symbol.is_free())):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _globals_read(child)


def unused_imports(
    statements: Sequence[ast.stmt], text: str, own_modules: Collection[str]
) -> list[ast.stmt]:
    """Editors add these without the student noticing."""
    safe = {"__future__", *own_modules}
    doubtful = [s for s in statements if modules_of(s) and safe.isdisjoint(modules_of(s))]
    if not doubtful:
        return []
    used = {"*", *_globals_read(symtable.symtable(text, PROGRAM_FILE, "exec"))}
    # An import that was lifted out of `main()` was a local name there.
    used |= {name for s in doubtful if s.col_offset for name in bound_names(s)}
    if used & {"eval", "exec", "globals"}:
        return []
    return [statement for statement in doubtful if not bound_names(statement) & used]


def works_somewhere(statement: ast.stmt) -> bool:
    """Whether the import may well work on the student's own computer."""
    known = KNOWN_LIBRARIES | _NOT_EVERYWHERE
    return any(name in known or name.partition(".")[0] in known for name in modules_of(statement))
