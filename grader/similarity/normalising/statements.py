"""Turns Python's statements into ours, with one spelling for each kind of assignment."""

import ast

from grader.similarity.normalising.algebra import arithmetic
from grader.similarity.normalising.expressions import Expressions, parameters, stored
from grader.similarity.normalising.trees import Statement, Term, variable


def translated(body: list[ast.stmt], text: str) -> list[Statement]:
    reader = _Statements(text)
    reader.names.update({name: variable(name) for name in _bound_in(body)})
    return reader.block(body)


def _bound_in(body: list[ast.stmt]) -> set[str]:
    """The variables that belong to the function or module with this body."""
    bound: set[str] = set()
    outer: set[str] = set()
    nodes: list[ast.AST] = [*body]
    for node in nodes:
        if isinstance(node, ast.Assign):
            bound.update(*map(stored, node.targets))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            bound.add(node.name)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            outer.update(node.names)
        else:
            bound.update(stored(getattr(node, "target", getattr(node, "optional_vars", None))))
            for inner in ("body", "orelse", "handlers", "finalbody", "cases", "items"):
                nodes += getattr(node, inner, ())
    return bound - outer


def _lines(first: ast.AST, last: ast.AST | None = None) -> tuple[int, ...]:
    start = getattr(first, "lineno", 1)
    return tuple(range(start, max(start, getattr(last, "end_lineno", None) or start) + 1))


class _Statements(Expressions):
    def block(self, body: list[ast.stmt], in_class: bool = False) -> list[Statement]:
        self.descend()
        found = []
        for node in body:
            found += self._statement(node, in_class)
        self.depth -= 1
        return found

    def _statement(self, node: ast.stmt, in_class: bool) -> list[Statement]:
        lines = _lines(node, node)
        match node:
            case ast.Assign(targets, value):
                term = self.term(value)
                return [s for target in targets for s in self._assign(target, value, term, lines)]
            case ast.AnnAssign(target, _, value):
                return self._assign(target, value, self.term(value), lines) if value else []
            case ast.AugAssign(target, op, value):
                changed = self.term(target)
                result = arithmetic(type(op).__name__, changed, self.term(value))
                return [_assignment(changed, result, lines)]
            case ast.Expr(ast.Constant()) | ast.Pass() | ast.Global() | ast.Nonlocal():
                return []
            case ast.Expr(value):
                return [Statement("do", [self.term(value)], lines)]
            case ast.Return(value):
                return _choosing(Statement("return", [self.term(value)], lines))
            case ast.If(test, body, orelse) | ast.While(test, body, orelse):
                kind, blocks = type(node).__name__.lower(), [self.block(body), self.block(orelse)]
                return [Statement(kind, [self.term(test)], _lines(node, test), blocks)]
            case ast.For(target, items, body, orelse) | ast.AsyncFor(target, items, body, orelse):
                terms = [self.term(target), self.term(items)]
                blocks = [self.block(body), self.block(orelse)]
                return [Statement("for", terms, _lines(node, items), blocks)]
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                name = variable(f".{node.name}") if in_class else self.named(node.name)
                names = parameters(node.args)
                with self.scope({*names, *_bound_in(node.body)}):
                    terms = [name, *map(self.named, names)]
                    return [Statement("def", terms, _lines(node), [self.block(node.body)])]
            case ast.ClassDef():
                blocks = [self.block(node.body, in_class=True)]
                return [Statement("class", [self.named(node.name)], _lines(node), blocks)]
            case ast.Import() | ast.ImportFrom():
                self._import(node)
                return []
            case ast.With(items, body) | ast.AsyncWith(items, body):
                terms = [self.term(item) for item in items]
                return [Statement("with", terms, _lines(node), [self.block(body)])]
            case ast.Match(subject, cases):
                ways = [
                    Statement(
                        "case", [self.term(c.pattern)], _lines(c.pattern), [self.block(c.body)]
                    )
                    for c in cases
                ]
                return [Statement("match", [self.term(subject)], _lines(node), [ways])]
            case ast.Delete():
                return []
        if hasattr(node, "handlers"):
            return [self._try(node)]
        return [Statement(type(node).__name__.lower(), self._children(node), lines)]

    def _assign(
        self, target: ast.expr, value: ast.expr, term: Term, lines: tuple[int, ...]
    ) -> list[Statement]:
        changed = self.term(target)
        if (
            isinstance(target, ast.Tuple | ast.List)
            and isinstance(value, ast.Tuple | ast.List)
            and len(target.elts) == len(value.elts)
            and set(changed.variables).isdisjoint(term.variables)
        ):
            pairs = zip(map(self.term, target.elts), map(self.term, value.elts), strict=True)
            return [s for one, other in pairs for s in _choosing(_assignment(one, other, lines))]
        return _choosing(_assignment(changed, term, lines))

    def _try(self, node: ast.stmt) -> Statement:
        parts = vars(node)  # `try` with `except*` has no class of its own before Python 3.11
        handlers = [
            Statement("except", [self.term(each.type)], _lines(each), [self.block(each.body)])
            for each in parts["handlers"]
        ]
        blocks = [self.block(parts[name]) for name in ("body", "orelse", "finalbody")]
        return Statement("try", [], _lines(node), [blocks[0], handlers, *blocks[1:]])

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        """However a library's function is imported, it goes by its full name."""
        for alias in node.names:
            name = alias.name if alias.asname else alias.name.partition(".")[0]
            module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            # A name that the program also defines is its own.
            self.names.maps[0].setdefault(alias.asname or name, Term(f"module {module}{name}"))


def _assignment(target: Term, value: Term, lines: tuple[int, ...]) -> Statement:
    if value.label == "Add":  # xs += [x]
        for items, more in (value.parts, value.parts[::-1]):
            if items.signature == target.signature and (more.label, len(more.parts)) == ("List", 1):
                return Statement("do", [Term(".append()", [target, *more.parts])], lines)
    return Statement("assign", [target, value], lines)


def _choosing(statement: Statement) -> list[Statement]:
    """`x = a if c else b`, as an `if` statement."""
    *targets, value = statement.terms
    if value.label != "choice":
        return [statement]
    test, *ways = value.parts
    blocks = [_choosing(Statement(statement.kind, [*targets, w], statement.lines)) for w in ways]
    return [Statement("if", [test], statement.lines, blocks)]
