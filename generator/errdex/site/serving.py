"""Serves the site on loopback, and keeps it up to date."""

import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from errdex import errors
from errdex.site.config import load
from errdex.site.live_server import HOST, LiveServer
from errdex.site.rebuilder import CatalogWatcher, ConfigOf, Generate, Rebuilder, ReportFailure

_USUAL_PORT = 8000


def serve_site(
    config_of: ConfigOf,
    port: int | None,
    generate: Generate,
    on_serving: Callable[[str], None],
    report_failure: ReportFailure,
) -> None:
    """Runs until it is interrupted."""
    watcher = CatalogWatcher(generate, report_failure)
    # A project that has no site to serve is refused at once.
    config_path = config_of(watcher.catalog)
    config = load(watcher.catalog, config_path, strict=False) if watcher.catalog else None
    port = port or (config.dev_addr.port if config else _port_without_pages(config_path))
    # Python would otherwise end without removing the temporary site.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with TemporaryDirectory(prefix="errdex-") as scratch, suppress(KeyboardInterrupt):
        rebuilder = Rebuilder(config_of, watcher, Path(scratch), f"http://{HOST}:{port}", report_failure)
        with closing(rebuilder):
            _run(LiveServer(rebuilder, port, Path(scratch, "trigger"), on_serving))


def _run(server: LiveServer) -> None:
    try:
        server.serve()  # type: ignore[no-untyped-call]
    except OSError as error:
        raise errors.SiteBuildError(
            reason=str(error).strip(), hint="If the port is taken, choose another with `--port`."
        ) from None
    finally:
        server.shutdown()


def _port_without_pages(config_path: Path) -> int:
    """MkDocs refuses a configuration whose docs_dir is not there yet."""
    with TemporaryDirectory(prefix="errdex-") as empty, suppress(errors.SiteSetupError):
        return int(load(None, config_path, docs_dir=empty, strict=False).dev_addr.port)
    return _USUAL_PORT
