"""Judges a field's default against its type."""

from errdex.diagnostics import KeyPath
from errdex.model import Kind
from errdex.model.error import FieldType, Scalar
from errdex.model.references import NONE, Constant, Either, Named, TypeTree, builtin_type
from errdex.model.standard_library import is_standard
from errdex.reading.document import Document
from errdex.reading.values import FLAGS, check_constant

_ANYTHING = ("Any", "object", "Hashable")
_TYPES_OF_VALUE: dict[type, tuple[str, ...]] = {
    str: ("str", "Text", "AnyStr", "LiteralString", "Sized"),
    bool: ("bool", "int", "float", "complex", "SupportsInt", "SupportsFloat"),
    int: ("int", "float", "complex", "SupportsInt", "SupportsFloat", "SupportsIndex"),
    float: ("float", "complex", "SupportsInt", "SupportsFloat"),
}
_SEQUENCES_OF_TEXT = ("Sequence", "Collection", "Iterable", "Container", "Reversible")


def checked_default(document: Document, value: Scalar, field_type: FieldType, path: KeyPath) -> Scalar:
    if field_type.alternatives - {NONE} == {builtin_type("bool")} and isinstance(value, str):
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
    match tree:
        case Either(alternatives):
            return any(_takes(alternative, value) for alternative in alternatives)
        case Constant(literal):
            return repr(literal) == repr(value)
        case Named(reference) if reference.kind in (Kind.ERROR, Kind.ENUM):
            return False
        case Named(reference) if not is_standard(reference):
            # Another package's name may stand for any type.
            return True
        case Named(reference, parameters) if parameters and reference.name in ("Optional", "Union", "Literal"):
            return _takes(Either(parameters), value)
        case Named(reference, parameters) if parameters and reference.name in _SEQUENCES_OF_TEXT:
            return isinstance(value, str) and _takes(parameters[0], value)
        case Named(reference):
            return reference.name in (*_ANYTHING, *_TYPES_OF_VALUE[type(value)])
    return False
