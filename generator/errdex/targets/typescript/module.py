"""All that the file holds, as data for its template."""

import re
from pathlib import Path

from errdex.model import Catalog
from errdex.targets.problems import public_fields, sent_errors
from errdex.targets.typescript.classes import TypeScriptPlanner
from errdex.targets.typescript.identifiers import SUPPORT_EXPORTS, LocalNames
from errdex.targets.typescript.messages import Wording

_HELPERS = Path(__file__).parent / "helpers"


class TypeScriptModule:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        # An ancestor that is never sent is still needed for `instanceof`.
        needed = {name for error in sent_errors(catalog) for name in (error.name, *error.catalog_ancestors)}
        errors = [error for error in catalog.parents_first if error.name in needed]
        self.names = LocalNames((name for error in errors for name in error.names), catalog.reasons)
        wording = Wording()
        planner = TypeScriptPlanner(catalog, errors, self.names, wording)
        self.classes = [planner.plan(error) for error in errors]
        self.hinted_reasons = {field.type.reason_set for error in errors for field in public_fields(error)}
        self.exported_support = [name for name in SUPPORT_EXPORTS if name not in self.names.wanted]
        self.helpers = _with_their_callees({"own", *wording.helpers})


def _with_their_callees(wanted: set[str]) -> list[str]:
    """Only these, since `noUnusedLocals` refuses a function that nothing calls."""
    sources = {file.stem: file.read_text(encoding="utf-8") for file in sorted(_HELPERS.glob("*.ts"))}
    for _ in sources:
        wanted |= sources.keys() & {callee for name in wanted for callee in re.findall(r"(\w+)\(", sources[name])}
    return [source for name, source in sources.items() if name in wanted]
