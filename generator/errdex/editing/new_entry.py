"""What a new error's entry says, and where in the catalog it goes."""

import re
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from errdex import errors
from errdex.diagnostics import short_path
from errdex.editing.editor import Editor
from errdex.editing.new_fields import fields_for
from errdex.model import Catalog, ErrorClass, Part, Placeholder
from errdex.model.codes import has_clear_format, highest_code, next_code, taken_pages
from errdex.model.message import wording
from errdex.model.names import in_words
from errdex.model.references import Kind

_KEY_ORDER = ("class", "reported_by", "extends", "code", "summary", "message", "hint")
# An entry for calls has no parent to inherit these from.
_COPIED_KEYS = ("reported_by", "hint", "category", "exit", "http_status", "headers", "retryable", "internal")


class Wishes(NamedTuple):
    """What the user has said of the new entry."""

    name: str
    extends: str | None = None
    summary: str | None = None
    message: str | None = None
    hint: str | None = None
    code: str | None = None


def add_class(editor: Editor, catalog: Catalog, wishes: Wishes) -> dict[str, Any]:
    """Adds an entry for a class that errdex is to write, and returns its keys."""
    name, extends, summary, message, hint, code = wishes
    if extends is None:
        extends = _only_root(catalog)
    parent = _spelled(catalog, extends)
    places = [*(error.name for error in _children(catalog, extends)[-1:]), extends, *reversed([*catalog.errors])]
    after = next((place for place in places if place in catalog.errors), None)
    if code is None and not (parent and parent.internal):
        code = code_after_relatives(catalog, extends, taken_pages(catalog))
    needed = fields_for([*_placeholders(message), *_placeholders(hint)])
    fields = {field: kind for field, kind in needed.items() if not (parent and field in parent.fields)}
    keys = {"extends": extends, "code": code, "message": message, "hint": hint, "fields": fields or None}
    return _add(editor, name, summary, keys, after)


def origin_of(catalog: Catalog, text: str, within: str | None) -> ErrorClass | None:
    """The entry that lists a message, whatever its labels and layout. `within` chooses among several."""
    wanted = wording(text)
    found = {
        error.name: error
        for error in catalog.errors.values()
        if not error.is_generated and any(message.wording == wanted for message in error.messages)
    }
    if within in found:
        return found[within]
    if len(found) > 1 or (found and within):
        raise errors.CannotEditError(
            path=short_path(catalog.path),
            reason=f"the message is listed by {' and by '.join(found)}",
            hint="Give `--extends` the entry that it is to move from.",
        )
    return next(iter(found.values()), None)


def move_message(editor: Editor, catalog: Catalog, wishes: Wishes, origin: ErrorClass) -> dict[str, Any]:
    """Moves it into one more entry for the class or the calls of `origin`, and returns that entry's keys."""
    identity = (origin.class_path, origin.reported_by)
    siblings = [error for error in catalog.errors.values() if (error.class_path, error.reported_by) == identity]
    written = editor.value(("errors", origin.name))
    keys: dict[str, Any]
    if origin.class_path:
        # The entries of a class descend from its first without saying so.
        keys = {"class": origin.class_path, "extends": origin.name if catalog.is_further_entry(origin) else None}
    else:
        keys = {key: written[key] for key in _COPIED_KEYS if key in written}
    code = wishes.code
    if code is None and not origin.internal:
        highest = _code_to_follow(catalog, siblings, origin)
        code = highest and next_code(highest, taken_pages(catalog))
    positions = {message.wording: position for position, message in enumerate(origin.messages)}
    item = ("errors", origin.name, "messages", positions[wording(wishes.message or "")])
    keys |= {"messages": [editor.value(item)], "code": code, "hint": wishes.hint or keys.get("hint")}
    # The comments of a list that has one message are about that message.
    comments = editor.take_comments(item if len(origin.messages) > 1 else item[:-1])
    editor.remove(item)
    keys = _add(editor, wishes.name, wishes.summary, keys, siblings[-1].name)
    if comments:
        editor.add_comments(("errors", wishes.name, "messages", 0), comments)
    return keys


def code_after_relatives(catalog: Catalog, parent: str | None, taken: Collection[str]) -> str | None:
    """The code for one more child of the parent, which is named as the catalog's text spells it."""
    highest = _code_to_follow(catalog, _children(catalog, parent), _spelled(catalog, parent))
    return highest and next_code(highest, taken)


def _add(editor: Editor, name: str, summary: str | None, keys: dict[str, Any], after: str | None) -> dict[str, Any]:
    if summary is None:
        summary = re.sub(r"(\S+ \S+) (?:error|exception)\.$", r"\1.", in_words(name))
    ordered = {**dict.fromkeys(_KEY_ORDER), **keys, "summary": summary}
    entry = {key: value for key, value in ordered.items() if value is not None}
    editor.set(("errors", name), entry, after=after)
    editor.apply()
    return entry


def _placeholders(template: str | None) -> list[Placeholder]:
    try:
        pieces = Part.parsed(template or "").pieces
        return [piece for piece in pieces if isinstance(piece, Placeholder) and piece.name.isidentifier()]
    except ValueError:
        # The reader says what is wrong with it.
        return []


def _spelled(catalog: Catalog, spelling: str | None) -> ErrorClass | None:
    return next((error for error in catalog.known.values() if catalog.spelling(error.name) == spelling), None)


def _children(catalog: Catalog, parent: str | None) -> list[ErrorClass]:
    return [error for error in catalog.errors.values() if _is_child(catalog, error, parent)]


def _only_root(catalog: Catalog) -> str | None:
    roots = [
        error.name
        for error in catalog.user_facing
        if not any(parent in catalog.errors for parent in error.parents)
        # An entry that describes a builtin or a call is never a parent.
        and not (error.is_builtin or error.is_reported)
    ]
    return roots[0] if len(roots) == 1 else None


def _is_child(catalog: Catalog, error: ErrorClass, parent: str | None) -> bool:
    if parent is None:
        return not error.parents
    return any(
        parent in ([catalog.spelling(base.name)] if base.kind is Kind.ERROR else [base.full_name, base.short_name])
        for base in error.extends
    )


def _code_to_follow(catalog: Catalog, siblings: list[ErrorClass], parent: ErrorClass | None) -> str | None:
    """The siblings decide. Failing them, the nearest family that has codes does, and at last the whole catalog."""
    if codes := _codes(siblings):
        return highest_code(codes)
    own = catalog.errors.values()
    heads = (parent.name, *parent.catalog_ancestors) if parent else ()
    families = (_codes(error for error in own if head in (error.name, *error.catalog_ancestors)) for head in heads)
    codes = next(filter(None, families), _codes(own))
    return highest_code(codes) if has_clear_format(codes) else None


def _codes(entries: Iterable[ErrorClass]) -> list[str]:
    return [error.code for error in entries if error.code and not error.internal]
