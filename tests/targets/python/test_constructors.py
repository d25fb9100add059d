import copy
import decimal
import json
import pickle
import traceback
import typing

import pytest

pytestmark = pytest.mark.usefixtures("form")

ALL = """
    errors:
      Base: {summary: s, args: all, fields: {shop: str | None}}
      Short:
        summary: s
        extends: Base
        message: ["No {item}", " in {shop}", " for {user}"]
        fields: {item: str, count: {type: int, default: 1}, shelf: int, user: {type: str | None, private: true}}
      Listed: {summary: s, args: all, positional: [item], fields: {count: int | None, item: str}}
      Old: {summary: s, extends: Base, deprecated: {since: 2, use: Short}}
      Heir: {summary: s, extends: Old, module: sub}
"""


def test_all_arguments_rebuild_the_same_error_and_keep_its_privacy(project, form):
    package = project.define(ALL).imported()
    error = package.Short(item="tea", shelf=4, user="ada")
    assert error.args == (None, None, "tea", 1, 4, "ada", None)
    again = type(error)(*json.loads(json.dumps(error.args)))
    assert vars(again) == vars(error)
    if form != "bare":
        assert again.to_dict()["message"] == "No tea"
    assert package.Listed("tea", 2, "Own words", "Own hint").args == ("tea", 2, "Own words", "Own hint")
    with pytest.raises(TypeError, match="'shelf'"):
        package.Short(item="tea")


def test_mypy_still_demands_required_fields_and_warns_of_a_deprecated_class(project, form):
    project.define(ALL).generate()
    calls = [
        "e.Short(item='a', shelf=1), e.Short(None, None, 'a', shelf=1), e.Short(None, None, 'a', 1, 2, None, 'hint')",
        "e.Short(item='a')",
        "e.Short(None, None, 'a')",
        "e.Old()",
    ]
    project.write("caller.py", "\n".join([f"import {project.package} as e", *calls]))
    report = project.python("-m", "mypy", "--strict", "--enable-error-code", "deprecated", "caller.py").stdout
    faulty = [line.split(": ")[0] for line in report.splitlines() if ": error" in line]
    assert faulty == [f"caller.py:{n}" for n in (3, 4, 5)]
    assert "Deprecated since 2. Use Short instead." in report


def test_positional_parameters_match_in_a_case(project):
    package = project.define("errors: {BadShelf: {summary: s, positional: [shelf], fields: {shelf: int}}}").imported()
    match package.BadShelf(7):
        case package.BadShelf(shelf):
            pass
    assert shelf == 7


def test_standard_types_resolve_and_others_are_not_imported(project):
    package = project.define("""
        errors:
          A: {summary: s, module: sub, fields: {price: decimal.Decimal, more: "Sequence[Any] | None"}}
          B: {summary: s, fields: {x: not_installed.Thing, y: tomllib.TOMLDecodeError}}
    """).imported()
    assert typing.get_type_hints(package.A.__init__)["price"] is decimal.Decimal


def test_an_imported_bases_constructor_runs_and_the_catalog_still_rules(project):
    project.write(
        f"{project.package}_bases.py",
        """
        class Needy(Exception):
            def __init__(self, message, url, *, tries=3):
                super().__init__(message, url)
                self.code, self.where, self.tries = 0, url.upper(), tries
        """,
    )
    package = project.define(f"""
        errors:
          A: {{summary: Failed., extends: {project.package}_bases.Needy, code: A-1, fields: {{url: str}}}}
          Lacking: {{summary: Lacks the URL., extends: {project.package}_bases.Needy}}
    """).imported()
    error = package.A(url="x")
    assert (error.where, error.tries) == ("X", 3)
    assert error.code == "A-1"
    assert error.args == ("Failed.",)
    assert str(package.Lacking()) == "Lacks the URL."


def test_the_advice_for_http_error_gives_a_class_that_works(project, form):
    project.define("errors: {A: {summary: s, extends: urllib.error.HTTPError, plain: true, code: A-1}}")
    assert project.findings() == []
    error = project.imported().A("https://example.com", 404, "Gone", {}, None)
    error = pickle.loads(pickle.dumps(error))
    assert traceback.format_exception(error)[-1].endswith("HTTP Error 404: Gone\n")
    assert project.python("-m", "mypy", "--strict", project.python_output).returncode == 0


def test_a_warning_with_all_arguments_crosses_xdist_unchanged(project):
    project.define(
        "errors: {Slow: {summary: s, extends: UserWarning, args: all, format: '! {message}', message: 'Slow {n}', fields: {n: int | None}}}"
    ).generate()
    project.write("test_it.py", f"import warnings, {project.package} as e\ndef test_it(): warnings.warn(e.Slow(n=3))")
    options = ["-n1", "--disable-plugin-autoload", "-p", "xdist", "-p", "no:cacheprovider", "--basetemp=temp"]
    assert "Slow: ! Slow 3\n" in project.python("-m", "pytest", *options, "test_it.py").stdout


ODD_BASES = """
    import dataclasses

    @dataclasses.dataclass(frozen=True)
    class Frozen(Exception):
        size: int

    class Restoring(OSError):
        def __setstate__(self, state):
            vars(self).update(state)

    class Slotted(Exception):
        __slots__ = ("size",)

    class Reducing(Exception):
        def __reduce_ex__(self, protocol):
            return type(self), ("reduced",)
"""


@pytest.mark.parametrize("twin", [copy.copy, copy.deepcopy, lambda error: pickle.loads(pickle.dumps(error))])
def test_what_a_hand_written_base_keeps_comes_back(project, twin):
    bases = project.write(f"{project.package}_bases.py", ODD_BASES).stem
    package = project.define(f"""
        errors:
          A: {{summary: s, extends: {bases}.Frozen, plain: true}}
          B: {{summary: s, extends: {bases}.Restoring, plain: true}}
          C: {{summary: s, extends: {bases}.Slotted, fields: {{size: int}}}}
          D: {{summary: s, extends: {bases}.Reducing, plain: true}}
    """).imported()
    assert twin(package.A(3)).size == twin(package.C(size=3)).size == 3
    assert str(twin(package.B(2, "No file", "a.txt"))) == "[Errno 2] No file: 'a.txt'"
    assert pickle.loads(pickle.dumps(package.D())).args == ("reduced",)
