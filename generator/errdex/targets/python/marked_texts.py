"""The table in which gettext's tools find the catalog's texts. A template as typed is its msgid."""

import os
from collections.abc import Iterator
from pathlib import Path

from errdex.model import Catalog, ErrorClass, Part, Template
from errdex.targets.python.escaping import Expression, comments, literal
from errdex.targets.python.linker import HelperName
from errdex.targets.python.scope import Scope


class MarkedTexts:
    def __init__(self, catalog: Catalog, scope: Scope) -> None:
        self._catalog, self._scope = catalog, scope

    def table(self) -> dict[str, object]:
        rows = {error.name: dict(self._row(error)) for error in self._catalog.known.values()}
        for reasons in (
            item for member in (*self._catalog.all_used, self._catalog) for item in member.reasons.values()
        ):
            if hints := [
                self._noted(code.name, self._marked(code.hint)) for code in reasons.codes.values() if code.hint
            ]:
                rows.setdefault(reasons.name, {"hints": hints})
        return {**rows}

    def _row(self, error: ErrorClass) -> Iterator[tuple[str, object]]:
        """Only `message`, `hint` and `attributes` are filled. Texts without fields are looked up as they are."""
        label = error.code or error.name
        yield self._noted(label, '"summary"'), self._marked(error.summary)
        templates = {key: template for key in ("message", "hint") if (template := self._own(error, key))}
        for key, template in templates.items():
            parts = [self._part(error, part) for part in template.parts]
            if template.is_list:
                yield key, tuple(self._noted(label, part) for part in parts)
            else:
                yield self._noted(label, literal(key)), parts[0]
        fields = (error.fields[name] for template in templates.values() for name in template.names)
        if attributes := {field.name: field.attribute for field in fields if field.attribute != field.name}:
            yield "attributes", attributes
        if hints := dict.fromkeys(message.hint for message in error.messages if message.hint):
            yield "hints", [self._noted(label, self._marked(hint)) for hint in hints]
        # The program's own source marks these.
        if messages := [message.template.source for message in error.messages if not message.former]:
            yield "messages", messages

    def _own(self, error: ErrorClass, key: str) -> Template | None:
        """None where the helpers would find it with the parent."""
        template: Template | None = getattr(error, key)
        inherited = [getattr(parent, key) for parent in self._catalog.parents_of(error)]
        is_found = error.is_generated or (template and not template.names and not template.is_list)
        return None if inherited == [template] and is_found else template

    def _part(self, error: ErrorClass, part: Part) -> Expression:
        if not part.singular:
            return self._marked(part.source)
        arguments = (part.singular.part.source, part.source, error.fields[part.singular.count_field].attribute)
        return self._call("ngettext", *arguments)

    def _marked(self, text: str) -> Expression:
        # The empty msgid is gettext's own.
        return self._call("_", text) if text else Expression(literal(text))

    def _call(self, marker: str, *texts: str) -> Expression:
        return Expression(f"{self._scope.helper(HelperName('markers', marker))}({', '.join(map(literal, texts))})")

    def _noted(self, label: str, code: str) -> Expression:
        return Expression(comments([f"Translators: {label}"]) + code)


def locale_folder(catalog: Catalog) -> str:
    """The first folder of translations, as seen from the generated package."""
    return Path(os.path.relpath(catalog.translation_folders[0], catalog.output_paths["python"])).as_posix()
