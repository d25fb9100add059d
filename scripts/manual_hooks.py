"""MkDocs hooks for the manual, whose pages are written to be read in the repository too."""

import posixpath
import re
from pathlib import Path

from mkdocs.structure.files import File

ROOT = Path(__file__).parent.parent
# Pages that stand outside docs/, by their names in the site.
SOURCES = {
    "index.md": "README.md",
    "changelog.md": "CHANGELOG.md",
    "benchmarks.md": "benchmarks/README.md",
    "shop.md": "examples/shop/README.md",
}
# Where a link to a file outside docs/ leads in the site. A link to any other such file fails the build.
TARGETS = {source: page for page, source in SOURCES.items()} | {"generator/errdex/catalog.yaml": "diagnostics/index.md"}
RELATIVE_LINK = re.compile(r"(?<=\]\()[\w./-]+(?=[#)])")


def on_files(files, config):
    for page, source in SOURCES.items():
        files.append(File.generated(config, page, abs_src_path=str(ROOT / source)))


def on_page_markdown(markdown, page, config, files):
    name = page.file.src_uri
    if name.startswith("diagnostics/"):
        return markdown
    folder = posixpath.dirname(SOURCES.get(name, f"docs/{name}"))

    def in_site(link):
        path = posixpath.normpath(posixpath.join(folder, link[0]))
        return TARGETS.get(path) or posixpath.relpath(path, "docs")

    # In a table, GitHub needs a backslash before a pipe in a code span, and MkDocs would show it.
    return RELATIVE_LINK.sub(in_site, markdown).replace("\\|", "|")
