"""The JSON Schema of the catalog format, which `schema.yaml` holds, and a validator compiled from it."""

import json
import marshal
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from errdex.system.disk_cache import COMPILED

Schema = dict[str, Any]


@cache
def schema_text() -> str:
    """As JSON, which editors want, and which is many times quicker to read."""
    text: str | None = COMPILED.load("schema")
    if text is None:
        loader = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
        schema = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), loader)
        del schema["x-shapes"]
        # A list of words is easier to read on one line.
        text = re.sub(r"\[\n[^][{}]*]", lambda words: json.dumps(json.loads(words[0])), json.dumps(schema, indent=2))
        COMPILED.save("schema", text := f"{text}\n")
    return text


@cache
def catalog_schema(*output_keys: str) -> Schema:
    """For a whole catalog, once its parts are joined. A target that the file does not describe takes one path."""
    schema: Schema = json.loads(schema_text())
    del schema["if"]
    schema["required"] = schema.pop("then")["required"]
    for key in output_keys:
        path = {"description": f"The path of the {key} output.", "type": "string", "minLength": 1}
        schema["properties"]["outputs"]["properties"].setdefault(key, path)
    return schema


def error_keys() -> dict[str, Schema]:
    keys: dict[str, Schema] = catalog_schema()["properties"]["errors"]["additionalProperties"]["properties"]
    return keys


def allowed_types(schema: Schema) -> list[str]:
    types: list[str] | str = schema["type"]
    return [types] if isinstance(types, str) else types


def conforms(data: object, *output_keys: str) -> bool:
    """The quick answer. jsonschema takes twenty times as long, so it only explains a refusal."""
    try:
        _compiled(*output_keys)(data)
    except ValueError:
        return False
    return True


@cache
def _compiled(*output_keys: str) -> Callable[[object], object]:
    name = f"validator for {output_keys}"
    if (compiled := COMPILED.load(name)) is None:
        import fastjsonschema

        source = fastjsonschema.compile_to_code(
            catalog_schema(*output_keys), use_default=False, detailed_exceptions=False
        )
        COMPILED.save(name, compiled := marshal.dumps(compile(source, "<validator>", "exec")))
    names: dict[str, Callable[[object], object]] = {}
    exec(marshal.loads(compiled), names)
    return names["validate"]
