"""Fills a template of `templates/pages`, which calls the macros of `templates/parts`."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment

from errdex.model import anchors
from errdex.model.banner import banner, header_comment
from errdex.model.issue_search import issue_search_url
from errdex.targets import problems
from errdex.targets.docs import escaping, except_clauses, hierarchy, views
from errdex.targets.docs.description import description
from errdex.targets.docs.message_sections import message_sections
from errdex.targets.jinja import environment

# An error's name and summary stand on many pages, so their escaped forms are kept.
_cached = lru_cache(maxsize=8192)


def render_page(template: str, view: views.View, path: Path, subject: Mapping[str, object]) -> str:
    page = _jinja().get_template(f"pages/{template}.md.j2")
    comment = banner(view.catalog.path, path)
    text = page.render(subject, page_name=template, view=view, catalog=view.catalog, banner=comment)
    if header := header_comment(view.catalog.project.header, "<!--", "-->"):
        text = text.replace(f"{comment} -->\n", f"{comment} -->\n{header}", 1)
    return text.rstrip("\n") + "\n"


def without_empty_columns(table: str) -> str:
    """A table, less the columns that no row fills. Escaping leaves no pipe and no line break inside a cell."""
    lines = [line.split("|")[1:-1] for line in table.rstrip("\n").split("\n")]
    headings, _rule, *rows = lines
    filled = [at for at in range(len(headings)) if not rows or any(row[at].strip(" ") for row in rows)]
    return "".join([f"|{'|'.join([line[at] for at in filled])}|\n" for line in lines])


@cache
def _jinja() -> Environment:
    jinja = environment(
        Path(__file__).parent / "templates",
        text=_cached(escaping.text),
        prose=_cached(escaping.prose),
        prose_template=escaping.prose_template,
        link_target=escaping.link_target,
        page_heading=escaping.page_heading,
        code=escaping.code,
        template=escaping.template,
        reference=escaping.reference,
        fenced=escaping.fenced,
        description=description,
        without_empty_columns=without_empty_columns,
    )
    jinja.globals = {
        "anchors": anchors,
        "except_clauses": except_clauses,
        "hierarchy": hierarchy,
        "issue_search_url": issue_search_url,
        "message_sections": message_sections,
        "problems": problems,
        "views": views,
    }
    return jinja
