"""What the pages need in a browser: their assets, and the markup that those expect."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from errdex.model import Catalog
from errdex.model.target import Manifest
from errdex.sphinx.sources import has_pages, is_page, write_changed

# The builders that give each page an address of its own, and so get the lookup.
WEB_BUILDERS = ("html", "dirhtml")

# No repository has a page's source, so a theme must not link to it.
_WITHOUT_SOURCE = dict.fromkeys(
    ["sourcename", "page_source_suffix", "show_source", "display_github", "display_gitlab", "display_bitbucket"], ""
)


def on_the_web(*children: nodes.Node) -> addnodes.only:
    """Builders share their doctrees, so what needs a browser is left out only as each one writes."""
    return addnodes.only("", *children, expr=" or ".join(f"builder_{name}" for name in WEB_BUILDERS))


def write_assets(catalog: Catalog, site: Manifest, folder: Path) -> None:
    assets = [output._replace(path=folder / output.path.name) for output in site.outputs if output.path.suffix != ".md"]
    write_changed(catalog, assets)


def tighten_paragraphs(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Markdown writes no `<p>` around the one paragraph of an item or a cell, and the assets are made for that."""
    if app.builder.name not in WEB_BUILDERS or not is_page(app, page):
        return
    for paragraph in list(doctree.findall(nodes.paragraph)):
        item = paragraph.parent
        if isinstance(item, nodes.list_item | nodes.entry) and sum(type(n) is nodes.paragraph for n in item) == 1:
            paragraph.replace_self(addnodes.compact_paragraph("", "", *paragraph.children))


def show_in_menu(app: Sphinx, page: str, *_: object) -> None:
    """An error stands in the menu on its own page alone, so the menu keeps its place and stays short."""
    if toc := app.env.tocs.get(f"{app.config.errdex_folder}/errors/index"):
        for toctree in toc.findall(addnodes.toctree):
            toctree["entries"] = [(None, page)] if page in toctree["includefiles"] and page in app.env.tocs else []


def link_assets(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> None:
    if is_page(app, page):
        context.update(_WITHOUT_SOURCE)
        if "generate_toctree_html" in context and page == f"{app.config.errdex_folder}/errors/index":
            # pydata-sphinx-theme would reuse the menu of the last error's page, unless the menu collapses.
            context["theme_collapse_navigation"] = True
    if app.builder.name in WEB_BUILDERS and (is_page(app, page) or (page == "search" and has_pages(app))):
        # Sphinx starts these paths from `_static`.
        assets = f"../{app.config.errdex_folder}/assets"
        app.add_css_file(f"{assets}/errdex-pages.css", priority=700)
        app.add_js_file(f"{assets}/errdex-site.js", loading_method="defer")
