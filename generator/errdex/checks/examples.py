"""Runs each error's example in a process of its own. Nothing else in errdex runs a catalog's text."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from errdex import errors
from errdex.diagnostics import Finding
from errdex.model import Catalog, ErrorClass
from errdex.reading import Accepted
from errdex.sources.files.listing import source_files
from errdex.system.progress import stage

_RUNNER = Path(__file__).with_name("example_runner.py")


@stage("Running the examples")
def run_examples(accepted: Accepted, timeout: float) -> list[Finding]:
    with_example = [error for error in accepted.catalog.errors.values() if error.example is not None]
    roots = [*map(str, dict.fromkeys(_import_roots(accepted.catalog)))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda error: _outcome(accepted.catalog, error, roots, timeout), with_example))
    return [
        accepted.finding(errors.FailedExample(error=error.name, outcome=outcome), ("errors", error.name, "example"))
        for error, outcome in zip(with_example, outcomes, strict=True)
        if outcome
    ]


def _outcome(catalog: Catalog, error: ErrorClass, roots: list[str], timeout: float) -> str:
    """What went wrong; empty if the example raised exactly its error."""
    if catalog.import_name is None and error.is_generated:
        return "cannot, as the catalog has no `outputs.python`"
    with TemporaryDirectory() as folder:
        verdict = Path(folder, "verdict")
        job = {
            "roots": roots,
            "package": catalog.import_name,
            "error": error.name,
            "class_path": error.class_path,
            "example": error.example,
        }
        Path(folder, "job").write_text(json.dumps(job), encoding="utf-8")
        # -P keeps the runner's folder off the path, and -B keeps `check` from writing anything.
        command = [sys.executable, "-B", "-P", str(_RUNNER), folder]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True) as process:
            try:
                status = process.wait(timeout)
            except subprocess.TimeoutExpired:
                return f"was still running after {timeout:g} s"
            finally:
                _kill_with_children(process)
        return verdict.read_text(encoding="utf-8") if verdict.exists() else f"ended its process with status {status}"


def _import_roots(catalog: Catalog) -> Iterator[Path]:
    """The folders from which the generated package and the hand-written classes import."""
    if catalog.import_name:
        yield catalog.output_paths["python"].parents[catalog.import_name.count(".")]
    packages = {path.partition(".")[0] for path in catalog.by_class}
    for source in catalog.source_paths if packages else ():
        is_glob = not os.path.exists(source)
        for start in sorted({file.path.parent for file in source_files(source)}) if is_glob else [source]:
            for place in (start, *start.parents):
                if any((place / name).exists() for package in packages for name in (package, f"{package}.py")):
                    yield place
                    break


def _kill_with_children(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
