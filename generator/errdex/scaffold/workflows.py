"""The GitHub workflows. GitHub reads them only at the repository's root, wherever the project is."""

import json
import re
import tomllib
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from errdex.model.site import ZENSICAL_CONFIG, SiteLayout
from errdex.scaffold.templates import filled, quoted
from errdex.system.paths import relative

_ZENSICAL_BUILD = "python -m pip install zensical && errdex generate && zensical build"
# A Python reads the syntax of all earlier ones, so a project's own version counts only if it is later than this.
_USUAL_MINOR = 13
_PINNED_MINOR = re.compile(r"^\s*(?:(?:c?python|pypy)[-@]?)?3\.(\d+)", re.MULTILINE)
_LEAST_MINOR = re.compile(r"(?:>=?|[~=]=)\s*3\.(\d+)")


def workflows(folder: Path, root: Path, site: SiteLayout | None) -> dict[Path, str]:
    within = relative(folder, root)
    is_nested = folder != root
    # A runner has neither this machine's files nor its keys.
    source = install_source() or ""
    default = f" || '{source}'" * source.startswith("git+https://")
    values = {
        "source": quoted(f"${{{{ vars.ERRDEX_SOURCE{default} }}}}"),
        "python": _python_version(folder, root),
        "defaults": f"\n    defaults:\n      run:\n        working-directory: {_literal(within)}" * is_nested,
    }
    # Each project has its own check, but a repository has only one Pages site.
    suffix = re.sub(r"[^\w.]+", "-", f"-in-{within}") * is_nested
    texts = {f"errdex{suffix}.yml": filled("check.yml", **values)}
    if site:
        build = _ZENSICAL_BUILD if site.config.name == ZENSICAL_CONFIG else "errdex build"
        built = _literal(relative(site.site_dir, root))
        texts["errdex-pages.yml"] = filled("pages.yml", **values, build=build, site_dir=built)
    return {root / ".github/workflows" / name: text for name, text in texts.items()}


def _literal(text: str) -> str:
    """GitHub evaluates `${{ }}` inside quotes too, so the dollar sign becomes an expression of its own."""
    return quoted(text.replace("${{", "${{ '$' }}{{"))


def _python_version(folder: Path, root: Path) -> str:
    """A Python that can read the project's sources. In a monorepo, a folder above it may say which."""
    minors = []
    for place in (folder, *(parent for parent in folder.parents if parent.is_relative_to(root))):
        with suppress(OSError, ValueError):
            minors += _PINNED_MINOR.findall((place / ".python-version").read_text(encoding="utf-8-sig"))
        with suppress(OSError, ValueError, KeyError, TypeError):
            settings = tomllib.loads((place / "pyproject.toml").read_text(encoding="utf-8-sig"))
            minors += _LEAST_MINOR.findall(settings["project"]["requires-python"])
    return f"3.{max([_USUAL_MINOR, *map(int, minors)])}"


def install_source() -> str | None:
    """Where pip can get this same errdex. It is not on PyPI, so its bare name would install a stranger's package."""
    origin = json.loads(distribution("errdex").read_text("direct_url.json") or "{}")
    if "url" not in origin:
        return None
    url = urlsplit(origin["url"])
    # The user of an ssh URL is no secret, and is needed.
    public_url = (url if url.scheme == "ssh" else url._replace(netloc=url.netloc.rpartition("@")[2])).geturl()
    vcs = origin.get("vcs_info")
    return f"{vcs['vcs']}+{public_url}@{vcs['commit_id']}" if vcs else public_url
