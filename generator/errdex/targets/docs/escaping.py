"""The catalog's text as Markdown that shows as typed, under both Python-Markdown's and GitHub's rules."""

import re
from itertools import groupby

from errdex.model import Template

CODE_SPAN = re.compile(r"(?<!`)(?P<ticks>`+)(?!`)(?P<span>.+?)(?<!`)(?P=ticks)(?!`)")

_MARKUP = re.compile(
    r"""
      [\\`*\[\]{<>|~^$\x00-\x1f\x7f\x85\u2028\u2029]
    | &(?=[\#\w])
    | (?<![^\W_])_ | _(?![^\W_])      # inside a word it is no emphasis
    | :(?=//|[\w+-]+:) | (?<=www)\.   # links and emoji that a renderer would make up
    | =(?==) | \+(?=\+)
    | \A[\s\#+=!?:-] | [\s\#!]\Z | (?<=\d)[.)](?=\s|\Z)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"\d+")
# The two dialects agree on a backslash before these only. Anything else becomes a character reference.
_REPLACEMENTS = {
    "<": "&lt;",
    ">": "&gt;",
    "&": "&amp;",
    "\n": "<br>",
    **{sign: f"\\{sign}" for sign in "*_[]{#"},
}
_NEEDS_CODE_TAG = re.compile(r"[`|\x00-\x1f\x7f\x85\u2028\u2029]|<[!?/]|&#|\A\s|[\s\\]\Z")
_URL = re.compile(r"https?://[^\s<>\"'`|\\\x00-\x1f]+")


def _replacement(match: re.Match[str]) -> str:
    sign = match[0]
    if (
        sign in ".)"
        and match.string[match.start() - 1].isdigit()
        and not _LIST_NUMBER.fullmatch(match.string, 0, match.start())
    ):
        return sign
    if sign in _REPLACEMENTS:
        return _REPLACEMENTS[sign]
    # HTML has no way to show a control character, so it gets its picture.
    if sign < " " and sign != "\t":
        return chr(0x2400 + ord(sign))
    return sign if sign in "\x7f\x85" else f"&#{ord(sign)};"


def text(value: object) -> str:
    """Text with no markup at all, fit for a cell, a heading or a paragraph."""
    return _MARKUP.sub(_replacement, str(value))


def code(value: object) -> str:
    content = str(value)
    # The dialects disagree on a pipe in a code span, but not on a tag.
    return f"<code>{text(content)}</code>" if not content or _NEEDS_CODE_TAG.search(content) else f"`{content}`"


def prose(value: str | None) -> str:
    """Text in which `code spans` are the only markup."""
    if not value or "`" not in value:
        return text(value or "")
    pieces = CODE_SPAN.split(value)
    del pieces[1::3]
    return _joined([(at % 2 == 1, unpadded(piece) if at % 2 else piece) for at, piece in enumerate(pieces)])


def unpadded(span: str) -> str:
    """A code span's content: Markdown drops one space from each end where both have one."""
    return span[1:-1] if span[0] == span[-1] == " " and span.strip() else span


def template(value: Template) -> str:
    """A template's literal text, with its placeholders as code."""
    return _joined(
        [
            (False, piece) if isinstance(piece, str) else (True, f"{{{piece.name}{piece.suffix}}}")
            for piece in value.pieces
        ]
    )


def _joined(pieces: list[tuple[bool, str]]) -> str:
    runs = [(is_code, "".join(piece for _, piece in run)) for is_code, run in groupby(pieces, key=lambda pair: pair[0])]
    # A space needs no protection beside a code span, and the source reads better without it.
    last = len(runs) - 1
    markdown = []
    for at, (is_code, content) in enumerate(runs):
        escaped = code(content) if is_code else text(content)
        if not is_code and at > 0 and escaped.startswith("&#32;"):
            escaped = " " + escaped.removeprefix("&#32;")
        if not is_code and at < last and escaped.endswith("&#32;") and (at > 0 or escaped != "&#32;"):
            escaped = escaped.removesuffix("&#32;") + " "
        markdown.append(escaped)
    return "".join(markdown)


def reference(value: str) -> str:
    """A `see` item: a link if it is an http(s) URL."""
    if not _URL.fullmatch(value):
        return prose(value)
    target = re.sub(r"[()*\[\]{}]|(?<=/)_", lambda match: f"%{ord(match[0]):02X}", value).replace("&", "&amp;")
    return f"[{text(value)}]({target})"


def fenced(content: str, language: str = "") -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", content)), default=0))
    return f"{fence}{language}\n{content.replace(chr(13), '')}\n{fence}"
