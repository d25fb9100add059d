"""Gives each file's facts: from the store if its text is the same, and else from the file."""

import hashlib
from contextlib import suppress

from errdex import errors
from errdex.diagnostics import Finding, Place, short_path
from errdex.model.banner import named_owner
from errdex.sources.codes import codes_in_text
from errdex.sources.facts import FileFacts, Query
from errdex.sources.file_listing import SourceFile
from errdex.sources.imports import may_import_from_above
from errdex.sources.python_facts import python_facts
from errdex.sources.source_text import text_of
from errdex.system.store import Store


def read_each(files: list[SourceFile], query: Query, store: Store, name: str) -> list[FileFacts | Finding | None]:
    """The store keeps each file's facts with the digest of the text that gave them."""
    last = store.load(name)
    kept: dict[SourceFile, tuple[bytes, FileFacts | Finding | None]] = last[1] if last and last[0] == query else {}
    known = {file: kept[file] for file in files if file in kept and _is_same(file, kept[file][0])}
    fresh = {file: _read(file, query) for file in files if file not in known}
    known |= fresh
    if any(digest for digest, _ in fresh.values()):
        store.save(name, (query, known))
    return [known[file][1] for file in files]


def _is_same(file: SourceFile, digest: bytes) -> bool:
    with suppress(OSError, SyntaxError, ValueError):
        return _digest(text_of(file.path)) == digest
    return False


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()


def _read(file: SourceFile, query: Query) -> tuple[bytes, FileFacts | Finding | None]:
    """The digest is empty where the result depends on more than the text."""
    try:
        text = text_of(file.path)
        digest = b"" if may_import_from_above(text, file.path, file.module) else _digest(text)
        return digest, _facts(file, text, query)
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError) as error:
        reason = getattr(error, "msg", None) or getattr(error, "strerror", None) or str(error)
        place = Place(file.path, getattr(error, "lineno", None) or 1, getattr(error, "offset", None) or 1)
        return b"", Finding.of(errors.UnreadableSource(path=short_path(file.path), reason=reason), place)


def _facts(file: SourceFile, text: str, query: Query) -> FileFacts | None:
    """None for a generated file."""
    if named_owner(text, str(file.path.parent)):
        return None
    if file.module:
        return python_facts(file, text, query)
    return FileFacts(file.path, "", file.is_own, codes=list(codes_in_text(query, file.path, text)))
