"""Explains where data departs from the schema, and patches it so that the rules can still run."""

from typing import Any

from jsonschema import Draft7Validator, ValidationError

from errdex import errors
from errdex.diagnostics import KeyPath, shown
from errdex.model.catalog import FORMAT_VERSION
from errdex.reading.document import Document, describe
from errdex.reading.schema import Schema, allowed_types
from errdex.reading.values import to_data

_KINDS = {"string": "text", "integer": "a whole number", "object": "a mapping", "array": "a list"}
_STAND_INS: dict[str, Any] = {"string": "", "integer": 0, "boolean": False}


def mend(document: Document, data: Any, schema: Schema) -> dict[str, Any]:
    """Report every departure, and return data that has the schema's shape."""
    validator = Draft7Validator(schema)
    # A misspelled key is respelled first, so that it is not also reported as missing.
    while _respell_keys(document, faults := list(validator.iter_errors(data))):
        pass
    for fault in faults:
        _explain(document, fault)
    mended: dict[str, Any] = _patched(document, data, schema, ()) or _stand_in(schema)
    return mended


def _respell_keys(document: Document, faults: list[ValidationError]) -> bool:
    unknown = [fault for fault in faults if fault.validator == "additionalProperties"]
    for fault in unknown:
        path, mapping, schema = _unpack(fault)
        known = schema["properties"]
        node = document.nodes(path)[1]
        for key in [key for key in mapping if key not in known]:
            del mapping[key]
            key_node, value_node = node.value[key]
            nearest = document.nearest(key, known)
            hint = f"Did you mean {nearest}?" if nearest else f"The keys here are: {', '.join(known)}."
            problem = errors.UnknownKey(owner=describe(path), key=shown(key), hint=hint)
            document.report_unless_stray(problem, (*path, key), "key")
            if nearest and nearest not in node.value:
                node.value[nearest] = (key_node, value_node)
            if nearest and nearest not in mapping:
                mapping[nearest] = to_data(document, value_node, known[nearest], (*path, nearest))
            elif not nearest and (isinstance(value_node.value, dict) or not key.isprintable()):
                # It may be a misplaced block that others rely on.
                document.mark_damaged(path)
    return bool(unknown)


def _unpack(fault: ValidationError) -> tuple[KeyPath, Any, Schema]:
    assert isinstance(fault.schema, dict)
    return tuple(fault.absolute_path), fault.instance, fault.schema


def _explain(document: Document, fault: ValidationError) -> None:
    path, value, schema = _unpack(fault)
    if fault.validator in ("required", "minProperties") and document.is_damaged(*path):
        return
    if fault.validator == "required":
        for key in (key for key in schema["required"] if key not in value):
            hint = f"Add `{key}`: {schema['properties'][key]['description']}"
            document.report(errors.MissingKey(owner=describe(path), key=key, hint=hint), path, "key")
        return
    node = document.nodes(path)[1]
    if fault.validator == "type" and "string" in allowed_types(schema) and _is_unquoted_text(node.style, value):
        reason = "YAML reads it as a list" if node.style == "[" else "YAML reads it as a mapping"
        document.report(errors.NeedsQuotes(value=shown(node.typed), reason=reason), path)
    elif fault.validator != "enum" or isinstance(value, type(schema["enum"][0])):
        problem = errors.WrongValue(
            key=describe(path),
            expected=_expected(fault, schema),
            found=_found(value),
            hint=_advice(document, path, value, schema),
        )
        document.report_unless_stray(problem, path)
    document.mark_damaged(path)


def _is_unquoted_text(style: str, value: object) -> bool:
    return style in ("{", "[") or (isinstance(value, dict) and len(value) == 1)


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
