"""Fills a template of `templates/`, and breaks the long lines of the result."""

from functools import cache
from pathlib import Path
from typing import Any

from errdex.model.names import member_name
from errdex.targets.python import escaping, line_wrapping


def render(template: str, **views: object) -> str:
    return line_wrapping.wrapped(_jinja().get_template(template).render(views))


@cache
def _jinja() -> Any:
    from errdex.targets.jinja import environment

    return environment(
        Path(__file__).parent / "templates",
        literal=escaping.literal,
        prose=escaping.string,
        docstring=escaping.docstring,
        quoted_block=escaping.quoted_block,
        arguments=line_wrapping.arguments,
        tuple_of=line_wrapping.tuple_of,
        member_name=member_name,
    )
