"""Fields whose names OSError, or the `__new__` that it needs, has a use for."""

import pickle
import traceback

import pytest


@pytest.mark.parametrize("args", ["message", "given", "all"])
@pytest.mark.parametrize("name", ["cls", "kwargs", "characters_written"])
def test_such_a_field_works(project, form, args, name):
    errors = project.define(f"""
        errors:
          Base: {{summary: s, extends: OSError, args: given}}
          A: {{summary: s, extends: Base, args: {args}, fields: {{{name}: int}}}}
          B: {{summary: s, extends: TimeoutError, args: {args}, fields: {{{name}: int}}}}
    """).imported()
    for cls in (errors.A, errors.B):
        assert getattr(pickle.loads(pickle.dumps(cls(**{name: 3}))), name) == 3


@pytest.mark.parametrize(
    ("base", "fields"),
    [
        ("PermissionError", "characters_written: str"),
        ("ssl.SSLError", "characters_written: int | None"),
        ("UnicodeDecodeError", "start: float"),
        ("UnicodeEncodeError", "end: pathlib.Path"),
        ("IndentationError", "text: 'list[str]'"),
        ("SyntaxError", "text: str, offset: str"),
        ("urllib.error.HTTPError", "status: int"),
    ],
)
def test_a_field_that_would_fail_is_an_error(project, base, fields):
    project.define(
        f"errors: {{P: {{summary: s, extends: {base}}}, A: {{summary: s, extends: P, fields: {{{fields}}}}}}}"
    )
    assert [finding.code for finding in project.findings() if finding.is_error] == ["EDX209"]


@pytest.mark.parametrize(
    ("base", "name", "declared", "value"),
    [
        ("OSError", "errno", "str", "E1"),
        ("OSError", "strerror", "int", 1),
        ("OSError", "characters_written", "Any", 1),
        ("UnicodeError", "start", "str", "a"),
        ("SyntaxError", "offset", "str", "a"),
    ],
)
def test_a_field_that_only_type_checkers_mind_still_works(project, base, name, declared, value):
    errors = project.define(
        f"errors: {{A: {{summary: Oh, extends: {base}, fields: {{{name}: {declared}}}}}}}"
    ).imported()
    error = errors.A(**{name: value})
    assert (getattr(error, name), str(error)) == (value, "Oh")
    assert "Oh" in "".join(traceback.format_exception(error))
