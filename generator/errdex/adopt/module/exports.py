"""The names that the generated package must pass on, and which of them `import *` gives."""

import ast
import sys
from collections.abc import Iterable

from errdex.adopt.module.exceptions_module import Import
from errdex.adopt.module.partition import Partition
from errdex.model.names import INTERNAL_NAMES

_TYPING_MODULES = ("typing", "typing_extensions", "collections.abc")


def reexports(partition: Partition) -> dict[str, list[str]]:
    module = partition.module
    sources: dict[str, tuple[str, str]] = {}
    for item in module.imports.values():
        if _is_passed_on(partition, item):
            origin, _, name = item.target.rpartition(".")
            sources[item.local] = (origin, name if name == item.local else f"{name} as {item.local}")
    mixins, extras = module.sibling(module.mixins_name), module.sibling(module.extras_name)
    companions = {mixins: partition.before, extras: partition.after}
    for origin, statements in companions.items():
        sources |= {name: (origin, name) for statement in statements for name in statement.surely_binds}
    deletions = [item.node for item in module.statements if isinstance(item.node, ast.Delete)]
    deleted = {ast.unparse(target) for node in deletions for target in node.targets}
    by_module: dict[str, list[str]] = {}
    for name, (origin, text) in sources.items():
        if name not in (*deleted, *INTERNAL_NAMES, *partition.adopted, *partition.aliases, "__all__"):
            by_module.setdefault(origin, []).append(text)
    # Statements that bind no name must still run, and the module that needs the classes comes last.
    for origin, statements in companions.items():
        if statements:
            by_module[origin] = by_module.pop(origin, [])
    return by_module


def _is_passed_on(partition: Partition, item: Import) -> bool:
    """Callers may take an imported name from the module too. What served only its annotations is left out."""
    module = partition.module
    origin = item.target.rpartition(".")[0]
    if item.is_for_typing or not origin:
        return False
    if item.local in (module.exported or ()):
        return True
    if isinstance(item.node, ast.Import) or origin in _TYPING_MODULES:
        return False
    is_run = any(item.local in statement.needs_now | statement.needs_later for statement in module.statements)
    is_mentioned = any(isinstance(node, ast.Name) and node.id == item.local for node in ast.walk(module.tree))
    return origin.partition(".")[0] not in sys.stdlib_module_names or is_run or not is_mentioned


def given_names(partition: Partition) -> list[str]:
    reexported = [text.rpartition(" ")[2] for names in reexports(partition).values() for text in names]
    return [*partition.adopted, *partition.aliases, *reexported]


def unlisted(partition: Partition, supplied: Iterable[str]) -> list[str]:
    """`supplied` has the names that errdex adds."""
    own, exported = given_names(partition), partition.module.exported
    hidden = [name for name in own if (name.startswith("_") if exported is None else name not in exported)]
    return hidden + [name for name in supplied if name not in own]
