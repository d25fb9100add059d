"""One statement of a module: its text with its comments, the names that it binds, and when it needs others."""

import ast
import re
import symtable
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

Function = ast.FunctionDef | ast.AsyncFunctionDef

_HARMLESS_DECORATORS = ("property", "staticmethod", "classmethod", "setter", "getter", "deleter")


@dataclass(eq=False)
class Statement:
    node: ast.stmt
    # The comment lines above it, then its own source from the start of its line.
    comments: list[str]
    source: str
    # Where both stand in the module.
    lines: range

    @property
    def text(self) -> str:
        return "\n".join([*self.comments, self.source])

    @cached_property
    def binds(self) -> set[str]:
        return set(_bound([self.node], surely=False))

    @cached_property
    def surely_binds(self) -> list[str]:
        """Less the names that exist only on some paths, or only for type checkers."""
        return list(_bound([self.node], surely=True))

    @cached_property
    def needs_now(self) -> set[str]:
        """The names that it reads while the module is imported."""
        return {
            node.id for node in run_at_once(self.node) if isinstance(node, ast.Name) and type(node.ctx) is not ast.Store
        }

    @cached_property
    def needs_later(self) -> set[str]:
        """The global names that its functions read when they are called."""
        return {name for function in functions(self.node) for name in globals_of(function)}

    @cached_property
    def needs(self) -> set[str]:
        return self.needs_now | self.needs_later

    @cached_property
    def calls_at_once(self) -> bool:
        nodes = list(run_at_once(self.node))
        decorators = [decorator for node in nodes for decorator in getattr(node, "decorator_list", ())]
        is_decorated = any(
            ast.unparse(decorator).rpartition(".")[2] not in _HARMLESS_DECORATORS for decorator in decorators
        )
        return is_decorated or any(isinstance(node, ast.Call) for node in nodes)


def is_filler(node: ast.stmt) -> bool:
    """`pass`, `...` or a bare string."""
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def is_scalar(node: ast.expr) -> bool:
    """Whether it is a literal that a catalog holds exactly. YAML spells 1e-05 and inf in its own way."""
    match node:
        case ast.Constant(str(text)):
            return not re.search("[\ud800-\udfff]", text)
        case ast.Constant(float(number)) | ast.UnaryOp(ast.USub(), ast.Constant(float(number))):
            return repr(number).replace(".", "").isdigit()
        case ast.Constant(int() | None) | ast.UnaryOp(ast.USub(), ast.Constant(int())):
            return ast.unparse(node) not in ("-True", "-False")
    return False


def split(nodes: list[ast.stmt], lines: list[str], after_line: int, margin: str = "") -> list[Statement]:
    """The statements of one block, which starts below `after_line`."""
    statements = []
    for node in nodes:
        first, last = first_line(node), node.end_lineno or node.lineno
        comments = [line for line in lines[after_line : first - 1] if line.lstrip().startswith("#")]
        own = [line.encode() for line in lines[first - 1 : last]]
        # Another statement may share its first or last line.
        if not own[-1][node.end_col_offset :].lstrip().startswith(b"#"):
            own[-1] = own[-1][: node.end_col_offset]
        if first == node.lineno and own[0][: node.col_offset].strip():
            own[0] = margin.encode() + own[0][node.col_offset :]
        # Comments indented below a block's last statement belong to that block.
        while last < len(lines) and lines[last].lstrip().startswith("#") and lines[last].find("#") > node.col_offset:
            own.append(lines[last].encode())
            last += 1
        statements.append(Statement(node, comments, b"\n".join(own).decode(), range(after_line + 1, last + 1)))
        after_line = last
    return statements


def first_line(node: ast.stmt) -> int:
    return min([node.lineno, *(decorator.lineno for decorator in getattr(node, "decorator_list", ()))])


def is_type_checking(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and ast.unparse(node.test).rpartition(".")[2] == "TYPE_CHECKING"


def run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run with the statement: not function bodies, annotations or type checkers' blocks."""
    yield node
    for key, value in ast.iter_fields(node):
        is_skipped = key == "body" and (isinstance(node, Function) or is_type_checking(node))
        if not is_skipped and key not in ("annotation", "returns"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from run_at_once(child)


def functions(node: ast.AST) -> list[Function]:
    """The outermost functions in the node, methods included."""
    return [inner for inner in run_at_once(node) if isinstance(inner, Function)]


def globals_of(function: Function) -> set[str]:
    """The module's names that the function reads, less those that it declares `global`."""
    source = f"from __future__ import annotations\n{ast.unparse(function)}"
    waiting = symtable.symtable(source, "<function>", "exec").get_children()
    symbols = []
    while waiting:
        table = waiting.pop()
        symbols += table.get_symbols()
        waiting += table.get_children()
    return {symbol.get_name() for symbol in symbols if symbol.is_global() and not symbol.is_declared_global()}


def mentioned(tree: ast.AST) -> set[str]:
    """Every name in the tree, those in quoted annotations included."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            names.add(node.id)
        for annotation in filter(None, (getattr(node, "annotation", None), getattr(node, "returns", None))):
            for part in ast.walk(annotation):
                if isinstance(part, ast.Constant) and isinstance(part.value, str):
                    names.update(re.findall(r"[^][\s,.|'\"()*]+", part.value))
    return names


def _bound(nodes: Iterable[ast.AST], *, surely: bool) -> dict[str, None]:
    names: dict[str, None] = {}
    for node in nodes:
        branches: list[list[ast.stmt]] = []
        match node:
            case ast.ClassDef(name) | ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.Name(name, ast.Store()):
                names[name] = None
            case ast.alias(name=name, asname=asname) if name != "*":
                names[asname or name.partition(".")[0]] = None
            case ast.AnnAssign(value=None) | ast.Lambda() | ast.comprehension():
                pass
            case ast.If(body=body, orelse=otherwise) if surely:
                branches = [otherwise] if is_type_checking(node) else [body, otherwise]
            case ast.Try(body=body, orelse=otherwise, handlers=handlers) if surely:
                recoveries = [handler.body for handler in handlers if not isinstance(handler.body[-1], ast.Raise)]
                branches = [[*body, *otherwise], *recoveries]
            case ast.For() | ast.While() | ast.Match() if surely:
                pass
            case _:
                names |= _bound(ast.iter_child_nodes(node), surely=surely)
        if branches:
            first, *others = (_bound(branch, surely=True) for branch in branches)
            names |= {name: None for name in first if all(name in other for other in others)}
    return names
