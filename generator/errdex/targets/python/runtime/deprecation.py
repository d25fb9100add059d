"""Marks a class as deprecated for type checkers and editors. At run time it does nothing."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing_extensions import deprecated as deprecated  # pyright: ignore[reportMissingModuleSource]
else:

    def deprecated(advice):
        return lambda cls: cls
