"""The Sphinx extension: `extensions = ["errdex.sphinx"]`."""

from importlib.metadata import version

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from errdex.model.site import DEFAULT_FOLDER
from errdex.sphinx.autodoc import support_autodoc
from errdex.sphinx.links import ErrorRole, resolve_page_link
from errdex.sphinx.parser import PageParser, withhold_source
from errdex.sphinx.reference import ReferencePages, complete_settings
from errdex.sphinx.sources import SUFFIX
from errdex.sphinx.web import link_assets, tighten_paragraphs


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("errdex_catalog", None, "env")
    app.add_config_value("errdex_folder", DEFAULT_FOLDER, "env")
    # With a suffix of our own, the project's Markdown files stay what they were.
    app.add_source_suffix(SUFFIX, "errdex")
    app.add_source_parser(PageParser)
    app.connect("source-read", withhold_source, priority=0)
    app.connect("config-inited", complete_settings)

    reference = ReferencePages()
    app.add_role("errdex", ErrorRole(reference))
    app.connect("builder-inited", reference.make_pages)
    app.connect("missing-reference", resolve_page_link, priority=100)
    app.connect("doctree-resolved", tighten_paragraphs)
    app.connect("html-page-context", link_assets)
    app.connect("config-inited", support_autodoc)
    return {"version": version("errdex"), "env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
