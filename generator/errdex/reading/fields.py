"""Resolves an error's fields and the order of its parameters."""

from collections.abc import Mapping

from errdex import errors
from errdex.diagnostics import KeyPath
from errdex.model import Field
from errdex.model.names import attribute_name
from errdex.reading.defaults import checked_default
from errdex.reading.document import Document
from errdex.reading.field_types import TypeParser
from errdex.reading.short_forms import Data, expanded


def declared_fields(document: Document, types: TypeParser, error: str, entry: Data) -> dict[str, Field]:
    fields = {}
    for name, spelled in entry.get("fields", {}).items():
        keys = expanded(spelled, "type")
        path: KeyPath = ("errors", error, "fields", name)
        field_type = types.parse(keys["type"], (*path, "type") if keys is spelled else path)
        default = checked_default(document, keys.get("default"), field_type, (*path, "default"))
        is_secret = keys.get("secret", False)
        required = "default" not in keys and not field_type.allows_none
        fields[name] = Field(
            name,
            attribute_name(name),
            field_type,
            keys.get("summary"),
            required,
            default,
            is_secret or keys.get("private", False),
            is_secret,
        )
    return fields


def merged_fields(document: Document, line: list[tuple[str, dict[str, Field]]], is_merge: bool) -> dict[str, Field]:
    """The fields of the first error in `line`, which goes on through its ancestors with what each declares."""
    error = line[0][0]
    fields: dict[str, Field] = {}
    owners: dict[str, str] = {}
    for owner, declared in reversed(line):
        for name, field in declared.items():
            # A conflict between an ancestor and its own ancestor has been reported there.
            if name in fields and (owner == error or is_merge):
                field = _reconciled(document, error, (owner, field), (owners[name], fields[name]))
            fields[name], owners[name] = field, owner
    return fields


def _reconciled(document: Document, error: str, nearer: tuple[str, Field], farther: tuple[str, Field]) -> Field:
    (owner, field), (parent, inherited) = nearer, farther
    if field.type.alternatives != inherited.type.alternatives and field.type.text and inherited.type.text:
        here, there = field.type.text, inherited.type.text
    elif owner == error and (field.private, field.secret) < (inherited.private, inherited.secret):
        here, there = _privacy(field), _privacy(inherited)
    else:
        return field._replace(
            private=field.private or inherited.private,
            secret=field.secret or inherited.secret,
            summary=field.summary or inherited.summary,
        )
    problem = errors.FieldConflict(field=field.name, error=owner, here=here, parent=parent, there=there)
    path = ("errors", error, "fields", field.name) if owner == error else ("errors", error, "extends")
    document.report(problem, path, "key", other=document.place(("errors", parent, "fields", field.name), "key"))
    return inherited


def _privacy(field: Field) -> str:
    return "secret" if field.secret else "private" if field.private else "public"


def parameter_name(name: str, fields: Mapping[str, Field]) -> str:
    """In `positional`, `message` and `hint` are the error's own, even beside a field of that name."""
    return name if name in ("message", "hint") or name not in fields else fields[name].attribute
