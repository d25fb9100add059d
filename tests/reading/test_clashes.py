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
