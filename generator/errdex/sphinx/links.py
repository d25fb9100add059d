"""Links to the pages: from each other, from the project's docs by the role `:errdex:`, and from other projects."""

from difflib import get_close_matches
from typing import cast

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.domains.std import StandardDomain
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole
from sphinx.util.nodes import make_refnode

from errdex.sphinx.builders import WEB_BUILDERS
from errdex.sphinx.reference import ReferencePages
from errdex.sphinx.sources import CODES

_logger = logging.getLogger(__name__)
_PAGE_LINK = "errdex-page"


class ErrorRole(ReferenceRole):
    def __init__(self, reference: ReferencePages) -> None:
        super().__init__()
        self._reference = reference

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        label = nodes.inline("", self.title) if self.has_explicit_title else nodes.literal("", self.title)
        if self.disabled:
            return [label], []
        pages = self._reference.pages_by_name
        if page := (pages or {}).get(self.target):
            # Renaming or removing the error changes its page.
            self.env.note_dependency(self.env.doc2path(page))
            return [page_link(self.env.docname, page, label)], []
        self.env.note_reread()
        # A catalog that could not be read has been reported as such.
        if pages is not None:
            guess = "".join(f" Did you mean {name}?" for name in get_close_matches(self.target, pages, n=1))
            message = f"no error has the code or name {self.target}.{guess}"
            _logger.warning(message, location=self.get_location(), type="errdex", subtype="unknown")
        return [label], []


def page_link(here: str, page: str, label: nodes.Element, *, query: str = "", anchor: str = "") -> nodes.Element:
    target = {"refdoc": here, "reftarget": page, "query": query, "anchor": anchor}
    return addnodes.pending_xref("", label, refdomain="", reftype=_PAGE_LINK, refwarn=True, **target)


def resolve_page_link(
    app: Sphinx, env: BuildEnvironment, link: addnodes.pending_xref, label: nodes.Element
) -> nodes.reference | None:
    if link["reftype"] != _PAGE_LINK or link["reftarget"] not in env.all_docs:
        return None
    content = label.children if type(label) is nodes.inline else label
    resolved = make_refnode(app.builder, link["refdoc"], link["reftarget"], None, content)
    # The anchors are HTML, and a query is for a script.
    if app.builder.name in WEB_BUILDERS:
        resolved["refuri"] += (link["query"] and f"?{link['query']}") + (link["anchor"] and f"#{link['anchor']}")
    return resolved


def label_codes(app: Sphinx) -> tuple[()]:
    """A project without errdex would know no domain of ours, so a code is a standard label.

    This build has resolved its own references by now, so a code makes none of them ambiguous.
    """
    standard = cast(StandardDomain, app.env.get_domain("std"))
    for page, metadata in app.env.metadata.items():
        for code in metadata.get(CODES, ()):
            if code.lower() not in standard.anonlabels:
                standard.note_hyperlink_target(code.lower(), page, "", code)
    return ()
