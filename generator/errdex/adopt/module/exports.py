"""The names that the generated package must pass on, and which of them `import *` gives."""

import ast
import sys

from errdex.adopt.module.sorting import Sorting
from errdex.adopt.module.source import Import
from errdex.model.names import FIXED_ENUMS, HELPERS, INTERNAL_NAMES

_TYPING_MODULES = ("typing", "typing_extensions", "collections.abc")


def reexports(sorting: Sorting) -> dict[str, list[str]]:
    module = sorting.module
    sources: dict[str, tuple[str, str]] = {}
    for item in module.imports.values():
        if _is_passed_on(sorting, item):
            origin, _, name = item.target.rpartition(".")
            sources[item.local] = (origin, name if name == item.local else f"{name} as {item.local}")
    for file, statements in ((module.mixins_name, sorting.before), (module.extras_name, sorting.after)):
        for statement in statements:
            sources |= {name: (module.sibling(file), name) for name in statement.surely_binds}
    deleted = {
        ast.unparse(target)
        for item in module.statements
        if isinstance(item.node, ast.Delete)
        for target in item.node.targets
    }
    by_module: dict[str, list[str]] = {}
    for name, (origin, text) in sources.items():
        if name not in (*deleted, *INTERNAL_NAMES, *sorting.adopted, *sorting.aliases, "__all__"):
            by_module.setdefault(origin, []).append(text)
    # Statements that bind no name must still run, and the module that needs the classes comes last.
    for file, statements in ((module.mixins_name, sorting.before), (module.extras_name, sorting.after)):
        if statements:
            by_module[module.sibling(file)] = by_module.pop(module.sibling(file), [])
    return by_module


def _is_passed_on(sorting: Sorting, item: Import) -> bool:
    """Callers may take an imported name from the module too. What served only its annotations is left out."""
    module = sorting.module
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


def unlisted(sorting: Sorting, passed_on: dict[str, list[str]]) -> list[str]:
    own = [
        *sorting.adopted,
        *sorting.aliases,
        *(text.rpartition(" ")[2] for names in passed_on.values() for text in names),
    ]
    exported = sorting.module.exported
    hidden = [name for name in own if (name.startswith("_") if exported is None else name not in exported)]
    return [*hidden, *(name for name in (*FIXED_ENUMS, *HELPERS) if name not in own)]
