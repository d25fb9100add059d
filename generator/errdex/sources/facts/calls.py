"""The calls of one file that may turn a text into an error. Which of them do, only all files together tell."""

import ast
import re
import sys
from collections.abc import Iterator
from typing import Any

from errdex.model.names import UNTRACED
from errdex.sources.facts import error_calls
from errdex.sources.facts.code_and_status_names import may_state_fact
from errdex.sources.facts.error_calls import ArgumentKey, ErrorCall, is_message_name, is_prose, lone_text
from errdex.sources.facts.failure_texts import failure_texts
from errdex.sources.facts.literals import arguments_of, items_of
from errdex.sources.facts.message_tables import table_texts
from errdex.sources.facts.prints import is_printer, print_counts_as, terminal_stream
from errdex.sources.facts.records import Argument, CallFact, Function, Signature, Span
from errdex.sources.facts.scopes import NameScope, StatementContext, last_name
from errdex.sources.facts.strings import label_of, strings_of
from errdex.sources.facts.text_pieces import literal_text
from errdex.sources.facts.translation_calls import translation_call
from errdex.sources.facts.variables import values_of
from errdex.sources.facts.visitor import Visitor

# A function of so few statements may exist only to pass its text on, whatever it calls that.
_LONGEST_WRAPPER = 3
# Calls that only work on a text, or store it.
_TEXT_CALLS = frozenset(
    {
        *(name for kind in (str, list, dict, set) for name in dir(kind) if not name.startswith("_")),
        *("str", "len", "isinstance", "getattr", "hasattr", "setattr", "super", "cast", "TypeVar"),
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
        if error_calls.rows_named(name):
            first, holder = label_of(call.args[0]) if call.args else "", last_name(getattr(call.func, "value", None))
            row = error_calls.error_call(name, context.scope.address_of(call.func), first, holder)
        elif is_printer(name) and call.args and (stream := terminal_stream(call, _written_name(call.func))):
            yield from _printed(call, stream, context)
        if row or call in raised or name.endswith(error_calls.FOREIGN_ERROR_ENDINGS):
            yield _fact(call, context.scope, call in raised, row, is_likely=True)
        elif name not in _TEXT_CALLS and not translation_call(name) and _may_be_given_message(call, name, context):
            yield _fact(call, context.scope, False, None, is_likely=name in ("__init__", "cls"))
    for table, text, context in table_texts(visitor, message_tables):
        if may_be_prose(text) or last_name(text).isupper():
            yield _stored(text, context.scope, table)
    for text, context in failure_texts(visitor):
        yield _stored(text, context.scope, UNTRACED)


def _stored(text: ast.expr, scope: NameScope, counts_as: str) -> CallFact:
    """Whoever picks the text up fills it, by position or by name."""
    arguments: dict[ArgumentKey, Argument] = {1: _NO_TEXT, "**": _NO_TEXT, 0: argument_fact(text, scope)}
    return CallFact(None, "", Span.of(text), arguments, False, lone_text(counts_as))


def _printed(call: ast.Call, stream: str, context: StatementContext) -> Iterator[CallFact]:
    text = call.args[0]
    # Unlike its relatives, `print` shows all of its arguments.
    for more in call.args[1:] if last_name(call.func) == "print" else ():
        text = ast.copy_location(ast.BinOp(ast.BinOp(text, ast.Add(), ast.Constant(" ")), ast.Add(), more), call)
    argument = argument_fact(text, context.scope)
    written = literal_text(argument.strings[0].pieces) if argument.strings else ""
    if name := print_counts_as(stream, written, context):
        function = _enclosing_function(context.scope)
        yield CallFact(None, "", Span.of(call), {0: argument}, False, lone_text(name), function)


def signature_of(function: ast.FunctionDef, is_method: bool) -> Signature:
    given = function.args
    has_self = is_method and not is_static(function)
    positional = [item.arg for item in (*given.posonlyargs, *given.args, given.vararg) if item][has_self:]
    return Signature(tuple(positional), (*positional, *[item.arg for item in given.kwonlyargs]))


def is_static(function: Any) -> bool:
    return "staticmethod" in map(last_name, function.decorator_list)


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
        # The variable of an `except` clause has no known value, and raising it again says nothing new.
        made = values_of(raised)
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
        if last_name(value).isupper() or (is_wrapper and type(value) is ast.Name and value.id != "self"):
            return True
    return False


def _fact(call: ast.Call, scope: NameScope, is_raised: bool, row: ErrorCall | None, is_likely: bool) -> CallFact:
    name = _written_name(call.func)
    is_given_self = name.endswith(".__init__") and name != "super.__init__"
    values = arguments_of(ast.Call(call.func, call.args[1:], call.keywords) if is_given_self else call)
    arguments = {key: argument_fact(value, scope, is_likely) for key, value in values.items()}
    address = scope.address_of(call.func) or scope.member_address(call.func)
    return CallFact(address, name, Span.of(call), arguments, is_raised, row, _enclosing_function(scope))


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


def argument_fact(node: ast.expr, scope: NameScope, is_likely: bool = True) -> Argument:
    """Most calls are not likely to be errors, and their plain values are not worth following."""
    if type(node) is ast.Constant and type(node.value) is not str:
        return _NO_TEXT._replace(number=node.value) if type(node.value) is int else _NO_TEXT
    label, function = label_of(node), _enclosing_function(scope)
    is_followed = is_likely or type(node) is ast.Constant or label.isupper() or may_be_prose(node)
    strings = [string for value in _texts_in(node) for string in strings_of(value, scope)] if is_followed else []
    passed = _passed_parameter(node, function.signature.names) if function else None
    return Argument(tuple(strings), label, scope.address_of(node), passed)


_NO_TEXT = Argument((), "value", None, None, may_be_text=False)


def _texts_in(node: ast.expr) -> list[ast.expr]:
    """A mapping gives its message if it names one, and else each value, as when it has a text for each field."""
    if type(node) is ast.Tuple or not (items := items_of(node)):
        return [node]
    named = dict(items)
    if key := next((key for key in error_calls.MESSAGE_ARGUMENTS if key in named), None):
        return _texts_in(named[key])
    return [text for _, value in items for text in _texts_in(value) if may_be_prose(text)]


def _passed_parameter(node: ast.expr, parameters: tuple[str, ...]) -> str | None:
    """The parameter that is this argument's whole text, or follows a prefix such as "error: "."""
    if type(node) is ast.Name and node.id in parameters:
        return node.id
    if type(node) in (ast.Constant, ast.Attribute, ast.Subscript) or not parameters:
        return None
    values = values_of(node) if type(node) is ast.Name and is_message_name(node.id) else [node]
    for value in values:
        parts = _parts_of(value)
        given = [part.id for part in parts if type(part) is ast.Name and part.id in parameters]
        if not given:
            continue
        literal = "".join(str(part.value) for part in parts if type(part) is ast.Constant)
        is_prefix = len(_WORD.findall(literal)) <= 1
        named = next(filter(is_message_name, given), None)
        if named and (is_prefix or ":" in literal or getattr(parts[0], "id", None) == named):
            return named
        if is_prefix and (not literal or ":" in literal):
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
