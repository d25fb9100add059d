"""The generated enums, and the table of facts that the helpers read."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Field, Scalar, Template
from errdex.model.references import Constant, Named, TypeTree
from errdex.targets.json_types import SENT_AS_ARRAYS, SENT_AS_OBJECTS, members_of
from errdex.targets.python.runtime.field_parsing import PARSERS
from errdex.targets.python.runtime.table_rows import Plain

_TAKE_TEXT = {"builtins.str", "builtins.object", "typing.Any"}

Details = Mapping[str, Scalar | tuple[Scalar, ...]]


class RowView(NamedTuple):
    """A call in generated code: what it is about, and its keyword arguments."""

    key: str | int
    details: Details


class EntryView(NamedTuple):
    name: str
    summary: str
    names: Details
    fields: list[RowView]
    templates: Details
    plain: Details | None
    headers: Mapping[str, str]


class TableView(NamedTuple):
    rules: list[RowView]
    entries: list[EntryView]
    imports: list[str]
    used_packages: list[str]


class EnumsView(NamedTuple):
    """The members of each enum, by their names in the catalog."""

    categories: dict[str, RowView]
    exit_codes: dict[str, RowView]
    reasons: dict[str, dict[str, RowView]]


def enums(catalog: Catalog) -> EnumsView:
    return EnumsView(
        {
            name: _member(name, summary=item.summary, retryable=item.retryable)
            for name, item in catalog.categories.items()
        },
        {name: _member(item.value, summary=item.summary) for name, item in catalog.exit_codes.items()},
        {
            reasons.name: {
                name: _member(name, summary=item.summary, hint=item.hint) for name, item in reasons.codes.items()
            }
            for reasons in catalog.reasons.values()
        },
    )


def table(catalog: Catalog) -> TableView:
    rules = rule_rows(catalog, hand_written=False)
    entries = [_entry(error) for error in catalog.generated.values()]
    is_used = {
        "Entry": bool(entries),
        "FieldEntry": any(entry.fields for entry in entries),
        "Plain": any(entry.plain is not None for entry in entries),
        "Rule": bool(rules or catalog.has_handwritten),
        "Table": True,
    }
    packages = dict.fromkeys(used.import_name for used in catalog.uses.values() if used.import_name)
    return TableView(rules, entries, [name for name in is_used if is_used[name]], list(packages))


def rule_rows(catalog: Catalog, *, hand_written: bool) -> list[RowView]:
    rules = [(rule, error) for rule, error in catalog.match_rules if error.is_generated != hand_written]
    return [RowView(error.name, given(**rule._asdict())) for rule, error in rules]


def _member(value: str | int, **details: Scalar) -> RowView:
    return RowView(value, {name: detail for name, detail in details.items() if detail is not None})


def given(**details: Scalar | tuple[Scalar, ...]) -> Details:
    return {name: detail for name, detail in details.items() if detail}


def _entry(error: ErrorClass) -> EntryView:
    templates = {"message": error.message, "hint": error.hint}
    return EntryView(
        name=error.name,
        summary=error.summary,
        names=given(code=error.code, other_names=error.names[1:]),
        fields=[_field(field) for field in error.fields.values()],
        templates={
            key: template_source(text) for key, text in templates.items() if text and (text.names or error.plain)
        },
        plain=_plain(error) if error.plain else None,
        headers=error.headers,
    )


def _field(field: Field) -> RowView:
    renamed = field.attribute if field.attribute != field.name else None
    details = given(
        renamed=renamed,
        required=field.required,
        private=field.private,
        secret=field.secret,
        parsed_as=tuple(dict.fromkeys(_parsed_types(field.type.tree))),
    )
    return RowView(field.name, details)


def _parsed_types(tree: TypeTree) -> Iterator[str]:
    """The field's `parsed_as`. Where the type allows text, text stays text."""
    kinds = [kind for kind in members_of(tree) if isinstance(kind, Named)]
    names = [kind.reference.full_name for kind in kinds]
    if _TAKE_TEXT.isdisjoint(names):
        yield from (name for name in names if name in PARSERS)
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


def _plain(error: ErrorClass) -> Details:
    return {
        name: value for name, default in Plain._field_defaults.items() if (value := getattr(error, name)) != default
    }


def template_source(template: Template) -> str | tuple[str, ...]:
    source = template.source
    return source if isinstance(source, str) else tuple(source)
