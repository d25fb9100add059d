"""The script that runs one example. Its argument is a folder that has the job and takes the verdict."""

import json
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from traceback import format_exception_only


def outcome(roots: list[str], package: str | None, error: str, class_path: str | None, example: str) -> str:
    sys.path[:0] = [*roots, ""]
    expected = None
    try:
        module = import_module(package) if package else None
        names = {name: getattr(module, name) for name in module.__all__} if module else {}
        if class_path is None:
            expected = getattr(module, error)
        elif "<locals>" not in class_path:
            expected = names[error] = names[class_path.rpartition(".")[2]] = resolve_name(class_path)
        exec(compile(example, "<example>", "exec"), {**names, "__name__": "__main__"})
    except BaseException as raised:
        last_line = next(line for line in format_exception_only(raised) if not line.startswith(" "))
        cls = type(raised)
        # A class that a function defines can be known only by its name.
        is_expected = cls is expected if expected else f"{cls.__module__}.{cls.__qualname__}" == class_path
        return "" if is_expected else f"raised {last_line.splitlines()[0]}"
    return "raised nothing"


if __name__ == "__main__":
    folder = Path(sys.argv.pop())
    job = json.loads((folder / "job").read_text(encoding="utf-8"))
    (folder / "verdict").write_text(outcome(**job), encoding="utf-8", errors="replace")
