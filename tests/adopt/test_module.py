import shutil

import pytest
import yaml
from support import ROOT

from scripts.compare_exceptions import compare

LEGACY = (ROOT / "tests/fixtures/legacy_errors.py.txt").read_text(encoding="utf-8")
SIMPLE = """
    class Bad(Exception):
        def __init__(self, message: str, payload=None):
            super().__init__(message)
            self.payload = payload

    class Worse(Bad):
        '''It is worse.'''
"""
TYPED = """
    class Root(Exception):
        limit = 3

        def __init__(self, *args: object) -> None:
            super().__init__(*args)
            self.size = len(args) + self.limit

    class Child(Root, ValueError):
        def doubled(self) -> "Child":
            return Child(self.size * 2)
"""

layouts = pytest.mark.parametrize("options", [[], ["--full"]], ids=["minimal", "full"])


def adopt(project, source, path="lib/errors.py", *options):
    project.write("new/lib/__init__.py", "")
    project.write(
        "new/lib/base.py", "class Rich(Exception):\n    def to_dict(self, deep=False):\n        return 'own'\n"
    )
    module = project.write(f"new/{path}", source)
    shutil.copytree(project.root / "new", project.root / "old")
    result = project.run("import", module, "-c", "catalog/errors.yaml", *options)
    assert result.returncode == 0, result.stderr
    assert module.exists(), result.stderr
    module.unlink()
    assert project.run("generate").returncode == 0
    return result.stdout, yaml.safe_load(project.read(project.catalog))["errors"]


@layouts
def test_callers_see_no_change(project, options):
    report, errors = adopt(project, LEGACY, "lib/errors.py", *options)
    differences, calls, before, after = compare(project.root / "old", project.root / "new", "lib.errors")
    assert differences == []
    assert calls > 300
    assert "NotFound" in before
    assert after == []
    assert errors["NotFound"] == {
        "extends": ["LibError", "LookupError"],
        "summary": "Not found.",
        "aliases": ["Missing"],
        "plain": False,
        "positional": ["path", "tries"],
        "message": "{path!r} not found {{after}} {tries}",
        "fields": {"path": "str", "tries": {"type": "int", "default": 1}, "why": "str | None"},
        "constants": {"status": 404, "label": "404"},
        "mixin": "lib._errors_mixins.NotFoundMixin",
    }
    assert errors["Tagged"]["format"] == "[tag] {message}"
    assert "mixin" not in errors["Tagged"]
    for text in (
        "Slotted loses its __slots__",
        "Decorated: it has a decorator",
        "KeyError prints",
        "delete new/lib/errors.py",
    ):
        assert text in report
    assert "# Three is enough." in project.read(
        "new/lib/_errors_mixins.py"
    ) and "# Raised by the loader." in project.read(project.catalog)
    script = "from lib.errors import *; print(Serialised().to_dict(True), lookup(404) is COPIED[404] is Missing)"
    assert project.python("-c", script, cwd=project.root / "new").stdout == "own True\n"


@layouts
@pytest.mark.parametrize(("path", "module"), [("lib/errors/__init__.py", "lib.errors"), ("errors.py", "errors")])
def test_other_layouts(project, path, module, options):
    source = LEGACY.replace("from .base", "from lib.base").replace("\n", "\r\n").encode("utf-8-sig")
    adopt(project, source, path, *options)
    assert compare(project.root / "old", project.root / "new", module)[0] == []


@layouts
def test_a_packages_init_is_generated_beside_its_other_modules(project, options):
    project.write("new/lib/till.py", "from . import Worse\ndef ring(): raise Worse('Shut', 7)\n")
    adopt(project, SIMPLE, "lib/__init__.py", *options)
    assert compare(project.root / "old", project.root / "new", "lib")[0] == []
    assert project.run("check", "--strict").stdout == "No drift.\n"
    assert project.python("-c", "import lib.till; lib.till.ring()", cwd=project.root / "new").stderr.endswith(
        "lib.Worse: Shut\n"
    )
    script = "import lib; print(hasattr(lib, 'run_cli'), hasattr(lib.Bad, 'to_dict'))"
    assert project.python("-c", script, cwd=project.root / "new").stdout.split() == [str(bool(options))] * 2


def test_a_full_import_gives_a_folder_with_the_helpers(project):
    adopt(project, SIMPLE, "lib/errors.py", "--full")
    script = "import lib.errors as e; print(e.__all__, repr(e.from_dict(e.Worse('Shut').to_dict())))"
    assert project.python("-c", script, cwd=project.root / "new").stdout == "['Bad', 'Worse'] Worse('Shut')\n"


@pytest.mark.parametrize(("options", "output"), [([], "errors.py"), (["--full"], "errors")])
def test_simple_classes_need_no_hand_written_code(project, options, output):
    _, errors = adopt(project, SIMPLE, "lib/errors.py", *options)
    assert sorted(path.name for path in (project.root / "new/lib").iterdir()) == ["__init__.py", "base.py", output]
    assert errors["Worse"] == {"extends": "Bad", "summary": "It is worse."}
    assert compare(project.root / "old", project.root / "new", "lib.errors")[0] == []


@pytest.mark.parametrize(("options", "output"), [([], "lib/errors.py"), (["--full"], "lib/errors")])
def test_mixins_type_check(project, options, output):
    adopt(project, TYPED, "lib/errors.py", *options)
    result = project.python("-m", "mypy", "--strict", output, "lib/_errors_mixins.py", cwd=project.root / "new")
    assert result.returncode == 0, result.stdout


def test_the_comparison_notices_a_change(project):
    adopt(project, SIMPLE)
    project.write(
        project.catalog, project.read(project.catalog).replace("  Bad:\n", "  Bad:\n    format: '{message}!'\n")
    )
    project.generate()
    assert any("str" in line for line in compare(project.root / "old", project.root / "new", "lib.errors")[0])


@pytest.mark.parametrize(("options", "status", "said"), [([], 2, "error[EDX004]"), (["--full"], 0, "warning[EDX305]")])
def test_nothing_is_run_or_overwritten_and_the_clash_is_reported(project, options, status, said):
    module = project.write("lib/errors.py", "open('ran', 'w')\nclass A(Exception): pass\n")
    assert project.run("import", "lib/errors.py", *options).returncode == 0
    before = project.snapshot()
    again = project.run("import", "lib/errors.py")
    assert again.returncode == 2
    assert "exists already" in again.stderr
    assert project.snapshot() == before
    generated = project.run("generate")
    assert generated.returncode == status
    assert said in generated.stderr
    assert module.read_bytes() == before[module]
    assert not ((project.root / "ran").exists())


@pytest.mark.parametrize(
    ("source", "reason"),
    [("x = 1", "no exception class"), ("class (", "line 1"), (b"\xff", "invalid or missing encoding")],
)
def test_a_module_that_cannot_be_adopted(project, source, reason):
    result = project.run("import", project.write("errors.py", source))
    assert result.returncode == 2
    assert result.stderr.startswith("error[EDX012]")
    assert reason in result.stderr


def test_constants_keep_their_types_in_any_yaml_parser(project):
    values = {"a": "1e3", "b": "0o17", "c": "no", "d": "1.5", "e": 1.5, "f": -2, "g": None, "h": True, "i": "x\ny\n"}
    body = "".join(f"    {name} = {value!r}\n" for name, value in values.items())
    _, errors = adopt(project, f"class Bad(Exception):\n{body}")
    assert errors["Bad"]["constants"] == values
    # YAML 1.2 reads these as numbers unless they are quoted.
    assert '      a: "1e3"\n      b: "0o17"\n' in project.read(project.catalog)
    assert compare(project.root / "old", project.root / "new", "lib.errors")[0] == []


def test_an_os_error_keeps_its_constructor(project):
    """OSError leaves `args` empty until its `__init__` is called, and makes its own text once it has a `filename`."""
    source = """
        class Gone(OSError):
            def __init__(self, path: str):
                self.path = path

            def __str__(self):
                return f"{self.path} is gone"

        class Locked(PermissionError):
            def __init__(self, filename: str):
                super().__init__(f"{filename} is locked")
                self.filename = filename
    """
    adopt(project, source)
    assert compare(project.root / "old", project.root / "new", "lib.errors")[0] == []


@pytest.mark.parametrize(
    ("source", "is_error"),
    [
        ("import requests\nclass Odd(requests.Timeout): pass", True),
        ("from .parts import Refusal\nclass Odd(Refusal): pass", True),
        ("import grpc\nclass Odd(grpc.Status): pass", True),
        ("from .parts import LastError\nclass Odd(LastError): pass", False),
        ("import pydantic\nclass OddError(pydantic.BaseModel): pass", False),
    ],
)
def test_a_module_and_its_folder_have_the_same_errors(project, source, is_error):
    project.write("lib/__init__.py", "")
    project.write("lib/parts.py", "class Refusal(Exception): pass\nclass LastError: pass")
    project.write("lib/work.py", "from lib import errors\ndef work(): raise errors.Odd()")
    project.write("lib/errors.py", f"{source}\nclass Plain(Exception): pass")
    for path, catalog in [("lib", "folder.yaml"), ("lib/errors.py", "module.yaml")]:
        assert project.run("import", path, "-c", catalog).returncode == 0
        assert any(name.startswith("Odd") for name in yaml.safe_load(project.read(catalog))["errors"]) is is_error


def test_of_two_joined_roots_the_smaller_family_stays_hand_written(project):
    source = """
        class Http(OSError): pass
        class Slow(Http): pass
        class Missing(Exception): pass
        class Gone(Http, Missing): pass
    """
    _, errors = adopt(project, source, "lib/errors.py", "--full")
    assert list(errors) == ["Http", "Slow"]
    assert compare(project.root / "old", project.root / "new", "lib.errors")[0] == []


def test_a_folders_base_hides_no_method_of_the_modules_own_mixin(project):
    source = """
        class Json:
            def to_dict(self): return "own"
        class Base(Exception): pass
        class Sent(Base, Json): pass
        class Other(Exception): pass
    """
    adopt(project, source, "lib/errors.py", "--full")
    script = "from lib.errors import Sent; print(Sent().to_dict())"
    assert project.python("-c", script, cwd=project.root / "new").stdout == "own\n"


def test_a_reason_cites_no_line_of_a_catalog_that_was_never_written(project):
    report, _ = adopt(project, "class HTTPError(Exception): ...\nclass HttpError(Exception): ...\n")
    assert "HttpError: HttpError clashes with HTTPError: they differ only in case\n" in report


@pytest.mark.parametrize("step", [1, -1], ids=["callee first", "caller first"])
def test_a_class_that_reaches_another_through_calls_stays_hand_written(project, step):
    functions = ["def first(): return Base('deep')", "def second(): return first()", "def third(): return second()"]
    classes = ["class Base(Exception): pass", "class Held(Exception): sample = third()"]
    report, errors = adopt(project, "\n".join([*functions[::step], *classes]))
    assert list(errors) == ["Base"]
    assert "Held: its definition needs Base, first, second, which would not exist yet" in report
    script = "from lib.errors import Base, Held; print(type(Held.sample) is Base, Held.sample)"
    assert project.python("-c", script, cwd=project.root / "new").stdout == "True deep\n"
