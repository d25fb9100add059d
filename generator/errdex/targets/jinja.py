"""The Jinja environment that errdex's own templates share. Import it only to render, as loading Jinja takes time."""

from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from errdex.system.disk_cache import COMPILED


def environment(folder: Path, **filters: Callable[..., Any]) -> Environment:
    jinja = _FixedGlobalsEnvironment(
        loader=FileSystemLoader(folder),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(),
    )
    jinja.filters.update(filters)
    return jinja


class _FixedGlobalsEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own ChainMap follows later changes, at a cost to each import of each page. We make none."""
        return {**self.globals, **(d or {})}


class _CompiledTemplates(BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        if compiled := COMPILED.load(bucket.key):
            bucket.bytecode_from_string(compiled)

    def dump_bytecode(self, bucket: Bucket) -> None:
        COMPILED.save(bucket.key, bucket.bytecode_to_string())
