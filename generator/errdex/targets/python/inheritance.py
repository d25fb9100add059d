"""What a class gets from its bases. Siblings share it, so it is worked out once for all of them."""

from collections import Counter
from collections.abc import Iterable, Mapping

from errdex.model import Catalog, ErrorClass, Kind, Reference
from errdex.model.names import ERROR_ATTRIBUTES
from errdex.model.standard_library import standard_error

_BARE = ("Exception", "BaseException")

# What a class defines, each with a value that is equal wherever the code would be.
Members = dict[str, object]


class Inheritance:
    def __init__(self, catalog: Catalog, error: ErrorClass, defined: Mapping[str, Members]) -> None:
        self.ancestors = catalog.ancestors_of(error)
        self.fields = [field for parent in catalog.parents_of(error) for field in parent.fields.values()]
        self.category_enums = set(map(category_enum, self.ancestors))
        self.standard_attributes = _standard_attributes(error.lineage)
        self.builtin_attributes = _standard_attributes(base for base in error.lineage if base.kind is Kind.BUILTIN)
        imported = (base for item in (error, *self.ancestors) for base in item.extends if base.kind is Kind.IMPORTED)
        self.imported_bases = list(dict.fromkeys(imported))
        self.has_handwritten_code = bool(catalog.imported_ancestors(error))
        # Whether two bases have an attribute of one name, which type checkers may find incompatible.
        counts = Counter(name for base in error.extends for name in self._typed_attributes(catalog, base))
        self.bases_overlap = len(error.extends) > 1 and max([len(self.category_enums), *counts.values()]) > 1
        self.members: Members = {}
        for ancestor in (*reversed(error.lineage), Reference.error(error.name)):
            # A builtin, an imported class or a mixin may have its own constructor and text.
            if ancestor.kind is not Kind.ERROR or catalog.known[ancestor.name].mixin:
                self.members = {name: value for name, value in self.members.items() if not name.startswith("__")}
            if ancestor.kind is Kind.ERROR:
                self.members |= defined.get(ancestor.name, {})

    def _typed_attributes(self, catalog: Catalog, base: Reference) -> set[str]:
        if base.kind is not Kind.ERROR:
            return set(_standard_attributes([base]))
        parent = catalog.known[base.name]
        own = {*parent.fields, *parent.constants, *parent.attribute_aliases, *ERROR_ATTRIBUTES}
        return own.intersection(self.standard_attributes).union(_standard_attributes(parent.lineage))


def category_enum(error: ErrorClass) -> Reference:
    return Reference(Kind.ENUM, "Category", error.category_package if error.category else error.package)


def _standard_attributes(classes: Iterable[Reference]) -> list[str]:
    """What the standard library's classes among these have beyond any exception."""
    particular = (cls for cls in classes if cls.kind is not Kind.ERROR and cls.name not in _BARE)
    names = (name for known in map(standard_error, particular) if known for name in known.attributes)
    return list(dict.fromkeys(names))
