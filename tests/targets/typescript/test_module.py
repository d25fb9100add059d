import re
import subprocess

import errdex
import pytest
from node_tools import bundle, in_node, needs_node, tsc
from support import HEAD, ROOT
from wire_cases import CATALOG, OUTPUTS, PROJECT

ANCESTRY = """
    import { Base, Both, Denied, Error as Ours, Shortage, Slow, Stock, TypeError, Under, fromProblem } from "./errors";
    class Mine extends Under {}
    const classes = [Base, Denied, Slow, Both, Under, Stock, Shortage, Ours, Error];
    const values = [new Mine({}), fromProblem({ name: "Slow" }), new Stock({}), new TypeError({}), null, {}];
    globalThis.seen = values.map((value) => classes.map((cls) => Number(value instanceof cls)).join(""));
    console.log(JSON.stringify(seen));
"""
ANCESTORS = ["111110001", "001000001", "100001101", "000000011", "000000000", "000000000"]


@pytest.fixture
def web(project):
    project.define(CATALOG, PROJECT, OUTPUTS).generate()
    return project.root / "web"


@needs_node
def test_instanceof_holds_for_every_ancestor_after_minifying(web):
    assert in_node(web, ANCESTRY) == ANCESTORS


@needs_node
def test_it_runs_minified_in_a_browser(web, browser):
    page = browser.new_page()
    page.evaluate(bundle(web, ANCESTRY))
    assert page.evaluate("seen") == ANCESTORS


@needs_node
def test_the_compiler_accepts_right_use_and_rejects_wrong(project, web):
    usage = project.write(
        "web/usage.ts",
        """
        import { type AnyError, type Why, Base, Denied, Error, Parts, Shapes, Slow, Stock, fromProblem } from "./errors";

        export const made: Base[] = [new Stock({ item: "pen" }), new Denied({ why: "late" }, { cause: 1 })];
        export const odd = new Error({ class: "c", ["__proto__"]: "p", toString: null }).fields.__proto__.length;
        const error: AnyError = fromProblem(null);
        export const why: Why | null = error instanceof Denied ? error.fields.why : null;
        export const wait: number | null = error instanceof Slow ? error.fields.retry_after : null;
        export const left: number | null = error.name === "Later" ? error.fields.left : null;
        export const pair = (shapes: Shapes): readonly [number, string] | null => shapes.fields.pair;
        // @ts-expect-error A required field is missing.
        new Stock({ left: 1 });
        // @ts-expect-error No such reason.
        new Denied({ why: "early" });
        // @ts-expect-error A private field is not in the file.
        new Parts({ user: "ada" });
        // @ts-expect-error It has no JSON form.
        export const call = (shapes: Shapes): string | null => shapes.fields.call;
        // @ts-expect-error A descendant hides it.
        export const item = (stock: Stock): string | null => stock.fields.item;
        """,
    )
    assert tsc(usage) == ""


@needs_node
def test_other_catalogs_compile(project):
    catalogs = {
        "example": (ROOT / "catalog/errors.yaml").read_text(encoding="utf-8"),
        "every_key": (ROOT / "tests/fixtures/format-1.yaml").read_text(encoding="utf-8"),
        "core": HEAD
        + "outputs:\n  python: core\nreasons: {Why: {codes: {a: {summary: s, hint: h}}}}\nerrors: {Top: {summary: s, fields: {why: Why}}}",
        "user": HEAD
        + "uses: {core: ../core/e.yaml}\noutputs:\n  python: user\nreasons: {Why: {codes: {b: s}}}\nerrors: {Low: {summary: s, extends: core.Top, fields: {own: 'list[Why]'}}}",
        "namesake": HEAD + "uses: {core: ../core/e.yaml}\noutputs:\n  json: e.json\nerrors: {Why: {summary: s}}",
        "mixed": HEAD
        + "outputs:\n  python: mixed\nerrors: {Old: {summary: s, class: a.Old}, New: {summary: s, extends: Old}, Sent: {summary: s, class: a.Sent, http_status: 404}}",
        "described": HEAD + "outputs:\n  json: e.json\nerrors: {Old: {summary: s, class: a.Old}}",
    }
    for name, text in catalogs.items():
        text = re.sub(r"outputs:\n(  .*\n)*", f"outputs:\n  python: {name}\n  typescript: ../{name}.ts\n", text)
        errdex.generate(project.write(f"{name}/e.yaml", text.encode()))
    usage = project.write(
        "usage.ts", 'import { Low } from "./user";\nexport { Sent } from "./mixed";\nnew Low({ why: "a", own: ["b"] });'
    )
    assert tsc(usage, *(project.root / f"{name}.ts" for name in catalogs)) == ""


@needs_node
def test_a_bundle_holds_only_the_errors_that_it_imports(web):
    script = bundle(web, 'import { Later } from "./errors"; console.log(Later)')
    assert [title for title in ("Later.", "Base.", "Quiet.", "Parts.", "Hurry.") if title in script] == [
        "Later.",
        "Base.",
    ]


@needs_node
def test_no_body_makes_it_throw_and_without_a_fallback_it_gives_undefined(project):
    project.define(CATALOG.replace("fallback: Base", ""), outputs=OUTPUTS).generate()
    source = """
        import { fromProblem } from "./errors";
        const bodies = [undefined, { code: "A-9" }, { get code() { throw 1; } }, { name: "Text", fields: { x: { toString: 1 } } }];
        console.log(JSON.stringify(bodies.map((body) => typeof fromProblem(body))));
    """
    assert in_node(project.root / "web", source) == ["undefined"] * 4


def test_deprecations_are_marked(web):
    text = (web / "errors.ts").read_text(encoding="utf-8")
    assert "@deprecated Since 2. Use Later instead.\n */\nexport class Slow " in text
    assert "/** @deprecated It is now called Stock. */\n  Stock as Empty," in text


def test_a_name_that_the_file_promises_is_refused(project):
    body = "errors: {A: {summary: s, aliases: [fromProblem]}}"
    assert project.define(body).findings() == []
    assert "exports that name itself" in project.define(body, outputs=OUTPUTS).findings()[0].message


@needs_node
@pytest.mark.parametrize(
    "flags",
    [
        "--target es2020",
        "--target es2022",
        "--target es2022 --noImplicitAny --module commonjs --lib es2022",
        "--target esnext --strictNullChecks --module nodenext --declaration --isolatedModules",
        "--target es2020 --strict --useDefineForClassFields --noImplicitReturns --noPropertyAccessFromIndexSignature",
    ],
)
def test_it_compiles_and_runs_under_usual_flags(project, web, flags):
    command = ["tsc", *flags.split(), "--skipDefaultLibCheck", "errors.ts"]
    result = subprocess.run(command, cwd=web, capture_output=True, text=True)
    assert (result.stdout, result.returncode) == ("", 0)
    source = 'import { Later } from "./errors.js"; console.log(JSON.stringify(new Later({ item: "a" }).fields))'
    assert in_node(web, source) == {"item": "a", "left": 7}
    assert errdex.check(project.catalog).ok


def test_a_page_shows_the_body_and_how_to_catch_it(project, web):
    page = project.read("site/errors/a-1.md")
    assert '"detail": "Only 0 of \'<item>\'"' in page
    assert 'import { Stock, fromProblem } from "./errors";' in page
    project.define(CATALOG).generate()
    assert "problem" not in project.read("site/errors/a-1.md").lower()


@needs_node
def test_two_parts_of_a_message_do_not_make_code(project):
    catalog = "errors: {A: {summary: s, message: ['Costs $', '{{n}} {n}'], fields: {n: int}}}"
    project.define(catalog, PROJECT, OUTPUTS).generate()
    script = 'import { A } from "./errors"; console.log(JSON.stringify(new A({ n: 1 }).message));'
    assert in_node(project.root / "web", script) == "Costs ${n} 1"
