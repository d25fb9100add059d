"""What each error's class says: only what differs from that which Python would find in its ancestors."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Field, Kind, Reference, Scalar, Template
from errdex.model.names import member_name
from errdex.model.references import ANY, NONE, Either, Named, TypeTree, builtin_type
from errdex.model.standard_library import standard_error
from errdex.targets.python import methods
from errdex.targets.python.class_entries import class_entry
from errdex.targets.python.escaping import data, literal
from errdex.targets.python.scope import ClassScope, Scope

_CATEGORY = Reference.enum("Category")
# Each attribute's type, and the catalog key that sets it.
_ATTRIBUTES: dict[str, tuple[TypeTree, str]] = {
    "code": (methods.OPTIONAL_TEXT, "code"),
    "category": (Either((Named(_CATEGORY), NONE)), "category"),
    "retryable": (builtin_type("bool"), "retryable"),
    "http_status": (Either((builtin_type("int"), NONE)), "http_status"),
    "exit_status": (builtin_type("int"), "exit"),
    "docs_url": (methods.OPTIONAL_TEXT, "docs_url"),
    "message": (builtin_type("str"), "message"),
    "hint": (methods.OPTIONAL_TEXT, "hint"),
}
_UNKNOWN = object()


class AttributeView(NamedTuple):
    name: str
    annotation: str | None
    value: Scalar
    # Set where the value is the name of a member of this enum.
    enum: str | None = None
    may_wrap: bool = False
    # Whether a base in the standard library or in a used package has an attribute of this name, of another type.
    hides_attribute: bool = False


class ClassView(NamedTuple):
    error: ErrorClass
    scope: ClassScope
    bases: list[str]
    # Whether two of them have an attribute of one name, which type checkers may find incompatible.
    bases_overlap: bool
    # Whether our methods may hide those of an imported base.
    keeps_methods: bool
    described_fields: list[Field]
    attributes: list[AttributeView]
    # The statement that assigns its `_catalog_entry`.
    entry: str | None
    match_args: tuple[str, ...] | None
    has_allocator: bool
    # A method is None where the inherited one serves.
    constructor: methods.ConstructorView | None
    text: list[methods.TextRun] | None
    # What `__reduce__` carries besides `vars` and `args`.
    pickled_slots: tuple[str, ...] | None
    # Where hand-written code makes it, a helper pickles it.
    needs_reduce_helper: bool
    # The annotation of each attribute alias that it defines.
    aliases: dict[str, str]


class ClassPlanner:
    """Plans the classes of a whole catalog. Parents must be planned before their children."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._has_methods = not {"to_dict", "to_problem", "pickling"}.isdisjoint(catalog.helpers)
        # For each class, its own members, each with a value that is equal wherever the code would be.
        self._members: dict[str, dict[str, object]] = {}
        self._constant_types: dict[str, dict[type, None]] = defaultdict(dict)
        for error in catalog.generated.values():
            for name, value in error.constants.items():
                self._constant_types[name][type(value)] = None
        # A used package's classes are planned only to learn their members. An ancestor has the shorter lineage.
        used = {ancestor.name: ancestor for error in catalog.generated.values() for ancestor in self._used(error)}
        for error in sorted(used.values(), key=lambda error: len(error.lineage)):
            self.plan(error, Scope(catalog, {}))

    def plan(self, error: ErrorClass, module: Scope) -> ClassView:
        self._members[error.name] = {}
        pickles_itself = "pickling" not in self._catalog.helpers
        fields = [field.attribute for field in error.fields.values()]
        scope = ClassScope(module, {*error.constants, *error.attribute_aliases, *fields, *_ATTRIBUTES, "self", "text"})
        bases = [module.name(Reference.imported(error.mixin))] if error.mixin else []
        if self._has_methods and not any(ancestor.is_generated for ancestor in self._catalog.ancestors_of(error)):
            bases.append(scope.helper("classes", "_CatalogError", on_import=True))
        bases += map(module.name, error.extends)
        inherited = {field for parent in self._catalog.parents_of(error) for field in parent.fields.values()}
        needed = {} if error.plain else _methods(error)
        own = [name for name, key in needed.items() if self._defines(error, name, key)]
        taken = _standard_attributes(error.lineage)
        has_imported_base = any(base.kind is Kind.IMPORTED for base in error.extends)
        # Hand-written code may keep state anywhere, and a plain error's constructor may be either base's.
        is_usual = not (self._catalog.imported_ancestors(error) or (error.plain and len(error.extends) > 1))
        return ClassView(
            error=error,
            scope=scope,
            bases=bases,
            bases_overlap=len(error.extends) > 1 and self._bases_overlap(error, taken),
            keeps_methods=self._has_methods and error.plain and has_imported_base,
            described_fields=[field for field in error.fields.values() if field.summary and field not in inherited],
            attributes=[
                view._replace(hides_attribute=True) if view.name in taken else view
                for view in (*self._attributes(error, scope), *self._constants(error, scope))
            ],
            entry=self._entry(error, scope),
            match_args=self._match_args(error),
            has_allocator="__new__" in own,
            constructor=methods.constructor(self._catalog, error, scope) if "__init__" in own else None,
            text=methods.text(error.constructor.format, scope) if "__str__" in own else None,
            pickled_slots=methods.builtin_slots(error) if pickles_itself and is_usual and "__reduce__" in own else None,
            needs_reduce_helper=pickles_itself and not is_usual and self._defines(error, "reduce function", True),
            aliases={
                alias: scope.annotation(self._type_of(error, target))
                for alias, target in error.attribute_aliases.items()
                if self._defines(error, alias, ("alias", target))
            },
        )

    def _used(self, error: ErrorClass) -> list[ErrorClass]:
        """The ancestors that other packages define."""
        return [ancestor for ancestor in self._catalog.ancestors_of(error) if ancestor.package]

    def _entry(self, error: ErrorClass, scope: ClassScope) -> str | None:
        if (entry := class_entry(self._catalog, error, scope)) is None:
            return None
        target = f"_catalog_entry: {scope.builtin('dict')}[{scope.builtin('str')}, {scope.builtin('object')}] = "
        return target + data(entry, target, indent=4)

    def _bases_overlap(self, error: ErrorClass, taken: set[str]) -> bool:
        if len(set(map(_category_enum, self._catalog.ancestors_of(error)))) > 1:
            return True
        counts: Counter[str] = Counter()
        for base in error.extends:
            if base.kind is Kind.ERROR:
                parent = self._catalog.known[base.name]
                own = {*parent.fields, *parent.constants, *parent.attribute_aliases, *_ATTRIBUTES}
                counts.update(own & taken | _standard_attributes(parent.lineage))
            else:
                counts.update(_standard_attributes([base]))
        return any(count > 1 for count in counts.values())

    def _inherited(self, error: ErrorClass, member: str) -> object:
        is_method = member.startswith("__")
        if is_method and error.mixin:
            return _UNKNOWN
        for ancestor in error.lineage:
            is_generated = ancestor.kind is Kind.ERROR
            if is_generated and member in self._members[ancestor.name]:
                return self._members[ancestor.name][member]
            # A builtin, an imported class or a mixin may have its own constructor and text.
            if is_method and (not is_generated or self._catalog.known[ancestor.name].mixin):
                break
        return _UNKNOWN

    def _defines(self, error: ErrorClass, member: str, value: object) -> bool:
        if self._inherited(error, member) == value:
            return False
        self._members[error.name][member] = value
        return True

    def _attributes(self, error: ErrorClass, scope: ClassScope) -> list[AttributeView]:
        views = []
        for name, (tree, key) in _ATTRIBUTES.items():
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
            # Two packages may each have a category of one name.
            if not self._defines(
                error, name, (value, error.category_package) if name == "category" and value else value
            ):
                continue
            if name == "category":
                views.append(self._category(error, scope))
                continue
            # Without the annotation, mypy would narrow the attribute for this class and its children.
            annotation = scope.annotation(tree)
            if name == "exit_status" and error.exit:
                enum = scope.name(Reference(Kind.ENUM, "ExitCode", error.exit_package))
                views.append(AttributeView(name, annotation, member_name(error.exit), enum))
            else:
                may_wrap = isinstance(value, str) and name != "docs_url"
                views.append(AttributeView(name, annotation, value, may_wrap=may_wrap))
        return views

    def _category(self, error: ErrorClass, scope: ClassScope) -> AttributeView:
        enum = _category_enum(error)
        return AttributeView(
            name="category",
            annotation=scope.annotation(Either((Named(enum), NONE))),
            value=error.category and member_name(error.category),
            enum=scope.name(enum) if error.category else None,
            hides_attribute=any(_category_enum(ancestor) != enum for ancestor in self._catalog.ancestors_of(error)),
        )

    def _match_args(self, error: ErrorClass) -> tuple[str, ...] | None:
        # No attribute can have this key, and a mixin does not hide it as it does a method.
        key = "match args"
        is_default = error.constructor.by_position == ("message",) and self._inherited(error, key) is _UNKNOWN
        is_new = not error.plain and not is_default and self._defines(error, key, error.constructor.by_position)
        return error.constructor.by_position if is_new else None

    def _constants(self, error: ErrorClass, scope: ClassScope) -> list[AttributeView]:
        views = []
        for name, value in error.constants.items():
            # True equals 1, so values are compared as code.
            if self._defines(error, name, ("constant", literal(value))):
                is_mixed = len(self._constant_types[name]) > 1
                annotation = scope.annotation(self._constant_type(name)) if is_mixed else None
                is_retyped = any(name in used.constants for used in self._used(error))
                views.append(AttributeView(name, annotation, value, hides_attribute=is_retyped))
        return views

    def _constant_type(self, name: str) -> TypeTree:
        kinds = self._constant_types[name]
        return Either(tuple(NONE if kind is type(None) else builtin_type(kind.__name__) for kind in kinds))

    def _type_of(self, error: ErrorClass, attribute: str) -> TypeTree:
        field = next((field for field in error.fields.values() if field.attribute == attribute), None)
        if attribute in error.constants:
            return self._constant_type(attribute)
        if field and not error.plain:
            return methods.parameter_type(field)
        if attribute == "category" and not error.plain:
            return Either((Named(_category_enum(error)), NONE))
        if attribute in _ATTRIBUTES and not error.plain:
            return _ATTRIBUTES[attribute][0]
        return ANY


def _category_enum(error: ErrorClass) -> Reference:
    return _CATEGORY._replace(module=error.category_package if error.category else error.package)


def _standard_attributes(classes: Iterable[Reference]) -> set[str]:
    particular = (
        cls for cls in classes if cls.kind is not Kind.ERROR and cls.name not in ("Exception", "BaseException")
    )
    return {name for known in map(standard_error, particular) if known for name in known.attributes}


def _methods(error: ErrorClass) -> dict[str, object]:
    """The methods that the error needs, each with all that its code depends on."""
    filled = [template if template and template.names else None for template in (error.message, error.hint)]
    fields = [(field._replace(summary=None), literal(field.default)) for field in error.fields.values()]
    imported = [ancestor for ancestor in error.lineage if ancestor.kind is Kind.IMPORTED]
    needed: dict[str, object] = {
        "__init__": (
            fields,
            filled,
            error.constructor.positional,
            error.constructor.args,
            error.has_builtin_ancestor("SyntaxError"),
            imported,
        ),
        "__str__": error.constructor.format,
        "__reduce__": methods.builtin_slots(error),
    }
    if error.constructor.args == "given" and error.has_builtin_ancestor("OSError"):
        needed["__new__"] = True
    return needed


def _class_value(error: ErrorClass, attribute: str) -> Scalar | Template:
    value: Scalar | Template = error.message_or_summary if attribute == "message" else getattr(error, attribute)
    return value.text if isinstance(value, Template) and not value.names else value
