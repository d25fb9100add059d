"""`add`: one more error in the catalog."""

from typing import Any, NamedTuple

from errdex import errors
from errdex.api.catalogs import CatalogPath, find_catalog, read
from errdex.api.generating import Generated, write_outputs
from errdex.diagnostics import Place
from errdex.editing.editor import Editor, locked
from errdex.editing.new_entry import Wishes, add_class, move_message, origin_of
from errdex.model import ErrorClass
from errdex.reading import Accepted, Analysis
from errdex.reading.files import Overlay
from errdex.system.progress import stage


class Added(NamedTuple):
    # As the catalog's text spells them.
    keys: dict[str, Any]
    place: Place
    generated: Generated
    # The entry that listed its message until now.
    origin: ErrorClass | None


@stage("Adding the error")
def add(wishes: Wishes, path: CatalogPath) -> Added:
    found, files, name = find_catalog(path), Overlay(), wishes.name
    with locked(found.parent):
        before = read(found, files)
        catalog = before.catalog
        if name in catalog.errors:
            _name_clash(before, name).or_raise()
        editor = Editor([found, *catalog.parts], files)
        origin = origin_of(catalog, wishes.message, wishes.extends) if wishes.message else None
        keys = move_message(editor, catalog, wishes, origin) if origin else add_class(editor, catalog, wishes)
        after = read(found, editor.overlay())
        try:
            # An output that is refused leaves the catalog alone, and no output gains a class before the catalog does.
            generated = write_outputs(after, first=editor.save)
        except KeyboardInterrupt:
            if all(file.read_bytes() == content for file, content in editor.edited().items()):
                hint = f"{name} is in the catalog. Run `errdex generate` to finish."
                raise errors.InterruptedRunError(hint=hint) from None
            raise
    return Added(keys, after.place_of(("errors", name)), generated, origin)


def _name_clash(accepted: Accepted, name: str) -> Analysis:
    """The editor would replace the entry, so the reader would never see two."""
    key_path = ("errors", name)
    problem = errors.NameClash(
        first=f"error {name}",
        second="the new error",
        first_line=accepted.place_of(key_path).line,
        reason="a name belongs to one error",
        hint="Choose another name.",
    )
    return Analysis([accepted.finding(problem, key_path)])
