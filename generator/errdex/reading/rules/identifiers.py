"""Every name must be one that Python can hold, and must be the only one of its kind."""

from errdex import errors
from errdex.diagnostics import KeyPath, Side, short_path, shown
from errdex.model import Catalog, ErrorClass
from errdex.model.names import (
    ERROR_ATTRIBUTES,
    ERROR_MEMBERS,
    FIXED_ENUMS,
    INTERNAL_NAMES,
    attribute_name,
    is_dotted_name,
    member_name,
    why_not_identifier,
)
from errdex.reading.document import Document
from errdex.reading.resolve import reexport
from errdex.reading.short_forms import values_at

_ENUMS = {"categories": "a category", "exit_codes": "an exit code", "reasons.*.codes": "a reason code"}
_ATTRIBUTE_SECTIONS = {"fields": "a field", "constants": "a constant", "attribute_aliases": "an attribute alias"}


class Namespace:
    """Names that must differ from each other."""

    def __init__(self, document: Document, consequence: str) -> None:
        self._document = document
        self._consequence = consequence
        self._claims: dict[str, tuple[str, KeyPath, Side]] = {}

    def claim(self, name: str, label: str, path: KeyPath, side: Side = "key") -> bool:
        claim = (label, path, side)
        first = self._claims.setdefault(name, claim)
        if first is not claim:
            other = self._document.place(*first[1:])
            is_elsewhere = other.path != self._document.place(path, side).path
            rival = f"{first[0]} in {short_path(other.path)}" if is_elsewhere else first[0]
            reason = self._consequence.format(shown(name))
            problem = errors.NameClash(first=rival, second=label, first_line=other.line, reason=reason)
            self._document.report(problem, path, side, other=other)
        return first is claim


def _is_usable(document: Document, name: str, kind: str, reason: str | None, path: KeyPath, side: Side = "key") -> bool:
    if reason:
        document.report_unless_stray(errors.BadName(name=shown(name), kind=kind, reason=reason), path, side)
    return not reason


def _why_taken(catalog: Catalog, name: str, *also_taken: str) -> str | None:
    is_taken = name in (*INTERNAL_NAMES, *catalog.integrations, *also_taken)
    return "the generated module uses that name itself" if is_taken else None


def _why_not_in_package(catalog: Catalog, name: str) -> str | None:
    return _why_taken(catalog, name, *FIXED_ENUMS, *catalog.functions) or why_not_identifier(name)


def check_package_names(document: Document, catalog: Catalog) -> None:
    package = Namespace(document, "both would be {} in the generated module")
    files = Namespace(document, "both would be {}.py where file names ignore case")

    def claim(name: str, kind: str, path: KeyPath, side: Side = "key") -> None:
        if _is_usable(document, name, kind, _why_not_in_package(catalog, name), path, side):
            package.claim(name, f"{kind.split(' ', 1)[1]} {name}", path, side)

    for name in catalog.reasons:
        claim(name, "a reason set", ("reasons", name))
    for member, name in {member_name(name): name for name in catalog.exit_codes}.items():
        if not _why_not_member(name):
            claim(member, "an exit code", ("exit_codes", name))
    for name, entry in document.data["errors"].items():
        claim(name, "an error", ("errors", name))
        for key, kind in (("aliases", "an alias"), ("renamed_from", "a former name")):
            for other, path in values_at(entry, key, ("errors", name)) if key in entry else ():
                claim(other, kind, path, "value")
    modules = set()
    for module, path in values_at(document.data, "errors.*.module"):
        if module and module not in modules:
            modules.add(module)
            claim(module, "a module", path, "value")
            files.claim(module.lower(), f"module {module}", path, "value")
    for module, names in document.data.get("reexports", {}).items():
        if not is_dotted_name(module):
            problem = errors.BadName(name=shown(module), kind="a module", reason="it is not a dotted Python name")
            document.report(problem, ("reexports", module), "key")
        for text, path in values_at(names, "", ("reexports", module)):
            name, original = reexport(text)
            # A re-export may replace a helper or an enum, so that an adopted module keeps its own `lookup`.
            reason = _why_taken(catalog, name) or _why_not_importable(name) or _why_not_importable(original)
            if _is_usable(document, text, "a re-export", reason, path, "value"):
                package.claim(name, f"re-export {name}", path, "value")


def _why_not_importable(name: str) -> str | None:
    is_special = name.startswith("__") and name.isidentifier() and name.isascii()
    return None if is_special else why_not_identifier(name)


def _why_not_member(value: str) -> str | None:
    member = member_name(value)
    if value != value.strip() or not value.isprintable():
        return "it has white space at an end, or an invisible character"
    reason = "it starts with an underscore" if member.startswith("_") else why_not_identifier(member)
    return reason and f"Python cannot hold the enum member {shown(member)}, as {reason}"


def check_enum_members(document: Document, catalog: Catalog) -> None:
    for keys, kind in _ENUMS.items():
        for values, section in values_at(document.data, keys):
            members = Namespace(document, "both would be the enum member {}")
            for value in values:
                if _is_usable(document, value, kind, _why_not_member(value), (*section, value)):
                    members.claim(member_name(value), value, (*section, value))
    statuses = Namespace(document, "both have the value {}")
    for name, exit_code in catalog.exit_codes.items():
        if not document.is_damaged("exit_codes", name, "value"):
            statuses.claim(str(exit_code.value), name, ("exit_codes", name, "value"), "value")


def check_attributes(document: Document, catalog: Catalog) -> None:
    """Fields, constants and attribute aliases all become attributes of one class."""
    for error in catalog.errors.values():
        entry, path = document.data["errors"][error.name], ("errors", error.name)
        for section, kind in _ATTRIBUTE_SECTIONS.items():
            for name in entry.get(section, ()):
                _is_usable(document, name, kind, _why_not_attribute(error, section, name), (*path, section, name))
        names = [*(field.attribute for field in error.fields.values()), *error.constants, *error.attribute_aliases]
        if len(set(names)) < len(names):
            _report_attribute_clashes(document, catalog, error)
        for name in error.constants if "plain" in entry and not error.plain else ():
            if name in ERROR_ATTRIBUTES and name not in entry.get("constants", ()):
                bases = ", ".join(base.short_name for base in error.extends)
                reason = f"it inherits a constant {name}, and only a plain error may have one"
                problem = errors.ImpossibleBases(error=error.name, bases=bases, reason=reason, hint="Keep it plain.")
                document.report(problem, (*path, "plain"))


def _why_not_attribute(error: ErrorClass, section: str, name: str) -> str | None:
    if name == "_catalog_entry":
        return "the generated code uses that name itself"
    if section == "fields":
        # It is a name in JavaScript's world, and means nothing to Python.
        return None if name == "__proto__" else why_not_identifier(attribute_name(name))
    if name in ERROR_MEMBERS or (name in ERROR_ATTRIBUTES and not (error.plain and section == "constants")):
        return "every error has an attribute of that name"
    return why_not_identifier(name)


def _report_attribute_clashes(document: Document, catalog: Catalog, error: ErrorClass) -> None:
    entries = document.data["errors"]
    attributes = Namespace(document, "both would be the attribute {}")
    seen = set()
    for owner in (*reversed(error.catalog_ancestors), error.name):
        for section, kind in _ATTRIBUTE_SECTIONS.items():
            is_own = owner in entries
            for name in entries[owner].get(section, ()) if is_own else getattr(catalog.known[owner], section):
                if (section, name) not in seen:
                    seen.add((section, name))
                    attribute = attribute_name(name) if section == "fields" else name
                    path = ("errors", owner, section, name) if is_own else ("errors", error.name, "extends")
                    attributes.claim(attribute, f"{kind.split(' ', 1)[1]} {name} of {owner}", path)
