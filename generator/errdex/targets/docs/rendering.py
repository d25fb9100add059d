"""Fills a template of `templates/pages`, which calls the macros of `templates/parts`."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from jinja2 import Environment

from errdex.model import anchors
from errdex.model.banner import banner, header_comment
from errdex.model.issue_search import issue_search_url
from errdex.targets import problems
from errdex.targets.docs import escaping, except_clauses, hierarchy, views
from errdex.targets.docs.description import description
from errdex.targets.docs.home_page import examples_to_try
from errdex.targets.docs.message_sections import message_sections
from errdex.targets.jinja import environment

# Every page may call their macros, and each part those of the parts before it.
_PARTS = ("sections", "rows", "messages", "error")
_ESCAPES = ("text", "prose", "prose_template", "template", "code", "fenced", "reference", "link_target", "page_heading")
_FENCED_OR_GAP = re.compile(r"\n(?:\n*(?=\n\n)|(```+).*?\n\1)", re.DOTALL)


def render_page(name: str, view: views.View, path: Path, subject: Mapping[str, object]) -> str:
    catalog = view.catalog
    comment = f"<!-- {banner(catalog.path, path)} -->\n{header_comment(catalog.project.header, '<!--', '-->')}".strip()
    page = _jinja().get_template("listing.md.j2" if name in (*view.listings, "all-errors") else f"pages/{name}.md.j2")
    text = page.render(subject, page_name=name, view=view, catalog=catalog, banner=comment)
    text = _without_gaps(text)
    return text.rstrip("\n") + "\n"


def _without_gaps(markdown: str) -> str:
    """A paragraph with nothing to say leaves no blank lines behind, so a template need not ask first."""
    return _FENCED_OR_GAP.sub(lambda found: found[0] if found[1] else "", markdown)


def _section(body: str, heading: str) -> str:
    """Nothing, without a body."""
    return f"{heading}\n\n{body}\n" if body.strip() else ""


def _filled_items(items: str) -> str:
    """A list of `- Label: value`, less the items without a value."""
    return "".join([f"{item}\n" for item in items.split("\n") if item.partition(": ")[2]])


def _table(lines: str) -> str:
    """Headings and rows, less the columns that no row fills. Escaping leaves no pipe and no line break in a cell."""
    headings, *rows = [line.split("|")[1:-1] for line in lines.rstrip("\n").split("\n")]
    if not rows:
        return ""
    filled = [at for at in range(len(headings)) if any(row[at].strip(" ") for row in rows)]
    table = [headings, [" --- "] * len(headings), *rows]
    return "".join([f"|{'|'.join([line[at] for at in filled])}|\n" for line in table])


@cache
def _jinja() -> Environment:
    jinja = environment(Path(__file__).parent / "templates", **{name: getattr(escaping, name) for name in _ESCAPES})
    jinja.filters.update(description=description, section=_section, filled_items=_filled_items, table=_table)
    jinja.globals = {"anchors": anchors, "except_clauses": except_clauses, "hierarchy": hierarchy, "views": views}
    jinja.globals.update(problems=problems, issue_search_url=issue_search_url)
    jinja.globals.update(examples_to_try=examples_to_try, message_sections=message_sections)
    for part in _PARTS:
        jinja.globals.update(vars(jinja.get_template(f"parts/{part}.md.j2").module))
    return jinja
