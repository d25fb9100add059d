"""Resolves an error's fields, with their defaults and what they inherit."""

from collections.abc import Mapping

from errdex import errors
from errdex.diagnostics import KeyPath
from errdex.model import Field, Kind
from errdex.model.error import FieldType, Scalar
from errdex.model.names import attribute_name
from errdex.model.references import NONE, Constant, Named, TypeTree, builtin_type, members_of
from errdex.model.standard_library import is_standard
from errdex.reading.document import Document
from errdex.reading.field_types import TypeParser
from errdex.reading.short_forms import Data, expanded
from errdex.reading.values import FLAGS, check_constant

_ANYTHING = ("Any", "object", "Hashable")
_TYPES_OF_VALUE: dict[type, tuple[str, ...]] = {
    str: ("str", "Text", "AnyStr", "LiteralString", "Sized"),
    bool: ("bool", "int", "float", "complex", "SupportsInt", "SupportsFloat"),
    int: ("int", "float", "complex", "SupportsInt", "SupportsFloat", "SupportsIndex"),
    float: ("float", "complex", "SupportsInt", "SupportsFloat"),
}
_SEQUENCES_OF_TEXT = ("Sequence", "Collection", "Iterable", "Container", "Reversible")


def declared_fields(document: Document, types: TypeParser, error: str, entry: Data) -> dict[str, Field]:
    fields = {}
    for name, spelled in entry.get("fields", {}).items():
        keys = expanded(spelled, "type")
        path: KeyPath = ("errors", error, "fields", name)
        field_type = types.parse(keys["type"], (*path, "type") if keys is spelled else path)
        default = _checked_default(document, keys.get("default"), field_type, (*path, "default"))
        secret = keys.get("secret", False)
        private = secret or keys.get("private", False)
        required = "default" not in keys and not field_type.allows_none
        summary = keys.get("summary")
        fields[name] = Field(name, attribute_name(name), field_type, summary, required, default, private, secret)
    return fields


def _checked_default(document: Document, value: Scalar, field_type: FieldType, path: KeyPath) -> Scalar:
    if isinstance(value, str) and field_type.alternatives - {NONE} == {builtin_type("bool")}:
        # As text, `False` would be true.
        value = FLAGS.get(value.lower(), value)
    if value is None or not field_type.text:
        return value
    # Where the type is text, `no` and `off` are ordinary words.
    is_word = builtin_type("str") in field_type.alternatives and str(value).lower() in FLAGS
    if isinstance(value, str) and not is_word and check_constant(document, path):
        return value
    is_reason = field_type.reason_set and isinstance(value, str)
    if not is_reason and not _takes(field_type.tree, value):
        reading = f"is read as the {type(value).__name__} {value!r}, but the field's type is {field_type.text}"
        fix = (
            f"Add `| {type(value).__name__}` to the type, or mend the value: quote it to make it text, "
            "and write a number as Python prints it, such as 1.5."
        )
        document.report_doubt(path, reading, fix)
    return value


def _takes(tree: TypeTree, value: Scalar) -> bool:
    return any(_member_takes(member, value) for member in members_of(tree))


def _member_takes(tree: TypeTree, value: Scalar) -> bool:
    match tree:
        case Constant(literal):
            return repr(literal) == repr(value)
        case Named(reference) if reference.kind in (Kind.ERROR, Kind.ENUM):
            return False
        case Named(reference) if not is_standard(reference):
            # Another package's name may stand for any type.
            return True
        case Named(reference, parameters) if parameters and reference.name in _SEQUENCES_OF_TEXT:
            return isinstance(value, str) and _takes(parameters[0], value)
        case Named(reference):
            return reference.name in (*_ANYTHING, *_TYPES_OF_VALUE[type(value)])
    return False


def merged_fields(document: Document, line: list[tuple[str, dict[str, Field]]], is_merge: bool) -> dict[str, Field]:
    """The fields of the first error in `line`, which goes on through its ancestors with what each declares."""
    error = line[0][0]
    fields: dict[str, Field] = {}
    owners: dict[str, str] = {}
    for owner, declared in reversed(line):
        # A conflict between an ancestor and its own ancestor has been reported there.
        is_judged = owner == error or is_merge
        for name, field in declared.items():
            if name not in fields:
                fields[name] = field
            elif is_judged and (conflict := _conflict(field, fields[name], is_own=owner == error)):
                (here, there), parent = conflict, owners[name]
                problem = errors.FieldConflict(field=name, error=owner, here=here, parent=parent, there=there)
                path = ("errors", error, "fields", name) if owner == error else ("errors", error, "extends")
                document.report(problem, path, "key", other=document.place(("errors", parent, "fields", name), "key"))
            else:
                fields[name] = _completed(field, fields[name])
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
