"""The short forms that the format allows, expanded."""

from collections.abc import Callable
from typing import Any

from errdex.diagnostics import KeyPath
from errdex.model import Troubleshooting

Data = dict[str, Any]


def listed(value: Any) -> tuple[Any, ...]:
    """One value stands for a list of one."""
    if value is None:
        return ()
    return tuple(value) if isinstance(value, list) else (value,)


def located(owner: Data, path: KeyPath, key: str) -> list[tuple[Any, KeyPath]]:
    """Each item under the key, with its own path."""
    value = owner.get(key)
    if isinstance(value, list):
        return [(item, (*path, key, index)) for index, item in enumerate(value)]
    return [] if value is None else [(value, (*path, key))]


def expanded(value: Data | str, key: str = "summary") -> Data:
    return value if isinstance(value, dict) else {key: value}


def troubleshooting(entry: Data, error_name: Callable[[str], str] = str) -> Troubleshooting:
    return Troubleshooting(
        entry["symptom"],
        entry.get("cause"),
        entry.get("fix"),
        listed(entry.get("see")),
        tuple(dict.fromkeys(map(error_name, listed(entry.get("errors"))))),
    )
