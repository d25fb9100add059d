import json
import random

import errdex
import pytest
from node_tools import in_node, needs_node, python_bodies, typescript_bodies
from wire_cases import CALLS, CASES, CATALOG, OUTPUTS, PROJECT

pytestmark = needs_node


def both_bodies(project, calls):
    python = python_bodies(project.imported(), errdex.load(project.catalog), calls)
    return python, typescript_bodies(project.root / "web/errors.ts", calls)


def test_both_send_the_same_problem(project):
    python, typescript = both_bodies(project.define(CATALOG, PROJECT, OUTPUTS), CALLS)
    assert project.findings() == []
    assert [(body["detail"], body["hint"]) for body in python] == [case[2:] for case in CASES]
    assert typescript == python
    assert "s3cret" not in json.dumps(typescript)


def test_both_read_a_strange_body_alike(project):
    package = project.define(CATALOG, PROJECT, OUTPUTS).imported()
    newer = {"code": "A-9", "name": "New", "status": 418, "detail": "Tea.", "hint": "Sip.", "retryable": True}
    bodies = [
        *(None, 3, "<html>", [], {}, {"detail": [{"loc": []}]}, {"name": "constructor", "code": "toString"}),
        *(newer, newer | {"name": "Response"}, newer | {"status": 200}, {"code": 7, "hint": None}),
        {"name": "Empty", "fields": {"item": "pen", "later": 1}},
        {"code": "A-1", "name": "Base", "detail": "d", "hint": None, "fields": None},
    ]
    source = f"""
        import {{ fromProblem }} from "./errors";
        console.log(JSON.stringify({json.dumps(bodies)}.map((body) => fromProblem(body).toProblem())));
    """
    assert in_node(project.root / "web", source) == [package.from_dict(body).to_problem()[2] for body in bodies]


VALUES = {
    "float": [0.5, 1.5, 2.5, -0.04, 0.125, 2.675, 1234567.891, 1e16, 1e22, 3.0, 1e-7],
    "int": [0, -7, 255, 1234567],
    "str": ["", "ab😀cd"],
    "bool": [True],
}


def test_a_format_prints_alike_or_draws_a_warning(project):
    chance = random.Random(17)
    choices = [
        ["", "", "", "!r", "!s"],
        [":"],
        ["", "", ">", "*^", "0<"],
        ["", "", "", "+", " "],
        ["", "", "9", "08"],
        ["", "", ",", "_"],
        ["", ".0", ".2"],
        ["", "", "f", "f", "d", "%", "s", "x", "X", "b", "e"],
    ]
    formats = [("".join(map(chance.choice, choices)), chance.choice(["float", *VALUES])) for _ in range(600)]
    entries = [
        f"  E{at}: {{summary: s, message: '{{v{suffix}}}', fields: {{v: {kind} | None}}}}\n"
        for at, (suffix, kind) in enumerate(formats)
    ]
    project.define("errors:\n" + "".join(entries), outputs=OUTPUTS)
    warned = {finding.key_path[1] for finding in project.findings() if finding.code == "EDX224"}
    calls = [
        (f"E{at}", {"v": value})
        for at, (_, kind) in enumerate(formats)
        for value in [*VALUES[kind], None]
        if f"E{at}" not in warned
    ]
    python, typescript = both_bodies(project, calls)
    assert 50 < len(warned) < 400
    assert [
        (formats[int(ours["name"][1:])], ours["detail"], theirs["detail"])
        for ours, theirs in zip(python, typescript, strict=True)
        if ours != theirs
    ] == []


@pytest.mark.parametrize(
    ("placeholder", "kind", "is_warned"),
    [
        *(("{v}", kind, True) for kind in ("bytes", "set[str]", "list[float]", "datetime.datetime", "A | None")),
        *(("{v}", kind, False) for kind in ("pathlib.Path", "decimal.Decimal", "Optional[float]", "list[int]")),
        ("{v:.2f}", "decimal.Decimal", True),
        ("{v!r}", "pathlib.Path", True),
        ("{v:%Y}", "datetime.date", True),
        ("{v:%Y}", "{type: datetime.date, private: true}", False),
    ],
)
def test_a_type_whose_text_is_lost_draws_one_warning(project, placeholder, kind, is_warned):
    body = f"errors:\n  A:\n    summary: s\n    message: '{placeholder}'\n    fields:\n      v: {kind}\n  B: {{summary: s, extends: A}}"
    assert project.define(body).findings() == []
    assert [finding.code for finding in project.define(body, outputs=OUTPUTS).findings()] == ["EDX224"] * is_warned
