"""Gives each file's facts: from the store if its text is the same, and else from the file."""

import hashlib
import pickle
import platform
import re
from functools import partial

from errdex import errors
from errdex.diagnostics import Finding, Place, short_path
from errdex.model.banner import named_owner
from errdex.sources.facts.codes import codes_in_text, may_hold_code
from errdex.sources.facts.python_file import python_facts
from errdex.sources.facts.records import FileFacts, Query
from errdex.sources.files.listing import SourceFile
from errdex.sources.files.places import text_of
from errdex.system.disk_cache import DiskCache
from errdex.system.workers import Meanwhile, spread

# The digest of a file's text, which is empty if it could not be read, and the pickled facts.
_Entry = tuple[bytes, bytes]
_ESCAPE = re.compile(r"\\.")


def read_each(
    files: list[SourceFile], query: Query, store: DiskCache, name: str, meanwhile: Meanwhile = None
) -> list[FileFacts | Finding | None]:
    last = store.load(name)
    stored: dict[SourceFile, _Entry] = last[1] if last and last[0] == query else {}
    new = [file for file in files if file not in stored]
    entries = dict(zip(new, spread(partial(_read, query), new, meanwhile), strict=True))
    entries |= {file: _read(query, file, stored[file]) for file in files if file in stored}
    if any(entry[0] and entry is not stored.get(file) for file, entry in entries.items()):
        store.save(name, (query, entries))
    return [pickle.loads(entries[file][1]) for file in files]


def _read(query: Query, file: SourceFile, stored: _Entry | None = None) -> _Entry:
    try:
        text = text_of(file.path)
        digest = hashlib.sha256(text.encode(errors="surrogatepass")).digest()
        if stored and stored[0] == digest:
            return stored
        return digest, pickle.dumps(_facts(file, text, query))
    except (OSError, SyntaxError, ValueError, LookupError, RecursionError, MemoryError, SystemError) as error:
        place = Place(file.path, getattr(error, "lineno", None) or 1, getattr(error, "offset", None) or 1)
        return b"", pickle.dumps(Finding.of(_problem(short_path(file.path), error), place))


def _problem(path: str, error: Exception) -> errors.UnreadableSource:
    match error:
        case SyntaxError():
            reason = f"Python {platform.python_version()}, which runs errdex, cannot parse it: {error.msg}"
            hint = "If it is written for a newer Python, run errdex with that one. Otherwise mend or exclude it."
            return errors.UnreadableSource(path=path, reason=reason, hint=hint)
        # When memory runs out, the parser may raise a SystemError.
        case MemoryError() | SystemError() | RecursionError():
            reason = "it is too large or too deeply nested for the memory that Python has"
        case _:
            reason = getattr(error, "strerror", None) or str(error)
    return errors.UnreadableSource(path=path, reason=reason)


def _facts(file: SourceFile, text: str, query: Query) -> FileFacts | None:
    """None for a generated file, and for a test or a vendored file that lacks the codes which it is read for."""
    is_only_searched = not (file.is_own or query.wants_uses or query.code_pattern)
    if named_owner(text, str(file.path.parent)) or (
        is_only_searched and not may_hold_code(query, _ESCAPE.sub(" ", text))
    ):
        return None
    if file.module:
        try:
            return python_facts(file, text, query)
        except SyntaxError:
            # A test or a vendored file may be broken on purpose, and its codes can be found as a page's are.
            if file.is_own:
                raise
    return FileFacts(file.path, "", file.is_own, codes=list(codes_in_text(query, file.path, text)))
