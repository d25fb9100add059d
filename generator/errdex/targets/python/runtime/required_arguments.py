"""Python allows no required parameter after an optional one, so such a parameter defaults to `MISSING`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MISSING: Any = type("Missing", (), {"__repr__": lambda _: "<required>"})()  # pyright: ignore[reportUnknownLambdaType]


def require(error: BaseException, /, **values: object) -> None:
    missing = [repr(name) for name, value in values.items() if value is MISSING]
    if missing:
        raise TypeError(f"{type(error).__name__}() is missing the required {', '.join(missing)}")
