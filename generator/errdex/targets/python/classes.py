"""What each error's class says: only what differs from that which Python would find in its ancestors."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from errdex.model import Catalog, ErrorClass, Kind, Reference, Scalar, Template
from errdex.model.names import member_name
from errdex.model.references import ANY
from errdex.targets.python import methods
from errdex.targets.python.class_entries import class_entry
from errdex.targets.python.escaping import data, literal, string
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
    members: dict[str, dict[str, object]] = {}
    # A used package's classes are planned only to learn their members. An ancestor has the shorter lineage.
    for error in sorted(catalog.used_errors.values(), key=lambda error: len(error.lineage)):
        if error.is_generated:
            members[error.name] = ClassView(catalog, error, Scope(catalog, {}), members, constant_types).members
    views: dict[str, list[ClassView]] = {name: [] for name in scopes}
    for error in catalog.parents_first:
        if error.is_generated:
            view = ClassView(catalog, error, scopes[error.module], members, constant_types)
            members[error.name] = view.members
            views[error.module].append(view)
    return views


class ClassView:
    def __init__(
        self,
        catalog: Catalog,
        error: ErrorClass,
        module: Scope,
        members: Mapping[str, Mapping[str, object]],
        constant_types: Mapping[str, Mapping[type, None]],
    ) -> None:
        self._catalog, self.error, self._constant_types = catalog, error, constant_types
        self._ancestors = catalog.ancestors_of(error)
        self._inherited = _inherited_members(catalog, error, members)
        self._standard_attributes = methods.standard_attributes(error.lineage)
        # Its own, each with a value that is equal wherever the code would be.
        self.members: dict[str, object] = {}
        fields = [field.attribute for field in error.fields.values()]
        self.scope = module.hiding({*error.constants, *error.attribute_aliases, *fields, *_ATTRIBUTES, "self", "text"})

        has_methods = not {"to_dict", "to_problem", "pickling"}.isdisjoint(catalog.helpers)
        self.bases = [module.name(Reference.imported(error.mixin))] if error.mixin else []
        if has_methods and not any(ancestor.is_generated for ancestor in self._ancestors):
            self.bases.append(self.scope.helper("classes", "_CatalogError", on_import=True))
        self.bases += map(module.name, error.extends)
        self.bases_overlap = len(error.extends) > 1 and self._bases_overlap()
        # Whether our methods may hide those of an imported base.
        self.keeps_methods = has_methods and error.plain and any(base.kind is Kind.IMPORTED for base in error.extends)

        inherited = [field for parent in catalog.parents_of(error) for field in parent.fields.values()]
        self.described_fields = [field for field in error.fields.values() if field.summary and field not in inherited]
        self.attributes = [*self._attributes(), *self._constants()]
        self.entry = self._entry()
        self.has_match_args = self._has_match_args()

        needed = {} if error.plain else methods.needed_methods(error)
        self.methods = [name for name, key in needed.items() if self._defines(name, key)]
        self.constructor = methods.ConstructorView(catalog, error, self.scope) if "__init__" in self.methods else None
        self.text = methods.text(error.constructor.format, self.scope) if "__str__" in self.methods else None
        # Hand-written code may keep state anywhere, and a plain error's constructor may be either base's.
        is_usual = not (catalog.imported_ancestors(error) or (error.plain and len(error.extends) > 1))
        pickles_itself = "pickling" not in catalog.helpers
        self.has_reduce = pickles_itself and is_usual and "__reduce__" in self.methods
        self.needs_reduce_helper = pickles_itself and not is_usual and self._defines("reduce function", True)
        self.aliases = [
            (alias, target, self._type_of(target))
            for alias, target in error.attribute_aliases.items()
            if self._defines(alias, ("alias", target))
        ]

    def _defines(self, member: str, value: object) -> bool:
        if self._inherited.get(member, _UNKNOWN) == value:
            return False
        self.members[member] = value
        return True

    def _bases_overlap(self) -> bool:
        """Whether two of them have an attribute of one name, which type checkers may find incompatible."""
        if len(set(map(_category_enum, self._ancestors))) > 1:
            return True
        counts: Counter[str] = Counter()
        for base in self.error.extends:
            parent = self._catalog.known[base.name] if base.kind is Kind.ERROR else None
            own = {*parent.fields, *parent.constants, *parent.attribute_aliases, *_ATTRIBUTES} if parent else set()
            standard = methods.standard_attributes(parent.lineage if parent else [base])
            counts.update(own.intersection(self._standard_attributes).union(standard))
        return any(count > 1 for count in counts.values())

    def _attributes(self) -> Iterator[_Attribute]:
        error = self.error
        for name in _ATTRIBUTES:
            value = (error.message or error.summary) if name == "message" else getattr(error, name)
            is_new = name not in self._inherited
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
        error, is_retyped = self.error, name in self._standard_attributes
        # Without the annotation, mypy would narrow the attribute for this class and its children.
        annotation = self._annotation(name)
        if name == "category":
            enum = _category_enum(error)
            is_retyped = is_retyped or any(_category_enum(ancestor) != enum for ancestor in self._ancestors)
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
                is_in_used_package = any(name in ancestor.constants for ancestor in self._ancestors if ancestor.package)
                yield name, annotation, code, is_in_used_package or name in self._standard_attributes

    def _entry(self) -> str | None:
        """The statement that assigns its `_catalog_entry`."""
        if (entry := class_entry(self._catalog, self.error, self.scope)) is None:
            return None
        builtin = self.scope.builtin
        target = f"_catalog_entry: {builtin('dict')}[{builtin('str')}, {builtin('object')}] = "
        return target + data(entry, target, indent=4)

    def _has_match_args(self) -> bool:
        # No attribute can have this key, and a mixin does not hide it as it does a method.
        key, by_position = "match args", self.error.constructor.by_position
        is_default = by_position == ("message",) and key not in self._inherited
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
        return (self.scope.name(_category_enum(self.error)) if kind == "Category" else self.scope.builtin(kind)) + rest


def _inherited_members(
    catalog: Catalog, error: ErrorClass, members: Mapping[str, Mapping[str, object]]
) -> dict[str, object]:
    """A builtin, an imported class or a mixin may have its own constructor and text, which hide those behind it."""
    inherited: dict[str, object] = {}
    for ancestor in (*reversed(error.lineage), Reference.error(error.name)):
        is_generated = ancestor.kind is Kind.ERROR
        if not is_generated or catalog.known[ancestor.name].mixin:
            inherited = {name: value for name, value in inherited.items() if not name.startswith("__")}
        if is_generated:
            inherited |= members.get(ancestor.name, {})
    return inherited


def _states(error: ErrorClass, attribute: str) -> bool:
    key = "exit" if attribute == "exit_status" else attribute
    return key in error.stated or (key == "docs_url" and error.docs_url is not None)


def _category_enum(error: ErrorClass) -> Reference:
    return Reference(Kind.ENUM, "Category", error.category_package if error.category else error.package)
