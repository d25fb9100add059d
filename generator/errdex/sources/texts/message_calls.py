"""Which calls turn a text into an error, through what, and which argument that text is.

Each way to tell is a row of `RECOGNISERS`, at the end of this file.
"""

from collections.abc import Iterator, Set
from functools import cache
from typing import NamedTuple

from errdex.model.names import is_class_path, is_warning_call
from errdex.sources.facts.error_calls import (
    LESSER_REPORT,
    WARNING_REPORT,
    ArgumentKey,
    is_class_name,
    is_message_name,
)
from errdex.sources.facts.records import CallFact, FileFacts, Signature
from errdex.sources.resolution.callees import Callees
from errdex.sources.resolution.classes import ClassHierarchy
from errdex.sources.resolution.names import PACKAGE, SourceIndex
from errdex.sources.texts.message_arguments import ArgumentReader, declared_message, given_for

# Of functions that pass a text on to each other.
_LONGEST_CHAIN = 12


class MessageCall(NamedTuple):
    fact: CallFact
    # None if no argument is its message.
    key: ArgumentKey | None
    # The class of the exception that it makes, or else the names of the error call.
    owner: str | None
    calls: tuple[str, ...] = ()
    # A weak recogniser took it, though it has no weak row.
    is_guessed: bool = False

    @property
    def is_warning(self) -> bool:
        return any(map(is_warning_call, self.calls))

    @property
    def is_weak(self) -> bool:
        row = self.fact.error_call
        return self.is_warning or self.is_guessed or bool(row and row.is_weak)


class _Wrapper(NamedTuple):
    """A function that passes one of its parameters on as the text of an error."""

    owner: str | None
    signature: Signature
    parameter: str
    # Those of the call that it passes the text to.
    calls: tuple[str, ...]


class MessageCalls:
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
        self._callees = Callees(files, index, classes)
        self._is_listed = cache(lambda name: not listed.isdisjoint(endings(name)))
        calls = [fact for file in files for fact in file.calls]
        self._raised = {_short_name(fact) for fact in calls if fact.is_raised and self._is_unknown(fact)}
        self._wrappers: dict[str, _Wrapper] = {}
        self._weak_wrappers: dict[str, _Wrapper] = {}
        self._find_wrappers([*filter(_may_pass_text_on, calls)])
        self.by_file = {
            file: [call for fact in file.calls if fact.arguments and (call := self._recognise(fact))] for file in files
        }
        # The wrappers that are called with a text, so that the text of the error inside them is no loss.
        self._given_text = {
            self._callees.of(call.fact)
            for found in self.by_file.values()
            for call in found
            if call.key is not None and reader.has_words(call.fact.arguments[call.key])
        }

    def signature_called(self, call: MessageCall) -> Signature | None:
        """That of the project's function which it calls, unless it calls a class."""
        wrapper = (self._weak_wrappers if call.is_weak else self._wrappers).get(self._callees.of(call.fact))
        return wrapper.signature if wrapper else None

    def hides_text(self, call: MessageCall) -> bool:
        """For a call that gave no message: whether it has one all the same, which is not read elsewhere."""
        fact, owner = call.fact, call.owner
        candidates = fact.arguments.values() if call.key is None else [fact.arguments[call.key]]
        if fact.error_call and fact.error_call.takes_status:
            candidates = [item for item in candidates if is_message_name(item.label)]
        if not any(item.may_be_text for item in candidates) or not (fact.is_raised or call.calls):
            return False
        if fact.function and fact.function.address in self._given_text and any(item.parameter for item in candidates):
            return False
        if call.key is None and self._callees.of(fact) in self._callees.functions:
            return False
        return not (owner and (owner.startswith(PACKAGE) or self._reader.builds_its_own(owner)))

    def _recognise(self, fact: CallFact) -> MessageCall | None:
        callee = self._callees.of(fact)
        for recogniser in RECOGNISERS:
            if call := recogniser(self, fact, callee):
                return call
        return None

    def _find_wrappers(self, passing: list[CallFact]) -> None:
        """Each round finds the functions that call those of the round before."""
        for _ in range(_LONGEST_CHAIN):
            known = len(self._wrappers) + len(self._weak_wrappers)
            for fact in passing:
                if not fact.function or fact.function.address in self._wrappers:
                    continue
                call = self._recognise(fact)
                if call and call.key is not None and (parameter := self._reader.passed_parameter(fact, call.key)):
                    owner = None if call.owner == "builtins.SystemExit" else call.owner
                    address, signature = fact.function
                    if _may_show(address.rpartition(".")[2], call.is_warning):
                        self._add_wrapper(address, _Wrapper(owner, signature, parameter, call.calls), call)
            if known == len(self._wrappers) + len(self._weak_wrappers):
                return

    def _add_wrapper(self, address: str, wrapper: _Wrapper, call: MessageCall) -> None:
        """A function that may show its text as an error or as a warning shows an error."""
        wrappers = self._weak_wrappers if call.is_weak else self._wrappers
        if address not in wrappers or not call.is_warning:
            wrappers[address] = wrapper

    def sets_up_its_own_class(self, fact: CallFact, callee: str) -> MessageCall | None:
        """`super().__init__("…")` or `cls("…")`, inside an exception class."""
        if not fact.function or not (fact.name == "cls" or fact.name.endswith(".__init__")):
            return None
        owner = fact.function.address.rpartition(".")[0]
        return self._construction(fact, owner, "__init__") if self._is_own_exception(owner) else None

    def calls_exception_class(self, fact: CallFact, callee: str) -> MessageCall | None:
        """`ShopError("…")`. A warning is an error only where it is raised."""
        is_exception = self._classes.is_exception(callee) and _is_nameable(callee)
        is_error = is_exception and (fact.is_raised or not callee.endswith("Warning"))
        return self._construction(fact, callee, "__init__") if is_error else None

    def raises_foreign_class(self, fact: CallFact, callee: str) -> MessageCall | None:
        """`raise web.Gone("…")`, where the name does not tell that it is an exception."""
        is_error = (fact.is_raised or fact.error_call) and is_class_name(callee) and self._classes.is_foreign(callee)
        return self._construction(fact, callee, "__init__") if is_error else None

    def calls_factory_method(self, fact: CallFact, callee: str) -> MessageCall | None:
        """`raise ShopError.saying("…")`."""
        if not (fact.is_raised or callee in self._wrappers):
            return None
        owner, _, method = callee.rpartition(".")
        if not (self._is_own_exception(owner) and _is_nameable(callee) and self._classes.signature(owner, method)):
            return None
        # An inherited factory makes an instance of the class on which it is called.
        called_on = self._index.resolved(str(fact.address)).rpartition(".")[0]
        return self._construction(fact, called_on if called_on in self._classes.defined else owner, method)

    def is_in_the_table(self, fact: CallFact, callee: str) -> MessageCall | None:
        """`parser.error("…")`. It comes before the list, so it is read the same once `harvest` has listed it."""
        if not (row := fact.error_call) or row.is_weak:
            return None
        if row.message:
            return _shown(fact, callee, fact.key_among(row.message))
        needs_prose = row.takes_key or callee in self._callees.functions
        return _shown(fact, callee, self._forwarded_or_likely(fact, callee, needs_prose))

    def is_listed(self, fact: CallFact, callee: str) -> MessageCall | None:
        """An entry's `reported_by` names it."""
        is_named = not (fact.error_call and fact.error_call.counts_as)
        if not (is_named and (self._is_listed(fact.name) or self._is_listed(callee))):
            return None
        return _shown(fact, callee, self._forwarded_or_likely(fact, callee, callee in self._wrappers))

    def calls_wrapper(self, fact: CallFact, callee: str) -> MessageCall | None:
        """`give_up("…")`, where the project's `give_up` passes its text on to a call that some row knows."""
        if (key := self._forwarded(fact, callee)) is None:
            return None
        owner = self._class_given(fact) or self._wrappers[callee].owner
        return MessageCall(fact, key, owner) if owner else _shown(fact, callee, key)

    def is_given_exception_class(self, fact: CallFact, callee: str) -> MessageCall | None:
        """`raise wrap(ShopError, "…")`."""
        if callee in self._wrappers or not self._is_raised_anywhere(fact) or not (owner := self._class_given(fact)):
            return None
        return MessageCall(fact, self._reader.likely_message(fact, callee in self._callees.functions), owner)

    def has_its_result_raised(self, fact: CallFact, callee: str) -> MessageCall | None:
        """`raise kind("…")`. A function of the project's words its own error, which is read where it is made."""
        if callee in self._callees.functions or not self._is_raised_anywhere(fact):
            return None
        return _shown(fact, callee, self._reader.likely_message(fact, needs_prose=False))

    def is_weak_in_the_table(self, fact: CallFact, callee: str) -> MessageCall | None:
        """`errors.append("…")`, a warning, a print, or a text in a table of messages."""
        if not (row := fact.error_call) or not row.is_weak:
            return None
        key = fact.key_among(row.message) if row.message else self._reader.likely_message(fact, needs_prose=False)
        if key is not None and fact.arguments[key].label.endswith("Warning"):
            return MessageCall(fact, key, None, ("warnings.warn",))
        return MessageCall(fact, key, None, (row.counts_as,)) if row.counts_as else _shown(fact, callee, key)

    def calls_weak_wrapper(self, fact: CallFact, callee: str) -> MessageCall | None:
        """`outdated("…")`, which passes its text on only to a call of a weak row. It counts as that call."""
        if not (wrapper := self._weak_wrappers.get(callee)):
            return None
        key = given_for(fact, wrapper.signature, wrapper.parameter)
        return MessageCall(fact, key, None, wrapper.calls, is_guessed=True)

    def makes_record_of_problem(self, fact: CallFact, callee: str) -> MessageCall | None:
        """`checks.Error("…")`, which is no exception, or a warning that is not raised. Both are shown later."""
        if not (fact.name.endswith(("Error", "Warning")) and is_class_name(fact.name)):
            return None
        calls = ("errors.append" if fact.name.endswith("Error") else "warnings.warn",)
        return MessageCall(fact, self._reader.likely_message(fact, needs_prose=True), None, calls, is_guessed=True)

    def _construction(self, fact: CallFact, owner: str, method: str) -> MessageCall:
        """`method` is the constructor or the factory that is given the arguments."""
        is_base_call = fact.name.endswith(".__init__") and owner in self._classes.defined
        starts = self._classes.successors(self._classes.defined[owner]) if is_base_call else (owner,)
        found = next(filter(None, (self._classes.signature(start, method) for start in starts if start)), None)
        if found is None:
            known = self._classes.message_keys(owner)
            key = fact.key_among(known) if known else self._reader.likely_message(fact, needs_prose=False)
            return MessageCall(fact, key, owner)
        definer, signature = found
        wrapper = self._wrappers.get(f"{definer}.{method}")
        parameter = declared_message(signature) or (wrapper and wrapper.parameter)
        key = given_for(fact, signature, parameter) if parameter else None
        key = self._reader.named_message(fact, signature) if key is None else key
        if key is not None or parameter:
            return MessageCall(fact, key, owner)
        if method != "__init__" or (not is_base_call and self._reader.builds_its_own(owner)):
            return MessageCall(fact, self._reader.sentence(fact), owner)
        return MessageCall(fact, self._reader.likely_message(fact, "args" not in signature.positional), owner)

    def _forwarded(self, fact: CallFact, callee: str) -> ArgumentKey | None:
        """None too where what is passed on is a status, as when a function prints its text and then exits."""
        wrapper = self._wrappers.get(callee)
        key = given_for(fact, wrapper.signature, wrapper.parameter) if wrapper else None
        return key if key is not None and fact.arguments[key].may_be_text else None

    def _forwarded_or_likely(self, fact: CallFact, callee: str, needs_prose: bool) -> ArgumentKey | None:
        key = self._forwarded(fact, callee)
        return self._reader.likely_message(fact, needs_prose) if key is None else key

    def _class_given(self, fact: CallFact) -> str | None:
        given = (self._index.resolved(item.address) for item in fact.arguments.values() if item.address)
        return next((item for item in given if is_class_name(item) and self._classes.is_exception(item)), None)

    def _is_own_exception(self, address: str) -> bool:
        return address in self._classes.defined and self._classes.is_exception(address)

    def _is_raised_anywhere(self, fact: CallFact) -> bool:
        """What is raised in one place makes an error wherever it is called."""
        return fact.is_raised or (_short_name(fact) in self._raised and self._is_unknown(fact))

    def _is_unknown(self, fact: CallFact) -> bool:
        callee = self._callees.of(fact)
        return callee not in self._callees.functions and not self._classes.is_exception(callee)


# The first that answers wins. Each is given a call, and the address of what it calls if that is known.
RECOGNISERS = (
    MessageCalls.sets_up_its_own_class,
    MessageCalls.calls_exception_class,
    MessageCalls.raises_foreign_class,
    MessageCalls.calls_factory_method,
    MessageCalls.is_in_the_table,
    MessageCalls.is_listed,
    MessageCalls.calls_wrapper,
    MessageCalls.is_given_exception_class,
    MessageCalls.has_its_result_raised,
    MessageCalls.is_weak_in_the_table,
    MessageCalls.calls_weak_wrapper,
    MessageCalls.makes_record_of_problem,
)


def _shown(fact: CallFact, callee: str, key: ArgumentKey | None) -> MessageCall | None:
    """An error with no class, which goes by the call's name."""
    return MessageCall(fact, key, None, tuple(dict.fromkeys([fact.name, callee or fact.name]))) if fact.name else None


def _may_pass_text_on(fact: CallFact) -> bool:
    return bool(fact.function) and any(item.parameter for item in fact.arguments.values())


def _may_show(function: str, is_warning: bool) -> bool:
    return not LESSER_REPORT.match(function) or (is_warning and bool(WARNING_REPORT.search(function)))


def _is_nameable(address: str) -> bool:
    return is_class_path(address.replace(PACKAGE, "package."))


def _short_name(fact: CallFact) -> str:
    return ".".join(fact.name.split(".")[-2:])


def endings(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.partition(".")[2]
