"""The calls of one file that may turn a text into an error. Which of them do, only all files together tell."""

import ast
import re
import sys
from collections.abc import Iterator
from typing import Any

from errdex.sources.facts.assignments import assigned_before
from errdex.sources.facts.code_and_status_names import may_state_fact
from errdex.sources.facts.error_calls import (
    FOREIGN_ERROR_ENDINGS,
    MESSAGE_ARGUMENTS,
    ArgumentKey,
    ErrorCall,
    error_call,
    is_message_name,
    is_prose,
    rows_named,
)
from errdex.sources.facts.failure_texts import FAILURE_TEXT, failure_texts
from errdex.sources.facts.message_tables import table_texts
from errdex.sources.facts.prints import is_printer, print_row, terminal_stream
from errdex.sources.facts.records import Argument, CallFact, Function, Signature, Span
from errdex.sources.facts.scopes import NameScope, last_name
from errdex.sources.facts.strings import label_of, strings_of
from errdex.sources.facts.text_pieces import literal_text
from errdex.sources.facts.translation_calls import translation_call
from errdex.sources.facts.visitor import StatementContext, Visitor

# A function of so few statements may exist only to pass its text on, whatever it calls that.
_LONGEST_WRAPPER = 3
# Calls that only work on a text, or store it.
_TEXT_CALLS = frozenset(
    {
        *(name for kind in (str, list, dict, set) for name in dir(kind) if not name.startswith("_")),
        *("str", "len", "isinstance", "getattr", "hasattr", "setattr", "super"),
        *("compile", "match", "search", "sub", "findall", "finditer", "add_argument", "add_option"),
    }
)
_WORD = re.compile(r"(?<![%\w])[^\W\d_]{2,}")


def call_facts(visitor: Visitor, message_tables: tuple[str, ...]) -> Iterator[CallFact]:
    raised = {node: context for context in visitor.raises for node in _raised_by(context)}
    for node, context in raised.items():
        if not (isinstance(node, ast.Call) and (node.args or node.keywords)):
            callee = node.func if isinstance(node, ast.Call) else node
            if address := context.scope.address_of(callee):
                yield CallFact(address, _written_name(callee), Span.of(node), {}, is_raised=True)
    for call, context in visitor.calls:
        name, row = last_name(call.func), None
        if rows_named(name):
            first, holder = label_of(call.args[0]) if call.args else "", last_name(getattr(call.func, "value", None))
            row = error_call(name, context.scope.address_of(call.func), first, holder)
        elif is_printer(name) and call.args and (stream := terminal_stream(call, _written_name(call.func))):
            yield from _printed(call, stream, context)
        if row or call in raised or name.endswith(FOREIGN_ERROR_ENDINGS):
            yield _fact(call, context, call in raised, row, is_likely=True)
        elif name not in _TEXT_CALLS and not translation_call(name) and _may_be_given_message(call, name, context):
            yield _fact(call, context, False, None, is_likely=name in ("__init__", "cls"))
    for table, text, context in table_texts(visitor, message_tables):
        if may_be_prose(text) or last_name(text).isupper():
            yield _stored(text, context, ErrorCall("", message=(0,), counts_as=table, is_weak=True))
    for text, context in failure_texts(visitor):
        yield _stored(text, context, FAILURE_TEXT)


def _stored(text: ast.expr, context: StatementContext, row: ErrorCall) -> CallFact:
    """Whoever picks the text up fills it, by position or by name."""
    arguments: dict[ArgumentKey, Argument] = {1: _NO_TEXT, "**": _NO_TEXT}
    arguments[0] = _argument(text, context, None, is_likely=True)
    return CallFact(None, row.counts_as, Span.of(text), arguments, False, row)


def _printed(call: ast.Call, stream: str, context: StatementContext) -> Iterator[CallFact]:
    text = call.args[0]
    # Unlike its relatives, `print` shows all of its arguments.
    for more in call.args[1:] if last_name(call.func) == "print" else ():
        text = ast.copy_location(ast.BinOp(ast.BinOp(text, ast.Add(), ast.Constant(" ")), ast.Add(), more), call)
    function = _enclosing_function(context.scope)
    argument = _argument(text, context, function, is_likely=True)
    written = literal_text(argument.strings[0].pieces) if argument.strings else ""
    if row := print_row(stream, written, context.location):
        yield CallFact(None, row.counts_as, Span.of(call), {0: argument}, False, row, function)


def signature_of(function: ast.FunctionDef, is_method: bool) -> Signature:
    given = function.args
    has_self = is_method and not is_static(function)
    positional = [*given.posonlyargs, *given.args, *filter(None, [given.vararg])][has_self:]
    return Signature(tuple(item.arg for item in positional), tuple(item.arg for item in given.kwonlyargs))


def is_static(function: Any) -> bool:
    return "staticmethod" in map(last_name, function.decorator_list)


def stated_value(node: ast.expr, context: StatementContext) -> Argument:
    """What is assigned to an attribute, or is a parameter's default."""
    return _argument(node, context, _enclosing_function(context.scope), is_likely=True)


def may_be_prose(node: Any) -> bool:
    """A quick look, to spare most expressions their evaluation."""
    kind = type(node)
    if kind is ast.Constant:
        return type(node.value) is str and is_prose(node.value)
    if kind is ast.Name:
        return is_message_name(node.id)
    if kind is ast.JoinedStr:
        return any(type(part) is ast.Constant and " " in str(part.value) for part in node.values)
    if kind is ast.BinOp:
        return may_be_prose(node.right) or may_be_prose(_leftmost(node))
    if kind is ast.IfExp:
        return may_be_prose(node.body) or may_be_prose(node.orelse)
    if kind is ast.Call:
        name = last_name(node.func)
        texts = node.args if len(node.args) == 1 or translation_call(name) else ()
        return name == "format" or may_be_prose(getattr(node.func, "value", None)) or any(map(may_be_prose, texts))
    return False


def _leftmost(node: ast.expr) -> ast.expr:
    while isinstance(node, ast.BinOp):
        node = node.left
    return node


def _raised_by(context: StatementContext) -> Iterator[ast.expr]:
    raised, scope = _unwrapped(context.node.exc), context.scope
    made = [raised]
    if isinstance(raised, ast.Name) and scope.is_function and scope.names.get(raised.id, "") is None:
        # The variable of an `except` clause has no assignment, and raising it again says nothing new.
        made = [value for value, _ in assigned_before(raised.id, context.location)[0]]
    return map(_unwrapped, made)


def _unwrapped(node: ast.expr) -> ast.expr:
    """Less the calls that only hand an exception back."""
    match node:
        case ast.Call(ast.Attribute(error, "with_traceback")):
            return _unwrapped(error)
        case ast.Call(ast.Name("cast") | ast.Attribute(_, "cast"), [_, error]):
            return _unwrapped(error)
    return node


def _may_be_given_message(call: ast.Call, name: str, context: StatementContext) -> bool:
    for value in call.args:
        if may_be_prose(value):
            return True
    for keyword in call.keywords:
        if keyword.arg != "help" and may_be_prose(keyword.value):
            return True
        if name == "__init__" and may_state_fact(keyword.arg or ""):
            return True
    if getattr(context.node, "value", None) is not call or type(context.node) not in (ast.Expr, ast.Return):
        return False
    # A call that is a whole statement is how an error is shown, so less is asked of it.
    scope = context.scope
    is_wrapper = name == "__init__" or (scope.is_function and len(getattr(scope.node, "body", ())) <= _LONGEST_WRAPPER)
    for value in call.args:
        value = value.value if type(value) is ast.Starred else value
        if last_name(value).isupper() or (type(value) is ast.Constant and type(value.value) is str):
            return True
        if is_wrapper and type(value) is ast.Name and value.id != "self":
            return True
    return False


def _fact(
    call: ast.Call, context: StatementContext, is_raised: bool, row: ErrorCall | None, is_likely: bool
) -> CallFact:
    scope, name, positional = context.scope, _written_name(call.func), call.args
    if name.endswith(".__init__") and name != "super.__init__":
        positional = positional[1:]
    function = _enclosing_function(scope)
    values: list[tuple[ArgumentKey, ast.expr]] = [*enumerate(positional)]
    values += [(keyword.arg or "**", keyword.value) for keyword in call.keywords]
    arguments = {key: _argument(value, context, function, is_likely) for key, value in values}
    address = scope.address_of(call.func) or scope.member_address(call.func)
    return CallFact(address, name, Span.of(call), arguments, is_raised, row, function)


def _enclosing_function(scope: NameScope) -> Function | None:
    if scope.function is None and isinstance(scope.node, ast.FunctionDef | ast.AsyncFunctionDef):
        is_method = bool(scope.parent and isinstance(scope.parent.node, ast.ClassDef))
        signature = signature_of(scope.node, is_method)  # type: ignore[arg-type]
        scope.function = Function(scope.address.removesuffix(".<locals>"), signature)
    return scope.function


def _written_name(node: ast.expr) -> str:
    """Less brackets: `getLogger(name).error` is `getLogger.error`."""
    names = []
    while isinstance(node, ast.Attribute | ast.Call | ast.Subscript):
        names += [node.attr] if isinstance(node, ast.Attribute) else []
        node = node.func if isinstance(node, ast.Call) else node.value
    names += [node.id] if isinstance(node, ast.Name) else []
    return sys.intern(".".join(reversed(names)))


def _argument(node: ast.expr, context: StatementContext, function: Function | None, is_likely: bool) -> Argument:
    """Most calls are not likely to be errors, and their plain values are not worth following."""
    scope, label = context.scope, label_of(node)
    if type(node) is ast.Constant and type(node.value) is not str:
        return _NO_TEXT._replace(number=node.value) if type(node.value) is int else _NO_TEXT
    is_followed = is_likely or type(node) is ast.Constant or label.isupper() or may_be_prose(node)
    values = _texts_in(node) if is_followed else []
    strings = [string for value in values for string in strings_of(value, scope, context.location)]
    passed = _passed_parameter(node, context, function.signature.names) if function else None
    return Argument(tuple(strings), label, scope.address_of(node), passed)


_NO_TEXT = Argument((), "value", None, None, may_be_text=False)


def _texts_in(node: ast.expr) -> list[ast.expr]:
    """A mapping gives its message if it names one, and else each value, as when it has a text for each field."""
    match node:
        case ast.Dict(keys, values):
            named = {getattr(key, "value", None): value for key, value in zip(keys, values, strict=True)}
        case ast.Call(ast.Name("dict"), [], keywords):
            named = {keyword.arg: keyword.value for keyword in keywords}
            values = [*named.values()]
        case ast.List(values):
            named = {}
        case _:
            return [node]
    chosen = [named[key] for key in MESSAGE_ARGUMENTS if key in named][:1]
    texts = [text for value in chosen or values for text in _texts_in(value)]
    return texts if chosen else [*filter(may_be_prose, texts)]


def _passed_parameter(node: ast.expr, context: StatementContext, parameters: tuple[str, ...]) -> str | None:
    """The parameter that is this argument's whole text, or follows a prefix such as "error: "."""
    if type(node) is ast.Name and node.id in parameters:
        return node.id
    if type(node) in (ast.Constant, ast.Attribute, ast.Subscript) or not parameters:
        return None
    is_variable = type(node) is ast.Name and is_message_name(node.id)
    values = [value for value, _ in assigned_before(label_of(node), context.location)[0]] if is_variable else [node]
    for value in values:
        parts = _parts_of(value)
        given = [part.id for part in parts if type(part) is ast.Name and part.id in parameters]
        literal = "".join(str(part.value) for part in parts if type(part) is ast.Constant)
        is_prefix = len(_WORD.findall(literal)) <= 1
        named = next(filter(is_message_name, given), None)
        if named and (is_prefix or ":" in literal or getattr(parts[0], "id", None) == named):
            return named
        if given and is_prefix and (not literal or ":" in literal):
            return given[-1] if literal else given[0]
    return None


def _parts_of(node: ast.expr) -> list[ast.expr]:
    """What a text is put together from, in order."""
    parts, waiting = [], [node]
    while waiting:
        match waiting.pop():
            case ast.JoinedStr(inner) | ast.BoolOp(_, inner) | ast.Tuple(inner):
                waiting += reversed(inner)
            case ast.FormattedValue(value) | ast.Starred(value):
                waiting.append(value)
            case ast.BinOp(first, _, second) | ast.IfExp(_, first, second):
                waiting += [second, first]
            case ast.Call(ast.Attribute(template, "format" | "strip"), inner):
                waiting += [*reversed(inner), template]
            case ast.Call(_, [value, *_]):
                waiting.append(value)
            case part:
                parts.append(part)
    return parts
