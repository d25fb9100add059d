"""What is kept of a file once it has been read. No syntax tree outlives its file.

An address is an absolute dotted name, as far as the one file can tell: `shop.stock.StockError`, `builtins.KeyError`.
"""

import ast
import re
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from errdex.diagnostics import Place
from errdex.model import Placeholder


class Query(NamedTuple):
    """What the catalog wants to know, beyond the classes and messages."""

    code_pattern: re.Pattern[str] | None
    codes: frozenset[str]
    wordings: frozenset[str]
    wants_uses: bool


class Span(NamedTuple):
    """As the parser counts: lines from 1, and bytes from 0."""

    line: int
    column: int
    last_line: int
    end_column: int

    @classmethod
    def of(cls, node: ast.expr | ast.stmt | ast.alias) -> "Span":
        return cls(node.lineno, node.col_offset, node.end_lineno or node.lineno, node.end_col_offset or 0)


class ConstantReference(NamedTuple):
    """A constant's text, which may be in another file. `style` is `%` or `{` where it is used as a template."""

    address: str
    style: str = ""
    # What the template is filled with.
    values: "Arguments" = ()
    # Where the address is that of a function, what it is called with, and a label for its result.
    arguments: "Arguments | None" = None
    label: str = ""


class InnerText(NamedTuple):
    """A value inside a text, which may turn out to be a text itself."""

    label: str
    forms: "tuple[Pieces, ...]"


@dataclass(frozen=True, slots=True)
class GivenText:
    """In what a function returns, the text that it was given. `style` is as for a constant."""

    name: str
    style: str = ""


Piece = str | Placeholder | ConstantReference | InnerText | GivenText
Pieces = tuple[Piece, ...]
# By position or keyword, the forms of each argument that may be a text.
Arguments = tuple[tuple[int | str, tuple[Pieces, ...]], ...]


class TextFunction(NamedTuple):
    """A function or method that returns a text."""

    # Less `self`.
    positional: tuple[str, ...]
    forms: tuple[Pieces, ...]
    is_property: bool


class StringValue(NamedTuple):
    """One text that an expression may give."""

    pieces: Pieces
    span: Span


class Signature(NamedTuple):
    # Less `self`.
    positional: tuple[str, ...]
    keyword_only: tuple[str, ...]


class ClassFact(NamedTuple):
    address: str
    span: Span
    # None for a base that is not a name.
    bases: tuple[str | None, ...]
    docstring: str | None
    # Of its constructor and its class methods.
    signatures: dict[str, Signature]
    # What it says by itself.
    strings: list[StringValue]
    has_code: bool
    is_stub: bool


class RaiseFact(NamedTuple):
    # None where what is called is not a name.
    address: str | None
    span: Span
    # Every argument, by position or keyword, with the texts that it may be.
    arguments: dict[int | str, list[StringValue]]


class Role(Enum):
    CONSTRUCTED = "called or raised"
    HANDED_ON = "passed or stored, so that it may be raised elsewhere"
    HANDLED = "caught, compared or only imported"


class CallShape(NamedTuple):
    positional: int
    keywords: tuple[str, ...]
    has_star: bool
    has_double_star: bool
    last_line: int


class UseFact(NamedTuple):
    address: str
    span: Span
    role: Role
    call: CallShape | None
    # The code is prepared for the name to be missing.
    is_guarded: bool


class CodeFact(NamedTuple):
    code: str
    place: Place
    last_line: int
    is_handled: bool
    # The strings beside it, and the class or function that is given it.
    strings: tuple[StringValue, ...] = ()
    receiver: str | None = None


@dataclass(eq=False, slots=True)
class FileFacts:
    path: Path
    # Empty for a file that is not Python.
    module: str
    # False for tests and vendored code.
    is_own: bool
    # The module's top-level names: the address of each that stands for another, and None for its own.
    names: dict[str, str | None] = field(default_factory=dict)
    stars: list[str] = field(default_factory=list)
    # Its `__all__`, where that is written out.
    exported: frozenset[str] | None = None
    constants: dict[str, Pieces] = field(default_factory=dict)
    functions: dict[str, TextFunction] = field(default_factory=dict)
    classes: list[ClassFact] = field(default_factory=list)
    raises: list[RaiseFact] = field(default_factory=list)
    uses: list[UseFact] = field(default_factory=list)
    codes: list[CodeFact] = field(default_factory=list)
    # Those of the query's wordings that some string gives.
    wordings: set[str] = field(default_factory=set)
