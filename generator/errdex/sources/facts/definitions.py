"""What a file offers to the others: its constants, the texts that its functions return, and its `__all__`."""

import ast
import re
from collections import defaultdict
from typing import Any

from errdex.sources.facts.calls import may_be_prose
from errdex.sources.facts.error_calls import is_class_name
from errdex.sources.facts.records import FileFacts, TextFunction
from errdex.sources.facts.scopes import NameScope, last_name
from errdex.sources.facts.strings import is_unknown, returned_forms, strings_of
from errdex.sources.facts.text_pieces import MOST_FORMS
from errdex.sources.facts.variables import values_of
from errdex.sources.facts.visitor import Visitor

_NAMED_LIKE_TEXT = re.compile("msg|message|text|reason|hint|descri|expla|format")
_NEVER_TEXT = (ast.List, ast.Dict, ast.Tuple, ast.Set, ast.Lambda, ast.Subscript)


def add_constants(visitor: Visitor, facts: FileFacts) -> None:
    for target, context in visitor.assignments:
        value, scope = context.node.value, context.scope
        if type(target) is not ast.Name or isinstance(value, _NEVER_TEXT):
            continue
        address = f"{scope.address}.{target.id}"
        if type(value) is ast.Constant and type(value.value) is int:
            facts.numbers[address] = value.value
        elif last_name(value):
            if scope.parent and scope.names[target.id] and is_class_name(other := scope.address_of(value) or ""):
                facts.aliases[address] = other
        elif strings := strings_of(value, scope):
            facts.constants[address] = (strings[0].pieces,)


def add_text_functions(visitor: Visitor, facts: FileFacts) -> None:
    returned = defaultdict(list)
    for context in visitor.returns:
        returned[context.scope].append(context.node.value)
    for scope, values in returned.items():
        function: Any = scope.node
        if not scope.is_function or function.name.endswith("__"):
            continue
        is_declared = last_name(function.returns) == "str" or _NAMED_LIKE_TEXT.search(function.name)
        # A function of one statement may hand on what another returns.
        hands_on = len(function.body) == 1 and type(getattr(values[0], "func", None)) is ast.Name
        given = (item for value in values for item in (value, *values_of(value)))
        if not (is_declared or hands_on or any(map(_may_be_text, given))):
            continue
        forms = tuple({form: None for value in values for form in returned_forms(value, scope)})[:MOST_FORMS]
        address = scope.address.removesuffix(".<locals>")
        if any(getattr(item, "id", "").endswith("property") for item in function.decorator_list):
            facts.constants[address] = forms
        elif not all(map(is_unknown, forms)):
            names = [parameter.arg for parameter in (*function.args.posonlyargs, *function.args.args)]
            facts.functions[address] = TextFunction(tuple(names[names[:1] in (["self"], ["cls"]) :]), forms)


def _may_be_text(value: ast.expr) -> bool:
    """Most functions return no text, and reading them all would take too long."""
    return type(value) is ast.BinOp or last_name(value).isupper() or may_be_prose(value)


def exported_names(top: NameScope) -> frozenset[str] | None:
    """None unless the module's `__all__` is written out."""
    waiting = [top.variables.read(ast.Name("__all__"))]
    seen = set()
    while waiting:
        if (node := waiting.pop()) in seen:
            continue
        seen.add(node)
        match node:
            case ast.List(items) | ast.Tuple(items):
                waiting += items
            case ast.BinOp(left, ast.Add(), right):
                waiting += [left, right]
            case ast.Name() if values_of(node):
                waiting += values_of(node)
            case _ if type(node) is not ast.Constant:
                return None
    return frozenset(str(node.value) for node in seen if type(node) is ast.Constant)
