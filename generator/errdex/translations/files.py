"""Reads `.po` and `.mo` files. Most of their entries are no errors, so Babel is given only those that may be."""

import io
import re
import struct
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.diagnostics import short_path
from errdex.system.file_errors import accessing

_MSGID = re.compile(rb'\nmsgid(?:_plural)?[ \t]+(".*(?:\n".*)*)')
_HEADER = b'\nmsgid ""\nmsgstr'
# Babel is slow over these, and refuses a date that gettext takes.
_NEEDLESS_HEADER = re.compile(rb'^"(?!Content-Type|Plural-Forms)[a-z][\w-]+: .*\\n"$', re.MULTILINE | re.IGNORECASE)
_NEEDLESS_COMMENT = re.compile(rb"\n#(?:[ :.]|,(?!.*fuzzy)).*")


class Entry(NamedTuple):
    # Two for a plural.
    msgids: tuple[str, ...]
    # One for each plural form. None at all if it is fuzzy, or if one is missing.
    translations: tuple[str, ...]
    has_context: bool
    path: Path
    # 1 in a `.mo` file.
    line: int


def contents_of(paths: Iterable[Path]) -> Iterator[tuple[Path, bytes]]:
    for path in paths:
        with accessing("read", path):
            yield path, path.read_bytes()


class Reader:
    def __init__(self, is_wanted: Callable[[str], bool]) -> None:
        # Every language has the same msgids.
        self._is_wanted = cache(is_wanted)
        self._may_be_wanted = cache(self._may_be_wanted_as_typed)

    def entries(self, file: tuple[Path, bytes]) -> list[Entry]:
        path, content = file
        content, lines = self._excerpt(content) if path.suffix == ".po" else (content, [1])
        return [
            entry._replace(line=lines[entry.line - 1])
            for entry in (_parsed(path, content) if lines else ())
            if any(map(self._is_wanted, entry.msgids))
        ]

    def _excerpt(self, content: bytes) -> tuple[bytes, list[int]]:
        """The header and each paragraph that has a wanted msgid, and the number that each of their lines had."""
        text = b"\n\n" + content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n") + b"\n\n"
        starts = [found.start() for found in _MSGID.finditer(text) if self._may_be_wanted(found[1])]
        paragraphs, numbers, end, line = [], list[int](), 0, -1
        for position in starts if any(not text.startswith(_HEADER, at) for at in starts) else ():
            if position >= end:
                start = text.rfind(b"\n\n", 0, position + 1) + 2
                line += text.count(b"\n", end, start)
                end = text.find(b"\n\n", position) + 1
                is_header = text.startswith(_HEADER, position)
                paragraphs.append(_NEEDLESS_HEADER.sub(b"", text[start:end]) if is_header else text[start:end])
                numbers += range(line, line := line + paragraphs[-1].count(b"\n"))
        return _NEEDLESS_COMMENT.sub(b"\n", b"".join(paragraphs)), numbers

    def _may_be_wanted_as_typed(self, quoted: bytes) -> bool:
        """Only Babel knows the file's encoding."""
        from babel.messages.pofile import unescape

        if not quoted.isascii():
            return True
        msgid = "".join(unescape(line.strip()) for line in quoted.decode().split("\n"))
        return not msgid or self._is_wanted(msgid)


def _parsed(path: Path, content: bytes) -> list[Entry]:
    from babel.messages import mofile, pofile

    try:
        # Babel prints a warning for each line that it skips.
        with redirect_stdout(io.StringIO()):
            file = io.BytesIO(content)
            messages = pofile.read_po(file) if path.suffix == ".po" else mofile.read_mo(file)
    except (OSError, ValueError, LookupError, struct.error) as failure:
        hint = "Check it with `msgfmt`, or compile it again."
        raise errors.FileAccessError(action="read", path=short_path(path), reason=str(failure), hint=hint) from None
    found = []
    for message in islice(messages, 1, None):
        strings = _all(message.string)
        usable = strings if all(strings) and not message.fuzzy else ()
        found.append(Entry(_all(message.id), usable, bool(message.context), path, message.lineno or 1))
    return found


def _all(forms: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (forms,) if isinstance(forms, str) else tuple(forms or ())
