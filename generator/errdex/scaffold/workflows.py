"""The GitHub workflows. GitHub reads them only at the repository's root, wherever the project is."""

import json
import re
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from errdex.model.site import ZENSICAL_CONFIG, SiteLayout
from errdex.scaffold.templates import filled, relative

_ZENSICAL_BUILD = "python -m pip install zensical && errdex generate && zensical build"


def workflows(folder: Path, root: Path, site: SiteLayout | None) -> dict[Path, str]:
    within = relative(folder, root)
    is_nested = folder != root
    values = {
        "source": json.dumps(_install_source()),
        "defaults": f"\n    defaults:\n      run:\n        working-directory: {json.dumps(within)}" * is_nested,
    }
    # Each project has its own check, but a repository has only one Pages site.
    suffix = re.sub(r"[^\w.]+", "-", f"-in-{within}") * is_nested
    texts = {f"errdex{suffix}.yml": filled("check.yml", **values)}
    if site:
        build = _ZENSICAL_BUILD if site.config.name == ZENSICAL_CONFIG else "errdex build"
        built = json.dumps(relative(site.site_dir, root))
        texts["errdex-pages.yml"] = filled("pages.yml", **values, build=build, site_dir=built)
    return {root / ".github/workflows" / name: text for name, text in texts.items()}


def _install_source() -> str:
    """Where CI can get this same errdex. It is not on PyPI, so its bare name would install a stranger's package."""
    origin = json.loads(distribution("errdex").read_text("direct_url.json") or "{}")
    url = urlsplit(origin.get("url", ""))
    if url.scheme != "https" or origin.get("vcs_info", {}).get("vcs") != "git":
        return "${{ vars.ERRDEX_SOURCE }}"
    public_url = url._replace(netloc=url.netloc.rpartition("@")[2]).geturl()
    return f"${{{{ vars.ERRDEX_SOURCE || 'git+{public_url}@{origin['vcs_info']['commit_id']}' }}}}"
