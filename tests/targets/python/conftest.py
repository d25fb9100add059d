import pytest
from support import ROOT

AWKWARD = """
    reasons: {Why: {codes: {because: b}}}
    errors:
      Exception: {summary: s, fields: {str: str | None, type: Any | None, super: int | None, format: "list | None"}}
      Warning: {summary: s, extends: builtins.Warning, message: "{Exception}", fields: {Exception: {type: int, default: 1}}}
      SyntaxError: {summary: s, extends: [Exception, builtins.SyntaxError], constants: {int: 1, N: null}}
      Enum: {summary: s, extends: SyntaxError, constants: {N: 2}, attribute_aliases: {property: str, bool: N}}
      Any: {summary: s, fields: {Why: Why | None, datetime: datetime.datetime | None, builtins: str | None, str: int | None}}
      Index: {summary: s, extends: Any, module: json, fields: {other: Enum | None, kind: "Literal['a', '{}'] | None"}}
      Callable: {summary: s, extends: [Index, json.JSONDecodeError]}
      _Hidden: {summary: s, message: "{class} {message}", fields: {class: str | None, message: str | None, text: str | None}}
"""


@pytest.fixture(params=["folder", "module", "bare"])
def form(request, project):
    """Runs a test on a folder, on one module with the same helpers, and on one with those it has by default."""
    project.is_one_module = request.param != "folder"
    project.names_helpers = request.param == "module"
    return request.param


@pytest.fixture
def awkward():
    """A catalog whose names hide Python's own."""
    return AWKWARD


@pytest.fixture
def format_1():
    return (ROOT / "tests/fixtures/format-1.yaml").read_text(encoding="utf-8")


@pytest.fixture
def acme(project, format_1):
    project.write(project.catalog, project.in_form(format_1).replace("acme_errors", project.python_output).encode())
    return project.imported()
