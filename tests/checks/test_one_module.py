"""`diff`, the scan and the examples, where `outputs.python` is one module."""

import re

import errdex
import pytest
from errdex.model.names import FUNCTIONS, METHODS
from support import HEAD

MODULE = f"""{HEAD}
outputs: {{python: ../src/shop/errors.py}}
categories: {{INPUT: s}}
errors:
  Bad: {{summary: s, code: B-1, fields: {{item: str}}, match: [{{status: 400}}], example: "raise Bad(item='a')"}}
"""
PACKAGE = MODULE.replace("errors.py", "errors").replace(", match: [{status: 400}]", "")


@pytest.fixture
def shop(project):
    project.write("src/shop/__init__.py", "")
    project.write(project.catalog, MODULE)
    return project


@pytest.mark.parametrize(
    ("old", "new", "passes"),
    [
        (MODULE, PACKAGE, True),
        (PACKAGE, MODULE, False),
        (MODULE, MODULE.replace("400", "409"), True),
        (MODULE.replace(".py}", ".py, site: ../site}"), MODULE, True),
        (MODULE, MODULE.replace("categories: {INPUT: s}", "retired: {INPUT: s}"), False),
    ],
)
def test_diff_passes_what_keeps_every_import(shop, old, new, passes):
    shop.write(shop.catalog, old)
    shop.commit()
    shop.write(shop.catalog, new)
    assert errdex.diff("HEAD", shop.catalog).ok is passes
    assert errdex.diff(shop.write("catalog/before.yaml", old), shop.catalog).ok is passes


def test_diff_names_no_helper(shop):
    after = MODULE.replace("Bad: {", "Worse: {aliases: Bad, ").replace("B-1", "B-2").replace("400", "409")
    shop.write(shop.catalog, after.replace("item: str", "item: {type: str, private: true}"))
    findings = errdex.diff(shop.write("catalog/before.yaml", MODULE), shop.catalog).findings
    assert len(findings) >= 3
    assert not re.search("|".join([*FUNCTIONS, *METHODS]), repr(findings).replace(str(shop.root), ""))


def test_the_scan_and_the_examples_know_the_module(shop):
    shop.write(shop.catalog, f"{MODULE}sources: {{paths: [../src]}}\n")
    shop.write("src/shop/till.py", "from shop.errors import Bad, lookup\nraise Bad()\n")
    assert shop.generate().findings == ()
    findings = errdex.check(shop.catalog, examples=True).findings
    assert [(item.line, "lookup" in item.message, "item" in item.message) for item in findings] == [
        (1, True, False),
        (2, False, True),
    ]


def test_a_package_that_hides_the_module_is_named(shop):
    hiding = shop.write("src/shop/errors/__init__.py", "")
    assert [(item.code, item.path) for item in shop.generate().findings] == [("EDX305", hiding)]


def test_a_copy_of_the_catalog_shows_no_move_when_only_the_form_changes(project):
    old, new = (text.replace("src/shop", "out") for text in (MODULE, PACKAGE))
    project.write(project.catalog, new)
    assert errdex.diff(project.write("catalog/before.yaml", old), project.catalog).ok


CLASSIFIED = f"""{HEAD}
outputs: {{python: ../src/shop/errors.py}}
fallback: Other
errors:
  Other: {{summary: s}}
  Busy: {{summary: s, match: [{{status: 429}}]}}
  Api: {{summary: s, class: shop.Api}}
  Gone: {{summary: s, class: shop.Api, match: [{{status: 410}}]}}
"""


@pytest.mark.parametrize(
    ("old", "new", "readers"),
    [
        ("fallback: Other", "", {"from_dict", "classify_exception"}),
        ("429", "503", {"classify_exception"}),
        ("410", "404", {"describe", "run_cli", "classify_exception"}),
    ],
)
@pytest.mark.parametrize("helper", ["to_dict", "from_dict", "describe", "run_cli", "classify_exception"])
def test_a_rule_or_the_fallback_breaks_only_a_module_that_reads_it(shop, old, new, readers, helper):
    before = f"{CLASSIFIED}helpers: [{helper}]\n"
    shop.write(shop.catalog, before.replace(old, new))
    assert errdex.diff(shop.write("catalog/before.yaml", before), shop.catalog).ok is (helper not in readers)
