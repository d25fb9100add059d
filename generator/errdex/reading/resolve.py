"""Builds the `Catalog` from data that has the schema's shape."""

import os
from dataclasses import replace
from pathlib import Path

from errdex import errors
from errdex.model import Catalog, Category
from errdex.model.catalog import AcceptedBreak, Component, ExitCode, Project, Reason, ReasonSet, Retired
from errdex.model.names import slug
from errdex.reading.document import Document
from errdex.reading.files import Files, beside
from errdex.reading.inheritance import ErrorResolver
from errdex.reading.short_forms import Data, expanded, listed, troubleshooting, values_at
from errdex.reading.used_catalogs import UsedCatalogs
from errdex.system.import_paths import import_parts


def resolve(
    document: Document, path: Path, parts: tuple[Path, ...], imports: UsedCatalogs, files: Files
) -> tuple[Catalog, dict[str, Data]]:
    """The catalog, and what its errors hand down to those of a catalog that uses it."""
    data = document.data
    if not data.setdefault("errors", {}) and not imports.used and not document.is_damaged("errors"):
        hint = "Add an error under `errors`, or name other catalogs under `uses`."
        document.report(errors.MissingKey(owner="the catalog", key="errors", hint=hint), ("errors",), "key")
    keys = data.get("outputs", {})
    output_paths = {key: beside(path, text) for key, text in keys.items() if isinstance(text, str)}
    templates = {beside(path, source): beside(path, output) for source, output in keys.get("templates", {}).items()}
    python = output_paths.get("python")
    sources, stated_package = data.get("sources", {}), data["project"].get("package")
    catalog = Catalog(
        path=path,
        parts=parts,
        uses={alias: used.accepted.catalog for alias, used in imports.used.items()},
        used_errors=imports.errors,
        extras=document.extras,
        project=_project(data["project"]),
        output_paths=output_paths,
        output_templates=templates,
        import_name=(stated_package or ".".join(files.ask(import_parts, python))) if python else None,
        categories={name: _category(name, keys) for name, keys in _entries(data, "categories")},
        reasons={name: _reason_set(name, keys) for name, keys in _entries(data, "reasons")},
        exit_codes={name: ExitCode(name, **keys) for name, keys in _entries(data, "exit_codes")},
        on_interrupt=data.get("cli", {}).get("on_interrupt"),
        on_unexpected=data.get("cli", {}).get("on_unexpected"),
        fallback=imports.error_name(data.get("fallback")),
        named_helpers=listed(data["helpers"]) if "helpers" in data else None,
        integrations=tuple(dict.fromkeys(listed(data.get("integrations")))),
        on_validation=imports.error_name(data.get("http", {}).get("on_validation")),
        type_url=data.get("http", {}).get("type_url", "").rstrip("/") or None,
        errors={},
        troubleshooting=tuple(troubleshooting(entry, imports.error_name) for entry in data.get("troubleshooting", ())),
        components={name: _component(name, keys, imports) for name, keys in _entries(data, "components")},
        source_paths=tuple(beside(path, relative) for relative in listed(sources.get("paths"))),
        source_excludes=tuple(beside(path, relative) for relative in listed(sources.get("exclude"))),
        code_pattern=sources.get("code_pattern"),
        complete=listed(sources.get("complete")),
        message_tables=listed(sources.get("message_tables")),
        retired={
            name: Retired(name, slug(name), keys["summary"], imports.error_name(keys.get("use")), keys.get("since"))
            for name, keys in _entries(data, "retired")
        },
        accepted_breaks=tuple(
            AcceptedBreak(*(" ".join(item[key].split()) for key in AcceptedBreak._fields))
            for item in data.get("accepted_breaks", ())
        ),
        reexports={module: dict(map(reexport, listed(names))) for module, names in data.get("reexports", {}).items()},
        unlisted=listed(data.get("unlisted")),
        translation_folders=tuple(beside(path, relative) for relative in listed(data.get("translations"))),
        translation_files=_translation_files(document, path, files),
    )
    resolver = ErrorResolver(document, catalog, imports)
    return replace(catalog, errors=resolver.resolve()), resolver.inheritable


def reexport(text: str) -> tuple[str, str]:
    """The name in the package and the name in its module, from `name` or `name as other`."""
    original, _, alias = text.partition(" as ")
    return alias or original, original


def _project(keys: Data) -> Project:
    header = tuple(line.rstrip() for text in listed(keys.get("header")) for line in text.splitlines() or [""])
    return Project(**{key: keys[key] for key in Project._fields if key in keys})._replace(header=header)


def _entries(data: Data, section: str) -> list[tuple[str, Data]]:
    return [(name, expanded(keys)) for name, keys in data.get(section, {}).items()]


def _category(name: str, keys: Data) -> Category:
    return Category(name, keys["summary"], keys.get("retryable"), listed(keys.get("examples")))


def _reason_set(name: str, keys: Data) -> ReasonSet:
    codes = {code: Reason(code, **entry) for code, entry in _entries(keys, "codes")}
    return ReasonSet(name, keys.get("summary"), codes)


def _component(name: str, keys: Data, imports: UsedCatalogs) -> Component:
    raises = tuple(map(imports.error_name, listed(keys.get("raises"))))
    return Component(name, raises, keys.get("actionability"), keys.get("note"))


def _translation_files(document: Document, path: Path, files: Files) -> dict[str, tuple[Path, ...]]:
    """They are only listed here, and read by what needs their texts."""
    by_language: dict[str, list[Path]] = {}
    for relative, key_path in values_at(document.data, "translations"):
        folder = beside(path, relative if relative.isprintable() else "?")
        if not files.ask(os.path.isdir, folder):
            hint = "Create it, or correct the path. Until then, nothing is translated."
            document.report_doubt(key_path, "names no folder", hint)
        found = set(files.matching(folder, "*/LC_MESSAGES/*.[pm]o"))
        for file in sorted(found):
            if file.suffix == ".po" or file.with_suffix(".po") not in found:
                by_language.setdefault(file.parts[-3], []).append(file)
    return {language: tuple(by_language[language]) for language in sorted(by_language)}
