"""What a catalog must hold to beyond its schema. A rule reports to the document and changes nothing."""

from errdex.model import Catalog
from errdex.reading.document import Document
from errdex.reading.rules import (
    base_conflicts,
    class_entries,
    classes,
    headers,
    identifiers,
    match_rules,
    pages,
    python_form,
    references,
)
from errdex.reading.short_forms import Data

RULES = (
    identifiers.check_package_names,
    identifiers.check_modules,
    identifiers.check_enum_members,
    identifiers.check_attributes,
    pages.check_pages,
    references.check_references,
    references.check_dotted_names,
    references.check_paths,
    references.check_code_pattern,
    class_entries.check_class_entries,
    class_entries.check_reported_entries,
    class_entries.check_uses_of_reported,
    python_form.check_integrations,
    python_form.check_one_module,
    python_form.check_used_helpers,
    classes.check_requirements,
    classes.check_positional,
    classes.check_secret_arguments,
    classes.check_constants,
    headers.check_headers,
    classes.check_special_bases,
    classes.check_inherited_plain,
    classes.check_module_order,
    base_conflicts.check_usable,
    match_rules.check_classifiable,
    match_rules.check_reachable,
)


def check(document: Document, data: Data, catalog: Catalog) -> None:
    for rule in RULES:
        rule(document, data, catalog)
