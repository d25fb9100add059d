import sys
from dataclasses import replace

import errdex
import pytest
from errdex.targets.python import PythonTarget


def test_listing_the_outputs_needs_no_jinja(project, monkeypatch):
    project.define("errors: {A: {summary: s, module: inner}}")
    catalog = errdex.load(project.root / project.catalog)
    monkeypatch.setitem(sys.modules, "jinja2", None)
    for name in ("errdex.targets.jinja", "errdex.targets.python.package"):
        monkeypatch.delitem(sys.modules, name, raising=False)
    assert project.root / project.package / "inner.py" in [output.path for output in PythonTarget().outputs(catalog)]


@pytest.mark.parametrize(("name", "reason"), [("my-errors", "it contains '-'"), ("class", "it is a Python keyword")])
def test_the_folder_must_have_a_name_that_python_can_import(project, name, reason):
    project.define("errors: {A: {summary: s}}")
    catalog = errdex.load(project.root / project.catalog)
    assert list(PythonTarget().faults(catalog)) == []
    (fault,) = PythonTarget().faults(replace(catalog, output_paths={"python": project.root / name}))
    assert reason in fault.problem.message
    assert fault.key_path == ("outputs", "python")
