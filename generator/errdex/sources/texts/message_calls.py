"""Which calls turn a text into an error, through what, and which argument that text is.

A call does so if it makes an exception, if the table of names or `reported_by` says so, or if it calls a
function of the project's that passes its text on to such a call.
"""

from collections import defaultdict
from collections.abc import Iterator, Set
from functools import cache
from typing import NamedTuple

from errdex.model.names import is_class_path
from errdex.sources.facts.error_calls import EXIT_CALLS, LESSER_REPORT, is_class_name, is_message_name
from errdex.sources.facts.records import CallFact, FileFacts, Signature
from errdex.sources.resolution.classes import ClassHierarchy
from errdex.sources.resolution.names import PACKAGE, SourceIndex
from errdex.sources.texts.message_arguments import ArgumentKey, ArgumentReader, declared_message


class ErrorSite(NamedTuple):
    fact: CallFact
    # The class of the exception that it makes, or else the names of the error call.
    owner: str | None
    calls: tuple[str, ...]
    # None if no argument is its message.
    key: ArgumentKey | None


class _Wrapper(NamedTuple):
    """A function that passes one of its parameters on as the text of an error."""

    owner: str | None
    signature: Signature
    parameter: str


class ErrorSites:
    def __init__(
        self,
        listed: Set[str],
        files: list[FileFacts],
        index: SourceIndex,
        classes: ClassHierarchy,
        reader: ArgumentReader,
    ) -> None:
        self._index = index
        self._classes = classes
        self._reader = reader
        self._listed = listed
        self._is_listed = cache(lambda name: not self._listed.isdisjoint(_endings(name)))
        self._aliases = {address: target for file in files for address, target in file.aliases.items()}
        calls = [fact for file in files for fact in file.calls]
        self._functions = {fact.function.address for fact in calls if fact.function}
        self._methods = defaultdict(list)
        for address in self._functions:
            self._methods[address.rpartition(".")[2]].append(address)
        self._callee = cache(self._find_callee)
        self._wrappers: dict[str, _Wrapper] = {}
        # What is raised in one place makes an error wherever it is called.
        self._raised = {_short_name(fact) for fact in calls if fact.is_raised and self._is_unknown(fact)}
        self._find_wrappers([*filter(_may_pass_text_on, calls)])
        # The wrappers that are called with a text, so that the text of the error inside them is no loss.
        self._given_text: set[str | None] = set()

    def in_file(self, file: FileFacts) -> list[ErrorSite]:
        sites = [site for fact in file.calls if fact.arguments and (site := self._site(fact))]
        for site in sites:
            if site.key is not None and self._reader.has_words(site.fact.arguments[site.key]):
                self._given_text.add(self._callee(site.fact.address, site.fact.name))
        return sites

    def signature_called(self, site: ErrorSite) -> Signature | None:
        """That of the project's function which the site calls, unless it calls a class."""
        wrapper = self._wrappers.get(self._callee(site.fact.address, site.fact.name) or "")
        return wrapper.signature if wrapper else None

    def hides_text(self, site: ErrorSite) -> bool:
        """For a site that gave no message: whether it has one all the same, which is not read elsewhere."""
        fact, owner = site.fact, site.owner
        candidates = fact.arguments.values() if site.key is None else [fact.arguments[site.key]]
        if fact.name.rpartition(".")[2] in EXIT_CALLS:
            candidates = [item for item in candidates if is_message_name(item.label)]
        if not any(item.may_be_text for item in candidates) or not (fact.is_raised or site.calls):
            return False
        if fact.function and fact.function.address in self._given_text and any(item.parameter for item in candidates):
            return False
        if site.key is None and self._callee(fact.address, fact.name) in self._functions:
            return False
        return not (owner and (owner.startswith(PACKAGE) or self._reader.builds_its_own(owner)))

    def _find_wrappers(self, passing: list[CallFact]) -> None:
        """Each round finds the functions that call those of the round before."""
        known = -1
        while known < len(self._wrappers):
            known = len(self._wrappers)
            for fact in passing:
                if not fact.function or fact.function.address in self._wrappers:
                    continue
                site = self._site(fact)
                if site and site.key is not None and (parameter := self._reader.passed_parameter(fact, site.key)):
                    owner = None if site.owner == "builtins.SystemExit" else site.owner
                    self._wrappers[fact.function.address] = _Wrapper(owner, fact.function.signature, parameter)

    def _site(self, fact: CallFact) -> ErrorSite | None:
        callee = self._callee(fact.address, fact.name)
        is_listed = self._is_listed(fact.name) or bool(callee and self._is_listed(callee))
        if made := self._exception_made(fact, callee):
            return self._construction(fact, made)
        wrapper = self._wrappers.get(callee or "")
        is_raised = fact.is_raised or (_short_name(fact) in self._raised and self._is_unknown(fact))
        if not (wrapper or is_listed or is_raised or fact.is_named_like_error):
            return None
        owner = self._class_given(fact) or (wrapper and wrapper.owner)
        if wrapper:
            key = self._reader.given_for(fact, wrapper.signature, wrapper.parameter)
            if key is None or not fact.arguments[key].may_be_text:
                if not (is_listed or fact.is_named_like_error):
                    return None
                # What it passes on is a status, as when it prints its text and then exits.
                key = self._reader.likely_message(fact, needs_prose=True)
        elif callee in self._functions and not (owner or is_listed or fact.is_named_like_error):
            # A factory that words its own error, which is read where it is made.
            return None
        else:
            is_only_listed = is_listed and not fact.is_named_like_error
            key = self._reader.likely_message(fact, needs_prose=callee in self._functions and not is_only_listed)
        # A call that its name gives away is read the same before and after `harvest` has listed it.
        if owner and not (is_listed or fact.is_named_like_error):
            return ErrorSite(fact, owner, (), key)
        return ErrorSite(fact, None, tuple(dict.fromkeys([fact.name, callee or fact.name])), key) if fact.name else None

    def _exception_made(self, fact: CallFact, callee: str | None) -> str | None:
        """The class of which the call makes an instance, or, in that class, sets up one."""
        if fact.function and (fact.name == "cls" or fact.name.endswith(".__init__")):
            callee = fact.function.address.rpartition(".")[0]
            return callee if callee in self._classes.defined and self._classes.is_exception(callee) else None
        if not callee or not is_class_path(callee.replace(PACKAGE, "package.")):
            return None
        if self._classes.is_exception(callee):
            return callee if fact.is_raised or not callee.endswith("Warning") else None
        if fact.is_raised and is_class_name(callee) and self._classes.is_foreign(callee):
            return callee
        owner, _, method = callee.rpartition(".")
        is_own_class = owner in self._classes.defined and self._classes.is_exception(owner)
        is_factory = (
            is_own_class and self._classes.signature(owner, method) and (fact.is_raised or callee in self._wrappers)
        )
        # An inherited factory makes an instance of the class on which it is called.
        called_on = self._index.resolved(str(fact.address)).rpartition(".")[0]
        return (called_on if called_on in self._classes.defined else owner) if is_factory else None

    def _construction(self, fact: CallFact, owner: str) -> ErrorSite:
        name, callee = fact.name.rpartition(".")[2], self._callee(fact.address, fact.name)
        is_factory = callee != owner and name not in ("cls", "__init__")
        starts = self._classes.successors(self._classes.defined[owner]) if name == "__init__" else (owner,)
        method = name if is_factory else "__init__"
        found = next(filter(None, (self._classes.signature(start, method) for start in starts if start)), None)
        if found is None:
            return ErrorSite(fact, owner, (), self._reader.likely_message(fact, needs_prose=False))
        definer, signature = found
        wrapper = self._wrappers.get(f"{definer}.{method}")
        if parameter := declared_message(signature) or (wrapper and wrapper.parameter):
            key = self._reader.given_for(fact, signature, parameter)
            return ErrorSite(fact, owner, (), self._reader.named_message(fact, signature) if key is None else key)
        key = self._reader.named_message(fact, signature)
        if key is None and (is_factory or (name != "__init__" and self._reader.builds_its_own(owner))):
            key = self._reader.sentence(fact)
        elif key is None:
            key = self._reader.likely_message(fact, needs_prose="args" not in signature.positional)
        return ErrorSite(fact, owner, (), key)

    def _class_given(self, fact: CallFact) -> str | None:
        """As in `wrap(ShopError, "…")`."""
        given = (self._index.resolved(item.address) for item in fact.arguments.values() if item.address)
        return next((item for item in given if is_class_name(item) and self._classes.is_exception(item)), None)

    def _is_unknown(self, fact: CallFact) -> bool:
        callee = self._callee(fact.address, fact.name)
        return callee not in self._functions and not (callee and self._classes.is_exception(callee))

    def _find_callee(self, address: str | None, name: str) -> str | None:
        """Where what is called is defined, as far as the sources tell."""
        if address is None:
            # The type of `ui` in `ui.complain(…)` is unknown, but the project may have one method of that name.
            namesakes = self._methods.get(name.rpartition(".")[2], []) if "." in name else []
            return namesakes[0] if len(namesakes) == 1 and is_class_name(namesakes[0].rpartition(".")[0]) else None
        resolved = self._index.resolved(address)
        owner, _, member = resolved.rpartition(".")
        bases = (base for cls in self._classes.lineage(owner) for base in self._classes.bases(cls))
        for place in (resolved, *(f"{base}.{member}" for base in bases)):
            if place in self._aliases:
                return self._index.resolved(self._aliases[place])
            if place in self._functions or place in self._classes.defined:
                return place
        return resolved


def _may_pass_text_on(fact: CallFact) -> bool:
    if not fact.function or not any(item.parameter for item in fact.arguments.values()):
        return False
    return not LESSER_REPORT.match(fact.function.address.rpartition(".")[2])


def _short_name(fact: CallFact) -> str:
    return ".".join(fact.name.split(".")[-2:])


def _endings(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.partition(".")[2]
