"""The catalog's text as Markdown that shows as typed, under both Python-Markdown's and GitHub's rules."""

import json
import re
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from errdex.model import Placeholder
from errdex.model.template import as_read

CODE_SPAN = re.compile(r"(?<!`)(?P<ticks>`+)(?!`)(?P<span>.+?)(?<!`)(?P=ticks)(?!`)")

_ALWAYS = r"\\`*\[\]{<>|~^$\x00-\x1f\x7f\x85\u2028\u2029"
# It takes one sign and then looks around it: opening with a plain class lets the search skip ordinary text.
_MARKUP = re.compile(
    rf"""[{_ALWAYS}&_:.=+@] (?:
        (?<=[{_ALWAYS}])
      | (?<=&)(?=[\#\w])
      | (?<=_)(?:(?<![^\W_]_)|(?![^\W_]))               # inside a word it is no emphasis
      | (?<=:)(?=//|[\w+-]+:) | (?<=[wW]{{3}}\.)        # links and emoji that a renderer would make up
      | (?<=@)(?=[\w-]*\.[^\W_])                      # and mail links
      | (?<==)(?==) | (?<=\+)(?=\+)
    )""",
    re.VERBOSE,
)
# What would open a block, or be trimmed from one.
_OPENING = re.compile(r"[\s#+=!?:-]|\d+[.)](?=\s|\Z)")
# The two dialects agree on a backslash before these only. Anything else becomes a character reference.
_REPLACEMENTS = {
    "<": "&lt;",
    ">": "&gt;",
    "&": "&amp;",
    "\n": "<br/>",
    # GitHub looks for addresses after it has undone the escapes, but not across a comment.
    "@": "@<!-- -->",
    **{sign: f"\\{sign}" for sign in "*_[]{#"},
}
_NEEDS_CODE_TAG = re.compile(r"[`|\x00-\x1f\x7f\x85\u2028\u2029]|<[!?/]|&#|\A\s|[\s\\]\Z")
_URL = re.compile(r"https?://[^\s<>\"'`|\\\x00-\x1f]+")


def _escaped(sign: str) -> str:
    if sign in _REPLACEMENTS:
        return _REPLACEMENTS[sign]
    # HTML has no way to show a control character, so it gets its picture.
    if sign < " " and sign != "\t":
        return chr(0x2400 + ord(sign))
    return sign if sign in "\x7f\x85" else f"&#{ord(sign)};"


def _inside(value: str) -> str:
    return _MARKUP.sub(lambda match: _escaped(match[0]), value)


def _closed(markdown: str) -> str:
    last = markdown[-1:]
    return (
        markdown[:-1] + f"&#{ord(last)};" if last.isspace() or (last in ("#", "!") and markdown != "\\#") else markdown
    )


def _opened(markdown: str) -> str:
    opening = _OPENING.match(markdown)
    return markdown[: opening.end() - 1] + _escaped(opening[0][-1]) + markdown[opening.end() :] if opening else markdown


# An error's name and summary stand on many pages.
@lru_cache(maxsize=8192)
def text(value: str | None) -> str:
    """Text with no markup at all, fit for a cell, a heading or a paragraph."""
    return _closed(_opened(_inside(value or "")))


def page_heading(title: str) -> str:
    """Themes unescape a heading to make the page's `<title>`, but take a title from the front matter as HTML."""
    if not re.search("[<&]", title):
        return f"# {text(title)}\n"
    from html import escape

    markup = escape(title).encode("ascii", "xmlcharrefreplace").decode()
    # No blank line follows: a banner counts only in the first five.
    return f"---\ntitle: {json.dumps(markup)}\n---\n# {text(title)}"


@lru_cache(maxsize=8192, typed=True)
def code(value: object) -> str:
    content = str(value)
    # The dialects disagree on a pipe in a code span, but not on a tag.
    return f"<code>{text(content)}</code>" if not content or _NEEDS_CODE_TAG.search(content) else f"`{content}`"


def prose(value: str | None) -> str:
    """Text in which `code spans` are the only markup."""
    return _joined(spans(value)) if value and "`" in value else text(value)


def prose_template(pieces: list[str | Placeholder]) -> str:
    """Prose with its placeholders as code."""
    labels = {f"{{{piece.name}}}" for piece in pieces if isinstance(piece, Placeholder)}
    runs = ((is_code, run) for is_code, span in spans(as_read(pieces)) for run in re.split(r"(\{\w+\})", span) if run)
    return _joined([(is_code or run in labels, run) for is_code, run in runs])


def spans(value: str) -> list[tuple[bool, str]]:
    """Each stretch of the text, with whether it is code."""
    pieces = CODE_SPAN.split(value)
    del pieces[1::3]
    return [(at % 2 == 1, unpadded(piece) if at % 2 else piece) for at, piece in enumerate(pieces)]


def unpadded(span: str) -> str:
    """A code span's content: Markdown drops one space from each end where both have one."""
    return span[1:-1] if span[0] == span[-1] == " " and span.strip() else span


def template(pieces: list[str | Placeholder]) -> str:
    """A template's literal text, with its placeholders as code."""
    return _joined([(False, piece) if isinstance(piece, str) else (True, f"{{{piece.name}}}") for piece in pieces])


def _joined(pieces: list[tuple[bool, str]]) -> str:
    """Neighbours of one kind are joined first: two code spans cannot touch."""
    runs = [(is_code, "".join([piece for _, piece in run])) for is_code, run in groupby(pieces, itemgetter(0))]
    return _closed(_opened("".join([code(run) if is_code else _inside(run) for is_code, run in runs])))


def reference(value: str) -> str:
    """A `see` item: a link if it is an http(s) URL."""
    if not _URL.fullmatch(value):
        return prose(value)
    return f"[{text(value)}]({link_target(value)})"


def link_target(url: str) -> str:
    return re.sub(r"[()*\[\]{}]|(?<=/)_", lambda match: f"%{ord(match[0]):02X}", url).replace("&", "&amp;")


def fenced(content: str, language: str = "") -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", content)), default=0))
    return f"{fence}{language}\n{content.replace(chr(13), '')}\n{fence}" if content else ""
