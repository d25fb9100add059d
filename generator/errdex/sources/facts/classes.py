"""The classes of one file, each with what it may say by itself."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from errdex.sources.facts.calls import argument_fact, is_static, may_be_prose, signature_of
from errdex.sources.facts.code_and_status_names import may_state_fact
from errdex.sources.facts.error_calls import ADVICE_NAME, FOREIGN_ERROR_ENDINGS, MESSAGE_ATTRIBUTE
from errdex.sources.facts.records import Argument, ClassFact, Signature, Span, StringValue
from errdex.sources.facts.scopes import NameScope, StatementContext, last_name, parameter_defaults
from errdex.sources.facts.strings import strings_of
from errdex.sources.facts.visitor import Visitor, base_addresses

_ERROR_OR_MIXIN = (*FOREIGN_ERROR_ENDINGS, "Mixin")
_CONSTRUCTORS = ("__init__", "__post_init__")
_TEXT_METHODS = ("__str__", "__unicode__", "__bytes__", "format_message")
# A member's name, and a statement that gives it a value.
_Member = tuple[str, StatementContext]


def class_facts(visitor: Visitor) -> Iterator[ClassFact]:
    members = defaultdict(list)
    for target, context in (*visitor.assignments, *((None, context) for context in visitor.returns)):
        scope = context.scope
        name = last_name(target) if target else getattr(scope.node, "name", "")
        members[scope.parent if scope.is_function else scope].append((name, context))
    file, top = visitor.file.path, visitor.top
    for context, scope, bases in visitor.classes:
        if context.node.bases:
            yield _class_fact(
                file, context, scope, bases or base_addresses(context.node, context.scope), members[scope]
            )
    for name, context in members[top]:
        match context.node.value:
            case ast.Call(ast.Name("type"), [_, ast.Tuple(parents), _]) if context.scope is top:
                made_from = tuple(map(top.address_of, parents))
                yield ClassFact(f"{top.address}.{name}", file, Span.of(context.node), made_from, None, {}, {})


def _class_fact(
    file: Path, definition: StatementContext, scope: NameScope, bases: list[str | None], members: list[_Member]
) -> ClassFact:
    node: ast.ClassDef = definition.node
    methods = {item.name: item for item in node.body if isinstance(item, ast.FunctionDef)}
    signatures = {
        name: signature_of(item, True) for name, item in methods.items() if name == "__init__" or item.decorator_list
    }
    if any("dataclass" in text or "attr" in text for text in map(ast.unparse, node.decorator_list)):
        fields = tuple(last_name(item.target) for item in node.body if isinstance(item, ast.AnnAssign))
        signatures["<fields>"] = Signature(fields, fields)
    texts: dict[str, list[StringValue]] = {}
    for name, context in members:
        if _may_give_text(name, context):
            texts.setdefault(name, []).extend(strings_of(context.node.value, context.scope))
    is_named_like_error = any(str(name).endswith(_ERROR_OR_MIXIN) for name in (node.name, *bases))
    return ClassFact(
        scope.address,
        file,
        Span.of(node),
        tuple(bases),
        (ast.get_docstring(node) or "").strip().partition("\n\n")[0] or None,
        signatures,
        texts,
        _shown_members(methods) if is_named_like_error else frozenset(),
        has_code="code" in scope.names or any("code" in item.names for item in signatures.values()),
        is_stub=all(isinstance(item, ast.Expr) and getattr(item.value, "value", None) is ... for item in node.body),
        attributes=_stating_attributes(members, node.name),
        instance_attributes=_stating_attributes(members, "__init__"),
        defaults=_stating_defaults(methods["__init__"], definition.scope) if "__init__" in methods else {},
    )


def _stating_attributes(members: list[_Member], scope_name: str) -> dict[str, Argument]:
    """Those that the class's body, or its method of that name, always assigns."""
    return {
        name: argument_fact(context.node.value, context.scope)
        for name, context in members
        if may_state_fact(name) and getattr(context.scope.node, "name", "") == scope_name and not context.outer
    }


def _stating_defaults(constructor: ast.FunctionDef, scope: NameScope) -> dict[str, Argument]:
    return {
        name: argument_fact(value, scope)
        for name, value in parameter_defaults(constructor).items()
        if value and getattr(value, "value", value) is not None and may_state_fact(name)
    }


@cache
def is_message_member(name: str) -> bool:
    return name in _TEXT_METHODS or bool(MESSAGE_ATTRIBUTE.fullmatch(name))


def _may_give_text(name: str, context: StatementContext) -> bool:
    function: Any = context.scope.node
    is_likely = is_message_member(name) or may_be_prose(context.node.value)
    if not context.scope.is_function:
        return is_likely
    if type(context.node) is ast.Return:
        return is_static(function) or (is_likely and len(function.args.args) == 1)
    return function.name in _CONSTRUCTORS and is_message_member(name)


def _shown_members(methods: dict[str, ast.FunctionDef]) -> frozenset[str]:
    """The members that its text is made from, any of which a subclass may override."""
    shown: set[str] = set()
    waiting = [name for name in methods if name in _CONSTRUCTORS or is_message_member(name)]
    while waiting:
        for node in ast.walk(methods[waiting.pop()]):
            if isinstance(node, ast.Attribute) and type(node.ctx) is ast.Load and node.attr not in shown:
                shown.add(node.attr)
                waiting += [node.attr] if node.attr in methods else []
    return frozenset(name for name in shown if not ADVICE_NAME.search(name))
