"""A `description` is the user's Markdown, except that raw HTML, attributes and script links show as text."""

import re
from textwrap import dedent

from errdex.targets.docs.escaping import CODE_SPAN, code, fenced, unpadded

_FENCE = re.compile(
    r"^[ \t]*(`{3,}(?=[^`\n]*$)|~{3,})[ \t]*([\w+-]*).*\n((?:.*\n)*?)(?:[ \t]*\1[`~]*[ \t]*$|\Z)",
    re.MULTILINE,
)
_LIST_ITEM = re.compile(r" *([-*+]|\d+[.)]) ")
_SAFE_TARGET = r"(?:(?:https?://|mailto:)[^\s<>\"`\\]+?|[\w./#?=%-]+)"
_INLINE = re.compile(
    rf"""
      (?P<kept> \\[\\*_\[\]{{}}#().!+-] | <https?://[^\s<>"`]+>
              | \]\({_SAFE_TARGET}(?:\ "[^"<>`]*")?\) | \]:[ ]+{_SAFE_TARGET}$ )
    | {CODE_SPAN.pattern}
    | \\?[<`{{] | (?<=\])[(:] | \](?=[(:])
    """,
    re.VERBOSE | re.MULTILINE,
)
_AS_TEXT = {"<": "&lt;", "`": "&#96;", "{": "&#123;", "]": "&#93;", "(": "&#40;", ":": "&#58;"}


def description(markdown: str | None) -> str:
    """Code is written out again in a form that every renderer takes for code, so that none of it can be HTML."""
    markdown = re.sub(r"[\x00-\x08\x0b-\x1f]", "", markdown or "") + "\n"
    blocks = []
    position = 0
    for fence in _FENCE.finditer(markdown):
        blocks += _paragraphs(markdown[position : fence.start()])
        blocks.append(fenced(dedent(fence[3]).rstrip("\n"), fence[2]))
        position = fence.end()
    return "\n\n".join([*blocks, *_paragraphs(markdown[position:])])


def _paragraphs(markdown: str) -> list[str]:
    blocks = []
    in_list = False
    for block in re.split(r"\n\s*\n(?=\S)|(?<=\S)[ \t]*\n[ \t]*\n", markdown):
        block = block.strip("\n")
        is_indented = all(line.startswith(("    ", "\t")) or not line.strip() for line in block.split("\n"))
        in_list = in_list if is_indented else bool(_LIST_ITEM.match(block))
        if block.strip():
            blocks.append(fenced(dedent(block)) if is_indented and not in_list else _inline(block))
    return blocks


def _inline(block: str) -> str:
    def replacement(match: re.Match[str]) -> str:
        return match["kept"] or (code(unpadded(match["span"])) if match["span"] else _AS_TEXT[match[0][-1]])

    # What is left of a tilde fence, as in a quotation, must not open one.
    return _INLINE.sub(replacement, block).replace("~~~", "&#126;~~")
