"""Explains where data departs from the schema, and patches it so that the rules can still run."""

from typing import Any

from jsonschema import Draft7Validator, ValidationError

from errdex import errors
from errdex.diagnostics import KeyPath, shown
from errdex.model.catalog import FORMAT_VERSION
from errdex.reading.document import Document, describe
from errdex.reading.schema import Schema, allowed_types

_KINDS = {"string": "text", "integer": "a whole number", "object": "a mapping", "array": "a list"}
_STAND_INS: dict[str, Any] = {"string": "", "integer": 0, "boolean": False}


def mend(document: Document, data: Any, schema: Schema) -> dict[str, Any]:
    """Report every departure, and return data that has the schema's shape."""
    for fault in Draft7Validator(schema).iter_errors(data):
        _explain(document, fault)
    mended: dict[str, Any] = _patched(document, data, schema, ()) or _stand_in(schema)
    return mended


def _explain(document: Document, fault: ValidationError) -> None:
    assert isinstance(fault.schema, dict)
    path, schema = tuple(fault.absolute_path), fault.schema
    value: Any = fault.instance
    if fault.validator in ("required", "minProperties") and document.is_damaged(*path):
        return
    if fault.validator == "required":
        for key in (key for key in schema["required"] if key not in value):
            hint = f"Add `{key}`: {schema['properties'][key]['description']}"
            document.report(errors.MissingKey(owner=describe(path), key=key, hint=hint), path, "key")
        return
    style = document.nodes(path)[1].style
    may_be_unquoted = style in ("{", "[") or (isinstance(value, dict) and len(value) == 1)
    if fault.validator == "type" and "string" in allowed_types(schema) and may_be_unquoted:
        document.report_unquoted(path, "YAML reads it as a list" if style == "[" else "YAML reads it as a mapping")
    elif fault.validator != "enum" or isinstance(value, type(schema["enum"][0])):
        expected, advice = _expected(fault, schema), _advice(document, path, value, schema)
        problem = errors.WrongValue(key=describe(path), expected=expected, found=_found(value), hint=advice)
        document.report_unless_stray(problem, path)
    document.mark_damaged(path)


def _expected(fault: ValidationError, schema: Schema) -> str:
    if "enum" in schema:
        return " or ".join(map(str, schema["enum"]))
    if "minimum" in schema:
        return f"a whole number from {schema['minimum']} to {schema['maximum']}"
    if "pattern" in schema:
        return str(schema.get("title", "an http(s) URL"))
    if fault.validator != "type":
        return "filled in"
    return " or ".join(_KINDS[name] for name in allowed_types(schema) if name in _KINDS) or "true or false"


def _found(value: object) -> str:
    if value in (None, "", [], {}):
        return "empty"
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    return shown(str(value))


def _advice(document: Document, path: KeyPath, value: object, schema: Schema) -> str | None:
    if path == ("errdex",) and isinstance(value, int) and value > FORMAT_VERSION:
        return "This catalog is in a newer format; upgrade errdex."
    if value is None and "#" in (document.place(path).source_line or ""):
        return "A value that starts with # is read as a comment; quote it."
    if "enum" in schema and isinstance(value, str):
        return document.did_you_mean(value, list(map(str, schema["enum"])))
    return schema.get("description")


def _patched(document: Document, value: Any, schema: Schema, path: KeyPath) -> Any:
    """The value without its damaged parts; None if it is lost as a whole."""
    if isinstance(value, dict) and "object" in allowed_types(schema):
        known = schema.get("properties", {})
        patched = {}
        for key, item in value.items():
            item_schema = known.get(key) or schema["additionalProperties"]
            item = _patched(document, item, item_schema, (*path, key))
            if item is not None or "null" in allowed_types(item_schema):
                patched[key] = item
            elif key not in known:
                # Others may refer to the entry by name, so it stays.
                patched[key] = _stand_in(item_schema)
        for key in (key for key in schema.get("required", ()) if key not in patched):
            document.mark_damaged((*path, key))
            patched[key] = _stand_in(known[key])
        return patched
    if document.is_lost(path):
        return None
    if isinstance(value, list):
        items = [_patched(document, item, schema["items"], (*path, index)) for index, item in enumerate(value)]
        return [_stand_in(schema["items"]) if item is None else item for item in items]
    return value


def _stand_in(schema: Schema) -> Any:
    first = allowed_types(schema)[0]
    if first == "object":
        return {key: _stand_in(schema["properties"][key]) for key in schema.get("required", ())}
    return [] if first == "array" else _STAND_INS[first]
