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
            if (
                name in fields
                and (owner == error or is_merge)
                and (both := _conflict(field, fields[name], owner == error))
            ):
                problem = errors.FieldConflict(
                    field=name, error=owner, here=both[0], parent=owners[name], there=both[1]
                )
                path = ("errors", error, "fields", name) if owner == error else ("errors", error, "extends")
                other = document.place(("errors", owners[name], "fields", name), "key")
                document.report(problem, path, "key", other=other)
            else:
                fields[name] = _completed(field, fields[name]) if name in fields else field
            owners[name] = owner
    return fields


def _conflict(field: Field, inherited: Field, is_own: bool) -> tuple[str, str] | None:
    """What each of them is, in the respect in which they must agree and do not."""
    if field.type.alternatives != inherited.type.alternatives and field.type.text and inherited.type.text:
        return field.type.text, inherited.type.text
    is_less_private = (field.private, field.secret) < (inherited.private, inherited.secret)
    return (_privacy(field), _privacy(inherited)) if is_own and is_less_private else None


def _completed(field: Field, inherited: Field) -> Field:
    private, secret = field.private or inherited.private, field.secret or inherited.secret
    return field._replace(private=private, secret=secret, summary=field.summary or inherited.summary)


def _privacy(field: Field) -> str:
    return "secret" if field.secret else "private" if field.private else "public"


def parameter_name(name: str, fields: Mapping[str, Field]) -> str:
    """In `positional`, `message` and `hint` are the error's own, even beside a field of that name."""
    return name if name in ("message", "hint") or name not in fields else fields[name].attribute
