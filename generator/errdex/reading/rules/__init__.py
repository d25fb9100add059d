"""What a catalog must hold to beyond its schema. A rule reports to the document and changes nothing."""

from errdex.model import Catalog
from errdex.reading.document import Document
from errdex.reading.forms import Data
from errdex.reading.rules import classes, handwritten, integrations, matching, names, pages, references, usability

RULES = (
    names.check_package_names,
    names.check_modules,
    names.check_enum_members,
    names.check_attributes,
    pages.check_pages,
    references.check_references,
    references.check_dotted_names,
    references.check_paths,
    references.check_code_pattern,
    handwritten.check_class_entries,
    integrations.check_integrations,
    classes.check_requirements,
    classes.check_positional,
    classes.check_secret_arguments,
    classes.check_constants,
    classes.check_special_bases,
    classes.check_inherited_plain,
    classes.check_module_order,
    usability.check_usable,
    matching.check_classifiable,
    matching.check_reachable,
)


def check(document: Document, data: Data, catalog: Catalog) -> None:
    for rule in RULES:
        rule(document, data, catalog)
