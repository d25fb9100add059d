"""The source of each file of one generated package."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from errdex.model import Catalog, Reference
from errdex.model.merging import merged
from errdex.targets.python import http_api, tables
from errdex.targets.python.descriptions import descriptions
from errdex.targets.python.handwritten_bases import with_imported_bases
from errdex.targets.python.modules import PACKAGE, ModuleView, plan_modules
from errdex.targets.python.optional_runtime import OPTIONAL_SUPPORT
from errdex.targets.python.rendering import render
from errdex.targets.python.scope import Scope

_HERE = Path(__file__).parent


class PackageSources:
    def __init__(self, catalog: Catalog) -> None:
        self._as_written = catalog
        self._catalog = with_imported_bases(catalog)
        self._unrendered: dict[str, ModuleView] = {}

    def files(self) -> dict[str, Callable[[], str]]:
        """Each file's path in the package, and the function that gives its source."""
        modules = [PACKAGE, *(error.module for error in self._catalog.generated.values())]
        unused = {name for name, is_needed in OPTIONAL_SUPPORT.items() if not is_needed(self._catalog)}
        runtime = [file for file in sorted((_HERE / "runtime").glob("*.py")) if file.stem not in unused]
        for_fastapi = {"fastapi.py": self._fastapi, "_api.py": self._api}
        return {
            **(for_fastapi if http_api.uses_fastapi(self._catalog) else {}),
            **{f"{name or '__init__'}.py": partial(self._module, name) for name in dict.fromkeys(modules)},
            "_enums.py": lambda: self._render("enums.py.j2", enums=tables.enums(self._catalog)),
            "_helpers.py": self._helpers,
            "_catalog.py": self._table,
            **{f"_runtime/{file.name}": partial(file.read_text, encoding="utf-8") for file in runtime},
        }

    def _module(self, name: str) -> str:
        """All are planned together, since a class says only what its parents in other modules do not."""
        if name not in self._unrendered:
            self._unrendered = plan_modules(self._catalog)
        return self._render("module.py.j2", module=self._unrendered.pop(name))

    def _table(self) -> str:
        described = descriptions(self._catalog) if self._catalog.has_handwritten else None
        return self._render("catalog.py.j2", table=tables.table(self._catalog), described=described)

    def _fastapi(self) -> str:
        return self._render("fastapi.py.j2", describes=self._catalog.has_handwritten)

    def _api(self) -> str:
        catalog = merged(self._as_written)
        return self._render(
            "api.py.j2",
            errors=http_api.sent_views(catalog),
            classes=http_api.hand_written_classes(catalog),
            problems_form=http_api.problems_form(self._as_written),
        )

    def _helpers(self) -> str:
        # This module names the roots, and a root may be called `Exception` or `Callable`.
        own = "AnyError BaseException Callable TypeAlias bool default error found int object overload str type"
        describes = self._catalog.has_handwritten
        for_describe = ["Any", "dict"] if describes else []
        scope = Scope(self._catalog, {}, [*self._catalog.helpers, *own.split(), *for_describe])
        generated = [error for error in self._catalog.known.values() if error.is_generated and not error.parents]
        roots = [scope.name(Reference.error(root.name), at_run_time=False) for root in generated]
        imports = [line for group in scope.imports(at_run_time=False) for line in group]
        return self._render("helpers.py.j2", roots=roots, root_imports=imports, describes=describes)

    def _render(self, template: str, **views: object) -> str:
        return render(template, catalog=self._catalog, **views)
