import re
import shutil

import pytest
from support import ROOT


@pytest.mark.parametrize("count", [12, 13, 200])
def test_a_page_links_every_subclass_and_keeps_its_lines_short(project, count):
    children = "".join(f", Child{n}: {{summary: s, extends: Top}}" for n in range(count))
    project.define(f"errors: {{Top: {{summary: s}}{children}}}").generate()
    page = project.read("site/errors/top.md")
    assert re.findall(r"\(child(\d+)\.md\)", page) == [str(n) for n in range(count)]
    assert max(line.count("](") for line in page.splitlines()) <= 12


def test_zensical_builds_a_catalog_whose_listings_are_too_long_to_index(project):
    children = "".join(
        f", {'Long' * 20}{n}: {{summary: {'word ' * 60}, extends: Top, category: C, module: m}}" for n in range(220)
    )
    project.define(f"categories: {{C: c}}\nerrors: {{Top: {{summary: s}}{children}}}").generate()
    assert "- and 20 more" in project.read("site/errors/top.md")
    shutil.copy(ROOT / "mkdocs.yml", project.root)
    result = project.python("-m", "zensical", "build", "--strict")
    assert result.returncode == 0, result.stderr


def test_a_table_leaves_out_the_columns_that_no_row_fills(project):
    project.define("errors: {Top: {summary: 'x | y'}}").generate()
    assert "| --- | --- |\n| [Top](top.md) | x &#124; y |\n" in project.read("site/errors/index.md")


def test_the_hierarchy_shows_an_error_under_each_parent(project):
    project.define("errors: {A: {summary: s}, B: {summary: s}, Both: {summary: s, extends: [A, B]}}").generate()
    page = project.read("site/hierarchy.md")
    lines = re.findall(r"- (.*)\[Both\]\S+ \(also under \[(\w)", page)
    assert lines == [('<a id="family.both"></a>', "B"), ("", "A")]


def test_the_handlers_of_a_large_family_are_its_biggest_branches(project):
    children = "".join(f", Child{n}: {{summary: s, extends: Top}}" for n in range(40))
    project.define(f"errors: {{Top: {{summary: s}}{children}, Low: {{summary: s, extends: Child39}}}}").generate()
    caught = re.findall(r"except (\w+):", project.read("site/hierarchy.md"))
    assert caught == ["Child0", "Child1", "Child2", "Child3", "Child39", "Top"]


def test_only_a_base_from_the_catalog_is_a_link(project):
    project.define("errors: {Top: {summary: s}, Low: {summary: s, extends: [Top, KeyError, acme.Top]}}").generate()
    assert "- Extends: [Top](top.md), `KeyError`, `acme.Top`\n" in project.read("site/errors/low.md")


@pytest.mark.parametrize("count", [1, 2, 12, 13])
def test_adding_an_error_leaves_its_siblings_pages_alone(project, count):
    def written(count):
        children = "".join(f", Child{n}: {{summary: s, extends: Top}}" for n in range(count))
        paths = project.define(f"errors: {{Top: {{summary: s}}{children}}}").generate().written
        return {path.stem for path in paths if path.parent == project.root / "site/errors"}

    written(count)
    assert written(count + 1) == {"index", "top", f"child{count}"}


@pytest.mark.parametrize(("python", "has_helpers"), [("acme", True), ("acme.py", False)])
def test_pages_say_what_a_helper_does_only_if_it_is_there(project, python, has_helpers):
    project.write(
        project.catalog,
        f"""\
        errdex: 1
        project: {{name: Acme}}
        outputs: {{python: ../{python}, markdown: ../reference.md, site: ../site}}
        exit_codes: {{STOPPED: {{value: 3, summary: s}}, BUG: {{value: 4, summary: s}}}}
        cli: {{on_interrupt: STOPPED, on_unexpected: BUG}}
        fallback: Top
        errors: {{Top: {{summary: s}}, Busy: {{summary: s, extends: Top, match: [{{status: 429}}]}}}}
        """,
    )
    project.generate()
    site = "".join(path.read_text(encoding="utf-8") for path in project.root.glob("site/**/*.md"))
    for text in (project.read("reference.md"), site):
        for words in ("classify_exception", "no rule matches", "Ctrl-C", "an unexpected exception"):
            assert (words in text) == has_helpers, words
