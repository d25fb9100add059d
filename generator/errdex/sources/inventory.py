"""The exception classes and the messages that the sources hold, put together from every file's facts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from errdex import errors
from errdex.model import Catalog, Reference, Template
from errdex.model.ancestry import standard_lineage
from errdex.model.message import wording_of
from errdex.model.names import is_class_path
from errdex.model.standard_library import is_standard
from errdex.sources import Sources
from errdex.sources.facts import ClassFact, RaiseFact, Signature, Span, StringValue
from errdex.sources.index import PACKAGE, SourceIndex
from errdex.sources.python_facts import MESSAGE_PARAMETERS

# A class with an unknown base is taken for an exception if its name ends like this.
ERROR_ENDINGS = ("Error", "Exception", "Warning")
# Another package's class has only its name to go by, so more endings count.
_FOREIGN_ERROR_ENDINGS = (*ERROR_ENDINGS, "Exit", "Interrupt", "Timeout", "Fault", "Abort", "NotFound")
_LIKE_A_RECORD = re.compile(r"(Model|Schema|Struct|Serializer|Message|Node|Element|Mixin)$")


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
        self._catalog = catalog
        self.sources = sources
        self.index = SourceIndex(catalog, sources.files)
        own = [file for file in sources.files if file.is_own]
        self._defined = {fact.address: (fact, file.path) for file in reversed(own) for fact in reversed(file.classes)}
        self._tops = tuple({f"{file.top}." for file in sources.listed if file.module})
        read = {file.path for file in own}
        self._is_read = {file.module: file.path in read for file in sources.listed if file.module}
        # How often each class is raised, and how many `raise` statements could not be followed.
        self.raised = Counter(self._class_of(fact.address)[0] for file in own for fact in file.raises)
        self.unknown_classes = self.unknown_texts = 0
        self._visiting: set[str] = set()
        self._exception_bases = cache(self._find_exception_bases)
        classes = {
            fact.address: SourceClass(fact, file.path, self._bases(fact), self._exception_bases(fact.address))
            for file in own
            for fact in file.classes
            if self._defined[fact.address][0] is fact and self._exception_bases(fact.address)
        }
        self.classes = {address: cls for address, cls in classes.items() if is_class_path(address)}
        # In a file such as `sync-users.py`, which no entry's `class` can name.
        self.unnameable = [cls for address, cls in classes.items() if address not in self.classes]
        self.messages: list[SourceMessage] = []
        self.unread: list[UnreadText] = []
        self.beside_codes: list[SourceMessage] = []
        for file in own:
            for cls in file.classes:
                self.messages += (
                    self._messages(cls.address, None, cls.strings, file.path) if cls.address in self.classes else ()
                )
            for fact in file.raises:
                codes = [item.code for item in file.codes if fact.span.line <= item.place.line <= fact.span.last_line]
                self.messages += self._raised_messages(fact, next(iter(codes), None), file.path)
            for item in file.codes:
                found = self._messages(None, item.code, item.strings, file.path)
                self.beside_codes += (
                    message for message in found if " " in message.wording.replace(item.code, "").strip("[]: ")
                )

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

    def is_exception(self, address: str) -> bool:
        """For another package's class, it goes by the name."""
        if address in self._defined:
            return bool(self._exception_bases(address))
        if address.startswith(PACKAGE):
            return address.removeprefix(PACKAGE) in self._catalog.by_any_name
        if self._is_foreign(address):
            return address.endswith(_FOREIGN_ERROR_ENDINGS)
        return "." in address and standard_lineage(Reference.imported(address)) is not None

    def is_inside(self, address: str) -> bool:
        """Whether the files that were read would define it, if anything does."""
        module = address
        while module and module not in self._is_read:
            module = module.rpartition(".")[0]
        return address.startswith(self._tops) and self._is_read.get(module, True)

    def _is_foreign(self, address: str) -> bool:
        return is_class_path(address) and not self.is_inside(address) and not is_standard(Reference.imported(address))

    def _bases(self, fact: ClassFact) -> tuple[str | None, ...]:
        return tuple(base and self.index.resolved(base) for base in fact.bases)

    def _find_exception_bases(self, address: str) -> tuple[str, ...]:
        if address in self._visiting:
            return ()
        self._visiting.add(address)
        bases = self._bases(self._defined[address][0])
        found = tuple(base for base in bases if base and self.is_exception(base))
        self._visiting.remove(address)
        unknown = [
            base for base in bases if base is None or (self._is_foreign(base) and not _LIKE_A_RECORD.search(base))
        ]
        if not found and unknown and (self.raised[address] or address.endswith(ERROR_ENDINGS)):
            return (unknown[0] or "builtins.Exception",)
        return found

    def _class_of(self, address: str | None) -> tuple[str | None, str]:
        """The class that a `raise` calls, and the method: its constructor, or one that makes an instance."""
        resolved = address and self.index.resolved(address)
        owner, _, method = (resolved or "").rpartition(".")
        return (owner, method) if owner in self._defined and resolved not in self._defined else (resolved, "__init__")

    def _raised_messages(self, fact: RaiseFact, code: str | None, file: Path) -> list[SourceMessage]:
        owner, method = self._class_of(fact.address)
        if not fact.arguments:
            return []
        is_foreign_class = owner and self._is_foreign(owner) and owner.rpartition(".")[2].lstrip("_")[:1].isupper()
        if (
            not owner
            or not is_class_path(owner.replace(PACKAGE, "package."))
            or not (is_foreign_class or self.is_exception(owner))
        ):
            self.unknown_classes += 1
            return []
        key = next((key for key in self._message_keys(owner, method, fact) if key in fact.arguments), None)
        found = [] if key is None else self._messages(owner, code, fact.arguments[key], file)
        builds_its_own = owner.startswith(PACKAGE) or any(cls.strings for cls in self._lineage(owner))
        self.unknown_texts += not found and not builds_its_own
        return [message for message in found if message.wording != code]

    def _message_keys(self, owner: str, method: str, fact: RaiseFact) -> list[int | str]:
        """Where the message may be among a call's arguments."""
        signature = self._signature(owner, method)
        if signature is None:
            lineage = standard_lineage(Reference.imported(owner)) or ()
            is_after_errno = Reference.builtin("OSError") in lineage and not fact.arguments.get(0)
            return [*MESSAGE_PARAMETERS, "detail", 1 if is_after_errno else 0]
        names = (*signature.positional, *signature.keyword_only)
        name = next((name for name in MESSAGE_PARAMETERS if name in names), None)
        if name is None:
            return [0, *names[:1]]
        return [name, *([signature.positional.index(name)] if name in signature.positional else [])]

    def _signature(self, owner: str, method: str) -> Signature | None:
        lineage = list(self._lineage(owner))
        for address in (owner, *(base for cls in lineage for base in self._bases(cls))):
            if address in self._defined and method in self._defined[address][0].signatures:
                return self._defined[address][0].signatures[method]
            if address and address.startswith(PACKAGE):
                error = self._catalog.by_any_name.get(address.removeprefix(PACKAGE))
                return Signature(error.constructor.by_position, ("message",)) if error and not error.plain else None
        return None

    def _lineage(self, address: str | None, depth: int = 0) -> Iterator[ClassFact]:
        """The class and its ancestors in the sources."""
        if address in self._defined and depth < 30:
            yield (fact := self._defined[address][0])
            for base in self._bases(fact):
                yield from self._lineage(base, depth + 1)

    def _messages(
        self, owner: str | None, code: str | None, strings: Iterable[StringValue], file: Path
    ) -> list[SourceMessage]:
        templates = [(Template.of(form), string.span) for string in strings for form in self.index.forms(string.pieces)]
        found = [
            SourceMessage(owner, code, template, wording_of(template.pieces), file, span)
            for template, span in templates
        ]
        return [message for message in found if re.search(r"[^\W\d_]", message.wording)]
