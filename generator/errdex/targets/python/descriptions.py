"""The table that `describe` reads: each entry, with its class."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from errdex.model import Catalog, ErrorClass, Template
from errdex.model.frameworks import is_framework_error
from errdex.model.standard_library import is_standard, standard_lineage
from errdex.targets.problems import is_abort
from errdex.targets.python.class_entries import template_source
from errdex.targets.python.escaping import Expression, data
from errdex.targets.python.scope import Scope


def descriptions(catalog: Catalog, scope: Scope) -> Iterator[dict[str, object]]:
    own = own_packages(catalog)
    # Not `known`, which keeps one entry where two catalogs give the same class the same name.
    for member in (*catalog.all_used, catalog):
        for error in member.errors.values():
            path = ""
            facts: dict[str, object] = {"hint": error.hint and error.hint.text}
            if error.defined_as:
                path = (standard_lineage(error.defined_as) or [error.defined_as])[0].full_name
                facts = {"foreign": _is_foreign(member, error, own), "hint": _hint(member, error, scope)}
            elif error.is_generated:
                name = error.name
                path = Expression(f'f"{{__name__}}.{name}"') if member is catalog else f"{member.import_name}.{name}"
                facts |= _generated_facts(error)
            elif is_abort(member, error):
                path, facts["foreign"] = "werkzeug.exceptions.HTTPException", bool(error.messages)
            facts["warning"] = error.is_warning
            yield _entry(error, {"class": path, **facts})


def own_packages(catalog: Catalog) -> set[str]:
    return {package for member in (*catalog.all_used, catalog) for package in _own_packages(member)}


def may_be_response(error: ErrorClass) -> bool:
    return bool(not error.is_generated and (error.http_status or is_framework_error(error.class_path)))


def _entry(error: ErrorClass, facts: dict[str, object]) -> dict[str, object]:
    wordings = [(template, message) for message in error.messages for template in (message.template, *message.was)]
    messages = [_message(template, item.anchor, item.hint) for template, item in wordings if _runs(template)]
    stated = {name: getattr(error, name) for name in ("code", "docs_url", "retryable", "http_status")}
    entry = {
        key: value for key, value in {"name": error.name, **facts, **stated, "messages": messages}.items() if value
    }
    return entry if error.exit_status == 1 else entry | {"exit_status": error.exit_status}


def _generated_facts(error: ErrorClass) -> dict[str, object]:
    """The facts to read from the error itself, and the texts by which it is known without that."""
    own = ("hint",) if error.plain else ("code", "hint", "docs_url", "retryable", "exit_status")
    whole = error.message_or_summary
    shortest = whole._replace(parts=tuple(part for part in whole.parts if not (whole.is_list and part.names)))
    hint = error.hint.text if error.hint and error.hint.names else None
    readings = dict.fromkeys([*whole.in_each_number, shortest.in_singular(())])
    texts = [_message(template, None, hint) for template in readings if _runs(template)]
    return {"generated": own, "texts": texts}


def _message(template: Template, anchor: str | None, hint: str | None) -> tuple[object, ...]:
    """A label that stands twice does not say which value is meant."""
    labels = [piece.name for piece in template.pieces if not isinstance(piece, str)]
    shown = [label if labels.count(label) == 1 and f"{{{label}}}" in (hint or "") else "" for label in labels]
    return (_runs(template), anchor, hint, *(shown if any(shown) else ()))


def _hint(catalog: Catalog, error: ErrorClass, scope: Scope) -> object:
    # A generated base's constructor sets the hint, and lets its caller give another.
    if not error.hint or any(base.hint == error.hint for base in catalog.ancestors_of(error) if base.is_generated):
        return None
    if not error.hint.names:
        return error.hint.text
    template = data(template_source(error, error.hint, masks=True))
    return Expression(f"lambda error: {scope.helper('entries', '_filled')}(error, {template})")


def _own_packages(catalog: Catalog) -> set[str]:
    """The top-level packages that are the project's. No file is read, so the output depends on the catalog alone."""
    classes = [
        (entries[0].defined_as, entries) for path, entries in catalog.by_class.items() if not is_framework_error(path)
    ]
    packages = {cls.package for cls, _ in classes if cls}
    relative = [Path(os.path.relpath(path, catalog.path.parent)) for path in catalog.source_paths]
    if in_sources := packages & {part.removesuffix(".py") for path in relative for part in path.parts}:
        return in_sources
    candidates = [(cls.package, entries) for cls, entries in classes if cls and not is_standard(cls)]
    names = {re.sub(r"\W", "_", catalog.project.name.lower()), (catalog.import_name or "").partition(".")[0]}
    named = {package for package, _ in candidates if package in names} or {package for package, _ in candidates[:1]}
    # Another project's class is listed for its messages or its rules.
    return named | {
        package for package, entries in candidates if not any(entry.messages or entry.match for entry in entries)
    }


def _is_foreign(catalog: Catalog, error: ErrorClass, own_packages: set[str]) -> bool:
    if not is_framework_error(error.class_path):
        return error.defined_as is not None and error.defined_as.package not in own_packages
    # With nothing else to go by, an entry stands for its whole status, or as the only one for the whole class.
    is_general = error.http_status or len(catalog.by_class[str(error.class_path)]) == 1
    return bool(error.messages or error.match or not is_general)


def _runs(template: Template) -> tuple[str, ...]:
    """The words before, between and after its values. Empty if there are none, as it would fit any text."""
    runs = [""]
    for piece in Template.of(template.pieces).pieces:
        if isinstance(piece, str):
            runs[-1] += re.sub(r"\s+", " ", piece)
        else:
            runs.append("")
    return tuple(runs) if re.search(r"\w", "".join(runs)) else ()
