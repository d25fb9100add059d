"""The copy of the catalog's schema that editors read."""

from contextlib import suppress
from pathlib import Path

from errdex.reading.schema import schema_text
from errdex.system.git import is_ignored

SCHEMA_FILE = "errdex.schema.json"


def refresh_schema(catalog: Path) -> None:
    """A copy that git ignores is errdex's to keep current. Any other is the user's."""
    copy, wanted = catalog.with_name(SCHEMA_FILE), schema_text().encode()
    # Only editors need it, so it is no reason for `generate` to fail.
    with suppress(OSError):
        if copy.exists():
            is_due = copy.read_bytes() != wanted
        else:
            is_due = catalog.is_file() and SCHEMA_FILE.encode() in catalog.read_bytes()
        if is_due and not copy.is_symlink() and is_ignored(copy):
            copy.write_bytes(wanted)
