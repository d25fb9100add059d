"""Says where a request is invalid and what is wrong there, without the values that were sent."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any

# What pydantic fills a message with from the model. Anything else, such as a validator's own text, may quote the input.
_FROM_THE_MODEL = {
    *("gt", "ge", "lt", "le", "multiple_of", "max_digits", "decimal_places", "whole_digits", "pattern"),
    *("min_length", "max_length", "actual_length", "field_type", "class_name", "discriminator"),
    *("expected", "expected_schemes", "expected_version"),
}


def problems_of(failures: Iterable[Mapping[str, Any]], form: str, known_types: Collection[str]) -> object:
    """`form` is the shape that the error's field `problems` has. `known_types` are those that pydantic words itself."""
    pairs = [(".".join(map(str, failure.get("loc", ()))), _what(failure, known_types)) for failure in failures]
    lines = [f"{where}: {what}" for where, what in pairs]
    forms = {
        "text": "; ".join(lines),
        "lines": lines,
        "mapping": dict(pairs),
        "records": [{"where": where, "what": what} for where, what in pairs],
    }
    return forms[form]


def _what(failure: Mapping[str, Any], known_types: Collection[str]) -> str:
    kind = failure.get("type")
    is_safe = kind in known_types and kind != "value_error" and _FROM_THE_MODEL.issuperset(failure.get("ctx") or ())
    return str(failure.get("msg")) if is_safe else f"The value is not valid ({kind})"
