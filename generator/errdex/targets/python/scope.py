"""The names of one generated module: what it imports, and under which name when the usual one is taken."""

import re
import sys
from collections.abc import Collection, Iterable, Mapping
from copy import copy

from errdex.model import Catalog, Kind, Reference
from errdex.model.names import FIXED_ENUMS, INTERNAL_NAMES
from errdex.model.references import TypeTree, references_in, spelled
from errdex.model.standard_library import portable_classes
from errdex.targets.python.handwritten_bases import class_of, is_importable
from errdex.targets.python.line_wrapping import LINE_WIDTH

# A module (relative ones start with a dot), and a name in it.
Origin = tuple[str, str]

TOP = "."
_RESERVED = ("", "")
# What stands in for an enum that has no members, and so is left out.
_VALUE_TYPES = {"Category": "str", "ExitCode": "int"}


def free_name(catalog: Catalog, name: str) -> str:
    """What one of errdex's own definitions is called. A name that the catalog uses wins over it."""
    while name in catalog.taken_names:
        name += "_"
    return name


class Scope:
    def __init__(
        self, catalog: Catalog, provided: Mapping[str, Origin], reserved: Iterable[str] = (), *, is_top: bool = False
    ) -> None:
        """`provided` holds the names that the module defines, or imports by other means."""
        self._catalog = catalog
        self._origins: dict[str, Origin] = dict.fromkeys([*INTERNAL_NAMES, *reserved], _RESERVED) | dict(provided)
        self._provided = dict(provided)
        self.is_top = is_top
        self._hidden: Collection[str] = ()
        # Whether each import is needed at run time, or only by type checkers.
        self._imports: dict[tuple[Origin, str], bool] = {}
        self._annotations: dict[TypeTree, tuple[str, set[str]]] = {}
        # The file and the name of each helper that the module uses, and whether it does so on import.
        self.helpers: dict[tuple[str, str], bool] = {}

    def hiding(self, names: Collection[str]) -> "Scope":
        """The same scope, as a class sees it whose attributes and parameters have these names."""
        inner = copy(self)
        inner._hidden = names
        return inner

    def name(self, reference: Reference, *, at_run_time: bool = True) -> str:
        module, full_name = self._origin_of(reference)
        name, dot, rest = full_name.partition(".")
        local = self.builtin(name) if module == "builtins" else self.imported(module, name, at_run_time=at_run_time)
        return local + dot + rest

    def builtin(self, name: str) -> str:
        return name if self._claims(name, ("builtins", name)) else f"{self.imported('builtins', '')}.{name}"

    def imported(self, module: str, name: str, *, at_run_time: bool = True) -> str:
        """Without a name, the whole module."""
        origin, local = (module, name), name or module
        while not self._claims(local, origin):
            local = f"{module.replace('.', '_').strip('_')}_{name}" if local == name else f"{local}_"
        if local not in self._provided:
            self._imports[origin, local] = at_run_time or self._imports.get((origin, local), False)
        return local

    def helper(self, file: str, name: str, *, on_import: bool = False) -> str:
        """The top module defines it, and a submodule imports it from there."""
        self.helpers[file, name] = on_import or self.helpers.get((file, name), False)
        name = free_name(self._catalog, name)
        if self.is_top:
            self._origins[name] = self._provided[name] = (TOP, name)
        return self.imported(TOP, name)

    def annotation(self, tree: TypeTree) -> str:
        # Thousands of classes have the same few types, and few of them hide a name.
        if (known := self._annotations.get(tree)) and known[1].isdisjoint(self._hidden):
            return known[0]
        text = spelled(tree, self._type_name)
        if not any(reference.name in self._hidden for reference in references_in(tree)):
            self._annotations[tree] = text, set(re.findall(r"\w+", text))
        return text

    def imports(self, *, at_run_time: bool) -> tuple[list[str], list[str], list[str]]:
        """Import statements in three groups: the standard library's, other packages', and relative ones."""
        groups: tuple[list[str], list[str], list[str]] = ([], [], [])

        def group_of(module: str) -> list[str]:
            return groups[2 if module[0] == "." else module.partition(".")[0] not in sys.stdlib_module_names]

        by_module: dict[str, list[str]] = {}
        for ((module, name), local), is_needed in sorted(self._imports.items()):
            item = local if local == (name or module) else f"{name or module} as {local}"
            if is_needed == at_run_time and not name:
                group_of(module).append(f"import {item}")
            elif is_needed == at_run_time and not (self.is_top and module == TOP):
                by_module.setdefault(module, []).append(item)
        for module, names in by_module.items():
            group_of(module).extend(import_statement(module, names))
        return groups

    def second_names(self) -> list[tuple[str, str]]:
        """Where a field hides one of the top module's own names, that module gives it another."""
        return [(local, name) for (module, name), local in sorted(self._imports) if module == TOP]

    def _type_name(self, reference: Reference) -> str:
        """The standard library's types are really imported, so that `typing.get_type_hints` finds them."""
        is_portable = reference.kind is Kind.IMPORTED and reference.name in portable_classes(reference.module)
        is_loaded = is_portable or reference.kind in (Kind.BUILTIN, Kind.ENUM)
        cls = class_of(self._catalog, reference)
        return self.name(cls, at_run_time=is_loaded) if is_importable(cls) else self.builtin("BaseException")

    def _origin_of(self, reference: Reference) -> Origin:
        if reference.kind is Kind.ERROR:
            error = self._catalog.known[reference.name]
            return error.package or f".{error.module}", reference.name
        if reference.kind is not Kind.ENUM:
            return reference.module, reference.name
        owners = (used for used in self._catalog.all_used if used.import_name == reference.module)
        owner = next(owners, self._catalog)
        if reference.name in owner.fixed_enums:
            return reference.module or TOP, free_name(owner, reference.name)
        if reference.name in FIXED_ENUMS:
            return "builtins", _VALUE_TYPES[reference.name]
        return reference.module or TOP, reference.name

    def _claims(self, name: str, origin: Origin) -> bool:
        """Gives the name that meaning, unless it has another."""
        return name not in self._hidden and self._origins.setdefault(name, origin) == origin


def import_statement(module: str, names: list[str]) -> list[str]:
    line = f"from {module} import {', '.join(names)}"
    if len(line) <= LINE_WIDTH - 4:
        return [line] if names else []
    return [f"from {module} import (", *(f"    {name}," for name in names), ")"]
