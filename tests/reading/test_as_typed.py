import json

import errdex
import jsonschema
import pytest
import yaml
from errdex.reading import analyse, analyse_file
from errdex.reading.schema import catalog_schema, error_keys
from errdex.targets import TARGETS
from reading.cases import error, errors
from support import ROOT, texts_of


def load(project, text):
    assert project.findings(text) == []
    return errdex.load(project.catalog)


@pytest.mark.parametrize(
    "text", ["01000", "22E01", "1.10", "8:00", "0x10", "no", "on", "NULL", "2024-01-01", "1_000", ".inf"]
)
def test_text_that_looks_like_something_else_stays_as_typed(project, text):
    catalog = load(project, errors("A:", f"  code: {text}", f"  summary: {text}", f"  since: {text}"))
    assert (catalog.errors["A"].code, catalog.errors["A"].summary, catalog.errors["A"].since) == (text,) * 3


def test_keys_stay_as_typed(project):
    catalog = load(project, error() + "reasons: {R: {codes: {NULL: a, on: b, No: c}}}\n")
    assert list(catalog.reasons["R"].codes) == ["NULL", "on", "No"]


@pytest.mark.parametrize(
    ("text", "value"), [("True", True), ("TRUE", True), ("yes", True), ("'true'", True), ("No", False)]
)
def test_flags_and_numbers_have_their_obvious_values(project, text, value):
    lines = [f"retryable: {text}", 'http_status: "404"', f"fields: {{x: {{type: bool, default: {text}}}}}"]
    loaded = load(project, error(*lines)).errors["A"]
    assert (loaded.retryable, loaded.http_status, loaded.fields["x"].default) == (value, 404, value)


def test_constants_have_a_type_only_where_python_prints_them_back(project):
    typed = "{A: 1, B: -1.5, C: true, D: null, E: 01, F: 1.10, G: '1', H: True, I: 1e3, J: nan, K: 2.0.0}"
    assert [finding.key_path[-1] for finding in project.findings(error(f"constants: {typed}"))] == ["H"]
    constants = errdex.load(project.catalog).errors["A"].constants
    assert repr([*constants.values()]) == repr([1, -1.5, True, None, "01", "1.10", "1", "True", "1e3", "nan", "2.0.0"])


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["message: >", "  one", "  line"], "one line"),
        (["message: |", "  one line"], "one line"),
        (['message: ""'], ""),
        (['message: "end "'], "end "),
        (['message: "end\\n"'], "end\n"),
        (["message: C# is fine # a real comment"], "C# is fine"),
    ],
)
def test_a_message_is_kept_exactly(project, lines, message):
    assert load(project, error(*lines)).errors["A"].message.text == message


def test_merged_keys_may_be_overridden(project):
    catalog = load(
        project, errors("A: &base {summary: a, hint: h}", "B: {summary: b, <<: *base}", "C: {<<: *base, summary: c}")
    )
    assert [(item.summary, item.hint.text) for item in catalog.errors.values()] == [("a", "h"), ("b", "h"), ("c", "h")]


def test_an_empty_section_is_empty(project):
    assert load(project, error("fields:") + "categories:\ntroubleshooting:\n").categories == {}


OURS = ROOT / "catalog" / "errors.yaml"
SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 BE with CRLF": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "document markers": lambda text: f"%YAML 1.1\n---\n{text}...\n".encode(),
    "closing ---": lambda text: f"{text}---\n".encode(),
    "$schema": lambda text: f"$schema: errdex.schema.json\n{text}".encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "indented": lambda text: text.replace("\n", "\n  ").encode(),
    "flow style": lambda text: yaml.safe_dump(_data(text), sort_keys=False, default_flow_style=True, width=50).encode(),
    "JSON with tabs": lambda text: json.dumps(_data(text), indent="\t").encode(),
}


def _data(text):
    return yaml.safe_load(text.replace(": |\n", ": |-\n"))


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_catalog_saved_another_way_gives_the_same_output(way):
    saved = analyse(OURS, SAVED_AS[way](OURS.read_text(encoding="utf-8")), TARGETS)
    assert saved.findings == []
    assert texts_of(saved.accepted) == texts_of(analyse_file(OURS, TARGETS).accepted)


@pytest.mark.parametrize(
    "path", ["catalog/errors.yaml", "generator/errdex/catalog.yaml", "tests/fixtures/format-1.yaml"]
)
def test_an_editor_accepts_what_errdex_accepts(path):
    errdex.load(ROOT / path)
    jsonschema.Draft7Validator.check_schema(catalog_schema())
    jsonschema.validate(yaml.safe_load((ROOT / path).read_bytes()), catalog_schema())


def test_an_errors_key_is_marked_as_inherited_exactly_if_a_child_gets_it(project):
    project.write(project.catalog, (ROOT / "tests/fixtures/format-1.yaml").read_bytes())
    parents = errdex.load(project.catalog).errors
    children = "".join(f"  Of{name}: {{summary: child, code: C-{name}, extends: {name}}}\n" for name in parents)
    project.write(
        project.catalog, project.read(project.catalog).replace("\nerrors:\n", f"\nerrors:\n{children}").encode()
    )
    loaded = errdex.load(project.catalog).errors

    def value(name, key):
        error = loaded[name]
        return getattr(error.constructor if key in ("format", "positional", "args") else error, key)

    handed_down = {
        key
        for key in error_keys()
        if key not in ("extends", "class", "reported_by", "messages")
        and all(value(f"Of{name}", key) == value(name, key) for name in parents)
    }
    assert handed_down == {key for key, schema in error_keys().items() if "x-inherit" in schema}


def test_every_key_of_the_schema_is_described():
    def undescribed(schema):
        for name, child in schema.get("properties", {}).items():
            yield from [] if child.get("description") else [name]
            yield from undescribed(child)
        for child in (schema.get("items"), schema.get("additionalProperties")):
            yield from undescribed(child or {}) if child else ()

    assert list(undescribed(catalog_schema())) == []


@pytest.mark.parametrize("privacy", ["secret", "private"])
@pytest.mark.parametrize("bases", ["[Open, Closed]", "[Closed, Open]"])
def test_a_field_that_either_base_hides_stays_hidden_in_every_descendant(project, privacy, bases):
    project.define(f"""
        errors:
          Open: {{summary: s, fields: {{token: str}}}}
          Closed: {{summary: s, fields: {{token: {{type: str, {privacy}: true}}}}}}
          Both: {{summary: s, extends: {bases}}}
          Child: {{summary: s, extends: Both, message: "Bad {{token}}"}}
    """)
    assert "hunter2" not in str(project.imported().Child(token="hunter2").to_dict())
