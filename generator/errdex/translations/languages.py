"""Matches the entries of each language to the catalog's texts."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice, product
from pathlib import Path

from errdex.model import Catalog, Message, Part, Template
from errdex.model.message import wording
from errdex.system.workers import spread
from errdex.translations.files import Entry, Reader, contents_of
from errdex.translations.placeholders import as_template, unknown_placeholders

# Each further plural multiplies the ways in which a template may read.
_MOST_READINGS = 36
# The hand-written messages, each with the name of its error, by their loose wording.
_Originals = dict[str, list[tuple[str, Message]]]


class Language:
    def __init__(self, entries: list[Entry], originals: _Originals) -> None:
        self.entries = entries
        self._originals = originals
        self._usable = [entry for entry in entries if entry.translations]

    def text(self, original: str) -> str:
        """Of a summary, or of a hint that is no template."""
        return self.forms(original)[0]

    def forms(self, msgid: str) -> tuple[str, ...]:
        """Of one of the catalog's own texts. Without a sound translation, the text itself."""
        entry = self._by_msgid.get(msgid)
        is_sound = entry and not any(unknown_placeholders(form, entry.msgids) for form in entry.translations)
        return entry.translations if entry and is_sound else (msgid,)

    def readings(self, template: Template) -> list[Template]:
        """For each plural form. Its parts keep their order, so each can be told from its original."""
        choices = product(*(self._parts(part) for part in template.parts))
        return [template._replace(parts=parts) for parts in islice(choices, _MOST_READINGS)]

    @cached_property
    def messages(self) -> dict[str, list[tuple[Message, Template]]]:
        """By error. A hand-written message's msgid is in the program, so the two are paired by their words."""
        found: dict[str, list[tuple[Message, Template]]] = {}
        for words in filter(self._by_words.__contains__, self._originals):
            for name, message in self._originals[words]:
                found.setdefault(name, []).extend((message, form) for form in _forms(message, self._by_words[words]))
        return found

    def count_missing(self, msgids: set[str], wordings: set[str]) -> int:
        translated = {wording(msgid) for pairs in self._by_words.values() for msgid, _ in pairs}
        return len(msgids - self._by_msgid.keys()) + len(wordings - translated)

    def _parts(self, part: Part) -> list[Part]:
        forms = self.forms(msgid_of(part))
        if forms == (msgid_of(part),):
            return [Part(*part[:2]), *([part.singular.part] if part.singular else [])]
        return [Part.parsed(form) for form in forms]

    @cached_property
    def _by_msgid(self) -> dict[str, Entry]:
        return {entry.msgids[0]: entry for entry in reversed(self._usable) if not entry.has_context}

    @cached_property
    def _by_words(self) -> dict[str, list[tuple[str, Entry]]]:
        found: dict[str, list[tuple[str, Entry]]] = {}
        for entry in self._usable:
            for msgid in entry.msgids:
                found.setdefault(_loose(wording(msgid)), []).append((msgid, entry))
        return found


class Languages:
    """Those of a catalog, and of all that it uses."""

    def __init__(self, catalog: Catalog) -> None:
        self._members = (catalog, *catalog.all_used)
        self.files: dict[str, list[Path]] = {}
        for member in self._members:
            for name, files in member.translation_files.items():
                self.files.setdefault(name, []).extend(files)

    def read(self, name: str) -> Language:
        return Language([entry for path in self.files[name] for entry in self._entries[path]], self._originals)

    @cached_property
    def own_texts(self) -> set[str]:
        """The msgids that the generated Python marks."""
        return {text for member in self._members for text in _own_texts(member) if text}

    @cached_property
    def wordings(self) -> set[str]:
        """Those of the hand-written messages."""
        errors = (error for member in self._members for error in member.errors.values())
        return {message.wording for error in errors for message in error.messages} - {""}

    @cached_property
    def _originals(self) -> _Originals:
        found: _Originals = {}
        for error in self._members[0].errors.values():
            for message in error.messages:
                found.setdefault(_loose(message.wording), []).append((error.name, message))
        return found

    @cached_property
    def _entries(self) -> dict[Path, list[Entry]]:
        contents = tuple(contents_of(path for paths in self.files.values() for path in paths))
        return _entries_in(contents, frozenset(self.own_texts), frozenset(map(_loose, self.wordings)) - {""})


# `check` reads each file for its findings, and again for the site.
@lru_cache(1)
def _entries_in(
    contents: tuple[tuple[Path, bytes], ...], texts: frozenset[str], wordings: frozenset[str]
) -> dict[Path, list[Entry]]:
    reader = Reader(lambda msgid: msgid in texts or _loose(wording(msgid)) in wordings)
    return {path: entries for (path, _), entries in zip(contents, spread(reader.entries, contents), strict=True)}


def _loose(words: str) -> str:
    """A file may be older than a change of case or of the marks around a message. An older release printed that."""
    return words.lower().strip(" .:!")


def _forms(message: Message, pairs: list[tuple[str, Entry]]) -> list[Template]:
    if pairs[1:]:
        pairs = [pair for pair in pairs if wording(pair[0]) == message.wording] or pairs
    forms = dict.fromkeys((form, msgid) for msgid, entry in pairs for form in entry.translations if form != msgid)
    return [as_template(form, msgid, message.template) for form, msgid in forms]


def msgid_of(part: Part) -> str:
    return part.singular.part.source if part.singular else part.source


def _own_texts(catalog: Catalog) -> Iterator[str | None]:
    for error in catalog.errors.values():
        yield from (error.summary, *(message.hint for message in error.messages))
        yield from (msgid_of(part) for template in (error.message, error.hint) if template for part in template.parts)
    yield from (reason.hint for reasons in catalog.reasons.values() for reason in reasons.codes.values())
