"""The resolved catalog: frozen, and with inheritance applied."""

from errdex.model.catalog import Catalog, Category
from errdex.model.error import ErrorClass, Field, MatchRule, Scalar, Troubleshooting
from errdex.model.message import Message
from errdex.model.references import Kind, Reference
from errdex.model.template import Part, Placeholder, Template

__all__ = [
    "Catalog",
    "Category",
    "ErrorClass",
    "Field",
    "Kind",
    "MatchRule",
    "Message",
    "Part",
    "Placeholder",
    "Reference",
    "Scalar",
    "Template",
    "Troubleshooting",
]
