"""The docs targets: the one-file reference, and the pages of the site."""

import json
from functools import cache
from pathlib import Path

from jinja2 import Environment

from errdex.model import Catalog, anchors
from errdex.model.banner import banner
from errdex.search import index
from errdex.targets.docs import escaping, families, views
from errdex.targets.docs.description import description
from errdex.targets.docs.views import Views
from errdex.targets.jinja import environment

_HERE = Path(__file__).parent


@cache
def _jinja() -> Environment:
    filters = (
        escaping.text,
        escaping.code,
        escaping.prose,
        escaping.reference,
        escaping.fenced,
        description,
        views.anchor,
    )
    jinja = environment(_HERE / "templates", **{function.__name__: function for function in filters})
    helpers = (
        families.branches,
        families.drawn_tree,
        families.catch_family,
        families.catch_one,
        views.printed_form,
        anchors.reason_anchor,
        views.reason_sets,
        anchors.all_troubleshooting,
    )
    jinja.globals.update({function.__name__: function for function in helpers})
    return jinja


def _page(template: str, catalog: Catalog, path: Path, **context: object) -> str:
    comment = f"<!-- {banner(catalog.path, str(path.parent))} -->"
    return (
        _jinja().get_template(f"{template}.md.j2").render(catalog=catalog, banner=comment, **context).rstrip("\n")
        + "\n"
    )


def render_reference(catalog: Catalog) -> dict[Path, str]:
    path = catalog.outputs.markdown
    if path is None:
        return {}
    return {path: _page("reference", catalog, path, views=Views(catalog, lambda error: f"#error-{error.slug}"))}


def render_site(catalog: Catalog) -> dict[Path, str]:
    site = catalog.outputs.site
    if site is None:
        return {}
    at_top = Views(catalog, lambda error: f"errors/{error.slug}.md")
    beside = Views(catalog, lambda error: f"{error.slug}.md")
    listings = _listings(catalog)
    pages: list[tuple[str, str, dict[str, object]]] = [("index", "home", {"views": at_top, "listings": listings})]
    pages += [(name, "listing", {"views": at_top, "page": name, "title": title}) for name, title in listings.items()]
    pages.append(("errors/index", "listing", {"views": beside, "page": "errors", "title": "All errors"}))
    for error in catalog.errors.values():
        pages.append((f"errors/{error.slug}", "error", {"views": beside, "error": error}))
        pages += [(f"errors/{old}", "moved", {"views": beside, "error": error}) for old in error.redirects]
    pages += [
        (f"errors/{retired.slug}", "retired", {"views": beside, "retired": retired})
        for retired in catalog.retired.values()
    ]
    files = {}
    for name, template, context in pages:
        path = site / f"{name}.md"
        files[path] = _page(template, catalog, path, **context)
    return files | _assets(catalog, site / "assets")


def _listings(catalog: Catalog) -> dict[str, str]:
    """The index pages that have something to list, with their titles."""
    pages = [
        ("categories", "Categories", catalog.categories),
        ("components", "Components", catalog.components),
        ("exit-codes", "Exit codes", catalog.exit_codes),
        ("hierarchy", "Hierarchy", catalog.errors),
        ("modules", "Modules", any(catalog.module_imports)),
        ("reason-codes", "Reason codes", catalog.reasons),
        ("troubleshooting", "Troubleshooting", catalog.troubleshooting or any(catalog.advice.values())),
    ]
    return {name: title for name, title, content in pages if content}


def _assets(catalog: Catalog, folder: Path) -> dict[Path, str]:
    # Empty values are left out, and the script fills them in.
    rows = [
        json.dumps({key: value for key, value in entry.items() if value}, ensure_ascii=False)
        for entry in index.topics(catalog)
    ]
    assets = {file.name: file.read_text(encoding="utf-8") for file in sorted((_HERE / "assets").glob("errdex-*"))}
    assets["errdex-index.js"] = "window.errdexIndex = [\n" + ",\n".join(rows) + "\n];\n"
    return {folder / name: f"/* {banner(catalog.path, str(folder))} */\n{text}" for name, text in assets.items()}
