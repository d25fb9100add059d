"""Gives codes to entries that have none, and keeps the address of each page that moves."""

from collections.abc import Iterable, Iterator, Mapping

from errdex.editing.editor import Editor
from errdex.editing.new_entry import code_after_relatives
from errdex.model import Catalog, ErrorClass, Kind
from errdex.model.codes import free_codes, taken_pages
from errdex.model.frameworks import is_framework_error
from errdex.model.names import slug
from errdex.reading import analyse_file
from errdex.targets import TARGETS


def number_entries(editor: Editor, catalog: Catalog, first: str) -> dict[str, str]:
    """For a catalog that has no pages yet. Returns the codes by entry."""
    return _set_codes(editor, catalog, _counted_from(first, catalog, _without_code(catalog)))


def number_edited(
    editor: Editor, before: Catalog, new_entries: Mapping[str, Mapping[str, object]], first: str | None
) -> dict[str, str]:
    """Numbers the catalog as the editor's edits leave it: all of it from `first`, or else where `require` asks."""
    if not (first or editor.edited()):
        return {}
    newcomers = [name for name, keys in new_entries.items() if "code" not in keys]
    draft = _draft(editor, before, newcomers)
    if draft is None:
        return {}
    uncoded = _without_code(draft, newcomers)
    codes = _counted_from(first, draft, uncoded) if first else dict(_required_codes(before, draft, uncoded))
    _set_codes(editor, draft, codes)
    for name, old in before.errors.items():
        new = draft.errors.get(name)
        if new and not old.code and (new.code or name in codes) and old.slug not in new.redirects:
            path = ("errors", name, "redirects")
            if "redirects" in new.stated:
                editor.append(path, old.slug)
            else:
                editor.set(path, [old.slug], after=_key_before_code(new))
    return codes


def _draft(editor: Editor, before: Catalog, newcomers: list[str]) -> Catalog | None:
    """The edited catalog, if it is valid. New entries have stand-in codes in it, which `require` may insist on."""
    for name in newcomers:
        editor.set(("errors", name, "code"), f"unnumbered-{name.encode().hex()}")
    accepted = analyse_file(before.path, TARGETS, editor.overlay()).accepted
    for name in newcomers:
        editor.remove(("errors", name, "code"))
    return accepted.catalog if accepted else None


def _without_code(catalog: Catalog, newcomers: Iterable[str] = ()) -> list[ErrorClass]:
    new = set(newcomers)
    return [error for error in catalog.user_facing if not error.code or error.name in new]


def _counted_from(first: str, catalog: Catalog, entries: list[ErrorClass]) -> dict[str, str]:
    codes = free_codes(first, taken_pages(catalog))
    names = (error.name for error in entries if not _is_never_sent(catalog, error))
    return dict(zip(names, codes, strict=False))


def _is_never_sent(catalog: Catalog, error: ErrorClass) -> bool:
    """A response to an `HTTPException` has an entry's code only if the entry has its status."""
    paths = {base.full_name for base in error.lineage if base.kind is not Kind.ERROR}
    paths |= {entry.class_path or "" for entry in (error, *catalog.ancestors_of(error))}
    return not error.http_status and any(map(is_framework_error, paths))


def _required_codes(before: Catalog, draft: Catalog, entries: list[ErrorClass]) -> Iterator[tuple[str, str]]:
    taken = taken_pages(draft)
    for error in entries:
        ancestors = draft.ancestors_of(error)
        if any("code" in ancestor.require for ancestor in ancestors):
            parent = next((ancestor.name for ancestor in ancestors if ancestor.name in before.known), None)
            if code := code_after_relatives(before, parent and before.spelling(parent), taken):
                taken.add(slug(code))
                yield error.name, code


def _set_codes(editor: Editor, catalog: Catalog, codes: dict[str, str]) -> dict[str, str]:
    for name, code in codes.items():
        editor.set(("errors", name, "code"), code, after=_key_before_code(catalog.errors[name]))
    return codes


def _key_before_code(error: ErrorClass) -> str:
    return next(key for key in ("extends", "class", "reported_by", "summary") if key in error.stated)
