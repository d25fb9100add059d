import shutil
import subprocess
from pathlib import Path

import pytest
from node_tools import in_node, needs_node
from wire_cases import CATALOG, OUTPUTS, PROJECT

pytestmark = [needs_node, pytest.mark.skipif(not shutil.which("eslint"), reason="ESLint and Babel are not installed")]

ESLINT = (
    'module.exports = [require("@eslint/js").configs.recommended, ...require("typescript-eslint").configs.recommended];'
)
BABEL = (
    'console.log(require("@babel/core").transformFileSync("errors.ts", { presets: ["@babel/preset-typescript"] }).code)'
)


@pytest.fixture
def web(project):
    project.define(CATALOG, PROJECT, OUTPUTS).generate()
    (project.root / "web/node_modules").symlink_to(Path(shutil.which("eslint")).parents[1])
    return project.root / "web"


def test_eslint_has_nothing_to_say_or_fix(web):
    before = (web / "errors.ts").read_bytes()
    (web / "eslint.config.cjs").write_text(ESLINT)
    result = subprocess.run(["eslint", "--fix", "errors.ts"], cwd=web, capture_output=True, text=True)
    assert (result.stdout, result.returncode) == ("", 0)
    assert (web / "errors.ts").read_bytes() == before


def test_babel_compiles_it_and_fields_survive(web):
    (web / "compiled.js").write_bytes(subprocess.check_output(["node", "-e", BABEL], cwd=web))
    source = 'import { Later } from "./compiled"; console.log(JSON.stringify(new Later({ item: "a" }).fields))'
    assert in_node(web, source) == {"item": "a", "left": 7}


def test_a_cause_is_kept_as_a_native_error_keeps_it(web):
    source = """
        import { Base } from "./errors";
        const cause = {}; cause.circle = cause;
        console.log(JSON.stringify([new Base({}, { cause }), new Error("", { cause })].map((error) =>
          [error.cause === cause, JSON.stringify(error).includes("cause")])));
    """
    assert in_node(web, source) == [[True, False]] * 2
