"""Queued operations as a tree, and the data that they should lead to."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from errdex.diagnostics import KeyPath
from errdex.editing.yaml_writer import PlainScalar, Value, scalar_text
from errdex.model import Scalar
from errdex.reading.tree import Node


class ImpossibleEdit(Exception):
    """The operations cannot be done on this text, for the reason given."""


@dataclass(slots=True)
class ValueChange:
    """What happens to one value: it is replaced, then changed within, then appended to."""

    replacement: Value = None
    is_removed: bool = False
    within: "dict[str | int, ValueChange]" = field(default_factory=dict)
    appended: list[Value] = field(default_factory=list)
    after: str | None = None

    def at(self, key_path: KeyPath) -> "ValueChange":
        change = self
        for key in key_path:
            change = change.within.setdefault(key, ValueChange())
        return change

    def replace(self, value: Value) -> None:
        """None removes the value."""
        self.replacement, self.is_removed = value, value is None
        self.within, self.appended = {}, []

    def applied(self, old: Any, path: KeyPath = ()) -> Any:
        """The new value. None stands for a value that is absent, before or after."""
        if self.is_removed:
            return None
        value = old if self.replacement is None else self.replacement
        if not self.within and not self.appended:
            return value
        dotted = ".".join(map(str, path))
        is_empty = value is None or value == ""
        if not self.appended and all(isinstance(key, str) for key in self.within):
            if not is_empty and not isinstance(value, Mapping):
                raise ImpossibleEdit(f"{dotted} is not a mapping")
            return self._applied_to_mapping(value or {}, path) or (value if is_empty else {})
        items = [] if is_empty else list(value) if isinstance(value, list | tuple) else [value]
        for key, change in self.within.items():
            if not isinstance(key, int) or not 0 <= key < len(items):
                raise ImpossibleEdit(f"{dotted} has no item {key}")
            items[key] = change.applied(items[key], (*path, key))
        return [item for item in items if item is not None] + self.appended or None

    def additions(self, existing: Collection[str | int]) -> dict[str | int | None, list[str | int]]:
        """The new keys in order, under the existing key that they follow; under None, those that go last."""
        followers: dict[str | int | None, list[str | int]] = defaultdict(list)
        known = set(existing)
        for key, change in self.within.items():
            if key not in known:
                followers[change.after if change.after in known else None].append(key)
        return followers

    def _applied_to_mapping(self, old: Any, path: KeyPath) -> dict[str | int, Any]:
        additions = self.additions(old)
        new = {}
        for key in [*(key for sibling in old for key in (sibling, *additions[sibling])), *additions[None]]:
            value = self.within[key].applied(old.get(key), (*path, key)) if key in self.within else old[key]
            if value is not None:
                new[key] = value
        return new


def data_of(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: data_of(value) for key, (_, value) in node.value.items()}
    if isinstance(node.value, list):
        return [data_of(item) for item in node.value]
    return node.value if node.style else PlainScalar(node.value)


def holds(node: Node, value: Any) -> bool:
    """Whether the node is read as the value. In the reader's tree, every scalar is text."""
    if isinstance(node.value, str):
        return node.value == value or (isinstance(value, Scalar) and node.value == scalar_text(value))
    if isinstance(node.value, list):
        is_alike = isinstance(value, list | tuple) and len(value) == len(node.value)
        return is_alike and all(map(holds, node.value, value))
    is_alike = isinstance(value, Mapping) and len(value) == len(node.value)
    return is_alike and all((pair := node.value.get(scalar_text(key))) and holds(pair[1], value[key]) for key in value)
