"""`import`, `harvest` and `todo`: a catalog for the code or the table that a project has."""
