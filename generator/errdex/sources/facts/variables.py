"""What a scope's variables may hold, statement by statement. The visitor notes it on each name that it passes."""

import ast
from itertools import zip_longest
from typing import Any

# None stands for the runs that assign nothing.
_Values = tuple[ast.expr | None, ...]
UNASSIGNED: _Values = (None,)
_MOST_VALUES = 50
_LEAVING = (ast.Raise, ast.Return, ast.Continue)


class SometimesAdded(ast.expr):
    """What only some runs add to a text or a list."""

    _fields = ("parts",)
    parts: list[ast.expr]


# A way through a compound statement: the variables that it changes, and whether the next statement follows it.
Way = tuple[dict[str, _Values], bool]
SKIPPED: Way = ({}, True)


def values_of(node: ast.expr) -> list[ast.expr]:
    """What a variable may hold where it is read."""
    return [*filter(None, getattr(node, "held", ()))]


def is_surely_assigned(node: ast.Name) -> bool:
    return None not in getattr(node, "held", UNASSIGNED)


class Variables:
    def __init__(self) -> None:
        self.held: dict[str, _Values] = {}
        # For each block that is open, what the variables that it has changed held before it.
        self._replaced: list[dict[str, _Values]] = [{}]

    def read(self, name: Any) -> ast.expr:
        name.held = self.held.get(name.id, UNASSIGNED)
        return name  # type: ignore[no-any-return]

    def assign(self, target: ast.expr | None, value: ast.expr | None = None) -> None:
        """A value that cannot be told is held as the starred name."""
        if type(target) is ast.Name:
            self._set(target.id, (value or ast.Starred(target),))
        elif type(target) is ast.Starred:
            self.assign(target.value)
        elif isinstance(target, ast.Tuple | ast.List):
            items = value.elts if isinstance(value, ast.Tuple | ast.List) else []
            for inner, item in zip_longest(target.elts, items if len(items) == len(target.elts) else ()):
                self.assign(inner, item)

    def add(self, name: str, operator: ast.operator, added: ast.expr, statement: ast.AST) -> None:
        """As `name += added` does."""
        variable = self.read(ast.copy_location(ast.Name(name, ast.Store()), statement))
        self._set(name, (ast.copy_location(ast.BinOp(variable, operator, added), statement),))

    def open_block(self) -> None:
        self._replaced.append({})

    def close_block(self, block: list[ast.stmt]) -> Way:
        """Its changes are taken back, since the next block is another way."""
        replaced = self._replaced.pop()
        changed = {name: self.held[name] for name in replaced} if replaced else {}
        self.held |= replaced
        return changed, not block or type(block[-1]) not in _LEAVING

    def join(self, ways: list[Way], statement: ast.AST) -> None:
        for name in {name for changed, _ in ways for name in changed}:
            before = self.held[name]
            additions = [_additions(changed[name], before) for changed, _ in ways if name in changed]
            if None in additions:
                values = {value: None for changed, goes_on in ways if goes_on for value in changed.get(name, before)}
                # The latest come first.
                self._set(name, tuple(sorted(values, key=before.__contains__)[:_MOST_VALUES]))
            else:
                # What only some runs add is one more value, not a message for each combination.
                parts = [part for parts in additions for part in parts or ()]
                self.add(name, ast.Add(), SometimesAdded(parts=parts), statement)  # type: ignore[call-arg]

    def _set(self, name: str, values: _Values) -> None:
        self._replaced[-1].setdefault(name, self.held.get(name, UNASSIGNED))
        self.held[name] = values


def _additions(values: _Values, before: _Values) -> list[ast.expr] | None:
    """What `add` has put after the earlier values. None if they were replaced."""
    parts: list[ast.expr] = []
    while values is not before:
        change: Any = values[0] if len(values) == 1 else None
        if type(change) is not ast.BinOp or type(getattr(change.left, "ctx", None)) is not ast.Store:
            return None
        parts += reversed(change.right.parts) if type(change.right) is SometimesAdded else [change.right]
        values = change.left.held  # type: ignore[attr-defined]
    return parts[::-1]
