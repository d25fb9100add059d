import copy
import random
import re

import jsonschema
import pytest
import yaml
from errdex.reading.schema import catalog_schema, conforms
from support import ROOT, Project

VALID = (ROOT / "tests/fixtures/format-1.yaml").read_text(encoding="utf-8")
VALID_DATA = yaml.safe_load(VALID)
VALUES = [
    *[
        "",
        " ",
        "x",
        "class",
        "{",
        "{x}",
        "{tool}",
        "a.b",
        "A\n",
        "\x00",
        "1",
        "Exception",
        "OSError",
        "AcmeError",
        "message",
    ],
    *[
        "hint",
        "str",
        "code",
        "builtins",
        "_runtime",
        "text",
        "DenialReason",
        "Category",
        "limits",
        "lookup",
        "self",
        "mro",
    ],
    *[0, -1, 404, 1.5, True, None, [], {}, ["x"], [[]], {"x": "str"}, {"summary": "s"}, ["AcmeError", "KeyError"]],
]
SNIPPETS = [*"\t\n:-#&*!|>'\"{}[],%@`\\ ", ": ", "\u00a0", "<<: ", "---\n", "&a ", "*a ", "? ", "\u2028", "é"]


def mutated_data(rng):
    data = copy.deepcopy(VALID_DATA)
    for _ in range(rng.randint(1, 3)):
        slots, waiting = [], [data]
        while waiting:
            node = waiting.pop()
            for key in list(node) if isinstance(node, dict) else range(len(node)):
                slots.append((node, key))
                waiting += [node[key]] if isinstance(node[key], dict | list) else []
        (node, key), (other, other_key) = rng.choice(slots), rng.choice(slots)
        value = copy.deepcopy(rng.choice([rng.choice(VALUES), rng.choice(VALUES), other[other_key], other_key]))
        action = rng.random()
        if action < 0.2:
            del node[key]
        elif action < 0.45 and isinstance(node, dict):
            node[str(value)] = node.pop(key)
        else:
            node[key] = value
    return data


def mutated_text(rng):
    text = VALID
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(["", *SNIPPETS]) + text[at + rng.choice([0, 0, 1, 5]) :]
    return text


def check_mutant(root, seed):
    rng = random.Random(seed)
    project = Project(root)
    text = yaml.safe_dump(mutated_data(rng), sort_keys=False) if seed % 2 else mutated_text(rng)
    findings = project.findings(text)
    for finding in findings:
        assert 1 <= finding.line <= text.count("\n") + 1 and finding.column >= 1, text
    if any(finding.is_error for finding in findings):
        return "refused"
    # errdex does not look for imported names, and a mutated path could point anywhere.
    untouched = (
        "argparse._AttributeHolder",
        "JSONDecodeError as BadJson",
        "../acme_errors",
        "../reference.md",
        "../errors.json",
        "../site",
        "templates: {}",
        "  json:\n" if seed % 2 else "  json: [",
    )
    if not all(re.search(re.escape(name) + r"(\n|\]|(?<=[\n\[]))", text) for name in untouched) or "a.b" in text:
        return "skipped"
    project.write(project.catalog, text.replace("../acme_errors", f"../{project.package}").encode())
    package = project.imported()
    assert [name for name in package.__all__ if not hasattr(package, name)] == []
    return "imported"


@pytest.mark.parametrize("start", range(0, 800, 200))
def test_a_mutated_catalog_ends_in_located_findings_or_a_package_that_imports(tmp_path, start):
    outcomes = [check_mutant(tmp_path / str(seed), seed) for seed in range(start, start + 200)]
    assert min(outcomes.count("refused"), outcomes.count("imported")) > 10


def test_the_quick_validator_agrees_with_jsonschema():
    validator = jsonschema.Draft7Validator(catalog_schema())
    verdicts = [
        (conforms(data), validator.is_valid(data)) for data in map(mutated_data, map(random.Random, range(300)))
    ]
    assert set(verdicts) == {(True, True), (False, False)}
