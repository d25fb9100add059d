"""What is kept of a file once it has been read. No syntax tree outlives its file.

An address is an absolute dotted name, as far as the one file can tell: `shop.stock.StockError`, `builtins.KeyError`.
"""

import ast
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from errdex.diagnostics import Place
from errdex.model import Placeholder
from errdex.sources.facts.error_calls import ArgumentKey, ErrorCall

_NONE: "dict[str, Argument]" = {}


class Query(NamedTuple):
    """What the catalog wants to know, beyond the classes and messages."""

    code_pattern: re.Pattern[str] | None
    codes: frozenset[str]
    wordings: frozenset[str]
    wants_uses: bool
    message_tables: tuple[str, ...] = ()

    @property
    def seeks_codes(self) -> bool:
        return bool(self.code_pattern or self.codes)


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

    # In what a function returns, it may be the name of a parameter.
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


Piece = str | Placeholder | ConstantReference | InnerText
Pieces = tuple[Piece, ...]
# By position or keyword, the forms of each argument that may be a text.
Arguments = tuple[tuple[ArgumentKey, tuple[Pieces, ...]], ...]


class TextFunction(NamedTuple):
    """A function or method that returns a text."""

    # Less `self`.
    positional: tuple[str, ...]
    forms: tuple[Pieces, ...]


class StringValue(NamedTuple):
    """One text that an expression may give."""

    pieces: Pieces
    span: Span


class Signature(NamedTuple):
    # Less `self`.
    positional: tuple[str, ...]
    # With those that only a keyword gives.
    names: tuple[str, ...]


class Function(NamedTuple):
    address: str
    signature: Signature


class ClassFact(NamedTuple):
    address: str
    file: Path
    span: Span
    # None for a base that is not a name.
    bases: tuple[str | None, ...]
    docstring: str | None
    # Of its constructor and its class methods, and under `<fields>` a dataclass's.
    signatures: dict[str, Signature]
    # The texts of its attributes and methods.
    texts: dict[str, list[StringValue]]
    # The members from which it makes its text.
    shown_members: frozenset[str] = frozenset()
    has_code: bool = False
    is_stub: bool = False
    # What may state a code, a hint or a status: in its body, in its constructor's, and that constructor's defaults.
    attributes: "Mapping[str, Argument]" = _NONE
    instance_attributes: "Mapping[str, Argument]" = _NONE
    defaults: "Mapping[str, Argument]" = _NONE


class Argument(NamedTuple):
    strings: tuple[StringValue, ...]
    label: str
    # Of a class or a constant.
    address: str | None
    # The parameter of the enclosing function that it passes on.
    parameter: str | None
    may_be_text: bool = True
    number: int | None = None


class CallFact(NamedTuple):
    """A `raise`, a call that may turn a text into an error, or one text of a table of messages."""

    # None where what is called is neither a name nor a member of `self`.
    address: str | None
    # Dotted, as it is written. Empty for a text that is only printed or stored.
    name: str
    span: Span
    arguments: dict[ArgumentKey, Argument]
    is_raised: bool
    # Its row in the table of error calls.
    error_call: ErrorCall | None = None
    # The one that it stands in.
    function: Function | None = None

    def key_among(self, keys: Iterable[ArgumentKey]) -> ArgumentKey | None:
        return next((key for key in keys if key in self.arguments), None)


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
    # The forms of each constant or property.
    constants: dict[str, tuple[Pieces, ...]] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    functions: dict[str, TextFunction] = field(default_factory=dict)
    classes: list[ClassFact] = field(default_factory=list)
    # The class attributes that stand for a class, as in `error_class = ShopError`.
    aliases: dict[str, str] = field(default_factory=dict)
    calls: list[CallFact] = field(default_factory=list)
    uses: list[UseFact] = field(default_factory=list)
    codes: list[CodeFact] = field(default_factory=list)
    # Those of the query's wordings that some string gives.
    wordings: set[str] = field(default_factory=set)
    has_ignore_mark: bool = False

    @property
    def raises(self) -> list[CallFact]:
        return [fact for fact in self.calls if fact.is_raised]
