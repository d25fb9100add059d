"""`errdex import FILE`: a catalog with one generated error for each row of a table."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.adopt.table.columns import CodeTable, read_table
from errdex.adopt.table.entries import Entries
from errdex.adopt.table.grid import UnreadableTable
from errdex.diagnostics import short_path
from errdex.editing.new_file import create
from errdex.editing.yaml_writer import SCHEMA_LINE, Value, catalog_text
from errdex.model.catalog import FORMAT_VERSION
from errdex.reading import analyse
from errdex.system.paths import relative
from errdex.targets import TARGETS


class ImportedTable(NamedTuple):
    catalog: Path
    base: str
    row_count: int
    # Empty for UTF-8.
    encoding: str
    # What the report lists, by kind.
    remarks: dict[str, list[str]]


def import_table(
    source: Path, chosen: Mapping[str, str], path: Path, project: str, outputs: Mapping[str, Path]
) -> ImportedTable:
    """Creates the catalog and nothing else."""
    if os.path.lexists(path):
        reason = f"{short_path(path)} exists already, and nothing is overwritten"
        raise errors.CannotAdoptError(path=short_path(source), reason=reason, hint="Name another catalog with `-c`.")
    opening: dict[str, Value] = {
        "errdex": FORMAT_VERSION,
        "project": {"name": project},
        "outputs": {key: relative(target, path.parent) for key, target in outputs.items()},
    }
    try:
        text, imported = _catalog_of(read_table(source, chosen), path, project, opening)
    except UnreadableTable as fault:
        raise errors.CannotAdoptError(path=short_path(source), reason=str(fault), hint=fault.hint) from fault
    analysis = analyse(path, text.encode(), TARGETS)
    if not analysis.accepted:
        reason = f"the catalog would be invalid: {analysis.first_error.message}"
        hint = "Mend that row, or choose other columns with `--column ROLE=COLUMN`."
        raise errors.CannotAdoptError(path=short_path(source), reason=reason, hint=hint)
    create(path, text)
    return imported


def _catalog_of(table: CodeTable, path: Path, project: str, opening: dict[str, Value]) -> tuple[str, ImportedTable]:
    """No row or entry outlives this call, since checking a large catalog needs their memory."""
    entries = Entries(table, project)
    sections = {**opening, "categories": entries.categories, "exit_codes": entries.exit_codes, "errors": entries.errors}
    text = SCHEMA_LINE + catalog_text({key: section for key, section in sections.items() if section})
    return text, ImportedTable(path, entries.base, len(table.rows), table.encoding, entries.remarks)
