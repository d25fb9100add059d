import errdex
import pytest
from errdex import errors
from support import HEAD, TWO


@pytest.mark.parametrize(
    "output", ["../errors.json", "../SITE/index.md", "errors.yaml", "t.j2", "../site", "../errors.json/x"]
)
def test_two_things_on_one_path(project, output):
    project.define(TWO, outputs=f", templates: {{t.j2: {output}}}").write("catalog/t.j2", "{{ banner }}")
    with pytest.raises(errors.OutputClashError, match="EDX006"):
        errdex.generate(project.catalog, force=True)


def test_validate_finds_the_clash_and_shows_both_keys(project):
    project.write(project.catalog, HEAD + "outputs:\n  markdown: out\n  json: out\n" + TWO)
    result = project.run("validate")
    assert result.returncode == 2
    assert result.stderr.startswith("catalog/errors.yaml:5:9: error[EDX006] outputs.markdown and outputs.json both")
    assert "the other is at catalog/errors.yaml:4:13" in result.stderr


@pytest.mark.parametrize(
    ("target", "output"), [("site", "link/index.md"), ("errors.json", "link"), ("catalog", "link/errors.yaml")]
)
def test_one_path_by_two_spellings(project, target, output):
    (project.root / "link").symlink_to(target)
    project.define(TWO, outputs=f", templates: {{t.j2: ../{output}}}").write("catalog/t.j2", "{{ banner }}")
    assert [finding.code for finding in project.findings()] == ["EDX006"]


@pytest.mark.parametrize(
    ("body", "key_path"),
    [
        ("errors: {A: {summary: s, code: CON}}", ("errors", "A", "code")),
        ("errors: {A: {summary: s, code: com1}}", ("errors", "A", "code")),
        ("errors: {B: {summary: s, extends: A}, A: {summary: s, module: aux}}", ("errors", "A", "module")),
        ("errors: {Nul: {summary: s}}", ("errors", "Nul")),
        ("errors: {A: {summary: s, redirects: [old, prn]}}", ("errors", "A", "redirects", 1)),
        ("errors: {A: {summary: s, renamed_from: [Aux]}}", ("errors", "A", "renamed_from", 0)),
        ("errors: {A: {summary: s}}\nretired: {LPT1: gone}", ("retired", "LPT1")),
    ],
)
def test_a_name_that_windows_refuses(project, body, key_path):
    (finding,) = project.define(body).findings()
    assert finding.code == "EDX219"
    assert finding.severity == "warning"
    assert finding.key_path == key_path


@pytest.mark.parametrize("path", ["aux/pages", "what?", "a:b", "pages./x", "Con.d"])
def test_an_output_path_that_windows_refuses(project, path):
    (finding,) = project.findings(f"{HEAD}outputs: {{site: '{path}'}}\n{TWO}")
    assert finding.code == "EDX219"
    assert finding.key_path == ("outputs", "site")


def test_names_that_only_start_like_a_device(project):
    assert (
        project.define("errors: {Console: {summary: s, module: auxiliary}, B: {summary: s, code: CON-1}}").findings()
        == []
    )
