"""Which classes of a module are exceptions. The answer is the one that the import of its folder gives."""

from dataclasses import replace
from pathlib import Path

from errdex.editing.yaml_writer import catalog_text
from errdex.model.catalog import FORMAT_VERSION
from errdex.reading import analyse
from errdex.sources import read_sources
from errdex.sources.resolution.classes import ClassHierarchy
from errdex.sources.resolution.names import SourceIndex
from errdex.system.import_paths import import_parts
from errdex.targets import TARGETS


def exception_names(module: Path) -> set[str]:
    """Of its top-level classes. A base, or a `raise` that gives a class away, may be anywhere in its package."""
    depth = len(import_parts(module)) - (module.name != "__init__.py")
    around = [module.parents[depth - 1]] if depth else sorted(module.parent.glob("*.py"))
    seed = catalog_text({"errdex": FORMAT_VERSION, "project": {"name": "seed"}, "errors": {"A": {"summary": "s"}}})
    catalog = analyse(module.with_suffix(".yaml"), seed.encode(), TARGETS).or_raise().catalog
    # The module is named too, since git may ignore it.
    sources = read_sources(replace(catalog, source_paths=(module, *around)))
    hierarchy = ClassHierarchy(catalog, sources, SourceIndex(catalog, sources.files))
    return {
        fact.address.removeprefix(f"{file.module}.")
        for file in sources.files
        for fact in file.classes
        if file.path == module and hierarchy.is_exception(fact.address)
    }
