"""The code that a page shows catches its error."""

import re

import pytest
from support import ROOT

WARNINGS = """
    errors:
      Smoke: {summary: s, extends: UserWarning, fields: {tray: str}}
      Soot: {summary: s, extends: Smoke}
      Base: {summary: s}
      Old: {summary: s, extends: [Base, DeprecationWarning]}
"""


@pytest.mark.parametrize(
    ("page", "warning"),
    [
        ("site/errors/soot.md", "Soot(tray='top')"),
        ("site/errors/old.md", "Old()"),
        ("reference.md", "Soot(tray='top')"),
    ],
)
def test_a_warning_is_caught(project, form, page, warning):
    assert project.define(WARNINGS).generate().findings == ()
    blocks = re.findall(r"```python\n(.*?)```", project.read(page), re.DOTALL)
    code = next(block for block in blocks if f"except {warning.partition('(')[0]}" in block)
    result = project.python("-c", code.replace("try:\n    ...", f"try:\n    warnings.warn({warning})\n    exit(1)"))
    assert (result.returncode, result.stderr) == (0, "")


@pytest.fixture(params=[False, True], ids=["package", "module"])
def form(project, request):
    project.is_one_module = request.param


@pytest.mark.parametrize(
    ("keys", "is_warning"),
    [
        ("class: app.Slow, extends: RuntimeWarning", True),
        ("class: builtins.FutureWarning", True),
        ("class: app.Slow, extends: sdk.SdkWarning", True),
        ("class: app.StormWarning, extends: Exception", False),
        ("extends: sqlite3.Warning", False),
    ],
)
def test_only_a_warning_gets_a_filter(project, keys, is_warning):
    project.define(f"errors: {{A: {{summary: s, {keys}}}}}").generate()
    assert ("simplefilter" in project.read("site/errors/a.md")) == is_warning


def test_errdex_shows_except_for_its_failures_and_not_for_its_findings(project):
    own = (ROOT / "generator/errdex/catalog.yaml").read_text(encoding="utf-8")
    project.write(project.catalog, own.replace("python: errors", "site: ../site").encode())
    project.generate()
    codes = ("edx001", "edx101", "edx203", "edx301", "edx401")
    assert [code for code in codes if "\nexcept " in project.read(f"site/errors/{code}.md")] == ["edx001"]
