"""What each error's class says: only what differs from that which Python would find in its ancestors."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from errdex.model import Catalog, ErrorClass, Kind, Reference, Scalar, Template
from errdex.model.names import member_name
from errdex.model.references import ANY
from errdex.targets.python import methods
from errdex.targets.python.class_entries import class_entry
from errdex.targets.python.escaping import data, literal, string
from errdex.targets.python.inheritance import Inheritance, Members, category_enum
from errdex.targets.python.scope import Scope

# Each attribute's type, and what follows that in its annotation.
_ATTRIBUTES = {
    "code": ("str", " | None"),
    "category": ("Category", " | None"),
    "retryable": ("bool", ""),
    "http_status": ("int", " | None"),
    "exit_status": ("int", ""),
    "docs_url": ("str", " | None"),
    "message": ("str", ""),
    "hint": ("str", " | None"),
}
_UNKNOWN = object()

# A name, its annotation and its value as code, and whether a base has an attribute of that name and of another type.
_Attribute = tuple[str, str | None, str, bool]


def class_views(catalog: Catalog, scopes: Mapping[str, Scope]) -> dict[str, list["ClassView"]]:
    """Those of each module, with parents before their children."""
    constant_types: dict[str, dict[type, None]] = defaultdict(dict)
    for error in catalog.generated.values():
        for name, value in error.constants.items():
            constant_types[name][type(value)] = None
    members: dict[str, Members] = {}
    families: dict[object, Inheritance] = {}
    views: dict[str, list[ClassView]] = {name: [] for name in scopes}
    # A used package's classes are planned only to learn their members. An ancestor has the shorter lineage.
    ancestors = {name for error in catalog.generated.values() for name in error.catalog_ancestors}
    used = [error for name, error in catalog.used_errors.items() if name in ancestors]
    for error in (*sorted(used, key=lambda error: len(error.lineage)), *catalog.parents_first):
        if not error.is_generated:
            continue
        if (family := (error.extends, error.mixin)) not in families:
            families[family] = Inheritance(catalog, error, members)
        scope = Scope(catalog, {}) if error.package else scopes[error.module]
        view = ClassView(catalog, error, scope, families[family], constant_types)
        members[error.name] = view.members
        if not error.package:
            views[error.module].append(view)
    return views


class ClassView:
    def __init__(
        self,
        catalog: Catalog,
        error: ErrorClass,
        module: Scope,
        inherited: Inheritance,
        constant_types: Mapping[str, Mapping[type, None]],
    ) -> None:
        self.error, self.inherited, self._constant_types = error, inherited, constant_types
        self.members: Members = {}
        fields = error.fields.values()
        variables = [*(field.attribute for field in fields), "self", "text"]
        self.scope = module.hiding({*error.constants, *error.attribute_aliases, *_ATTRIBUTES, *variables})

        self.bases = [module.name(Reference.imported(error.mixin))] if error.mixin else []
        if catalog.has_methods and not any(ancestor.is_generated for ancestor in inherited.ancestors):
            self.bases.append(self.scope.helper("classes", "_CatalogError", on_import=True))
        self.bases += map(module.name, error.extends)
        # Whether our methods may hide those of an imported base.
        has_imported_base = any(base.kind is Kind.IMPORTED for base in error.extends)
        self.keeps_methods = catalog.has_methods and error.plain and has_imported_base

        self.described_fields = [field for field in fields if field.summary and field not in inherited.fields]
        self.attributes = [*self._attributes(), *self._constants()]
        self.entry = self._entry(catalog)
        self.has_match_args = self._has_match_args()

        needed = {} if error.plain else methods.needed_methods(error, inherited)
        self.methods = [name for name, key in needed.items() if self._defines(name, key)]
        if "__init__" in self.methods:
            self.constructor = methods.ConstructorView(catalog, error, self.scope, inherited)
        self.text = methods.text(error.constructor.format, self.scope) if "__str__" in self.methods else None
        # Hand-written code may keep state anywhere, and a plain error's constructor may be either base's.
        is_usual = not (inherited.has_handwritten_code or (error.plain and len(error.extends) > 1))
        pickles_itself = "pickling" not in catalog.helpers
        self.has_reduce = pickles_itself and is_usual and "__reduce__" in self.methods
        self.needs_reduce_helper = pickles_itself and not is_usual and self._defines("reduce function", True)
        self.aliases = [
            (alias, target, self._type_of(target))
            for alias, target in error.attribute_aliases.items()
            if self._defines(alias, ("alias", target))
        ]

    def _defines(self, member: str, value: object) -> bool:
        if self.inherited.members.get(member, _UNKNOWN) == value:
            return False
        self.members[member] = value
        return True

    def _attributes(self) -> Iterator[_Attribute]:
        error = self.error
        for name in _ATTRIBUTES:
            value = (error.message or error.summary) if name == "message" else getattr(error, name)
            is_new = name not in self.inherited.members
            if isinstance(value, Template) and not value.names:
                value = value.text
            elif isinstance(value, Template):
                # The constructor fills it in. The first class of a family still declares the attribute.
                if not is_new or error.plain:
                    continue
                value = error.summary if name == "message" else None
            if error.plain and (name in error.constants or (is_new and not _states(error, name))):
                continue
            # Two packages may each have a category of one name.
            if self._defines(name, (value, error.category_package) if name == "category" and value else value):
                yield self._attribute(name, value)

    def _attribute(self, name: str, value: Scalar) -> _Attribute:
        error, is_retyped = self.error, name in self.inherited.standard_attributes
        # Without the annotation, mypy would narrow the attribute for this class and its children.
        annotation = self._annotation(name)
        if name == "category":
            enum = category_enum(error)
            is_retyped = is_retyped or bool(self.inherited.category_enums - {enum})
            code = f"{self.scope.name(enum)}.{member_name(error.category)}" if error.category else "None"
        elif name == "exit_status" and error.exit:
            code = f"{self.scope.name(Reference(Kind.ENUM, 'ExitCode', error.exit_package))}.{member_name(error.exit)}"
        else:
            may_wrap = name != "docs_url" and not is_retyped
            code = string([value]) if isinstance(value, str) and may_wrap else literal(value)
        return name, annotation, code, is_retyped

    def _constants(self) -> Iterator[_Attribute]:
        for name, value in self.error.constants.items():
            # True equals 1, so values are compared as code.
            if self._defines(name, ("constant", code := literal(value))):
                annotation = self._type_of(name) if len(self._constant_types[name]) > 1 else None
                is_retyped = any(name in used.constants for used in self.inherited.ancestors if used.package)
                yield name, annotation, code, is_retyped or name in self.inherited.standard_attributes

    def _entry(self, catalog: Catalog) -> str | None:
        """The statement that assigns its `_catalog_entry`."""
        if (entry := class_entry(catalog, self.error, self.scope)) is None:
            return None
        builtin = self.scope.builtin
        target = f"_catalog_entry: {builtin('dict')}[{builtin('str')}, {builtin('object')}] = "
        return target + data(entry, target, indent=4)

    def _has_match_args(self) -> bool:
        # No attribute can have this key, and a mixin does not hide it as it does a method.
        key, by_position = "match args", self.error.constructor.by_position
        is_default = by_position == ("message",) and key not in self.inherited.members
        return not self.error.plain and not is_default and self._defines(key, by_position)

    def _type_of(self, attribute: str) -> str:
        if attribute in self.error.constants:
            kinds = self._constant_types[attribute]
            return " | ".join("None" if kind is type(None) else self.scope.builtin(kind.__name__) for kind in kinds)
        fields = {field.attribute: field for field in self.error.fields.values()}
        if self.error.plain or attribute not in {*fields, *_ATTRIBUTES}:
            return self.scope.annotation(ANY)
        field = fields.get(attribute)
        return self.scope.annotation(methods.parameter_type(field)) if field else self._annotation(attribute)

    def _annotation(self, attribute: str) -> str:
        kind, rest = _ATTRIBUTES[attribute]
        return (self.scope.name(category_enum(self.error)) if kind == "Category" else self.scope.builtin(kind)) + rest


def _states(error: ErrorClass, attribute: str) -> bool:
    key = "exit" if attribute == "exit_status" else attribute
    return key in error.stated or (key == "docs_url" and error.docs_url is not None)
