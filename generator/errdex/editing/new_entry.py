"""What a new error's entry says, and where in the catalog it goes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass
from errdex.model.codes import has_clear_format, highest_code, next_code, taken_pages
from errdex.model.names import in_words
from errdex.model.references import Kind


class NewEntry(NamedTuple):
    name: str
    # As the catalog's text spells it.
    extends: str | None
    code: str | None
    summary: str
    # The entry that it follows.
    after: str | None

    @property
    def keys(self) -> dict[str, str]:
        keys = {"extends": self.extends, "code": self.code, "summary": self.summary}
        return {key: value for key, value in keys.items() if value is not None}


def new_entry(catalog: Catalog, name: str, extends: str | None, summary: str | None) -> NewEntry:
    if extends is None:
        extends = _only_root(catalog)
    siblings = [error for error in catalog.errors.values() if _is_child(catalog, error, extends)]
    parent = next((error for error in catalog.known.values() if catalog.spelling(error.name) == extends), None)
    places = [*(error.name for error in siblings[-1:]), extends, *reversed([*catalog.errors])]
    after = next((place for place in places if place in catalog.errors), None)
    highest = None if parent and parent.internal else _code_to_follow(catalog, siblings, parent)
    code = highest and next_code(highest, taken_pages(catalog))
    if summary is None:
        summary = re.sub(r"(\S+ \S+) (?:error|exception)\.$", r"\1.", in_words(name))
    return NewEntry(name, extends, code, summary, after)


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
