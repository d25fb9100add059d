"""The names of one generated module: what it imports, and under which name when the usual one is taken."""

from collections.abc import Collection, Iterable, Mapping

from errdex.model import Catalog, FieldType, Reference
from errdex.model.names import INTERNAL_NAMES
from errdex.targets.python.escaping import LINE_WIDTH

# A module (relative ones start with a dot), and a name in it.
Origin = tuple[str, str]

_DEFINED_HERE = ("", "")


class Scope:
    def __init__(self, catalog: Catalog, provided: Mapping[str, Origin], reserved: Iterable[str] = ()) -> None:
        """`provided` holds the names that the module defines, or imports by other means."""
        self._catalog = catalog
        self._origins: dict[str, Origin] = dict.fromkeys([*INTERNAL_NAMES, *reserved], _DEFINED_HERE) | dict(provided)
        self._provided = provided
        # Whether each import is needed at run time, or only by type checkers.
        self._imports: dict[tuple[Origin, str], bool] = {}
        self._needs_builtins = False

    def name(self, target: str, hidden: Collection[str] = (), *, at_run_time: bool = True) -> str:
        """Code for a catalog name or a dotted one, in a place where the `hidden` names mean something else."""
        module, path = self._origin(target)
        name, dot, rest = path.partition(".")
        origin = (module, name)
        local = name
        if (
            module == "builtins"
            and not self._is_free(name, origin, hidden)
            and self._is_free("builtins", (module, ""), hidden)
        ):
            self._origins["builtins"] = (module, "")
            self._needs_builtins = True
            return target
        while not self._is_free(local, origin, hidden):
            local = f"{module.replace('.', '_').strip('_')}_{name}" if local == name else f"{local}_"
        self._origins[local] = origin
        if local not in self._provided and (module, local) != ("builtins", name):
            self._imports[origin, local] = at_run_time or self._imports.get((origin, local), False)
        return f"{local}{dot}{rest}"

    def annotation(self, field_type: FieldType, hidden: Collection[str]) -> str:
        return field_type.pattern.format(*(self.name(name, hidden, at_run_time=False) for name in field_type.names))

    def imports(self, *, at_run_time: bool) -> tuple[list[str], list[str]]:
        """Import statements in two groups: other packages, then this one."""
        by_module: dict[str, list[str]] = {}
        for ((module, name), local), is_needed in sorted(self._imports.items()):
            if is_needed == at_run_time:
                by_module.setdefault(module, []).append(name if name == local else f"{name} as {local}")
        absolute = ["import builtins"] if self._needs_builtins and at_run_time else []
        relative: list[str] = []
        for module, names in by_module.items():
            (relative if module.startswith(".") else absolute).extend(import_statement(module, names))
        return absolute, relative

    def _origin(self, target: str) -> Origin:
        if "." in target:
            reference = Reference.imported(target)
            return reference.module, reference.name
        error = self._catalog.errors.get(target)
        return (f".{error.module}", target) if error else ("._enums", target)

    def _is_free(self, name: str, origin: Origin, hidden: Collection[str]) -> bool:
        return name not in hidden and self._origins.get(name, origin) == origin


def import_statement(module: str, names: list[str]) -> list[str]:
    line = f"from {module} import {', '.join(names)}"
    if len(line) <= LINE_WIDTH - 4:
        return [line]
    return [f"from {module} import (", *(f"    {name}," for name in names), ")"]
