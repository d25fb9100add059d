"""Where what a call calls is defined, as far as the sources tell."""

from collections import defaultdict
from functools import cache

from errdex.sources.facts.error_calls import is_class_name
from errdex.sources.facts.records import CallFact, FileFacts
from errdex.sources.resolution.classes import ClassHierarchy
from errdex.sources.resolution.names import SourceIndex


class Callees:
    def __init__(self, files: list[FileFacts], index: SourceIndex, classes: ClassHierarchy) -> None:
        self._index = index
        self._classes = classes
        self._aliases = {address: target for file in files for address, target in file.aliases.items()}
        # The project's functions that have a call of their own on record.
        self.functions = {fact.function.address for file in files for fact in file.calls if fact.function}
        self._methods = defaultdict(list)
        for address in self.functions:
            self._methods[address.rpartition(".")[2]].append(address)
        self._definition = cache(self._find_definition)
        self._namesake = cache(self._only_method_named)

    def of(self, fact: CallFact) -> str:
        """Empty if it is unknown."""
        return self._definition(fact.address) if fact.address else self._namesake(fact.name)

    def _only_method_named(self, dotted: str) -> str:
        # The type of `ui` in `ui.complain(…)` is unknown, but the project may have one method of that name.
        receiver, _, name = dotted.rpartition(".")
        namesakes = self._methods.get(name, []) if receiver else []
        return namesakes[0] if len(namesakes) == 1 and is_class_name(namesakes[0].rpartition(".")[0]) else ""

    def _find_definition(self, address: str) -> str:
        resolved = self._index.resolved(address)
        owner, _, member = resolved.rpartition(".")
        for place in (resolved, *(f"{base}.{member}" for base in self._classes.all_bases(owner))):
            if place in self._aliases:
                return self._index.resolved(self._aliases[place])
            if place in self.functions or place in self._classes.defined:
                return place
        return resolved
