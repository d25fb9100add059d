"""One error of the catalog, with everything that it inherits."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from errdex.model.template import Template

Scalar = str | int | float | bool | None

MATCH_KEYS = ("provider_code", "status", "type", "text")


class FieldType(NamedTuple):
    text: str
    # The type as code, with `{0}`, `{1}`... for `names`. A name with a dot is imported; others are the catalog's.
    pattern: str
    names: tuple[str, ...]
    # The alternatives of a top-level `|`, in a form that compares equal however the type was spelled.
    members: frozenset[str]
    reason_set: str | None = None

    @property
    def allows_none(self) -> bool:
        return "None" in self.members


class Field(NamedTuple):
    name: str
    attribute: str
    type: FieldType
    summary: str | None
    required: bool
    default: Scalar
    private: bool
    secret: bool


class MatchRule(NamedTuple):
    provider_code: tuple[str, ...]
    status: tuple[int, ...]
    type: tuple[str, ...]
    text: tuple[str, ...]

    @property
    def strength(self) -> tuple[bool, ...]:
        """Of the rules that hold, the greatest wins."""
        return tuple(bool(alternatives) for alternatives in self)


class Troubleshooting(NamedTuple):
    symptom: str
    cause: str | None
    fix: str | None
    see: tuple[str, ...]
    errors: tuple[str, ...]


class Deprecation(NamedTuple):
    since: str | None
    use: str | None
    note: str | None


@dataclass(frozen=True, slots=True)
class ErrorClass:
    name: str
    summary: str
    description: str | None
    # A catalog error is named bare; any other class is dotted, as in `builtins.KeyError`.
    bases: tuple[str, ...]
    # Python's method resolution order, without the error itself and without mixins.
    ancestors: tuple[str, ...]
    code: str | None
    slug: str
    docs_url: str | None
    message: Template | None
    hint: Template | None
    format: Template
    fields: Mapping[str, Field]
    # Python parameter names.
    positional: tuple[str, ...]
    args: str
    category: str | None
    exit: str | None
    exit_status: int
    http_status: int | None
    retryable: bool
    require: tuple[str, ...]
    module: str
    constants: Mapping[str, Scalar]
    attribute_aliases: Mapping[str, str]
    mixin: str | None
    plain: bool
    match: tuple[MatchRule, ...]
    troubleshooting: tuple[Troubleshooting, ...]
    example: str | None
    since: str | None
    deprecated: Deprecation | None
    aliases: tuple[str, ...]
    renamed_from: tuple[str, ...]
    # Earlier slugs of its page, those of its former names included.
    redirects: tuple[str, ...]
    # The keys that it has, its own or inherited, as opposed to left at their defaults.
    stated: frozenset[str]

    @property
    def parents(self) -> list[str]:
        return [base for base in self.bases if "." not in base]

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases, *self.renamed_from)

    @property
    def message_or_summary(self) -> Template:
        return self.message or Template.literal(self.summary)

    @property
    def required_parameters(self) -> list[str]:
        """Required fields, and whatever Python's syntax makes required by standing before one."""
        fields = [field.attribute for field in self.fields.values() if field.required]
        last = max((at for at, name in enumerate(self.positional) if name in fields), default=0)
        return [name for name in self.positional[:last] if name not in fields] + fields
