"""What `to_problem` sends for an error, described once for every target that speaks of it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from string import Formatter

from errdex.model import Catalog, ErrorClass, Field, Placeholder, Template
from errdex.model.target import named_targets
from errdex.targets import TARGETS
from errdex.targets.json_types import NULL, TEXT, Json, any_of, as_sent, field_schema, options_of, sample

MEDIA_TYPE = "application/problem+json"
_RETRY_AFTER = {
    "description": "The seconds to wait before the next try, if they are known.",
    "schema": {"type": "integer", "minimum": 0},
}


def has_clients(catalog: Catalog) -> bool:
    return bool(catalog.integrations) or any(target.describes_problems for target in named_targets(catalog, TARGETS))


def is_sent(catalog: Catalog, error: ErrorClass) -> bool:
    """A hand-written class asks for it by having a status, unless it only inherits a generated one."""
    if error.defined_as is None:
        return error.is_generated or is_abort(catalog, error)
    generated = [ancestor.name for ancestor in catalog.ancestors_of(error) if ancestor.is_generated]
    return bool(error.http_status) and error.response_from not in generated


def is_abort(catalog: Catalog, error: ErrorClass) -> bool:
    """Flask's `abort` raises the class for its status."""
    calls = (item.removeprefix("flask.") for item in error.reported_by)
    return "flask" in catalog.integrations and bool(error.http_status) and "abort" in calls


def sent_errors(catalog: Catalog) -> list[ErrorClass]:
    return [error for error in catalog.errors.values() if is_sent(catalog, error)]


def status_of(error: ErrorClass) -> int:
    return error.http_status or 500


def has_body(error: ErrorClass) -> bool:
    return status_of(error) >= 200 and status_of(error) not in (204, 205, 304)


def public_fields(error: ErrorClass) -> list[Field]:
    return [field for field in error.fields.values() if not field.private]


def public_template(error: ErrorClass, template: Template | None) -> Template | None:
    """Less the parts that show a private field. None if no part is left."""
    if template is None:
        return None
    private = {field.name for field in error.fields.values() if field.private}
    parts = tuple(part for part in template.parts if private.isdisjoint(part.names))
    return template._replace(parts=parts) if parts else None


def component_name(error: ErrorClass) -> str:
    """OpenAPI allows only ASCII in a component's name."""
    return re.sub(r"[^A-Za-z0-9_]", lambda match: f"-{ord(match[0]):X}-", error.name)


def problem_schema(catalog: Catalog, error: ErrorClass) -> Json:
    fields = {
        field.name: as_sent(field_schema(catalog, error, field)) | _described(field.summary)
        for field in public_fields(error)
    }
    properties = {
        **({"type": TEXT | {"const": error.type_url}} if error.type_url else {}),
        "title": TEXT,
        "status": {"type": "integer", "const": status_of(error)},
        "detail": TEXT,
        "name": TEXT | {"const": error.name},
        "code": TEXT | {"const": error.code} if error.code else NULL,
        "hint": any_of([TEXT, NULL]),
        "fields": _object(fields),
        "retryable": {"type": "boolean"},
    }
    return {
        "title": error.name,
        **_described(error.summary),
        **({"externalDocs": {"url": error.docs_url}} if error.docs_url else {}),
        **({"deprecated": True} if error.deprecated else {}),
        **_object(properties),
    }


def problem_response(catalog: Catalog, error: ErrorClass, schema: Json) -> Json:
    link = f" See <{error.docs_url}>." if error.docs_url else ""
    example = {"summary": error.summary, "value": example_body(catalog, error)}
    content = {MEDIA_TYPE: {"schema": schema, "examples": {error.name: example}}}
    headers = _header_objects(catalog, error)
    return {
        "description": _markdown(error.summary) + link,
        **({"headers": headers} if headers else {}),
        **({"content": content} if has_body(error) else {}),
    }


def _header_objects(catalog: Catalog, error: ErrorClass) -> Json:
    """A value is only an example, since errors of one status share a response, and `retry_after` overrules."""
    headers = {name: {"schema": TEXT, "example": value} for name, value in error.headers.items()}
    is_fixed = "retry-after" in map(str.lower, headers)
    return headers | ({"Retry-After": _RETRY_AFTER} if _sends_retry_after(catalog, error) and not is_fixed else {})


def example_body(catalog: Catalog, error: ErrorClass) -> Json:
    values = {
        field.name: sample(field_schema(catalog, error, field), field.name) if field.default is None else field.default
        for field in public_fields(error)
    }
    reasons = [
        catalog.reasons[field.type.reason_set].codes.get(str(values[field.name]))
        for field in public_fields(error)
        if field.type.reason_set
    ]
    hints = [*(reason.hint for reason in reasons if reason), _filled(public_template(error, error.hint), values)]
    return {
        **({"type": error.type_url} if error.type_url else {}),
        "title": error.summary,
        "status": status_of(error),
        "detail": _filled(public_template(error, error.message), values) or error.summary,
        "name": error.name,
        "code": error.code,
        "hint": next(filter(None, hints), None),
        "fields": values,
        "retryable": error.retryable,
    }


def _sends_retry_after(catalog: Catalog, error: ErrorClass) -> bool:
    field = error.fields.get("retry_after")
    options = options_of(field_schema(catalog, error, field)) if field and not field.private else []
    return any(option.get("type", "number") in ("integer", "number") for option in options)


def _filled(template: Template | None, values: Mapping[str, object]) -> str | None:
    def text(piece: Placeholder) -> str:
        with suppress(TypeError, ValueError):
            return format(Formatter().convert_field(values[piece.name], piece.conversion), piece.spec)
        return str(values[piece.name])

    reading = template and template.in_singular([name for name in template.counts if values[name] == 1])
    return reading and "".join(piece if isinstance(piece, str) else text(piece) for piece in reading.pieces)


def _object(properties: Mapping[str, object]) -> Json:
    return {"type": "object"} | ({"properties": properties, "required": list(properties)} if properties else {})


def _described(summary: str | None) -> Json:
    return {"description": _markdown(summary)} if summary else {}


def _markdown(text: str) -> str:
    """A description is read as CommonMark, which would take `<table>` for a tag. Code spans stay as they are."""
    return re.sub(r"(`+).+?\1|[\\<\[*]", lambda match: match[0] if match[1] else f"\\{match[0]}", text)
