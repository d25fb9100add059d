"""The JSON export: the catalog with short forms expanded and inheritance resolved."""

import io
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from errdex.diagnostics import KeyPath
from errdex.model import Catalog, ErrorClass, Field, Message
from errdex.model.banner import banner
from errdex.model.catalog import FORMAT_VERSION
from errdex.model.target import Output, PublicFile, Target

Json = dict[str, Any]


class ExportTarget(Target):
    key = "json"
    public_file = PublicFile("the JSON export", "programs that read it")

    def outputs(self, catalog: Catalog) -> Iterator[Output]:
        path = catalog.output_paths[self.key]
        yield Output(path, partial(_text, catalog, path))


def _text(catalog: Catalog, path: Path) -> str:
    # `dumps` would first hold every token as a string of its own, which takes many times the text's size.
    text = io.StringIO()
    json.dump(exported(catalog, banner(catalog.path, path)), text, indent=2, ensure_ascii=False)
    text.write("\n")
    return text.getvalue()


def exported(catalog: Catalog, comment: str) -> Json:
    export = _sections(catalog, comment)
    by_name: dict[KeyPath, Json] = {}
    for path, extras in catalog.extras.items():
        owner: Any = export
        for depth, step in enumerate(path):
            if isinstance(step, str) and isinstance(owner, list):
                owner = by_name[path[:depth]] = by_name.get(path[:depth]) or {item["name"]: item for item in owner}
            # `outputs` and `sources` are not exported, except for this.
            owner = owner[step] if isinstance(step, int) else owner.setdefault(step, {})
        owner.update(extras)
    return export


def _sections(catalog: Catalog, comment: str) -> Json:
    return {
        "$comment": comment,
        "errdex": FORMAT_VERSION,
        "project": _record(catalog.project),
        "categories": [*map(_record, catalog.categories.values())],
        "reasons": [
            _record(reasons) | {"codes": [*map(_record, reasons.codes.values())]}
            for reasons in catalog.reasons.values()
        ],
        "exit_codes": [*map(_record, catalog.exit_codes.values())],
        "cli": {"on_interrupt": catalog.on_interrupt, "on_unexpected": catalog.on_unexpected},
        "fallback": catalog.fallback,
        "integrations": list(catalog.integrations),
        "http": {"on_validation": catalog.on_validation} | ({"type_url": catalog.type_url} if catalog.type_url else {}),
        "errors": [*map(_error, catalog.errors.values())],
        "troubleshooting": [*map(_record, catalog.troubleshooting)],
        "components": [*map(_record, catalog.components.values())],
        "retired": [*map(_record, catalog.retired.values())],
        "reexports": [
            {
                "name": module,
                "names": [name if name == original else f"{original} as {name}" for name, original in names.items()],
            }
            for module, names in catalog.reexports.items()
        ],
    }


def _record(record: Any) -> Json:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in record._asdict().items()}


def _field(field: Field) -> Json:
    return field._asdict() | {"type": field.type.text}


def _message(error: ErrorClass, message: Message) -> Json:
    return {
        "text": message.template.source,
        "hint": message.hint,
        "former": message.former,
        **({"internal": message.internal} if message.internal or error.internal else {}),
        **({"was": [template.source for template in message.was]} if message.was else {}),
        **({"description": message.description} if message.description else {}),
        **({"see": list(message.see)} if message.see else {}),
        **({} if message.needs_hint else {"needs_hint": False}),
        "anchor": message.anchor,
    }


def _error(error: ErrorClass) -> Json:
    return {
        "name": error.name,
        "summary": error.summary,
        "description": error.description,
        "class": error.class_path,
        **({"reported_by": list(error.reported_by)} if error.reported_by else {}),
        **({"internal": True} if error.internal else {}),
        **({} if error.raised else {"raised": False}),
        "extends": [base.full_name for base in error.extends],
        "code": error.code,
        "slug": error.slug,
        "docs_url": error.docs_url,
        "message": error.message_or_summary.source,
        "messages": [_message(error, message) for message in error.messages],
        "hint": error.hint and error.hint.source,
        "format": error.constructor.format.source,
        "fields": [*map(_field, error.fields.values())],
        "positional": list(error.constructor.positional),
        "args": error.constructor.args,
        "category": error.category,
        "exit": error.exit,
        "exit_status": error.exit_status,
        "http_status": error.http_status,
        **({"headers": dict(error.headers)} if error.headers else {}),
        "retryable": error.retryable,
        "require": list(error.require),
        "module": error.module or None,
        "constants": dict(error.constants),
        "attribute_aliases": dict(error.attribute_aliases),
        "mixin": error.mixin,
        "plain": error.plain,
        "match": [{key: values for key, values in _record(rule).items() if values} for rule in error.match],
        "troubleshooting": [_record(entry) | {"errors": [error.name]} for entry in error.troubleshooting],
        "example": error.example,
        "since": error.since,
        "deprecated": error.deprecated and _record(error.deprecated),
        "aliases": list(error.aliases),
        "renamed_from": list(error.renamed_from),
        "redirects": list(error.redirects),
    }
