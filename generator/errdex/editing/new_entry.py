"""What a new error's entry says, and where in the catalog it goes."""

import re
from collections.abc import Collection, Iterable
from string import Formatter
from typing import Any, NamedTuple

from errdex.editing.new_fields import fields_for
from errdex.model import Catalog, ErrorClass, Placeholder
from errdex.model.codes import has_clear_format, highest_code, next_code, taken_pages
from errdex.model.names import in_words
from errdex.model.references import Kind

_KEY_ORDER = ("class", "reported_by", "extends", "code", "summary", "message", "hint")


class Wishes(NamedTuple):
    """What the user has said of the new entry, besides its parent and summary."""

    message: str | None = None
    hint: str | None = None
    code: str | None = None


class NewEntry(NamedTuple):
    name: str
    keys: dict[str, Any]
    # The entry that it follows.
    after: str | None

    @property
    def extends(self) -> str | None:
        """As the catalog's text spells it."""
        return self.keys.get("extends")

    @property
    def code(self) -> str | None:
        return self.keys.get("code")


def new_entry(catalog: Catalog, name: str, extends: str | None, summary: str | None, wishes: Wishes) -> NewEntry:
    """An entry for a class that errdex is to write."""
    message, hint, code = wishes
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
    return _entry(name, summary, keys, after)


def entry_beside(
    catalog: Catalog, name: str, origin: ErrorClass, taken_over: dict[str, Any], summary: str | None, wishes: Wishes
) -> NewEntry:
    """One more entry for the class or the calls of `origin`, which stays the first."""
    identity = (origin.class_path, origin.reported_by)
    siblings = [error for error in catalog.errors.values() if (error.class_path, error.reported_by) == identity]
    code = wishes.code
    if code is None and not origin.internal:
        highest = _code_to_follow(catalog, siblings, origin)
        code = highest and next_code(highest, taken_pages(catalog))
    keys = {**taken_over, "code": code, "hint": wishes.hint or taken_over.get("hint")}
    return _entry(name, summary, keys, siblings[-1].name)


def code_after_relatives(catalog: Catalog, parent: str | None, taken: Collection[str]) -> str | None:
    """The code for one more child of the parent, which is named as the catalog's text spells it."""
    highest = _code_to_follow(catalog, _children(catalog, parent), _spelled(catalog, parent))
    return highest and next_code(highest, taken)


def _entry(name: str, summary: str | None, keys: dict[str, Any], after: str | None) -> NewEntry:
    if summary is None:
        summary = re.sub(r"(\S+ \S+) (?:error|exception)\.$", r"\1.", in_words(name))
    ordered = {**dict.fromkeys(_KEY_ORDER), **keys, "summary": summary}
    return NewEntry(name, {key: value for key, value in ordered.items() if value is not None}, after)


def _placeholders(template: str | None) -> list[Placeholder]:
    try:
        return [
            Placeholder(name, conversion, spec or "")
            for _, name, spec, conversion in Formatter().parse(template or "")
            if name and name.isidentifier()
        ]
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


def _codes(errors: Iterable[ErrorClass]) -> list[str]:
    return [error.code for error in errors if error.code and not error.internal]
