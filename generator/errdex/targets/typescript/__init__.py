"""The TypeScript target: one file of error classes for a client, with no dependency."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from errdex.diagnostics import Fault
from errdex.model import Catalog, ErrorClass
from errdex.model.banner import banner, header_comment
from errdex.model.difference import Difference
from errdex.model.merging import merged
from errdex.model.target import Output, PublicFile, Target, UsageExample
from errdex.targets.problems import is_sent, public_fields
from errdex.targets.typescript import escaping
from errdex.targets.typescript.classes import TypeScriptModule
from errdex.targets.typescript.identifiers import lost_exports, name_faults
from errdex.targets.typescript.messages import format_faults

if TYPE_CHECKING:
    from jinja2 import Environment


class TypeScriptTarget(Target):
    key = "typescript"
    public_file = PublicFile("the TypeScript file", "code that imports it")
    describes_problems = True

    def outputs(self, catalog: Catalog) -> Iterator[Output]:
        path = catalog.output_paths[self.key]
        yield Output(path, partial(_source, catalog, path))

    def faults(self, catalog: Catalog) -> Iterator[Fault]:
        yield from name_faults(catalog)
        yield from format_faults(catalog)

    def differences(self, old: Catalog, new: Catalog) -> Iterator[Difference]:
        return lost_exports(old, new)

    def usage_example(self, catalog: Catalog, error: ErrorClass) -> UsageExample | None:
        if not is_sent(catalog, error):
            return None
        module = catalog.output_paths[self.key].stem
        code = _jinja().get_template("usage.ts.j2").render(module=module, error=error, fields=public_fields(error))
        return UsageExample("TypeScript", "ts", code)


def _source(catalog: Catalog, path: Path) -> str:
    template = _jinja().get_template("module.ts.j2")
    return template.render(
        banner=banner(catalog.path, path),
        header=header_comment(catalog.project.header, "/*", "*/"),
        module=TypeScriptModule(merged(catalog)),
    )


@cache
def _jinja() -> "Environment":
    from errdex.targets.jinja import environment

    return environment(
        Path(__file__).parent / "templates",
        literal=escaping.literal,
        key=escaping.key,
        doc=escaping.doc_comment,
        braced=escaping.braced,
    )
