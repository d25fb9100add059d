"""What errdex knows of the standard library. It is a stored table, so no output depends on the Python in use."""

import builtins
import json
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from errdex.model.ancestry import linearise
from errdex.model.references import Kind, Reference

# Generated code runs on Python 3.10, and the output must not depend on the Python that runs errdex.
_TOO_NEW = {"PythonFinalizationError", "ImportCycleError", "WindowsError"}

BUILTIN_ERRORS: dict[str, type[BaseException]] = {
    name: value
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, BaseException) and name not in _TOO_NEW and name[0] != "_"
}

# The names that a field's type may use without a module.
_NAMES_BY_MODULE = {
    "builtins": "bool bytearray bytes complex dict float frozenset int list memoryview object range set str tuple type",
    "typing": "IO Any BinaryIO Dict List Literal Optional Set TextIO Tuple Type Union",
    "collections.abc": "Callable Collection Hashable Iterable Iterator Mapping MutableMapping MutableSequence Sequence",
}
STANDARD_TYPES = {name: f"{module}.{name}" for module, names in _NAMES_BY_MODULE.items() for name in names.split()}
STANDARD_TYPES |= {name: f"builtins.{name}" for name in BUILTIN_ERRORS}


class StandardError(NamedTuple):
    # The class under its usual name, then its ancestors.
    lineage: tuple[Reference, ...]
    # Each attribute's type as text; empty for a method or a read-only property.
    attributes: Mapping[str, str]
    # Whether an instance fails in a traceback unless the class's own constructor has run.
    needs_constructor: bool
    # Whether type checkers' stubs leave it out.
    is_untyped: bool


def builtin_lineage(name: str) -> tuple[Reference, ...]:
    """The builtin and its ancestors, by their real names: `IOError` is `OSError`."""
    return tuple(Reference.builtin(ancestor.__name__) for ancestor in BUILTIN_ERRORS[name].__mro__[:-1])


def standard_lineage(reference: Reference) -> tuple[Reference, ...] | None:
    """An exception of the standard library under its usual name, and its ancestors. None for any other class."""
    if reference.kind is Kind.BUILTIN and reference.name in BUILTIN_ERRORS:
        return builtin_lineage(reference.name)
    known = standard_error(reference)
    return known.lineage if known else None


@cache
def standard_error(reference: Reference) -> StandardError | None:
    name = is_standard(reference) and _table()["aliases"].get(reference.full_name, reference.full_name)
    if not name or name not in standard_bases():
        return None
    names, flags = _lineage(name), _table()["flags"]
    attributes = {key: kind for base in reversed(names) for key, kind in _table()["attributes"].get(base, {}).items()}
    if "builtins.OSError" in names:
        # The stubs give it to BlockingIOError alone, but every OSError has it, and takes only an int for it.
        attributes["characters_written"] = "int"
    lineage = tuple(map(Reference.imported, names))
    return StandardError(lineage, attributes, name in flags["needs_constructor"], name in flags["is_untyped"])


def is_standard(reference: Reference) -> bool:
    """Whether its module is, by its name, one of the standard library's."""
    return reference.package in sys.stdlib_module_names


def portable_classes(module: str) -> list[str]:
    """Those that every system and every supported Python has. Only the usual modules of fields' types are known."""
    names: str = _table()["classes"].get(module, "")
    return names.split()


@cache
def _table() -> Any:
    return json.loads(Path(__file__).with_suffix(".json").read_bytes())


@cache
def standard_bases() -> dict[str, list[str]]:
    return {name: bases.split() for bases, names in _table()["children"].items() for name in names}


def _lineage(name: str) -> tuple[str, ...]:
    return name, *(linearise([*map(_lineage, standard_bases().get(name, ()))]) or ())
