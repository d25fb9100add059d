"""Adopts errdex in real libraries, and checks that their callers would see no change.

    python scripts/adopt_libraries.py [--work FOLDER] [LIBRARY ...]

Downloads each library's sdist, replaces its exceptions module with generated code, compares old and new class
by class, and runs the library's own suite on both where one is listed. On Linux as root, the suites run
without a network. click's suite needs the program `less`.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
SUITE_NEEDS = ["pytest", "freezegun", "cryptography", "simplejson", "tzdata"]


class Library(NamedTuple):
    version: str
    source_root: str
    module: str
    suite: list[str] | None = None


LIBRARIES = {
    "itsdangerous": Library("2.2.0", "src", "itsdangerous.exc", ["tests"]),
    "pyjwt": Library("2.15.1", ".", "jwt.exceptions", ["tests", "--ignore=tests/test_jwks_client.py"]),
    "marshmallow": Library("4.4.0", "src", "marshmallow.exceptions", ["tests"]),
    "click": Library("8.5.1", "src", "click.exceptions", ["tests"]),
    "requests": Library("2.34.2", "src", "requests.exceptions"),
    "redis": Library("8.2.1", ".", "redis.exceptions"),
    "httpx": Library("0.29.0", ".", "httpx._exceptions"),
}


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, **{"check": True, **options})


def fetch(python, name, library, work):
    """The unpacked sdist. The wheel is installed too, for its dependencies and its metadata."""
    old = work / f"{name}-{library.version}"
    if not old.exists():
        requirement = f"{name}=={library.version}"
        run(python, "-m", "pip", "install", requirement)
        run(python, "-m", "pip", "download", "--no-deps", "--no-binary", name, "-d", work, requirement)
        with tarfile.open(work / f"{old.name}.tar.gz") as archive:
            archive.extractall(work, filter="data")
    return old


def adopt(old, library):
    new = old.with_name(f"{old.name}-adopted")
    shutil.rmtree(new, ignore_errors=True)
    shutil.copytree(old, new)
    module = new / library.source_root / f"{library.module.replace('.', '/')}.py"
    report = run(sys.executable, "-m", "errdex", "import", module, "-c", "catalog/errors.yaml", cwd=new).stdout
    module.unlink()
    run(sys.executable, "-m", "errdex", "generate", cwd=new)
    return new, len(re.findall(r"^created .*\.py$", report, re.MULTILINE))


def suite_counts(python, root, library):
    command = [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *library.suite]
    if sys.platform == "linux" and os.geteuid() == 0:
        command = ["unshare", "-n", "sh", "-c", 'ip link set lo up && exec "$@"', "sh", *command]
    environment = {**os.environ, "PYTHONPATH": str(root / library.source_root)}
    output = run(*command, cwd=root, env=environment, check=False).stdout
    return re.sub(r" in [\d.]+s.*", "", output.strip().rpartition("\n")[2])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("libraries", nargs="*", metavar="LIBRARY", default=list(LIBRARIES))
    parser.add_argument("--work", type=Path, help="a folder to keep the downloads in")
    parser.add_argument("--no-suites", action="store_true", help="only compare class by class")
    options = parser.parse_args()
    work = (options.work or Path(tempfile.mkdtemp(prefix="errdex-adopt-"))).resolve()
    python = work / "venv" / "bin" / "python"
    if not python.exists():
        run(sys.executable, "-m", "venv", work / "venv")
        run(python, "-m", "pip", "install", *SUITE_NEEDS)
    failed = False
    for name in options.libraries:
        library = LIBRARIES[name]
        old = fetch(python, name, library, work)
        new, handwritten = adopt(old, library)
        roots = [root / library.source_root for root in (old, new)]
        comparison = run(python, HERE / "compare_exceptions.py", *roots, library.module, check=False)
        print(
            f"{name} {library.version}: {handwritten} hand-written modules\n  {comparison.stdout}{comparison.stderr}",
            end="",
        )
        failed |= comparison.returncode != 0
        if library.suite and not options.no_suites:
            before, after = (suite_counts(python, root, library) for root in (old, new))
            print(f"  suite before: {before}\n  suite after:  {after}")
            failed |= before != after or "passed" not in after
    return failed


if __name__ == "__main__":
    sys.exit(main())
