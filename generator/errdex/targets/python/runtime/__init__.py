"""What the generated classes need when they are imported. The other modules here load on first use."""

from .base import CatalogError, former_name, keeps_inherited_methods, masked, salvage, salvage_text
from .enums import CategoryEnum, ExitCodeEnum, ReasonEnum, member, reason_hint

__all__ = [
    "CatalogError",
    "CategoryEnum",
    "ExitCodeEnum",
    "ReasonEnum",
    "former_name",
    "keeps_inherited_methods",
    "masked",
    "member",
    "reason_hint",
    "salvage",
    "salvage_text",
]
