"""What the helpers know of the catalog. The data itself is in the package's `_catalog` module."""

from __future__ import annotations

import sys
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

from .table_rows import Entry, Table


class Registry:
    """The table, with the package's classes in place of their names."""

    def __init__(self, table: Table, classes: dict[str, Any]) -> None:
        entries = table.entries
        self.entries: dict[type, Entry] = {classes[entry.name]: entry for entry in entries}
        self.by_code = {entry.code: classes[entry.name] for entry in entries if entry.code}
        self.by_name = {name: classes[entry.name] for entry in entries for name in (entry.name, *entry.other_names)}
        for used in (_registry_of(f"{package}._runtime") for package in table.uses):
            self.entries = used.entries | self.entries
            self.by_code = used.by_code | self.by_code
            self.by_name = used.by_name | self.by_name
        self.rules = table.rules
        self.fallback = self.by_name[table.fallback] if table.fallback else None
        self.issues_url = table.issues_url
        self.interrupt_status = table.interrupt_status
        self.unexpected_status = table.unexpected_status


@cache
def catalog() -> Registry:
    from .._catalog import TABLE

    package = __name__.rsplit(".", 2)[0]
    return Registry(TABLE, vars(sys.modules[package]))


def _registry_of(runtime: str) -> Any:
    return import_module(f"{runtime}.catalog").catalog()


def is_generated(value: object) -> bool:
    """Whether it is an error of this package or of another generated one, of any release."""
    return is_generated_class(type(value))


def is_generated_class(cls: object) -> bool:
    return isinstance(cls, type) and issubclass(cls, BaseException) and bool(_runtimes(cls))


def runtime_of(error: BaseException) -> Any:
    return import_module(_runtimes(type(error))[0])


def _runtimes(cls: type) -> list[str]:
    """Each generated package has its own copy of this one, and of `CatalogError`."""
    modules = [str(ancestor.__module__) for ancestor in cls.__mro__ if ancestor.__name__ == "CatalogError"]
    return [module.removesuffix(".base") for module in modules if module.endswith("._runtime.base")]


def entry_of(error: BaseException | type) -> Entry:
    """The entry of the error's class or, for a hand-written subclass, of its nearest catalog ancestor."""
    return _nearest_entry(error if isinstance(error, type) else type(error))


@lru_cache(maxsize=256)
def _nearest_entry(cls: type) -> Entry:
    tables = [_registry_of(runtime).entries for runtime in _runtimes(cls)]
    entry: Entry = next(table[ancestor] for ancestor in cls.__mro__ for table in tables if ancestor in table)
    return entry


def fact(error: BaseException, name: str) -> Any:
    """The error's code, category, retryable, http_status, exit_status or docs_url."""
    return getattr(entry_of(error).plain or error, name)


def find_class(text: object) -> Any:
    """The class with this code or name, or whose code the text starts with."""
    known = catalog()
    if not isinstance(text, str):
        raise KeyError(text)
    found = known.by_code.get(text) or known.by_name.get(text)
    if found is None:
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
