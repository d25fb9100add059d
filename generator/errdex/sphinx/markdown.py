"""Markdown as docutils nodes. The renderer is MyST's, with none of its syntax and none of the project's settings."""

import re
from collections.abc import Sequence
from urllib.parse import unquote, urlsplit

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from myst_parser.config.main import MdParserConfig
from myst_parser.mdit_to_docutils.base import DocutilsRenderer
from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound
from sphinx.util import docname_join

from errdex.sphinx.builders import on_the_web
from errdex.sphinx.links import page_link

# Each level of the hierarchy takes two, and markdown-it drops what lies deeper.
_OPTIONS = {"myst_config": MdParserConfig(commonmark_only=True), "maxNesting": 200}


def render_markdown(markdown: str, document: nodes.document, parent: nodes.Element) -> None:
    options = {**_OPTIONS, "document": document, "current_node": parent}
    parser = MarkdownIt("commonmark", options, renderer_cls=_Renderer).enable("table")
    tokens = parser.parse(markdown)
    _nest_headings(tokens)
    parser.renderer.render(tokens, parser.options, {})
    # Smart quotes would make a dash of `--force`.
    parent["support_smartquotes"] = False
    for text in (*parent.findall(nodes.paragraph), *parent.findall(nodes.title)):
        # A translation would come back to the parser as a scrap, not a page.
        text["translatable"] = False


def _nest_headings(tokens: Sequence[Token]) -> None:
    """A description's headings may have any level. Sphinx wants one title, and no level skipped."""
    level = 0
    for token in tokens:
        if token.type == "heading_open":
            level = min(max(int(token.tag[1]), 2), level + 1)
            token.tag = f"h{level}"


class _Renderer(DocutilsRenderer):
    def render_link(self, token: SyntaxTreeNode) -> None:
        address = urlsplit(str(token.attrs["href"]))
        if address.path.endswith(".md") and not address.netloc:
            here = self.document.settings.env.docname
            page = docname_join(here, unquote(address.path).removesuffix(".md"))
            label = nodes.inline()
            with self.current_node_context(label):
                self.render_children(token)
            self.current_node += page_link(here, page, label, query=address.query, anchor=address.fragment)
        elif address.fragment.startswith("message-") and not address.path:
            with self.current_node_context(on_the_web(), append=True):
                self.render_link_url(token)
        else:
            self.render_link_url(token)

    def render_html_block(self, token: SyntaxTreeNode) -> None:
        if not token.content.startswith("<!--"):
            self.current_node += on_the_web(nodes.raw("", token.content, format="html"))

    def render_html_inline(self, token: SyntaxTreeNode) -> None:
        if "data-search-exclude" in token.content:
            self.current_node["classes"].append("no-search")
        if not token.content.startswith("<!--"):
            self.current_node += nodes.raw("", token.content, format="html")
        if token.content == "<br/>":
            # The other formats would join the two lines into one word.
            self.current_node += nodes.raw("", " ", format="text latex manpage texinfo")

    def render_paragraph(self, token: SyntaxTreeNode) -> None:
        if token.children[0].content.startswith('<span class="errdex-trail"'):
            with self.current_node_context(on_the_web(), append=True):
                super().render_paragraph(token)
        else:
            super().render_paragraph(token)

    def render_fence(self, token: SyntaxTreeNode) -> None:
        try:
            find_lexer_class_by_name(language := token.info)
        except ClassNotFound:
            language = "text"
        # Neither XML nor LaTeX has a way to hold a control character.
        code = re.sub(r"[\x00-\x08\x0b-\x1f]", lambda match: ascii(match[0])[1:-1], token.content)
        # Without `force`, an example that is only a sketch of code would get a warning.
        self.current_node += nodes.literal_block(code, code, language=language, force=True)

    def render_hr(self, token: SyntaxTreeNode) -> None:
        # A transition may not open a section, as a description may do.
        self.current_node += nodes.raw("", "<hr/>", format="html")
