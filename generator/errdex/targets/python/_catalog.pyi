# In a generated package, `_catalog.py` stands beside the copy of `runtime/`. This lets the original type-check.
from .runtime.entries import Table

TABLE: Table
