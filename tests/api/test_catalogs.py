import json

import errdex
import pytest


def test_no_catalog(project):
    result = project.run("check")
    assert result.returncode == 2
    assert result.stderr[:13] == "error[EDX001]"
    assert json.loads(project.run("check", "--format", "json").stdout)[0]["code"] == "EDX001"


def test_the_api_raises_with_every_finding(project):
    project.define("errors: {A: {}, B: {}}")
    with pytest.raises(errdex.InvalidCatalogError, match="EDX002") as caught:
        errdex.load(str(project.catalog))
    assert len(caught.value.findings) == 2
