"""What a page's try/except imports and catches."""

import re
from collections import Counter
from typing import NamedTuple

from errdex.model import Catalog, ErrorClass, Kind, Reference, Template
from errdex.model.standard_library import is_standard

_MOST_PHRASES = 8


class ExceptClause(NamedTuple):
    # The class as the `except` clause spells it.
    caught: str
    # The class's further entries, which only their codes tell apart.
    coded: list[ErrorClass]
    # Python raises a warning only if a filter says so.
    is_warning: bool


class ExceptClauses(NamedTuple):
    # Imported whole, because a class of theirs has the name of another.
    modules: list[str]
    names_by_module: dict[str, list[str]]
    clauses: list[ExceptClause]

    @property
    def warnings(self) -> list[str]:
        return [clause.caught for clause in self.clauses if clause.is_warning]


def except_clauses(catalog: Catalog, names: list[str]) -> ExceptClauses:
    """One clause for each class of these errors. One that is never raised gets none, nor a class inside a function."""
    classes: dict[Reference, list[ErrorClass]] = {}
    for error in (catalog.errors[name] for name in names):
        reference = error.defined_as or Reference(Kind.ERROR, error.name, error.package or catalog.import_name or "")
        if error.raised and not error.is_reported and "<locals>" not in reference.full_name:
            # A class stands where its last entry does, which is after all of its subclasses.
            classes[reference] = [*classes.pop(reference, []), error]
    imports = {(reference.module, _outermost(reference)) for reference in classes}
    name_counts = Counter(name for _module, name in imports)
    modules, imported, clauses = set(), set(), []
    for reference, entries in classes.items():
        is_qualified = reference.kind is Kind.IMPORTED and name_counts[_outermost(reference)] > 1
        if is_qualified:
            modules.add(reference.module)
        elif reference.module and reference.kind is not Kind.BUILTIN:
            imported.add((reference.module, _outermost(reference)))
        coded = [error for error in entries if error.code and _is_further_entry(catalog, error)]
        caught = reference.full_name if is_qualified else reference.name
        clauses.append(ExceptClause(caught, coded, _is_warning(entries[0])))
    names_by_module: dict[str, list[str]] = {}
    for module, name in sorted(imported):
        names_by_module.setdefault(module, []).append(name)
    return ExceptClauses(sorted(modules), names_by_module, clauses)


def telling_patterns(error: ErrorClass) -> list[str]:
    """Regular expressions for its code and its messages, or none if a few cannot cover it.

    The code may stand in the catalog alone, so the messages count too.
    """
    phrases = dict.fromkeys(_longest_phrase(message.template) for message in error.messages if not message.former)
    if not error.code or error.match or "" in phrases or len(phrases) > _MOST_PHRASES:
        return []
    return [rf"(?<![\w-]){_literal(error.code)}(?![\w-])", *map(_literal, phrases)]


def _longest_phrase(template: Template) -> str:
    lines = (line.strip() for piece in template.pieces if isinstance(piece, str) for line in piece.splitlines())
    return max(filter(str.isprintable, lines), key=len, default="")


def _literal(text: str) -> str:
    """A regular expression for the text, fit to stand in a raw string between double quotes."""
    return re.sub(r'[\\.^$*+?{}\[\]|()"]', r"\\\g<0>", text)


def _is_warning(error: ErrorClass) -> bool:
    """Where errdex does not know a class's bases, only its name can tell."""
    ends = [base for base in error.lineage if base.kind is Kind.IMPORTED and not is_standard(base)]
    if error.defined_as and (error.is_builtin or "extends" not in error.stated):
        ends.append(error.defined_as)
    return error.has_builtin_ancestor("Warning") or any(end.name.endswith("Warning") for end in ends)


def _outermost(reference: Reference) -> str:
    return reference.name.partition(".")[0]


def _is_further_entry(catalog: Catalog, error: ErrorClass) -> bool:
    return error.class_path is not None and catalog.by_class[error.class_path][0] is not error
