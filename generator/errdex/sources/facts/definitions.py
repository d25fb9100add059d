"""What a file offers to the others: the texts that its functions return, and the names that `import *` takes."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from errdex.model import Placeholder
from errdex.sources.facts.assignments import assigned_before
from errdex.sources.facts.records import TextFunction
from errdex.sources.facts.scopes import BlockLocation, NameScope, last_name
from errdex.sources.facts.strings import INTERPOLATED, returned_forms
from errdex.sources.facts.text_pieces import MOST_FORMS
from errdex.sources.facts.wrapping_calls import gives_its_text

_TEXT_CALLS = frozenset({"format", "join", "strip", "lstrip", "rstrip"})
_NAMED_LIKE_TEXT = re.compile("msg|message|text|reason|hint|descri|expla|format")
_Function = ast.FunctionDef | ast.AsyncFunctionDef
_Return = tuple[Any, NameScope, BlockLocation]


def text_functions(returns: Iterable[_Return]) -> dict[str, TextFunction]:
    by_function: dict[NameScope, list[_Return]] = defaultdict(list)
    for statement in returns:
        by_function[statement[1]].append(statement)
    found = {}
    for scope, statements in by_function.items():
        function = scope.node
        if not isinstance(function, _Function) or function.name.endswith("__"):
            continue
        if not any(_may_return_text(function, node.value, location) for node, _, location in statements):
            continue
        forms = [form for node, _, location in statements for form in returned_forms(node.value, scope, location)]
        if any(type(piece) is not Placeholder for form in forms for piece in form):
            names = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]
            positional = tuple(names[names[:1] in (["self"], ["cls"]) :])
            address = scope.address.removesuffix(".<locals>")
            is_property = any(getattr(item, "id", "").endswith("property") for item in function.decorator_list)
            found[address] = TextFunction(positional, tuple(dict.fromkeys(forms))[:MOST_FORMS], is_property)
    return found


def _may_return_text(function: _Function, value: ast.expr, location: BlockLocation) -> bool:
    """Most functions return no text, and reading them all would take too long."""
    if getattr(function.returns, "id", None) == "str" or _NAMED_LIKE_TEXT.search(function.name):
        return True
    if getattr(function.returns, "id", None) or isinstance(function.returns, ast.Subscript | ast.Attribute):
        return _looks_like_text(value)
    if type(value) is ast.Name:
        return value.id.isupper() or any(_looks_like_text(item) for item, _ in assigned_before(value.id, location)[0])
    # A function of one statement may hand on what another returns.
    is_handing_on = len(function.body) == 1 and type(value) is ast.Call and type(value.func) is ast.Name
    return is_handing_on or _looks_like_text(value)


def _looks_like_text(value: Any) -> bool:
    kind = type(value)
    if kind is ast.Constant:
        return type(value.value) in (str, bytes)
    if kind is ast.IfExp:
        return _looks_like_text(value.body) or _looks_like_text(value.orelse)
    if kind is ast.Call:
        name = last_name(value.func)
        is_named_so = name in _TEXT_CALLS or gives_its_text(name) or _NAMED_LIKE_TEXT.search(name)
        return bool(is_named_so or (value.args and _looks_like_text(value.args[0])))
    if kind is ast.Attribute:
        return bool(value.attr.isupper())
    return kind in INTERPOLATED or (kind is ast.BinOp and type(value.op) in (ast.Add, ast.Mod))


def exported_names(top: NameScope) -> frozenset[str] | None:
    """None unless the module's `__all__` is written out."""
    if "__all__" not in top.names or not isinstance(top.node, ast.Module):
        return None
    names: set[str] = set()
    waiting: list[tuple[ast.expr, BlockLocation]] = [
        (ast.Name("__all__"), BlockLocation(top.node.body, len(top.node.body), None))
    ]
    seen = set()
    while waiting:
        node, location = waiting.pop()
        if node in seen:
            continue
        seen.add(node)
        match node:
            case ast.Constant(str(name)):
                names.add(name)
            case ast.List(items) | ast.Tuple(items):
                waiting += [(item, location) for item in items]
            case ast.BinOp(left, ast.Add(), right):
                waiting += [(left, location), (right, location)]
            case ast.Name(name) if assigned := assigned_before(name, location)[0]:
                waiting += assigned
            case _:
                return None
    return frozenset(names)
