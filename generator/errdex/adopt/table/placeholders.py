"""Reads the placeholders that other projects' messages have."""

import re
from itertools import count

from errdex.model.template import Placeholder, Template

# Doubled braces and doubled percent signs are how those projects write the sign itself.
_PLACEHOLDER = re.compile(r"(?<!\{)\{(?P<braced>[A-Za-z]\w*|\d+)\}|<(?P<angled>[A-Za-z]\w*)>|(?<!%)%[sd]", re.ASCII)


def message_template(message: str) -> Template:
    """`{0}` becomes the field `arg0`, and each `%s` takes the next such name that is free."""
    named = {_field_name(match) for match in _PLACEHOLDER.finditer(message)}
    free_names = (name for number in count() if (name := f"arg{number}") not in named)
    pieces: list[str | Placeholder] = []
    end = 0
    for match in _PLACEHOLDER.finditer(message):
        pieces += [message[end : match.start()], Placeholder(_field_name(match) or next(free_names))]
        end = match.end()
    return Template.of([*pieces, message[end:]])


def _field_name(match: re.Match[str]) -> str:
    label = match["braced"] or match["angled"] or ""
    return f"arg{label}" if label.isdigit() else label
