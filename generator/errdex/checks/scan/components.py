"""What the catalog says about where its errors are raised must be true."""

from pathlib import Path

from errdex import errors
from errdex.checks.scan.reporter import Reporter
from errdex.checks.scan.usage import Usage
from errdex.diagnostics import KeyPath, short_path
from errdex.model import Catalog


def check_raised(catalog: Catalog, usages: dict[Path, Usage], reporter: Reporter) -> None:
    used = {name for usage in usages.values() for name in (*usage.raised, *usage.handed_on)}
    used.update(filter(None, [catalog.fallback, catalog.on_validation]))
    for name, error in catalog.generated.items():
        is_exempt = catalog.children[name] or error.match or error.deprecated
        if usages and name not in used and not is_exempt:
            reporter.in_catalog(errors.NeverRaised(error=name), ("errors", name))


def check_components(catalog: Catalog, usages: dict[Path, Usage], reporter: Reporter) -> None:
    for name, component in catalog.components.items():
        ending = "/" + name.replace("\\", "/").removeprefix("./")
        matching = {file: usage for file, usage in usages.items() if file.as_posix().endswith(ending)}
        raised = {error: (file, span) for file, usage in matching.items() for error, span in usage.raised.items()}
        path: KeyPath = ("components", name)
        # A row that lists a base covers its descendants.
        for error, (file, span) in raised.items():
            if {error, *catalog.known[error].catalog_ancestors}.isdisjoint(component.raises):
                problem = f"does not list {error}, which {short_path(file)} raises on line {span.line}"
                mismatch = errors.ComponentMismatch(component=name, problem=problem)
                reporter.in_catalog(mismatch, path, reporter.place(file, span))
        used = [*raised, *(error for usage in matching.values() for error in usage.handed_on)]
        covered = {listed for error in used for listed in (error, *catalog.known[error].catalog_ancestors)}
        for index, error in enumerate(component.raises):
            if matching and error not in covered:
                mismatch = errors.ComponentMismatch(component=name, problem=f"lists {error}, which it never raises")
                reporter.in_catalog(mismatch, (*path, "raises", index))
