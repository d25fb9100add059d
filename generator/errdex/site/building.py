"""Builds the site."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import Files

from errdex import errors
from errdex.reading import Accepted
from errdex.site.config import supply_defaults
from errdex.site.site_dir import replace_build, safe_site_dir
from errdex.system.file_errors import accessing
from errdex.system.progress import report, stage


class _ProgressPlugin(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """Added for this run only: mkdocs.yml needs no plugin of ours, so Zensical can build it too."""

    _done = _total = 0

    def on_files(self, files: Files, /, **_: Any) -> None:
        # MkDocs goes over the pages twice: to read them, then to write them.
        self._total = 2 * len(files.documentation_pages())

    def on_page_content(self, *_: Any, **__: Any) -> None:
        self._done += 1
        report(f"{100 * self._done // self._total}%")

    on_post_page = on_page_content


@stage("Building the site")
def build_site(accepted: Accepted, config: MkDocsConfig) -> Path:
    """Returns the folder of the built site."""
    supply_defaults(config, accepted.catalog)
    site_dir = safe_site_dir(accepted, config)
    config.plugins["errdex-progress"] = _ProgressPlugin()
    # MkDocs empties the folder that it builds into without a look at what is there.
    with TemporaryDirectory(prefix="errdex-") as scratch:
        fresh = Path(scratch, "site")
        config.site_dir = str(fresh)
        _build(config)
        with accessing("write", site_dir):
            replace_build(site_dir, fresh)
    return site_dir


def _build(config: MkDocsConfig) -> None:
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build(config)
    except (MkDocsException, OSError, UnicodeError) as error:
        raise errors.SiteBuildError(reason=str(error).strip()) from None
    finally:
        config.plugins.on_shutdown()
