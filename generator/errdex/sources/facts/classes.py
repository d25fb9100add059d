"""The classes of one file, each with what it may say by itself."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from errdex.sources.facts.assignments import assignment
from errdex.sources.facts.calls import is_static, may_be_prose, signature_of, stated_value
from errdex.sources.facts.code_and_status_names import may_state_fact
from errdex.sources.facts.error_calls import ADVICE_NAME, FOREIGN_ERROR_ENDINGS, MESSAGE_ATTRIBUTE
from errdex.sources.facts.records import Argument, ClassFact, Signature, Span, StringValue
from errdex.sources.facts.scopes import NameScope, parameter_defaults
from errdex.sources.facts.strings import strings_of
from errdex.sources.facts.visitor import StatementContext, Visitor, base_addresses

_ERROR_OR_MIXIN = (*FOREIGN_ERROR_ENDINGS, "Mixin")
_CONSTRUCTORS = ("__init__", "__post_init__")
_TEXT_METHODS = ("__str__", "__unicode__", "__bytes__", "format_message")


def class_facts(visitor: Visitor) -> Iterator[ClassFact]:
    statements = defaultdict(list)
    for context in (*visitor.assignments, *visitor.returns):
        statements[context.scope.parent if context.scope.is_function else context.scope].append(context)
    for context, scope, bases in visitor.classes:
        if context.node.bases:
            addresses = tuple(bases or base_addresses(context.node, context.scope))
            yield _class_fact(context, scope, addresses, statements[scope])
    for context in statements[visitor.top]:
        match context.node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("type"), [_, ast.Tuple(parents), _])):
                made_from = tuple(map(visitor.top.address_of, parents))
                yield ClassFact(f"{visitor.top.address}.{name}", Span.of(context.node), made_from, None, {}, {})


def _class_fact(
    definition: StatementContext, scope: NameScope, bases: tuple[str | None, ...], statements: list[StatementContext]
) -> ClassFact:
    node: ast.ClassDef = definition.node
    methods = {item.name: item for item in node.body if isinstance(item, ast.FunctionDef)}
    signatures = {
        name: signature_of(item, True) for name, item in methods.items() if name == "__init__" or item.decorator_list
    }
    if any("dataclass" in text or "attr" in text for text in map(ast.unparse, node.decorator_list)):
        fields = (item.target for item in node.body if isinstance(item, ast.AnnAssign))
        signatures.setdefault("<fields>", Signature(tuple(getattr(target, "id", "") for target in fields), ()))
    texts: dict[str, list[StringValue]] = {}
    for context in statements:
        if name := _text_member(context):
            texts.setdefault(name, []).extend(strings_of(context.node.value, context.scope, context.location))
    is_named_like_error = any(str(name).endswith(_ERROR_OR_MIXIN) for name in (node.name, *bases))
    return ClassFact(
        scope.address,
        Span.of(node),
        bases,
        (ast.get_docstring(node) or "").strip().partition("\n\n")[0] or None,
        signatures,
        texts,
        _shown_members(methods) if is_named_like_error else frozenset(),
        has_code="code" in scope.names or any("code" in item.names for item in signatures.values()),
        is_stub=all(isinstance(item, ast.Expr) and getattr(item.value, "value", None) is ... for item in node.body),
        attributes=_stating_attributes(statements, node.name),
        instance_attributes=_stating_attributes(statements, "__init__"),
        defaults=_stating_defaults(methods["__init__"], definition) if "__init__" in methods else {},
    )


def _stating_attributes(statements: list[StatementContext], scope_name: str) -> dict[str, Argument]:
    """Those that the class's body, or its method of that name, always assigns."""
    found = {}
    for context in statements:
        is_certain = getattr(context.scope.node, "name", "") == scope_name and not context.location.outer
        if is_certain and (pair := assignment(context.node)) and may_state_fact(pair[0]):
            found[pair[0]] = stated_value(pair[1], context)
    return found


def _stating_defaults(constructor: ast.FunctionDef, context: StatementContext) -> dict[str, Argument]:
    return {
        name: stated_value(value, context)
        for name, value in parameter_defaults(constructor).items()
        if value and getattr(value, "value", value) is not None and may_state_fact(name)
    }


@cache
def is_message_member(name: str) -> bool:
    return name in _TEXT_METHODS or bool(MESSAGE_ATTRIBUTE.fullmatch(name))


def _text_member(context: StatementContext) -> str | None:
    """The attribute or method to which this statement may give a text."""
    method = getattr(context.scope.node, "name", "") if context.scope.is_function else None
    match context.node:
        case ast.Return() if method and is_static(context.scope.node):
            return method
        case ast.Return() if method and len(context.scope.node.args.args) == 1:  # type: ignore[attr-defined]
            name = method
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) if not method:
            pass
        case ast.Assign([ast.Attribute(attr=name)]) | ast.AnnAssign(ast.Attribute(attr=name)):
            return name if method in _CONSTRUCTORS and is_message_member(name) else None
        case _:
            return None
    return name if may_be_prose(context.node.value) or is_message_member(name) else None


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
