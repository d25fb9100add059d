"""The site's pages as files for Sphinx to read: a line of JSON that places the page, then its Markdown."""

import json
import re
from collections import defaultdict
from collections.abc import Set
from functools import partial
from pathlib import Path
from typing import Any

import yaml
from sphinx.application import Sphinx

from errdex import errors, sync
from errdex.diagnostics import short_path
from errdex.model import Catalog
from errdex.model.target import Manifest, Output
from errdex.system.file_errors import accessing

SUFFIX = ".errdex"
# The key in a page's metadata for the codes that it explains.
CODES = "errdex-codes"

# It hides nothing of the project's, should the folder hold other files too.
_GITIGNORE = f"# errdex makes these pages each time the docs are built.\n/.gitignore\n*{SUFFIX}\n"
_FRONT_MATTER = re.compile(r"(?:---\n(.*?)\n---\n)?(.*)", re.DOTALL)


def write_sources(catalog: Catalog, site: Manifest, folder: Path, other_suffixes: Set[str]) -> list[str]:
    """Returns the pages' paths within the folder."""
    pages = {page.path.relative_to(folder).as_posix(): page for page in site.outputs if page.path.suffix == ".md"}
    listings = [name.removesuffix(".md") for name in pages if "/" not in name and name != "index.md"]
    slugs = [error.slug for error in catalog.errors.values()] + [old.slug for old in catalog.retired.values()]
    children = {"index.md": ["errors/index", *listings], "errors/index.md": slugs}
    codes = defaultdict(list, {f"errors/{old.slug}.md": [name] for name, old in catalog.retired.items()})
    for code, error in catalog.by_code.items():
        codes[f"errors/{error.slug}.md"].append(code)
    sources = [
        Output(page.path.with_suffix(SUFFIX), partial(_source, page, name, children.get(name, []), codes[name]))
        for name, page in pages.items()
    ]
    paths = {source.path for source in sources}
    _refuse_if_taken(folder, paths, other_suffixes)
    write_changed(catalog, sources)
    with accessing("write", folder):
        for stale in set(folder.rglob(f"*{SUFFIX}")) - paths:
            stale.unlink(missing_ok=True)
        if not (folder / ".gitignore").exists():
            (folder / ".gitignore").write_text(_GITIGNORE, encoding="utf-8")
    return list(pages)


def write_changed(catalog: Catalog, outputs: list[Output]) -> None:
    """A file that has not changed keeps its time, so Sphinx does not read it again."""
    manifest = Manifest(outputs, folders=[])
    sync.apply(sync.plan(catalog, manifest), manifest, force=True)


def _refuse_if_taken(folder: Path, sources: set[Path], other_suffixes: Set[str]) -> None:
    """Of two files for one page, Sphinx would drop one. And the project's own .gitignore is not ours to edit."""
    with accessing("read", folder):
        for file in folder.rglob("*"):
            if file == folder / ".gitignore" and f"*{SUFFIX}".encode() not in file.read_bytes():
                reason, hint = "would let git see the pages", f"Add the line *{SUFFIX} to it"
            elif file.suffix in other_suffixes and file.with_suffix(SUFFIX) in sources:
                reason, hint = "has the address of one of errdex's pages", "Move that file"
            else:
                continue
            raise errors.SiteSetupError(
                reason=f"{short_path(file)} {reason}", hint=f"{hint}, or choose another `errdex_folder`."
            )


def _source(page: Output, name: str, children: list[str], codes: list[str]) -> str:
    [(front_matter, markdown), *_] = _FRONT_MATTER.findall(page.render())
    settings = yaml.safe_load(front_matter) if front_matter else {}
    candidates = [
        # Sphinx still warns if the home page is in no toctree. A listing may have a heading for each error.
        ("orphan", "", name != "index.md"),
        ("tocdepth", 1, name != "index.md" and "/" not in name),
        (CODES, codes, bool(codes)),
        ("nosearch", "", "search" in settings),
        ("hide-toc", "", "hide" in settings),
    ]
    metadata = {key: value for key, value, applies in candidates if applies}
    return f"{json.dumps([metadata, children])}\n{markdown}"


def is_page(app: Sphinx, docname: str) -> bool:
    return str(app.env.doc2path(docname, base=False)).endswith(SUFFIX)


def has_pages(app: Sphinx) -> bool:
    return any(is_page(app, docname) for docname in app.env.found_docs)


def read_source(path: Path) -> tuple[dict[str, Any], list[str], str]:
    """Sphinx's file-wide metadata, the pages under this one by their names from its folder, and the Markdown."""
    placement, _, markdown = path.read_text(encoding="utf-8").partition("\n")
    metadata, children = json.loads(placement)
    return metadata, children, markdown
