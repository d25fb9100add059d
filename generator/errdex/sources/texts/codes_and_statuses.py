"""Works out what a class, a raise or an error call states, by following its values through the constructors."""

import re
from collections.abc import Mapping
from functools import cache

from errdex.model.frameworks import framework_status
from errdex.sources.facts.code_and_status_names import StatedDetails, Value, library_status, may_state_fact, stated_by
from errdex.sources.facts.error_calls import ArgumentKey
from errdex.sources.facts.records import Argument, CallFact, ClassFact, ConstantReference, FileFacts, Signature
from errdex.sources.resolution.classes import ClassHierarchy
from errdex.sources.resolution.names import SourceIndex
from errdex.sources.texts.message_calls import MessageCall

_Given = dict[ArgumentKey, Value]

_ENDS_PROGRAM = re.compile(r"(^|[._])(exit|die|fatal)(_\w+)?$")


class DetailsReader:
    def __init__(
        self, files: list[FileFacts], index: SourceIndex, classes: ClassHierarchy, code_pattern: str | None
    ) -> None:
        self._code_pattern = code_pattern
        self._index = index
        self._classes = classes
        self._numbers = {address: number for file in files for address, number in file.numbers.items()}
        # By the address of a constructor, its call of its base's.
        self._base_calls = {
            fact.function.address: fact
            for file in files
            for fact in file.calls
            if fact.function and fact.name.endswith(".__init__")
        }
        self._message_keys = cache(classes.message_keys)
        self._attributes = cache(self._inherited_attributes)
        self.of_class = cache(lambda address: self._of_instance(address, {}))

    def of_call(self, call: MessageCall, signature: Signature | None) -> StatedDetails:
        """`signature` is that of the project's own function, if one is called."""
        fact, owner = call.fact, call.owner
        if owner and fact.name.endswith(".__init__"):
            return self.of_class(owner)
        given = self._given(fact, {}, call.key)
        if owner and not signature:
            return self._of_instance(owner, given)
        values = _by_name(given, signature)
        if _ENDS_PROGRAM.search(fact.name):
            values = {"exit_status" if name in ("status", "code") else name: item for name, item in values.items()}
        return self._stated((self._attributes(owner) if owner else {}) | values)

    def _stated(self, values: dict[str, Value]) -> StatedDetails:
        stated = stated_by(values)
        is_no_code = self._code_pattern and stated.code and not re.fullmatch(self._code_pattern, stated.code)
        return stated._replace(code=None) if is_no_code else stated

    def _of_instance(self, address: str, given: _Given) -> StatedDetails:
        values = dict(self._attributes(address))
        for cls in self._classes.lineage(address):
            if signature := cls.signatures.get("__init__") or cls.signatures.get("<fields>"):
                parameters = self._values(cls.defaults, {}) | _by_name(given, signature)
                values |= parameters | self._values(cls.instance_attributes, parameters)
                call = self._base_calls.get(f"{cls.address}.__init__")
                passed_on = {key: value for key, value in given.items() if key not in signature.names}
                given = self._given(call, parameters, None) if call else {}
                if "**" in given:
                    given |= {key: value for key, value in passed_on.items() if isinstance(key, str)}
        values |= _by_name(given, None)
        return self._stated({name: values[name] for name in values if name not in self._message_keys(address)})

    def _inherited_attributes(self, address: str) -> dict[str, Value]:
        lineage: tuple[ClassFact, ...] = self._classes.lineage(address)
        status = next(filter(None, map(framework_status, (address, *self._classes.all_bases(address)))), None)
        own = self._values({name: item for cls in reversed(lineage) for name, item in cls.attributes.items()}, {})
        return {"default_status": status, **own} if status else own

    def _given(self, fact: CallFact, parameters: dict[str, Value], message: ArgumentKey | None) -> _Given:
        return {key: self._value(argument, parameters) for key, argument in fact.arguments.items() if key != message}

    def _values(self, arguments: Mapping[str, Argument], parameters: dict[str, Value]) -> dict[str, Value]:
        # A parameter that is left at None leaves the class's attribute in force.
        return {
            name: self._value(item, parameters)
            for name, item in arguments.items()
            if not item.parameter or item.parameter in parameters
        }

    def _value(self, argument: Argument, parameters: dict[str, Value]) -> Value:
        if argument.number is not None:
            return argument.number
        if argument.parameter:
            return parameters.get(argument.parameter)
        forms = [form for string in argument.strings for form in self._index.forms(string.pieces)]
        if argument.address:
            address = self._index.resolved(argument.address.removesuffix(".value"))
            if number := self._numbers.get(address) or library_status(address):
                return number
            forms = self._index.forms((ConstantReference(address),))
        is_fixed = len(forms) == 1 and all(isinstance(piece, str) for piece in forms[0])
        return "".join(map(str, forms[0])) if is_fixed else None


def _by_name(given: _Given, signature: Signature | None) -> dict[str, Value]:
    """Where the parameters are unknown, a number that comes first is a status, as in `HTTPException(404)`."""
    names = signature.positional if signature else ("status",) if isinstance(given.get(0), int) else ()
    by_position = {name: given[at] for at, name in enumerate(names) if at in given}
    return by_position | {key: value for key, value in given.items() if isinstance(key, str) and may_state_fact(key)}
