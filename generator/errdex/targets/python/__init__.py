"""The Python target: ordinary exception classes, as a package or as one module."""

from collections.abc import Callable, Iterator
from functools import partial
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
from errdex.targets.python.one_module import one_module_source
from errdex.targets.python.package import PackageSources

# The user's formatter and `ruff --fix` must leave the output alone, or `check` would see drift.
_NO_FORMATTING = "# fmt: off\n# ruff: noqa\n# isort: skip_file\n"
_NO_PYLINT = "# pylint: skip-file\n"
# A constructor checks for None whatever the types promise, and a re-export may be left out of `__all__`.
_STRICT_PYRIGHT = "# pyright: reportUnnecessaryComparison=false, reportUnusedImport=false\n"
# A deprecated class warns its users, and the package itself is not one of them.
_OWN_DEPRECATIONS = "# mypy: disable-error-code=deprecated\n# pyright: reportDeprecated=false\n"


class PythonTarget(Target):
    key = "python"

    def outputs(self, catalog: Catalog) -> Iterator[Output]:
        path = catalog.output_paths[self.key]
        if catalog.is_one_module:
            render = partial(_python_file, catalog, path, "", partial(one_module_source, catalog))
            yield Output(path, render)
        else:
            yield from _package_files(catalog, path)

    def folders(self, catalog: Catalog) -> list[Path]:
        return [] if catalog.is_one_module else [catalog.output_paths[self.key]]

    def former_paths(self, catalog: Catalog) -> list[Path]:
        return former_paths(importable_path(catalog.output_paths[self.key]))

    def faults(self, catalog: Catalog) -> Iterator[Fault]:
        name = importable_path(catalog.output_paths[self.key]).name
        # A path with invisible characters is refused whichever target it is for.
        if name.isprintable() and (reason := why_not_identifier(name)):
            hint = "End `outputs.python` in a name that Python can import: `errors` for a package, or `errors.py`."
            kind = "a module" if catalog.is_one_module else "a package"
            problem = errors.BadName(name=shown(name), kind=kind, reason=reason, hint=hint)
            yield Fault(problem, ("outputs", self.key))
        yield from base_faults(catalog)
        yield from http_faults(catalog)


def _package_files(catalog: Catalog, folder: Path) -> Iterator[Output]:
    has_deprecations = any(error.deprecated for error in catalog.generated.values())
    for_checkers = _STRICT_PYRIGHT + (_OWN_DEPRECATIONS if has_deprecations else "")
    for name, source in PackageSources(catalog).files().items():
        path = folder / name
        directives = _NO_PYLINT + (for_checkers if path.parent == folder else "")
        yield Output(path, partial(_python_file, catalog, path, directives, source))
    yield Output(folder / "py.typed", partial(_banner_line, catalog, folder / "py.typed"))


def _banner_line(catalog: Catalog, path: Path) -> str:
    return f"# {banner(catalog.path, path)}\n"


def _python_file(catalog: Catalog, path: Path, directives: str, source: Callable[[], str]) -> str:
    # The header comes last, since Python would read an encoding from one of a file's first two lines.
    header = comments(catalog.project.header)
    return _banner_line(catalog, path) + _NO_FORMATTING + directives + header + source()
