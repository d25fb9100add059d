"""The Jinja settings that errdex's own templates share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment


def environment(folder: Path, **filters: Callable[..., Any]) -> "Environment":
    # Commands that render nothing do not pay for this import.
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    jinja = Environment(
        loader=FileSystemLoader(folder),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        # Folding constants costs more than it saves in one run.
        optimized=False,
    )
    jinja.filters.update(filters)
    return jinja
