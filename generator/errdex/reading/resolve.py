"""Builds the `Catalog` from data that has the schema's shape."""

import os
from pathlib import Path

from errdex.model import Catalog, Category, Component, ExitCode, Outputs, Project, Reason, ReasonSet, Retired
from errdex.model.names import slug
from errdex.reading.document import Document
from errdex.reading.forms import Data, expanded, listed, troubleshooting
from errdex.reading.inheritance import ErrorResolver
from errdex.system.layout import import_parts


def resolve(document: Document, data: Data) -> Catalog:
    path = document.root.source.path
    project = _project(data["project"])
    categories = {
        name: Category(name, keys["summary"], keys.get("retryable"), listed(keys.get("examples")))
        for name, keys in _entries(data, "categories")
    }
    exit_codes = {name: ExitCode(name, keys["value"], keys["summary"]) for name, keys in _entries(data, "exit_codes")}
    keys = data.get("outputs", {})
    output_paths = {key: _beside(path, text) for key, text in keys.items() if isinstance(text, str)}
    templates = {_beside(path, source): _beside(path, output) for source, output in keys.get("templates", {}).items()}
    outputs = Outputs(
        python=output_paths.get("python"),
        markdown=output_paths.get("markdown"),
        json=output_paths.get("json"),
        site=output_paths.get("site"),
        templates=templates,
    )
    sources = data.get("sources", {})
    return Catalog(
        path=path,
        parts=(),
        uses={},
        used_errors={},
        extras={},
        project=project,
        outputs=outputs,
        output_paths=output_paths,
        import_name=data["project"].get("package") or ".".join(import_parts(outputs.python))
        if outputs.python
        else None,
        categories=categories,
        reasons={name: _reason_set(name, keys) for name, keys in _entries(data, "reasons")},
        exit_codes=exit_codes,
        on_interrupt=data.get("cli", {}).get("on_interrupt"),
        on_unexpected=data.get("cli", {}).get("on_unexpected"),
        fallback=data.get("fallback"),
        errors=ErrorResolver(document, data, project, categories, exit_codes).resolve(),
        troubleshooting=tuple(map(troubleshooting, data.get("troubleshooting", ()))),
        components={
            name: Component(name, listed(keys.get("raises")), keys.get("actionability"), keys.get("note"))
            for name, keys in _entries(data, "components")
        },
        source_paths=tuple(_beside(path, relative) for relative in listed(sources.get("paths"))),
        code_pattern=sources.get("code_pattern"),
        complete=listed(sources.get("complete")),
        retired={
            name: Retired(name, slug(name), keys["summary"], keys.get("use"), keys.get("since"))
            for name, keys in _entries(data, "retired")
        },
        reexports={module: dict(map(reexport, listed(names))) for module, names in data.get("reexports", {}).items()},
        unlisted=listed(data.get("unlisted")),
    )


def reexport(text: str) -> tuple[str, str]:
    """The name in the package and the name in its module, from `name` or `name as other`."""
    original, _, alias = text.partition(" as ")
    return alias or original, original


def _project(keys: Data) -> Project:
    header = tuple(line.rstrip() for text in listed(keys.get("header")) for line in text.splitlines() or [""])
    return Project(keys["name"], keys.get("description"), keys.get("docs_url"), keys.get("issues_url"), header)


def _entries(data: Data, section: str) -> list[tuple[str, Data]]:
    return [(name, expanded(keys)) for name, keys in data.get(section, {}).items()]


def _reason_set(name: str, keys: Data) -> ReasonSet:
    codes = {
        code: Reason(code, entry["summary"], entry.get("trigger"), entry.get("hint"))
        for code, entry in _entries(keys, "codes")
    }
    return ReasonSet(name, keys.get("summary"), codes)


def _beside(catalog: Path, relative: str) -> Path:
    # A catalog typed on Windows must mean the same in CI.
    return Path(os.path.normpath(catalog.parent / relative.replace("\\", "/")))
