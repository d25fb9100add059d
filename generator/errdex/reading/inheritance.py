"""Builds each `ErrorClass` from its entry and those of its ancestors."""

from collections.abc import Mapping
from functools import cache, reduce

from errdex.model import Catalog, Kind, Message, Part, Placeholder, Reference, Template
from errdex.model.error import Constructor, Deprecation, ErrorClass, ErrorKind, Field, MatchRule
from errdex.model.frameworks import framework_status
from errdex.model.names import slug
from errdex.reading.document import Document
from errdex.reading.field_types import TypeParser
from errdex.reading.fields import declared_fields, merged_fields, parameter_name
from errdex.reading.hierarchy import Hierarchy, Lineage
from errdex.reading.schema import error_keys
from errdex.reading.short_forms import Data, expanded, listed, troubleshooting, values_at
from errdex.reading.templates import check_placeholders, parse_template
from errdex.reading.used_catalogs import Qualified, UsedCatalogs

_FORMAT_PLACEHOLDERS = dict.fromkeys(["message", "code", "hint", "docs_url"])
_NOTHING = Qualified("", "", None)
_DEFAULT_FORMAT = Template((Part("{message}", (Placeholder("message"),)),))


class ErrorResolver:
    def __init__(self, document: Document, catalog: Catalog, imports: UsedCatalogs) -> None:
        """The catalog has all but its errors."""
        self._imports = imports
        self._document = document
        self._entries: dict[str, Data] = document.data["errors"]
        self._project = catalog.project
        self._for_clients = catalog.project._replace(docs_url=catalog.type_url or catalog.project.docs_url)
        self._qualified = {
            "category": imports.qualified("categories")
            | {name: Qualified(name, "", item) for name, item in catalog.categories.items()},
            "exit": imports.qualified("exit_codes")
            | {name: Qualified(name, "", item) for name, item in catalog.exit_codes.items()},
        }
        self._hierarchy = Hierarchy(document, imports)
        self._types = TypeParser(document, self._hierarchy.nameable, catalog.reasons, imports)
        keys = error_keys()
        self._template_keys = [key for key, schema in keys.items() if schema.get("x-text") == "template"]
        self._inherited_keys = {key for key, schema in keys.items() if "x-inherit" in schema}
        self.inheritable = dict(imports.inheritable)
        # Siblings inherit the same, and most errors state the same keys.
        self._handed_down: dict[tuple[Reference, ...], Data] = {}
        self._shared_set = cache(frozenset[str])

    def resolve(self) -> dict[str, ErrorClass]:
        resolved = {name: self._error(name, lineage) for name, lineage in self._hierarchy.lineages.items()}
        return {name: resolved[name] for name in self._entries}

    def _declared(self, name: str) -> Data:
        entry = self._entries[name]
        keys = {key: value for key, value in entry.items() if key in self._inherited_keys}
        for key in self._template_keys:
            if key in keys:
                keys[key] = parse_template(self._document, keys[key], ("errors", name, key))
        for key, known in self._qualified.items():
            if key in keys:
                # An unknown name is reported by the rules.
                keys[key] = known.get(keys[key]) or Qualified(keys[key], "", None)
        if "fields" in keys:
            keys["fields"] = declared_fields(self._document, self._types, name, entry)
        if "headers" in keys:
            keys["headers"] = {header.lower(): (header, value) for header, value in keys["headers"].items()}
        if "require" in keys:
            keys["require"] = dict.fromkeys(keys["require"])
        category = keys.get("category", _NOTHING).details
        if category and category.retryable is not None:
            keys.setdefault("retryable", category.retryable)
        return keys

    def _error(self, name: str, lineage: Lineage) -> ErrorClass:
        entry = self._entries[name]
        own = self.inheritable[name] = self._declared(name)
        line = [name, *(ancestor.name for ancestor in lineage.ancestors if ancestor.kind is Kind.ERROR)]
        if lineage.bases not in self._handed_down:
            farthest_first = (self.inheritable[member] for member in reversed(line[1:]))
            self._handed_down[lineage.bases] = reduce(_overridden, farthest_first, {})
        keys = _overridden(self._handed_down[lineage.bases], own)
        aliases = keys.get("attribute_aliases", {})
        declared = [(member, self.inheritable[member].get("fields", {})) for member in line]
        fields = merged_fields(self._document, declared, is_merge=len(lineage.bases) > 1)
        self._check_templates(name, own, fields)
        page = slug(entry.get("code", name))
        renamed_from = listed(entry.get("renamed_from"))
        earlier = (slug(old) for old in (*listed(entry.get("redirects")), *renamed_from))
        category, exit_code = keys.get("category", _NOTHING), keys.get("exit", _NOTHING)
        is_internal = keys.get("internal", False)
        constructor = Constructor(
            fields=fields,
            positional=tuple(parameter_name(item, fields) for item in listed(keys.get("positional", "message"))),
            args=keys.get("args", "message"),
            message=keys.get("message"),
            format=keys.get("format", _DEFAULT_FORMAT),
            is_plain=keys.get("plain", False),
        )
        return ErrorClass(
            name=name,
            kind=_kind(entry, constructor),
            summary=entry["summary"],
            description=entry.get("description"),
            extends=lineage.bases,
            lineage=lineage.ancestors,
            defined_as=Reference.imported(entry["class"]) if "class" in entry else None,
            reported_by=listed(entry.get("reported_by")),
            internal=is_internal,
            raised=keys.get("raised", True),
            messages=self._messages(name, is_internal) if "messages" in entry else (),
            code=entry.get("code"),
            slug=page,
            docs_url=self._project.page_url(f"errors/{page}"),
            type_url=self._for_clients.page_url(f"errors/{page}"),
            constructor=constructor,
            hint=keys.get("hint"),
            category=category.name or None,
            category_package=category.package,
            exit=exit_code.name or None,
            exit_package=exit_code.package,
            exit_status=exit_code.details.value if exit_code.details else 1,
            http_status=keys.get("http_status") or self._framework_status(entry, lineage),
            headers=dict(keys.get("headers", {}).values()),
            response_from=next(filter(self._gives_response, line), None),
            retryable=keys.get("retryable", False),
            require=tuple(keys.get("require", ())),
            module=keys.get("module", ""),
            constants=keys.get("constants", {}),
            attribute_aliases={alias: parameter_name(target, fields) for alias, target in aliases.items()},
            mixin=entry.get("mixin"),
            match=tuple(map(_match_rule, entry.get("match", ()))),
            troubleshooting=tuple(map(troubleshooting, entry.get("troubleshooting", ()))),
            example=entry.get("example"),
            since=entry.get("since"),
            deprecated=_deprecation(entry["deprecated"], self._imports) if "deprecated" in entry else None,
            aliases=listed(entry.get("aliases")),
            renamed_from=renamed_from,
            redirects=tuple(old for old in dict.fromkeys(earlier) if old != page),
            stated=self._shared_set((*entry, *keys)),
        )

    def _framework_status(self, entry: Data, lineage: Lineage) -> int | None:
        bases = (self._entries.get(base.full_name, {}).get("class", base.full_name) for base in lineage.ancestors)
        return next(filter(None, map(framework_status, [entry["class"], *bases])), None) if "class" in entry else None

    def _gives_response(self, name: str) -> bool:
        return "http_status" in self.inheritable[name] or bool(self.inheritable[name].get("headers"))

    def _messages(self, name: str, is_internal: bool) -> tuple[Message, ...]:
        messages = []
        for spelled, path in values_at(self._entries[name], "messages", ("errors", name)):
            keys = expanded(spelled, "text")
            template = parse_template(self._document, keys["text"], (*path, "text") if keys is spelled else path)
            was = tuple(parse_template(self._document, *earlier) for earlier in values_at(keys, "was", path))
            notes = {key: keys[key] for key in ("hint", "former", "description", "needs_hint") if key in keys}
            internal, see = keys.get("internal", is_internal), listed(keys.get("see"))
            messages.append(Message(template, internal=internal, was=was, see=see, **notes))
        return tuple(messages)

    def _check_templates(self, name: str, own: Data, fields: Mapping[str, Field]) -> None:
        if "format" in own:
            path = ("errors", name, "format")
            check_placeholders(self._document, own["format"], _FORMAT_PLACEHOLDERS, "format placeholder", path)
        for key in ("message", "hint"):
            if key in own and name not in self._document.broken_lineages:
                check_placeholders(self._document, own[key], fields, "field", ("errors", name, key))


def _overridden(farther: Data, nearer: Data) -> Data:
    """A key that holds a mapping is merged, and any other is replaced."""
    merged = {key: farther[key] | value for key, value in nearer.items() if type(value) is dict and key in farther}
    return farther | nearer | merged


def _kind(entry: Data, constructor: Constructor) -> ErrorKind:
    if "class" in entry:
        return ErrorKind.HANDWRITTEN
    if "reported_by" in entry:
        return ErrorKind.REPORTED
    return ErrorKind.PLAIN if constructor.is_plain else ErrorKind.GENERATED


def _match_rule(rule: Data) -> MatchRule:
    return MatchRule(*(listed(rule.get(key)) for key in MatchRule._fields))


def _deprecation(keys: Data, imports: UsedCatalogs) -> Deprecation:
    return Deprecation(keys.get("since"), imports.error_name(keys.get("use")), keys.get("note"))
