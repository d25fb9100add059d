"""Lets autodoc show generated code, which nobody can edit to please it, without a warning."""

import inspect
import linecache
import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import rst
from sphinx.util.docutils import SphinxDirective, new_document

from errdex.model.banner import BANNER_LINES, BANNER_START
from errdex.model.sphinx_markup import has_sphinx_markup
from errdex.sphinx.markdown import render_markdown
from errdex.targets.docs.description import description
from errdex.targets.docs.escaping import spans

_ATTRIBUTES = re.compile(r"^Attributes:(?:\n    .*)+", re.MULTILINE)


def support_autodoc(app: Sphinx, config: Config) -> None:
    if "sphinx.ext.autodoc" not in app.extensions:
        return
    generated = _GeneratedObjects()
    app.add_directive("errdex-markdown", _MarkdownDirective)
    # Before napoleon, which would read the catalog's text by its own rules.
    app.connect("autodoc-process-docstring", generated.convert_docstring, priority=100)
    app.connect("object-description-transform", generated.mark)
    app.connect("warn-missing-reference", _is_in_generated_object, priority=100)


class _GeneratedObjects:
    def __init__(self) -> None:
        self._names: set[str] = set()

    def convert_docstring(self, app: Sphinx, what: str, name: str, obj: object, _: object, lines: list[str]) -> None:
        """The text is Markdown, unless it has Sphinx's markup. The summary stays one line, for autosummary to quote."""
        if not _is_generated(obj.fget if isinstance(obj, property) else obj):
            # An attribute's value does not tell where the attribute is defined.
            if what == "attribute" and name.rpartition(".")[0] in self._names:
                self._names.add(name)
            return
        self._names.add(name)
        text = _ATTRIBUTES.sub(lambda block: block[0].replace("\n    ", "\n\n- "), "\n".join(lines))
        if has_sphinx_markup(text):
            lines[:] = [*text.split("\n"), ""]
            return
        # A module's docstring is the project's description, which is Markdown from its first line.
        summary, _, rest = ("", "", text) if what == "module" else text.partition("\n\n")
        lines[:] = [_as_rst(summary), ""] if summary else []
        if rest.strip():
            lines += [".. errdex-markdown::", "", *(f"   {line}" for line in description(rest).split("\n")), ""]

    def mark(self, app: Sphinx, domain: str, kind: str, content: addnodes.desc_content) -> None:
        signature = next(content.parent.findall(addnodes.desc_signature))
        if f"{signature.get('module')}.{signature.get('fullname')}" in self._names:
            content.parent["is_generated"] = True


def _is_generated(obj: object) -> bool:
    path = getattr(inspect.getmodule(obj), "__file__", None)
    return bool(path) and any(BANNER_START in line for line in linecache.getlines(str(path))[:BANNER_LINES])


def _as_rst(prose: str) -> str:
    return "".join(
        rf"\ :literal:`{rst.escape(piece.strip())}`\ " if is_code and piece.strip() else rst.escape(piece)
        for is_code, piece in spans(" ".join(prose.split()))
    )


def _is_in_generated_object(app: Sphinx, domain: object, link: nodes.Element) -> bool | None:
    """Its bases and annotations name the package's private modules, and types that the project may not document."""
    while link.parent is not None and not isinstance(link, addnodes.desc):
        link = link.parent
    return link.get("is_generated") or None


class _MarkdownDirective(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        # The renderer leaves notes on its document, which must not be the project's.
        scratch, text = new_document(self.get_source_info()[0] or "", self.state.document.settings), nodes.compound()
        render_markdown("\n".join(self.content), scratch, text)
        return [text]
