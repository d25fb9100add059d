"""A class's `_catalog_entry`: what the helpers need to know of it, and cannot read from its attributes."""

from collections.abc import Iterator

from errdex.model import Catalog, ErrorClass, Part, Placeholder, Template
from errdex.model.references import NONE, Constant, Named, TypeTree, builtin_type, members_of
from errdex.targets.json_types import SENT_AS_ARRAYS, SENT_AS_OBJECTS
from errdex.targets.python.escaping import Expression
from errdex.targets.python.scope import Scope

_SCALARS = {NONE, *map(builtin_type, ("str", "int", "float", "bool", "bytes", "bytearray"))}
_TAKE_TEXT = {"builtins.str", "builtins.object", "typing.Any"}
# What `from_dict` restores from text. Of a union's types, the first here that takes the text wins.
_PARSED_TYPES = (
    *("decimal.Decimal", "uuid.UUID", "datetime.date", "datetime.datetime", "datetime.time"),
    *("pathlib.Path", "pathlib.PurePath", "pathlib.PurePosixPath", "pathlib.PureWindowsPath"),
)
_FACTS = ("code", "category", "retryable", "http_status", "exit_status", "docs_url")


def class_entry(catalog: Catalog, error: ErrorClass, scope: Scope) -> dict[str, object] | None:
    """Its fields are named by their attributes. None if the class needs no entry."""
    if catalog.has_class_entries:
        entry = {"summary": error.summary} | _present(_layout(error)) | _templates(error)
        if entry.keys() & {"private", "message", "hint"}:
            entry["reword"] = Expression(scope.helper("privacy", "_reworded", on_import=True))
    elif catalog.helpers and (_secrets(error) or any(member.plain for member in (error, *catalog.ancestors_of(error)))):
        entry = _templates(error) if error.plain else _present({"secret": _secrets(error)})
    else:
        return None
    if "secret" in entry:
        entry["mask"] = Expression(scope.helper("privacy", "_masked_data", on_import=True))
    return entry | {"plain": _plain_facts(error, scope)} if error.plain else entry


def may_show_private(error: ErrorClass, template: Template | None) -> bool:
    """A value that is not a scalar may hold a private field, or another library's exception."""
    fields = [error.fields[name] for name in template.names] if template else []
    return any(field.private or not (field.type.reason_set or field.type.alternatives <= _SCALARS) for field in fields)


def template_source(error: ErrorClass, template: Template, *, masks: bool = False) -> object:
    def spelled(piece: str | Placeholder) -> str:
        if isinstance(piece, str):
            return piece.replace("{", "{{").replace("}", "}}")
        field = error.fields[piece.name]
        return "***" if masks and field.secret else f"{{{field.attribute}{piece.suffix}}}"

    def source(part: Part) -> object:
        other = "".join(map(spelled, part.pieces))
        if not part.singular:
            return other
        count = error.fields[part.singular.count_field].attribute
        return {"count": count, "one": source(part.singular.part), "other": other}

    parts = tuple(map(source, template.parts))
    return parts if template.is_list else parts[0]


def _layout(error: ErrorClass) -> dict[str, object]:
    fields = error.fields.values()
    return {
        "aliases": error.names[1:],
        "fields": tuple(field.attribute for field in fields),
        "names": {field.attribute: field.name for field in fields if field.attribute != field.name},
        "defaulted": tuple(field.attribute for field in fields if field.default is not None),
        "private": tuple(field.attribute for field in fields if field.private),
        "types": _present({field.name: tuple(dict.fromkeys(_parsed_types(field.type.tree))) for field in fields}),
        "headers": dict(error.headers),
        "type": error.type_url != error.docs_url and error.type_url,
    }


def _templates(error: ErrorClass) -> dict[str, object]:
    """What it takes to word the error again: without its private values or, if it is plain, for the first time."""
    fields = error.fields.values()
    has_private = any(field.private for field in fields)
    reasons = _reasons(error) if has_private or error.plain else ()
    entry: dict[str, object] = {
        "secret": _secrets(error),
        "reasons": reasons,
    }
    for name, template in {"message": None if error.plain else error.message, "hint": error.hint}.items():
        varies = template and (template.names or (name == "hint" and reasons))
        if template and varies and (has_private or error.plain or _may_hide_a_leak(error, template)):
            entry[name] = template_source(error, template)
    return _present(entry)


def _may_hide_a_leak(error: ErrorClass, template: Template) -> bool:
    """A value of the wrong type is found in a text by its own, unless its format alters that."""
    placeholders = [piece for piece in template.all_pieces if isinstance(piece, Placeholder)]
    is_altered = any(piece.conversion == "a" or (piece.conversion and "." in piece.spec) for piece in placeholders)
    return is_altered or may_show_private(error, template)


def _secrets(error: ErrorClass) -> tuple[str, ...]:
    return tuple(field.attribute for field in error.fields.values() if field.secret)


def _reasons(error: ErrorClass) -> tuple[str, ...]:
    return tuple(field.attribute for field in error.fields.values() if field.type.reason_set)


def _plain_facts(error: ErrorClass, scope: Scope) -> dict[str, object]:
    facts = {name: getattr(error, name) for name in _FACTS} | {"hint": error.hint and error.hint.text}
    if _reasons(error) or (error.hint and error.hint.names):
        facts["hint"] = Expression(f'lambda error: {scope.helper("entries", "_wording")}(error, "hint")')
    return {name: value for name, value in facts.items() if value is not None}


def _present(values: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}


def _parsed_types(tree: TypeTree) -> Iterator[str]:
    """Each after its way through containers, as in `value/item/uuid.UUID`. Where the type allows text, it stays."""
    kinds = [kind for kind in members_of(tree) if isinstance(kind, Named)]
    names = [kind.reference.full_name for kind in kinds]
    if _TAKE_TEXT.isdisjoint(names):
        yield from (name for name in _PARSED_TYPES if name in names)
    for kind in kinds:
        for step, inner in _contents(kind):
            yield from (f"{step}/{path}" for path in _parsed_types(inner))


def _contents(container: Named) -> list[tuple[str, TypeTree]]:
    name, parameters = container.reference.name.lower(), container.parameters or ()
    if name in SENT_AS_OBJECTS:
        return list(zip(("key", "value"), parameters, strict=False))
    if name == "tuple" and Constant(...) not in parameters:
        return [(str(at), parameter) for at, parameter in enumerate(parameters)]
    return [("item", parameter) for parameter in parameters[:1]] if name in SENT_AS_ARRAYS else []
