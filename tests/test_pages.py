import re

import pytest


@pytest.mark.parametrize("count", [12, 13, 200])
def test_a_page_links_every_subclass_and_keeps_its_lines_short(project, count):
    children = "".join(f", Child{n}: {{summary: s, extends: Top}}" for n in range(count))
    project.define(f"errors: {{Top: {{summary: s}}{children}}}").generate()
    page = project.read("site/errors/top.md")
    assert re.findall(r"\(child(\d+)\.md\)", page) == [str(n) for n in range(count)]
    assert max(line.count("](") for line in page.splitlines()) <= 12
