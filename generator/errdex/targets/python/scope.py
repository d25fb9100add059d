"""The names of one generated module: what it imports, and under which name when the usual one is taken."""

import re
import sys
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from errdex.model import Catalog, Kind, Reference
from errdex.model.names import INTERNAL_NAMES
from errdex.model.references import TypeTree, references_in, spelled
from errdex.model.standard_library import portable_classes
from errdex.targets.python.handwritten_bases import class_of, is_importable
from errdex.targets.python.line_wrapping import LINE_WIDTH

# A module (relative ones start with a dot), and a name in it.
Origin = tuple[str, str]

_DEFINED_HERE = ("", "")
# What stands in for an enum that a single module leaves out.
_VALUE_TYPES = {"Category": "str", "ExitCode": "int"}


class Scope:
    def __init__(self, catalog: Catalog, provided: Mapping[str, Origin], reserved: Iterable[str] = ()) -> None:
        """`provided` holds the names that the module defines, or imports by other means."""
        self._catalog = catalog
        self._origins: dict[str, Origin] = dict.fromkeys([*INTERNAL_NAMES, *reserved], _DEFINED_HERE) | dict(provided)
        self._origins["TYPE_CHECKING"] = ("typing", "TYPE_CHECKING")
        self._provided = provided
        # Whether each import is needed at run time, or only by type checkers.
        self._imports: dict[tuple[Origin, str], bool] = {}
        self._whole_modules: set[str] = set()
        self._annotations: dict[TypeTree, tuple[str, set[str]]] = {}
        # The private functions and constants that a single module must define, by their names in the runtime.
        self.inlined: set[str] = set()

    def name(self, reference: Reference, hidden: Collection[str] = (), *, at_run_time: bool = True) -> str:
        """Code for the reference, in a place where the `hidden` names mean something else."""
        if reference.kind is Kind.ENUM and reference.name in _VALUE_TYPES and not self._has_enum(reference):
            reference = Reference.builtin(_VALUE_TYPES[reference.name])
        module = self._module_of(reference)
        name, dot, rest = reference.name.partition(".")
        origin = (module, name)
        local = name
        if (
            reference.kind is Kind.BUILTIN
            and not self._is_free(name, origin, hidden)
            and self._is_free("builtins", (module, ""), hidden)
        ):
            self._origins["builtins"] = (module, "")
            self._whole_modules.add("builtins")
            return reference.full_name
        while not self._is_free(local, origin, hidden):
            local = f"{module.replace('.', '_').strip('_')}_{name}" if local == name else f"{local}_"
        self._origins[local] = origin
        if local not in self._provided and (module, local) != ("builtins", name):
            self._imports[origin, local] = at_run_time or self._imports.get((origin, local), False)
        return f"{local}{dot}{rest}"

    def annotation(self, tree: TypeTree, hidden: Collection[str]) -> str:
        """The standard library's types are really imported, so that `typing.get_type_hints` finds them."""

        def name_of(reference: Reference) -> str:
            is_portable = reference.kind is Kind.IMPORTED and reference.name in portable_classes(reference.module)
            is_loaded = is_portable or reference.kind in (Kind.BUILTIN, Kind.ENUM)
            cls = class_of(self._catalog, reference)
            if not is_importable(cls):
                return self.name(Reference.builtin("BaseException"), hidden)
            return self.name(cls, hidden, at_run_time=is_loaded)

        # Thousands of classes have the same few types, and few of them hide a name.
        if tree in self._annotations and self._annotations[tree][1].isdisjoint(hidden):
            return self._annotations[tree][0]
        text = spelled(tree, name_of)
        if not any(reference.name in hidden for reference in references_in(tree)):
            self._annotations[tree] = text, set(re.findall(r"\w+", text))
        return text

    def whole_module(self, module: str) -> str:
        """Its name must be among those that are `reserved`."""
        self._whole_modules.add(module)
        return module

    def support(self, module: str, name: str, hidden: Collection[str]) -> str:
        """A name in the runtime, or in one of its optional modules. A single module has a private one of its own."""
        if self._catalog.is_one_module:
            self.inlined.add(name)
            return f"_{name}"
        if module:
            return self.name(Reference(Kind.IMPORTED, name, f"._runtime.{module}"), hidden)
        return f"_runtime.{name}"

    def imports(self, *, at_run_time: bool) -> tuple[list[str], list[str]]:
        """Import statements in two groups. A package's own come last, and a single module's standard ones first."""
        by_module: dict[str, list[str]] = {}
        for ((module, name), local), is_needed in sorted(self._imports.items()):
            if is_needed == at_run_time and not (self._catalog.is_one_module and module.startswith(".")):
                by_module.setdefault(module, []).append(name if name == local else f"{name} as {local}")
        first = [f"import {module}" for module in sorted(self._whole_modules) if at_run_time]
        last: list[str] = []
        for module, names in by_module.items():
            is_other = self._catalog.is_one_module and module.partition(".")[0] not in sys.stdlib_module_names
            (last if module.startswith(".") or is_other else first).extend(import_statement(module, names))
        return first, last

    def second_names(self, module: str) -> dict[str, str]:
        """Where a field hides one of a package's own names, it imports that again. A single module assigns it."""
        return {local: name for (origin, name), local in sorted(self._imports) if origin == module}

    def _has_enum(self, enum: Reference) -> bool:
        owners = (used for used in self._catalog.all_used if used.import_name == enum.module)
        return enum.name in next(owners, self._catalog).fixed_enums

    def _module_of(self, reference: Reference) -> str:
        if reference.kind is Kind.ERROR:
            error = self._catalog.known[reference.name]
            return error.package or f".{error.module}"
        if reference.kind is Kind.ENUM and not self._is_exported_by_used(reference):
            return f"{reference.module}._enums"
        return reference.module

    def _is_exported_by_used(self, enum: Reference) -> bool:
        """A re-export may have taken the enum's name in its package."""
        owners = (used for used in self._catalog.all_used if used.import_name == enum.module)
        return any(all(enum.name not in names for names in owner.reexports.values()) for owner in owners)

    def _is_free(self, name: str, origin: Origin, hidden: Collection[str]) -> bool:
        return name not in hidden and self._origins.get(name, origin) == origin


class ClassScope(NamedTuple):
    """A module's scope as one class sees it: the class's attributes and parameters hide some of its names."""

    module: Scope
    hidden: Collection[str]

    def name(self, reference: Reference) -> str:
        return self.module.name(reference, self.hidden)

    def builtin(self, name: str) -> str:
        return self.name(Reference.builtin(name))

    def support(self, module: str, name: str) -> str:
        return self.module.support(module, name, self.hidden)

    def annotation(self, tree: TypeTree) -> str:
        return self.module.annotation(tree, self.hidden)


def import_statement(module: str, names: list[str]) -> list[str]:
    line = f"from {module} import {', '.join(names)}"
    if len(line) <= LINE_WIDTH - 4:
        return [line]
    return [f"from {module} import (", *(f"    {name}," for name in names), ")"]
