# In a generated package, `_catalog.py` stands beside the copy of `runtime/`. This lets the original type-check.
from .runtime.description_rows import Description
from .runtime.table_rows import Rule, Table

TABLE: Table
OWN_PACKAGES: tuple[str, ...]
DESCRIBING_RULES: list[Rule]
DESCRIPTIONS: list[Description]
