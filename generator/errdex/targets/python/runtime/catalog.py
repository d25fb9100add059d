"""What the helpers know of the catalog. The data itself is in the package's `_catalog` module."""

from __future__ import annotations

import sys
from typing import Any, NamedTuple

Template = str | tuple[str, ...]


class Field(NamedTuple):
    name: str
    # Set where Python cannot use the name as it is typed.
    renamed: str | None = None
    required: bool = False
    private: bool = False
    secret: bool = False

    @property
    def attribute(self) -> str:
        return self.renamed or self.name


class Plain(NamedTuple):
    """The catalog's values for a plain error, whose attributes of these names may mean something else."""

    code: str | None = None
    category: str | None = None
    retryable: bool = False
    http_status: int | None = None
    exit_status: int = 1
    docs_url: str | None = None


class Entry(NamedTuple):
    name: str
    summary: str
    code: str | None = None
    other_names: tuple[str, ...] = ()
    fields: tuple[Field, ...] = ()
    # Fixed text is an attribute of the class, and is not repeated here unless the error is plain.
    message: Template | None = None
    hint: Template | None = None
    plain: Plain | None = None


class Rule(NamedTuple):
    error: str
    provider_code: tuple[str, ...] = ()
    status: tuple[int, ...] = ()
    type: tuple[str, ...] = ()
    text: tuple[str, ...] = ()


class Catalog:
    def __init__(
        self,
        package: str,
        entries: list[Entry],
        rules: list[Rule],
        fallback: str | None,
        issues_url: str | None,
        interrupt_status: int,
        unexpected_status: int,
    ) -> None:
        classes = vars(sys.modules[package])
        self.entries: dict[type, Entry] = {classes[entry.name]: entry for entry in entries}
        self.by_code: dict[str, Any] = {entry.code: classes[entry.name] for entry in entries if entry.code}
        self.by_name: dict[str, Any] = {
            name: classes[entry.name] for entry in entries for name in (entry.name, *entry.other_names)
        }
        # Strongest first.
        self.rules = rules
        self.fallback = self.by_name[fallback] if fallback else None
        self.issues_url = issues_url
        self.interrupt_status = interrupt_status
        self.unexpected_status = unexpected_status


def catalog() -> Catalog:
    from .._catalog import CATALOG

    return CATALOG


def entry_of(error: BaseException | type) -> Entry:
    """The entry of the error's class or, for a hand-written subclass, of its nearest catalog ancestor."""
    entries = catalog().entries
    ancestors = (error if isinstance(error, type) else type(error)).__mro__
    return next(entries[ancestor] for ancestor in ancestors if ancestor in entries)


def fact(error: BaseException, name: str) -> Any:
    """The error's code, category, retryable, http_status, exit_status or docs_url."""
    return getattr(entry_of(error).plain or error, name)


def find_class(text: str) -> Any:
    """The class with this code or name, or whose code the text starts with."""
    known = catalog()
    found = known.by_code.get(text) or known.by_name.get(text)
    if found is None and isinstance(text, str):
        openings = (text.lstrip(), text.lstrip().lstrip("[(<"))
        codes = [code for code in known.by_code for opening in openings if _starts_with_code(opening, code)]
        found = known.by_code.get(max(codes, key=len, default=""))
    if found is None:
        raise KeyError(text)
    return found


def _starts_with_code(text: str, code: str) -> bool:
    if not text.startswith(code):
        return False
    # `A-1` does not start `A-12` or `A-1.B`, but it does start `A-1. Try again`.
    following = text[len(code) : len(code) + 2]
    following = following[1:] if following[:1] in ("-", ".") else following[:1]
    return not (following.isalnum() or following == "_")
