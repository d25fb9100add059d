"""What an integration sends for each error, and what it needs of the catalog."""

from collections.abc import Iterator
from typing import Any

from errdex import errors
from errdex.diagnostics import Fault
from errdex.model import Catalog
from errdex.targets.json_types import TEXT, field_schema, options_of
from errdex.targets.problems import (
    component_name,
    example_body,
    problem_response,
    problem_schema,
    sent_errors,
    status_of,
)


def handwritten_problems(catalog: Catalog) -> dict[str, dict[str, object]]:
    return {
        error.name: {
            "problem": (status_of(error), dict(error.headers), example_body(catalog, error)),
            "ancestors": tuple(error.catalog_ancestors),
        }
        for error in sent_errors(catalog)
        if not error.is_generated
    }


def responses(catalog: Catalog) -> dict[str, dict[str, object]]:
    return {
        error.name: {
            "status": status_of(error),
            **({"component": component_name(error)} if component_name(error) != error.name else {}),
            "ancestors": tuple(error.catalog_ancestors),
            "response": problem_response(catalog, error, problem_schema(catalog, error)),
        }
        for error in sent_errors(catalog)
    }


def problems_form(catalog: Catalog) -> str | None:
    """How to fill the field `problems` of the error for invalid requests. None if its type fits no way."""
    error = catalog.known.get(catalog.on_validation or "")
    if error is None or "problems" not in error.fields:
        return "records"
    anything: dict[str, Any] = {}
    mappings = [{"type": "object", "additionalProperties": values} for values in (TEXT, anything)]
    forms = {
        "records": [anything, *({"type": "array", "items": item} for item in (*mappings, anything))],
        "lines": [{"type": "array", "items": TEXT}],
        "mapping": mappings,
        "text": [TEXT],
    }
    options = options_of(field_schema(catalog, error, error.fields["problems"]))
    return next((form for form, schemas in forms.items() if any(option in schemas for option in options)), None)


def http_faults(catalog: Catalog) -> Iterator[Fault]:
    error = catalog.known.get(catalog.on_validation or "")
    if error is None:
        return
    unfilled = [field.name for field in error.fields.values() if field.required and field.name != "problems"]
    needs = {
        "an error that errdex generates": error.is_generated,
        "an error with an `http_status` such as 422": 400 <= status_of(error) < 500,
        "an error whose only required field is `problems`": not unfilled,
        "an error whose `problems` is a list[dict[str, str]], list[str], dict[str, str] or str": problems_form(catalog),
    }
    for expected in [need for need, is_met in needs.items() if not is_met][:1]:
        problem = errors.WrongValue(key="`http.on_validation`", expected=expected, found=error.name)
        yield Fault(problem, ("http", "on_validation"))
