import builtins
import inspect
import pickle
import warnings

import pytest
from support import with_helpers

pytestmark = pytest.mark.usefixtures("form")


def test_an_error_has_its_text_and_attributes(acme):
    error = acme.DeniedError("shell", reason="user_said_no")
    assert str(error) == "[AC-403] Not allowed to use shell (user_said_no)\n  → Ask for access to shell."
    assert error.args == (error.message,)
    assert error.tool == "shell"
    assert error.tries == 1
    assert error.guidance == error.hint
    assert error.reason is acme.DenialReason.USER_SAID_NO
    assert error.category == "PERMISSION"
    assert error.retryable is False
    assert error.http_status == 403
    assert error.exit_status == 77
    assert error.docs_url == "https://docs.example.com/errors/ac-403/"
    assert error.LIMIT == 3
    assert acme.EXIT_DENIED.summary == "Not allowed."
    assert isinstance(error, PermissionError)
    assert acme.Denied is acme.DeniedError


def test_the_hint_is_the_callers_then_the_reasons_then_the_errors(acme):
    hints = [
        acme.DeniedError("t", **keys).hint
        for keys in ({"reason": "read_only_mode", "hint": "{own}"}, {"reason": "read_only_mode"}, {"reason": "new"})
    ]
    assert hints == ["{own}", "Drop `--read-only` {now}.", "Ask for access to t."]
    assert acme.AcmeError().hint is None


def test_retryable_comes_from_the_category_unless_set(acme):
    assert acme.RateLimitError.retryable is True
    assert acme.QuotaError.retryable is False
    assert acme.QuotaError.category == "TRANSIENT"


def test_a_secret_shows_nowhere(acme):
    error = acme.DeniedError("shell", token="hunter2", user="ada")
    assert error.message == "Not allowed to use shell with ***"
    assert "hunter2" not in f"{error} {error!r} {error.args}"
    assert pickle.loads(pickle.dumps(error)).token == "hunter2"
    assert "ada" in error.hint


@with_helpers
def test_secret_and_private_fields_are_not_sent(acme):
    error = acme.DeniedError("shell", token="hunter2", user="ada")
    assert "hunter2" not in f"{error.to_dict()} {error.to_problem()}"
    error.user = "changed since"
    data = error.to_dict()
    assert data["message"] == "Not allowed to use shell"
    assert data["hint"] == "Ask for access to shell."
    assert list(data["fields"]) == ["tool", "reason", "tries"]


def test_privacy_of_whole_texts_reasons_and_given_arguments(project, form):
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
    assert error.args == ("***",)
    assert str(error) == "*** is bad"
    assert error.hint == "Tells the reason."
    assert package.A("k").hint == "Replace ***"
    if form == "bare":
        return
    assert error.to_dict()["message"] == "It failed."
    assert error.to_dict()["hint"] is None
    assert package.A("k", message="own", hint="mine").to_problem()[2] == {
        "title": "It failed.",
        "status": 500,
        "detail": "own",
        "name": "A",
        "code": None,
        "hint": "mine",
        "fields": {},
        "retryable": False,
    }


@with_helpers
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


@with_helpers
def test_without_a_fallback_nothing_is_made_up(project):
    package = project.define("errors: {A: {summary: s}}").imported()
    assert package.classify_exception(ValueError("x")) is None
    assert package.format_error(ValueError("x")) == "ValueError"
    assert package.run_cli(lambda: (_ for _ in ()).throw(KeyboardInterrupt)) == 130
    with pytest.raises(KeyError):
        package.from_dict({"code": "X"})


def test_a_former_name_warns_once_at_the_callers_line_and_old_pickles_load(acme, form):
    with warnings.catch_warnings(record=True, action="always") as caught:
        exec(compile(f"\nfrom {acme.__name__} import ForbiddenError", "caller.py", "exec"), names := {})
    assert [(item.category, item.filename, item.lineno) for item in caught] == [(DeprecationWarning, "caller.py", 2)]
    assert names["ForbiddenError"] is acme.DeniedError
    if form != "bare":
        assert acme.lookup("ForbiddenError") is acme.DeniedError
    old = pickle.dumps(acme.DeniedError("shell"), 0).replace(b"DeniedError", b"ForbiddenError")
    with pytest.warns(DeprecationWarning):
        assert pickle.loads(old).tool == "shell"
    assert "Deprecated since 2.0. Use RateLimitError instead." in inspect.getdoc(acme.QuotaError)


@pytest.fixture
def parts(project):
    return project.define("""
        errors:
          A: {summary: s, message: ["{a}", " {b:.1f}"], hint: ["{b}"], fields: {a: object, b: float | None}}
    """).imported()


def test_only_none_leaves_a_part_out(parts):
    assert [str(parts.A(a="", b=0)), str(parts.A(a="{b}"))] == [" 0.0", "{b}"]
    assert str(parts.A("{a} 100%", a=1)) == "{a} 100%"
    assert parts.A(a=1).hint is None


def test_values_never_fail(parts):
    broken = type("Broken", (), {"__str__": lambda self: 1 / 0, "__repr__": lambda self: 1 / 0})()
    messages = [str(parts.A(a=a, b=b)) for a, b in [("x", "text"), (broken, 1)]]
    assert messages == ["x text", "<unprintable Broken> 1.0"]
    assert str(parts.A(broken, a=1)) == "<unprintable Broken>"


def test_any_format_works_inside_the_generated_text(project):
    package = project.define("""
        errors: {A: {summary: s, message: "{a:'^5} {b:#x} {a!r:>4}", fields: {a: str, b: int}}}
    """).imported()
    assert str(package.A(a="x", b=255)) == "''x'' 0xff  'x'"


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
    assert str(error) == "no x"
    assert error.args == ("no x",)
    assert error.name == "x"
    assert error.errno == 2
    assert traceback.format_exception_only(error)[-1].endswith("A: no x\n")


def test_given_arguments_are_kept_even_under_oserror(project):
    package = project.define(
        "errors: {A: {summary: s, extends: OSError, args: given, positional: [a, b], fields: {a: int, b: int}}}"
    ).imported()
    assert [pickle.loads(pickle.dumps(error)).args for error in (package.A(1, 2), package.A(1, b=2))] == [(1, 2), (1,)]


def test_a_plain_error_keeps_its_bases_ways(project, form):
    package = project.define("""
        errors:
          Quit: {summary: s, extends: SystemExit, plain: true}
          Gone: {summary: s, extends: OSError, plain: true, code: G-1, hint: Look again., constants: {code: 404}}
          Group: {summary: s, extends: ExceptionGroup, plain: true}
          Typed: {summary: Typed., extends: Gone, plain: true}
    """).imported()
    gone = pickle.loads(pickle.dumps(package.Gone(2, "No file", "a.txt")))
    assert package.Quit(3).code == 3
    assert not hasattr(package.Quit(3), "hint")
    assert str(gone) == "[Errno 2] No file: 'a.txt'"
    assert gone.code == 404
    if form != "bare":
        assert gone.to_dict()["code"] == "G-1"
        assert gone.to_dict()["hint"] == "Look again."
        assert type(package.from_dict(gone.to_dict())) is package.Gone
    assert len(pickle.loads(pickle.dumps(package.Group("g", [ValueError()]))).exceptions) == 1


def test_names_that_shadow_pythons_own_work(project, awkward, form):
    package = project.define(awkward).imported()
    assert package.Enum(str="a").property == "a"
    assert issubclass(package.Warning, builtins.Warning)
    assert str(package.Warning()) == "1"
    assert package.Callable(Why="because").Why == package.Why.BECAUSE
    error = package._Hidden(class_="c", message_="m")
    assert str(error) == "c m"
    if form != "bare":
        assert error.to_dict()["fields"]["class"] == "c"
    assert (project.root / "site/errors/index-error.md").exists()


def test_a_docstring_gives_the_code_and_the_hint(project):
    package = project.define("""
        errors:
          A: {summary: It broke., code: A-1, hint: "Mend {part}.", since: "2", fields: {part: {type: str, summary: What broke.}}}
    """).imported()
    expected = "It broke.\n\nCode: A-1\n\nHint: Mend {part}.\n\nAttributes:\n    part: What broke.\n\nAdded in 2."
    assert inspect.getdoc(package.A) == expected


@pytest.mark.parametrize(
    ("declared", "annotation"), [("Any | None", "Any"), ("object | None", "object"), ("int | None", "int | None")]
)
def test_none_is_named_only_where_the_type_lacks_it(project, declared, annotation):
    package = project.define(f"errors: {{A: {{summary: s, fields: {{value: {declared}}}}}}}").imported()
    assert package.A.__init__.__annotations__["value"] == annotation
    assert package.A().value is None


@with_helpers
def test_an_error_in_a_field_is_sent_whole_only_if_it_is_the_catalogs(project):
    package = project.define("errors: {A: {summary: s, fields: {inner: object}}}").imported()
    own = type("Own", (package.A,), {})(inner=ValueError("a key"))
    assert package.A(inner=own).to_dict()["fields"]["inner"]["fields"] == {"inner": "ValueError"}
