"""Builds the `Catalog` from data that has the schema's shape."""

from pathlib import Path

from errdex import errors
from errdex.model.catalog import (
    AcceptedBreak,
    Catalog,
    Category,
    Component,
    ExitCode,
    Project,
    Reason,
    ReasonSet,
    Retired,
)
from errdex.model.names import slug
from errdex.reading.document import Document
from errdex.reading.files import Files, beside
from errdex.reading.inheritance import ErrorResolver
from errdex.reading.short_forms import Data, expanded, listed, troubleshooting
from errdex.reading.translation_files import translation_files
from errdex.reading.used_catalogs import Inheritable, UsedCatalogs
from errdex.system.import_paths import import_parts


def resolve(
    document: Document, data: Data, path: Path, parts: tuple[Path, ...], imports: UsedCatalogs, files: Files
) -> tuple[Catalog, dict[str, Inheritable]]:
    """The catalog, and what its errors hand down to those of a catalog that uses it."""
    if not data.setdefault("errors", {}) and not imports.used and not document.is_damaged("errors"):
        hint = "Add an error under `errors`, or name other catalogs under `uses`."
        document.report(errors.MissingKey(owner="the catalog", key="errors", hint=hint), ("errors",), "key")
    project = _project(data["project"])
    categories = {
        name: Category(name, keys["summary"], keys.get("retryable"), listed(keys.get("examples")))
        for name, keys in _entries(data, "categories")
    }
    exit_codes = {name: ExitCode(name, keys["value"], keys["summary"]) for name, keys in _entries(data, "exit_codes")}
    keys = data.get("outputs", {})
    output_paths = {key: beside(path, text) for key, text in keys.items() if isinstance(text, str)}
    templates = {beside(path, source): beside(path, output) for source, output in keys.get("templates", {}).items()}
    python = output_paths.get("python")
    sources, stated_package = data.get("sources", {}), data["project"].get("package")
    resolver = ErrorResolver(document, data, project, categories, exit_codes, imports)
    catalog = Catalog(
        path=path,
        parts=parts,
        uses={alias: used.accepted.catalog for alias, used in imports.used.items()},
        used_errors=imports.errors,
        extras=document.extras,
        project=project,
        output_paths=output_paths,
        output_templates=templates,
        import_name=(stated_package or ".".join(files.ask(import_parts, python))) if python else None,
        categories=categories,
        reasons={name: _reason_set(name, keys) for name, keys in _entries(data, "reasons")},
        exit_codes=exit_codes,
        on_interrupt=data.get("cli", {}).get("on_interrupt"),
        on_unexpected=data.get("cli", {}).get("on_unexpected"),
        fallback=imports.error_name(data.get("fallback")),
        named_helpers=listed(data["helpers"]) if "helpers" in data else None,
        integrations=tuple(dict.fromkeys(listed(data.get("integrations")))),
        on_validation=imports.error_name(data.get("http", {}).get("on_validation")),
        type_url=data.get("http", {}).get("type_url", "").rstrip("/") or None,
        errors=resolver.resolve(),
        troubleshooting=tuple(troubleshooting(entry, imports.error_name) for entry in data.get("troubleshooting", ())),
        components={
            name: Component(
                name,
                tuple(map(imports.error_name, listed(keys.get("raises")))),
                keys.get("actionability"),
                keys.get("note"),
            )
            for name, keys in _entries(data, "components")
        },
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
        translation_files=translation_files(document, data, path, files),
    )
    return catalog, resolver.inheritable


def reexport(text: str) -> tuple[str, str]:
    """The name in the package and the name in its module, from `name` or `name as other`."""
    original, _, alias = text.partition(" as ")
    return alias or original, original


def _project(keys: Data) -> Project:
    header = tuple(line.rstrip() for text in listed(keys.get("header")) for line in text.splitlines() or [""])
    return Project(
        name=keys["name"],
        description=keys.get("description"),
        docs_url=keys.get("docs_url"),
        issues_url=keys.get("issues_url"),
        header=header,
        page_suffix=keys.get("page_suffix", "/"),
        language=keys.get("language", "en"),
    )


def _entries(data: Data, section: str) -> list[tuple[str, Data]]:
    return [(name, expanded(keys)) for name, keys in data.get(section, {}).items()]


def _reason_set(name: str, keys: Data) -> ReasonSet:
    codes = {
        code: Reason(code, entry["summary"], entry.get("trigger"), entry.get("hint"))
        for code, entry in _entries(keys, "codes")
    }
    return ReasonSet(name, keys.get("summary"), codes)
