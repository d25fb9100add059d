"""The JSON Schema of the catalog format."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

Schema = dict[str, Any]


def schema_text() -> str:
    return Path(__file__).with_name("schema.json").read_text(encoding="utf-8")


@cache
def catalog_schema() -> Schema:
    schema: Schema = json.loads(schema_text())
    return schema


def allowed_types(schema: Schema) -> list[str]:
    types: list[str] | str = schema["type"]
    return [types] if isinstance(types, str) else types


def conforms(data: object) -> bool:
    """The quick answer. jsonschema takes twenty times as long, so it only explains a refusal."""
    try:
        _compiled()(data)
    except ValueError:
        return False
    return True


@cache
def _compiled() -> Callable[[object], object]:
    import fastjsonschema

    validate: Callable[[object], object] = fastjsonschema.compile(
        catalog_schema(), use_default=False, detailed_exceptions=False
    )
    return validate
