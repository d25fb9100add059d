"""`include`, `uses`, `project.header` and `x-` keys."""

import json

import errdex
import jsonschema
import pytest
import yaml
from errdex.reading import analyse_file, limits
from errdex.reading.parts import SECTIONS
from errdex.site.watcher import Watched
from errdex.targets import TARGETS
from support import HEAD, ROOT, texts_of

CORE = """
errdex: 1
project: {name: Core, docs_url: "https://example.com/core"}
outputs: {python: ../core_errors}
categories: {INPUT: {summary: Of the core., retryable: true}}
reasons: {Why: {codes: {late: Late.}}}
exit_codes: {EXIT_GONE: {value: 4, summary: Gone.}}
fallback: Base
errors:
  Base: {summary: Base., require: [code]}
  NotFound: {extends: Base, code: C-1, summary: s, http_status: 404, hint: "Find {what}.", category: INPUT, fields: {what: str}}
  ValueError: {class: builtins.ValueError, summary: Refused., messages: [Not a core value]}
retired: {C-0: Gone.}
"""
USES = "uses: {core: ../core/catalog/errors.yaml}\n"


def located(project):
    return [f"{item.code} {item.path.relative_to(project.root)}:{item.line}" for item in project.findings()]


def rendered(project):
    return texts_of(analyse_file(project.catalog, TARGETS).or_raise())


@pytest.fixture
def with_core(project):
    project.write("core/catalog/errors.yaml", CORE)
    return project


def test_parts_give_the_same_output_as_one_file(project):
    data = yaml.safe_load((ROOT / "catalog/errors.yaml").read_text(encoding="utf-8").replace(": |\n", ": |-\n"))
    project.write(project.catalog, yaml.safe_dump(data, sort_keys=False))
    expected = rendered(project)
    schema = json.loads(project.run("schema").stdout)
    errors = list(data.pop("errors").items())
    parts = [{"errors": dict(errors[at : at + 4])} for at in range(4, len(errors), 4)]
    parts += [{name: data.pop(name)} for name in SECTIONS if name in data]
    main = {**data, "errors": dict(errors[:4]), "include": ["parts/*.yaml", "*.yaml"]}
    for at, part in enumerate(parts):
        project.write(f"catalog/parts/{at:02}.yaml", yaml.safe_dump(part, sort_keys=False).encode("utf-16"))
    project.write("catalog/parts/empty.yaml", "# Soon.\n")
    project.write(project.catalog, yaml.safe_dump(main, sort_keys=False))
    assert rendered(project) == expected
    for document in (main, *parts):
        jsonschema.validate(document, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"errdex": 1, "errors": dict(errors[:1])}, schema)


@pytest.mark.parametrize(
    ("part", "expected", "words"),
    [
        ("errors:\n  B: {summary: s, extends: Z}", "EDX203 catalog/b.yaml:2", "Z"),
        ("errors:\n  B: {sumary: s}", "EDX201 catalog/b.yaml:2", "summary"),
        ("errors:\n  A: {summary: s}", "EDX107 catalog/b.yaml:2", "catalog/errors.yaml"),
        ("errors:\n  B: {summary: s, code: X}", "EDX206 catalog/b.yaml:2", "catalog/errors.yaml"),
        ("errors:\n  B:\n    summary: a: b", "EDX103 catalog/b.yaml:3", "quoted"),
        ("errors: [B]", "EDX204 catalog/b.yaml:1", "mapping"),
        ("- errors", "EDX204 catalog/b.yaml:1", "mapping of sections"),
        ("outputs: {json: x}", "EDX201 catalog/b.yaml:1", "only these sections"),
        (None, "EDX222 catalog/errors.yaml:3", "no file matches"),
    ],
)
def test_a_finding_names_the_right_file(project, part, expected, words):
    project.write(project.catalog, HEAD + "include: b.yaml\nerrors: {A: {summary: s, code: X}}")
    if part:
        project.write("catalog/b.yaml", part)
    assert located(project) == [expected]
    assert words in " ".join(f"{item.message} {item.hint}" for item in project.findings())


def test_troubleshooting_entries_of_several_files_are_joined_in_order(project):
    entry = "troubleshooting: [{{symptom: {}, cause: c, fix: f}}]\n"
    project.write(project.catalog, HEAD + "include: b.yaml\nerrors: {A: {summary: s}}\n" + entry.format("First"))
    project.write("catalog/b.yaml", entry.format("Second"))
    assert [item.symptom for item in errdex.load(project.catalog).troubleshooting] == ["First", "Second"]


def test_the_limits_hold_for_the_total(project, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 300)
    project.write(project.catalog, HEAD + "include: 'p*.yaml'")
    for name in "AB":
        project.write(f"catalog/p{name}.yaml", f"errors: {{{name}: {{summary: {'s' * 150}}}}}")
    assert located(project) == ["EDX108 catalog/pB.yaml:1"]


def test_a_child_inherits_from_a_used_catalog_and_keeps_its_own_address(with_core):
    with_core.define(USES + "errors: {Lost: {extends: core.NotFound, code: S-1, summary: s, exit: core.EXIT_GONE}}")
    catalog = errdex.load(with_core.catalog)
    lost = catalog.errors["Lost"]
    assert (lost.http_status, lost.retryable, lost.exit_status, list(lost.fields)) == (404, True, 4, ["what"])
    assert lost.hint.text == "Find {what}."
    assert (lost.docs_url, catalog.known["NotFound"].docs_url) == (None, "https://example.com/core/errors/c-1/")
    assert catalog.fallback is None


@pytest.mark.parametrize(
    ("body", "code", "words"),
    [
        ("errors: {A: {summary: s, extends: NotFound}}", "EDX203", "core.NotFound?"),
        ("errors: {A: {summary: s, extends: core.NotFond}}", "EDX203", "core.NotFound?"),
        ("errors: {A: {summary: s, category: INPUT}}", "EDX203", "core.INPUT?"),
        ("errors: {A: {summary: s, fields: {x: core.Whi}}}", "EDX203", "core.Why?"),
        ("errors: {A: {summary: s, extends: core.Base}}", "EDX214", "code"),
        ("errors: {A: {summary: s, code: C-1}}", "EDX206", "core/catalog/errors.yaml"),
        ("errors: {A: {summary: s, code: C-1}}", "EDX206", "next free code is C-2"),
        ("errors: {A: {summary: s, code: c-0}}", "EDX206", "C-0"),
        ("errors: {Base: {summary: s}}", "EDX206", "name Base"),
    ],
)
def test_faults_across_catalogs(with_core, body, code, words):
    (finding,) = with_core.define(USES + body).findings()
    assert (finding.code, finding.path) == (code, with_core.catalog)
    assert words in f"{finding.message} {finding.hint}"


@pytest.mark.parametrize(
    ("core", "words"),
    [
        (None, "No such file"),
        (CORE + "uses: {back: ../../catalog/errors.yaml}", "cycle"),
        (CORE.replace("extends: Base", "extends: Bass"), "Bass"),
        (CORE.replace("python:", "json:"), "no `outputs.python`"),
    ],
)
def test_a_catalog_that_cannot_be_used_is_located_and_nothing_is_written(project, core, words):
    if core:
        project.write("core/catalog/errors.yaml", core)
    before = project.define(USES + "errors: {A: {summary: s, extends: core.Base}}").snapshot()
    result = project.run("generate")
    assert result.returncode == 3
    assert "catalog/errors.yaml:4:14: error[EDX222]" in result.stderr
    assert words in result.stderr
    assert project.snapshot() == before


def sibling(name, body):
    return f"errdex: 1\nproject: {{name: {name}}}\noutputs: {{python: ../{name}_errors}}\n{USES.replace('../', '../../')}{body}"


def test_one_site_over_a_diamond(with_core):
    value_error = "ValueError: {class: builtins.ValueError, summary: s, messages: [Not an order number]}"
    orders = f"categories: {{INPUT: Of orders.}}\nerrors: {{Late: {{extends: core.Base, code: O-1, summary: s, category: INPUT, fields: {{why: core.Why}}}}, {value_error}}}"
    with_core.write("orders/catalog/errors.yaml", sibling("orders", orders))
    with_core.write(
        "bills/catalog/errors.yaml", sibling("bills", "errors: {Unpaid: {extends: core.Base, code: B-1, summary: s}}")
    )
    uses = "uses: {orders: ../orders/catalog/errors.yaml, bills: ../bills/catalog/errors.yaml}"
    with_core.write(with_core.catalog, f"{HEAD}outputs: {{site: ../site, markdown: ../reference.md}}\n{uses}")
    with_core.write("mkdocs.yml", (ROOT / "mkdocs.yml").read_bytes())
    assert with_core.run("build").returncode == 0
    assert not (with_core.root / "orders/orders_errors").exists()
    assert "from orders_errors import Late" in with_core.read("site/errors/o-1.md")
    assert "Of orders." in with_core.read("site/errors/o-1.md") and "Of the core." in with_core.read(
        "site/errors/c-1.md"
    )
    assert all(text in with_core.read("site/errors/valueerror.md") for text in ("core value", "order number"))
    assert [with_core.run("explain", code).stdout.split()[0] for code in ("C-1", "B-1")] == ["NotFound", "Unpaid"]
    with_core.write("bills/catalog/errors.yaml", sibling("bills", "errors: {Unpaid: {code: O-1, summary: s}}"))
    (clash,) = with_core.findings()
    assert clash.key_path == ("uses", "bills")
    assert "orders/catalog" in clash.message and "bills/catalog" in clash.message


def test_a_dotted_base_that_is_generated_points_to_uses(with_core):
    errdex.generate(with_core.root / "core")
    (finding,) = with_core.define("errors: {A: {summary: s, extends: core_errors.NotFound}}").findings()
    assert (finding.code, finding.severity) == ("EDX223", "warning")
    assert "`uses`" in finding.hint


@pytest.mark.parametrize(
    ("folder", "in_repository", "codes"),
    [("core/src", False, ["EDX223"]), ("a/b/c", True, ["EDX223"]), ("a/b/c", False, [])],
)
def test_only_a_repository_is_searched_deep_for_a_dotted_base(project, folder, in_repository, codes):
    project.write(f"{folder}/deep_errors.py", "# Generated by errdex from errors.yaml. Do not edit.")
    if in_repository:
        project.git("init", "-q")
    project.define("errors: {A: {summary: s, extends: deep_errors.Base}}")
    assert [finding.code for finding in project.findings()] == codes


def test_diff_reads_parts_and_used_catalogs_as_they_were(with_core):
    with_core.define(USES + "include: ['parts/**/*.yaml']")
    with_core.write("catalog/parts/a.yaml", "errors: {Lost: {extends: core.NotFound, code: S-1, summary: s}}")
    gone = with_core.write("catalog/parts/deep/b.yaml", "errors: {Gone: {summary: s}}")
    with_core.commit()
    assert errdex.diff("HEAD", with_core.catalog).findings == ()
    gone.unlink()
    with_core.write("core/catalog/errors.yaml", CORE.replace("404", "410"))
    report = " ".join(item.message for item in errdex.diff("HEAD", with_core.catalog).findings if item.is_error)
    assert "`Gone` is removed" in report
    assert "from `404` to `410`" in report


def test_the_scan_knows_used_errors(with_core):
    with_core.write(with_core.catalog, HEAD + USES + "sources: {paths: ../src, code_pattern: 'C-[0-9]'}")
    with_core.write("src/app.py", "from core_errors import NotFound\nNotFound(), 'C-1', 'C-0', 'C-7'")
    assert [item.code for item in errdex.check(with_core.catalog).findings] == ["EDX311", "EDX314", "EDX310"]


@pytest.mark.parametrize("path", ["catalog/parts/a.yaml", "catalog/parts/new.yaml", "core/catalog/errors.yaml"])
def test_every_file_is_watched(with_core, path):
    with_core.define(USES + "include: 'parts/*.yaml'").write("catalog/parts/a.yaml", "errors: {")
    with_core.write("catalog/parts/a.yaml", "errors: {A: {summary: s}}")
    analyse_file(with_core.catalog, TARGETS, files := Watched())
    assert not files.changes()
    with_core.write(path, "# Edited.")
    assert files.changes()


def test_own_keys_reach_the_export_and_are_not_inherited(project):
    project.define(
        """
        x-shared: &shared {summary: Shared.}
        x-teams: [a, {b: 1}]
        categories: {x-ray: {summary: A name., x-rank: 2}}
        errors:
          A: {<<: *shared, x-owner: {team: pay, paged: true}, fields: {n: {type: int, x-unit: "01"}}}
          B: {summary: s, extends: A}
        """,
        project="{name: Acme, x-id: 7}",
    ).generate()
    export = json.loads(project.read("errors.json"))
    first, second = export["errors"]
    assert export["x-teams"] == ["a", {"b": 1}]
    assert export["project"]["x-id"] == 7
    assert (export["categories"][0]["name"], export["categories"][0]["x-rank"]) == ("x-ray", 2)
    assert first["x-owner"] == {"team": "pay", "paged": True}
    assert first["fields"][0]["x-unit"] == "01"
    assert "x-owner" not in second and "x-unit" not in second["fields"][0]


def test_the_header_is_a_comment_in_every_page_and_asset(project):
    project.define("errors: {A: {summary: s}}", project='{name: Acme, header: ["Licence 1 --> <b>", "*/ alert()"]}')
    project.generate()
    for path in (
        "reference.md",
        "site/index.md",
        "site/errors/a.md",
        "site/errors/index.md",
        "site/assets/errdex-index.js",
    ):
        text = project.read(path)
        assert text.index("Generated by errdex") < text.index("Licence 1 - -> <b>\n* / alert()\n")
    assert errdex.check(project.catalog).ok
