"""Makes each code known to Sphinx's search, and to other projects through objects.inv."""

from typing import cast

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.domains.std import StandardDomain

from errdex.sphinx.sources import CODES


def index_entries(codes: list[str], section: nodes.section) -> addnodes.index:
    """The search drops the number from a code's words, but ranks a main entry that equals the query above all else."""
    return addnodes.index(entries=[("single", code, section["ids"][0], "main", None) for code in codes])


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
