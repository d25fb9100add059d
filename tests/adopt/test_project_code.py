"""The project's other code works after its exceptions module is replaced, or else the import is refused."""

import textwrap

import pytest
import yaml

MODULE = """
class Base(Exception):
    pass

class Late(Base):
    def __init__(self, train: str):
        super().__init__(f"{train} is late")
        self.train = train

class Full(Base):
    def __init__(self, message: str):
        super().__init__(message)

class Lost(Exception):
    def __init__(self, stops: list):
        self.stops = stops

    def __str__(self):
        return f"lost after {self.stops}"
"""
ALL = {"Late", "Full", "Lost"}
PROPERTY = "    message = property(lambda self: 'own')\nprint(S('IC'), S('IC').message)"
CAUGHT = "from rail.errors import *\ntry:\n    raise Late('IC')\nexcept Exception as error:\n    "


def start(project, script, module=MODULE, files=()):
    project.write("pyproject.toml", "")
    project.write("src/rail/__init__.py", "from .errors import *\nfrom .errors import Late as Delayed\n")
    project.write("src/rail/errors.py", module)
    project.write("tests/use.py", script)
    for path, text in dict(files).items():
        project.write(path, text)


def output(project):
    result = project.python("tests/use.py", env={"PYTHONPATH": "src"})
    assert result.returncode == 0, result.stderr
    return result.stdout


def replaced(project, *options):
    """The report, and the classes with a generated constructor, once the script is seen to print the same."""
    before = output(project)
    result = project.run("import", "src/rail/errors.py", *options)
    assert result.returncode == 0, result.stderr
    (project.root / "src/rail/errors.py").unlink()
    project.generate()
    assert output(project) == before
    # A folder has every helper, and so gives the classes a further base.
    project.write(project.catalog, project.read(project.catalog).replace("rail/errors.py\n", "rail/errors\n").encode())
    assert "to_dict" in project.generate().catalog.helpers
    assert output(project) == before
    entries = yaml.safe_load(project.read(project.catalog))["errors"]
    return result.stdout, {name for name in ALL if name in entries and "mixin" not in entries[name]}


@pytest.mark.parametrize(
    "script",
    [
        f"from rail.errors import Late\nclass S(Late):\n{PROPERTY}",
        f"import rail\nclass Late(rail.Late): pass\nclass S(Late):\n{PROPERTY}",
        f"import rail\nclass S(rail.Delayed):\n{PROPERTY}",
        f"from rail import *\nOther = Delayed\nclass S(Other):\n{PROPERTY}",
        f"from rail import errors as e\nclass S(e.Late if e else Exception):\n{PROPERTY}",
        f"from rail import Late\nif Late: B = Late\nelse: B = Exception\nclass S(B):\n{PROPERTY}",
        f"from rail import Late\nfor base in [Late]: pass\nclass S(base):\n{PROPERTY}",
        f"try: from rail import Delayed as B\nexcept ImportError: from os import error as B\nclass S(B):\n{PROPERTY}",
        "from rail import Late\nprint(type('S', (Late,), {'message': 'own'})('IC').message)",
        "from rail import Late\ndef made(base):\n    class S(base): message = 'own'\n    return S\n"
        "print(made(Late)('IC').message)",
        "from rail import Late\nclass Logged(Exception):\n    def __init__(self, *args): print('logged')\n"
        "class S(Late, Logged): pass\nS('IC')",
    ],
)
def test_a_class_that_is_built_on_keeps_its_constructor(project, script):
    start(project, script)
    report, generated = replaced(project)
    assert generated == ALL - {"Late"}
    assert "Late: __init__ (tests/use.py:" in report


@pytest.mark.parametrize(
    ("script", "kept"),
    [
        (f"{CAUGHT}error.args = ('other',); print(error)", ALL),
        (f"{CAUGHT}error.args += ('more',); print(error)", ALL),
        (f"{CAUGHT}[error][0].args, x = ('other',), 1; print(error)", ALL),
        (f"{CAUGHT}setattr(error, 'args', ('other',)); print(error)", ALL),
        (f"{CAUGHT}error.message = 'aside'; print(error)", ALL),
        (f"{CAUGHT}print(getattr(error, 'http_status', 500))", ALL),
        (f"{CAUGHT}print(hasattr(error, 'code'))", ALL),
        (f"{CAUGHT}print(vars(error))", ALL),
        (f"{CAUGHT}print(error.__dict__)", ALL),
        ("from rail import Late\ndef f(self): self.args = ('x',); print(self)\nf(Late('IC'))", ALL),
        ("from rail import Lost\ne = Lost([]); e.stops = [1]; print(e)", {"Lost"}),
        ("from rail import Lost\ne = Lost([]); e.stops.append(1); print(e)", {"Lost"}),
        ("from rail import Full\nprint(Full(None))", {"Full"}),
        (f"from rail import errors\nclass S(getattr(errors, str('Late'))):\n{PROPERTY}", ALL),
    ],
)
def test_code_that_would_notice_a_generated_constructor(project, script, kept):
    start(project, script)
    report, generated = replaced(project)
    assert generated == ALL - kept
    assert "(tests/use.py:" in report


@pytest.mark.parametrize(
    ("added", "call"),
    [
        ("    def at(self, stop):\n        self.stops = [stop]\n        return self", "Lost([]).at(1)"),
        ("def again(error):\n    error.args = ('again',)\n    return error", "again(Late('IC'))"),
        ("def own():\n    class S(Late): message = 'own'\n    return S('IC').message", "own()"),
    ],
)
def test_the_module_s_own_code_counts_too(project, added, call):
    start(project, f"from rail import *\nprint({call})", MODULE + added)
    assert replaced(project)[1] < ALL


def test_ordinary_use_keeps_nothing(project):
    script = """
        import rail, unittest.mock
        from rail.errors import Full, Late
        class Job(dict):
            def __init__(self, args) -> None:
                self.args = self.message = args
                print(vars(self))
        STATUS = {Late: 503}
        with unittest.mock.patch("rail.errors.Lost"):
            try:
                raise rail.Delayed("IC")
            except (Late, Full) as error:
                error.train = "ICE"
                print(error, error.args, isinstance(error, Late), Job(1))
    """
    start(
        project,
        textwrap.dedent(script),
        files={
            ".gitignore": "build\n",
            "build/old.py": "e.args = 1",
            "other.py": "class Late: ...\nclass S(Late): ...",
        },
    )
    project.git("init", "-q")
    assert replaced(project)[1] == ALL


def test_another_package_of_the_repository_counts(project):
    project.git("init", "-q")
    start(project, "", files={"src/pyproject.toml": "", "app/main.py": "import rail\nclass S(rail.Late): pass"})
    assert "Late: __init__ (app/main.py:2 may subclass it)" in replaced(project)[0]


@pytest.mark.parametrize("content", [b"print 'old'", b"\xff\xfe\x00"])
def test_a_file_that_cannot_be_parsed_may_hold_anything(project, content):
    start(project, "", files={"tools/old.py": content})
    report, generated = replaced(project)
    assert not generated
    assert "tools/old.py cannot be read" in report


@pytest.mark.parametrize(
    ("added", "script", "by_hand"),
    [
        ("class Slim(Base):\n    __slots__ = ('a',)", "print(Slim.__slots__)", "Slim"),
        (
            "",
            "class Json:\n    def to_dict(self): return 1\nclass Api(Json): pass\n"
            "class S(Lost, Api): pass\nprint(S([]).to_dict())",
            "Lost",
        ),
        ("class Odd(ValueError): pass", "class S(Odd, Late): pass\nprint(S('IC'))", "Odd"),
    ],
)
def test_a_class_that_a_mixin_cannot_save_stays_hand_written(project, added, script, by_hand):
    start(project, f"from rail import *\n{script}", MODULE + added)
    assert f"{by_hand}: tests/use.py:" in replaced(project, "--full")[0].partition("stay hand-written")[2]


@pytest.mark.parametrize(
    ("added", "script"),
    [
        ("", f"{CAUGHT}print(hasattr(error, 'to_dict'))"),
        ("", "class Json:\n    def to_dict(self): return 1\nclass S(Lost, Json): pass\nprint(S([]).to_dict())"),
        ("class Odd(ValueError): pass", "class S(Odd, Late): pass\nprint(S('IC'), S.__mro__[2])"),
        ("class Odd(ValueError): pass\nclass Both(Odd, Base): pass", "print(Both.__mro__[2:])"),
    ],
)
def test_one_module_adds_no_base_for_code_to_notice(project, added, script):
    start(project, f"from rail import *\n{script}", MODULE + added)
    before = output(project)
    result = project.run("import", "src/rail/errors.py")
    assert result.returncode == 0 and "stay hand-written" not in result.stdout
    (project.root / "src/rail/errors.py").unlink()
    project.generate()
    assert output(project) == before


HELPERS = """
import json
from typing import Any
from .limits import *
if json:
    MAYBE = 1
COUNT = 0
def count():
    global COUNT
    COUNT += 1
def clock():
    return 1
class Timed(Exception):
    def when(self) -> Any:
        return clock()
"""


@pytest.mark.parametrize(
    ("script", "name"),
    [
        ("from rail.errors import json", "json"),
        ("from rail.errors import Any", "Any"),
        ("from rail import errors; errors.MAYBE", "MAYBE"),
        ("from rail.errors import LIMIT", "LIMIT"),
        ("from rail import *; json.dumps(1)", "json"),
        ("import rail; rail.LIMIT", "LIMIT"),
        ("import rail.errors as e; e.count(); print(e.COUNT)", "COUNT"),
        ("from unittest import mock; mock.patch('rail.errors.json.dumps')", "json"),
        ("from unittest import mock; mock.patch('rail.errors.clock')", "clock"),
        ("from unittest.mock import patch as p; TARGET = 'rail.errors.clock'; p(TARGET)", "clock"),
        ("from unittest.mock import patch; from rail import errors; patch.object(errors, 'clock')", "clock"),
        ("from unittest.mock import patch; patch.multiple('rail.errors', clock=1)", "clock"),
        ("def test(monkeypatch): monkeypatch.setattr('rail.errors.clock', int)", "clock"),
        ("import rail.errors; rail.errors.clock = int", "clock"),
        ("M = 'rail.errors'\ndef test(mocker): mocker.patch(f'{M}.clock')", "clock"),
        ("from rail.errors import json; print 'old'", "json"),
    ],
)
def test_what_cannot_be_kept_is_refused_with_its_place(project, script, name):
    start(project, script, MODULE + HELPERS, {"src/rail/limits.py": "LIMIT = 3"})
    before = project.snapshot()
    result = project.run("import", "src/rail/errors.py")
    assert result.returncode == 2
    assert "tests/use.py" in result.stderr
    assert f"`{name}`" in result.stderr
    assert project.snapshot() == before


def test_a_patch_that_goes_on_working_is_no_obstacle(project):
    script = """
        import json, rail
        from unittest import mock
        from rail.errors import *
        with mock.patch("rail.errors.count"), mock.patch.object(Timed, "when", lambda self: 2):
            print(Timed().when(), clock(), json.dumps(1), rail.errors.__name__)
    """
    start(project, textwrap.dedent(script), MODULE + HELPERS, {"src/rail/limits.py": "LIMIT = 3"})
    assert replaced(project)[1] == ALL


def test_an_error_that_is_asked_for_to_dict_cannot_gain_one(project):
    start(project, f"{CAUGHT}print(hasattr(error, 'to_dict'))")
    result = project.run("import", "src/rail/errors.py", "--full")
    assert result.returncode == 2
    assert "tests/use.py:5" in result.stderr
