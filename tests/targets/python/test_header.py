import ast
import json


def test_the_header_is_a_comment_in_every_module(project):
    lines = ["coding: nonsense", "", "© Acme\rraise SystemExit"]
    project.define("errors: {A: {summary: s, module: extra}}", f"{{name: Acme, header: {json.dumps(lines)}}}")
    assert str(project.imported().A()) == "s"
    for file in (project.root / project.package).rglob("*.py"):
        assert "\n# coding: nonsense\n#\n# © Acme\n# raise SystemExit\n" in file.read_text(encoding="utf-8")
        assert ast.get_docstring(ast.parse(file.read_bytes()))
