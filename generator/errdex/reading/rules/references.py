"""Whatever an entry names must exist."""

import re
import warnings
from collections.abc import Iterator

from errdex import errors
from errdex.diagnostics import KeyPath, shown
from errdex.model import Catalog, ErrorClass, Reference
from errdex.model.names import ERROR_ATTRIBUTES, SUPPLIED_NAMES, importable_path, is_dotted_name, why_not_identifier
from errdex.reading.document import Document, describe
from errdex.reading.short_forms import Data, expanded, located

_SECTION_KINDS = {"errors": "error", "categories": "category", "exit_codes": "exit code"}


def check_references(document: Document, data: Data, catalog: Catalog) -> None:
    names = {
        section: dict.fromkeys(data.get(section, ()))
        | {f"{alias}.{name}": None for alias, used in catalog.uses.items() for name in getattr(used, section)}
        for section in _SECTION_KINDS
    }
    for section, owner, owner_path, key in _references(data):
        known = names[section]
        for name, path in located(owner, owner_path, key):
            if name not in known and not document.is_damaged(section):
                document.report_unknown(
                    _SECTION_KINDS[section], name, known, path, otherwise=f"Add it under `{section}`."
                )
    for error in catalog.errors.values():
        # A mixin or an imported base may bring any attribute, and so may a plain error's builtin.
        if error.attribute_aliases and not document.is_damaged("errors", error.name, "inheritance"):
            is_open = error.plain or bool(catalog.imported_ancestors(error))
            attributes = [
                *ERROR_ATTRIBUTES,
                "args",
                *(field.attribute for field in error.fields.values()),
                *error.constants,
            ]
            for alias in data["errors"][error.name].get("attribute_aliases", ()):
                target = error.attribute_aliases[alias]
                if target not in attributes and (
                    not is_open or why_not_identifier(target) or target in error.attribute_aliases
                ):
                    document.report_unknown(
                        "attribute", target, attributes, ("errors", error.name, "attribute_aliases", alias)
                    )
    if catalog.unlisted:
        public = catalog.public_names
        for name, path in located(data, (), "unlisted"):
            if name not in public and name not in SUPPLIED_NAMES:
                document.report_unknown("export", name, public, path)


def _references(data: Data) -> Iterator[tuple[str, Data, KeyPath, str]]:
    """The section that is referred to; the mapping that refers to it, with its path; and the key that does."""
    yield "errors", data, (), "fallback"
    yield "errors", data.get("http", {}), ("http",), "on_validation"
    for key in ("on_interrupt", "on_unexpected"):
        yield "exit_codes", data.get("cli", {}), ("cli",), key
    for name, entry in data["errors"].items():
        if "category" in entry:
            yield "categories", entry, ("errors", name), "category"
        if "exit" in entry:
            yield "exit_codes", entry, ("errors", name), "exit"
        if "deprecated" in entry:
            yield "errors", entry["deprecated"], ("errors", name, "deprecated"), "use"
    for index, entry in enumerate(data.get("troubleshooting", ())):
        yield "errors", entry, ("troubleshooting", index), "errors"
    for section, key in (("components", "raises"), ("retired", "use")):
        for name, entry in data.get(section, {}).items():
            yield "errors", expanded(entry), (section, name), key


def check_dotted_names(document: Document, data: Data, catalog: Catalog) -> None:
    for name, error in catalog.errors.items():
        if error.mixin is not None and (
            not is_dotted_name(error.mixin) or "." not in error.mixin or error.mixin.startswith("builtins.")
        ):
            _wrong(
                document,
                ("errors", name, "mixin"),
                "the dotted name of a class, such as acme.mixins.Retrying",
                error.mixin,
            )
        elif error.mixin and (owner := _bringer(catalog, error, Reference.imported(error.mixin))):
            problem = errors.ImpossibleBases(
                error=name,
                bases=error.mixin,
                reason=f"it has that class already, through {owner}",
                hint="Remove this `mixin`.",
            )
            document.report(problem, ("errors", name, "mixin"))
        for index, rule in enumerate(data["errors"][name].get("match", ())):
            for text, path in located(rule, ("errors", name, "match", index), "type"):
                if not is_dotted_name(text):
                    _wrong(document, path, "a class name, bare or dotted", text)
            for text, path in located(rule, ("errors", name, "match", index), "text"):
                if not text.strip():
                    _wrong(document, path, "one or more words", text)
    for module in catalog.reexports:
        if not is_dotted_name(module):
            problem_name = errors.BadName(name=shown(module), kind="a module", reason="it is not a dotted Python name")
            document.report(problem_name, ("reexports", module), "key")


def _bringer(catalog: Catalog, error: ErrorClass, mixin: Reference) -> str | None:
    """The ancestor through which the error has this class already."""
    if mixin in error.lineage:
        return mixin.full_name
    return next((name for name in error.catalog_ancestors if catalog.known[name].mixin == error.mixin), None)


def check_paths(document: Document, data: Data, catalog: Catalog) -> None:
    outputs = data.get("outputs", {})
    paths = [
        *(item for key in outputs if key != "templates" for item in located(outputs, ("outputs",), key)),
        *((text, ("outputs", "templates", pair[0])) for pair in outputs.get("templates", {}).items() for text in pair),
        *located(data.get("sources", {}), ("sources",), "paths"),
        *located(data.get("sources", {}), ("sources",), "exclude"),
    ]
    for text, path in paths:
        if not text.isprintable():
            _wrong(document, path, "a path without invisible characters", text)
    for section, key in (("project", "docs_url"), ("project", "issues_url"), ("http", "type_url")):
        # The schema's `$` lets a final newline through.
        if not (url := data.get(section, {}).get(key, "")).isprintable():
            _wrong(document, (section, key), "an http(s) URL", url)
    package, folder = data["project"].get("package"), catalog.output_paths.get("python")
    if package is not None and not is_dotted_name(package):
        _wrong(document, ("project", "package"), "a dotted Python name", package)
    elif package and folder and package.rpartition(".")[2] != (name := importable_path(folder).name):
        _wrong(document, ("project", "package"), f"a name that ends in {name}, like `outputs.python`", package)


def check_code_pattern(document: Document, data: Data, catalog: Catalog) -> None:
    if catalog.code_pattern is None:
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            pattern = re.compile(catalog.code_pattern)
    except (re.error, OverflowError, RecursionError) as fault:
        _wrong(document, ("sources", "code_pattern"), "a regular expression", f"{catalog.code_pattern} ({fault})")
        return
    for error in catalog.errors.values():
        if error.code and not pattern.fullmatch(error.code):
            problem = errors.OddCode(found=shown(error.code), pattern=shown(catalog.code_pattern))
            document.report(problem, ("errors", error.name, "code"))


def _wrong(document: Document, path: KeyPath, expected: str, found: str) -> None:
    document.report(errors.WrongValue(key=describe(path), expected=expected, found=shown(found)), path)
