"""The TypeScript target: one file of error classes for a client, with no dependency."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from errdex.diagnostics import Fault
from errdex.model import Catalog
from errdex.model.banner import banner, header_comment
from errdex.model.merging import merged
from errdex.model.target import Output, Target
from errdex.targets.typescript import escaping
from errdex.targets.typescript.identifiers import name_faults
from errdex.targets.typescript.messages import format_faults
from errdex.targets.typescript.module import TypeScriptModule


class TypeScriptTarget(Target):
    key = "typescript"

    def outputs(self, catalog: Catalog) -> Iterator[Output]:
        path = catalog.output_paths[self.key]
        yield Output(path, partial(_source, catalog, path))

    def faults(self, catalog: Catalog) -> Iterator[Fault]:
        yield from name_faults(catalog)
        yield from format_faults(catalog)


def _source(catalog: Catalog, path: Path) -> str:
    from errdex.targets.jinja import environment

    jinja = environment(
        Path(__file__).parent / "templates",
        literal=escaping.literal,
        key=escaping.key,
        doc=escaping.doc_comment,
        braced=escaping.braced,
    )
    return jinja.get_template("module.ts.j2").render(
        banner=banner(catalog.path, path),
        header=header_comment(catalog.project.header, "/*", "*/"),
        module=TypeScriptModule(merged(catalog)),
    )
