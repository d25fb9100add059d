"""What an integration knows of the catalog. As in `helpers/catalog.py`, `tables.py` gives each its value."""

from __future__ import annotations

from typing import Any

_ON_VALIDATION: type[BaseException]
_PROBLEMS_FORM: str
# The entries for each hand-written class.
_HANDWRITTEN: dict[str, tuple[str, ...]]
# What the API sends for each error.
_SENT: dict[str, dict[str, Any]]
