"""Takes from `helpers/` the definitions that a catalog's modules need, and nothing else."""

import re
from collections.abc import Iterable
from functools import cache, partial

from errdex.model import Catalog
from errdex.targets.python.escaping import data
from errdex.targets.python.helper_files import helper_file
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
# The order of the files in the output. What runs on import comes after what it needs.
_ORDER = """
    markers catalog classes finding cli_runner watching receiving classifying describing logs messages sending
    answers asgi openapi languages translating originals privacy matching exception_attributes pickling entries values
""".split()  # noqa: SIM905
_CONSTANT = re.compile(r"_\w+(:| =).*")


def top_code(catalog: Catalog, scope: Scope) -> tuple[str, str]:
    """The helpers that must be defined before the classes are, and the rest."""
    for name in catalog.functions:
        scope.helper(_FUNCTIONS[name], name)
    if catalog.translation_folders:
        # gettext's tools need the table, even if no helper does.
        scope.helper("catalog", "_TEXTS")
    files = cache(partial(helper_file, catalog))
    sources: dict[tuple[str, str], str] = {}
    # Writing a definition asks the scope for those that it needs.
    while waiting := sorted(scope.helpers.keys() - sources.keys()):
        for file, name in waiting:
            source = files(file).source(name, scope)
            sources[file, name] = _with_value(catalog, scope, name, source) if file == "catalog" else source
    ordered = sorted(sources, key=lambda helper: (_ORDER.index(helper[0]), files(helper[0]).line_of(helper[1])))
    early = _joined(sources[helper] for helper in ordered if scope.helpers[helper])
    return early, _joined(sources[helper] for helper in ordered if not scope.helpers[helper])


def integration_code(catalog: Catalog, scope: Scope, name: str) -> tuple[list[str], str]:
    """Its public names, and its definitions."""
    file = helper_file(catalog, f"integrations/{name}")
    public = sorted(name for name in file.statements if not name.startswith("_"))
    return public, _joined(file.source(name, scope) for name in file.statements)


def _with_value(catalog: Catalog, scope: Scope, name: str, source: str) -> str:
    # Most modules have no table.
    from errdex.targets.python.tables import tables

    declaration = f"{source.partition(' = ')[0]} = "
    return declaration + data(tables(catalog, scope)[name](), declaration.rpartition("\n")[2])


def _joined(sources: Iterable[str]) -> str:
    """Constants of one line stand together."""
    pieces, last = [], ""
    for source in sources:
        pieces += ["\n" if _CONSTANT.fullmatch(last) and _CONSTANT.fullmatch(source) else "\n\n\n", source]
        last = source
    return "".join(pieces[1:])
