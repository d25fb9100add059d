"""The Enums of a Python module, with one row for each member. The module is never run."""

import ast
import re
from collections import UserString
from http import HTTPStatus
from importlib.util import decode_source

from errdex.adopt.table.grid import Grid, Record, UnreadableTable, as_text, is_text, too_deep
from errdex.reading import limits
from errdex.system.python_syntax import syntax_tree

_ENUM_BASE = re.compile(r"(Enum|Choices)$")
_NAMED_FOR_ERRORS = re.compile(r"(err|error|errno|code|message|fault)s?(enum)?$", re.IGNORECASE)
_TRANSLATION = re.compile(r"(\w+\.)?(N?_|u?gettext(_lazy|_noop)?|lazy_gettext)")
_STATUS_NAME = re.compile(r"\bHTTP_(?P<number>\d{3})_\w+$|\bHTTPStatus\.(?P<name>\w+)(\.value)?$")
_STATUSES = {name: str(status.value) for name, status in HTTPStatus.__members__.items()}
# A value that only running the module would give. It shows as its source, and does not pass for text.
_Computed = UserString


class EnumModule:
    def __init__(self, source: bytes) -> None:
        text = decode_source(source)
        try:
            body = syntax_tree(text).body
        except (MemoryError, RecursionError):
            raise UnreadableTable("it is too deep or too large for Python's parser") from None
        self._lines = text.encode().split(b"\n")
        self._constants = {name: value for node in body for name, value in _assigned(node)}
        self._classes = {node.name: node for node in body if isinstance(node, ast.ClassDef)}
        self.enums: dict[str, ast.ClassDef] = {}
        for name, node in self._classes.items():
            if any(_ENUM_BASE.search(base) or base in self.enums for base in map(ast.unparse, node.bases)):
                self.enums[name] = node

    def grids(self, skipped: list[str]) -> list[Grid]:
        tables = {name: rows for name, node in self.enums.items() if (rows := self._members(node, skipped))}
        # An Enum of severities or categories may stand beside that of the errors.
        of_errors = [name for name, rows in tables.items() if _NAMED_FOR_ERRORS.search(name) or _has_texts(rows)]
        skipped += [f"the Enum {name}, which has no texts" for name in tables if of_errors and name not in of_errors]
        return [_with_named_values(Grid.of(tables[name])) for name in of_errors or tables]

    def _members(self, enum: ast.ClassDef, skipped: list[str]) -> list[Record]:
        rows: dict[str, Record] = {}
        row: Record = {}
        parameters = self._parameters(enum.name)
        for node in enum.body:
            match node:
                case ast.Expr(ast.Constant(str(docstring))):
                    row.setdefault("description", docstring)
                case ast.If() | ast.For() | ast.Try() | ast.Assign(targets=[ast.Tuple()]):
                    raise UnreadableTable(f"the members on line {node.lineno} are made at run time")
            for name, value in _assigned(node):
                if isinstance(value, ast.Name) and value.id in rows:
                    skipped.append(f"{name}, a second name of {value.id}")
                elif not name.startswith("_"):
                    row = rows[name] = {"(member)": name, **self._values(value, parameters)}
                    rest = self._lines[(node.end_lineno or 0) - 1][node.end_col_offset :].decode()
                    if comment := rest.partition("#")[2].strip():
                        row["(comment)"] = comment
        return list(rows.values())

    def _values(self, value: ast.expr, parameters: list[str]) -> Record:
        named: dict[str, ast.expr] = {}
        match value:
            case ast.Tuple(items) | ast.List(items):
                pass
            case ast.Call(function, items, keywords) if not _TRANSLATION.fullmatch(ast.unparse(function)):
                parameters = self._parameters(ast.unparse(function))
                named = {str(keyword.arg): keyword.value for keyword in keywords}
            case ast.Dict(keys, values):
                items, named = [], {str(key and self._cell(key)): item for key, item in zip(keys, values, strict=True)}
            case _:
                items = [value]
        headings = [*parameters, *(f"value {at + 1}" for at in range(len(parameters), len(items)))]
        return {heading: self._cell(item) for heading, item in [*zip(headings, items, strict=False), *named.items()]}

    def _parameters(self, name: str) -> list[str]:
        """What a class of this module calls its values: in its constructor, as a dataclass, or in a base."""
        if (node := self._classes.get(name)) is None:
            return []
        methods = {item.name: item.args for item in node.body if isinstance(item, ast.FunctionDef)}
        for arguments in filter(None, map(methods.get, ("__init__", "__new__"))):
            if names := [argument.arg for argument in [*arguments.posonlyargs, *arguments.args][1:]]:
                return names
        fields = [ast.unparse(item.target) for item in node.body if isinstance(item, ast.AnnAssign)]
        inherited = [field for base in map(ast.unparse, node.bases) if base != name for field in self._parameters(base)]
        return inherited if name in self.enums else inherited + fields

    def _cell(self, node: ast.expr, depth: int = 0) -> object:
        if depth == limits.NESTING:
            raise too_deep()
        match self._constants.get(node.id, node) if isinstance(node, ast.Name) else node:
            case ast.Constant(None):
                return ""
            case ast.Constant(str() | bool() as value):
                return value
            case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()) as number:
                return self._lines[number.lineno - 1][number.col_offset : number.end_col_offset].decode()
            case ast.Tuple(items) | ast.List(items) if not isinstance(node, ast.Name):
                return [self._cell(item, depth + 1) for item in items]
            case ast.Call(function, [text], []) if _TRANSLATION.fullmatch(ast.unparse(function)):
                return self._cell(text, depth + 1)
        source = ast.unparse(node)
        status = _STATUS_NAME.search(source)
        return (status and (status["number"] or _STATUSES.get(status["name"]))) or _Computed(source)


def _assigned(node: ast.stmt) -> list[tuple[str, ast.expr]]:
    match node:
        case ast.Assign([ast.Name(name), *aliases], value):
            return [(name, value), *((ast.unparse(alias), ast.Name(name)) for alias in aliases)]
        case ast.AnnAssign(ast.Name(name), value=ast.expr() as value):
            return [(name, value)]
    return []


def _has_texts(rows: list[Record]) -> bool:
    return any(
        is_text(cell) and " " in as_text(cell) for row in rows for key, cell in row.items() if key != "(comment)"
    )


def _with_named_values(grid: Grid) -> Grid:
    """Where no constructor names the values, the only word is the code, and a status beside it is the status."""
    headings = list(grid.headings or [])
    unnamed = {
        at: [as_text(row[at]) for row in grid.rows] for at, name in enumerate(headings) if name.startswith("value")
    }
    statuses = [at for at, cells in unnamed.items() if {*cells} <= {*_STATUSES.values()}]
    words = [at for at, cells in unnamed.items() if at not in statuses and " " not in "".join(cells)]
    for heading, found in (("code", words or statuses), ("http_status", words and statuses)):
        if len(found) == 1 and heading not in headings:
            headings[found[0]] = heading
    return Grid(grid.rows, headings)
