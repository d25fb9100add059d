"""What a client can depend on in a project's generated files, read from the files alone."""

import json
import re

_EXPORT = re.compile(
    r"^export (?:abstract )?(?:class|type|interface|function|const) (\w+)|^export (?:type )?\{[^;]*? as (\w+),?\s*\};",
    re.MULTILINE,
)


def read_outputs(root):
    """A set of facts. The package is the Python caller's to see, and the pages are found by their URLs."""
    facts = set()
    for path in root.rglob("*"):
        name = path.relative_to(root)
        if path.suffix not in (".ts", ".json", ".md", ".txt") or name.parts[0] == "pages":
            continue
        facts.add(("file", name.as_posix()))
        text = path.read_text(encoding="utf-8")
        if path.suffix == ".ts":
            facts |= {("export", declared or aliased) for declared, aliased in _EXPORT.findall(text)}
        elif path.suffix == ".json" and "openapi" in (document := json.loads(text)):
            facts |= set(_components(document["components"]))
    return facts


def _components(components):
    for name, schema in components["schemas"].items():
        yield "component", "schemas", name
        properties = schema["properties"]
        for key in ("status", "code"):
            if "const" in properties[key]:
                yield "component", key, name, properties[key]["const"]
        for field in properties["fields"].get("properties", ()):
            yield "component", "field", name, field
    for name, response in components["responses"].items():
        yield "component", "responses", name
        for header in response.get("headers", ()):
            yield "component", "header", name, header.lower()
