"""What a program uses, for `forbid` and `require`. It follows names, and is told what ran."""

import ast
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from grader.source.imports import modules_of
from grader.source.parsing import parse
from grader.source.reach import COMPREHENSIONS, Roots, Scoped, live_nodes, reached_statements
from grader.source.statements import DEFINITIONS, bound_names
from grader.source.usage import globals_used
from grader.source.wrappers import as_imported

SYNTAX: dict[str, tuple[type, ...]] = {
    "for": (ast.For, ast.AsyncFor),
    "while": (ast.While,),
    "comprehension": COMPREHENSIONS,
    "global": (ast.Global,),
    "lambda": (ast.Lambda,),
    "break": (ast.Break,),
    "continue": (ast.Continue,),
    "try": (ast.Try, getattr(ast, "TryStar", ast.Try)),
}
OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"},
    **{ast.Pow: "**", ast.MatMult: "@", ast.LShift: "<<", ast.RShift: ">>", ast.Invert: "~"},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.And: "and", ast.Or: "or"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
    **{ast.In: "in", ast.NotIn: "in", ast.Is: "is", ast.IsNot: "is", ast.Not: "not"},
}
_IMPORTERS = ("__import__", "import_module")
_BUILT_IN_TYPES = (list, str, dict, set, tuple)
BUILT_IN_METHODS = frozenset(name for kind in _BUILT_IN_TYPES for name in dir(kind))


class Breach(NamedTuple):
    rule: str
    is_forbidden: bool  # or else it is required, and absent
    line: int | None = None
    module: str = ""  # if it is in another of the student's files
    is_unsure: bool = False  # whether it only may be broken, by a name that is worked out
    is_idle: bool = False  # whether what is required is there, but never runs


class Ran(NamedTuple):
    """What a program was seen to do, over all of a problem's cases."""

    lines: Collection[int] | None  # None if there were too many to follow
    has_recursed: bool


_WORKED_OUT = "?"  # in the place of a name that only running the code would show


class _Use(NamedTuple):
    rule: str
    line: int
    module: str = ""
    only_forbidden: bool = False  # such as an import that nothing uses
    only_required: bool = False  # such as the student's own function of that name


def breaches(
    statements: Sequence[ast.stmt],
    modules: Mapping[str, str],
    roots: Roots,
    rules: tuple[Sequence[str], Sequence[str]],
    ran: Ran | None = None,
) -> list[Breach]:
    """`modules` are the student's other files. `rules` are those that forbid, and that require."""
    usage = _Usage(statements, modules, roots)
    uses = sorted(usage.uses(), key=lambda use: use.line)
    found = []
    for rule in rules[0]:
        if use := next((u for u in uses if u.rule == _plain(rule) and not u.only_required), None):
            found.append(Breach(rule, True, use.line, use.module))
    hidden = next((use for use in uses if use.rule == _WORKED_OUT), None)
    if hidden and rules[0] and not found:
        found.append(Breach(rules[0][0], True, hidden.line, hidden.module, is_unsure=True))
    idle = set() if ran is None or ran.lines is None else _idle_lines(statements, ran.lines)
    for rule in rules[1]:
        if rule == "docstring":
            lacking = [line for line, has_one in usage.docstrings() if not has_one]
            found += [Breach(rule, False, line) for line in lacking[:1]]
            continue
        own = [use for use in uses if use.rule == _plain(rule) and not use.only_forbidden]
        is_met = any(use.line not in idle for use in own)
        if not (ran.has_recursed if ran and rule == "recursion" else is_met):
            found.append(Breach(rule, False, own[0].line if own else None, is_idle=bool(own)))
    return found


def _idle_lines(statements: Sequence[ast.stmt], ran: Collection[int]) -> set[int]:
    """Those of each statement that never began. The top level's all do, as the file loads."""
    inner = (node for top in statements for node in ast.walk(top) if node is not top)
    # Python runs nothing for `global`.
    spans = (
        range(s.lineno, (s.end_lineno or 0) + 1)
        for s in inner
        if isinstance(s, ast.stmt) and not isinstance(s, ast.Global)
    )
    return {line for span in spans if not any(n in ran for n in span) for line in span}


def _plain(rule: str) -> str:
    """`list.sort` is another way to write `.sort`."""
    owner, dot, method = rule.partition(".")
    return dot + method if dot and owner in (kind.__name__ for kind in _BUILT_IN_TYPES) else rule


def _text_at(call: ast.Call, place: int) -> str:
    value = getattr(call.args[place], "value", "") if call.args[place:] else ""
    return value if isinstance(value, str) else ""


def _operators(node: ast.AST) -> list[str]:
    """`x %= 2` uses one too. `"%d" % n` only formats, and `-1` subtracts nothing."""
    left = getattr(node, "left", None)
    is_text = isinstance(left, ast.JoinedStr) or isinstance(getattr(left, "value", None), str)
    signs = [OPERATORS.get(type(each)) for each in getattr(node, "ops", [getattr(node, "op", 0)])]
    return [sign for sign in signs if sign and not (sign == "%" and is_text)]


def _imports(module: str) -> list[str]:
    parts = module.split(".")
    return ["import " + ".".join(parts[:n]) for n in range(1, len(parts) + 1)]


class _Usage:
    def __init__(
        self,
        statements: Sequence[ast.stmt],
        modules: Mapping[str, str],
        roots: Roots,
    ) -> None:
        self.statements, self.modules, self.roots = statements, modules, roots
        self.reached = reached_statements(statements, roots)
        self.nodes = [each for statement in self.reached for each in live_nodes(statement)]
        self.named = {*roots.names, *(n.id for n, _ in self.nodes if isinstance(n, ast.Name))}
        # `sorted = sorted` makes nothing of the student's own.
        self.own = {
            name
            for s in self.reached
            if isinstance(s, (*DEFINITIONS, ast.Assign))
            for name in bound_names(s)
            if not (isinstance(s, ast.Assign) and name in globals_used(s.value))
        }
        self.classes = {n.name: n for n, _ in self.nodes if isinstance(n, ast.ClassDef)}
        self.imported: dict[str, str] = {"__builtins__": "builtins"}
        self.starred: list[str] = []
        for node, _ in self.nodes:
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                module = modules_of(node)[0] if isinstance(node, ast.ImportFrom) else ""
                self.starred += [module] * (alias.name == "*")
                name = alias.name if alias.asname else alias.name.partition(".")[0]
                self.imported[alias.asname or name] = f"{module}.{name}".lstrip(".")

    def uses(self) -> Iterator[_Use]:
        for node, local in self.nodes:
            line = getattr(node, "lineno", 0)
            yield from (_Use(rule, line) for rule in self._rules_met((node, local)))
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                yield _Use(node.id, line, only_required=True)
            elif isinstance(node, ast.Attribute):
                yield _Use(f".{node.attr}", line, only_required=True)
            yield from self._of_imports(node)
        mentioned = {n.id for s in self.statements for n in ast.walk(s) if isinstance(n, ast.Name)}
        for statement in self.statements:  # An import for the student's own tests alone is theirs.
            if statement not in self.reached and mentioned.isdisjoint(bound_names(statement)):
                rules = (rule for module in modules_of(statement) for rule in _imports(module))
                yield from (_Use(rule, statement.lineno, only_forbidden=True) for rule in rules)
        yield from (_Use("recursion", line) for line in self._recursive_calls())
        yield from (
            _Use("docstring", line) for line, has_one in self.docstrings() if line and has_one
        )

    def docstrings(self) -> list[tuple[int | None, bool]]:
        """Whether each graded function, class and method has one. With none, the file should."""
        outer = [each for each in self.reached if isinstance(each, DEFINITIONS)]
        inner = [s for each in outer if isinstance(each, ast.ClassDef) for s in each.body]
        methods = [s for s in inner if isinstance(s, DEFINITIONS) and not s.name.endswith("__")]
        if not outer:
            has_one = bool(ast.get_docstring(ast.Module(list(self.statements[:1]), [])))
            return [(self.statements[0].lineno if has_one else None, has_one)]
        return sorted((each.lineno, bool(ast.get_docstring(each))) for each in outer + methods)

    def _rules_met(self, scoped: Scoped) -> Iterator[str]:
        node, local = scoped
        yield from (rule for rule, kinds in SYNTAX.items() if isinstance(node, kinds))
        yield from _operators(node)
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
            for name in self._stands_for(node, local):
                yield from (name, name.rpartition(".")[2])
            if isinstance(node, ast.Attribute) and not self._is_own_method(node):
                yield f".{node.attr}"
        elif isinstance(node, ast.Subscript) and "builtins" in ast.unparse(node.value):
            yield str(node.slice.value) if isinstance(node.slice, ast.Constant) else _WORKED_OUT
        elif isinstance(node, ast.Call):  # Text that Python turns into a name is a name.
            called = "".join(self._stands_for(node.func, local)[:1]).rpartition(".")[2]
            if self._works_a_name_out(node, called):
                yield _WORKED_OUT
            elif called in _IMPORTERS:
                yield from _imports(_text_at(node, 0))
            elif called == "getattr" and (name := _text_at(node, 1)):
                yield from (f".{name}", *[name] * (self._root(node.args[0]) in self.imported))
            elif called in ("eval", "exec"):
                with suppress(SyntaxError):
                    for statement in parse(_text_at(node, 0).strip())[0]:
                        for inner in live_nodes(statement, local):
                            yield from self._rules_met(inner)

    def _works_a_name_out(self, call: ast.Call, called: str) -> bool:
        place = {"getattr": 1, "eval": 0, "exec": 0, **dict.fromkeys(_IMPORTERS, 0)}.get(called)
        if place is None or not call.args[place:] or _text_at(call, place):
            return False
        is_typed = isinstance(call.args[0], ast.Call) and self._root(call.args[0].func) == "input"
        return not (is_typed or self._is_own_object(call.args[0]))

    @staticmethod
    def _root(node: ast.AST) -> str:
        while isinstance(node, ast.Attribute):
            node = node.value
        return getattr(node, "id", "")

    def _stands_for(self, node: ast.AST, local: frozenset[str]) -> list[str]:
        """The dotted names that it may have in Python or a library. None if it is the student's."""
        root = self._root(node)
        if not root or root in local or root in self.own:
            return []
        rest = ast.unparse(node).removeprefix(root)
        if root in self.imported:
            whole = self.imported[root] + rest
            return [] if whole.partition(".")[0] in self.modules else [whole]
        return [] if rest else [root, *(f"{module}.{root}" for module in self.starred)]

    def _is_own_method(self, node: ast.Attribute) -> bool:
        if self.imported.get(self._root(node), "") in self.modules:
            return True
        methods = {getattr(s, "name", "") for each in self.classes.values() for s in each.body}
        return node.attr in methods and self._is_own_object(node.value)

    def _is_own_object(self, node: ast.AST) -> bool:
        name = getattr(node.func if isinstance(node, ast.Call) else node, "id", "")
        return name in ("self", "cls", *self.classes) or any(
            name in bound_names(each) and getattr(each.value.func, "id", "") in self.classes
            for each, _ in self.nodes
            if isinstance(each, ast.Assign) and isinstance(each.value, ast.Call)
        )

    def _of_imports(self, node: ast.AST) -> Iterator[_Use]:
        """The import itself, and what is used inside one of the student's other files."""
        modules, taken = modules_of(node), set[str]()
        if isinstance(node, ast.Import | ast.ImportFrom):
            taken = {alias.name for alias in node.names}
            is_idle = self.named.isdisjoint(bound_names(node)) and "*" not in bound_names(node)
            rules = (rule for module in modules for rule in _imports(module))
            yield from (_Use(rule, node.lineno, only_forbidden=is_idle) for rule in rules)
            # `from package import module` names the file after the word import.
            modules += [f"{modules[0]}.{name}".lstrip(".") for name in sorted(taken)]
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(_IMPORTERS):
            modules = [_text_at(node, 0)]
        else:
            return
        for module in modules:
            if module in self.modules:
                wanted = self.named | taken
                wanted |= {n.attr for n, _ in self.nodes if isinstance(n, ast.Attribute)}
                others = {name: text for name, text in self.modules.items() if name != module}
                with suppress(SyntaxError):  # Then the import fails, and so do the checks.
                    statements = as_imported(parse(self.modules[module])[0])
                    inside = _Usage(statements, others, self.roots._replace(names=wanted)).uses()
                    yield from (
                        use._replace(line=node.lineno, module=use.module or module)
                        for use in inside
                    )

    def _recursive_calls(self) -> Iterator[int]:
        """The lines at which a function names one that leads back to itself."""
        methods = {id(s) for each in self.classes.values() for s in each.body}
        bodies: list[tuple[str, ast.AST]] = []
        for node, _ in self.nodes:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                bodies.append(("." * (id(node) in methods) + node.name, node))
            elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda | ast.Name):
                bodies += [(name, node.value) for name in bound_names(node)]
        leads_to: dict[str, dict[str, int]] = {}
        for name, body in bodies:
            if not isinstance(body, ast.Name) or any(
                body is getattr(s, "value", 0) for s in self.reached
            ):
                leads_to.setdefault(name, {}).update(self._named_in(body))
        for start, first_steps in leads_to.items():
            for step, line in first_steps.items():
                seen = [step]
                for name in seen:  # It grows as it goes.
                    seen += leads_to.get(name, {}).keys() - seen
                if start in seen:
                    yield line

    def _named_in(self, body: ast.AST) -> Iterator[tuple[str, int]]:
        nodes = list(live_nodes(body))
        inner = {n.name for n, _ in nodes if isinstance(n, ast.FunctionDef) and n is not body}
        for node, local in nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                # An inner function may have the outer one's name, and is then no way back to it.
                is_inner = node.id in inner and node.id != getattr(body, "name", "")
                yield from [(node.id, node.lineno)] * (node.id not in local or is_inner)
            elif isinstance(node, ast.Call) and isinstance(method := node.func, ast.Attribute):
                owner = ast.unparse(method.value)
                is_anyones = method.attr in BUILT_IN_METHODS or self._root(method) in self.imported
                is_others = owner == "super()" or (
                    owner in self.classes and method.attr[:2] == "__"
                )
                if not is_others and (self._is_own_object(method.value) or not is_anyones):
                    yield f".{method.attr}", node.lineno
