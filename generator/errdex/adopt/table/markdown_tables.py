"""The tables of a Markdown page, as GitHub shows them."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from errdex.adopt.table.grid import Grid, limit_cells, too_deep
from errdex.reading import limits

_LIKE_A_ROW = re.compile(r"^[>\s]*\||^[^\s`]+ *\||<tr\b")
_DEEP_LINE = re.compile(rf"^(?: *+(?:>|[-*+] |\d+[.)] )){{{limits.NESTING + 1}}} *[^\s*-]", re.MULTILINE)
_TAG = re.compile(r"""<(?P<closes>/?)(?P<name>\w*)(?:[^>]*\bhref=["'](?P<href>[^"']*))?""")
# What stands for a tag in plain text. Any other that is closed only styles its text.
_TAG_TEXTS = {"br": "\n", "p": "\n", "li": "\n", "code": "`", "kbd": "`"}


def markdown_tables(text: str, skipped: list[str]) -> list[Grid]:
    # Parsing is slow, so what can be seen without it is refused first.
    limit_cells(max(map(text.count, "|\n")))
    if _DEEP_LINE.search(text):
        raise too_deep()
    # The parser drops what lies deeper than its own limit, so ours must be met first.
    tokens = MarkdownIt("commonmark", {"maxNesting": limits.NESTING + 1}).enable("table").parse(text)
    unread = dict(enumerate(text.split("\n")))
    tables: list[list[list[object]]] = []
    for index, token in enumerate(tokens):
        if token.level >= limits.NESTING and token.nesting == 1:
            raise too_deep()
        lines = range(*token.map or [0])
        if token.type == "table_open":
            tables.append([])
            del unread[lines[1]]
        elif token.type == "tr_open":
            tables[-1].append([])
            written = re.split(r"(?<!\\)\|", unread.pop(lines[0]).strip("> \t").removeprefix("|").removesuffix("|"))
        elif token.type in ("th_open", "td_open"):
            tables[-1][-1].append(_text(tokens[index + 1].children or []))
        elif token.type == "tr_close" and len(tables[-1]) > 1:
            # GitHub hides the cells that have no heading. Here they make the row too long.
            tables[-1][-1] += map(str.strip, written[len(tables[-1][0]) :])
        elif token.type == "fence" or (token.type == "html_block" and token.content.lstrip().startswith("<!--")):
            unread |= dict.fromkeys(lines, "")
    skipped += [f"line {at + 1}, outside any table: {line}" for at, line in unread.items() if _LIKE_A_ROW.search(line)]
    return [Grid(rows, list(map(str, headings))) for headings, *rows in tables]


def _text(tokens: list[Token]) -> str:
    """A cell without escapes and styles. Code and links keep their Markdown, which a catalog's texts may have."""
    tags = {
        at: tag for at, token in enumerate(tokens) if token.type == "html_inline" and (tag := _TAG.match(token.content))
    }
    # A tag that nothing closes, such as <path>, is a placeholder. A comment has no name.
    markup = {"", "br", *(tag["name"].lower() for tag in tags.values() if tag["closes"])}
    parts: list[str] = []
    address = None
    for at, token in enumerate(tokens):
        tag = tags.get(at)
        name = tag["name"].lower() if tag else None
        if target := (tag["href"] if tag and name in markup else token.attrGet("href")):
            address = target
            parts.append("[")
        elif address and (token.type == "link_close" or name == "a"):
            parts.append(f"]({address})")
            address = None
        elif name in markup:
            parts.append(_TAG_TEXTS.get(name, ""))
        elif token.type == "image":
            parts.append(f"![{token.content}]({token.attrGet('src')})")
        elif token.type == "code_inline":
            parts.append(token.markup + token.content + token.markup)
        else:
            # In an error's text, __init__ is a name more often than a bold word.
            parts.append("__" if token.markup == "__" else token.content)
    return "\n".join(filter(None, map(str.strip, "".join(parts).split("\n"))))
