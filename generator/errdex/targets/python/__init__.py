"""The Python target: a package of ordinary exception classes."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from errdex import errors
from errdex.diagnostics import Fault, shown
from errdex.model import Catalog
from errdex.model.banner import banner
from errdex.model.names import why_not_identifier
from errdex.model.target import Output, Target
from errdex.targets.python.escaping import comments
from errdex.targets.python.handwritten_bases import base_faults
from errdex.targets.python.http_api import http_faults
from errdex.targets.python.package import PackageSources

# The user's formatter and linter must leave the output alone, or `check` would see drift.
_HANDS_OFF = "# fmt: off\n# ruff: noqa\n# isort: skip_file\n# pylint: skip-file\n"
# A constructor checks for None whatever the types promise, and a re-export may be left out of `__all__`.
_STRICT_PYRIGHT = "# pyright: reportUnnecessaryComparison=false, reportUnusedImport=false\n"
# A deprecated class warns its users, and the package itself is not one of them.
_OWN_DEPRECATIONS = "# mypy: disable-error-code=deprecated\n# pyright: reportDeprecated=false\n"


class PythonTarget(Target):
    key = "python"

    def outputs(self, catalog: Catalog) -> Iterator[Output]:
        folder = catalog.output_paths[self.key]
        has_deprecations = any(error.deprecated for error in catalog.generated.values())
        for_checkers = _STRICT_PYRIGHT + (_OWN_DEPRECATIONS if has_deprecations else "")
        # It comes last, since Python would read an encoding from one of a file's first two lines.
        header = comments(catalog.project.header)
        for name, source in PackageSources(catalog).files().items():
            path = folder / name
            preamble = _HANDS_OFF + (for_checkers if path.parent == folder else "") + header
            yield Output(path, partial(_python_file, catalog, path, preamble, source))
        yield Output(folder / "py.typed", partial(_banner_line, catalog, folder))

    def folders(self, catalog: Catalog) -> list[Path]:
        return [catalog.output_paths[self.key]]

    def faults(self, catalog: Catalog) -> Iterator[Fault]:
        name = catalog.output_paths[self.key].name
        # A path with invisible characters is refused whichever target it is for.
        if name.isprintable() and (reason := why_not_identifier(name)):
            hint = "`outputs.python` is a package's folder, so end it in a name that Python can import."
            problem = errors.BadName(name=shown(name), kind="a package", reason=reason, hint=hint)
            yield Fault(problem, ("outputs", self.key))
        yield from base_faults(catalog)
        yield from http_faults(catalog)


def _banner_line(catalog: Catalog, folder: Path) -> str:
    return f"# {banner(catalog.path, str(folder))}\n"


def _python_file(catalog: Catalog, path: Path, preamble: str, source: Callable[[], str]) -> str:
    return _banner_line(catalog, path.parent) + preamble + source()
