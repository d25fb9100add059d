"""Fits the pages to the builder. A browser needs their assets and the markup for those, and LaTeX shallow lists."""

from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from errdex.sphinx.sources import SUFFIX, has_pages, is_page

# The builders that give each page an address of its own, and so get the lookup.
WEB_BUILDERS = ("html", "dirhtml")

# No repository has a page's source, so a theme must not link to it.
_WITHOUT_SOURCE = dict.fromkeys(
    ["sourcename", "page_source_suffix", "show_source", "display_github", "display_gitlab", "display_bitbucket"], ""
)
_DEEPEST = 4
_NESTING = nodes.bullet_list | nodes.enumerated_list | nodes.block_quote


def on_the_web(*children: nodes.Node) -> addnodes.only:
    """Builders share their doctrees, so what needs a browser is left out only as each one writes."""
    return addnodes.only("", *children, expr=" or ".join(f"builder_{name}" for name in WEB_BUILDERS))


def fit_to_builder(app: Sphinx, doctree: nodes.document, page: str) -> None:
    # This page's own toctrees must not list the error that was written last.
    show_in_menu(app, "")
    if app.builder.format == "latex":
        _flatten(doctree, 0)
    elif app.builder.name in WEB_BUILDERS and is_page(app, page):
        _tighten_paragraphs(doctree)


def _flatten(parent: nodes.Element, depth: int) -> None:
    """An item that lies too deep becomes a paragraph, with a dash for each level that it loses."""
    for node in [child for child in parent.children if isinstance(child, nodes.Element)]:
        if depth > _DEEPEST and isinstance(node, nodes.paragraph) and str(node.source).endswith(SUFFIX):
            node.insert(0, nodes.Text("– " * (depth - _DEEPEST)))
        level = depth + isinstance(node, _NESTING)
        _flatten(node, level)
        if level > _DEEPEST and isinstance(node, _NESTING | nodes.list_item) and str(node.source).endswith(SUFFIX):
            parent.replace(node, node.children)


def _tighten_paragraphs(doctree: nodes.document) -> None:
    """Markdown writes no `<p>` around the one paragraph of an item or a cell, and the assets are made for that."""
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
