import re


def test_the_overview_keeps_to_the_largest_categories(project):
    categories = "".join(f"  C{at}: Kind {at}.\n" for at in range(20))
    errors = "".join(f"  E{n}: {{summary: s, category: C{at}}}\n" for n, at in enumerate([*range(19), *range(7, 19)]))
    project.define(f"categories:\n{categories}errors:\n{errors}").generate()
    home = project.read("site/index.md")
    assert re.findall(r'"errdex-category">(\w+)', home) == [f"C{at}" for at in range(7, 19)]
    assert "12 largest of [19 categories]" in home
