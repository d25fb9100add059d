"""The resolved catalog: frozen, and with inheritance applied."""

from errdex.model.catalog import (
    Catalog,
    Category,
    Component,
    ExitCode,
    Project,
    Reason,
    ReasonSet,
    Retired,
)
from errdex.model.error import (
    Constructor,
    Deprecation,
    ErrorClass,
    ErrorKind,
    Field,
    FieldType,
    MatchRule,
    Scalar,
    Troubleshooting,
)
from errdex.model.message import Message
from errdex.model.references import Kind, Reference
from errdex.model.template import Part, Placeholder, Template

__all__ = [
    "Catalog",
    "Category",
    "Component",
    "Constructor",
    "Deprecation",
    "ErrorClass",
    "ErrorKind",
    "ExitCode",
    "Field",
    "FieldType",
    "Kind",
    "MatchRule",
    "Message",
    "Part",
    "Placeholder",
    "Project",
    "Reason",
    "ReasonSet",
    "Reference",
    "Retired",
    "Scalar",
    "Template",
    "Troubleshooting",
]
