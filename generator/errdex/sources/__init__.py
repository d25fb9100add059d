"""One pass over each of the user's files, which gives small facts. Python is parsed, never imported."""

import glob
import hashlib
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.diagnostics import Fault, Finding, Place, short_path
from errdex.model import Catalog
from errdex.model.banner import BANNER_START, opening
from errdex.sources.codes import codes_in_text
from errdex.sources.extraction import python_facts
from errdex.sources.facts import FileFacts, Query
from errdex.sources.listing import SourceFile, source_files
from errdex.sources.places import text_of
from errdex.system.collector import without_collections
from errdex.system.parallel import spread
from errdex.system.store import Store

_MANY_FILES = 40
_GENERATED = re.compile(rf"{BANNER_START}.+\. Do not edit\.")


class Sources(NamedTuple):
    files: list[FileFacts]
    # Every file that was listed, whether or not it gave facts.
    listed: list[SourceFile]
    unreadable: dict[Path, Finding]
    # About the paths that have nothing to read.
    faults: list[Fault]


def read_sources(catalog: Catalog, store: Store | None = None) -> Sources:
    query = _query(catalog)
    listed, faults = _listed(catalog)
    sources = Sources([], listed, {}, faults)
    seeks_codes = bool(query.code_pattern or query.codes)
    # Tests, vendored code and docs are read only for their use of codes and of the generated package.
    wanted = [file for file in listed if seeks_codes or (file.module and (file.is_own or query.wants_uses))]
    with without_collections():
        results = _read_all(wanted, query, store or Store(), f"facts for {catalog.path}")
    for file, result in zip(wanted, results, strict=True):
        if isinstance(result, Finding):
            sources.unreadable[file.path] = result
        elif result:
            sources.files.append(result)
    return sources


def _query(catalog: Catalog) -> Query:
    return Query(
        re.compile(catalog.code_pattern) if catalog.code_pattern else None,
        frozenset({*catalog.by_code, *catalog.all_retired}),
        frozenset(message.wording for error in catalog.errors.values() for message in error.messages),
        wants_uses=bool(catalog.uses or (catalog.outputs.python and catalog.generated)),
    )


def _listed(catalog: Catalog) -> tuple[list[SourceFile], list[Fault]]:
    files: dict[Path, SourceFile] = {}
    faults = []
    for index, root in enumerate(catalog.source_paths):
        found = [file for file in source_files(root) if file.path not in (catalog.path, *catalog.parts)]
        # Naming a folder of tests or vendored code as a path of its own takes it in.
        files |= {file.path: file for file in found if file.is_own or file.path not in files}
        if not found:
            reason = "it does not exist" if glob.escape(str(root)) == str(root) else "it matches no file"
            reason = "it has no Python or Markdown file that git does not ignore" if root.exists() else reason
            faults.append(
                Fault(errors.UnreadableSource(path=short_path(root), reason=reason), ("sources", "paths", index))
            )
    return _with_distinct_modules(list(files.values())), faults


def _with_distinct_modules(files: list[SourceFile]) -> list[SourceFile]:
    """Scripts in two folders may share a name. The later is then named with the folders above it."""
    taken: set[str] = set()
    distinct = []
    for file in files:
        module, above = file.module, list(file.path.parts[: -file.module.count(".") - 1])
        while module in taken and above:
            module = f"{above.pop()}.{module}"
        taken.update([module] if module else [])
        distinct.append(file._replace(module=module))
    return distinct


def _read_all(files: list[SourceFile], query: Query, store: Store, name: str) -> list[FileFacts | Finding | None]:
    """The store keeps each file's facts with the digest of the text that gave them."""
    last = store.load(name)
    kept: dict[SourceFile, tuple[bytes, FileFacts | Finding | None]] = last[1] if last and last[0] == query else {}
    known = {file: kept[file] for file in files if file in kept and _is_same(file, kept[file][0])}
    unknown = [file for file in files if file not in known]
    fresh = spread(lambda file: _read(file, query), unknown, is_worth_it=len(unknown) > _MANY_FILES)
    known |= zip(unknown, fresh, strict=True)
    if any(digest for digest, _ in fresh):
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
        return b"" if file.may_import_from_above(text) else _digest(text), _facts(file, text, query)
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError) as error:
        reason = getattr(error, "msg", None) or getattr(error, "strerror", None) or str(error)
        place = Place(file.path, getattr(error, "lineno", None) or 1, getattr(error, "offset", None) or 1)
        return b"", Finding.of(errors.UnreadableSource(path=short_path(file.path), reason=reason), place)


def _facts(file: SourceFile, text: str, query: Query) -> FileFacts | None:
    """None for a generated file."""
    if _GENERATED.search(opening(text)):
        return None
    if file.module:
        return python_facts(file, text, query)
    return FileFacts(file.path, "", file.is_own, codes=list(codes_in_text(query, file.path, text)))
