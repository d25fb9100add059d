"""An error's `messages`, as its page lists them."""

from collections.abc import Iterable
from typing import NamedTuple

from errdex.model import ErrorClass, Message, Placeholder, Template
from errdex.search.markup import without_markup

# Zensical refuses to index a section over 64 kB, and escaping makes a text longer.
_SECTION_BYTES = 24_000
_TAG_BYTES = 20
# Its links.
_FRAME_BYTES = 80


class ListedMessage(NamedTuple):
    """The messages of one wording, which share an anchor."""

    anchor: str
    texts: list[list[str | Placeholder]]
    earlier_anchors: list[str]
    earlier_texts: list[list[str | Placeholder]]
    hints: list[str]
    descriptions: list[str]
    see: list[str]
    has_fix: bool
    is_former: bool

    @property
    def has_placeholder(self) -> bool:
        return any(isinstance(piece, Placeholder) for text in self.texts for piece in text)

    @property
    def size(self) -> int:
        pieces = (piece for text in (*self.texts, *self.earlier_texts) for piece in text)
        parts = [*self.hints, *self.descriptions, *self.see, *pieces]
        return _FRAME_BYTES + sum(len(str(part).encode(errors="replace")) + _TAG_BYTES for part in parts)


def message_sections(error: ErrorClass, *, set_apart: bool) -> list[list[ListedMessage]]:
    """One, unless it would be too long to search. Set apart are those that only a bug causes, unlike their error."""
    by_anchor: dict[str, list[Message]] = {}
    for message in error.messages:
        by_anchor.setdefault(message.anchor, []).append(message)
    # An anchor stands once on a page, and a current wording has the first claim to it.
    owners = {old: one for one in error.messages if one.was for old in one.earlier_anchors if old not in by_anchor}
    sections: list[list[ListedMessage]] = []
    bytes_left = 0
    for anchor, messages in by_anchor.items():
        if set_apart != (not error.internal and all(one.internal for one in messages)):
            continue
        listed = ListedMessage(
            anchor,
            texts=_distinct(one.template for one in messages),
            earlier_anchors=[old for one in messages for old in one.earlier_anchors if owners.get(old) is one],
            earlier_texts=_distinct(old for one in messages for old in one.was if Message(old).anchor != anchor),
            hints=list(dict.fromkeys(one.hint for one in messages if one.hint)),
            descriptions=list(dict.fromkeys(one.description for one in messages if one.description)),
            see=list(dict.fromkeys(address for one in messages for address in one.see)),
            has_fix=any(one.has_fix for one in messages),
            is_former=all(one.former for one in messages),
        )
        if (size := listed.size) > bytes_left:
            sections.append([])
            bytes_left = _SECTION_BYTES
        sections[-1].append(listed)
        bytes_left -= size
    return sections


def _distinct(templates: Iterable[Template]) -> list[list[str | Placeholder]]:
    return [list(text) for text in dict.fromkeys(tuple(without_markup(template)) for template in templates)]
