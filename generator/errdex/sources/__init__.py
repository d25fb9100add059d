"""One pass over each of the user's files, which gives small facts. Python is parsed, never imported."""

import glob
import re
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.diagnostics import Fault, Finding, short_path
from errdex.model import Catalog
from errdex.sources.facts.cache import read_each
from errdex.sources.facts.records import FileFacts, Query
from errdex.sources.files.listing import SourceFile, bytes_of, is_excluded, source_files
from errdex.system.disk_cache import DiskCache
from errdex.system.garbage_collection import without_collections
from errdex.system.workers import Meanwhile

_WORD = re.compile(r"\w+")
_ABSENT_HINT = "Correct `sources.paths`, or check out what a submodule or a sparse checkout leaves out."


class Sources(NamedTuple):
    files: list[FileFacts]
    # Every file that was listed, whether or not it gave facts.
    listed: list[SourceFile]
    unreadable: dict[Path, Finding]
    # About the paths that have nothing to read, or lack a part.
    faults: list[Fault]
    # What `sources.exclude` names. These are read too, since they may hold a base, a constant or a listed message.
    excluded: set[Path]

    @property
    def is_whole(self) -> bool:
        """Only then is it known that what was not found is gone."""
        # Tests, vendored code and docs give no classes or messages.
        modules = (file for file in self.listed if file.module and file.is_own)
        return not self.faults and not any(file.absence or file.path in self.unreadable for file in modules)


def read_sources(catalog: Catalog, store: DiskCache | None = None, meanwhile: Meanwhile = None) -> Sources:
    query = _query(catalog)
    listed, faults = _listed(catalog)
    excluded = {file.path for file in listed if is_excluded(file.path, catalog.source_excludes)}
    sources = Sources([], listed, {}, faults, excluded)
    # Tests, vendored code and docs are read only for their use of codes and of the generated package.
    present = [file for file in listed if not file.absence]
    wanted = [file for file in present if query.seeks_codes or (file.module and (file.is_own or query.wants_uses))]
    with without_collections():
        results = read_each(wanted, query, store or DiskCache(), f"facts for {catalog.path}", meanwhile)
    for file, result in zip(wanted, results, strict=True):
        if isinstance(result, Finding) and file.path in excluded:
            sources.files.append(_facts_by_words(file, query))
        elif isinstance(result, Finding):
            sources.unreadable[file.path] = result
        elif result:
            sources.files.append(result)
    return sources


def _facts_by_words(file: SourceFile, query: Query) -> FileFacts:
    """A file that does not parse may give any listed message whose words it has."""
    words = set(_WORD.findall(bytes_of(file.path).decode(errors="replace").replace("\\n", " ")))
    wordings = {wording for wording in query.wordings if words.issuperset(_WORD.findall(wording))}
    return FileFacts(file.path, file.module, is_own=False, wordings=wordings)


def _query(catalog: Catalog) -> Query:
    return Query(
        re.compile(catalog.code_pattern) if catalog.code_pattern else None,
        frozenset({*catalog.by_code, *catalog.all_retired}),
        frozenset(message.wording for error in catalog.errors.values() for message in error.messages),
        wants_uses=bool(catalog.uses or (catalog.output_paths.get("python") and catalog.generated)),
        message_tables=catalog.message_tables,
    )


def _listed(catalog: Catalog) -> tuple[list[SourceFile], list[Fault]]:
    files: dict[Path, SourceFile] = {}
    faults = []
    catalog_files = {catalog.path, *catalog.parts}
    for index, root in enumerate(catalog.source_paths):
        found = [file for file in source_files(root) if file.path not in catalog_files]
        # Naming a folder of tests or vendored code as a path of its own takes it in.
        files |= {file.path: file for file in found if file.is_own or file.path not in files}
        wanted = (file for file in found if not is_excluded(file.path, catalog.source_excludes))
        absences = dict.fromkeys(file.absence for file in wanted if file.absence and file.module and file.is_own)
        path = f"part of {short_path(root)}" if found else short_path(root)
        for reason in absences if found else [_why_empty(root)]:
            problem = errors.UnreadableSource(path=path, reason=reason, hint=_ABSENT_HINT)
            faults.append(Fault(problem, ("sources", "paths", index)))
    return _with_distinct_modules(list(files.values())), faults


def _why_empty(path: Path) -> str:
    if path.exists():
        return "it has no Python or Markdown file that git does not ignore"
    return "it does not exist" if glob.escape(str(path)) == str(path) else "it matches no file"


def _with_distinct_modules(files: list[SourceFile]) -> list[SourceFile]:
    """Scripts in two folders may share a name. The later is then named with the folders above it."""
    taken: set[str] = set()
    distinct = []
    # A command is often named after the package that it runs.
    for file in sorted(files, key=lambda file: not file.path.suffix):
        module, above = file.module, list(file.path.parts[: -file.module.count(".") - 1])
        while module in taken and above:
            module = f"{above.pop()}.{module}"
        taken.update([module] if module else [])
        distinct.append(file._replace(module=module))
    return distinct
