"""Other people's checkers find nothing in a generated package."""

import json
import shutil
import subprocess
import sys

import errdex
import pytest
from support import HEAD, ROOT

TRANSLATED = """
outputs: {python: ../translated}
translations: ../locale
integrations: [fastapi, drf, flask]
errors:
  A: {summary: s, fields: {n: int, p: {type: str, private: true}}, message: [{count: n, one: a, other: "{n}"}, "{p}"]}
  B: {summary: s, class: shop.B, http_status: 400, messages: [{text: "No {thing}", hint: "Get {thing}."}]}
"""


@pytest.fixture
def packages(project):
    format_1 = (ROOT / "tests/fixtures/format-1.yaml").read_bytes().replace(b", mixin: argparse._AttributeHolder", b"")
    errdex.generate(project.write("catalog/format-1.yaml", format_1))
    entry = "{summary: s, args: all, extends: json.JSONDecodeError, fields: {x: int}}"
    project.write(project.catalog, f"{HEAD}outputs: {{python: ../{project.package}}}\nerrors: {{A: {entry}}}")
    project.generate()
    shutil.copytree(ROOT / "generated/agent_errors", project.root / "agent_errors")
    errdex.generate(project.write("catalog/translated.yaml", HEAD + TRANSLATED))
    return ["acme_errors", "agent_errors", "translated", project.package]


@pytest.mark.skipif(not shutil.which("pyright"), reason="pyright is not installed")
def test_strict_pyright_objects_only_to_the_use_of_a_deprecated_class(project, packages):
    project.write("pyrightconfig.json", json.dumps({"typeCheckingMode": "strict", "pythonVersion": "3.10"}))
    project.write("caller.py", "import acme_errors\nraise acme_errors.QuotaError")
    command = ["pyright", "--outputjson", "--pythonpath", sys.executable]
    result = subprocess.run(command, cwd=project.root, capture_output=True, check=False)
    found = json.loads(result.stdout)["generalDiagnostics"]
    assert [(item["file"], item["rule"]) for item in found] == [
        (str(project.root / "caller.py"), "reportDeprecated")
    ], found


def test_pylint_passes_over_them(project, packages):
    result = project.python("-m", "pylint", "--persistent=n", *packages)
    assert result.returncode == 0, result.stdout
