import builtins
import inspect
import pickle
import shutil
import warnings

import pytest
from support import ROOT

FORMAT_1 = (ROOT / "tests/fixtures/format-1.yaml").read_text(encoding="utf-8")
AWKWARD = """
    reasons: {Why: {codes: {because: b}}}
    errors:
      Exception: {summary: s, fields: {str: str | None, type: Any | None, super: int | None, format: "list | None"}}
      Warning: {summary: s, extends: builtins.Warning, message: "{Exception}", fields: {Exception: {type: int, default: 1}}}
      SyntaxError: {summary: s, extends: [Exception, builtins.SyntaxError], constants: {int: 1, N: null}}
      Enum: {summary: s, extends: SyntaxError, constants: {N: 2}, attribute_aliases: {property: str, bool: N}}
      Any: {summary: s, fields: {Why: Why | None, datetime: datetime.datetime | None, builtins: str | None, str: int | None}}
      Index: {summary: s, extends: Any, module: json, fields: {other: Enum | None, kind: "Literal['a', '{}'] | None"}}
      Callable: {summary: s, extends: [Index, json.JSONDecodeError]}
      _Hidden: {summary: s, message: "{class} {message}", fields: {class: str | None, message: str | None, text: str | None}}
"""


@pytest.fixture
def acme(project):
    project.write(project.catalog, FORMAT_1.replace("acme_errors", project.package).encode())
    return project.imported()


def test_an_error_has_its_text_and_attributes(acme):
    error = acme.DeniedError("shell", reason="user_said_no")
    assert str(error) == "[AC-403] Not allowed to use shell (user_said_no)\n  → Ask for access to shell."
    assert (error.args, error.tool, error.tries, error.guidance) == ((error.message,), "shell", 1, error.hint)
    assert error.reason is acme.DenialReason.USER_SAID_NO
    assert (error.category, error.retryable, error.http_status, error.exit_status) == ("PERMISSION", False, 403, 77)
    assert (error.docs_url, error.LIMIT, acme.EXIT_DENIED.summary) == (
        "https://docs.example.com/errors/ac-403/",
        3,
        "Not allowed.",
    )
    assert isinstance(error, PermissionError) and acme.Denied is acme.DeniedError


def test_the_hint_is_the_callers_then_the_reasons_then_the_errors(acme):
    hints = [
        acme.DeniedError("t", **keys).hint
        for keys in ({"reason": "read_only_mode", "hint": "{own}"}, {"reason": "read_only_mode"}, {"reason": "new"})
    ]
    assert hints == ["{own}", "Drop `--read-only` {now}.", "Ask for access to t."]
    assert acme.AcmeError().hint is None


def test_retryable_comes_from_the_category_unless_set(acme):
    assert [acme.RateLimitError.retryable, acme.QuotaError.retryable, acme.QuotaError.category] == [
        True,
        False,
        "TRANSIENT",
    ]


def test_a_secret_shows_nowhere_and_private_fields_stay_home(acme):
    error = acme.DeniedError("shell", token="hunter2", user="ada")
    assert error.message == "Not allowed to use shell with ***"
    assert "hunter2" not in f"{error} {error!r} {error.args} {error.to_dict()} {error.to_problem()}"
    assert (pickle.loads(pickle.dumps(error)).token, "ada" in error.hint) == ("hunter2", True)
    error.user = "changed since"
    data = error.to_dict()
    assert (data["message"], data["hint"], list(data["fields"])) == (
        "Not allowed to use shell",
        "Ask for access to shell.",
        ["tool", "reason", "tries"],
    )


def test_privacy_of_whole_texts_reasons_and_given_arguments(project):
    package = project.define("""
        reasons: {R: {codes: {x: {summary: s, hint: Tells the reason.}}}}
        errors:
          A:
            summary: It failed.
            message: "{key} is bad"
            hint: "Replace {key:.1f}"
            args: given
            positional: [key]
            fields: {key: {type: str, secret: true}, why: {type: R | None, private: true}}
    """).imported()
    error = package.A("hunter2", why="x")
    assert (error.args, str(error), error.hint, package.A("k").hint) == (
        ("***",),
        "*** is bad",
        "Tells the reason.",
        "Replace ***",
    )
    assert (error.to_dict()["message"], error.to_dict()["hint"]) == ("It failed.", None)
    assert package.A("k", message="own", hint="mine").to_problem()[2] == {
        "title": "It failed.",
        "status": 500,
        "detail": "own",
        "name": "A",
        "code": None,
        "hint": "mine",
        "fields": {},
    }


def test_rules_with_more_keys_win(acme):
    def failure(**attributes):
        return type("Failure", (Exception,), attributes)("rate limit")

    assert type(acme.classify_exception(failure(status_code=429, code="insufficient_quota"))) is acme.QuotaError
    assert type(acme.classify_exception(failure(status_code=429))) is acme.RateLimitError
    assert (
        type(acme.classify_exception(type("QuotaSpent", (Exception,), {"__module__": "billing.api"})("rate limit")))
        is acme.QuotaError
    )
    assert type(acme.classify_exception(ValueError(), default=acme.DeniedError)) is acme.DeniedError


def test_without_a_fallback_nothing_is_made_up(project):
    package = project.define("errors: {A: {summary: s}}").imported()
    assert (package.classify_exception(ValueError("x")), package.format_error(ValueError("x"))) == (None, "ValueError")
    assert package.run_cli(lambda: (_ for _ in ()).throw(KeyboardInterrupt)) == 130
    with pytest.raises(KeyError):
        package.from_dict({"code": "X"})


def test_a_former_name_warns_once_at_the_callers_line_and_old_pickles_load(acme):
    with warnings.catch_warnings(record=True, action="always") as caught:
        exec(compile(f"\nfrom {acme.__name__} import ForbiddenError", "caller.py", "exec"), names := {})
    assert [(item.category, item.filename, item.lineno) for item in caught] == [(DeprecationWarning, "caller.py", 2)]
    assert names["ForbiddenError"] is acme.DeniedError is acme.lookup("ForbiddenError")
    old = pickle.dumps(acme.DeniedError("shell"), 0).replace(b"DeniedError", b"ForbiddenError")
    with pytest.warns(DeprecationWarning):
        assert pickle.loads(old).tool == "shell"
    assert "Deprecated since 2.0. Use RateLimitError instead." in inspect.getdoc(acme.QuotaError)


def test_only_none_leaves_a_part_out_and_values_never_fail(project):
    package = project.define("""
        errors:
          A: {summary: s, message: ["{a}", " {b:.1f}"], hint: ["{b}"], fields: {a: object, b: float | None}}
    """).imported()
    broken = type("Broken", (), {"__str__": lambda self: 1 / 0, "__repr__": lambda self: 1 / 0})()
    messages = [str(package.A(a=a, b=b)) for a, b in [("", 0), ("{b}", None), ("x", "text"), (broken, 1)]]
    assert messages == [" 0.0", "{b}", "x text", "<unprintable Broken> 1.0"]
    assert (str(package.A("{a} 100%", a=1)), str(package.A(broken, a=1)), package.A(a=1).hint) == (
        "{a} 100%",
        "<unprintable Broken>",
        None,
    )


BASES = [
    "[Root, KeyError]",
    "[OSError, Root]",
    "UnicodeDecodeError",
    "[Root, SyntaxError]",
    "ImportError",
    "KeyboardInterrupt",
    "[Root, json.JSONDecodeError]",
]


@pytest.mark.parametrize("bases", BASES)
def test_any_base_gives_the_same_constructor_and_text(project, bases):
    import traceback

    package = project.define(f"""
        errors:
          Root: {{summary: s}}
          A: {{summary: s, extends: {bases}, message: "no {{name}}", fields: {{name: str, errno: int | None}}}}
    """).imported()
    error = pickle.loads(pickle.dumps(package.A(name="x", errno=2)))
    assert (str(error), error.args, error.name, error.errno) == ("no x", ("no x",), "x", 2)
    assert traceback.format_exception_only(error)[-1].endswith("A: no x\n")


def test_given_arguments_are_kept_even_under_oserror(project):
    package = project.define(
        "errors: {A: {summary: s, extends: OSError, args: given, positional: [a, b], fields: {a: int, b: int}}}"
    ).imported()
    assert [pickle.loads(pickle.dumps(error)).args for error in (package.A(1, 2), package.A(1, b=2))] == [(1, 2), (1,)]


def test_a_plain_error_keeps_its_bases_ways(project):
    package = project.define("""
        errors:
          Quit: {summary: s, extends: SystemExit, plain: true}
          Gone: {summary: s, extends: OSError, plain: true, code: G-1, hint: Look again., constants: {code: 404}}
          Group: {summary: s, extends: ExceptionGroup, plain: true}
          Typed: {summary: Typed., extends: Gone, plain: true}
    """).imported()
    gone = pickle.loads(pickle.dumps(package.Gone(2, "No file", "a.txt")))
    assert (package.Quit(3).code, hasattr(package.Quit(3), "hint")) == (3, False)
    assert (str(gone), gone.code, gone.to_dict()["code"], gone.to_dict()["hint"]) == (
        "[Errno 2] No file: 'a.txt'",
        404,
        "G-1",
        "Look again.",
    )
    assert type(package.from_dict(gone.to_dict())) is package.Gone
    assert len(pickle.loads(pickle.dumps(package.Group("g", [ValueError()]))).exceptions) == 1


def test_names_that_shadow_pythons_own_work(project):
    package = project.define(AWKWARD).imported()
    assert package.Enum(str="a").property == "a" and issubclass(package.Warning, builtins.Warning)
    assert (str(package.Warning()), package.Callable(Why="because").Why) == ("1", package.Why.BECAUSE)
    error = package._Hidden(class_="c", message_="m")
    assert (str(error), error.to_dict()["fields"]["class"]) == ("c m", "c")
    assert (project.root / "site/errors/index-error.md").exists()


@pytest.mark.parametrize("module", ["", ".first", ".last"])
def test_modules_import_in_any_order_and_need_only_the_standard_library(project, module):
    project.define("""
        errors:
          Last: {summary: s, extends: Middle, module: last}
          Middle: {summary: s, extends: First, module: ""}
          First: {summary: s, module: first}
    """).generate()
    script = f"import sys; sys.path.append('.'); import {project.package}{module}; print({project.package}.Last.__module__, *sys.modules)"
    last, *loaded = project.python("-I", "-S", "-c", script).stdout.split()
    assert last == f"{project.package}.last"
    assert {"json", "traceback", "warnings", "typing", "re", "pickle"}.isdisjoint(loaded)


def test_adding_an_error_changes_no_other_line(project):
    project.write(project.catalog, FORMAT_1.encode())
    project.generate()
    before = project.read("acme_errors/__init__.py").splitlines()
    project.write(
        project.catalog,
        FORMAT_1.replace("  LegacyError:", "  New: {extends: AcmeError, code: N, summary: s}\n  LegacyError:").encode(),
    )
    project.generate()
    after = iter(project.read("acme_errors/__init__.py").splitlines())
    assert all(line in after for line in before)


def test_mypy_accepts_the_packages_and_rejects_wrong_calls(project):
    project.define(AWKWARD).generate()
    project.write(project.catalog, FORMAT_1.replace("reference.md", "r.md").encode())
    project.generate()
    project.write(
        "caller.py",
        """\
        from acme_errors import DeniedError, ForbiddenError, classify_exception, lookup
        DeniedError("shell", reason="any").to_dict()["code"], lookup("x"), classify_exception(OSError()).args
        DeniedError()
        DeniedError("shell", resaon="x")
        DeniedError(tool=1)
        from acme_errors import DeniedErorr
    """,
    )
    report = project.python("-m", "mypy", "--strict", "--python-version", "3.10", "caller.py", project.package).stdout
    assert [line.split(": ")[0] for line in report.splitlines() if ": error" in line] == [
        f"caller.py:{n}" for n in (3, 4, 5, 6)
    ], report


def test_formatters_leave_the_output_alone_and_it_is_sound(project):
    shutil.copy(ROOT / "catalog/errors.yaml", project.write(project.catalog, ""))
    project.generate()
    before = project.snapshot()
    for tool in (
        ["ruff", "format", "--no-cache", "--preview"],
        ["ruff", "check", "--no-cache", "--select", "ALL", "--ignore", "PGH004", "--fix"],
        ["black"],
    ):
        assert project.python("-m", *tool, "generated", "site").returncode == 0
    assert project.snapshot() == before
    soundness = project.python(
        "-m",
        "ruff",
        "check",
        "--no-cache",
        "--ignore-noqa",
        "--target-version",
        "py311",
        "--select",
        "F8,F5,E9",
        "generated",
    )
    assert soundness.returncode == 0, soundness.stdout
