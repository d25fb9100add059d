"""What a base or a name in a field's type stands for, and a field's type as a tree of such names."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from types import EllipsisType
from typing import NamedTuple


class Kind(StrEnum):
    ERROR = "an error of the catalog"
    ENUM = "an enum of the generated package"
    BUILTIN = "a builtin"
    IMPORTED = "a name in another module"


class Reference(NamedTuple):
    kind: Kind
    # For a nested class, its path inside the module.
    name: str
    # Empty for errors, and for the catalog's own enums. A used catalog's enum has its package.
    module: str = ""

    @property
    def package(self) -> str:
        """The top-level package of its module."""
        return self.module.partition(".")[0]

    @classmethod
    def error(cls, name: str) -> "Reference":
        return cls(Kind.ERROR, name)

    @classmethod
    def builtin(cls, name: str) -> "Reference":
        return cls(Kind.BUILTIN, name, "builtins")

    @classmethod
    def imported(cls, dotted: str) -> "Reference":
        """The first capitalised segment is taken for a class, and what comes before it for the module."""
        segments = dotted.split(".")
        capitalised = [at for at, segment in enumerate(segments) if at and segment.lstrip("_")[:1].isupper()]
        cut = capitalised[0] if capitalised else len(segments) - 1
        module = ".".join(segments[:cut])
        return cls(Kind.BUILTIN if module == "builtins" else Kind.IMPORTED, ".".join(segments[cut:]), module)

    @property
    def full_name(self) -> str:
        return f"{self.module}.{self.name}" if self.module else self.name

    @property
    def short_name(self) -> str:
        """As a reader knows it: a builtin without its module."""
        return self.name if self.kind is Kind.BUILTIN else self.full_name


class Named(NamedTuple):
    reference: Reference
    # None where it has no subscript.
    parameters: "tuple[TypeTree, ...] | None" = None


class Either(NamedTuple):
    alternatives: "tuple[TypeTree, ...]"


class Constant(NamedTuple):
    """`None`, `...`, or a value inside `Literal`."""

    value: str | int | bytes | EllipsisType | None


@dataclass(frozen=True, slots=True)
class Bracketed:
    """The parameters of a `Callable`. As a tuple, it would equal an `Either`."""

    items: "tuple[TypeTree, ...]"


TypeTree = Named | Either | Constant | Bracketed

NONE = Constant(None)
ANY = Named(Reference.imported("typing.Any"))


def builtin_type(name: str) -> Named:
    return Named(Reference.builtin(name))


def alternatives_of(tree: TypeTree) -> tuple[TypeTree, ...]:
    return tree.alternatives if isinstance(tree, Either) else (tree,)


def members_of(tree: TypeTree) -> Iterator[TypeTree]:
    """The alternatives of a type, whether it is spelled with `|`, `Optional`, `Union` or `Literal`."""
    for kind in alternatives_of(tree):
        if isinstance(kind, Named) and kind.reference.full_name in (
            "typing.Optional",
            "typing.Union",
            "typing.Literal",
        ):
            yield from (member for parameter in kind.parameters or () for member in members_of(parameter))
            yield from [NONE] if kind.reference.name == "Optional" else ()
        else:
            yield kind


def references_in(tree: TypeTree) -> Iterator[Reference]:
    match tree:
        case Named(reference, parameters):
            yield reference
            for parameter in parameters or ():
                yield from references_in(parameter)
        case Either(items) | Bracketed(items):
            for item in items:
                yield from references_in(item)


def mapped(tree: TypeTree, change: Callable[[Reference], Reference]) -> TypeTree:
    match tree:
        case Named(reference, parameters):
            return Named(change(reference), parameters and tuple(mapped(item, change) for item in parameters))
        case Either(items) | Bracketed(items):
            return type(tree)(tuple(mapped(item, change) for item in items))
    return tree


def spelled(tree: TypeTree, name_of: Callable[[Reference], str], literal: Callable[[object], str] = ascii) -> str:
    """The type in Python's syntax."""

    def listed(items: tuple[TypeTree, ...], separator: str = ", ") -> str:
        return separator.join([spelled(item, name_of, literal) for item in items])

    match tree:
        case Named(reference, parameters):
            return name_of(reference) + ("" if parameters is None else f"[{listed(parameters) or '()'}]")
        case Either(alternatives):
            return listed(alternatives, " | ")
        case Bracketed(items):
            return f"[{listed(items)}]"
        case Constant(value):
            return "..." if value is ... else literal(value)
