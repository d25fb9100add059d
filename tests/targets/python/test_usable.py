"""A catalog that validates without a finding gives classes that work."""

import contextlib
import copy
import importlib
import json
import pickle
import random
import traceback
import typing
import warnings

import pytest
from errdex.model import Reference
from errdex.model.standard_library import standard_bases, standard_error
from support import ROOT, Project

COMMON_BASES = ["OSError", "SyntaxError", "ImportError", "KeyError", "UnicodeDecodeError", "StopIteration", "NameError"]
COMMON_BASES += ["UserWarning", "AttributeError", "json.JSONDecodeError", "urllib.error.HTTPError", "ssl.SSLError"]
COMMON_BASES += ["subprocess.CalledProcessError", "urllib.error.URLError", "configparser.Error", "re.error"]


def is_here(base):
    """The table also has the classes of other Pythons, and deprecated modules warn."""
    with warnings.catch_warnings(action="error"), contextlib.suppress(ImportError, Warning):
        return hasattr(importlib.import_module(base.module), base.name)


ALL_BASES = [name for name in sorted(standard_bases()) if is_here(Reference.imported(name))]
NAMES = ["item", "name", "path", "msg", "reason", "start", "text", "lineno", "errno", "code", "args", "object", "value"]
# Each type, with a value of it.
TYPES = {
    "str": "a",
    "int": 1,
    "float": 1.5,
    "bool": True,
    "bytes": b"\xff",
    "bytes | int": 2,
    "list[str]": ["a"],
    "dict": {},
    "Any": 1,
    "Why": "because",
    "Literal['a', 1]": "a",
    "Sequence[str]": ["a"],
    "Optional[int]": 1,
    "pathlib.Path": ROOT,
    "decimal.Decimal": 1,
    "re.Pattern": 1,
    "Exception": ValueError("x"),
}
DEFAULTS = ["a", "'1'", "1", "1.5", "true", "null", "False", "~"]


def random_entry(rng, parents):
    bases = rng.sample([*rng.sample(ALL_BASES, 6), *rng.sample(COMMON_BASES, 6), *parents[-8:]], rng.choice([1, 1, 2]))
    known = [standard_error(Reference.imported(base if "." in base else f"builtins.{base}")) for base in bases]
    names = [*NAMES, *(name for base in known if base for name in base.attributes)]
    fields = {}
    for name in rng.sample(names, rng.randint(0, 3)):
        kind = rng.choice(list(TYPES)) + rng.choice(["", "", " | None"])
        fields[name] = f'{{type: "{kind}"{rng.choice(["", "", f", default: {rng.choice(DEFAULTS)}"])}}}'
    keys = {
        "extends": f"[{', '.join(bases)}]",
        "fields": f"{{{', '.join(f'{name}: {keys}' for name, keys in fields.items())}}}",
        "message": json.dumps(["It failed", *(f" {{{name}{rng.choice(['', '!r', ':>4'])}}}" for name in fields)]),
    }
    choices = {
        "args": rng.choice(["all", "all", "given"]),
        "positional": f"[{', '.join(rng.sample(list(fields), min(1, len(fields))))}]",
        "code": f"C-{rng.getrandbits(40)}",
        "constants": f"{{{rng.choice(names)}: {rng.choice(DEFAULTS)}}}",
        "attribute_aliases": f"{{{rng.choice(names)}: hint}}",
        "deprecated": "{since: 1}",
        "module": "sub",
    }
    keys |= {key: value for key, value in choices.items() if rng.random() < 0.2}
    return f"{{summary: s, {', '.join(f'{key}: {value}' for key, value in keys.items())}}}"


def accepted_catalog(project, seed, rounds=6):
    """Adds entries in batches, and takes back each that draws a finding."""
    rng, entries, refused = random.Random(seed), {}, 0

    def findings():
        lines = "".join(f"  {name}: {entry}\n" for name, entry in entries.items())
        return project.define(f"reasons: {{Why: {{codes: {{because: b}}}}}}\nerrors:\n{lines}").findings()

    for batch in range(rounds):
        parents = list(entries)
        entries |= {f"E{batch}x{n}": random_entry(rng, parents) for n in range(60)}
        while faults := findings():
            newest = [name for name in entries if name not in parents]
            for name in {fault.key_path[1] for fault in faults}.intersection(newest) or newest:
                del entries[name]
                refused += 1
    return len(entries), refused


def failures(package, catalog):
    for name, declared in catalog.errors.items():
        cls = getattr(package, name)
        values = {field.attribute: TYPES[field.type.text.removesuffix(" | None")] for field in declared.fields.values()}
        required = {key: values.get(key) for key in declared.constructor.required}
        try:
            typing.get_type_hints(cls.__init__)
            for error in (cls(**values), cls(**required)):
                assert "It failed" in "".join(traceback.format_exception(error))
                twins = [copy.copy(error), copy.deepcopy(error), pickle.loads(pickle.dumps(error))]
                twins += [cls(*error.args)] if declared.constructor.args == "all" else []
                assert [(repr(twin), twin.to_dict()) for twin in twins] == [(repr(error), error.to_dict())] * len(twins)
            if isinstance(error, Warning):
                with warnings.catch_warnings(action="ignore"):
                    warnings.warn(error, stacklevel=1)
        except Exception:
            yield f"{name} {declared.extends} {values}: {traceback.format_exc(-2)}"


def check_seed(root, seed):
    project = Project(root)
    accepted, refused = accepted_catalog(project, seed)
    assert min(accepted, refused) > 50
    assert list(failures(project.imported(), project.generate().catalog)) == []
    result = project.python("-m", "mypy", "--strict", "--enable-error-code", "deprecated", project.package)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("seed", [1, 2])
def test_an_accepted_catalog_works(tmp_path, seed):
    check_seed(tmp_path, seed)


@pytest.mark.parametrize(
    ("helpers", "mixin", "bases", "works"),
    [
        ("to_dict", "", "ValueError, Root", False),
        ("to_dict", "", "Root, ValueError", True),
        ("", "", "ValueError, Root", True),
        ("", ", mixin: textwrap.TextWrapper", "ValueError, Root", False),
    ],
)
def test_the_bases_that_errdex_adds_leave_an_order_or_the_catalog_is_refused(project, helpers, mixin, bases, works):
    project.define(f"""
        helpers: [{helpers}]
        errors:
          Root: {{summary: s{mixin}}}
          BadValue: {{summary: s, extends: ValueError{mixin}}}
          Joined: {{summary: s, extends: [{bases}]}}
          Both: {{summary: s, extends: [BadValue, Joined]}}
    """)
    refusals = [(finding.code, finding.key_path) for finding in project.findings()]
    assert refusals == ([] if works else [("EDX209", ("errors", "Both", "extends"))])
    if works:
        assert isinstance(project.imported().Both(), ValueError)
