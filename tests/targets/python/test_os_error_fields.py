"""Fields whose names OSError, or the `__new__` that it needs, has a use for."""

import pickle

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


@pytest.mark.parametrize("declared", ["str", "int | None"])
def test_characters_written_must_be_an_int(project, declared):
    project.define(
        f"errors: {{A: {{summary: s, extends: PermissionError, fields: {{characters_written: {declared}}}}}}}"
    )
    assert ["`characters_written`" in finding.message for finding in project.findings()] == [True]
