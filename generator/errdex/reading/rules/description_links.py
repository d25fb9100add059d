"""A link in a `description` must lead somewhere. Only the rendered pages know their anchors."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import unquote

from errdex import errors
from errdex.diagnostics import KeyPath
from errdex.model import Catalog
from errdex.model.target import Targets
from errdex.reading.document import Document
from errdex.reading.files import Files

# Any other link is to another site or to an asset. This spares most catalogs the loading of the targets.
_MAY_LINK = re.compile(r"\][(:]\s*(#|[^\s:]*\.md)")
_LINK = re.compile(r'<a href="(([^":/?#][^":?#]*\.md)?(?:\?[^"#]*)?(?:#([^"]*))?)"')


def check_description_links(document: Document, catalog: Catalog, targets: Targets, files: Files) -> None:
    linking = [item for item in _descriptions(catalog) if _MAY_LINK.search(item[0])]
    if not linking or document.has_errors:
        return
    site = catalog.output_paths.get("site", catalog.path.parent / "site")
    # A project that commits only the one-file reference may write its links for that.
    reference = None if "site" in catalog.output_paths else catalog.output_paths.get("markdown")
    with_site = replace(catalog, output_paths={**catalog.output_paths, "site": site})
    keys = ["site", "markdown"] if reference else ["site"]
    pages = {output.path: output.render for key in keys for output in targets[key]().outputs(with_site)}
    anchors = cache(lambda page: set(re.findall(r' id="([^"]+)"', _html(pages[page]()))))

    def why_dead(start: Path, path: str, anchor: str) -> str | None:
        page = Path(os.path.normpath(start.parent / path)) if path else start
        if page in pages:
            return f"that page has no anchor {anchor}" if anchor and anchor not in anchors(page) else None
        # The project's other docs are for their own tool to check.
        is_elsewhere = start != reference and not page.is_relative_to(site)
        return None if is_elsewhere or files.ask(os.path.exists, page) else "there is no such page"

    for description, key_path, page in linking:
        for link, *place in dict.fromkeys(_LINK.findall(_html(description))):
            reasons = [why_dead(start, *map(unquote, place)) for start in (site / page, reference) if start]
            if all(reasons):
                document.report(errors.DeadLink(link=link, reason=str(reasons[0])), key_path, within=link)


def _descriptions(catalog: Catalog) -> Iterator[tuple[str, KeyPath, str]]:
    """Each with its key, and the page that shows it."""
    if catalog.project.description:
        yield catalog.project.description, ("project", "description"), "index.md"
    for name, error in catalog.errors.items():
        if error.description:
            yield error.description, ("errors", name, "description"), f"errors/{error.slug}.md"
        for at, message in enumerate(error.messages):
            if message.description:
                yield message.description, ("errors", name, "messages", at, "description"), f"errors/{error.slug}.md"


def _html(text: str) -> str:
    """As MkDocs renders it."""
    from markdown import markdown

    return markdown(text, extensions=["toc", "fenced_code"])
