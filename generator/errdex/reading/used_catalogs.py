"""What a catalog gets from those that it uses, as it sees them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from errdex.model import ErrorClass, Field, Kind, Reference
from errdex.model.references import mapped
from errdex.reading.analysis import Accepted
from errdex.reading.short_forms import Data


class Qualified(NamedTuple):
    """A category or an exit code. Its package is empty in the catalog that defines it."""

    name: str
    package: str
    details: Any


class UsedCatalog(NamedTuple):
    accepted: Accepted
    errors: dict[str, ErrorClass]
    # For each error, the keys that its own entry hands down to its descendants.
    inheritable: dict[str, Data]

    @classmethod
    def of(cls, accepted: Accepted, inheritable: Mapping[str, Data]) -> "UsedCatalog":
        """Whatever was the catalog's own is marked with its package."""
        package = str(accepted.catalog.import_name)

        def marked(reference: Reference) -> Reference:
            return reference._replace(module=reference.module or package) if reference.kind is Kind.ENUM else reference

        def field(item: Field) -> Field:
            return item._replace(type=item.type._replace(tree=mapped(item.type.tree, marked)))

        def inherited(key: str, value: Any) -> Any:
            if key == "fields":
                return {name: field(item) for name, item in value.items()}
            return value._replace(package=value.package or package) if isinstance(value, Qualified) else value

        errors = {
            name: error.with_fields(field)._replace(
                package=error.package or package,
                category_package=error.category_package or package * bool(error.category),
                exit_package=error.exit_package or package * bool(error.exit),
            )
            for name, error in accepted.catalog.known.items()
        }
        own_keys = {name: {key: inherited(key, keys[key]) for key in keys} for name, keys in inheritable.items()}
        return cls(accepted, errors, own_keys)


class UsedCatalogs:
    def __init__(self, used: Mapping[str, UsedCatalog]) -> None:
        self.used = used
        self.errors = {name: error for catalog in used.values() for name, error in catalog.errors.items()}
        self.inheritable = {name: item for catalog in used.values() for name, item in catalog.inheritable.items()}
        # Each error's own name, by its `alias.Name`.
        self.error_names = {spelling: error.name for spelling, error in self.qualified("errors").items()}

    def qualified(self, section: str) -> dict[str, Qualified]:
        """The errors, categories, reason sets or exit codes, by `alias.name`."""
        return {
            f"{alias}.{name}": Qualified(name, str(used.accepted.catalog.import_name), details)
            for alias, used in self.used.items()
            for name, details in getattr(used.accepted.catalog, section).items()
        }

    def is_qualified(self, text: str) -> bool:
        return text.count(".") == 1 and text.partition(".")[0] in self.used

    def error_name(self, text: Any) -> Any:
        """The bare name for a reference to an error, which may be missing."""
        return self.error_names.get(text, text)
