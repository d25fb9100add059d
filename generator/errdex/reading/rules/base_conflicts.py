"""A class that Python accepts must also work: when it is made, in a traceback, and for a type checker."""

from collections.abc import Iterator

from errdex import errors
from errdex.diagnostics import KeyPath
from errdex.model import Catalog, ErrorClass, Field, Kind, Reference
from errdex.model.references import ANY, NONE, builtin_type, references_in, spelled
from errdex.model.standard_library import StandardError, builtin_lineage, is_standard, standard_error
from errdex.reading.document import Document

# The attributes that a generated constructor counts on.
_OWN_TYPES = {
    "args": {"tuple"},
    "code": {"str", "None"},
    "message": {"str"},
    "hint": {"str", "None"},
    "category": {"Category", "None"},
}
_BARE = builtin_lineage("Exception")
_KEEP_CONSTRUCTOR = "Set `plain: true` to keep the base's own constructor, or extend another class."

# The attributes with which any other type makes the constructor or a traceback fail, and the class that insists.
_STRICT_ATTRIBUTES = {
    "characters_written": ("OSError",),
    **dict.fromkeys(["start", "end"], ("UnicodeDecodeError", "UnicodeEncodeError", "UnicodeTranslateError")),
    **dict.fromkeys(["text", "offset", "end_offset"], ("SyntaxError",)),
    "status": ("urllib.error.HTTPError",),
}
# A value of such a type may well be of the wanted one.
_OPEN_TYPES = ("Any", "object", "Literal", "bool")

_Fault = tuple[str, str, KeyPath]


def check_usable(document: Document, catalog: Catalog) -> None:
    faults: dict[str, set[str]] = {}
    refused = {finding.key_path[:3] for finding in document.findings if finding.is_error}
    for error in catalog.parents_first:
        # Most errors extend nothing but each other and `Exception`.
        if all(base.kind is Kind.ERROR or base in _BARE for base in error.lineage):
            continue
        is_unsound = error.name in document.broken_lineages or ("errors", error.name, "extends") in refused
        # A reported error is refused as a base where it is named, and leaves its descendants no exception to extend.
        is_baseless = any(ancestor.is_reported for ancestor in catalog.ancestors_of(error))
        if is_unsound or is_baseless or not error.is_generated:
            continue
        # A fault is reported where it arises, not again on each descendant.
        faults[error.name] = {reason for parent in error.parents for reason in faults.get(parent, ())}
        for reason, hint, path in _base_faults(error):
            if reason not in faults[error.name]:
                faults[error.name].add(reason)
                problem: errors.CatalogFault = errors.UnusableClass(error=error.name, reason=reason, hint=hint)
                if path[0] == "fields" and (base := _base_that_fails(catalog, error, error.fields[str(path[1])])):
                    problem = errors.ImpossibleBases(error=error.name, bases=base, reason=reason, hint=hint)
                document.report(problem, ("errors", error.name, *path), "key")


def _base_that_fails(catalog: Catalog, error: ErrorClass, field: Field) -> str | None:
    """For a field that does not fit a base's attribute. Hand-written code may have mended that, or be a subtype."""
    names = [*error.lineage, *references_in(field.type.tree)]
    has_mixin = any(member.mixin for member in (error, *catalog.ancestors_of(error)))
    if has_mixin or any(name.kind is Kind.IMPORTED and not is_standard(name) for name in names):
        return None
    # A traceback reads an offset only to underline the text.
    if field.attribute.endswith("offset") and "text" not in error.fields:
        return None
    strict = _STRICT_ATTRIBUTES.get(field.attribute, ())
    for base in error.lineage:
        if base.short_name in strict and (known := standard_error(base)):
            wanted = known.attributes[field.attribute]
            types = {name for name in _types_of(field) if not (wanted and name.partition("[")[0] in _OPEN_TYPES)}
            return None if _fits(types, wanted) else base.short_name
    return None


def _base_faults(error: ErrorClass) -> Iterator[_Fault]:
    foreign = [ancestor for ancestor in error.lineage if ancestor.kind is not Kind.ERROR]
    if all(is_standard(base) and base.kind is Kind.IMPORTED for base in foreign):
        reason = f"the standard library has no exception {foreign[0].full_name}"
        yield reason, "Correct the name, or add an exception to the bases.", ("extends",)
    # A class's attributes include those of its ancestors.
    covered = set(_BARE)
    for base in foreign:
        if base not in covered and (known := standard_error(base)):
            covered.update(known.lineage)
            yield from _conflicts(error, base.short_name, known)


def _conflicts(error: ErrorClass, base: str, known: StandardError) -> Iterator[_Fault]:
    taken = [name for name, types in _OWN_TYPES.items() if not _fits(types, known.attributes.get(name))]
    if known.is_untyped and Reference.imported(base) in error.extends:
        yield f"{base} is internal, and type checkers do not know it", "Extend one of its ancestors.", ("extends",)
    elif not error.plain and known.needs_constructor:
        yield f"{base} fails unless its own constructor runs", _KEEP_CONSTRUCTOR, ("extends",)
    elif not error.plain and taken:
        yield f"{base} has a `{taken[0]}` of another type", _KEEP_CONSTRUCTOR, ("extends",)
    for section, name, attribute, types in _attributes(error):
        if not _fits(types, wanted := known.attributes.get(attribute)):
            use = f"a value of type {wanted}" if wanted else "a method or a property"
            hint = f"Choose another name{', or that type' if wanted else ''}."
            yield f"{base} uses `{attribute}` for {use}", hint, (section, name)


def _attributes(error: ErrorClass) -> Iterator[tuple[str, str, str, set[str]]]:
    """The section and key of each attribute that the catalog gives the class, with its name and types in Python."""
    for field in () if error.plain else error.fields.values():
        yield "fields", field.name, field.attribute, _types_of(field)
    for name, value in error.constants.items():
        yield "constants", name, name, {"None" if value is None else type(value).__name__}
    for alias in error.attribute_aliases:
        yield "attribute_aliases", alias, alias, {"property"}


def _types_of(field: Field) -> set[str]:
    trees = {
        builtin_type("str") if field.type.reason_set and tree != NONE else tree for tree in field.type.alternatives
    }
    if field.defaults_to_none and ANY not in trees:
        trees.add(NONE)
    return {spelled(tree, lambda reference: reference.name) for tree in trees}


def _fits(types: set[str], wanted: str | None) -> bool:
    takes_any_value = wanted in ("Any", "object") and "property" not in types
    return wanted is None or takes_any_value or types <= set(str(wanted).split(" | "))
