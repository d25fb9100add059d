"""What a hand-written `raise`, or a call that shows an error, says."""

import re
import zlib
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from errdex.model.percent_templates import IN_ANY_TEXT
from errdex.model.template import Placeholder, Template, as_read

_VALUE = re.compile(rf"\{{[^{{}}]*\}}|{IN_ANY_TEXT}|[{{}}%]")
# YAML cannot hold one, so the catalog has the replacement character in its place.
_SURROGATE = re.compile("[\ud800-\udfff]")
_ANCHOR_WORDS = 6


class Message(NamedTuple):
    # Its placeholders are only labels.
    template: Template
    hint: str | None = None
    # Only older releases said it.
    former: bool = False
    # Only a bug causes it. Unless it says so itself, it is as its error.
    internal: bool = False
    # Its earlier wordings.
    was: tuple[Template, ...] = ()
    # Markdown.
    description: str | None = None
    see: tuple[str, ...] = ()
    # False if it says its own fix.
    needs_hint: bool = True

    @property
    def has_fix(self) -> bool:
        return bool(self.hint or self.description or self.see or not self.needs_hint)

    @property
    def wording(self) -> str:
        return wording_of(self.template.pieces)

    @property
    def anchor(self) -> str:
        """It comes from the literal text alone, so it outlasts a new label and a new order."""
        return _anchor(as_read(self.template.pieces, "{}"))

    @property
    def earlier_anchors(self) -> tuple[str, ...]:
        """Those of its earlier wordings, each once, and never its own."""
        anchors = dict.fromkeys(Message(template).anchor for template in self.was)
        return tuple(anchor for anchor in anchors if anchor != self.anchor)


def wording(text: str, gap: str = " ") -> str:
    """A text less its values and its layout. It is the same whether they are written with `{}` or with `%`."""
    text = text if text.isascii() else _SURROGATE.sub("\ufffd", text)
    return " ".join((_VALUE.sub(gap, text) if "{" in text or "%" in text or "}" in text else text).split())


def wording_of(pieces: Iterable[str | Placeholder]) -> str:
    return wording(as_read(pieces, "{}"))


@cache
def _anchor(text: str) -> str:
    # Published anchors have the `d` of `%ld` in them.
    fixed = wording(text, gap=r" \g<after_length>" if "%" in text else " ")
    words = re.findall(r"[a-z0-9]{1,20}", fixed.lower())[:_ANCHOR_WORDS]
    return "-".join(["message", *words, f"{zlib.crc32(fixed.encode(errors='replace')):08x}"[:6]])
