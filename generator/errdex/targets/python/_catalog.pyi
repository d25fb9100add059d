# In a generated package, `_catalog.py` stands beside the copy of `runtime/`. This lets the original type-check.
from .runtime.descriptions import Description
from .runtime.entries import Rule, Table

TABLE: Table
DESCRIBING_RULES: list[Rule]
DESCRIPTIONS: list[Description]
