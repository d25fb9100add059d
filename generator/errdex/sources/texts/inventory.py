"""The exception classes and the messages that the sources hold, put together from every file's facts."""

import re
from collections.abc import Iterable, Iterator, Set
from functools import cache
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.model import Catalog, Template
from errdex.model.frameworks import framework_status
from errdex.model.message import wording_of
from errdex.model.names import UNTRACED, is_class_path
from errdex.sources import Sources
from errdex.sources.facts.code_and_status_names import StatedDetails
from errdex.sources.facts.failure_texts import FAILURE_TEXT
from errdex.sources.facts.records import ClassFact, FileFacts, Span
from errdex.sources.facts.text_pieces import LETTER
from errdex.sources.files.places import SourceText
from errdex.sources.resolution.classes import ClassHierarchy
from errdex.sources.resolution.names import PACKAGE, SourceIndex
from errdex.sources.texts.codes_and_statuses import DetailsReader
from errdex.sources.texts.internal_errors import ASSERTION, is_internal_message
from errdex.sources.texts.message_arguments import ArgumentReader
from errdex.sources.texts.message_calls import MessageCall, MessageCalls
from errdex.sources.texts.weak_texts import parts_among, telling_texts


class SourceClass(NamedTuple):
    fact: ClassFact
    file: Path
    # Resolved. `exception_bases` leaves out mixins and generics.
    bases: tuple[str | None, ...]
    exception_bases: tuple[str, ...]
    # It is an assertion.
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
    # It is a warning, or its row in the table of error calls is weak.
    is_weak: bool = False


class UnreadText(NamedTuple):
    """A raise or an error call whose text could not be read."""

    file: Path
    span: Span
    owner: str | None
    calls: tuple[str, ...] = ()


class Occurrence(NamedTuple):
    """A raise, an error call or a class, with what it states. One with several messages is a place for each."""

    file: Path
    span: Span
    owner: str | None
    calls: tuple[str, ...]
    stated: StatedDetails
    message: SourceMessage | None = None
    # Those of `stated` that it gives itself, and does not have from its class.
    code: str | None = None
    hint: str | None = None


class Inventory:
    def __init__(self, catalog: Catalog, sources: Sources, new_calls: Set[str] = frozenset()) -> None:
        """`new_calls` count as if an entry's `reported_by` listed them."""
        self.sources = sources
        self.index = SourceIndex(catalog, sources.files)
        own = [file for file in sources.files if file.is_own]
        self._hierarchy = ClassHierarchy(catalog, sources, self.index)
        self._reader = ArgumentReader(self.index, self._hierarchy, own)
        listed = {*new_calls, *(item for error in catalog.known.values() for item in error.reported_by)}
        self._calls = MessageCalls(listed, own, self.index, self._hierarchy, self._reader)
        marked = {file.path for file in sources.files if file.has_ignore_mark}
        self._ignored_lines = cache(lambda path: SourceText(path).ignored_lines if path in marked else set())
        self.is_inside = self._hierarchy.is_inside
        self.raised = self._hierarchy.raised
        found = {cls.fact.address: cls for file in own for cls in self._exception_classes(file)}
        # An entry keeps its class, whatever the comment on it says.
        classes = {
            address: cls
            for address, cls in found.items()
            if address in catalog.by_class or not self.is_ignored(cls.file, cls.fact.span.line)
        }
        self.classes = {address: cls for address, cls in classes.items() if is_class_path(address)}
        # In a file such as `sync-users.py`, which no entry's `class` can name.
        self.unnameable = [cls for address, cls in classes.items() if address not in self.classes]
        self._nameless = found.keys() - self.classes.keys()
        self.messages: list[SourceMessage] = []
        self.unread: list[UnreadText] = []
        self.places: list[Occurrence] = []
        self._pattern = catalog.code_pattern
        self._facts = DetailsReader(own, self.index, self._hierarchy)
        self.lineage = self._hierarchy.lineage
        self.definitions = [self._place_of_class(cls.file, cls.fact.span, key) for key, cls in self.classes.items()]
        for file, calls in self._calls.by_file.items():
            traced = (call for call in calls if call.fact.error_call != FAILURE_TEXT)
            messages = [*self._class_messages(file), *(item for call in traced for item in self._read_call(call, file))]
            messages = [item._replace(owner=owner) for item in messages for owner in self._owners(item.owner)]
            self.messages += {(item.span, item.owner, item.calls, item.wording): item for item in messages}.values()
            self.places += self._bare_raises(file)
        self.stated_codes = {place.stated.code for place in (*self.places, *self.definitions)} - {None}
        # A code such as `invalid` is also a word, so one that the sources state counts only where they state it.
        words = set() if catalog.code_pattern else self.stated_codes
        carried = {(place.file, place.message.span): place.code for place in self.places if place.message}
        self.messages = [
            item._replace(code=carried.get((item.file, item.span))) if item.code in words else item
            for item in self.messages
        ]
        beside_codes = (message for file in own for message in _beside_codes(file, self.index))
        self.beside_codes = [message for message in beside_codes if message.code not in words]
        self.messages += self._untraced_messages(catalog)

    def stated_by_class(self, address: str) -> StatedDetails:
        return self._with_fitting_code(self._facts.of_class(address))

    def is_ignored(self, file: Path, *lines: int) -> bool:
        return not self._ignored_lines(file).isdisjoint(lines)

    def carriers(self) -> dict[str, str | None]:
        """For each code in the sources' own Python, the class that carries it, if that can be told."""
        classes = {address: cls for address, cls in self.classes.items() if address not in self._hierarchy.mixins}
        coded = {address: cls.file for address, cls in classes.items() if cls.fact.has_code}
        ranked: dict[str, list[tuple[int, str]]] = {}
        for file in self.sources.files:
            for fact in file.codes if file.is_own and file.module else ():
                receiver = fact.receiver and self.index.resolved(fact.receiver)
                # The class that is given it; else one with a `code` beside its table; else any with a `code`.
                choices = ranked.setdefault(fact.code, [])
                choices += [(0, receiver)] if receiver and receiver in classes else []
                choices += [(1 if path == file.path else 2, address) for address, path in coded.items()]
        return {
            code: min(choices, key=lambda pair: pair[0])[1] if choices else None for code, choices in ranked.items()
        }

    def _owners(self, address: str | None) -> list[str | None]:
        return [PACKAGE + error.name for error in self._hierarchy.mixins.get(address or "", ())] or [address]

    def _with_fitting_code(self, stated: StatedDetails) -> StatedDetails:
        fits = not (self._pattern and stated.code) or re.fullmatch(self._pattern or "", stated.code or "")
        return stated if fits else stated._replace(code=None)

    def _place_of_class(self, file: Path, span: Span, address: str) -> Occurrence:
        return Occurrence(file, span, address, (), self.stated_by_class(address))

    def _place_of_call(self, call: MessageCall, file: Path) -> Occurrence:
        stated = self._with_fitting_code(self._facts.of_call(call, self._calls.signature_called(call)))
        if call.is_weak:
            # A guess is no ground for an entry of its own, and a warning has no status.
            stated = StatedDetails(hint=stated.hint)
        usual = self.stated_by_class(call.owner) if call.owner else StatedDetails()
        code, hint = (
            own if own != its else None for own, its in ((stated.code, usual.code), (stated.hint, usual.hint))
        )
        return Occurrence(file, call.fact.span, call.owner, call.calls, stated, None, code, hint)

    def _bare_raises(self, file: FileFacts) -> Iterator[Occurrence]:
        for fact in file.raises:
            owner = "" if fact.arguments else self.index.resolved(fact.address or "")
            if owner in self.classes or framework_status(owner):
                yield self._place_of_class(file.path, fact.span, owner)

    def _exception_classes(self, file: FileFacts) -> Iterator[SourceClass]:
        hierarchy = self._hierarchy
        for fact in file.classes:
            if hierarchy.defined[fact.address] is fact and (bases := hierarchy.exception_bases(fact.address)):
                yield SourceClass(fact, file.path, hierarchy.bases(fact), bases, self._is_internal_class(fact.address))

    def _is_internal_class(self, address: str) -> bool:
        lineage = self._hierarchy.lineage(address)
        bases = {base for cls in lineage for base in self._hierarchy.exception_bases(cls.address)}
        roots = bases - {cls.address for cls in lineage}
        return roots == {ASSERTION}

    def _class_messages(self, file: FileFacts) -> Iterator[SourceMessage]:
        for fact in file.classes:
            cls = self.classes.get(fact.address)
            if (cls and cls.fact is fact) or fact.address in self._hierarchy.mixins:
                for message in _messages(fact.address, None, self._reader.own_texts(fact.address), file.path):
                    if not self.is_ignored(file.path, message.span.line, message.span.last_line):
                        place = self._place_of_class(file.path, message.span, fact.address)
                        self.places.append(place._replace(message=message))
                        yield message._replace(is_internal=bool(cls and cls.is_internal))

    def _untraced_messages(self, catalog: Catalog) -> list[SourceMessage]:
        """The texts that read like a failure, less those that are a message, or part of one, somewhere else."""
        texts = [
            (wording_of(template.pieces), call, file)
            for file, calls in self._calls.by_file.items()
            for call in calls
            if call.fact.error_call == FAILURE_TEXT
            for template, _ in self._reader.texts(call.fact, 0, None)
        ]
        others = (error for error in catalog.known.values() if UNTRACED not in error.reported_by)
        listed = (message.wording for error in others for message in error.messages)
        elsewhere = [*listed, *(message.wording for message in (*self.messages, *self.beside_codes))] if texts else []
        parts = parts_among([words for words, _, _ in texts], elsewhere)
        return [item for words, call, file in texts if words not in parts for item in self._read_call(call, file)]

    def _read_call(self, call: MessageCall, file: FileFacts) -> Iterator[SourceMessage]:
        """Its messages. If it has one that cannot be read, it is added to `unread`."""
        fact, span, owner = call.fact, call.fact.span, call.owner
        if owner in self._nameless or self.is_ignored(file.path, span.line, span.last_line):
            return
        texts = [] if call.key is None else [*self._reader.texts(fact, call.key, self._calls.signature_called(call))]
        if call.is_weak and not (texts := [*telling_texts(texts)]):
            return
        place = self._place_of_call(call, file.path)
        within = (item.code for item in file.codes if span.line <= item.place.line <= span.last_line)
        code = place.code or next(within, None)
        found = _messages(owner, code, texts, file.path)
        if not found and self._calls.hides_text(call):
            self.unread.append(UnreadText(file.path, span, owner, call.calls))
        if not found and (fact.is_raised or call.calls):
            self.places.append(place)
        is_internal_class = owner in self.classes and self.classes[owner].is_internal
        for message in found:
            if message.wording != code and not self.is_ignored(file.path, message.span.line, message.span.last_line):
                is_internal = is_internal_class or is_internal_message(owner, message.wording)
                read = message._replace(calls=call.calls, is_internal=is_internal, is_weak=call.is_weak)
                self.places.append(place._replace(message=read))
                yield read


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
    return [message for message in found if LETTER.search(message.wording)]
