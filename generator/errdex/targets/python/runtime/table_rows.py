"""The shape of the data in the package's `_catalog` module."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

TemplateSource = str | tuple[str, ...]


class FieldEntry(NamedTuple):
    name: str
    # Set where Python cannot use the name as it is typed.
    renamed: str | None = None
    required: bool = False
    private: bool = False
    secret: bool = False
    # The types that `from_dict` parses, each after its way through containers: `value/item/uuid.UUID`.
    parsed_as: tuple[str, ...] = ()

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
    fields: tuple[FieldEntry, ...] = ()
    # Fixed text is an attribute of the class, and is not repeated here unless the error is plain.
    message: TemplateSource | None = None
    hint: TemplateSource | None = None
    plain: Plain | None = None
    headers: Mapping[str, str] = {}


class Rule(NamedTuple):
    error: str
    provider_code: tuple[str, ...] = ()
    status: tuple[int, ...] = ()
    type: tuple[str, ...] = ()
    text: tuple[str, ...] = ()


class Table(NamedTuple):
    fallback: str | None
    issues_url: str | None
    interrupt_status: int
    unexpected_status: int
    # Strongest first.
    rules: list[Rule]
    entries: list[Entry]
    # Other generated packages, whose errors the helpers know too.
    uses: tuple[str, ...] = ()
