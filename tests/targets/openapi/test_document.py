import json
import subprocess

import errdex
import pytest
from jsonschema import Draft202012Validator
from node_tools import needs_node, python_bodies, tsc
from openapi_spec_validator import validate
from wire_cases import CALLS, CATALOG, OUTPUTS, PROJECT

MEDIA_TYPE = "application/problem+json"


@pytest.fixture
def document(project):
    project.define(CATALOG, PROJECT, OUTPUTS).generate()
    return json.loads(project.read("errors.openapi.json"))


def test_a_validator_accepts_it(document):
    validate(document)


def test_each_body_and_example_fits_its_own_schema_and_no_other(project, document):
    schemas = document["components"]["schemas"].values()
    examples = [
        example["value"]
        for response in document["components"]["responses"].values()
        for example in response["content"][MEDIA_TYPE]["examples"].values()
    ]
    for body in [*python_bodies(project.imported(), errdex.load(project.catalog), CALLS), *examples]:
        assert [item["title"] for item in schemas if Draft202012Validator(item).is_valid(body)] == [body["name"]]


def test_an_example_is_what_python_sends_for_its_fields(project, document):
    package = project.imported()
    for name in ("Stock", "Parts", "Denied", "Under", "Shapes"):
        example = document["components"]["responses"][name]["content"][MEDIA_TYPE]["examples"][name]["value"]
        assert getattr(package, name)(**example["fields"]).to_problem()[2] == example


def test_fields_have_their_real_types_and_private_ones_are_left_out(document):
    schemas, responses = document["components"].values()
    fields = {name: schema["properties"]["fields"].get("properties", {}) for name, schema in schemas.items()}
    assert fields["Stock"] == {"item": {"type": "string"}, "left": {"type": "integer", "description": "What is left."}}
    assert fields["Shapes"]["mode"] == {"type": "string", "enum": ["r", "w"]}
    assert fields["Shapes"]["day"] == {"anyOf": [{"type": "string", "format": "date"}, {"type": "null"}]}
    assert fields["Denied"]["why"]["enum"] == ["late", "constructor"]
    assert list(fields["Parts"]) == ["step", "owner", "tries"]
    assert [name for name, response in responses.items() if "headers" in response] == ["Slow", "Both", "Under"]
    assert responses["Stock"]["description"] == r"Too few of \<item> \*/ @see See <https://example.com/errors/a-1/>."


@needs_node
def test_openapi_typescript_reads_it(project, document):
    subprocess.run(["openapi-typescript", "errors.openapi.json", "-o", "api.ts"], cwd=project.root, check=True)
    usage = """
        import type { components } from "./api";
        export const left = (body: components["schemas"]["Stock"]): ["Stock", number] => [body.name, body.fields.left];
    """
    assert tsc(project.write("usage.ts", usage)) == ""
