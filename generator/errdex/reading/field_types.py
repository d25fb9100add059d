"""Parses a field's type, so that no text of the catalog is ever pasted into code."""

import ast
import warnings
from collections.abc import Collection

from errdex import errors
from errdex.model import FieldType
from errdex.model.ancestry import BUILTIN_ERRORS
from errdex.model.names import FIXED_ENUMS, is_dotted_name
from errdex.reading import limits
from errdex.reading.document import Document, KeyPath, describe, shown

_NAMES_BY_MODULE = {
    "builtins": "bool bytearray bytes complex dict float frozenset int list memoryview object range set str tuple type",
    "typing": "IO Any BinaryIO Dict List Literal Optional Set TextIO Tuple Type Union",
    "collections.abc": "Callable Collection Hashable Iterable Iterator Mapping MutableMapping MutableSequence Sequence",
}
STANDARD_TYPES = {name: f"{module}.{name}" for module, names in _NAMES_BY_MODULE.items() for name in names.split()}
STANDARD_TYPES |= {name: f"builtins.{name}" for name in BUILTIN_ERRORS}

# `mypy --strict` wants these to have parameters.
_DEFAULT_PARAMETERS = {
    **dict.fromkeys(["list", "set", "frozenset", "type", "List", "Set", "Type", "IO"], "Any"),
    **dict.fromkeys(["Collection", "Iterable", "Iterator", "MutableSequence", "Sequence"], "Any"),
    **dict.fromkeys(["dict", "Dict", "Mapping", "MutableMapping"], "Any, Any"),
    **dict.fromkeys(["tuple", "Tuple"], "Any, ..."),
    "Callable": "..., Any",
}
_PARAMETERS_BY_TYPE = {STANDARD_TYPES[name]: parameters for name, parameters in _DEFAULT_PARAMETERS.items()}
_SYNONYMS = {"integer": "int", "number": "float", "boolean": "bool", "string": "str", "text": "str", "array": "list"}
_UNKNOWN = FieldType("", "", (), frozenset({"None"}))


class _NotAType(Exception):
    def __init__(self, unknown_name: str | None = None) -> None:
        self.unknown_name = unknown_name


class TypeParser:
    def __init__(self, document: Document, error_names: Collection[str], reason_sets: Collection[str]) -> None:
        self._document = document
        self._reason_sets = reason_sets
        self._known = STANDARD_TYPES | {name: name for name in (*FIXED_ENUMS, *error_names, *reason_sets)}
        self._parsed: dict[str, FieldType] = {}

    def parse(self, text: str, path: KeyPath) -> FieldType:
        if text not in self._parsed:
            try:
                self._parsed[text] = self._parse(text)
            except _NotAType as fault:
                self._report(text, fault.unknown_name, path)
                return _UNKNOWN
        return self._parsed[text]

    def _report(self, text: str, unknown_name: str | None, path: KeyPath) -> None:
        if len(text) > limits.TYPE_CHARACTERS:
            self._document.report(
                errors.LimitExceeded(
                    what=f"the length of {describe(path)}", limit=f"{limits.TYPE_CHARACTERS} characters"
                ),
                path,
            )
        elif unknown_name is None:
            self._document.report(errors.BadType(text=shown(text), owner=describe(path)), path)
        elif not self._document.is_damaged("reasons"):
            advice = "Write a type from another module in full, as in pathlib.Path or datetime.datetime."
            if synonym := _SYNONYMS.get(unknown_name.lower()):
                advice = f"Did you mean {synonym}?"
            self._document.report_unknown("type", unknown_name, self._known, path, otherwise=advice)

    def _parse(self, text: str) -> FieldType:
        if len(text) > limits.TYPE_CHARACTERS:
            raise _NotAType
        names: list[str] = []
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(text.strip(), mode="eval").body
            alternatives = [self._code(node, names) for node in _alternatives(tree)]
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise _NotAType from None
        members = [alternative.format(*names) for alternative in alternatives]
        reason_set = next((member for member in members if member in self._reason_sets), None)
        return FieldType(text.strip(), " | ".join(alternatives), tuple(names), frozenset(members), reason_set)

    def _code(self, node: ast.expr, names: list[str], *, is_parameter: bool = False, is_literal: bool = False) -> str:
        match node:
            case ast.BinOp(op=ast.BitOr()):
                return " | ".join(self._code(alternative, names) for alternative in _alternatives(node))
            case ast.Constant(value=None):
                return "None"
            case ast.Constant(value=value) if is_parameter and value is ...:
                return "..."
            case ast.Constant(value=str() | int() | bytes()) | ast.UnaryOp(ast.USub(), ast.Constant(value=int())) if (
                is_literal
            ):
                return ascii(ast.literal_eval(node)).replace("{", "{{").replace("}", "}}")
            case ast.List(elts=items) if is_parameter:
                return f"[{', '.join(self._code(item, names) for item in items)}]"
            case ast.Subscript(value=generic, slice=inside):
                head = self._name(generic, names)
                is_literal = names[-1].endswith(".Literal")
                items = inside.elts if isinstance(inside, ast.Tuple) else [inside]
                parameters = [self._code(item, names, is_parameter=True, is_literal=is_literal) for item in items]
                return f"{head}[{', '.join(parameters) or '()'}]"
        head = self._name(node, names)
        if parameters_left_out := _PARAMETERS_BY_TYPE.get(names[-1]):
            names.append("typing.Any")
            return f"{head}[{parameters_left_out.replace('Any', f'{{{len(names) - 1}}}')}]"
        return head

    def _name(self, node: ast.expr, names: list[str]) -> str:
        text = ast.unparse(node)
        if not is_dotted_name(text):
            raise _NotAType
        if "." not in text and text not in self._known:
            raise _NotAType(text)
        names.append(self._known.get(text, text))
        return f"{{{len(names) - 1}}}"


def _alternatives(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        return [*_alternatives(node.left), *_alternatives(node.right)]
    return [node]
