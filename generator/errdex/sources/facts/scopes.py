"""The names of a module, a class or a function, and the address that an expression stands for."""

import ast
import builtins
import sys
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from errdex.sources.facts.records import Function
from errdex.sources.facts.variables import Variables

_BUILTINS = frozenset(vars(builtins))
_MOST_ALIASES = 20


def last_name(node: ast.AST | None) -> str:
    """That of `name` or `holder.name`, and empty for any other expression."""
    return node.id if type(node) is ast.Name else node.attr if type(node) is ast.Attribute else ""


def parameter_defaults(function: Any) -> dict[str, ast.expr | None]:
    given: ast.arguments = function.args
    positional = [*given.posonlyargs, *given.args]
    defaults = [*[None] * (len(positional) - len(given.defaults)), *given.defaults, *given.kw_defaults]
    return dict(zip([parameter.arg for parameter in (*positional, *given.kwonlyargs)], defaults, strict=True))


class StatementContext(NamedTuple):
    node: Any
    scope: "NameScope"
    block: list[ast.stmt]
    position: int
    # The compound statement that holds its block, within its function or class.
    outer: "StatementContext | None"


@dataclass(eq=False, slots=True)
class NameScope:
    # What the addresses of its own names start with.
    address: str
    node: ast.AST
    parent: "NameScope | None" = None
    is_function: bool = False
    # An import's address, the expression that an alias stands for, or None for a name of its own.
    names: dict[str, str | ast.expr | None] = field(default_factory=dict)
    stars: list[str] = field(default_factory=list)
    variables: Variables = field(default_factory=Variables)
    # Made once, for all the calls in a function.
    function: Function | None = None

    def child(self, name: str, node: ast.AST) -> "NameScope":
        is_function = type(node) is not ast.ClassDef
        return NameScope(f"{self.address}.{name}{'.<locals>' * is_function}", node, self, is_function)

    def owner_of(self, name: str) -> "NameScope | None":
        """A class's names are not seen from inside its methods."""
        scope: NameScope | None = self
        while scope and not (name in scope.names and (scope is self or type(scope.node) is not ast.ClassDef)):
            scope = scope.parent
        return scope

    def address_of(self, node: ast.expr, steps: int = 0) -> str | None:
        """None for a function's variable, and for whatever is not a dotted name."""
        suffix = ""
        while isinstance(node, ast.Attribute):
            suffix = f".{node.attr}{suffix}"
            node = node.value
        if type(node) is not ast.Name or steps > _MOST_ALIASES:
            return None
        head = self._address_of_name(node.id, steps)
        return head and sys.intern(head + suffix)

    def member_address(self, node: ast.expr) -> str | None:
        """That of `self.name` or `cls.name`, as a member of the class whose method this is."""
        match node:
            case ast.Attribute(ast.Name("self" | "cls" as receiver), name):
                method = self.owner_of(receiver)
                if method and method.parent and isinstance(method.parent.node, ast.ClassDef):
                    return sys.intern(f"{method.parent.address}.{name}")
        return None

    def _address_of_name(self, name: str, steps: int) -> str | None:
        owner = self.owner_of(name)
        if owner is None:
            module = self
            while module.parent:
                module = module.parent
            return f"builtins.{name}" if name in _BUILTINS and not module.stars else f"{module.address}.{name}"
        binding = owner.names[name]
        if isinstance(binding, ast.expr):
            return owner.address_of(binding, steps + 1)
        return binding or (None if owner.is_function else f"{owner.address}.{name}")
