"""A catalog and all that it uses as one, which is what its pages and its lookup show."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from errdex.model.catalog import Catalog
from errdex.model.error import ErrorClass, Field
from errdex.model.sphinx_markup import without_sphinx_markup


def as_documented(catalog: Catalog) -> Catalog:
    return without_sphinx_markup(merged(catalog))


def merged(catalog: Catalog) -> Catalog:
    if not catalog.uses:
        return catalog
    members = [*catalog.all_used, catalog]
    categories, reasons, exit_codes = (_Section(catalog, name) for name in ("categories", "reasons", "exit_codes"))

    def field(package: str, item: Field) -> Field:
        enum = item.type.reason_enum
        key = reasons.keys[enum.name, enum.module or package] if enum else None
        return item._replace(type=item.type._replace(reason_set=key))

    # An entry that another one links to keeps its page.
    named = {name for member in members for name in _linked(member)}
    errors: dict[str, ErrorClass] = {}
    by_class: dict[str, str] = {}
    for member in members:
        package = "" if member is catalog else str(member.import_name)
        for name, error in member.errors.items():
            # Entries for one builtin or third-party class share a page, as do reported errors of one name.
            path = error.class_path
            is_shared = path and not error.code and not member.is_further_entry(error)
            first = by_class.setdefault(path, name) if path and is_shared else name
            if first in errors and (first == name or name not in named):
                errors[first] = _joined(errors[first], error)
                continue
            errors[name] = error.with_fields(partial(field, package))._replace(
                package=package,
                module=".".join(filter(None, [package, error.module])) if error.is_generated else "",
                category=error.category and categories.keys[error.category, error.category_package or package],
                exit=error.exit and exit_codes.keys[error.exit, error.exit_package or package],
            )
    return replace(
        catalog,
        used_errors={},
        errors=errors,
        categories=categories.entries,
        reasons=reasons.entries,
        exit_codes=exit_codes.entries,
        troubleshooting=tuple(entry for member in members for entry in member.troubleshooting),
        components={name: item for member in members for name, item in member.components.items()},
        retired={name: item for member in members for name, item in member.retired.items()},
    )


def _linked(catalog: Catalog) -> Iterator[str | None]:
    for error in catalog.errors.values():
        yield from (*error.parents, error.deprecated and error.deprecated.use)
    yield from (name for entry in catalog.troubleshooting for name in entry.errors)
    yield from (name for component in catalog.components.values() for name in component.raises)
    yield from (retired.use for retired in catalog.retired.values())


def _joined(first: ErrorClass, other: ErrorClass) -> ErrorClass:
    said = {message.wording for message in first.messages}
    # A message keeps the hint that its own catalog gives it.
    hint = other.hint.text if other.hint and other.hint != first.hint else None
    more = [item._replace(hint=item.hint or hint) for item in other.messages if item.wording not in said]
    return first._replace(
        reported_by=tuple(dict.fromkeys((*first.reported_by, *other.reported_by))),
        internal=first.internal and other.internal,
        messages=(*first.messages, *more),
        troubleshooting=first.troubleshooting + other.troubleshooting,
        aliases=tuple(name for name in dict.fromkeys((*first.aliases, *other.names)) if name != first.name),
        redirects=tuple(
            page for page in dict.fromkeys((*first.redirects, other.slug, *other.redirects)) if page != first.slug
        ),
    )


class _Section:
    """One section of every catalog. A name that means two things gets its package in front."""

    def __init__(self, catalog: Catalog, section: str) -> None:
        self.entries: dict[str, Any] = {}
        # Each entry's key, by its name and its package.
        self.keys: dict[tuple[str, str], str] = {}
        for member in (catalog, *catalog.all_used):
            package = "" if member is catalog else str(member.import_name)
            for name, entry in getattr(member, section).items():
                key = self.keys[name, package] = name if self.entries.get(name, entry) == entry else f"{package}.{name}"
                self.entries[key] = entry._replace(name=key)
