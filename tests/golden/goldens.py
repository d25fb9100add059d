"""What errdex makes of each catalog here. Run this file, as `make golden` does, to store that as expected."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import errdex

HERE = Path(__file__).parent
VALID = sorted(HERE.glob("valid/*"))
INVALID = sorted(HERE.glob("invalid/*"))


def stored(folder):
    """Less the support code and the site's fixed assets, which are copied as they are."""
    return {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted((folder / "expected").rglob("*"))
        if path.is_file()
        and {"_runtime", "__pycache__"}.isdisjoint(path.parts)
        and (path.parent.name != "assets" or path.name == "errdex-index.js")
    }


def generated(folder):
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "copy"), ignore=shutil.ignore_patterns("expected"))
        errdex.generate(copy / "errors.yaml")
        return stored(copy)


def report(folder):
    command = [sys.executable, "-m", "errdex", "validate"]
    result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    return f"{result.stdout}{result.stderr}[exit {result.returncode}]\n"


def refresh():
    for folder in VALID:
        files = generated(folder)
        shutil.rmtree(folder / "expected", ignore_errors=True)
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
    for folder in INVALID:
        (folder / "report.txt").write_bytes(report(folder).encode())


if __name__ == "__main__":
    refresh()
