"""Reads a page, and gives it its place in the project's docs."""

from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.parsers import Parser
from sphinx.util import docname_join

from errdex.sphinx.markdown import render_markdown
from errdex.sphinx.sources import CODES, is_page, read_source


def withhold_source(app: Sphinx, docname: str, source: list[str]) -> None:
    """A project's hooks may add to a source, or run it as a template. So the parser reads the file itself."""
    if is_page(app, docname):
        source[0] = ""


class PageParser(Parser):
    supported = ("errdex",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        env = document.settings.env
        metadata, children, markdown = read_source(Path(env.doc2path(env.docname)))
        render_markdown(markdown, document, document)
        env.metadata[env.docname].update(metadata)
        for title in document.findall(nodes.title):
            # autosectionlabel makes a label of this, and every error has a "What to do".
            title.rawsource = f"{env.docname} {title.parent['ids'][0]}"
        section = next(document.findall(nodes.section))
        if codes := metadata.get(CODES):
            # The search drops the number from a code's words, but ranks a main entry that equals the query first.
            entries = [("single", code, section["ids"][0], "main", None) for code in codes]
            section.insert(1, addnodes.index(entries=entries))
        if children:
            # Before the page's sections, so that the pages do not count as part of the last one.
            place = section.first_child_matching_class(nodes.section) or len(section)
            section.insert(place, _toctree(env.docname, children, is_menu="orphan" not in metadata))


def _toctree(docname: str, children: list[str], *, is_menu: bool) -> addnodes.toctree:
    """A page that is included and is no entry is in a book and has a "next" link, but stays out of the sidebar."""
    pages = [docname_join(docname, child) for child in children]
    entries = [(None, page) for page in pages] if is_menu else []
    return addnodes.toctree(parent=docname, entries=entries, includefiles=pages, maxdepth=1, glob=False, hidden=True)
