import errdex
import pytest
from support import HEAD

BEFORE = f"""{HEAD}
outputs: {{python: ../shop, typescript: ../errors.ts, openapi: ../api.json}}
integrations: [fastapi]
http: {{on_validation: Bad}}
errors: {{Bad: {{summary: s, http_status: 422}}, Odd: {{summary: s, http_status: 400}}}}
"""


@pytest.mark.parametrize(
    ("old", "new", "words", "passes"),
    [
        (", typescript: ../errors.ts", "", "the TypeScript file is no longer generated", False),
        ("api.json", "all.json", "the OpenAPI document is now `../all.json`", False),
        ("integrations: [fastapi]\nhttp: {on_validation: Bad}", "", "the submodule `fastapi` is removed", False),
        ("on_validation: Bad", "on_validation: Odd", "now answered with `Odd`", False),
        ("Odd: {", "Even: {aliases: [Odd], ", "clients now see `Odd` as `Even`", False),
        ("Odd: {", "Even: {renamed_from: [Odd], ", "clients now see `Odd` as `Even`", True),
    ],
)
def test_what_breaks_a_client(project, old, new, words, passes):
    before = project.write("catalog/before.yaml", BEFORE)
    report = errdex.diff(before, project.write(project.catalog, BEFORE.replace(old, new)))
    assert any(words in finding.message for finding in report.findings)
    assert report.ok == passes


@pytest.mark.parametrize(
    ("headers", "codes"),
    [
        ("{}", ["EDX401"]),
        ("{Allow: PUT}", ["EDX401"]),
        ("{Allow: GET, Vary: Accept}", ["EDX403"]),
        ("{allow: GET}", []),
    ],
)
def test_losing_or_changing_a_header_is_a_break(project, headers, codes):
    before, after = (BEFORE.replace("400", f"400, headers: {text}") for text in ("{Allow: GET}", headers))
    report = errdex.diff(project.write("catalog/before.yaml", before), project.write(project.catalog, after))
    assert [finding.code for finding in report.findings] == codes
