"""Compares an exceptions module before and after adoption, class by class.

    python compare_exceptions.py OLD_ROOT NEW_ROOT MODULE

Each side is observed in a process of its own. Prints the differences, and exits 1 if there are any.
"""

import copy
import importlib
import inspect
import json
import pickle
import re
import subprocess
import sys

# An error that errdex constructs may have these, which the old one lacks.
MAY_BE_ADDED = {"message", "hint", "_message_is_generated"}
SAMPLES = ["12 host:80", 7, None, ["a"], ("x", 1)]


def shown(function):
    try:
        return re.sub(r" at 0x[0-9a-f]+", "", repr(function()))
    except Exception as error:
        return f"raises {type(error).__name__}"


def calls(cls):
    """Arguments to try: every count by position, and the constructor's own names by keyword."""
    for count in range(6):
        for sample in SAMPLES:
            yield ["12 host:80", *[sample] * (count - 1)][:count], {}
    yield [2, "No such file", "a.txt"], {}
    yield ["bad", "{}", 1], {}
    yield [404], {}
    parameters = list(inspect.signature(cls.__init__).parameters.values())[1:]
    named = [item for item in parameters if item.kind in (item.POSITIONAL_OR_KEYWORD, item.KEYWORD_ONLY)]
    required = [item for item in named if item.default is item.empty]
    for chosen in (named, required, *([*required, item] for item in named)):
        for sample in SAMPLES:
            values = {item.name: "12 host:80" if "mess" in item.name else sample for item in chosen}
            yield [], values
            if values:
                first, *rest = values
                yield [values[first]], {name: values[name] for name in rest}
    if any(item.kind is item.VAR_KEYWORD for item in parameters):
        yield ["text"], {"response": None, "request": "r"}


def facts(error):
    names = [name for name in dir(error) if not name.startswith("__")]
    attributes = {name: shown(lambda name=name: getattr(error, name)) for name in names}
    return {
        "str": shown(lambda: str(error)),
        "repr": shown(lambda: repr(error)),
        "vars": sorted({*vars(error), *getattr(error, "__slots__", ())} - MAY_BE_ADDED),
        **{f".{name}": value for name, value in attributes.items() if "method" not in value},
    }


def observe(module_name, planned):
    module = importlib.import_module(module_name)
    # httpx moves its classes' `__module__` to the top package.
    homes = (module_name, module_name.partition(".")[0])
    classes = {name: cls for name, cls in vars(module).items() if getattr(cls, "__module__", None) in homes}
    classes = {name: cls for name, cls in classes.items() if isinstance(cls, type)}
    starred = {}
    exec(f"from {module_name} import *", starred)
    own = [name for name, value in vars(module).items() if not name.startswith("__") and not inspect.ismodule(value)]
    own = [name for name in own if name != "TYPE_CHECKING"]
    origins = {name: getattr(vars(module)[name], "__module__", None) or module_name for name in own}
    seen = {
        "names": [name for name in own if origins[name].partition(".")[0] not in sys.stdlib_module_names],
        "starred": sorted(set(starred) - {"__builtins__"}),
        "classes": {},
        "calls": {},
        "unpicklable": [],
    }
    for name, cls in classes.items():
        bases = [f"{base.__module__}.{base.__name__}" for base in cls.__mro__ if issubclass(base, BaseException)]
        seen["classes"][name] = {"bases": bases, "doc": " ".join((cls.__doc__ or "").split())}
        if not issubclass(cls, BaseException):
            continue
        seen["calls"][name] = {}
        for call in planned.get(name, ()) if planned else map(repr, calls(cls)):
            arguments, keywords = eval(call)
            try:
                error = cls(*arguments, **keywords)
            except Exception:
                continue
            seen["calls"][name][call] = facts(error)
            for twin in (lambda error=error: pickle.loads(pickle.dumps(error)), lambda error=error: copy.copy(error)):
                if shown(lambda twin=twin: facts(twin())) != shown(lambda error=error: facts(error)):
                    seen["unpicklable"].append(name)
    return seen


def observed(root, module, planned):
    command = [sys.executable, "-B", __file__, "--observe", str(root), module]
    result = subprocess.run(command, input=json.dumps(planned), stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(result.stdout)


def compare(old_root, new_root, module):
    """The differences, the number of calls compared, and the classes that pickling changes before and after."""
    old = observed(old_root, module, None)
    new = observed(new_root, module, {name: list(made) for name, made in old["calls"].items()})
    found = [f"{name} is gone" for name in old["names"] if name not in new["names"]]
    found += [f"import * now gives {name}" for name in new["starred"] if name not in old["starred"]]
    found += [
        f"import * lacks {name}" for name in old["starred"] if name in old["names"] and name not in new["starred"]
    ]
    for name, before in old["classes"].items():
        after = new["classes"].get(name, {})
        # A generated docstring goes on with the comments on the class's fields.
        if after.get("doc", "").startswith(f"{before['doc']} Attributes: "):
            after = after | {"doc": before["doc"]}
        found += [
            f"{name}: {key} {value} became {after.get(key)}"
            for key, value in before.items()
            if value and value != after.get(key)
        ]
    for name, made in old["calls"].items():
        for call, before in made.items():
            after = new["calls"].get(name, {}).get(call, {})
            worked = {key: value for key, value in before.items() if not str(value).startswith("raises ")}
            found += [
                f"{name}{call}: {key} {value} became {after.get(key)}"
                for key, value in worked.items()
                if after.get(key) != value
            ]
    count = sum(map(len, old["calls"].values()))
    return found, count, sorted(set(old["unpicklable"])), sorted(set(new["unpicklable"]))


if __name__ == "__main__":
    if sys.argv[1] == "--observe":
        sys.path.insert(0, sys.argv[2])
        print(json.dumps(observe(sys.argv[3], json.load(sys.stdin))))
    else:
        differences, count, before, after = compare(*sys.argv[1:])
        print("\n".join([*differences, f"{count} calls; pickling changes {before} before and {after} after"]))
        sys.exit(bool(differences) or not count)
