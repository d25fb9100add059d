"""Finds what a variable may hold at a statement, by reading upwards from there."""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

from errdex.sources.facts.scopes import BlockLocation, last_name

# What only some runs add to a text or a list.
SOMETIMES_ADDED = ast.Starred(ast.Name("value", ast.Load()), ast.Load())
_TRIES = (ast.Try, ast.TryStar)
_COMPOUND = frozenset({*_TRIES, ast.If, ast.With, ast.AsyncWith, ast.For, ast.AsyncFor, ast.While, ast.Match})


class Assigned(NamedTuple):
    value: ast.expr
    # Where the names in `value` are to be looked up.
    location: BlockLocation


def assignment(node: ast.AST) -> tuple[str, ast.expr] | None:
    """The variable or attribute that a statement assigns, and its value."""
    if not isinstance(node, (ast.Assign, ast.AnnAssign)) or not node.value:
        return None
    return last_name(node.targets[0] if isinstance(node, ast.Assign) else node.target), node.value


def assigned_before(name: str, location: BlockLocation) -> tuple[list[Assigned], bool]:
    """The values, and whether one of them is sure to have been assigned."""
    found: list[Assigned] = []
    level: BlockLocation | None = location
    while level:
        if _scan(name, level, found):
            return found, True
        if level.outer and _header_binds(name, level.outer.block[level.outer.position], level.block):
            break
        level = level.outer
    return found, False


def additions_within(name: str, location: BlockLocation) -> Iterator[Assigned]:
    """What the statement at this location, or one inside it, adds to the variable."""
    node = location.block[location.position]
    if isinstance(value := _new_value(name, node), ast.BinOp):
        yield Assigned(value.right, location)
    for block in _blocks(node) if type(node) in _COMPOUND else ():
        for position in range(len(block)):
            yield from additions_within(name, BlockLocation(block, position, location))


def _scan(name: str, end: BlockLocation, found: list[Assigned]) -> bool:
    for position in range(end.position - 1, -1, -1):
        node = end.block[position]
        if type(node) in _COMPOUND:
            if _scan_branches(name, node, BlockLocation(end.block, position, end.outer), found):
                return True
        elif value := _new_value(name, node):
            found.append(Assigned(value, BlockLocation(end.block, position, end.outer)))
            return True
    return False


def _new_value(name: str, node: Any) -> ast.expr | None:
    """What a simple statement makes of the variable. `lines.append(x)` is read as `lines + [x]`."""
    kind = type(node)
    if kind is ast.Assign:
        for target in node.targets:
            if value := _share_of(name, target, node.value):
                return value
    elif kind is ast.AnnAssign and node.value:
        return _share_of(name, node.target, node.value)
    elif kind is ast.AugAssign and getattr(node.target, "id", None) == name:
        return ast.copy_location(ast.BinOp(node.target, node.op, node.value), node)
    elif kind is ast.Expr and type(node.value) is ast.Call:
        match node.value.func, node.value.args:
            case ast.Attribute(ast.Name(owner) as variable, "append" | "extend" as method), [added] if owner == name:
                items = ast.List([added], ast.Load()) if method == "append" else added
                return ast.copy_location(ast.BinOp(variable, ast.Add(), items), node)
    return None


def _share_of(name: str, target: ast.expr | None, value: ast.expr) -> ast.expr | None:
    """The part of a value that a target gives to the name; a starred name if that cannot be told."""
    if type(target) is ast.Name:
        return value if target.id == name else None
    if type(target) is ast.Starred:
        return _share_of(name, target.value, _unknown(name))
    if type(target) is ast.Tuple or type(target) is ast.List:
        parts = value.elts if isinstance(value, ast.Tuple | ast.List) else []
        if len(parts) != len(target.elts):
            parts = [_unknown(name)] * len(target.elts)
        shares = (_share_of(name, inner, part) for inner, part in zip(target.elts, parts, strict=True))
        return next(filter(None, shares), None)
    return None


def _unknown(name: str) -> ast.expr:
    return ast.Starred(ast.Name(name, ast.Load()), ast.Load())


def _header_binds(name: str, node: Any, block: list[ast.stmt]) -> bool:
    """Whether a `for`, a `with` or an `except` gives the name a value for this block."""
    kind = type(node)
    if kind is ast.For or kind is ast.AsyncFor:
        return bool(_share_of(name, node.target, node.iter))
    if kind is ast.With or kind is ast.AsyncWith:
        return any(_share_of(name, item.optional_vars, item.context_expr) for item in node.items)
    return kind in _TRIES and any(clause.name == name and clause.body is block for clause in node.handlers)


def _changes(name: str, node: ast.stmt) -> list[bool]:
    """For each change to the variable inside a compound statement, whether it only adds to it."""
    changes = []
    for block in _blocks(node):
        if _header_binds(name, node, block):
            changes.append(False)
        for inner in block:
            if type(inner) in _COMPOUND:
                changes += _changes(name, inner)
            elif _new_value(name, inner):
                changes.append(type(inner) in (ast.AugAssign, ast.Expr))
    return changes


def _scan_branches(name: str, node: ast.stmt, here: BlockLocation, found: list[Assigned]) -> bool:
    if not (changes := _changes(name, node)):
        return False
    if all(changes):
        # What only some runs add is one more value, not a message for each combination.
        variable = ast.copy_location(ast.Name(name, ast.Load()), node)
        found.append(Assigned(ast.copy_location(ast.BinOp(variable, ast.Add(), SOMETIMES_ADDED), node), here))
        return True
    settled = [
        (bool(block) and isinstance(block[-1], ast.Raise | ast.Return | ast.Continue))
        or _scan(name, BlockLocation(block, len(block), here), found)
        for block in _branches(node)
    ]
    if _header_binds(name, node, getattr(node, "body", [])):
        found.append(Assigned(_unknown(name), here))
        return True
    return all(settled) and not isinstance(node, ast.For | ast.AsyncFor | ast.While | ast.Match)


def _blocks(node: Any) -> list[list[ast.stmt]]:
    if type(node) is ast.Match:
        return [clause.body for clause in node.cases]
    if type(node) in _TRIES:
        return [node.body, node.orelse, *(clause.body for clause in node.handlers), node.finalbody]
    return [node.body, node.orelse] if hasattr(node, "orelse") else [node.body]


def _branches(node: Any) -> list[list[ast.stmt]]:
    """The ways through a compound statement."""
    if type(node) in _TRIES:
        return [node.body + node.orelse, *(clause.body for clause in node.handlers)]
    return _blocks(node)
