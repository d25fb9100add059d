"""One error of the catalog, with everything that it inherits."""

from collections.abc import Callable, Mapping
from enum import Enum
from typing import NamedTuple

from errdex.model.message import Message
from errdex.model.names import is_warning_call, letters_of
from errdex.model.references import NONE, Kind, Named, Reference, TypeTree, alternatives_of
from errdex.model.template import Template

Scalar = str | int | float | bool | None


class FieldType(NamedTuple):
    text: str
    tree: TypeTree
    reason_set: str | None = None

    @property
    def alternatives(self) -> frozenset[TypeTree]:
        """Those of a top-level `|`. They compare equal however the type was spelled."""
        return frozenset(alternatives_of(self.tree))

    @property
    def reason_enum(self) -> Reference | None:
        names = (tree.reference for tree in alternatives_of(self.tree) if isinstance(tree, Named))
        return next((name for name in names if name.kind is Kind.ENUM and name.name == self.reason_set), None)

    @property
    def allows_none(self) -> bool:
        return NONE in alternatives_of(self.tree)


class Field(NamedTuple):
    name: str
    attribute: str
    type: FieldType
    summary: str | None
    required: bool
    default: Scalar
    private: bool
    secret: bool

    @property
    def defaults_to_none(self) -> bool:
        """Then it may hold None, whatever its type says."""
        return not self.required and self.default is None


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


class ErrorKind(Enum):
    GENERATED = "errdex writes the class and its constructor"
    PLAIN = "errdex writes the class, which keeps the constructor and the text of its base"
    HANDWRITTEN = "the entry describes a class that exists already"
    REPORTED = "there is no class: a call shows the error"


class Constructor(NamedTuple):
    """How an error is made. An error of another kind than `GENERATED` only hands this down to its descendants."""

    fields: Mapping[str, Field]
    # Python parameter names.
    positional: tuple[str, ...]
    args: str
    message: Template | None
    format: Template
    is_plain: bool

    @property
    def by_position(self) -> tuple[str, ...]:
        """The parameters that a caller may pass by position, in order."""
        if self.args != "all":
            return self.positional
        fields = [field.attribute for field in self.fields.values()]
        return tuple(dict.fromkeys([*self.positional, *fields, "message", "hint"]))

    @property
    def required(self) -> list[str]:
        """Required fields, and whatever Python's syntax makes required by standing before one in `positional`."""
        fields = [field.attribute for field in self.fields.values() if field.required]
        last = max((at for at, name in enumerate(self.positional) if name in fields), default=0)
        return [name for name in self.positional[:last] if name not in fields] + fields


class ErrorClass(NamedTuple):
    name: str
    kind: ErrorKind
    # The class that a hand-written error's entry describes.
    defined_as: Reference | None
    # The ends of the dotted names of the calls that show a reported error.
    reported_by: tuple[str, ...]
    # Only a bug in the program causes it.
    internal: bool
    # False if the program only returns or prints it.
    raised: bool
    summary: str
    description: str | None
    extends: tuple[Reference, ...]
    # Python's method resolution order, without the error itself and without mixins.
    lineage: tuple[Reference, ...]
    constructor: Constructor
    messages: tuple[Message, ...]
    code: str | None
    slug: str
    docs_url: str | None
    # The `type` of its problem.
    type_url: str | None
    hint: Template | None
    category: str | None
    exit: str | None
    exit_status: int
    http_status: int | None
    # The fixed headers of its HTTP response.
    headers: Mapping[str, str]
    # The nearest entry, this one included, that gives `http_status` or `headers`.
    response_from: str | None
    retryable: bool
    require: tuple[str, ...]
    module: str
    constants: Mapping[str, Scalar]
    attribute_aliases: Mapping[str, str]
    mixin: str | None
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
    # The packages that have the class, its category and its exit code. Empty for the package of the catalog at hand.
    package: str = ""
    category_package: str = ""
    exit_package: str = ""

    @property
    def is_generated(self) -> bool:
        """Whether errdex writes its class."""
        return self.kind in (ErrorKind.GENERATED, ErrorKind.PLAIN)

    @property
    def is_reported(self) -> bool:
        """Whether a call shows it. Then it has no class, no bases and no descendants."""
        return self.kind is ErrorKind.REPORTED

    @property
    def is_warning(self) -> bool:
        """Whether only warnings show it, after which the program goes on."""
        return self.is_reported and all(map(is_warning_call, self.reported_by))

    @property
    def class_path(self) -> str | None:
        """The dotted path of a hand-written class."""
        return self.defined_as and self.defined_as.full_name

    @property
    def is_builtin(self) -> bool:
        return self.defined_as is not None and self.defined_as.kind is Kind.BUILTIN

    @property
    def parents(self) -> list[str]:
        return [base.name for base in self.extends if base.kind is Kind.ERROR]

    @property
    def catalog_ancestors(self) -> list[str]:
        """Nearest first."""
        return [ancestor.name for ancestor in self.lineage if ancestor.kind is Kind.ERROR]

    def has_builtin_ancestor(self, name: str) -> bool:
        return Reference.builtin(name) in self.lineage

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases, *self.renamed_from)

    @property
    def fields(self) -> Mapping[str, Field]:
        return self.constructor.fields

    @property
    def message(self) -> Template | None:
        return self.constructor.message

    @property
    def plain(self) -> bool:
        return self.constructor.is_plain

    @property
    def message_or_summary(self) -> Template:
        return self.message or Template.literal(self.summary)

    @property
    def summary_respells_name(self) -> bool:
        """Then it is not worth showing. `import` makes a summary from the name where a class has no docstring."""
        names = [self.name, (self.class_path or "").rpartition(".")[2], f"The error {self.code}"]
        return letters_of(self.summary) in filter(None, map(letters_of, names))

    def with_fields(self, change: Callable[[Field], Field]) -> "ErrorClass":
        fields = {name: change(field) for name, field in self.fields.items()}
        return self._replace(constructor=self.constructor._replace(fields=fields))
