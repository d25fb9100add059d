import errdex
import pytest

BEFORE = """
errors:
  Base: {class: shop.base.Base, summary: s}
  Stock: {class: shop.stock.Stock, extends: Base, summary: s, code: S-1, messages: [Sold out]}
  New: {summary: s, extends: shop.base.Base}
  Task: {summary: s, module: tasks, fields: {job: str}}
  Late: {class: shop.late.Late, extends: Task, summary: s}
"""


def findings_after(project, old, new):
    baseline = project.write("catalog/old.yaml", project.define(BEFORE).catalog.read_bytes())
    return errdex.diff(baseline, project.define(BEFORE.replace(old, new)).catalog).findings


@pytest.mark.parametrize(
    ("old", "new", "text"),
    [
        ("shop.stock.Stock", "shop.store.Stock", "is now `shop.store.Stock`"),
        ("class: shop.stock.Stock,", "", "is now generated"),
        ("New: {", "New: {class: shop.new.New, ", "was generated"),
        ("extends: Base,", "", "lost its base `Base`"),
        ("extends: Task,", "", "lost its base `Task`"),
        ("S-1", "S-1, retryable: true", "`retryable`"),
    ],
)
def test_one_change_is_one_break(project, old, new, text):
    assert [text in finding.message for finding in findings_after(project, old, new) if finding.is_error] == [True]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("shop.stock.Stock", "shop.Stock"),
        ("extends: shop.base.Base", "extends: Base"),
        ("extends: Base,", "extends: shop.base.Base,"),
        ("[Sold out]", "[None left]"),
        ("[Sold out]", "[{text: Sold out, former: true}]"),
        ("[Sold out]", "[{text: Sold out, hint: Wait.}]"),
    ],
)
def test_a_harmless_change_is_a_note(project, old, new):
    assert {finding.is_error for finding in findings_after(project, old, new)} == {False}
