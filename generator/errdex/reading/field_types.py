"""Parses a field's type, so that no text of the catalog is ever pasted into code."""

import ast
import warnings
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache

from errdex import errors
from errdex.diagnostics import KeyPath, shown
from errdex.model import Kind, Reference
from errdex.model.error import FieldType
from errdex.model.names import FIXED_ENUMS, is_dotted_name
from errdex.model.references import ANY, NONE, Bracketed, Constant, Either, Named, TypeTree, alternatives_of
from errdex.model.standard_library import BUILTIN_ERRORS, STANDARD_TYPES, is_standard, portable_classes
from errdex.reading import limits
from errdex.reading.document import Document, describe
from errdex.reading.used_catalogs import UsedCatalogs

# `mypy --strict` wants these to have parameters.
_DEFAULT_PARAMETERS: dict[str, tuple[TypeTree, ...]] = {
    **dict.fromkeys(["list", "set", "frozenset", "type", "List", "Set", "Type", "IO"], (ANY,)),
    **dict.fromkeys(["Collection", "Iterable", "Iterator", "MutableSequence", "Sequence"], (ANY,)),
    **dict.fromkeys(["dict", "Dict", "Mapping", "MutableMapping"], (ANY, ANY)),
    **dict.fromkeys(["tuple", "Tuple"], (ANY, Constant(...))),
    "Callable": (Constant(...), ANY),
    **dict.fromkeys(["Pattern", "Match", "PathLike", "deque", "Deque", "Counter", "FrozenSet", "MutableSet"], (ANY,)),
    **dict.fromkeys(["AbstractSet", "Awaitable", "Container", "Future", "Task", "Queue", "Popen"], (ANY,)),
    **dict.fromkeys(["CompletedProcess", "AsyncIterable", "AsyncIterator", "KeysView", "ValuesView"], (ANY,)),
    **dict.fromkeys(["OrderedDict", "defaultdict", "DefaultDict", "ChainMap", "MappingProxyType"], (ANY, ANY)),
}
_STANDARD_REFERENCES = {name: Reference.imported(dotted) for name, dotted in STANDARD_TYPES.items()}
_NEED_PARAMETERS = ("Literal", "Optional", "Union")
_SYNONYMS = {"integer": "int", "number": "float", "boolean": "bool", "string": "str", "text": "str", "array": "list"}
_UNKNOWN = FieldType("", NONE)


class _UnknownName(Exception):
    pass


class TypeParser:
    def __init__(
        self, document: Document, error_names: Collection[str], reason_sets: Collection[str], imports: UsedCatalogs
    ) -> None:
        self._document = document
        self._imports = imports
        self._known = {
            **_STANDARD_REFERENCES,
            **{name: Reference(Kind.ENUM, name) for name in (*FIXED_ENUMS, *reason_sets)},
            **{name: Reference.error(name) for name in error_names},
            **{spelling: Reference.error(name) for spelling, name in imports.error_names.items()},
            **{
                spelling: Reference(Kind.ENUM, item.name, item.package)
                for spelling, item in imports.qualified("reasons").items()
            },
        }
        self._parsed: dict[str, FieldType] = {}

    def parse(self, text: str, path: KeyPath) -> FieldType:
        if len(text) > limits.TYPE_CHARACTERS:
            limit = f"{limits.TYPE_CHARACTERS} characters"
            self._document.report(errors.LimitExceeded(what=f"the length of {describe(path)}", limit=limit), path)
            return _UNKNOWN
        try:
            if text not in self._parsed:
                self._parsed[text] = self._parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self._document.report(errors.BadType(text=shown(text), owner=describe(path)), path)
            return _UNKNOWN
        except _UnknownName as unknown:
            self._report_unknown(str(unknown), path)
            return _UNKNOWN
        if doubt := _doubt(self._parsed[text].tree):
            self._document.report_doubt(path, doubt, "A type checker will refuse it; correct it.")
        return self._parsed[text]

    def _report_unknown(self, name: str, path: KeyPath) -> None:
        if not self._document.is_damaged("reasons"):
            advice = "Write a type from another module in full, as in pathlib.Path or datetime.datetime."
            if synonym := _SYNONYMS.get(name.lower()):
                advice = f"Did you mean {synonym}?"
            self._document.report_unknown("type", name, self._known, path, otherwise=advice)

    def _parse(self, text: str) -> FieldType:
        with warnings.catch_warnings(action="ignore"):
            tree = self._tree(ast.parse(text.strip(), mode="eval").body)
        named = [item.reference for item in alternatives_of(tree) if isinstance(item, Named)]
        reason_sets = (item.name for item in named if item.kind is Kind.ENUM and item.name not in FIXED_ENUMS)
        return FieldType(text.strip(), tree, next(reason_sets, None))

    def _tree(self, node: ast.expr, *, is_parameter: bool = False, is_literal: bool = False) -> TypeTree:
        match node:
            case ast.BinOp(left, ast.BitOr(), right):
                return Either(alternatives_of(self._tree(left)) + alternatives_of(self._tree(right)))
            case ast.Constant(value=None):
                return NONE
            case ast.Constant(value=value) if is_parameter and value is ...:
                return Constant(...)
            case ast.Constant(value=str() | int() | bytes()) | ast.UnaryOp(ast.USub(), ast.Constant(value=int())) if (
                is_literal
            ):
                return Constant(ast.literal_eval(node))
            case ast.List(elts=items) if is_parameter:
                return Bracketed(tuple(map(self._tree, items)))
            case ast.Subscript(value=generic, slice=inside):
                head = self._reference(generic)
                is_literal = head.kind is Kind.IMPORTED and head.name == "Literal"
                items = inside.elts if isinstance(inside, ast.Tuple) else [inside]
                return Named(head, tuple(self._tree(item, is_parameter=True, is_literal=is_literal) for item in items))
        head = self._reference(node)
        return Named(head, _usual_parameters(head))

    def _reference(self, node: ast.expr) -> Reference:
        text = ast.unparse(node)
        if not is_dotted_name(text):
            raise SyntaxError(text)
        if text in self._known:
            return self._known[text]
        if isinstance(node, ast.Name) or self._imports.is_qualified(text):
            raise _UnknownName(text)
        return Reference.imported(text)


def _usual_parameters(name: Reference) -> tuple[TypeTree, ...] | None:
    return _DEFAULT_PARAMETERS.get(name.name) if is_standard(name) and name.module != "multiprocessing" else None


@cache
def _doubt(tree: TypeTree) -> str | None:
    """What is wrong with a type that Python's syntax allows, as far as errdex can know."""
    match tree:
        case Either(items) | Bracketed(items):
            return next(filter(None, map(_doubt, items)), None)
        case Named(name, parameters):
            known = portable_classes(name.module) if name.kind is Kind.IMPORTED else []
            nearest = get_close_matches(name.name, known, n=1, cutoff=0.8)
            if nearest and nearest[0] != name.name and "." not in name.name:
                return f"names {name.full_name}, which not every Python has (did you mean {nearest[0]}?)"
            usual = _usual_parameters(name)
            if name.name in _NEED_PARAMETERS and is_standard(name):
                return _doubt(Either(parameters)) if parameters else f"uses {name.name} without its parameters"
            is_checked = (usual or name.kind is not Kind.IMPORTED) and name.name.lower() != "tuple"
            if is_checked and name.name not in BUILTIN_ERRORS and len(parameters or ()) != len(usual or ()):
                return f"gives {name.name} {len(parameters or ())} parameters, but it takes {len(usual or ())}"
            return _doubt(Either(parameters or ()))
    return None
