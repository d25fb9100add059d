"""What must hold between a catalog and other catalogs."""

import os
import sys
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

from errdex import errors
from errdex.diagnostics import KeyPath, Place, short_path
from errdex.model import Catalog, Kind
from errdex.model.banner import named_owner
from errdex.model.codes import next_code, taken_pages
from errdex.model.names import LIGHT_HELPERS
from errdex.model.standard_library import is_standard
from errdex.reading.document import Document
from errdex.reading.files import Files
from errdex.reading.used_catalogs import UsedCatalogs

# Where a module may lie below a folder. Without a repository, that may be someone's home, and too large to search.
_IN_REPOSITORY = ("", "*/", "*/*/", "*/*/*/")
_NEARBY = ("", "*/", "*/src/")


def check_across(document: Document, catalog: Catalog, imports: UsedCatalogs) -> None:
    """Names, codes and pages are unique over a catalog and all that it uses."""
    if not catalog.uses:
        return
    # A catalog that is only used indirectly is pointed at as a whole.
    places = {used.accepted.catalog.path: used.accepted.place_of for used in imports.used.values()}
    aliases = {
        other.path: alias for alias, used in reversed([*catalog.uses.items()]) for other in (*used.all_used, used)
    }
    first: dict[tuple[str, str], tuple[Catalog, KeyPath, str | None]] = {}
    reported: set[tuple[Path, KeyPath]] = set()
    for owner in (*catalog.all_used, catalog):
        for kind, value, path, shared_class in _claims(owner):
            rival, rival_path, rival_class = first.setdefault((kind, value.casefold()), (owner, path, shared_class))
            if rival is owner or (shared_class and shared_class == rival_class) or (owner.path, path[:2]) in reported:
                continue
            reported.add((owner.path, path[:2]))
            there = places[rival.path](rival_path) if rival.path in places else Place(rival.path)
            problem = errors.NameClash(
                first=f"{rival_path[1]} in {short_path(there.path)}",
                second=str(path[1]) + ("" if owner is catalog else f" in {short_path(owner.path)}"),
                first_line=there.line,
                reason=f"both have the {kind} {value}, which is unique over a catalog and all that it uses",
                hint=_advice(catalog, value) if kind == "code" else None,
            )
            document.report(problem, path if owner is catalog else ("uses", aliases[owner.path]), "key", other=there)


def _advice(catalog: Catalog, code: str) -> str | None:
    free = next_code(code, taken_pages(catalog))
    return free and f"Change one of them. The next free code is {free}."


def _claims(catalog: Catalog) -> Iterator[tuple[str, str, KeyPath, str | None]]:
    """Each with what the entries that may share it have in common: their class or, if they have none, their name."""
    for name, error in catalog.errors.items():
        shared = None if error.code or error.is_generated else error.class_path or name
        if error.code:
            yield "code", error.code, ("errors", name, "code"), None
        yield from (("name", spelling, ("errors", name), shared) for spelling in error.names)
        yield from (("page", page, ("errors", name), shared) for page in (error.slug, *error.redirects))
    for name, retired in catalog.retired.items():
        for kind, value in (("code", name), ("name", name), ("page", retired.slug)):
            yield kind, value, ("retired", name), None


def check_used_helpers(document: Document, catalog: Catalog) -> None:
    """Most helpers read what the same helper puts into a used catalog's classes."""
    needed = [name for name in catalog.helpers if name not in LIGHT_HELPERS]
    for alias, used in catalog.uses.items() if catalog.import_name else ():
        if lacking := [name for name in needed if name not in used.helpers]:
            problem = errors.MissingHelper(
                helpers=", ".join(lacking), catalog=short_path(used.path), line=used.helpers_line(*lacking)
            )
            document.report(problem, ("uses", alias))


def check_dotted_bases(document: Document, catalog: Catalog, files: Files) -> None:
    generator_of = cache(lambda module: _generator_of(module, catalog, files))
    for error in catalog.generated.values():
        for base in error.extends:
            if base.kind is Kind.IMPORTED and not is_standard(base) and (owner := generator_of(base.module)):
                problem = errors.UndeclaredUse(base=base.full_name, path=short_path(owner))
                document.report(problem, ("errors", error.name, "extends"), within=base.full_name)


def _import_folders() -> list[str]:
    return [folder for folder in sys.path if folder]


def _generator_of(module: str, catalog: Catalog, files: Files) -> Path | None:
    """The other catalog that generates the module, if that is nearby or installed."""
    above = catalog.path.parents
    top = next((folder for folder in above[:6] if files.ask(os.path.exists, folder / ".git")), None)
    searches = [*product([top], _IN_REPOSITORY)] if top else [*product(above[:3], _NEARBY)]
    searches += [(Path(folder), "") for folder in files.ask(_import_folders)]
    for (folder, start), ending in product(searches, ("/__init__.py", ".py")):
        for path in files.matching(folder, start + module.replace(".", "/") + ending):
            try:
                owner = named_owner(files.read(path).decode(errors="replace"), str(path.parent))
            except OSError:
                continue
            if owner and owner != str(catalog.path):
                return Path(owner)
    return None
