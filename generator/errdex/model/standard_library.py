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
    attributes: Mapping[str, str] = {}
    # Whether an instance fails in a traceback unless the class's own constructor has run.
    needs_constructor: bool = False
    # Whether type checkers' stubs leave it out.
    is_untyped: bool = False


def standard_error(reference: Reference) -> StandardError | None:
    facts = _errors().get(reference.full_name) if is_standard(reference) else None
    if facts is None:
        return None
    lineage = tuple(map(Reference.imported, [facts["name"], *facts.get("ancestors", ())]))
    known = StandardError(lineage, **{key: facts[key] for key in StandardError._fields if key in facts})
    if Reference.builtin("OSError") in lineage:
        # The stubs give it to BlockingIOError alone, but every OSError has it, and takes only an int for it.
        return known._replace(attributes={**known.attributes, "characters_written": "int"})
    return known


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
def _errors() -> dict[str, Any]:
    errors = _table()["errors"].items()
    return {
        spelling: {"name": name, **facts} for name, facts in errors for spelling in (name, *facts.get("aliases", ()))
    }
