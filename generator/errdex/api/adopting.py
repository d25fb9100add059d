"""`import` and `harvest`: entries from the code or the table that a project has."""

from collections.abc import Mapping
from pathlib import Path

from errdex.adopt import folder, module, table
from errdex.adopt.folder import Harvested
from errdex.adopt.numbering import number_entries
from errdex.adopt.table.formats import is_table
from errdex.api.catalogs import CatalogPath, find_catalog, project_folder, read
from errdex.api.generating import Generated, generate
from errdex.editing.editor import Editor, locked
from errdex.scaffold.placement import first_outputs, place_for_pages, project_name
from errdex.system.progress import stage

_PAGES = ("markdown", "site")


@stage("Importing")
def import_path(
    source: Path, catalog: Path, columns: Mapping[str, str] = {}, *, full: bool = False
) -> module.Adoption | table.ImportedTable | Harvested:
    """A folder's classes are described where they are. A module's are moved into the catalog."""
    resolved = catalog.resolve()
    if is_table(source):
        name = project_name(project_folder(resolved))
        return table.import_table(source, columns, resolved, name, _outputs(resolved, full=full))
    if not source.is_dir():
        return module.adopt(source, catalog, as_folder=full)
    outputs = _outputs(resolved, full=True) if full else {}
    return folder.import_folder(source.resolve(), resolved, {key: outputs[key] for key in _PAGES if key in outputs})


def _outputs(catalog: Path, *, full: bool) -> dict[str, Path]:
    """They go where `init` puts them."""
    project = project_folder(catalog)
    outputs = first_outputs(project, catalog, full=full)
    if full:
        from errdex.site.config import existing_site

        outputs["site"] = place_for_pages(project, existing_site(project))
    return outputs


def number(path: CatalogPath, first_code: str) -> dict[str, str]:
    """Numbers a catalog that has just been imported."""
    catalog = read(path).catalog
    editor = Editor([catalog.path])
    codes = number_entries(editor, catalog, first_code)
    editor.save()
    return codes


@stage("Scanning the sources")
def harvest(path: CatalogPath, first_code: str | None = None) -> tuple[Harvested, Generated]:
    found = find_catalog(path)
    with locked(found.parent):
        return folder.harvest_into(read(found), first_code), generate(found)
