"""Keeps the pages' lists within the depth that LaTeX allows."""

from docutils import nodes
from sphinx.application import Sphinx

from errdex.sphinx.sources import SUFFIX

_DEEPEST = 4
_NESTING = nodes.bullet_list | nodes.enumerated_list | nodes.block_quote


def flatten_deep_lists(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if app.builder.format == "latex":
        _flatten(doctree, 0)


def _flatten(parent: nodes.Element, depth: int) -> None:
    """An item that lies too deep becomes a paragraph, with a dash for each level that it loses."""
    for node in [child for child in parent.children if isinstance(child, nodes.Element)]:
        if depth > _DEEPEST and isinstance(node, nodes.paragraph) and str(node.source).endswith(SUFFIX):
            node.insert(0, nodes.Text("– " * (depth - _DEEPEST)))
        level = depth + isinstance(node, _NESTING)
        _flatten(node, level)
        if level > _DEEPEST and isinstance(node, _NESTING | nodes.list_item) and str(node.source).endswith(SUFFIX):
            parent.replace(node, node.children)
