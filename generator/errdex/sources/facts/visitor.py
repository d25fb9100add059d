"""The one pass over a file's tree. It binds names, and sets aside the nodes that facts are made from."""

import ast
from collections.abc import Callable
from typing import Any

from errdex.model.names import METHODS
from errdex.sources.facts.imports import imported_names
from errdex.sources.facts.records import Role
from errdex.sources.facts.scopes import NameScope, StatementContext, last_name
from errdex.sources.facts.variables import SKIPPED, Way
from errdex.sources.files.listing import SourceFile

_HANDLING_CALLS = frozenset({"isinstance", "issubclass", "raises", "warns", "suppress", "assertRaises", "startswith"})
_LEAVES = ("ctx", "op", "ops", "conversion", "is_async", "kwd_attrs", "type_comment", "simple", "lineno", "tag", "str")
_BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")
# Less the blocks of a statement.
_CHILDREN = {
    kind: [name for name in kind._fields if name not in _LEAVES and (name not in _BLOCKS or kind is ast.IfExp)]
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST)
}


class Visitor:
    def __init__(self, tree: ast.Module, file: SourceFile, wants_uses: bool, wants_notes: bool = True):
        """`wants_notes` takes in annotations and docstrings, which give no message."""
        self.file = file
        self._wants_uses = wants_uses
        self._wants_notes = wants_notes
        self.top = NameScope(file.module, tree)
        # Each with its own namespace, and the addresses of its bases if they were clear when it was defined.
        self.classes: list[tuple[StatementContext, NameScope, list[str | None] | None]] = []
        self.raises: list[StatementContext] = []
        # Those outside functions, and those to attributes, each with its target.
        self.assignments: list[tuple[ast.expr, StatementContext]] = []
        self.returns: list[StatementContext] = []
        # Those that have arguments.
        self.calls: list[tuple[ast.Call, StatementContext]] = []
        # Each with its statement, and whether it is only compared.
        self.strings: list[tuple[ast.Constant | ast.JoinedStr | ast.BinOp, StatementContext, bool]] = []
        self.uses: list[tuple[ast.expr, NameScope, Role, ast.Call | None]] = []
        self.imported: list[tuple[str, ast.alias]] = []
        # The statements that may prepare for a missing name.
        self.guards: list[ast.stmt] = []
        self.top.variables.join([self._block(tree.body, self.top, None)], tree)

    def _block(self, block: list[ast.stmt], scope: NameScope, outer: StatementContext | None) -> Way:
        scope.variables.open_block()
        for position, node in enumerate(block):
            visit: _Visit = _STATEMENTS.get(type(node), Visitor._simple)
            visit(self, node, StatementContext(node, scope, block, position, outer))
        return scope.variables.close_block(block)

    def _simple(self, node: ast.stmt, context: StatementContext) -> None:
        self._expressions([node], context)
        if type(node) is ast.AugAssign and type(node.target) is ast.Name:
            context.scope.variables.add(node.target.id, node.op, node.value, node)

    def _branch(self, node: ast.If | ast.While | ast.For, context: StatementContext) -> None:
        self.guards.append(node)
        self._expressions([node.test if isinstance(node, (ast.If, ast.While)) else node], context)
        scope = context.scope
        scope.variables.assign(getattr(node, "target", None))
        ways = [self._block(node.body, scope, context)]
        ways += [self._block(node.orelse, scope, context)] if node.orelse else []
        scope.variables.join(ways if node.orelse and type(node) is ast.If else [*ways, SKIPPED], node)

    def _with(self, node: ast.With, context: StatementContext) -> None:
        self.guards.append(node)
        self._expressions([node], context)
        for item in node.items:
            context.scope.variables.assign(item.optional_vars)
        context.scope.variables.join([self._block(node.body, context.scope, context)], node)

    def _try(self, node: ast.Try, context: StatementContext) -> None:
        self.guards.append(node)
        tried, goes_on = self._block(node.body, context.scope, context)
        failures = [self._clause(clause, context) for clause in node.handlers]
        rest, ends = self._block(node.orelse, context.scope, context)
        self._block(node.finalbody, context.scope, context)
        context.scope.variables.join([(tried | rest, goes_on and ends), *failures], node)

    def _match(self, node: ast.Match, context: StatementContext) -> None:
        self._expressions([node], context)
        context.scope.variables.join([*(self._clause(clause, context) for clause in node.cases), SKIPPED], node)

    def _clause(self, node: ast.ExceptHandler | ast.match_case, context: StatementContext) -> Way:
        names = context.scope.names
        self._expressions([node], context, is_handled=True)
        if isinstance(node, ast.ExceptHandler) and node.name:
            context.scope.variables.assign(ast.Name(node.name))
            for item in ast.walk(node) if self._wants_uses else ():
                if type(item) is ast.Attribute and getattr(item.value, "id", None) == node.name:
                    self._method_of(node.type, item, context.scope)
        # What is assigned in place of an import that failed leaves the name meaning what was imported.
        stand_ins = [last_name(target) for item in node.body if type(item) is ast.Assign for target in item.targets]
        imported = {name: names[name] for name in stand_ins if isinstance(names.get(name), str)}
        way = self._block(node.body, context.scope, context)
        names.update(imported)
        return way

    def _method_of(self, cls: Any, method: ast.Attribute, scope: NameScope) -> None:
        """A helper that is asked of an instance counts as asked of its class."""
        for named in cls.elts if type(cls) is ast.Tuple else [cls]:
            if method.attr in METHODS and type(named) in (ast.Name, ast.Attribute):
                self._dotted(ast.copy_location(ast.Attribute(named, method.attr), method), scope, Role.HANDLED)

    def _import(self, node: ast.Import | ast.ImportFrom, context: StatementContext) -> None:
        for alias, name, address in imported_names(node, self.file.path, self.file.module):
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
        if values := given.defaults + given.kw_defaults + getattr(node, "decorator_list", []):
            self._expressions(values, context)
        if self._wants_notes:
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
            self.assignments.append((targets[0], context))
        self._expressions([value, *targets], context, is_handled=is_alias and context.scope is self.top)
        for target in targets if value else ():
            context.scope.variables.assign(target, value)
        if self._wants_notes and type(node) is ast.AnnAssign:
            self._expressions([node.annotation], context, is_handled=True)

    def _raise(self, node: ast.Raise, context: StatementContext) -> None:
        if node.exc:
            self.raises.append(context)
        if self._wants_uses and isinstance(node.exc, ast.Name | ast.Attribute):
            self._expressions([self._dotted(node.exc, context.scope, Role.CONSTRUCTED), node.cause], context)
        else:
            self._expressions([node.exc, node.cause], context)

    def _return(self, node: ast.Return, context: StatementContext) -> None:
        if node.value:
            self.returns.append(context)
            self._expressions([node.value], context)

    def _expression(self, node: ast.Expr, context: StatementContext) -> None:
        is_docstring = type(node.value) is ast.Constant
        if self._wants_notes or not is_docstring:
            self._expressions([node.value], context, is_handled=is_docstring)
        if type(node.value) is ast.Call and getattr(node.value.func, "attr", "") in ("append", "extend"):
            match node.value:
                case ast.Call(ast.Attribute(ast.Name(name), method), [added]):
                    items = ast.List([added]) if method == "append" else added
                    context.scope.variables.add(name, ast.Add(), items, node)

    def _expressions(self, waiting: list[Any], context: StatementContext, is_handled: bool = False) -> None:
        """Most nodes pass through this loop, so it is flat, and tests for the commonest first."""
        scope, wants_uses = context.scope, self._wants_uses
        held, role = scope.variables.held, Role.HANDLED if is_handled else Role.HANDED_ON
        while waiting:
            node = waiting.pop()
            kind = type(node)
            if kind is ast.Name:
                if type(node.ctx) is ast.Store:
                    scope.names.setdefault(node.id)
                elif wants_uses:
                    self._dotted(node, scope, role)
                elif node.id in held:
                    node.held = held[node.id]
            elif kind is ast.Constant:
                if type(node.value) is str:
                    self.strings.append((node, context, is_handled))
            elif kind is ast.Attribute:
                if wants_uses:
                    waiting.append(self._dotted(node, scope, role))
                elif type(node.value) is not ast.Name or node.value.id in held:
                    waiting.append(node.value)
            elif kind is ast.Call:
                waiting.append(self._dotted(node.func, scope, Role.CONSTRUCTED, node) if wants_uses else node.func)
                if node.args or node.keywords:
                    self.calls.append((node, context))
                    given = node.args + [keyword.value for keyword in node.keywords] if node.keywords else node.args
                    if (last_name(node.func) in _HANDLING_CALLS) == is_handled:
                        waiting += given
                    else:
                        self._expressions([*given], context, not is_handled)
            elif kind is ast.Compare and not is_handled:
                self._expressions([node.left, *node.comparators], context, is_handled=True)
            elif kind is ast.JoinedStr:
                self.strings.append((node, context, is_handled))
                waiting += [piece.value for piece in node.values if type(piece) is ast.FormattedValue]
            elif kind is ast.Lambda:
                self._expressions([node.body], context._replace(scope=self._parameters("<lambda>", node, context)))
            elif kind in _CHILDREN:
                self._other(node, context, waiting)

    def _dotted(self, node: Any, scope: NameScope, role: Role, call: ast.Call | None = None) -> ast.expr | None:
        """Notes the use of a dotted name. If it starts with something else, that is still to be visited."""
        head: ast.expr = node
        while type(head) is ast.Attribute:
            head = head.value
        if type(head) is not ast.Name:
            if type(head) is ast.Call and node is not head and node.value is head:
                self._method_of(head.func, node, scope)
            return head
        scope.variables.read(head)
        if head.id != "self":
            self.uses.append((node, scope, role, call))
        return None

    def _other(self, node: Any, context: StatementContext, waiting: list[Any]) -> None:
        if type(node) is ast.BinOp and type(node.op) is ast.Add and type(node.right) in (ast.Constant, ast.JoinedStr):
            self.strings.append((node, context, True))
        for name in _CHILDREN[type(node)]:
            child = getattr(node, name)
            if type(child) is list:
                waiting += child
            elif type(child) is str:
                # A `case` or an `except` captures this name.
                context.scope.names[child] = None
            else:
                waiting.append(child)


def base_addresses(node: ast.ClassDef, scope: NameScope) -> list[str | None]:
    return [scope.address_of(base.value if isinstance(base, ast.Subscript) else base) for base in node.bases]


_Visit = Callable[[Visitor, Any, StatementContext], None]
_STATEMENTS: dict[type, _Visit] = {
    **dict.fromkeys([ast.Assign, ast.AnnAssign], Visitor._assign),
    **dict.fromkeys([ast.If, ast.While, ast.For, ast.AsyncFor], Visitor._branch),
    **dict.fromkeys([ast.With, ast.AsyncWith], Visitor._with),
    **dict.fromkeys([ast.Try, ast.TryStar], Visitor._try),
    **dict.fromkeys([ast.FunctionDef, ast.AsyncFunctionDef], Visitor._function),
    **dict.fromkeys([ast.Import, ast.ImportFrom], Visitor._import),
    ast.Match: Visitor._match,
    ast.Expr: Visitor._expression,
    ast.Return: Visitor._return,
    ast.Raise: Visitor._raise,
    ast.ClassDef: Visitor._class,
}
