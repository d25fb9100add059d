"""`todo`: what a person has still to write in the catalog."""

from errdex.adopt.todo import Todo, todo_list
from errdex.api.catalogs import CatalogPath, read


def todo(path: CatalogPath) -> Todo:
    return todo_list(read(path))
