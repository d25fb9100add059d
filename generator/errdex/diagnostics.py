"""A finding, and the place in a file that it is about."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from errdex.errors import ErrdexError

KeyPath = tuple[str | int, ...]
Side = Literal["key", "value"]

_LONGEST_MESSAGE = 400


class Place(NamedTuple):
    """Lines and columns count characters from 1."""

    path: Path
    line: int = 1
    column: int = 1
    width: int = 0
    source_line: str | None = None


class Fault(NamedTuple):
    """A problem with a key of the catalog, from code that does not know where in its files that key is."""

    problem: ErrdexError
    key_path: KeyPath
    side: Side = "value"


@dataclass(frozen=True, slots=True)
class Finding:
    """Something wrong or worth knowing: what, where, and what to do about it."""

    code: str
    severity: str
    message: str
    hint: str | None
    place: Place | None = None
    # The entry that this one clashes with.
    other: Place | None = None
    diff: str | None = None
    # The key of the catalog that it is about, such as ("errors", "AcmeError", "extends").
    key_path: KeyPath = ()

    @classmethod
    def of(
        cls, problem: ErrdexError, place: Place | None = None, *, other: Place | None = None, key_path: KeyPath = ()
    ) -> "Finding":
        """From an error of errdex's own catalog, whose category is its severity."""
        hint = problem.hint and _shortened(problem.hint)
        message = _shortened(problem.message)
        return cls(str(problem.code), str(problem.category), message, hint, place, other, key_path=key_path)

    @property
    def path(self) -> Path | None:
        return self.place.path if self.place else None

    @property
    def line(self) -> int | None:
        return self.place.line if self.place else None

    @property
    def column(self) -> int | None:
        return self.place.column if self.place else None

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    def __str__(self) -> str:
        where = f"{short_path(self.place.path)}:{self.line}:{self.column}: " if self.place else ""
        return f"{where}{self.severity}[{self.code}] {self.message}"


class Coverage(NamedTuple):
    """How many of the sources' exception classes and messages the catalog has."""

    covered_classes: int
    classes: int
    covered_messages: int
    messages: int
    # The raises and error calls whose text could not be read.
    unread: int


def in_file_order(findings: list[Finding]) -> list[Finding]:
    return sorted(dict.fromkeys(findings), key=lambda finding: finding.place[:3] if finding.place else ())


def _shortened(text: str) -> str:
    half = _LONGEST_MESSAGE // 2
    return text if len(text) <= _LONGEST_MESSAGE else f"{text[:half]} ... {text[-half:]}"


def short_path(path: Path) -> str:
    """The path as a user would type it here."""
    try:
        relative = os.path.relpath(path)
    except ValueError:
        # On Windows, it is on another drive.
        return str(path)
    return relative if len(relative) < len(str(path)) else str(path)


def shown(text: str) -> str:
    """Text for a message: short, and quoted where its edges or characters would be invisible."""
    text = text if len(text) <= 110 else f"{text[:100]}..."
    return text if text and text.isprintable() and text == text.strip() else repr(text)
