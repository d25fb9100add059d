"""Writes model/standard_library.json: what errdex knows of the standard library without importing it.

    python scripts/standard_library.py OLDEST_PYTHON NEWEST_PYTHON

The facts come from those two interpreters, and the attributes' types from the stubs that mypy ships.
"""

import ast
import importlib
import json
import pkgutil
import re
import subprocess
import sys
import tempfile
import traceback
import warnings
from pathlib import Path

TABLE = Path(__file__).parent.parent / "generator/errdex/model/standard_library.json"
NOT_LIBRARIES = "antigravity ensurepip idlelib lib2to3 test this tkinter turtle turtledemo distutils encodings"
# Every system has these, and an error's field may well hold one of their classes.
VALUE_MODULES = """
    argparse array asyncio collections collections.abc concurrent.futures datetime decimal email.message enum fractions
    http http.client io ipaddress json logging numbers os pathlib queue re signal socket ssl subprocess threading time
    traceback types typing urllib.error urllib.parse uuid zoneinfo
"""


def modules(names):
    for name in sorted(names):
        if "._" not in f".{name}" and name not in NOT_LIBRARIES.split() and not name.endswith(".test"):
            try:
                module = importlib.import_module(name)
            except Exception:
                continue
            yield name, module
            yield from modules(item.name for item in pkgutil.iter_modules(getattr(module, "__path__", []), f"{name}."))


def needs_constructor(cls):
    """Whether a subclass whose constructor skips this class's fails in a traceback."""
    try:
        error = type("Child", (cls,), {"__init__": lambda self: None, "__str__": lambda self: "", "message": ""})()
        traceback.format_exception(error), repr(error), hasattr(error, "anything")
    except Exception:
        return True
    return False


def probe():
    warnings.simplefilter("ignore")
    classes, spellings = {}, {}
    for module_name, module in modules({*sys.stdlib_module_names, "collections.abc"}):
        for name, value in list(vars(module).items()):
            home = str(getattr(value, "__module__", ""))
            is_own = name in getattr(module, "__all__", ()) or module_name.split(".")[0] in home
            # The lower-case classes of other modules mostly wrap what only some systems have.
            is_portable = name[0].isupper() or module_name in ("array", "collections", "datetime", "time")
            if is_own and is_portable and name[0] != "_" and (isinstance(value, type) or module_name == "typing"):
                classes.setdefault(module_name, []).append(name)
            if name[0] != "_" and isinstance(value, type) and issubclass(value, BaseException):
                is_alias = is_own or name != value.__name__
                spellings.setdefault(value, []).extend([f"{module_name}.{name}"] * is_alias)

    def canonical(cls):
        own = [name for name in spellings.get(cls, ()) if name.endswith(f".{cls.__name__}")]
        if cls.__module__ == "builtins" or not own:
            return f"{cls.__module__}.{cls.__name__}"
        return min(own, key=lambda name: (name.split(".")[0] not in cls.__module__, name.count("."), name))

    # A public class may have a private base.
    public = (cls for cls, names in spellings.items() if names)
    errors = {
        canonical(cls): {
            "aliases": sorted(set(spellings.get(cls, ())) - {canonical(cls)}),
            "bases": [canonical(base) for base in cls.__bases__ if issubclass(base, BaseException)],
            "ancestors": [canonical(base) for base in cls.__mro__[1:] if issubclass(base, BaseException)],
            "homes": [[base.__module__, base.__name__] for base in cls.__mro__ if base not in Exception.__mro__],
            "needs_constructor": cls.__module__ != "builtins" and needs_constructor(cls),
        }
        for cls in dict.fromkeys(base for cls in public for base in cls.__mro__ if issubclass(base, BaseException))
    }
    return {"classes": classes, "errors": errors, "version": "{}.{}".format(*sys.version_info)}


def attributes(module, name):
    """Each attribute's type in the stub; a method or a read-only property has none."""
    stubs = Path(importlib.import_module("mypy").__file__).parent / "typeshed/stdlib"
    paths = [stubs / f"{module.replace('.', '/')}{ending}.pyi" for ending in ("", "/__init__")]
    nodes = [node for path in paths if path.exists() for node in ast.walk(ast.parse(path.read_bytes()))]
    found = {}
    for cls in (node for node in nodes if isinstance(node, ast.ClassDef) and node.name == name):
        for node in ast.walk(cls):
            if isinstance(node, ast.AnnAssign):
                found[ast.unparse(node.target)] = ast.unparse(node.annotation)
            elif isinstance(node, ast.FunctionDef):
                found[node.name] = ""
    return {name: annotation for name, annotation in found.items() if name[0] != "_"}


def unknown_to_mypy(python):
    names = list(python["errors"])
    with tempfile.TemporaryDirectory() as folder:
        lines = [
            f"from {module} import {name} as _{at}"
            for at, (module, _, name) in enumerate(n.rpartition(".") for n in names)
        ]
        Path(folder, "names.py").write_text("\n".join(lines), encoding="utf-8")
        command = [sys.executable, "-m", "mypy", "--strict", "--python-version", python["version"], "names.py"]
        report = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False).stdout
    return {names[int(line) - 1] for line in re.findall(r"^names.py:(\d+): error", report, re.MULTILINE)}


def main(*interpreters):
    oldest, newest = (json.loads(subprocess.check_output([python, "-I", __file__])) for python in interpreters)
    untyped = unknown_to_mypy(oldest) | unknown_to_mypy(newest)
    errors = {}
    # A class may have become another's alias since, as `asyncio.TimeoutError` has.
    aliases = {alias for facts in newest["errors"].values() for alias in facts["aliases"]}
    gone = {name: facts for name, facts in oldest["errors"].items() if name not in aliases}
    for name, facts in sorted((gone | newest["errors"]).items()):
        # The stubs may know a class that was renamed under its old name only.
        earlier = [oldest["errors"][alias]["homes"][0] for alias in facts["aliases"] if alias in oldest["errors"]]
        homes = [*reversed(facts.pop("homes")), *earlier]
        facts["attributes"] = {key: kind for home in homes for key, kind in attributes(*home).items()}
        facts["is_untyped"] = name in untyped
        errors[name] = {key: value for key, value in facts.items() if value}
    classes = {
        module: " ".join(sorted({*oldest["classes"][module]} & {*newest["classes"][module]}))
        for module in VALUE_MODULES.split()
    }
    write({**normalised(errors), "classes": classes})


def normalised(errors):
    """Each fact once: errors are grouped by their bases, and have only the attributes that their ancestors lack."""
    table = {"children": {}, "aliases": {}, "attributes": {}, "flags": {}}
    for name, facts in errors.items():
        ancestors = facts.get("ancestors", [])
        table["children"].setdefault(" ".join(facts.get("bases", ())), []).append(name)
        table["aliases"] |= dict.fromkeys(facts.get("aliases", ()), name)
        inherited = [item for base in ancestors for item in errors.get(base, {}).get("attributes", {}).items()]
        if own := {key: kind for key, kind in facts.get("attributes", {}).items() if (key, kind) not in inherited}:
            table["attributes"][name] = own
        for flag in filter(facts.get, ("needs_constructor", "is_untyped")):
            table["flags"].setdefault(flag, []).append(name)
    return table


def write(table):
    sections = [
        f'"{title}": {{\n' + ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in rows.items()) + "\n}"
        for title, rows in table.items()
    ]
    TABLE.write_text("{" + ",\n".join(sections) + "}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else print(json.dumps(probe()))
