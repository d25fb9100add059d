"""The classes of all files together: which are exceptions, and what each inherits."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from errdex.model import Catalog, ErrorClass, Kind, Reference
from errdex.model.frameworks import is_framework_error
from errdex.model.names import is_class_path
from errdex.model.standard_library import is_standard, standard_lineage
from errdex.sources import Sources
from errdex.sources.facts.error_calls import ERROR_ENDINGS, FOREIGN_ERROR_ENDINGS, ArgumentKey, error_call
from errdex.sources.facts.records import ClassFact, Signature
from errdex.sources.resolution.names import PACKAGE, SourceIndex

ASSERTION = "builtins.AssertionError"
_LIKE_A_RECORD = re.compile(r"(Model|Schema|Struct|Serializer|Message|Node|Element|Mixin)$")


class ClassHierarchy:
    def __init__(self, catalog: Catalog, sources: Sources, index: SourceIndex) -> None:
        self._catalog = catalog
        self._index = index
        own = [file for file in sources.files if file.is_own]
        self.defined = {fact.address: fact for file in reversed(own) for fact in reversed(file.classes)}
        # The errors that each mixin gives its methods to. Its texts are theirs.
        self.mixins: dict[str, list[ErrorClass]] = {}
        for error in catalog.errors.values():
            if error.mixin and (address := index.resolved(error.mixin)) in self.defined:
                self.mixins.setdefault(address, []).append(error)
        self._tops = tuple({f"{file.top}." for file in sources.listed if file.module})
        read = {file.path for file in own}
        self._is_read = {file.module: file.path in read for file in sources.listed if file.module}
        # How often each class is raised.
        self.raised = Counter(self._class_of(fact.address) for file in own for fact in file.raises)
        self._visiting: set[str] = set()
        self.exception_bases = cache(self._exception_bases)
        self.is_exception = cache(lambda address: address in self.mixins or self._is_exception(address))
        self.is_foreign = cache(self._is_foreign)
        self.lineage = cache(lambda address: tuple(self._lineage(address, 0)))

    def bases(self, fact: ClassFact) -> tuple[str | None, ...]:
        return tuple(base and self._index.resolved(base) for base in fact.bases)

    def all_bases(self, address: str) -> list[str]:
        """Those of the class and of its ancestors in the sources."""
        return [base for cls in self.lineage(address) for base in self.bases(cls) if base]

    def message_keys(self, address: str) -> tuple[ArgumentKey, ...]:
        """Where the table of error calls says that the class, or a base of it, takes its message."""
        rows = (error_call(item.rpartition(".")[2], item) for item in (address, *self.all_bases(address)))
        return next((row.message for row in rows if row), ())

    def is_assertion(self, address: str) -> bool:
        lineage = {cls.address for cls in self.lineage(address)}
        return {base for cls in lineage for base in self.exception_bases(cls)} - lineage == {ASSERTION}

    def is_inside(self, address: str) -> bool:
        """Whether the files that were read would define it, if anything does."""
        module = address
        while module and module not in self._is_read:
            module = module.rpartition(".")[0]
        return address.startswith(self._tops) and self._is_read.get(module, True)

    def _is_foreign(self, address: str) -> bool:
        return not self.is_inside(address) and is_class_path(address) and not is_standard(Reference.imported(address))

    def signature(self, address: str, method: str) -> tuple[str, Signature] | None:
        """That of the method that the class has or inherits, after the address of the class that defines it."""
        fields: tuple[str, ...] = ()
        for cls in self.lineage(address):
            if method in cls.signatures and not fields:
                return cls.address, cls.signatures[method]
            if method == "__init__" and "<fields>" in cls.signatures:
                fields = (*cls.signatures["<fields>"].positional, *fields)
        if fields:
            return address, Signature(tuple(dict.fromkeys(fields)), fields)
        for base in (address, *self.all_bases(address)):
            if base.startswith(PACKAGE):
                error = self._catalog.by_any_name.get(base.removeprefix(PACKAGE))
                if error and not error.plain:
                    return base, Signature(error.constructor.by_position, (*error.constructor.by_position, "message"))
        return None

    def _is_exception(self, address: str) -> bool:
        """For another package's class, it goes by the name."""
        if address in self.defined:
            return bool(self.exception_bases(address))
        if address.startswith(PACKAGE):
            return address.removeprefix(PACKAGE) in self._catalog.by_any_name
        if self.is_foreign(address):
            return address.endswith(FOREIGN_ERROR_ENDINGS) or is_framework_error(address)
        return "." in address and standard_lineage(Reference.imported(address)) is not None

    def _exception_bases(self, address: str) -> tuple[str, ...]:
        if address in self._visiting:
            return ()
        self._visiting.add(address)
        bases = self.bases(self.defined[address])
        found = tuple(base for base in bases if base and self._is_exception(base))
        self._visiting.remove(address)
        unknown = [
            base for base in bases if base is None or (self.is_foreign(base) and not _LIKE_A_RECORD.search(base))
        ]
        if not found and unknown and (self.raised[address] or address.endswith(ERROR_ENDINGS)):
            return (unknown[0] or "builtins.Exception",)
        return found

    def _class_of(self, address: str | None) -> str | None:
        """The class that a `raise` calls, itself or through a method that makes an instance."""
        resolved = address and self._index.resolved(address)
        owner = (resolved or "").rpartition(".")[0]
        return owner if owner in self.defined and resolved not in self.defined else resolved

    def _lineage(self, address: str | None, depth: int) -> Iterator[ClassFact]:
        """The class and its ancestors in the sources. A plain error has its mixin for a body."""
        if address in self.defined and depth < 30:
            yield (fact := self.defined[address])
            for base in self.successors(fact):
                yield from self._lineage(base, depth + 1)
        elif address and address.startswith(PACKAGE) and depth < 30:
            error = self._catalog.by_any_name.get(address.removeprefix(PACKAGE))
            if error and error.plain:
                mixin = error.mixin and self._index.resolved(error.mixin)
                for base in [mixin] if mixin in self.mixins else self._parents(error):
                    yield from self._lineage(base, depth + 1)

    def successors(self, fact: ClassFact) -> tuple[str | None, ...]:
        """The classes that its `super()` reaches."""
        errors = self.mixins.get(fact.address)
        return (*self.bases(fact), *(self._parents(errors[0]) if errors else ()))

    def _parents(self, error: ErrorClass) -> Iterator[str]:
        for base in error.extends:
            parent = self._catalog.known[base.name].defined_as if base.kind is Kind.ERROR else base
            yield self._index.resolved(parent.full_name) if parent else PACKAGE + base.name
