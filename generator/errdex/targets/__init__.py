"""The registry of targets. Each is imported only when a catalog names its key under `outputs`."""

from collections.abc import Callable
from importlib import import_module

from errdex.model.target import Target


def _lazy(module: str, name: str) -> Callable[[], Target]:
    return lambda: getattr(import_module(f"{__name__}.{module}"), name)()


TARGETS = {
    "python": _lazy("python", "PythonTarget"),
    "markdown": _lazy("docs", "ReferenceTarget"),
    "site": _lazy("docs", "SiteTarget"),
    "json": _lazy("export", "ExportTarget"),
    "openapi": _lazy("openapi", "OpenApiTarget"),
    "typescript": _lazy("typescript", "TypeScriptTarget"),
    "templates": _lazy("export.user_templates", "TemplatesTarget"),
}
