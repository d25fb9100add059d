"""The Jinja environment that errdex's own templates share. Import it only to render, as loading Jinja takes time."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from errdex.system.disk_cache import COMPILED_FOLDER, fingerprint


def environment(folder: Path, **filters: Callable[..., Any]) -> Environment:
    jinja = _QuickEnvironment(
        loader=FileSystemLoader(folder),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=COMPILED_TEMPLATES,
    )
    jinja.filters.update(filters)
    return jinja


class _QuickEnvironment(Environment):
    # Our templates read a mapping with brackets, so a dot needs none of Jinja's fallbacks.
    getattr = staticmethod(getattr)  # type: ignore[assignment]

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own ChainMap follows later changes, at a cost to each import of each page. We make none."""
        return {**self.globals, **(d or {})}


class _CompiledTemplates(FileSystemBytecodeCache):
    def get_source_checksum(self, source: str) -> str:
        """Jinja calls a filter on a constant as it compiles, so the result depends on errdex's code too."""
        return super().get_source_checksum(source + fingerprint().hex())

    def dump_bytecode(self, bucket: Bucket) -> None:
        """A read-only installation or a full disk costs only time."""
        with suppress(OSError):
            super().dump_bytecode(bucket)


COMPILED_TEMPLATES = _CompiledTemplates(str(COMPILED_FOLDER))
