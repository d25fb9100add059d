"""The exception classes and the messages that the sources hold, put together from every file's facts."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from errdex import errors
from errdex.model import Catalog, Template
from errdex.model.frameworks import framework_status
from errdex.model.message import wording_of
from errdex.model.names import UNTRACED, is_class_path
from errdex.sources import Sources
from errdex.sources.facts.code_and_status_names import StatedDetails
from errdex.sources.facts.records import ClassFact, FileFacts, Span
from errdex.sources.facts.text_pieces import LETTER
from errdex.sources.files.places import SourceText
from errdex.sources.resolution.classes import ASSERTION, ClassHierarchy
from errdex.sources.resolution.names import PACKAGE, SourceIndex
from errdex.sources.texts.codes_and_statuses import DetailsReader
from errdex.sources.texts.message_arguments import ArgumentReader
from errdex.sources.texts.message_calls import MessageCall, MessageCalls, endings
from errdex.sources.texts.weak_texts import parts_among, telling_texts

# Any other error may be the fault of a user, or of a library's caller.
_ADMITS_A_BUG = re.compile(
    r"\bshould (never|not ever) (happen|get here)|(^|\bthis )(should|can) ?(not|never|n't|'t) (happen|be reached)\b"
    r"|^unreachable( code| state)?\W*$|\bthis is a bug|^bug:|\breport (this |it )?as a bug",
    re.IGNORECASE,
)
# As in "If you think this is a bug".
_DOUBTS = re.compile(r"\b(if|unless|whether|otherwise|or)\b", re.IGNORECASE)


@dataclass(eq=False, slots=True)
class Occurrence:
    """A raise, an error call, a class or a string beside a code. One with several messages occurs once for each."""

    file: Path
    span: Span
    # Where its message is spelled. Without one, the same as `span`.
    text_span: Span
    # The resolved address of its class.
    owner: str | None
    # For an error call, which has no owner: its dotted name as written, and as resolved.
    calls: tuple[str, ...] = ()
    stated: StatedDetails = StatedDetails()  # noqa: RUF009
    # Those of `stated` that it gives itself, and does not have from its class.
    code: str | None = None
    hint: str | None = None
    # Its own code, or else one that stands on its lines.
    nearest_code: str | None = None
    # Empty if it has no message.
    template: Template = Template(())  # noqa: RUF009
    wording: str = ""
    is_internal: bool = False
    # It is a warning, or its row in the table of error calls is weak.
    is_weak: bool = False

    def with_texts(self, texts: Iterable[tuple[Template, Span]]) -> list["Occurrence"]:
        found = ((template, wording_of(template.pieces), span) for template, span in texts)
        return [
            replace(self, template=template, wording=wording, text_span=span)
            for template, wording, span in found
            if LETTER.search(wording)
        ]


class Inventory:
    def __init__(self, catalog: Catalog, sources: Sources, new_calls: Set[str] = frozenset()) -> None:
        """`new_calls` count as if an entry's `reported_by` listed them."""
        self.sources = sources
        self.index = SourceIndex(catalog, sources.files)
        self.hierarchy = hierarchy = ClassHierarchy(catalog, sources, self.index)
        own = [file for file in sources.files if file.is_own]
        self._reader = ArgumentReader(self.index, hierarchy, own)
        listed = {*new_calls, *(item for error in catalog.known.values() for item in error.reported_by)}
        self._calls = MessageCalls(listed, own, self.index, hierarchy, self._reader)
        self.details = DetailsReader(own, self.index, hierarchy, catalog.code_pattern)
        marked = {file.path for file in sources.files if file.has_ignore_mark}
        self._ignored_lines = cache(lambda path: SourceText(path).ignored_lines if path in marked else set())

        found = [cls for address, cls in reversed(hierarchy.defined.items()) if hierarchy.exception_bases(address)]
        # An entry keeps its class, whatever the comment on it says.
        kept = [cls for cls in found if cls.address in catalog.by_class or not self.is_ignored(cls.file, cls.span.line)]
        self.classes = {cls.address: cls for cls in kept if is_class_path(cls.address)}
        # In a file such as `sync-users.py`, which no entry's `class` can name.
        self.unnameable = [cls for cls in kept if cls.address not in self.classes]
        self._nameless = {cls.address for cls in found} - self.classes.keys()
        self.definitions = [self._place_of_class(cls.file, cls.span, cls.address) for cls in self.classes.values()]

        # The raises and error calls whose text could not be read.
        self.unread: list[Occurrence] = []
        self.places = [place for file in own for place in self._places_in(file)]
        self.stated_codes = {place.stated.code for place in (*self.places, *self.definitions)} - {None}
        # A code such as `invalid` is also a word, so one that the sources state counts only where they state it.
        words = set() if catalog.code_pattern else self.stated_codes
        for place in self.places:
            place.nearest_code = place.code if place.nearest_code in words else place.nearest_code
        self.beside_codes = [
            item for file in own for item in self._beside_codes(file) if item.nearest_code not in words
        ]
        self.places += self._untraced_messages(catalog)
        self.messages = [place for place in self.places if place.wording]

    def is_ignored(self, file: Path, *lines: int) -> bool:
        return not self._ignored_lines(file).isdisjoint(lines)

    def _places_in(self, file: FileFacts) -> Iterator[Occurrence]:
        traced = (call for call in self._calls.by_file[file] if call.calls != (UNTRACED,))
        for place in (*self._class_messages(file), *(item for call in traced for item in self._read_call(call, file))):
            if place.wording and (users := self.hierarchy.mixins.get(place.owner or "")):
                yield from (replace(place, owner=PACKAGE + error.name) for error in users)
            else:
                yield place
        for fact in file.raises:
            owner = "" if fact.arguments else self.index.resolved(fact.address or "")
            if owner in self.classes or framework_status(owner):
                yield self._place_of_class(file.path, fact.span, owner)

    def _place_of_class(self, file: Path, span: Span, address: str) -> Occurrence:
        return Occurrence(file, span, span, address, stated=self.details.of_class(address))

    def _place_of_call(self, call: MessageCall, file: FileFacts) -> Occurrence:
        stated, span = self.details.of_call(call, self._calls.signature_called(call)), call.fact.span
        if call.is_weak:
            # A guess is no ground for an entry of its own, and a warning has no status.
            stated = StatedDetails(hint=stated.hint)
        usual = self.details.of_class(call.owner) if call.owner else StatedDetails()
        code = stated.code if stated.code != usual.code else None
        hint = stated.hint if stated.hint != usual.hint else None
        first = bisect_left(file.codes, span.line, key=lambda fact: fact.place.line)
        within = next((fact.code for fact in file.codes[first : first + 1] if fact.place.line <= span.last_line), None)
        return Occurrence(file.path, span, span, call.owner, call.calls, stated, code, hint, code or within)

    def _class_messages(self, file: FileFacts) -> Iterator[Occurrence]:
        for cls in file.classes:
            if self.classes.get(cls.address) is cls or cls.address in self.hierarchy.mixins:
                for template, span in self._reader.own_texts(cls.address):
                    place = self._place_of_class(file.path, span, cls.address)
                    place.is_internal = self.hierarchy.is_assertion(cls.address)
                    if not self.is_ignored(file.path, span.line, span.last_line):
                        yield from place.with_texts([(template, span)])

    def _read_call(self, call: MessageCall, file: FileFacts) -> Iterator[Occurrence]:
        """If it has a text that cannot be read, it is also added to `unread`."""
        fact, span, owner = call.fact, call.fact.span, call.owner
        if owner in self._nameless or self.is_ignored(file.path, span.line, span.last_line):
            return
        texts = [] if call.key is None else [*self._reader.texts(fact, call.key, self._calls.signature_called(call))]
        if call.is_weak and not (texts := [*telling_texts(texts)]):
            return
        place = self._place_of_call(call, file)
        messages = place.with_texts(texts)
        if not messages and (fact.is_raised or call.calls):
            self.unread += [place] if self._calls.hides_text(call) else []
            yield place
        is_assertion = owner == ASSERTION or (owner in self.classes and self.hierarchy.is_assertion(owner))
        for message in messages:
            text, span = message.wording, message.text_span
            message.is_internal = is_assertion or bool(_ADMITS_A_BUG.search(text) and not _DOUBTS.search(text))
            message.is_weak = call.is_weak
            if text != place.nearest_code and not self.is_ignored(file.path, span.line, span.last_line):
                yield message

    def _untraced_messages(self, catalog: Catalog) -> list[Occurrence]:
        """The texts that read like a failure, less those that are a message, or part of one, somewhere else."""
        texts = [
            (wording_of(self.index.filled(string.pieces)), call, file)
            for file, calls in self._calls.by_file.items()
            for call in calls
            if call.calls == (UNTRACED,)
            for string in call.fact.arguments[0].strings
        ]
        others = (error for error in catalog.known.values() if {*endings(UNTRACED)}.isdisjoint(error.reported_by))
        listed = (message.wording for error in others for message in error.messages)
        elsewhere = [*listed, *(place.wording for place in (*self.places, *self.beside_codes))]
        parts = parts_among([words for words, _, _ in texts], elsewhere)
        return [item for words, call, file in texts if words not in parts for item in self._read_call(call, file)]

    def _beside_codes(self, file: FileFacts) -> Iterator[Occurrence]:
        for fact in file.codes:
            for pieces, span in fact.strings:
                place = Occurrence(file.path, span, span, None, nearest_code=fact.code)
                for message in place.with_texts([(Template.of(self.index.filled(pieces)), span)]):
                    if " " in message.wording.replace(fact.code, "").strip("[]: "):
                        yield message


def unnameable_class(cls: ClassFact) -> errors.UnreadableSource:
    return errors.UnreadableSource(
        path=f"the class {cls.address}",
        reason="no import statement can spell the name of its module",
        hint="Rename the file or folder, move the class, or put `# errdex: ignore` on its line.",
    )
