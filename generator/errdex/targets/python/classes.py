"""What each error's class says: only what differs from that which Python would find in its ancestors."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Scalar, Template
from errdex.model.names import member_name
from errdex.targets.python.escaping import assignment, docstring, indented, literal
from errdex.targets.python.methods import Methods
from errdex.targets.python.scope import Scope

# Each attribute's type, and the catalog key that sets it.
_ATTRIBUTES = {
    "code": ("builtins.str | None", "code"),
    "category": ("Category | None", "category"),
    "retryable": ("builtins.bool", "retryable"),
    "http_status": ("builtins.int | None", "http_status"),
    "exit_status": ("builtins.int", "exit"),
    "docs_url": ("builtins.str | None", "docs_url"),
    "message": ("builtins.str", "message"),
    "hint": ("builtins.str | None", "hint"),
}
_UNKNOWN = object()


class ClassView(NamedTuple):
    name: str
    bases: list[str]
    # Lines in paragraphs: the docstring, the attributes, then each method.
    paragraphs: list[list[str]]
    aliases: tuple[str, ...]
    keeps_inherited_methods: bool


class ClassPlanner:
    """Plans the classes of a whole catalog. Parents must be planned before their children."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        # For each class, its own members, each with a value that is equal wherever the code would be.
        self._members: dict[str, dict[str, object]] = {}
        self._constant_types: dict[str, dict[type, None]] = defaultdict(dict)
        for error in catalog.errors.values():
            for name, value in error.constants.items():
                self._constant_types[name][type(value)] = None

    def plan(self, error: ErrorClass, scope: Scope) -> ClassView:
        self._members[error.name] = {}
        hidden = {
            *error.constants,
            *error.attribute_aliases,
            *(field.attribute for field in error.fields.values()),
        }
        hidden |= {*_ATTRIBUTES, "self", "text"}
        methods = Methods(error, scope, hidden)
        bases = [scope.name(error.mixin)] if error.mixin else []
        if not error.parents:
            bases.append("_runtime.CatalogError")
        bases += map(scope.name, error.bases)
        paragraphs = [
            docstring(_documentation(self._catalog, error)),
            self._attributes(error, scope, hidden) + self._constants(error, scope, hidden),
        ]
        if not error.plain:
            paragraphs += self._methods(error, methods)
        for alias, target in error.attribute_aliases.items():
            if self._defines(error, alias, ("alias", target)):
                paragraphs += _property(
                    alias,
                    target,
                    self._type_of(error, target, methods, scope, hidden),
                    scope.name("builtins.property", hidden),
                )
        has_imported_base = any("." in base and not base.startswith("builtins.") for base in error.bases)
        body = [lines for lines in paragraphs if lines]
        return ClassView(error.name, bases, body, error.aliases, error.plain and has_imported_base)

    def _inherited(self, error: ErrorClass, member: str) -> object:
        is_method = member.startswith("__")
        if is_method and error.mixin:
            return _UNKNOWN
        for name in error.ancestors:
            if member in self._members.get(name, ()):
                return self._members[name][member]
            ancestor = self._catalog.errors.get(name)
            # A builtin, an imported class or a mixin may have its own constructor and text.
            if is_method and (ancestor is None or ancestor.mixin):
                break
        return _UNKNOWN

    def _defines(self, error: ErrorClass, member: str, value: object) -> bool:
        if self._inherited(error, member) == value:
            return False
        self._members[error.name][member] = value
        return True

    def _attributes(self, error: ErrorClass, scope: Scope, hidden: Collection[str]) -> list[str]:
        lines = []
        for name, (annotation, key) in _ATTRIBUTES.items():
            value = _class_value(error, name)
            is_new = self._inherited(error, name) is _UNKNOWN
            if isinstance(value, Template):
                # The constructor fills it in. The first class of a family still declares the attribute.
                if not is_new or error.plain:
                    continue
                value = error.summary if name == "message" else None
            is_set = key in error.stated or (key == "docs_url" and value is not None)
            if error.plain and (name in error.constants or (is_new and not is_set)):
                continue
            if not self._defines(error, name, value):
                continue
            # Without the annotation, mypy would narrow the attribute for this class and its children.
            is_annotated = is_new or name not in ("message", "retryable")
            opening = f"{name}: {_annotation(annotation, scope, hidden)} = " if is_annotated else f"{name} = "
            if name == "category" and error.category:
                lines.append(f"{opening}{scope.name('Category', hidden)}.{member_name(error.category)}")
            elif name == "exit_status" and error.exit:
                lines.append(f"{opening}{scope.name('ExitCode', hidden)}.{member_name(error.exit)}")
            else:
                lines += (
                    assignment(opening, [value], 1)
                    if isinstance(value, str) and name != "docs_url"
                    else [opening + literal(value)]
                )
        return lines

    def _constants(self, error: ErrorClass, scope: Scope, hidden: Collection[str]) -> list[str]:
        lines = []
        for name, value in error.constants.items():
            # True equals 1, so values are compared as code.
            if self._defines(error, name, ("constant", literal(value))):
                is_mixed = len(self._constant_types[name]) > 1
                annotation = f": {_annotation(self._constant_type(name), scope, hidden)}" if is_mixed else ""
                lines.append(f"{name}{annotation} = {literal(value)}")
        return lines

    def _constant_type(self, name: str) -> str:
        return " | ".join(
            "None" if kind is type(None) else f"builtins.{kind.__name__}" for kind in self._constant_types[name]
        )

    def _methods(self, error: ErrorClass, methods: Methods) -> list[list[str]]:
        paragraphs = []
        filled = [template if template and template.names else None for template in (error.message, error.hint)]
        is_syntax_error = "builtins.SyntaxError" in error.ancestors
        fields = [(field._replace(summary=None), literal(field.default)) for field in error.fields.values()]
        if error.args == "given" and "builtins.OSError" in error.ancestors and self._defines(error, "__new__", True):
            paragraphs.append(methods.allocator())
        if self._defines(error, "__init__", (fields, filled, error.positional, error.args, is_syntax_error)):
            paragraphs.append(methods.constructor())
        if self._defines(error, "__str__", error.format):
            paragraphs.append(methods.text())
        return paragraphs

    def _type_of(
        self, error: ErrorClass, attribute: str, methods: Methods, scope: Scope, hidden: Collection[str]
    ) -> str:
        field = next((field for field in error.fields.values() if field.attribute == attribute), None)
        if attribute in error.constants:
            return _annotation(self._constant_type(attribute), scope, hidden)
        if field and not error.plain:
            return methods.field_annotation(field)
        if attribute in _ATTRIBUTES and not error.plain:
            return _annotation(_ATTRIBUTES[attribute][0], scope, hidden)
        return scope.name("typing.Any", hidden, at_run_time=False)


def _class_value(error: ErrorClass, attribute: str) -> Scalar | Template:
    value: Scalar | Template = error.message_or_summary if attribute == "message" else getattr(error, attribute)
    return value.text if isinstance(value, Template) and not value.names else value


def _annotation(types: str, scope: Scope, hidden: Collection[str]) -> str:
    return " | ".join(
        name if name == "None" else scope.name(name, hidden, at_run_time=False) for name in types.split(" | ")
    )


def _property(alias: str, target: str, annotation: str, decorator: str) -> list[list[str]]:
    return [
        [f"@{decorator}", f"def {alias}(self) -> {annotation}:", *indented([f"return self.{target}"])],
        [
            f"@{alias}.setter",
            f"def {alias}(self, value: {annotation}) -> None:",
            *indented([f"self.{target} = value"]),
        ],
    ]


def _documentation(catalog: Catalog, error: ErrorClass) -> str:
    paragraphs = [error.summary, error.description]
    inherited = {field for parent in error.parents for field in catalog.errors[parent].fields.values()}
    if described := [
        f"    {field.attribute}: {field.summary}"
        for field in error.fields.values()
        if field.summary and field not in inherited
    ]:
        paragraphs.append("\n".join(["Attributes:", *described]))
    if error.since:
        paragraphs.append(f"Added in {error.since}.")
    if deprecated := error.deprecated:
        sentences = [
            f"Deprecated since {deprecated.since}." if deprecated.since else "Deprecated.",
            deprecated.use and f"Use {deprecated.use} instead.",
            deprecated.note,
        ]
        paragraphs.append(" ".join(filter(None, sentences)))
    return "\n\n".join(filter(None, paragraphs))
