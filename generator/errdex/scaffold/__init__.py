"""The files that `errdex init` starts a project with."""

import json
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

import yaml

from errdex.editing.creating import create
from errdex.model.names import why_not_identifier
from errdex.reading.schema import schema_text

SCHEMA_FILE = "errdex.schema.json"

_FILES = {
    "catalog/errors.yaml": "errors.yaml",
    "mkdocs.yml": "mkdocs.yml",
    ".github/workflows/errdex.yml": "check.yml",
    ".github/workflows/errdex-pages.yml": "pages.yml",
    ".gitignore": "gitignore",
}


class _Blanks(Template):
    # Workflows are full of dollar signs.
    delimiter = "@@"


def init(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Each file of a new project, and whether it was created: one that exists is left alone."""
    name = folder.resolve().name
    stem = re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")
    values = {
        "name": json.dumps(name.encode(errors="replace").decode() or "My project", ensure_ascii=False),
        "site_name": json.dumps(f"{re.sub('[^A-Za-z0-9 ._-]', '', name)} errors".strip()),
        "package": "app_errors" if why_not_identifier(stem) else f"{stem}_errors",
        **_site_folders(folder / "mkdocs.yml"),
        "source": json.dumps(_install_source()),
    }
    texts = {
        path: _Blanks((Path(__file__).parent / "files" / file).read_text(encoding="utf-8")).substitute(values)
        for path, file in _FILES.items()
    }
    for path, text in {**texts, f"catalog/{SCHEMA_FILE}": schema_text()}.items():
        yield folder / path, create(folder / path, text)


def _site_folders(config: Path) -> dict[str, str]:
    """Where the pages and the built site go. The pages join a site that the project already has."""
    try:
        keys = yaml.load(config.read_bytes(), Loader=yaml.CBaseLoader)
    except (OSError, yaml.YAMLError):
        keys = None
    if not isinstance(keys, dict) or (keys.get("docs_dir"), keys.get("site_dir")) == ("site", "build/site"):
        return {"site": "../site", "site_dir": "build/site"}
    pages = f"../{keys.get('docs_dir', 'docs')}/error-reference"
    return {"site": json.dumps(pages), "site_dir": json.dumps(keys.get("site_dir", "site"))}


def _install_source() -> str:
    """Where CI can get this same errdex. It is not on PyPI, so its bare name would install a stranger's package."""
    origin = json.loads(distribution("errdex").read_text("direct_url.json") or "{}")
    url = urlsplit(origin.get("url", ""))
    if url.scheme != "https" or origin.get("vcs_info", {}).get("vcs") != "git":
        return "${{ vars.ERRDEX_SOURCE }}"
    public_url = url._replace(netloc=url.netloc.rpartition("@")[2]).geturl()
    return f"${{{{ vars.ERRDEX_SOURCE || 'git+{public_url}@{origin['vcs_info']['commit_id']}' }}}}"
