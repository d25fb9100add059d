"""Follows an address through imports, aliases and re-exports, across files, to where it is defined."""

import builtins
import os
from collections.abc import Iterator
from functools import cache

from errdex.model import Catalog, Placeholder, Reference
from errdex.model.names import importable_path
from errdex.model.standard_library import standard_error
from errdex.sources.facts.records import FileFacts, Pieces
from errdex.sources.facts.text_pieces import word_count
from errdex.sources.files.listing import NAMESPACE_LEVELS
from errdex.sources.resolution.constants import TextResolver

# What the resolved address of a name in the generated package starts with.
PACKAGE = "<package>."
_MOST_STEPS = 50


class SourceIndex:
    def __init__(self, catalog: Catalog | None, files: list[FileFacts]) -> None:
        self._files = {file.module: file for file in files if file.module}
        members = (*catalog.all_used, catalog) if catalog else ()
        # Each module of a generated package, with that package's folder.
        self._generated = {
            module: item.output_paths.get("python") for item in members for module in _generated_modules(item)
        }
        self._starred = {
            *(name for item in members for name in item.public_names),
            *((*catalog.all_retired, *catalog.by_any_name) if catalog else ()),
        }
        for file in list(self._files.values()) if self._generated else ():
            parts = (file.path.parent if file.path.name == "__init__.py" else file.path.with_suffix("")).parts
            for extra in range(1, NAMESPACE_LEVELS + 1):
                self._files.setdefault(".".join(parts[-file.module.count(".") - 1 - extra :]), file)
        self.resolved = cache(lambda address: self._resolved(address, ()))
        self.forms = TextResolver(files, self.resolved).forms
        self._guarded = {file.path: {use.address for use in file.uses if use.is_guarded} for file in files}

    def is_optional(self, address: str, file: FileFacts) -> bool:
        """Whether this file, or the one that it has the name from, is prepared for the name to be missing."""
        is_direct = address.startswith(tuple(f"{module}." for module in self._generated))
        guarded = self._guarded[file.path] if is_direct else set().union(*self._guarded.values())
        names = (name for name in map(self.resolved, guarded) if name.startswith(PACKAGE))
        return any(f"{self.resolved(address)}.".startswith(f"{name}.") for name in names)

    def filled(self, pieces: Pieces) -> list[str | Placeholder]:
        """The first text with words that the pieces may give."""
        return max(self.forms(pieces), key=lambda form: word_count(tuple(form)) > 0)

    def _resolved(self, address: str, visited: tuple[str, ...]) -> str:
        module, rest = address, ""
        while module and module not in self._generated and module not in self._files:
            module, _, name = module.rpartition(".")
            rest = f"{name}.{rest}" if rest else name
        # Modules may import each other's names in a circle.
        if not module or not rest or address in visited or len(visited) > _MOST_STEPS:
            return address
        name, dot, members = rest.partition(".")
        if module in self._generated:
            return address if self._is_hand_written_submodule(module, name) else PACKAGE + rest
        file, visited = self._files[module], (*visited, address)
        if name in file.names:
            target = file.names[name]
            return self._resolved(target + dot + members, visited) if target else f"{file.module}.{rest}"
        for star in reversed(file.stars):
            if self._exports(star, name) and self._exists(found := self._resolved(f"{star}.{rest}", visited)):
                return found
        return f"builtins.{rest}" if file.stars and hasattr(builtins, name) else address

    def _exports(self, module: str, name: str) -> bool:
        """Whether `from module import *` would take the name."""
        exported = self._files[module].exported if module in self._files else None
        return not name.startswith("_") if exported is None else name in exported

    def _exists(self, address: str) -> bool:
        if address.startswith(PACKAGE):
            return address.removeprefix(PACKAGE).partition(".")[0] in self._starred
        parts = address.split(".")
        is_defined = any(
            parts[cut] in self._files[module].names
            for cut in range(1, len(parts))
            if (module := ".".join(parts[:cut])) in self._files
        )
        return is_defined or standard_error(Reference.imported(address)) is not None

    def _is_hand_written_submodule(self, module: str, name: str) -> bool:
        path = os.path.join(self._generated[module] or "", name)
        return os.path.isdir(path) or os.path.isfile(f"{path}.py")


def _generated_modules(catalog: Catalog) -> Iterator[str]:
    """Under every name by which the package may be imported."""
    if catalog.import_name:
        parts = importable_path(catalog.output_paths["python"]).parts
        lengths = range(1, catalog.import_name.count(".") + 2 + NAMESPACE_LEVELS)
        # A shorter name than its own is one only where the folders above are not regular packages.
        is_inside_package = [
            os.path.isfile(os.path.join(*parts[:-length], "__init__.py")) for length in lengths if length < len(parts)
        ]
        names = [
            ".".join(parts[-length:])
            for length, is_inside in zip(lengths, is_inside_package, strict=False)
            if not is_inside
        ]
        for package in (catalog.import_name, *names):
            yield from (f"{package}.{module}".rstrip(".") for module in ("", *catalog.module_imports))
