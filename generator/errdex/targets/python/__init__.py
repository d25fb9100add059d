"""The Python target: ordinary exception classes and the helpers that the catalog names, in one module."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

from errdex import errors
from errdex.diagnostics import Fault, shown
from errdex.model import Catalog
from errdex.model.banner import banner
from errdex.model.names import importable_path, why_not_identifier
from errdex.model.target import Output, Target
from errdex.targets.python.escaping import comments
from errdex.targets.python.former_paths import former_paths
from errdex.targets.python.handwritten_bases import base_faults
from errdex.targets.python.http_api import http_faults

# The user's formatter and `ruff --fix` must leave the output alone, or `check` would see drift.
_DIRECTIVES = "# fmt: off\n# ruff: noqa\n# isort: skip_file\n# pylint: skip-file\n# pyright: standard\n"
# A deprecated class warns its users, and its own module is not one of them.
_OWN_DEPRECATIONS = "# mypy: disable-error-code=deprecated\n# pyright: reportDeprecated=false\n"
# Django has types only where its stubs are installed.
_UNTYPED_IMPORTS = "# mypy: disable-error-code=import-untyped\n"
_STORED_PICKLES = Path(__file__).with_name("stored_pickles.py")


class PythonTarget(Target):
    key = "python"

    def outputs(self, catalog: Catalog) -> Iterator[Output]:
        path, sources = catalog.output_paths[self.key], cache(partial(_module_sources, catalog))
        files = {path: "__init__"}
        if not catalog.is_one_module:
            # Stored pickles name `_enums` and `_runtime`.
            submodules = filter(None, (*catalog.module_imports, *catalog.integrations))
            files = {path / f"{name}.py": name for name in ("__init__", *submodules, "_enums", "_runtime/__init__")}
            yield Output(path / "py.typed", lambda: f"# {banner(catalog.path, path / 'py.typed')}\n")
        yield from (Output(file, partial(_python_file, catalog, file, sources, name)) for file, name in files.items())

    def folders(self, catalog: Catalog) -> list[Path]:
        return [] if catalog.is_one_module else [catalog.output_paths[self.key]]

    def former_paths(self, catalog: Catalog) -> list[Path]:
        return former_paths(importable_path(catalog.output_paths[self.key]))

    def faults(self, catalog: Catalog) -> Iterator[Fault]:
        name = importable_path(catalog.output_paths[self.key]).name
        # A path with invisible characters is refused whichever target it is for.
        if name.isprintable() and (reason := why_not_identifier(name)):
            hint = "End `outputs.python` in a name that Python can import: `errors.py`, or `errors` for a folder."
            problem = errors.BadName(name=shown(name), kind="a module", reason=reason, hint=hint)
            yield Fault(problem, ("outputs", self.key))
        yield from base_faults(catalog)
        yield from http_faults(catalog)


def _module_sources(catalog: Catalog) -> dict[str, str]:
    # Listing the outputs needs none of this.
    from errdex.targets.python.modules import module_sources

    return module_sources(catalog) | {"_runtime/__init__": _STORED_PICKLES.read_text(encoding="utf-8")}


def _python_file(catalog: Catalog, path: Path, sources: Callable[[], dict[str, str]], name: str) -> str:
    has_deprecations = any(error.deprecated for error in catalog.generated.values())
    directives = _DIRECTIVES + (_OWN_DEPRECATIONS if has_deprecations else "")
    directives += _UNTYPED_IMPORTS if path.name == "drf.py" else ""
    # The header comes last, since Python would read an encoding from one of a file's first two lines.
    return f"# {banner(catalog.path, path)}\n{directives}{comments(catalog.project.header)}{sources()[name]}"
