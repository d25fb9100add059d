"""A message as its reader sees it: a console turns tags such as `<c1>…</c1>` and `[red]…[/red]` into colours."""

import re
from collections.abc import Iterator

from errdex.model import Placeholder, Template
from errdex.model.template import as_read, tidied

_VALUE = "\ufffc"
_TAG = re.compile(
    rf"<(/?)([a-z{_VALUE}][\w=;,#{_VALUE}-]*)?>|\[(/?)([a-z#{_VALUE}][^\[\]\n]*)?\]",
)
# Between angle brackets, other names are more often XML that the message quotes.
_STYLE = re.compile(
    r"(fg|bg|options)=.*|c\d(_dark)?|b|u|info|comment|question|error|warning|debug|success|bold|dim"
    r"|black|red|green|yellow|blue|magenta|cyan|white"
)


def without_markup(template: Template) -> list[str | Placeholder]:
    """The template's pieces, less its console tags and the white space at its ends."""
    pieces = template.pieces
    if not any("</" in part.source or "[/" in part.source for part in template.parts):
        return tidied(pieces)
    atoms = [atom for piece in pieces for atom in (list(piece) if isinstance(piece, str) else [piece])]
    text = as_read(atoms, _VALUE)
    hidden = {at for tag in _console_tags(text) for at in range(*tag.span())}
    visible = [at for at, sign in enumerate(text) if at not in hidden and not sign.isspace()]
    kept = [atoms[at] for at in range(visible[0], visible[-1] + 1) if at not in hidden] if visible else []
    return tidied(kept)


def _console_tags(text: str) -> Iterator[re.Match[str]]:
    """Each closing tag with the tag that it closes. One that is never closed, as in `add <name>`, is text."""
    opened: list[re.Match[str]] = []
    for tag in _TAG.finditer(text):
        name = _name(tag)
        if not (tag[1] or tag[3]):
            opened += [tag] if name else []
            continue
        fitting = [other for other in opened if other[0][0] == tag[0][0] and name in ("", _name(other))]
        styles = [other for other in fitting if _STYLE.fullmatch(_name(other))]
        if candidates := styles if name and tag[1] else styles or fitting:
            opened.remove(candidates[-1])
            yield from (candidates[-1], tag)


def _name(tag: re.Match[str]) -> str:
    # `[link=address]` is closed by `[/link]`.
    return tag[2] or (tag[4] or "").partition("=")[0]
