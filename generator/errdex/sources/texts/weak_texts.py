"""Of the texts that a print, a warning or a table has, keeps those that say something of their own."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from errdex.model import Template
from errdex.sources.facts.error_calls import is_prose
from errdex.sources.facts.prints import MARKUP
from errdex.sources.facts.records import Span
from errdex.sources.facts.text_pieces import LETTER, written_text

# With a value after it, one of these would fit any error.
_LABEL = re.compile(r"^[\W\d]*((\w+: )?(error|fatal|warn(ing)?|exception|failed|note|hint)\b)?\W*", re.IGNORECASE)
_WORD = re.compile(r"\w+")


def telling_texts(texts: Iterable[tuple[Template, Span]]) -> Iterator[tuple[Template, Span]]:
    for template, span in texts:
        pieces = [MARKUP.sub("", piece) if isinstance(piece, str) else piece for piece in template.pieces]
        words = _LABEL.sub("", written_text(pieces)).strip(" \n:")
        if LETTER.search(words) and is_prose(words):
            yield template if pieces == template.pieces else Template.of(pieces), span


def parts_among(texts: list[str], wholes: list[str]) -> set[str]:
    """The texts whose words one of the wholes has, in a row."""
    by_ending: dict[tuple[str, ...], list[tuple[str, str]]] = {}
    for text in texts:
        words = _WORD.findall(text)
        by_ending.setdefault(tuple(words[-2:]), []).append((text, " ".join(words)))
    found = set()
    for words in map(_WORD.findall, set(wholes)):
        for ending in by_ending.keys() & {*pairwise(words), *zip(words)}:
            found |= {text for text, joined in by_ending[ending] if joined in " ".join(words)}
    return found
