"""The table in which gettext's tools find the catalog's texts. A template as typed is its msgid."""

from collections.abc import Iterator

from errdex.model import Catalog, ErrorClass, Part, Template
from errdex.targets.python.escaping import Expression, comments, literal
from errdex.targets.python.scope import Scope


def marked_texts(catalog: Catalog, scope: Scope) -> dict[str, dict[str, object]]:
    rows = {error.name: dict(_row(catalog, error, scope)) for error in catalog.known.values()}
    for reasons in (item for member in (*catalog.all_used, catalog) for item in member.reasons.values()):
        if hints := [_noted(code.name, _marked(code.hint, scope)) for code in reasons.codes.values() if code.hint]:
            rows.setdefault(reasons.name, {"hints": hints})
    return rows


def _row(catalog: Catalog, error: ErrorClass, scope: Scope) -> Iterator[tuple[str, object]]:
    """Only `message`, `hint` and `attributes` are filled. Texts without fields are looked up as they are."""
    label = error.code or error.name
    yield _noted(label, '"summary"'), _marked(error.summary, scope)
    templates = {key: template for key in ("message", "hint") if (template := _own(catalog, error, key))}
    for key, template in templates.items():
        parts = [_marked_part(error, part, scope) for part in template.parts]
        if template.is_list:
            yield key, tuple(_noted(label, part) for part in parts)
        else:
            yield _noted(label, literal(key)), parts[0]
    fields = (error.fields[name] for template in templates.values() for name in template.names)
    if attributes := {field.name: field.attribute for field in fields if field.attribute != field.name}:
        yield "attributes", attributes
    if hints := dict.fromkeys(message.hint for message in error.messages if message.hint):
        yield "hints", [_noted(label, _marked(hint, scope)) for hint in hints]
    # The program's own source marks these.
    if messages := [message.template.source for message in error.messages if not message.former]:
        yield "messages", messages


def _own(catalog: Catalog, error: ErrorClass, key: str) -> Template | None:
    """None where the helpers would find it with the parent."""
    template: Template | None = getattr(error, key)
    inherited = [getattr(parent, key) for parent in catalog.parents_of(error)]
    is_found = error.is_generated or (template and not template.names and not template.is_list)
    return None if inherited == [template] and is_found else template


def _marked_part(error: ErrorClass, part: Part, scope: Scope) -> Expression:
    if not part.singular:
        return _marked(part.source, scope)
    arguments = (part.singular.part.source, part.source, error.fields[part.singular.count_field].attribute)
    return Expression(f"{scope.helper('markers', 'ngettext')}({', '.join(map(literal, arguments))})")


def _marked(text: str, scope: Scope) -> Expression:
    # The empty msgid is gettext's own.
    return Expression(f"{scope.helper('markers', '_')}({literal(text)})" if text else literal(text))


def _noted(label: str, code: str) -> Expression:
    return Expression(comments([f"Translators: {label}"]) + code)
