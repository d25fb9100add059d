"""The files that the Python target wrote under fixed names while banners named no path. The list never grows."""

from pathlib import Path

_PACKAGE = "__init__ _api _catalog _enums _helpers fastapi"
_RUNTIME = """
    __init__ base building catalog classifying cli_runner construction deprecation describing description_rows
    descriptions entries enums exception_attributes fastapi_answers fastapi_handlers field_parsing formatting groups
    imported_bases json_form json_writer masking openapi picklability pickling portability privacy private_values
    probing public_text request_validation required required_arguments reviving serialisation table_rows terminal text
    validation wire
"""


def former_paths(package: Path) -> list[Path]:
    """Those of both forms, the one module and the package."""
    modules = [*_PACKAGE.split(), *(f"_runtime/{name}" for name in _RUNTIME.split())]
    return [Path(f"{package}.py"), package / "py.typed", *(package / f"{name}.py" for name in modules)]
