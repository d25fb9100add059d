"""`import` and `harvest`: entries from the code or the table that a project has."""

from collections.abc import Mapping
from pathlib import Path

from errdex import adopt, scaffold
from errdex.adopt import folder, table
from errdex.adopt.folder import Harvested
from errdex.adopt.numbering import number_entries
from errdex.api.catalogs import CatalogPath, project_folder, read
from errdex.api.generating import Generated, generate
from errdex.editing.editor import Editor
from errdex.scaffold.placement import module_path, project_name, reference_path


def import_path(source: Path, catalog: Path, *, minimal: bool = False) -> adopt.Adoption | Harvested:
    """A folder's classes are described where they are. A module's are moved into the catalog."""
    if not source.is_dir():
        return adopt.adopt(source, catalog)
    if minimal:
        return folder.import_folder(source.resolve(), catalog.resolve(), {})
    from errdex.site.site_layout import existing_site

    catalog = catalog.resolve()
    project = project_folder(catalog)
    pages = scaffold.place_for_pages(project, existing_site(project))
    outputs = {"markdown": project / "generated/error-reference.md", "site": pages}
    return folder.import_folder(source.resolve(), catalog, outputs)


def import_table(source: Path, catalog: Path, columns: Mapping[str, str]) -> table.ImportedTable:
    """The outputs go where `init --minimal` puts them."""
    catalog = catalog.resolve()
    project = project_folder(catalog)
    outputs = {"python": module_path(project, catalog), "markdown": reference_path(project, catalog)}
    return table.import_table(source, columns, catalog, project_name(project), outputs)


def number(path: CatalogPath, first_code: str) -> dict[str, str]:
    """Numbers a catalog that has just been imported."""
    catalog = read(path).catalog
    editor = Editor([catalog.path])
    codes = number_entries(editor, catalog, first_code)
    editor.save()
    return codes


def harvest(path: CatalogPath, first_code: str | None = None) -> tuple[Harvested, Generated]:
    harvested = folder.harvest_into(read(path), first_code)
    return harvested, generate(harvested.catalog)
