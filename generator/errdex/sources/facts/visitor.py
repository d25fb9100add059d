"""The one pass over a file's tree. It binds names, and sets aside the nodes that facts are made from."""

import ast
from collections.abc import Callable
from typing import Any, NamedTuple

from errdex.model.names import METHODS
from errdex.sources.facts.guards import catches_failed_import
from errdex.sources.facts.imports import imported_names
from errdex.sources.facts.records import Role
from errdex.sources.facts.scopes import BlockLocation, NameScope, last_name
from errdex.sources.files.listing import SourceFile

_HANDLING_CALLS = frozenset({"isinstance", "issubclass", "raises", "warns", "suppress", "assertRaises", "startswith"})
_LEAVES = ("ctx", "op", "ops", "conversion", "is_async", "kwd_attrs", "type_comment", "simple", "lineno", "tag", "str")
_CHILDREN = {
    kind: tuple(name for name in kind._fields if name not in _LEAVES)
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
}
_ROLES = {True: Role.HANDLED, False: Role.HANDED_ON}
_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")


class StatementContext(NamedTuple):
    """A statement, with all that is needed to follow the names in it."""

    node: Any
    scope: NameScope
    location: BlockLocation


class Visitor:
    def __init__(self, tree: ast.Module, file: SourceFile, wants_uses: bool, wants_annotations: bool = True):
        self._file = file
        self._wants_uses = wants_uses
        self._wants_annotations = wants_annotations
        self.top = NameScope(file.module, tree)
        # Each with its own namespace, and the addresses of its bases if they were clear when it was defined.
        self.classes: list[tuple[StatementContext, NameScope, list[str | None] | None]] = []
        self.raises: list[StatementContext] = []
        # Assignments outside functions, and the statements of methods that may build an error's text.
        self.assignments: list[StatementContext] = []
        self.returns: list[StatementContext] = []
        # Those that have arguments.
        self.calls: list[tuple[ast.Call, StatementContext]] = []
        # Each with its statement, and whether it is only compared.
        self.strings: list[tuple[ast.Constant | ast.JoinedStr | ast.BinOp, StatementContext, bool]] = []
        self.uses: list[tuple[ast.expr, NameScope, Role, ast.Call | None]] = []
        self.imported: list[tuple[str, ast.alias]] = []
        # The statements that may prepare for a missing name.
        self.guards: list[ast.stmt] = []
        self._block(tree.body, self.top, None)

    def _block(self, block: list[ast.stmt], scope: NameScope, outer: BlockLocation | None) -> None:
        for position, node in enumerate(block):
            context = StatementContext(node, scope, BlockLocation(block, position, outer))
            _STATEMENTS.get(type(node), Visitor._compound)(self, node, context)

    def _compound(self, node: Any, context: StatementContext) -> None:
        """Any statement, `except` clause or `case` with no rule of its own."""
        if self._wants_uses and type(node) in (ast.Try, ast.TryStar, ast.With, ast.If):
            self.guards.append(node)
        for name in _CHILDREN[type(node)]:
            child = getattr(node, name)
            if name in ("handlers", "cases"):
                for clause in child:
                    self._clause(clause, context)
            elif name in _BLOCKS:
                self._block(child, context.scope, context.location)
            elif type(child) is str:
                context.scope.names[child] = None
            elif child:
                self._expressions([*child] if type(child) is list else [child], context, name in ("type", "pattern"))

    def _clause(self, node: ast.ExceptHandler | ast.match_case, context: StatementContext) -> None:
        names = context.scope.names
        is_fallback = (
            isinstance(node, ast.ExceptHandler) and not context.scope.is_function and catches_failed_import(node)
        )
        # What is assigned in place of an import that failed leaves the name meaning what was imported.
        assigned = (item.targets for item in node.body if isinstance(item, ast.Assign)) if is_fallback else ()
        stand_ins = [getattr(target, "id", "") for targets in assigned for target in targets]
        imported = {name: names[name] for name in stand_ins if isinstance(names.get(name), str)}
        self._compound(node, context)
        names.update(imported)
        if self._wants_uses and isinstance(node, ast.ExceptHandler) and node.name:
            for item in ast.walk(node):
                if type(item) is ast.Attribute and getattr(item.value, "id", None) == node.name:
                    self._method_of(node.type, item, context.scope)

    def _method_of(self, cls: Any, method: ast.Attribute, scope: NameScope) -> None:
        """A helper that is asked of an instance counts as asked of its class."""
        for named in cls.elts if type(cls) is ast.Tuple else [cls]:
            if method.attr in METHODS and type(named) in (ast.Name, ast.Attribute):
                self._dotted(
                    ast.copy_location(ast.Attribute(named, method.attr), method), scope, Role.HANDLED, None, []
                )

    def _import(self, node: ast.Import | ast.ImportFrom, context: StatementContext) -> None:
        for alias, name, address in imported_names(node, self._file.path, self._file.module):
            if name == "*":
                context.scope.stars.append(address)
                continue
            context.scope.names[name] = address
            if self._wants_uses and isinstance(node, ast.ImportFrom):
                self.imported.append((address, alias))

    def _function(self, node: ast.FunctionDef, context: StatementContext) -> None:
        scope = context.scope
        scope.names[node.name] = f"{scope.address}.{node.name}" if scope.is_function else None
        self._block(node.body, self._parameters(node.name, node, context), None)

    def _parameters(self, name: str, node: ast.FunctionDef | ast.Lambda, context: StatementContext) -> NameScope:
        inner, given = context.scope.child(name, node), node.args
        parameters = [*given.posonlyargs, *given.args, *given.kwonlyargs, *filter(None, (given.vararg, given.kwarg))]
        inner.names.update(dict.fromkeys([parameter.arg for parameter in parameters]))
        self._expressions([*given.defaults, *given.kw_defaults, *getattr(node, "decorator_list", ())], context)
        if self._wants_annotations:
            annotations = [getattr(node, "returns", None), *[parameter.annotation for parameter in parameters]]
            self._expressions(annotations, context, is_handled=True)
        return inner

    def _class(self, node: ast.ClassDef, context: StatementContext) -> None:
        scope, inner = context.scope, context.scope.child(node.name, node)
        # In `class TimeoutError(TimeoutError)`, the base is what the name meant until now.
        self.classes.append((context, inner, None if scope.is_function else base_addresses(node, scope)))
        self._expressions([*node.decorator_list, *node.keywords], context)
        self._expressions([*node.bases], context, is_handled=True)
        scope.names[node.name] = inner.address if scope.is_function else None
        self._block(node.body, inner, None)

    def _assign(self, node: ast.Assign | ast.AnnAssign, context: StatementContext) -> None:
        names, value = context.scope.names, node.value
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        is_alias = type(value) in (ast.Name, ast.Attribute)
        if type(targets[0]) is ast.Name and value:
            name = targets[0].id
            if is_alias:
                # A name that is assigned twice could be either.
                names[name] = None if name in names else value
            elif type(value) is not ast.Constant:
                # `Name = None` stands in for an import that failed, and the name still means what was imported.
                names[name] = None
        elif type(targets[0]) in (ast.Tuple, ast.List):
            stored = (part for part in ast.walk(targets[0]) if type(part) is ast.Name and type(part.ctx) is ast.Store)
            names.update(dict.fromkeys(part.id for part in stored))
        if value and (type(targets[0]) is ast.Attribute or not context.scope.is_function):
            self.assignments.append(context)
        if is_alias and context.scope is self.top:
            self._expressions([*targets], context)
            self._expressions([value], context, is_handled=True)
        else:
            self._expressions([value, *targets], context)
        if self._wants_annotations and type(node) is ast.AnnAssign:
            self._expressions([node.annotation], context, is_handled=True)

    def _raise(self, node: ast.Raise, context: StatementContext) -> None:
        if node.exc:
            self.raises.append(context)
        if self._wants_uses and isinstance(node.exc, ast.Name | ast.Attribute):
            self.uses.append((node.exc, context.scope, Role.CONSTRUCTED, None))
            self._expressions([node.cause], context)
        else:
            self._expressions([node.exc, node.cause], context)

    def _return(self, node: ast.Return, context: StatementContext) -> None:
        if node.value:
            self.returns.append(context)
            self._expressions([node.value], context)

    def _expression(self, node: ast.Expr, context: StatementContext) -> None:
        self._expressions([node.value], context, is_handled=type(node.value) is ast.Constant)

    def _expressions(self, waiting: list[Any], context: StatementContext, is_handled: bool = False) -> None:
        """Most nodes pass through this loop, so it is flat, and tests for the commonest first."""
        scope, wants_uses = context.scope, self._wants_uses
        role = _ROLES[is_handled]
        while waiting:
            node = waiting.pop()
            kind = type(node)
            if kind is ast.Name:
                if type(node.ctx) is ast.Store:
                    scope.names.setdefault(node.id)
                elif wants_uses and node.id != "self":
                    self.uses.append((node, scope, role, None))
            elif kind is ast.Constant:
                if type(node.value) is str:
                    self.strings.append((node, context, is_handled))
            elif kind is ast.Attribute:
                if wants_uses:
                    self._dotted(node, scope, role, None, waiting)
                elif type(node.value) is not ast.Name:
                    waiting.append(node.value)
            elif kind is ast.Call:
                if wants_uses:
                    self._dotted(node.func, scope, Role.CONSTRUCTED, node, waiting)
                elif type(node.func) is not ast.Name:
                    waiting.append(node.func)
                if node.args or node.keywords:
                    self.calls.append((node, context))
                if (last_name(node.func) in _HANDLING_CALLS) == is_handled:
                    waiting += node.args
                    waiting += node.keywords
                else:
                    self._expressions([*node.args, *node.keywords], context, not is_handled)
            elif kind is ast.keyword:
                waiting.append(node.value)
            elif kind is ast.Compare and not is_handled:
                self._expressions([node.left, *node.comparators], context, is_handled=True)
            elif kind is ast.JoinedStr:
                self.strings.append((node, context, is_handled))
                waiting += [piece.value for piece in node.values if type(piece) is ast.FormattedValue]
            elif kind is ast.Lambda:
                self._expressions([node.body], context._replace(scope=self._parameters("<lambda>", node, context)))
            elif kind in _CHILDREN:
                self._other(node, context, waiting)

    def _dotted(self, node: Any, scope: NameScope, role: Role, call: ast.Call | None, waiting: list[Any]) -> None:
        head = node
        while type(head) is ast.Attribute:
            head = head.value
        if type(head) is not ast.Name:
            waiting.append(head)
            if type(head) is ast.Call and node is not head and node.value is head:
                self._method_of(head.func, node, scope)
        elif head.id != "self":
            self.uses.append((node, scope, role, call))

    def _other(self, node: Any, context: StatementContext, waiting: list[Any]) -> None:
        if type(node) is ast.BinOp and type(node.op) is ast.Add and type(node.right) in (ast.Constant, ast.JoinedStr):
            self.strings.append((node, context, True))
        for name in _CHILDREN[type(node)]:
            child = getattr(node, name)
            if type(child) is list:
                waiting += child
            elif type(child) is str:
                # A `case` captures this name.
                context.scope.names[child] = None
            else:
                waiting.append(child)


def base_addresses(node: ast.ClassDef, scope: NameScope) -> list[str | None]:
    return [scope.address_of(base.value if isinstance(base, ast.Subscript) else base) for base in node.bases]


_STATEMENTS: dict[type, Callable[[Visitor, Any, StatementContext], None]] = {
    ast.Assign: Visitor._assign,
    ast.AnnAssign: Visitor._assign,
    ast.Expr: Visitor._expression,
    ast.Return: Visitor._return,
    ast.Raise: Visitor._raise,
    ast.FunctionDef: Visitor._function,
    ast.AsyncFunctionDef: Visitor._function,
    ast.ClassDef: Visitor._class,
    ast.Import: Visitor._import,
    ast.ImportFrom: Visitor._import,
}
