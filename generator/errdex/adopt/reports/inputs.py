"""Reads a file of reports in bounded memory: as the lines of a log, or as a list of issues."""

import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from errdex import errors
from errdex.diagnostics import short_path
from errdex.system.file_errors import accessing

_BLOCK = 1 << 20
# GitHub allows a sixteenth of this for an issue's body.
_LONGEST_ISSUE = 16 * _BLOCK
_BETWEEN_ISSUES = re.compile(r"[\s,\[\]]*")
_NOT_TEXT = re.compile("[\0-\x08\ufffd]")


@contextmanager
def text_blocks(path: Path) -> Iterator[Iterator[str]]:
    """The path `-` is standard input. Whatever fails while the blocks are read names the file."""
    with accessing("read", path), ExitStack() as files:
        stream: Any = sys.stdin.buffer if str(path) == "-" else files.enter_context(path.open("rb"))
        stream = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
        try:
            stream = gzip.GzipFile(fileobj=stream) if stream.peek(2).startswith(b"\x1f\x8b") else stream
            # PowerShell redirects output as UTF-16.
            encoding = "utf-16" if stream.peek(2).startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
            yield iter(partial(io.TextIOWrapper(stream, encoding, errors="replace").read, _BLOCK), "")
        except (EOFError, ValueError, RecursionError, gzip.BadGzipFile, zlib.error) as failure:
            hint = "`--from` takes a text log, JSON Lines, a whole `.gz` file of either, or a JSON list of issues."
            raise errors.FileAccessError(action="read", path=short_path(path), reason=str(failure), hint=hint) from None


def is_list_of_issues(start: str) -> bool:
    """Raises `ValueError` for what is no text. A log may hold a few stray bytes."""
    sample = start[:10_000]
    if len(_NOT_TEXT.findall(sample)) > len(sample) / 5:
        raise ValueError("it is not text")
    return bool(re.match(r'\s*\[\s*(\{\s*"|\]\s*$)', start))


def lines_in(blocks: Iterable[str]) -> Iterator[list[str]]:
    """Those of each block. Of a line that is longer than a block, only the start is kept."""
    unfinished = ""
    for block in blocks:
        lines = block.split("\n")
        lines[0] = (unfinished + lines[0])[:_BLOCK]
        unfinished = lines.pop()
        yield lines
    yield [unfinished]


def issues_in(blocks: Iterable[str]) -> Iterator[tuple[str, str | None]]:
    """The text and the address of each. Several lists may follow each other, as the pages of an API do."""
    decode, rest = json.JSONDecoder().raw_decode, ""
    for block in blocks:
        text, position = rest + block, 0
        while (position := _BETWEEN_ISSUES.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            try:
                item, position = decode(text, position)
            except json.JSONDecodeError:
                break
            yield _issue(item)
        if len(rest := text[position:]) > _LONGEST_ISSUE:
            break
    if rest:
        raise ValueError("its list of issues is cut short, or is not valid JSON")


def _issue(item: Any) -> tuple[str, str | None]:
    if not isinstance(item, dict) or item.keys().isdisjoint(("title", "body", "description")):
        raise ValueError("an item of its list has no title and no body")
    comments = item["comments"] if isinstance(item.get("comments"), list) else []
    texts = [item.get(key) for key in ("title", "body", "description")]
    texts += [comment.get("body") for comment in comments if isinstance(comment, dict)]
    # In GitHub's and GitLab's APIs, `url` is the API's own address.
    address = item.get("html_url") or item.get("web_url") or item.get("url")
    return "\n\n".join(text for text in texts if isinstance(text, str)), address and str(address)
