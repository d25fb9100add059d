"""Each error as a class. It extends its first parent, and says only what differs from that one."""

from collections import defaultdict
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass
from errdex.targets.json_types import NULL, Json, any_of, field_schema
from errdex.targets.problems import public_fields, public_template
from errdex.targets.typescript.escaping import literal, object_literal
from errdex.targets.typescript.identifiers import LocalNames
from errdex.targets.typescript.messages import Wording, may_be_empty

# Its other facts are null. Without a message, the base shows the title.
_BASE_FACTS = {"retryable": "false", "headers": "{}", "message": ""}
_PRIMITIVES = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


class MemberOfFields(NamedTuple):
    name: str
    type: str
    is_optional: bool
    summary: str | None = None


class TypeScriptClass(NamedTuple):
    error: ErrorClass
    local: str
    parent: str
    # The ancestors that `extends` does not reach.
    other_ancestors: list[str]
    has_children: bool
    # What `fields` holds, in this class or in any descendant.
    held: list[MemberOfFields]
    given: list[MemberOfFields]
    defaults: dict[str, str]
    # False where a field is hidden, or may be null, while the parent's is not.
    fits_parent: bool
    # As code.
    facts: dict[str, str]


class TypeScriptPlanner:
    """`errors` has each parent before its children, and `plan` is called in that order."""

    def __init__(self, catalog: Catalog, errors: list[ErrorClass], names: LocalNames, wording: Wording) -> None:
        self._catalog, self._names, self._wording = catalog, names, wording
        self._schemas = {
            error.name: {field.name: field_schema(catalog, error, field) for field in public_fields(error)}
            for error in errors
        }
        self._descendants: dict[str, list[str]] = defaultdict(list)
        for error in errors:
            for ancestor in error.catalog_ancestors:
                self._descendants[ancestor].append(error.name)
        self._facts = {"": _BASE_FACTS}
        self._chains: dict[str, list[str]] = {"": []}

    def plan(self, error: ErrorClass) -> TypeScriptClass:
        parent = next(iter(error.parents), "")
        schemas, inherited = self._schemas[error.name], self._facts[parent]
        facts = self._facts[error.name] = self._facts_of(error, has_inherited_message=bool(inherited["message"]))
        chain = self._chains[error.name] = [error.name, *self._chains[parent]]
        fields = public_fields(error)
        if held := self._held(error):
            self._wording.helpers.add("pick")
        return TypeScriptClass(
            error=error,
            local=self._names[error.name],
            parent=self._names[parent] if parent else "CatalogError",
            other_ancestors=[self._names[name] for name in error.catalog_ancestors if name not in chain],
            has_children=bool(self._descendants[error.name]),
            held=held,
            given=[MemberOfFields(item.name, self._type(schemas[item.name]), not item.required) for item in fields],
            defaults={field.name: literal(field.default) for field in fields},
            fits_parent=all(schemas.get(name) == schema for name, schema in self._schemas.get(parent, {}).items()),
            facts={name: code for name, code in facts.items() if code != inherited.get(name, "null")},
        )

    def _held(self, error: ErrorClass) -> list[MemberOfFields]:
        held = []
        for name, field in error.fields.items():
            if not field.private:
                found = [self._schemas[other].get(name) for other in (error.name, *self._descendants[error.name])]
                schema = any_of([schema for schema in found if schema is not None])
                held.append(MemberOfFields(name, self._type(schema), None in found, field.summary))
            elif any(name in self._schemas[ancestor] for ancestor in error.catalog_ancestors):
                held.append(MemberOfFields(name, "never", is_optional=True))
        return held

    def _facts_of(self, error: ErrorClass, *, has_inherited_message: bool) -> dict[str, str]:
        return {
            "code": literal(error.code),
            "title": literal(error.summary),
            "category": literal(error.category),
            "retryable": literal(error.retryable),
            "httpStatus": literal(error.http_status),
            "docsUrl": literal(error.docs_url),
            "typeUrl": literal(error.type_url if error.type_url != error.docs_url else None),
            "headers": object_literal(error.headers),
            "message": self._message(error) or (literal(error.summary) if has_inherited_message else ""),
            "hint": self._hint(error),
        }

    def _message(self, error: ErrorClass) -> str:
        template = public_template(error, error.message)
        if template is None or template.all_pieces == [error.summary]:
            return ""
        text = self._wording.expression(error, template)
        needs_fallback = template != error.message and may_be_empty(error, template)
        return f"{text} || {literal(error.summary)}" if needs_fallback else text

    def _hint(self, error: ErrorClass) -> str:
        choices = [
            self._wording.call("own", self._names.hints_of(name), f"fields.{field.name}")
            for field in public_fields(error)
            if (name := field.type.reason_set) and any(item.hint for item in self._catalog.reasons[name].codes.values())
        ]
        template = public_template(error, error.hint)
        text = self._wording.expression(error, template) if template else "null"
        return " ?? ".join([*choices, f"({text} || null)" if template and may_be_empty(error, template) else text])

    def _type(self, schema: Json) -> str:
        match schema:
            case {"anyOf": options}:
                ordered = sorted(options, key=lambda option: option == NULL)
                return " | ".join(dict.fromkeys(map(self._type, ordered)))
            case {"title": reason_set}:
                return self._names[self._names.key_of_reasons(reason_set)]
            case {"enum": values}:
                return " | ".join(map(literal, values))
            case {"items": item}:
                inner = self._type(item)
                is_one_word = " | " not in inner and not inner.startswith("readonly")
                return f"readonly {inner}[]" if is_one_word else f"readonly ({inner})[]"
            case {"type": "array"}:
                return f"readonly [{', '.join(map(self._type, schema.get('prefixItems', ())))}]"
            case {"additionalProperties": value}:
                return f"Readonly<Record<string, {self._type(value)}>>"
        return _PRIMITIVES.get(schema.get("type", ""), "unknown")
