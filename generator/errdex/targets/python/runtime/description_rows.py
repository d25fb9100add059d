"""The shape of the data that `describe` reads from the package's `_catalog` module."""

from __future__ import annotations

from typing import NamedTuple

from .table_rows import TemplateSource

# Where an exception may keep its code. The more telling names come first.
CODE_ATTRIBUTES = (
    "code",
    "errcode",
    "err_code",
    "errorcode",
    "error_code",
    "reference",
    "error_reference",
    "error_id",
    "id",
    "default_code",
)


class KnownMessage(NamedTuple):
    """One of an entry's `messages`."""

    # The literal text between its values. `^` and `$` stand for its ends.
    runs: tuple[str, ...]
    anchor: str
    hint: str | None = None


class Description(NamedTuple):
    name: str
    # The hand-written class. None for a generated error, whose other facts are on the error itself.
    path: str | None = None
    # A builtin or third-party class, which other code raises too.
    is_foreign: bool = False
    code: str | None = None
    hint: str | None = None
    # In place of `hint`, where it shows fields of a generated base.
    hint_template: TemplateSource | None = None
    docs_url: str | None = None
    retryable: bool = False
    http_status: int | None = None
    exit_status: int = 1
    messages: tuple[KnownMessage, ...] = ()
