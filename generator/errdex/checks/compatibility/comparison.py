"""The two catalogs that are compared, and what became of each error of the earlier one."""

from typing import NamedTuple

from errdex.model import Catalog, Kind, Reference


class Comparison(NamedTuple):
    old: Catalog
    new: Catalog

    def new_name(self, name: str) -> str:
        """The name that an error has now. One that is gone keeps its own."""
        error = self.new.by_any_name.get(name)
        return error.name if error else name

    def renamed(self, reference: Reference) -> Reference:
        return Reference.error(self.new_name(reference.name)) if reference.kind is Kind.ERROR else reference

    def is_retired(self, name: str) -> bool:
        """Whether the error is gone on purpose. One that stays under another code is not, though its old code is."""
        error = self.old.errors.get(name)
        if error is None or name in self.new.by_any_name:
            return False
        return name in self.new.retired or error.code in self.new.retired
