"""An error's `messages`, as its page lists them."""

from typing import NamedTuple

from errdex.model import ErrorClass, Message, Placeholder
from errdex.search.markup import without_markup

# Zensical refuses to index a section over 64 kB, and escaping makes a text longer.
_SECTION_BYTES = 24_000
_TAG_BYTES = 20


class ListedMessage(NamedTuple):
    """The messages of one wording, which share an anchor."""

    anchor: str
    texts: list[list[str | Placeholder]]
    hints: list[str]
    is_former: bool
    # Whether only a bug causes them, in an error that users meet otherwise.
    is_set_apart: bool


def message_sections(error: ErrorClass, *, set_apart: bool) -> list[list[ListedMessage]]:
    """One section, unless that would be too long to search."""
    sections: list[list[ListedMessage]] = []
    bytes_left = 0
    for listed in (item for item in _listed(error) if item.is_set_apart == set_apart):
        parts = [*listed.hints, *(piece for text in listed.texts for piece in text)]
        size = sum(len(str(part).encode(errors="replace")) + _TAG_BYTES for part in parts)
        if not sections or size > bytes_left:
            sections.append([])
            bytes_left = _SECTION_BYTES
        sections[-1].append(listed)
        bytes_left -= size
    return sections


def _listed(error: ErrorClass) -> list[ListedMessage]:
    by_anchor: dict[str, list[Message]] = {}
    for message in error.messages:
        by_anchor.setdefault(message.anchor, []).append(message)
    return [
        ListedMessage(
            anchor,
            texts=[list(text) for text in dict.fromkeys(tuple(without_markup(one.template)) for one in messages)],
            hints=list(dict.fromkeys(one.hint for one in messages if one.hint)),
            is_former=all(one.former for one in messages),
            is_set_apart=not error.internal and all(one.internal for one in messages),
        )
        for anchor, messages in by_anchor.items()
    ]
