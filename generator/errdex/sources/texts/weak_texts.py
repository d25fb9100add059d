"""Of the texts that a print, a warning or a table has, keeps those that say something of their own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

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
    having = defaultdict(list)
    for words in map(_WORD.findall, set(wholes)):
        whole = " ".join(words)
        for word in set(words):
            having[word].append(whole)
    found = set()
    for text in texts:
        words = _WORD.findall(text)
        candidates = min((having[word] for word in words), key=len, default=[])
        found.update([text] if any(" ".join(words) in whole for whole in candidates) else [])
    return found
