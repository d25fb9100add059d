"""The Jinja environment that errdex's own templates share. Import it only to render, as loading Jinja takes time."""

from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from jinja2.runtime import Context

from errdex.system.store import COMPILED


def environment(folder: Path, **filters: Callable[..., Any]) -> Environment:
    jinja = _PlainEnvironment(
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


class _PlainContext(Context):
    def call(self, function: Any, /, *args: Any, _loop_vars: Any = None, _block_vars: Any = None, **kwargs: Any) -> Any:
        return function(*args, **kwargs)


class _PlainEnvironment(Environment):
    """Calls, attributes and globals mean what they do in Python. Jinja's allowances take much of a render's time."""

    context_class = _PlainContext
    getattr = staticmethod(getattr)  # type: ignore[assignment]

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **(d or {})}


class _CompiledTemplates(BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        if compiled := COMPILED.load(bucket.key):
            bucket.bytecode_from_string(compiled)

    def dump_bytecode(self, bucket: Bucket) -> None:
        COMPILED.save(bucket.key, bucket.bytecode_to_string())
