"""`add`: one more error in the catalog."""

from typing import NamedTuple

from errdex import errors
from errdex.api.catalogs import CatalogPath, find_catalog, read
from errdex.api.generating import Generated, write_outputs
from errdex.diagnostics import Place
from errdex.editing.editor import Editor
from errdex.editing.moved_message import find_listed, keys_to_take
from errdex.editing.new_entry import NewEntry, Wishes, entry_beside, new_entry
from errdex.reading import Accepted, Analysis
from errdex.reading.files import Overlay
from errdex.system.locking import locked
from errdex.system.progress import stage


class Added(NamedTuple):
    entry: NewEntry
    place: Place
    generated: Generated
    # The entry that listed its message until now.
    origin: str | None


@stage("Adding the error")
def add(name: str, extends: str | None, summary: str | None, wishes: Wishes, path: CatalogPath) -> Added:
    found, files = find_catalog(path), Overlay()
    with locked(found.parent):
        before = read(found, files)
        return _add(before, Editor([found, *before.catalog.parts], files), name, extends, summary, wishes)


def _add(
    before: Accepted, editor: Editor, name: str, extends: str | None, summary: str | None, wishes: Wishes
) -> Added:
    catalog = before.catalog
    if name in catalog.errors:
        _name_clash(before, name).or_raise()
    listed = find_listed(catalog, wishes.message, extends) if wishes.message else None
    comments = editor.take_comments(listed.commented_path) if listed else []
    if listed:
        taken = keys_to_take(catalog, listed, editor.value(("errors", listed.error.name)))
        entry = entry_beside(catalog, name, listed.error, taken, summary, wishes)
        editor.remove(listed.key_path)
    else:
        entry = new_entry(catalog, name, extends, summary, wishes)
    editor.set(("errors", name), entry.keys, after=entry.after)
    editor.apply()
    if comments:
        editor.add_comments(("errors", name, "messages", 0), comments)
    after = read(catalog.path, editor.overlay())
    try:
        # An output that is refused leaves the catalog alone, and no output gains a class before the catalog does.
        generated = write_outputs(after, first=editor.save)
    except KeyboardInterrupt:
        if all(file.read_bytes() == content for file, content in editor.edited().items()):
            raise errors.InterruptedRunError(
                hint=f"{name} is in the catalog. Run `errdex generate` to finish."
            ) from None
        raise
    return Added(entry, after.place_of(("errors", name)), generated, listed.error.name if listed else None)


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
