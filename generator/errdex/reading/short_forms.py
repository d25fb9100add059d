"""The short forms that the format allows, expanded."""

from collections.abc import Callable, Iterator
from typing import Any

from errdex.diagnostics import KeyPath
from errdex.model import Troubleshooting

Data = dict[str, Any]


def listed(value: Any) -> tuple[Any, ...]:
    """One value stands for a list of one."""
    if value is None:
        return ()
    return tuple(value) if isinstance(value, list) else (value,)


def values_at(data: Any, keys: str, path: KeyPath = ()) -> Iterator[tuple[Any, KeyPath]]:
    """Each value under dotted keys, with its path. `*` is any entry of a section, and a list stands for its items."""
    key, _, rest = keys.partition(".")
    if isinstance(data, list):
        for index, item in enumerate(data):
            yield from values_at(item, keys, (*path, index))
    elif not keys:
        yield data, path
    elif key == "*":
        # Most entries lack the next key, and there may be thousands.
        following = rest.partition(".")[0]
        for name in [name for name, entry in data.items() if not following or following in entry]:
            yield from values_at(data[name], rest, (*path, name))
    elif isinstance(data, dict) and key in data:
        yield from values_at(data[key], rest, (*path, key))


def expanded(value: Data | str, key: str = "summary") -> Data:
    return value if isinstance(value, dict) else {key: value}


def troubleshooting(entry: Data, error_name: Callable[[str], str] = str) -> Troubleshooting:
    errors = tuple(dict.fromkeys(map(error_name, listed(entry.get("errors")))))
    return Troubleshooting(entry["symptom"], entry.get("cause"), entry.get("fix"), listed(entry.get("see")), errors)
