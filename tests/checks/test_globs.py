from itertools import permutations

import errdex
import pytest
from support import HEAD, Project

FILES = {
    "web/app.ts": 'const stale = "A-2", known = "A-1", meant = 0;\nconst old = "A-3"; // errdex: ignore',
    "web/deep/page.tsx": "<p>A-4</p>",
    "web/logo.png": b"\x89PNG\xff\xfe\x00",
    "web/node_modules/lib/index.ts": '"A-5"',
    "web/[id]/route.ts": '"A-6"',
    "packages/one/src/a.py": 'code = "A-7"  # A-8 is only in a comment',
    "packages/one/src/a.ts": '"A-9"',
    ".gitignore": "node_modules",
}


@pytest.mark.parametrize("in_git", [True, False])
@pytest.mark.parametrize(
    ("pattern", "codes"),
    [
        ("../web/*.ts", "2"),
        ("../web/**/*.ts*", "246"),
        ("../web/**", "246"),
        ("../web/app.ts", "2"),
        ("../web/[id]/route.ts", "6"),
        ("../web/[id]/*.ts", "6"),
        ("../packages/*/src", "7"),
        ("../**/*", "24679"),
    ],
)
def test_what_a_path_takes_in(tmp_path, pattern, codes, in_git):
    project = Project(tmp_path.resolve() / "odd [name]")
    for name, text in FILES.items():
        project.write(name, text)
    sections = f"sources: {{paths: ['{pattern}'], code_pattern: 'A-[0-9]'}}\nretired: {{A-0: Gone.}}"
    project.write(
        project.catalog,
        f"{HEAD}outputs: {{typescript: ../web/errors.ts}}\n{sections}\nerrors: {{A: {{summary: s, code: A-1}}}}",
    )
    project.generate()
    if in_git:
        project.commit()
    places = [
        finding.place for finding in errdex.check(project.catalog).findings if finding.place.path != project.catalog
    ]
    assert "".join(sorted(place.source_line[place.column + 1] for place in places)) == codes


def test_a_glob_that_matches_nothing_is_reported(project):
    project.define("sources: {paths: ['../web/*.ts']}\nerrors: {A: {summary: s}}").generate()
    assert any("matches no file" in finding.message for finding in errdex.check(project.catalog).findings)


def test_a_glob_does_not_follow_the_links_in_node_modules(project):
    project.write("web/app.ts", '"A-2"')
    for package, other in permutations("abc", 2):
        link = project.root / f"web/node_modules/{package}/node_modules/{other}"
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(f"../../{other}")
    project.define(
        "sources: {paths: ['../web/**/*.ts'], code_pattern: 'A-[0-9]'}\nerrors: {A: {summary: s}}"
    ).generate()
    assert [finding.path.name for finding in errdex.check(project.catalog).findings] == ["app.ts"]


def test_an_example_imports_a_class_that_a_glob_takes_in(project):
    project.write("packages/one/src/shop/__init__.py", "class E(Exception): ...")
    sources = "sources: {paths: ['../packages/*/src']}"
    project.define(sources + "\nerrors: {E: {summary: s, class: shop.E, example: raise E}}").generate()
    assert errdex.check(project.catalog, examples=True).findings == ()
