"""Whatever an entry names must exist."""

from errdex.model import Catalog
from errdex.model.names import ERROR_ATTRIBUTES, SUPPLIED_NAMES, why_not_identifier
from errdex.reading.document import Document
from errdex.reading.short_forms import values_at

# A section, what its entries are called, and keys that name one.
_REFERENCES = (
    ("errors", "error", ["fallback", "http.on_validation", "errors.*.deprecated.use"]),
    ("errors", "error", ["troubleshooting.errors", "components.*.raises", "retired.*.use"]),
    ("categories", "category", ["errors.*.category"]),
    ("exit_codes", "exit code", ["cli.on_interrupt", "cli.on_unexpected", "errors.*.exit"]),
)


def check_references(document: Document, catalog: Catalog) -> None:
    for section, kind, all_keys in _REFERENCES:
        qualified = (f"{alias}.{name}" for alias, used in catalog.uses.items() for name in getattr(used, section))
        known = dict.fromkeys([*document.data.get(section, ()), *qualified])
        for keys in all_keys:
            for name, path in values_at(document.data, keys):
                if name not in known and not document.is_damaged(section):
                    document.report_unknown(kind, name, known, path, otherwise=f"Add it under `{section}`.")
    for name, path in values_at(document.data, "unlisted"):
        if name not in catalog.public_names and name not in SUPPLIED_NAMES:
            document.report_unknown("export", name, catalog.public_names, path)


def check_attribute_aliases(document: Document, catalog: Catalog) -> None:
    for _, path in values_at(document.data, "errors.*.attribute_aliases.*"):
        error = catalog.errors[str(path[1])]
        target = error.attribute_aliases[str(path[3])]
        known = [*ERROR_ATTRIBUTES, "args", *(field.attribute for field in error.fields.values()), *error.constants]
        # A mixin or an imported base may bring any attribute, and so may a plain error's builtin.
        is_open = error.plain or catalog.imported_ancestors(error)
        may_exist = is_open and not why_not_identifier(target) and target not in error.attribute_aliases
        if target not in known and not may_exist and error.name not in document.broken_lineages:
            document.report_unknown("attribute", target, known, path)
