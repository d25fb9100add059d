"""Each error as a class. It extends its first parent, and says only what differs from that one."""

from collections import defaultdict
from collections.abc import Iterator

from errdex.model import Catalog, ErrorClass
from errdex.targets.json_types import NULL, Json, any_of, field_schema
from errdex.targets.problems import public_fields, public_template
from errdex.targets.typescript.escaping import literal, object_literal
from errdex.targets.typescript.identifiers import LocalNames, exported_errors
from errdex.targets.typescript.messages import Wording, may_be_empty

# Its other facts are null. Without a message, the base shows the title.
_BASE_FACTS = {"retryable": "false", "headers": "{}", "message": ""}
_PRIMITIVES = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


class TypeScriptModule:
    """All that the file holds, as data for its template."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.names, self.wording = catalog, LocalNames(catalog), Wording()
        errors = exported_errors(catalog)
        self.hinted_reasons = {field.type.reason_set for error in errors for field in public_fields(error)}
        self.schemas = {
            error.name: {field.name: field_schema(catalog, error, field) for field in public_fields(error)}
            for error in errors
        }
        self.descendants: dict[str, list[str]] = defaultdict(list)
        for error in errors:
            for ancestor in error.catalog_ancestors:
                self.descendants[ancestor].append(error.name)
        self.classes: dict[str, TypeScriptClass] = {}
        for error in errors:
            self.classes[error.name] = TypeScriptClass(self, error)


class TypeScriptClass:
    def __init__(self, module: TypeScriptModule, error: ErrorClass) -> None:
        self._module, self.error = module, error
        self._catalog, self._names, self._wording = module.catalog, module.names, module.wording
        parent = module.classes[error.parents[0]] if error.parents else None
        schemas, fields = module.schemas[error.name], public_fields(error)
        inherited = parent.all_facts if parent else _BASE_FACTS
        self.all_facts: dict[str, str] = self._facts(error, has_inherited_message=bool(inherited["message"]))
        # As code.
        self.facts = {name: code for name, code in self.all_facts.items() if code != inherited.get(name, "null")}
        self.held = [*self._held()]
        self.given = [(field.name, self._type(schemas[field.name]), not field.required) for field in fields]
        self.defaults = {field.name: literal(field.default) for field in fields}
        self.local: str = module.names[error.name]
        self.parent = parent.local if parent else "CatalogError"
        self.chain: list[str] = [error.name, *(parent.chain if parent else ())]
        # The ancestors that `extends` does not reach.
        self.other_ancestors = [module.names[name] for name in error.catalog_ancestors if name not in self.chain]
        self.has_children = bool(module.descendants[error.name])
        # False where a field is hidden, or may be null, while the parent's is not.
        self.fits_parent = not parent or module.schemas[parent.error.name].items() <= schemas.items()
        if self.held:
            module.wording.helpers.add("pick")

    def _held(self) -> Iterator[tuple[str, str, bool, str | None]]:
        """What `fields` holds, here or in a descendant: each name and type, whether it is optional, and its summary."""
        error, schemas = self.error, self._module.schemas
        for name, field in error.fields.items():
            if not field.private:
                found = [schemas[other].get(name) for other in (error.name, *self._module.descendants[error.name])]
                schema = any_of([schema for schema in found if schema is not None])
                yield name, self._type(schema), None in found, field.summary
            elif any(name in schemas[ancestor] for ancestor in error.catalog_ancestors):
                yield name, "never", True, None

    def _facts(self, error: ErrorClass, *, has_inherited_message: bool) -> dict[str, str]:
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
