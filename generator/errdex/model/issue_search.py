"""A search of the project's issues, for an error that has no fix."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from errdex.model.template import Placeholder

# The trackers that their address gives away, each with the query that searches closed issues too.
_TRACKERS = {
    r"https://(?:www\.)?github\.com/[\w.-]+/[\w.-]+/issues": "q=",
    r"https?://[\w.:-]+/[\w./-]+/-/issues": "state=all&search=",
    r"https://codeberg\.org/[\w.-]+/[\w.-]+/issues": "state=all&q=",
}
_MOST_WORDS = 10


def issue_search_url(issues_url: str | None, pieces: Iterable[str | Placeholder]) -> str | None:
    """The search for a text's words, less its values. None if the tracker is unknown, or the text has no words."""
    if not issues_url:
        return None
    # Trackers read quotes, colons and a leading minus as operators.
    words = [word for piece in pieces if isinstance(piece, str) for word in re.findall(r"\w+(?:[.'-]\w+)*", piece)]
    for pattern, query in _TRACKERS.items():
        if words and (issues := re.match(rf"{pattern}(?=[/?#]|\Z)", issues_url)):
            return f"{issues[0]}?{query}" + "+".join(quote(word) for word in words[:_MOST_WORDS])
    return None
