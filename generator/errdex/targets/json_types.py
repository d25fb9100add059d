"""A field's type as JSON Schema, which is what its value looks like on the wire."""

from typing import Any

from errdex.model import Catalog, ErrorClass, Field, Kind, Reference
from errdex.model.references import Constant, Named, TypeTree, members_of

Json = dict[str, Any]

# Containers by their names in lower case, so that `typing.List` is `list`.
SENT_AS_ARRAYS = {
    *("list", "tuple", "set", "frozenset", "abstractset", "mutableset"),
    *("sequence", "mutablesequence", "collection", "iterable"),
}
SENT_AS_OBJECTS = {"dict", "defaultdict", "ordereddict", "mapping", "mutablemapping"}

TEXT = {"type": "string"}
_SINGLE_VALUES: dict[str, Json] = {
    "builtins.bool": {"type": "boolean"},
    "builtins.int": {"type": "integer"},
    "builtins.float": {"type": "number"},
    "datetime.date": TEXT | {"format": "date"},
    "datetime.datetime": TEXT | {"format": "date-time"},
    "decimal.Decimal": TEXT | {"format": "decimal"},
    "uuid.UUID": TEXT | {"format": "uuid"},
    **dict.fromkeys(["builtins.str", "builtins.bytes", "builtins.bytearray", "datetime.time"], TEXT),
    **{f"pathlib.{name}": TEXT for name in ("Path", "PurePath", "PurePosixPath", "PureWindowsPath")},
}
_NAIVE_DATETIME = TEXT | {"pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?$"}
_TYPE_NAMES = {str: "string", bool: "boolean", int: "integer"}
_SAMPLES = {
    "boolean": True,
    "integer": 3,
    "number": 1.5,
    "date": "2030-01-31",
    "date-time": "2030-01-31T12:00:00+00:00",
    "decimal": "9.50",
    "uuid": "123e4567-e89b-42d3-a456-426614174000",
}
NULL: Json = {"type": "null"}


def field_schema(catalog: Catalog, error: ErrorClass, field: Field) -> Json:
    """`catalog` is whole, so it has the reasons of every package. A type with no JSON form gives an empty schema."""
    schema = _schema(field.type.tree, catalog, error.package)
    return any_of([schema, NULL]) if field.defaults_to_none else schema


def as_sent(schema: Json) -> Json:
    """Also allows what a value of the type may turn into: null for an infinity or a NaN, and a time with no offset."""
    match schema:
        case {"type": "number"}:
            return any_of([schema, NULL])
        case {"format": "date-time"}:
            return any_of([schema, _NAIVE_DATETIME])
        case {"anyOf": options}:
            return any_of([*map(as_sent, options)])
        case {"prefixItems": items}:
            return schema | {"prefixItems": [*map(as_sent, items)]}
    return schema | {key: as_sent(schema[key]) for key in ("items", "additionalProperties") if key in schema}


def any_of(schemas: list[Json]) -> Json:
    options: list[Json] = []
    for option in (option for schema in schemas for option in options_of(schema)):
        if (
            options
            and option.keys() == options[-1].keys() == {"type", "enum"}
            and option["type"] == options[-1]["type"]
        ):
            options[-1] = option | {"enum": list(dict.fromkeys([*options[-1]["enum"], *option["enum"]]))}
        elif option not in options:
            options.append(option)
    if not options or {} in options:
        return {}
    return options[0] if len(options) == 1 else {"anyOf": options}


def options_of(schema: Json) -> list[Json]:
    options: list[Json] = schema.get("anyOf", [schema])
    return options


def sample(schema: Json, name: str) -> Any:
    """A value for an example. Text names its field, so that nobody takes it for real."""
    schema = next((option for option in options_of(schema) if option != NULL), schema)
    match schema:
        case {"enum": [first, *_]}:
            return first
        case {"prefixItems": items}:
            return [sample(item, name) for item in items]
        case {"items": item}:
            return [sample(item, name)]
        case {"type": "array"}:
            return []
        case {"type": "object"}:
            return {"key": sample(schema["additionalProperties"], name)}
        case {"type": "null"}:
            return None
    return _SAMPLES.get(schema.get("format") or schema.get("type", ""), f"<{name}>")


def _schema(tree: TypeTree, catalog: Catalog, package: str) -> Json:
    return any_of([_member_schema(member, catalog, package) for member in members_of(tree)])


def _member_schema(tree: TypeTree, catalog: Catalog, package: str) -> Json:
    match tree:
        case Constant(None):
            return NULL
        case Constant(value) if type(value) in _TYPE_NAMES:
            return {"type": _TYPE_NAMES[type(value)], "enum": [value]}
        case Named(Reference(Kind.ENUM, name, module)):
            if reasons := catalog.reasons.get(f"{module or package}.{name}") or catalog.reasons.get(name):
                return {"title": reasons.name, "type": "string", "enum": list(reasons.codes)}
            return {"type": "integer"} if name == "ExitCode" else TEXT
        case Named(reference, parameters) if parameters is not None and reference.kind is not Kind.ERROR:
            items = [_schema(parameter, catalog, package) for parameter in parameters]
            return _container_schema(reference.name.lower(), items, is_open=Constant(...) in parameters)
        case Named(reference):
            return _SINGLE_VALUES.get(reference.full_name, {})
    return {}


def _container_schema(name: str, items: list[Json], *, is_open: bool) -> Json:
    if name == "tuple" and not is_open:
        size = {"minItems": len(items), "maxItems": len(items)}
        return {"type": "array"} | ({"prefixItems": items} if items else {}) | size
    if name in SENT_AS_OBJECTS and items:
        return {"type": "object", "additionalProperties": items[-1]}
    # Any other collection, such as a generator, is sent as its text.
    return {"type": "array", "items": items[0]} if name in SENT_AS_ARRAYS and items else {}
