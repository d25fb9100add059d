"""The exception classes and the messages that the sources hold, put together from every file's facts."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.model import Catalog, Template
from errdex.model.message import wording_of
from errdex.model.names import is_class_path
from errdex.sources import Sources
from errdex.sources.class_hierarchy import ClassHierarchy
from errdex.sources.error_sites import ErrorSite, ErrorSites
from errdex.sources.facts import ClassFact, FileFacts, Span
from errdex.sources.index import SourceIndex
from errdex.sources.internal_errors import INTERNAL_BASES, is_internal_message
from errdex.sources.message_arguments import ArgumentReader
from errdex.sources.source_text import SourceText

_LETTER = re.compile(r"[^\W\d_]")


class SourceClass(NamedTuple):
    fact: ClassFact
    file: Path
    # Resolved. `exception_bases` leaves out mixins and generics.
    bases: tuple[str | None, ...]
    exception_bases: tuple[str, ...]
    # Only a programmer can cause it.
    is_internal: bool = False

    def as_unnameable(self) -> errors.UnreadableSource:
        return errors.UnreadableSource(
            path=f"the class {self.fact.address}",
            reason="no import statement can spell the name of its module",
            hint="Rename the file or folder, move the class, or put `# errdex: ignore` on its line.",
        )


class SourceMessage(NamedTuple):
    # The resolved address of the class that is raised with it; None for a string that only stands beside a code.
    owner: str | None
    code: str | None
    template: Template
    wording: str
    file: Path
    span: Span
    # For an error call, which has no owner: its dotted name as written, and as resolved.
    calls: tuple[str, ...] = ()
    is_internal: bool = False


class UnreadText(NamedTuple):
    """A raise or an error call whose text could not be read."""

    file: Path
    span: Span
    owner: str | None
    calls: tuple[str, ...] = ()


class Inventory:
    def __init__(self, catalog: Catalog, sources: Sources) -> None:
        self.sources = sources
        self.index = SourceIndex(catalog, sources.files)
        own = [file for file in sources.files if file.is_own]
        self._hierarchy = ClassHierarchy(catalog, sources, self.index)
        self._reader = ArgumentReader(self.index, self._hierarchy, own)
        self._sites = ErrorSites(catalog, own, self.index, self._hierarchy, self._reader)
        self._ignored_lines = cache(lambda path: SourceText(path).ignored_lines)
        self.is_inside = self._hierarchy.is_inside
        self.raised = self._hierarchy.raised
        found = [(file, cls) for file in own for cls in self._exception_classes(file)]
        # An entry keeps its class, whatever the comment on it says.
        self._ignored_classes = {
            cls.fact.address for file, cls in found if self._is_ignored(file, cls.fact.span.line)
        } - set(catalog.by_class)
        classes = {cls.fact.address: cls for _, cls in found if cls.fact.address not in self._ignored_classes}
        self.classes = {address: cls for address, cls in classes.items() if is_class_path(address)}
        # In a file such as `sync-users.py`, which no entry's `class` can name.
        self.unnameable = [cls for address, cls in classes.items() if address not in self.classes]
        self._nameless = self._ignored_classes | (classes.keys() - self.classes.keys())
        self.messages: list[SourceMessage] = []
        self.unread: list[UnreadText] = []
        self.beside_codes = [message for file in own for message in _beside_codes(file, self.index)]
        for file, sites in [(file, self._sites.in_file(file)) for file in own]:
            messages = [*self._class_messages(file), *(item for site in sites for item in self._read_site(site, file))]
            self.messages += {(item.span, item.owner, item.calls, item.wording): item for item in messages}.values()

    def carriers(self) -> dict[str, str | None]:
        """For each code in the sources' own Python, the class that carries it, if that can be told."""
        coded = {address: cls.file for address, cls in self.classes.items() if cls.fact.has_code}
        ranked: dict[str, list[tuple[int, str]]] = {}
        for file in self.sources.files:
            for fact in file.codes if file.is_own and file.module else ():
                receiver = fact.receiver and self.index.resolved(fact.receiver)
                # The class that is given it; else one with a `code` beside its table; else any with a `code`.
                choices = ranked.setdefault(fact.code, [])
                choices += [(0, receiver)] if receiver and receiver in self.classes else []
                choices += [(1 if path == file.path else 2, address) for address, path in coded.items()]
        return {
            code: min(choices, key=lambda pair: pair[0])[1] if choices else None for code, choices in ranked.items()
        }

    def _exception_classes(self, file: FileFacts) -> Iterator[SourceClass]:
        hierarchy = self._hierarchy
        for fact in file.classes:
            if hierarchy.defined[fact.address] is fact and (bases := hierarchy.exception_bases(fact.address)):
                yield SourceClass(fact, file.path, hierarchy.bases(fact), bases, self._is_internal_class(fact.address))

    def _is_internal_class(self, address: str) -> bool:
        lineage = self._hierarchy.lineage(address)
        bases = {base for cls in lineage for base in self._hierarchy.exception_bases(cls.address)}
        roots = bases - {cls.address for cls in lineage}
        return bool(roots) and roots <= INTERNAL_BASES

    def _is_ignored(self, file: FileFacts, *lines: int) -> bool:
        return file.has_ignore_mark and not self._ignored_lines(file.path).isdisjoint(lines)

    def _class_messages(self, file: FileFacts) -> Iterator[SourceMessage]:
        for fact in file.classes:
            if (cls := self.classes.get(fact.address)) and cls.fact is fact:
                for message in _messages(fact.address, None, self._reader.own_texts(fact.address), file.path):
                    if not self._is_ignored(file, message.span.line, message.span.last_line):
                        yield message._replace(is_internal=cls.is_internal)

    def _read_site(self, site: ErrorSite, file: FileFacts) -> Iterator[SourceMessage]:
        """Its messages. If it has one that cannot be read, it is added to `unread`."""
        fact, span, owner = site.fact, site.fact.span, site.owner
        if owner in self._nameless or self._is_ignored(file, span.line, span.last_line):
            return
        code = next((item.code for item in file.codes if span.line <= item.place.line <= span.last_line), None)
        found = [] if site.key is None else _messages(owner, code, self._reader.texts(fact, site.key), file.path)
        if not found and self._sites.hides_text(site):
            self.unread.append(UnreadText(file.path, span, owner, site.calls))
        is_internal_class = owner in self.classes and self.classes[owner].is_internal
        for message in found:
            if message.wording != code and not self._is_ignored(file, message.span.line, message.span.last_line):
                is_internal = is_internal_class or is_internal_message(owner, message.wording, fact)
                yield message._replace(calls=site.calls, is_internal=is_internal)


def _beside_codes(file: FileFacts, index: SourceIndex) -> Iterator[SourceMessage]:
    for item in file.codes:
        texts = ((Template.of(index.filled(string.pieces)), string.span) for string in item.strings)
        for message in _messages(None, item.code, texts, file.path):
            if " " in message.wording.replace(item.code, "").strip("[]: "):
                yield message


def _messages(
    owner: str | None, code: str | None, texts: Iterable[tuple[Template, Span]], file: Path
) -> list[SourceMessage]:
    found = [SourceMessage(owner, code, template, wording_of(template.pieces), file, span) for template, span in texts]
    return [message for message in found if _LETTER.search(message.wording)]
