"""What the generated classes need when they are imported. The other modules here load on first use."""

from .base import CatalogError, former_name, keeps_inherited_methods, message_text, salvage, salvage_text
from .enums import CategoryEnum, ExitCodeEnum, ReasonEnum, category, exit_code, member, reason, reason_hint
from .masking import masked

__all__ = [
    "CatalogError",
    "CategoryEnum",
    "ExitCodeEnum",
    "ReasonEnum",
    "category",
    "exit_code",
    "former_name",
    "keeps_inherited_methods",
    "masked",
    "member",
    "message_text",
    "reason",
    "reason_hint",
    "salvage",
    "salvage_text",
]
