"""The site is public, so it names no private field."""

from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING

from errdex.model import Catalog, ErrorClass, Part, Placeholder, Template
from errdex.targets.problems import has_clients, public_fields, public_template

if TYPE_CHECKING:
    from errdex.search.language_packs import Pack

_UNNAMED = Placeholder("value")


def without_private_fields(catalog: Catalog) -> Catalog:
    changed = {
        name: _published(error, is_api=has_clients(catalog))
        for name, error in catalog.errors.items()
        if any(field.private for field in error.fields.values())
    }
    return replace(catalog, errors={**catalog.errors, **changed}) if changed else catalog


def pack_without_private_fields(catalog: Catalog, pack: "Pack") -> "Pack":
    """Of a language's texts, only a fix shows the names of fields."""
    for name, topic in pack.items():
        private = [field.name for field in catalog.errors[name].fields.values() if field.private]
        for field, message in product(private, (message for message in topic["messages"] if "fix" in message)):
            message["fix"] = message["fix"].replace(f"{{{field}}}", f"{{{_UNNAMED.name}}}")
    return pack


def _published(error: ErrorClass, *, is_api: bool) -> ErrorClass:
    """An API's clients never get a part that has a private value. A program's users do, so it keeps its words."""
    fields = {field.name: field for field in public_fields(error)}
    private = {field.attribute for field in error.fields.values() if field.private}

    def unnamed(part: Part) -> Part:
        pieces = tuple(piece if isinstance(piece, str) or piece.name in fields else _UNNAMED for piece in part.pieces)
        singular = part.singular and part.singular._replace(part=unnamed(part.singular.part))
        return part._replace(pieces=pieces, singular=singular)

    def shown(template: Template | None) -> Template | None:
        if is_api:
            return public_template(error, template)
        return template and template._replace(parts=tuple(map(unnamed, template.parts)))

    return error._replace(
        constructor=error.constructor._replace(fields=fields, message=shown(error.message)),
        hint=shown(error.hint),
        attribute_aliases={alias: name for alias, name in error.attribute_aliases.items() if name not in private},
    )
