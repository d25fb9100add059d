"""The table that `describe` reads: each `class` entry, and the `messages` of generated errors."""

import os
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Placeholder, Reference, Template
from errdex.model.ancestry import standard_lineage
from errdex.model.names import HTTP_EXCEPTIONS
from errdex.model.standard_library import is_standard
from errdex.targets.python.runtime.masking import MASK
from errdex.targets.python.tables import Details, RowView, given, rule_rows, template_source


class DescriptionView(NamedTuple):
    row: RowView
    messages: list[Details]


class DescriptionsView(NamedTuple):
    rules: list[RowView]
    entries: list[DescriptionView]
    own_packages: list[str]


def descriptions(catalog: Catalog) -> DescriptionsView:
    entries = [_view(error, facts) for _, error, facts in _entries(catalog) if error.class_path or error.messages]
    return DescriptionsView(rule_rows(catalog, hand_written=True), entries, own_packages(catalog))


def module_descriptions(catalog: Catalog) -> list[DescriptionView]:
    """A single module has no other table, so its generated errors are listed too."""
    views = []
    for member, error, facts in _entries(catalog):
        if error.is_generated:
            path = error.name if member is catalog else f"{member.import_name}.{error.name}"
            facts = given(path=path, code=error.code, docs_url=error.docs_url, retryable=error.retryable)
        kept = {key: value for key, value in facts.items() if key not in ("exit_status", "hint_template")}
        has_own_hint = any(relative.is_generated for relative in (error, *member.ancestors_of(error)))
        template = error.hint and "hint_template" in facts and _by_attributes(error, error.hint)
        views.append(_view(error, {**kept, **given(has_own_hint=has_own_hint, hint_template=template)}))
    return views


def own_packages(catalog: Catalog) -> list[str]:
    return sorted({package for member in (*catalog.all_used, catalog) for package in _own_packages(member)})


def _entries(catalog: Catalog) -> Iterator[tuple[Catalog, ErrorClass, Details]]:
    # Not `known`, which keeps one entry where two catalogs give the same class the same name.
    members = (*catalog.all_used, catalog)
    own = set(own_packages(catalog))
    for member in members:
        for error in member.errors.values():
            if not error.is_reported:
                yield member, error, _facts(member, error, own)


def _view(error: ErrorClass, facts: Details) -> DescriptionView:
    wordings = [(message.template, message) for message in error.messages]
    wordings += [(template, message) for message in error.messages for template in message.was]
    messages = [
        given(runs=runs, anchor=message.anchor, hint=message.hint)
        for template, message in wordings
        if (runs := _runs(template))
    ]
    return DescriptionView(RowView(error.name, facts), messages)


def _by_attributes(error: ErrorClass, template: Template) -> str:
    """The template for `str.format`, with an error's attributes as its values."""

    def converted(piece: Placeholder) -> str | Placeholder:
        field = error.fields[piece.name]
        return MASK if field.secret else piece._replace(name=field.attribute)

    return str(Template.of(piece if isinstance(piece, str) else converted(piece) for piece in template.pieces).source)


def _own_packages(catalog: Catalog) -> set[str]:
    """The top-level packages that are the project's. No file is read, so the output depends on the catalog alone."""
    classes = [
        (entries[0].defined_as, entries) for path, entries in catalog.by_class.items() if path not in HTTP_EXCEPTIONS
    ]
    packages = {_package(cls) for cls, _ in classes if cls}
    relative = [Path(os.path.relpath(path, catalog.path.parent)) for path in catalog.source_paths]
    if in_sources := packages & {part.removesuffix(".py") for path in relative for part in path.parts}:
        return in_sources
    candidates = [(_package(cls), entries) for cls, entries in classes if cls and not is_standard(cls)]
    names = {re.sub(r"\W", "_", catalog.project.name.lower()), (catalog.import_name or "").partition(".")[0]}
    named = {package for package, _ in candidates if package in names} or {package for package, _ in candidates[:1]}
    # Another project's class is listed for its messages or its rules.
    return named | {
        package for package, entries in candidates if not any(entry.messages or entry.match for entry in entries)
    }


def _package(cls: Reference) -> str:
    return cls.module.partition(".")[0]


def _facts(catalog: Catalog, error: ErrorClass, own_packages: set[str]) -> Details:
    if error.defined_as is None:
        return given(docs_url=error.docs_url)
    # A generated base's constructor sets the hint, and lets its caller give another.
    is_set_by_base = any(base.hint == error.hint for base in catalog.ancestors_of(error) if base.is_generated)
    hint = None if is_set_by_base else error.hint
    facts = given(
        path=(standard_lineage(error.defined_as) or [error.defined_as])[0].full_name,
        is_foreign=_is_foreign(catalog, error, own_packages),
        code=error.code,
        hint=hint.text if hint and not hint.names else None,
        hint_template=template_source(hint) if hint and hint.names else None,
        docs_url=error.docs_url,
        retryable=error.retryable,
        http_status=error.http_status,
    )
    return facts if error.exit_status == 1 else {**facts, "exit_status": error.exit_status}


def _is_foreign(catalog: Catalog, error: ErrorClass, own_packages: set[str]) -> bool:
    if error.class_path not in HTTP_EXCEPTIONS:
        return error.defined_as is not None and _package(error.defined_as) not in own_packages
    # With nothing else to go by, an entry stands for its whole status, or as the only one for the whole class.
    is_general = error.http_status or len(catalog.by_class[error.class_path]) == 1
    return bool(error.messages or error.match or not is_general)


def _runs(template: Template) -> tuple[str, ...]:
    """Empty for a message without a word of its own, which would fit any text."""
    stretches = groupby(["^ ", *template.pieces, " $"], key=lambda piece: isinstance(piece, str))
    texts = ["".join(map(str, stretch)) for is_literal, stretch in stretches if is_literal]
    runs = tuple(re.sub(r"\s+", " ", text) for text in texts if text)
    return runs if re.search(r"\w", "".join(runs)) else ()
