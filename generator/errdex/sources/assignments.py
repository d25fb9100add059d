"""Finds what a function's variable may hold at a statement, by reading upwards from there."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from errdex.sources.scopes import BlockLocation

_UNKNOWN = ast.Starred(ast.Name("value", ast.Load()), ast.Load())


class Assigned(NamedTuple):
    value: ast.expr
    # Where the names in `value` are to be looked up.
    location: BlockLocation


def assigned_before(name: str, location: BlockLocation) -> tuple[list[Assigned], bool]:
    """The values, and whether one of them is sure to have been assigned."""
    found: list[Assigned] = []
    level: BlockLocation | None = location
    while level:
        if _scan(name, level, found):
            return found, True
        level = level.outer
    return found, False


def _scan(name: str, end: BlockLocation, found: list[Assigned]) -> bool:
    for position in range(end.position - 1, -1, -1):
        node, here = end.block[position], end._replace(position=position)
        match node:
            case ast.Assign([ast.Name(target), *_], value) | ast.AnnAssign(ast.Name(target), _, ast.expr() as value):
                if target == name:
                    found.append(Assigned(value, here))
                    return True
            case ast.AugAssign(ast.Name(target) as variable, operator, value) if target == name:
                found.append(Assigned(ast.copy_location(ast.BinOp(variable, operator, value), node), here))
                return True
            case ast.If() | ast.Try() | ast.With() | ast.AsyncWith() | ast.For() | ast.While() | ast.Match():
                if _scan_branches(name, node, here, found):
                    return True
    return False


def _scan_branches(name: str, node: ast.stmt, here: BlockLocation, found: list[Assigned]) -> bool:
    stores = [inner for inner in ast.walk(node) if type(inner) is ast.Name and inner.id == name]
    if not any(type(inner.ctx) is ast.Store for inner in stores):
        return False
    additions = [inner for inner in ast.walk(node) if type(inner) is ast.AugAssign and inner.target in stores]
    if len(additions) == sum(type(inner.ctx) is ast.Store for inner in stores):
        # What only some runs add is one more value, not a message for each combination.
        found.append(Assigned(ast.copy_location(ast.BinOp(stores[0], ast.Add(), _UNKNOWN), node), here))
        return True
    settled = [
        (bool(block) and isinstance(block[-1], ast.Raise | ast.Return | ast.Continue))
        or _scan(name, BlockLocation(block, len(block), here), found)
        for block in _branches(node)
    ]
    return all(settled) and not isinstance(node, ast.For | ast.While | ast.Match)


def _branches(node: ast.stmt) -> Iterator[list[ast.stmt]]:
    if isinstance(node, ast.Try):
        yield node.body + node.orelse
    else:
        yield from (getattr(node, key) for key in ("body", "orelse") if hasattr(node, key))
    yield from (clause.body for key in ("handlers", "cases") for clause in getattr(node, key, ()))
