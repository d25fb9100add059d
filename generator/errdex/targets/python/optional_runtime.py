"""The runtime's optional modules. Each goes only into a package whose catalog needs it."""

from collections.abc import Callable

from errdex.model import Catalog, ErrorClass, Kind, Reference
from errdex.targets.python.http_api import uses_fastapi


def late_required(error: ErrorClass) -> list[str]:
    """The required parameters that `args: all` puts after an optional one."""
    if error.constructor.args != "all" or error.plain:
        return []
    required = error.constructor.required
    first_optional = next(at for at, name in enumerate((*error.constructor.by_position, "")) if name not in required)
    return [name for name in error.constructor.by_position[first_optional:] if name in required]


def imported_bases(catalog: Catalog, error: ErrorClass) -> list[Reference]:
    """The hand-written bases whose constructors a generated one calls."""
    line = [] if error.plain else [error, *catalog.ancestors_of(error)]
    return list(dict.fromkeys(base for member in line for base in member.extends if base.kind is Kind.IMPORTED))


OPTIONAL_SUPPORT: dict[str, Callable[[Catalog], bool]] = {
    "deprecation": lambda catalog: any(error.deprecated for error in catalog.generated.values()),
    **dict.fromkeys(["describing", "description_rows"], lambda catalog: catalog.has_handwritten),
    **dict.fromkeys(["fastapi_handlers", "openapi", "request_validation"], uses_fastapi),
    "imported_bases": lambda catalog: any(imported_bases(catalog, error) for error in catalog.generated.values()),
    "required_arguments": lambda catalog: any(map(late_required, catalog.generated.values())),
}
