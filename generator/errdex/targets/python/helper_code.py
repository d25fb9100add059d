"""The helpers' definitions as they stand in one catalog's modules: under free names, and with their tables."""

import re
from collections.abc import Iterable

from errdex.model import Catalog
from errdex.targets.python import tables
from errdex.targets.python.escaping import data
from errdex.targets.python.linker import Definition, HelperName, ImportedName, linked
from errdex.targets.python.scope import Scope

# The file under `helpers/` that has each function. The other helpers are methods, which the classes ask for.
_FUNCTIONS = {
    "run_cli": "cli_runner",
    "from_dict": "receiving",
    "lookup": "finding",
    "describe": "describing",
    **dict.fromkeys(["to_log", "log_filter"], "logs"),
    **dict.fromkeys(["classify_exception", "is_retryable", "format_error"], "classifying"),
}
# The public names of each submodule.
INTEGRATIONS = {
    "drf": [
        "document_problems",
        "exception_handler",
        *(f"handler{status}" for status in (400, 403, 404, 500)),
        "responses",
    ],
    "fastapi": ["install", "responses"],
    "flask": ["install"],
}
_CONSTANT = re.compile(r"_\w+(:| =).*")


def top_code(catalog: Catalog, scope: Scope, submodules: list[Scope], integrations: list[Scope]) -> tuple[str, str]:
    """What must be defined before the classes are, and the rest."""
    flags = tables.flags(catalog)
    first = [*scope.needed_on_import, *(name for submodule in submodules for name in submodule.helpers)]
    wanted = [HelperName(_FUNCTIONS[name], name) for name in catalog.functions]
    wanted += [*first, *(name for integration in integrations for name in integration.helpers)]
    # gettext's tools need the table, even if no helper does.
    wanted += [HelperName("catalog", "_TEXTS")] if catalog.translation_folders else []
    sources: dict[tuple[HelperName, int], str] = {}
    # A table may ask for further helpers.
    while len(definitions := linked([*wanted, *scope.helpers], flags)) > len(sources):
        sources = {item[:2]: sources.get(item[:2]) or _source(catalog, scope, item) for item in definitions}
    early = {item[:2] for item in linked(first, flags) if item.defines.file in {name.file for name in first}}
    support = _joined(sources[key] for key in sources if key in early)
    return support, _joined(sources[key] for key in sources if key not in early)


def integration_code(catalog: Catalog, scope: Scope, name: str) -> str:
    definitions = linked(
        [HelperName(f"integrations.{name}", item) for item in INTEGRATIONS[name]], tables.flags(catalog)
    )
    return _joined(_source(catalog, scope, item) for item in definitions if item.defines.is_of_integration)


def _source(catalog: Catalog, scope: Scope, definition: Definition) -> str:
    def name_of(origin: HelperName | ImportedName) -> str:
        if isinstance(origin, HelperName):
            return origin.name if origin.is_of_integration else scope.helper(origin)
        if origin.module == "builtins":
            return scope.builtin(origin.name)
        if origin.name == "TYPE_CHECKING":
            return origin.name
        at_run_time = not origin.name or definition.defines.is_of_integration
        return scope.imported(origin.module, origin.name, at_run_time=at_run_time)

    source = definition.renamed(name_of)
    if (table := tables.tables(catalog, scope).get(definition.defines.name)) is None:
        return source
    declaration = f"{source.partition(' = ')[0]} = "
    return declaration + data(table(), declaration.rpartition("\n")[2])


def _joined(sources: Iterable[str]) -> str:
    """Constants of one line stand together."""
    pieces, last = [], ""
    for source in sources:
        pieces += ["\n" if _CONSTANT.fullmatch(last) and _CONSTANT.fullmatch(source) else "\n\n\n", source]
        last = source
    return "".join(pieces[1:])
