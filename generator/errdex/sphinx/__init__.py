"""The Sphinx extension: `extensions = ["errdex.sphinx"]`."""

from importlib.metadata import version

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from errdex.model.site import DEFAULT_FOLDER
from errdex.sphinx.autodoc import support_autodoc
from errdex.sphinx.builders import fit_to_builder, link_assets, show_in_menu
from errdex.sphinx.links import ErrorRole, label_codes, resolve_page_link
from errdex.sphinx.parser import PageParser, withhold_source
from errdex.sphinx.reference import ReferencePages
from errdex.sphinx.sources import SUFFIX


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("errdex_catalog", None, "env")
    app.add_config_value("errdex_folder", DEFAULT_FOLDER, "env")
    app.add_config_value("errdex_pages", [], "html")
    # With a suffix of our own, the project's Markdown files stay what they were.
    app.add_source_suffix(SUFFIX, "errdex")
    app.add_source_parser(PageParser)
    app.connect("source-read", withhold_source, priority=0)

    reference = ReferencePages()
    app.add_role("errdex", ErrorRole(reference))
    # After Sphinx has completed `source_suffix`.
    app.connect("config-inited", reference.make_pages, priority=900)
    app.connect("env-updated", reference.publish)
    app.connect("missing-reference", resolve_page_link, priority=100)
    app.connect("doctree-resolved", fit_to_builder)
    # Furo makes its menu at the usual priority.
    app.connect("html-page-context", show_in_menu, priority=100)
    app.connect("html-page-context", link_assets, priority=900)
    app.connect("html-collect-pages", label_codes)
    app.connect("config-inited", support_autodoc)
    return {"version": version("errdex"), "env_version": 2, "parallel_read_safe": True, "parallel_write_safe": True}
