"""Turns the nodes that the visitor set aside into one file's facts."""

import ast
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from errdex.model.message import wording
from errdex.sources.assignments import assigned_before
from errdex.sources.ast_visitor import StatementContext, Visitor, base_addresses
from errdex.sources.codes import StringSearch, may_hold_code
from errdex.sources.definitions import exported_names, text_functions
from errdex.sources.facts import (
    CallShape,
    ClassFact,
    CodeFact,
    FileFacts,
    Query,
    RaiseFact,
    Role,
    Signature,
    Span,
    StringValue,
    UseFact,
)
from errdex.sources.file_listing import SourceFile
from errdex.sources.guards import ATTRIBUTE_FAILURES, IMPORT_FAILURES, guarded_lines
from errdex.sources.scopes import NameScope
from errdex.sources.string_values import as_template, strings_of
from errdex.sources.text_pieces import literal_text

MESSAGE_PARAMETERS = ("message", "msg")
_MESSAGE_ATTRIBUTES = (*MESSAGE_PARAMETERS, "_message", "default_message", "default_detail", "message_template")
_NEVER_TEXT = (ast.List, ast.Dict, ast.Tuple, ast.Set, ast.Lambda, ast.Subscript, ast.Name, ast.Attribute)


def python_facts(file: SourceFile, text: str, query: Query) -> FileFacts:
    with warnings.catch_warnings(action="ignore"):
        visitor = Visitor(ast.parse(text), file, query.wants_uses)
    top = visitor.top
    facts = FileFacts(file.path, file.module, file.is_own, stars=top.stars, exported=exported_names(top))
    facts.names = {name: None if bound is None else top.address_of(ast.Name(name)) for name, bound in top.names.items()}
    facts.classes = list(_classes(visitor))
    facts.uses = list(_uses(visitor)) if query.wants_uses else []
    if query.code_pattern or query.codes:
        facts.codes = _codes(visitor, StringSearch(query, file.path, text), query)
    if file.is_own:
        facts.raises = [fact for context in visitor.raises for fact in _raises(context)]
        facts.functions = text_functions(visitor.returns)
        facts.constants = {address: strings[0].pieces for address, strings in _constants(visitor) if strings}
        facts.wordings = set(_wordings(visitor)) & query.wordings if query.wordings else set()
    return facts


def _classes(visitor: Visitor) -> Iterator[ClassFact]:
    statements = defaultdict(list)
    for context in (*visitor.assignments, *visitor.calls, *visitor.returns):
        statements[context.scope.parent if context.scope.is_function else context.scope].append(context)
    for context, scope, bases in visitor.classes:
        node = context.node
        if node.bases:
            methods = [item for item in node.body if isinstance(item, ast.FunctionDef)]
            signatures = {
                item.name: _signature(item) for item in methods if item.name == "__init__" or item.decorator_list
            }
            yield ClassFact(
                scope.address,
                Span.of(node),
                tuple(bases or base_addresses(node, context.scope)),
                (ast.get_docstring(node) or "").strip().partition("\n\n")[0] or None,
                signatures,
                [string for inner in statements[scope] for string in _own_strings(inner)],
                has_code="code" in scope.names
                or any("code" in (*item.positional, *item.keyword_only) for item in signatures.values()),
                is_stub=all(
                    isinstance(item, ast.Expr) and getattr(item.value, "value", None) is ... for item in node.body
                ),
            )
    for context in statements[visitor.top]:
        match context.node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("type"), [_, ast.Tuple(parents), _])):
                made_from = tuple(map(visitor.top.address_of, parents))
                address = f"{visitor.top.address}.{name}"
                yield ClassFact(address, Span.of(context.node), made_from, None, {}, [], False, False)


def _signature(method: ast.FunctionDef) -> Signature:
    is_static = any(getattr(decorator, "id", None) == "staticmethod" for decorator in method.decorator_list)
    positional = [*method.args.posonlyargs, *method.args.args][not is_static :]
    return Signature(tuple(item.arg for item in positional), tuple(item.arg for item in method.args.kwonlyargs))


def _own_strings(context: StatementContext) -> list[StringValue]:
    """What a statement of a class, or of one of its methods, makes its text from."""
    method = getattr(context.scope.node, "name", "") if context.scope.is_function else None
    match method, context.node:
        case (
            None | "__init__" | "__post_init__",
            ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value),
        ):
            name = getattr(target, "attr" if method else "id", None)
            found = strings_of(value, context.scope, context.location) if name in _MESSAGE_ATTRIBUTES else []
            return found if method else [_as_either_template(string) for string in found]
        case "__str__", ast.Return(ast.expr() as value):
            return strings_of(value, context.scope, context.location)
        case (str(), ast.Return(ast.Call(ast.Name("cls")) as call)) | (
            "__init__" | "__post_init__",
            ast.Expr(ast.Call() as call),
        ):
            named = [keyword.value for keyword in call.keywords if keyword.arg in MESSAGE_PARAMETERS]
            texts = (strings_of(value, context.scope, context.location) for value in named or call.args)
            return next(filter(None, texts), [])
    return []


def _as_either_template(string: StringValue) -> StringValue:
    """A class's `message` attribute is mostly filled in by a base, with `%` or with `.format`."""
    text = "".join(piece for piece in string.pieces if isinstance(piece, str))
    style = "%" if "%(" in text or "%s" in text else "{" if "{" in text else ""
    return string._replace(pieces=as_template(string.pieces, style)) if style else string


def _raises(context: StatementContext) -> Iterator[RaiseFact]:
    raised, scope = context.node.exc, context.scope
    made = [(raised, context.location)]
    if isinstance(raised, ast.Name) and scope.is_function and scope.names.get(raised.id, "") is None:
        # The variable of an `except` clause has no assignment, and raising it again says nothing new.
        made = [(value, location) for value, location in assigned_before(raised.id, context.location)[0]]
    for node, location in made:
        if isinstance(node, ast.Call) and getattr(node.func, "attr", None) == "with_traceback":
            node = node.func.value  # type: ignore[attr-defined]
        if isinstance(node, ast.Call):
            values: dict[int | str, ast.expr] = dict(enumerate(node.args))
            values |= {keyword.arg or "**": keyword.value for keyword in node.keywords}
            arguments = {key: strings_of(value, scope, location) for key, value in values.items()}
            yield RaiseFact(scope.address_of(node.func), Span.of(node), arguments)
        elif address := scope.address_of(node):
            yield RaiseFact(address, Span.of(node), {})


def _constants(visitor: Visitor) -> Iterator[tuple[str, list[StringValue]]]:
    for node, scope, location in visitor.assignments:
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        if isinstance(target, ast.Name) and not scope.is_function and not isinstance(node.value, _NEVER_TEXT):
            yield f"{scope.address}.{target.id}", strings_of(node.value, scope, location)


def _wordings(visitor: Visitor) -> Iterator[str]:
    for node, context, _ in visitor.strings:
        if type(node) is ast.Constant:
            # A docstring that quotes a message does not give it.
            if getattr(context.node, "value", None) is not node or type(context.node) is not ast.Expr:
                yield wording(str(node.value))
        else:
            for string in strings_of(node, context.scope, None):
                yield wording(literal_text(string.pieces))


def _codes(visitor: Visitor, search: StringSearch, query: Query) -> list[CodeFact]:
    found = [
        fact
        for node, context, is_handled in visitor.strings
        if type(node) is ast.JoinedStr or (type(node) is ast.Constant and may_hold_code(query, str(node.value)))
        for fact in search.codes_in(node, context, is_handled)
    ]
    return sorted(found, key=lambda fact: fact.place[1:3])


def _uses(visitor: Visitor) -> Iterator[UseFact]:
    optional_imports = guarded_lines(visitor.guards, IMPORT_FAILURES)
    optional_attributes = guarded_lines(visitor.guards, ATTRIBUTE_FAILURES)
    for address, alias in visitor.imported:
        yield UseFact(address, Span.of(alias), Role.HANDLED, None, alias.lineno in optional_imports)
    for node, scope, role, call in visitor.uses:
        if (found := _imported_address(node, scope, visitor.top)) and not found.startswith("builtins."):
            yield UseFact(
                found, Span.of(node), role, _shape(call) if call else None, node.lineno in optional_attributes
            )


def _imported_address(node: Any, scope: NameScope, top: NameScope) -> str | None:
    """None for the module's own names too, since none of those is the generated package's."""
    head = node
    while type(head) is ast.Attribute:
        head = head.value
    owner = scope.owner_of(head.id)
    is_imported = owner.names[head.id] is not None if owner else bool(top.stars)
    return scope.address_of(node) if is_imported else None


def _shape(call: ast.Call) -> CallShape:
    positional = sum(type(argument) is not ast.Starred for argument in call.args)
    keywords = tuple(sys.intern(keyword.arg) for keyword in call.keywords if keyword.arg)
    last_line = call.end_lineno or call.lineno
    return CallShape(positional, keywords, positional < len(call.args), len(keywords) < len(call.keywords), last_line)
