"""The script that runs one example. Its argument is a folder that has the job and takes the verdict."""

import json
import sys
from importlib import import_module
from pathlib import Path
from traceback import format_exception_only


def outcome(root: str, package: str, error: str, example: str) -> str:
    sys.path[:0] = [root, ""]
    expected = None
    try:
        module = import_module(package)
        expected = getattr(module, error)
        names = {name: getattr(module, name) for name in module.__all__}
        exec(compile(example, "<example>", "exec"), {**names, "__name__": "__main__"})
    except BaseException as raised:
        last_line = next(line for line in format_exception_only(raised) if not line.startswith(" "))
        return "" if type(raised) is expected else f"raised {last_line.splitlines()[0]}"
    return "raised nothing"


if __name__ == "__main__":
    folder = Path(sys.argv.pop())
    job = json.loads((folder / "job").read_text(encoding="utf-8"))
    (folder / "verdict").write_text(outcome(**job), encoding="utf-8", errors="replace")
