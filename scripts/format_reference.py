"""Writes docs/catalog-format.md from the schema, so that the two cannot drift."""

from pathlib import Path

from errdex.model.names import ERROR_ATTRIBUTES, ERROR_MEMBERS
from errdex.reading import limits
from errdex.reading.schema import allowed_types, catalog_schema
from jinja2 import StrictUndefined, Template

DOCS = Path(__file__).parent.parent / "docs"
PAGE = DOCS / "catalog-format.md"
KINDS = {
    "null": "scalar",
    "array": "list",
    "object": "mapping",
    "string": "text",
    "integer": "number",
    "boolean": "flag",
}


def tables(schema, path, *, is_key=False):
    if "properties" in schema:
        rows = []
        for key, child in schema["properties"].items():
            kind = next(word for name, word in KINDS.items() if name in allowed_types(child))
            kind = "template" if key in ("message", "hint", "format") and kind == "list" else kind
            required = ", required" if key in schema.get("required", ()) else ""
            choices = ", ".join(f"`{choice}`" for choice in child.get("items", {}).get("enum", ()))
            meaning = child["description"] + (choices and f" Any of {choices}.")
            rows.append([f"`{key}`", kind + required, meaning.replace("|", "\\|")])
        # A key's description already stands in its row of the table above.
        yield f"`{path[1:]}`" if path else "The top level", None if is_key else schema.get("description"), rows
        for key, child in schema["properties"].items():
            yield from tables(child, f"{path}.{key}", is_key=True)
    for key, step in (("additionalProperties", ".<name>"), ("items", "[]")):
        if schema.get(key):
            yield from tables(schema[key], path + step)


def without_repeats(all_tables):
    """A table that holds the whole of an earlier one keeps only its further rows, or goes if it has none."""
    shown = {}
    for title, description, rows in all_tables:
        earlier = next((name for name, known in shown.items() if all(row in rows for row in known)), None)
        if earlier is None:
            shown[title] = rows
            yield title, description, rows
        elif further := [row for row in rows if row not in shown[earlier]]:
            yield title, f"The keys of {earlier}, and also:", further


def page():
    source = (DOCS / "templates" / "catalog-format.md.j2").read_text(encoding="utf-8")
    reserved = ", ".join(f"`{name}`" for name in (*ERROR_ATTRIBUTES, *ERROR_MEMBERS, "self"))
    template = Template(source, undefined=StrictUndefined)
    return template.render(tables=without_repeats(tables(catalog_schema(), "")), limits=limits, reserved=reserved)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
