"""Python's own exceptions, and its rule for ordering a class's ancestors."""

import builtins
from collections.abc import Hashable, Sequence
from typing import TypeVar

from errdex.model.references import Kind, Reference
from errdex.model.standard_library import standard_error

_Class = TypeVar("_Class", bound=Hashable)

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


def builtin_lineage(name: str) -> tuple[Reference, ...]:
    """The builtin and its ancestors, by their real names: `IOError` is `OSError`."""
    return tuple(Reference.builtin(ancestor.__name__) for ancestor in BUILTIN_ERRORS[name].__mro__[:-1])


def standard_lineage(reference: Reference) -> tuple[Reference, ...] | None:
    """An exception of the standard library under its usual name, and its ancestors. None for any other class."""
    if reference.kind is Kind.BUILTIN and reference.name in BUILTIN_ERRORS:
        return builtin_lineage(reference.name)
    known = standard_error(reference)
    return known.lineage if known else None


def linearise(lineages: Sequence[Sequence[_Class]]) -> tuple[_Class, ...] | None:
    """The C3 order of a class whose bases have these lineages, or None where Python would refuse them."""
    if len(lineages) == 1:
        return tuple(lineages[0])
    bases = [lineage[0] for lineage in lineages]
    waiting = [*map(list, lineages), bases] if bases else []
    order: list[_Class] = []
    while waiting:
        blocked = {name for names in waiting for name in names[1:]}
        head = next((names[0] for names in waiting if names[0] not in blocked), None)
        if head is None:
            return None
        order.append(head)
        waiting = [rest for names in waiting if (rest := names[1:] if names[0] == head else names)]
    return tuple(order)
