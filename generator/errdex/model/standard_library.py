"""What errdex knows of the standard library. It is a stored table, so no output depends on the Python in use."""

import json
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from errdex.model.references import Reference


class StandardError(NamedTuple):
    # The class under its usual name, then its ancestors.
    lineage: tuple[Reference, ...]
    # Each attribute's type as text; empty for a method or a read-only property.
    attributes: Mapping[str, str]
    # Whether an instance fails in a traceback unless the class's own constructor has run.
    needs_constructor: bool
    # Whether type checkers' stubs leave it out.
    is_untyped: bool


@cache
def standard_error(reference: Reference) -> StandardError | None:
    name = is_standard(reference) and _table()["aliases"].get(reference.full_name, reference.full_name)
    if not name or name not in standard_ancestors():
        return None
    names, flags = [name, *standard_ancestors()[name].split()], _table()["flags"]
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
    """The classes that the module has on every system and every Python that generated code supports."""
    names: str = _table()["classes"].get(module, "")
    return names.split()


@cache
def _table() -> Any:
    return json.loads(Path(__file__).with_suffix(".json").read_bytes())


@cache
def standard_ancestors() -> dict[str, str]:
    return {name: ancestors for ancestors, names in _table()["ancestors"].items() for name in names}
