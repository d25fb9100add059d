"""Tells the prints that show an error or a warning, by where they write, what they say and what comes next."""

import ast
import re
from functools import cache
from typing import NamedTuple

from errdex.sources.facts.error_calls import compiled
from errdex.sources.facts.literals import arguments_of
from errdex.sources.facts.scopes import StatementContext, last_name


class PrintRule(NamedTuple):
    # A pattern that is sought in its text.
    words: str = ""
    to_standard_error: bool = False
    before_failing_exit: bool = False
    counts_as: str = "print.error"


_FAILURE_WORDS = r"\b(cannot|\w+n't|not|no|fail(ed|s|ure)|unable|invalid|unknown|unsupported|missing|must)\b"
# The first that fits says what a print is.
PRINT_RULES = (
    PrintRule(to_standard_error=True, before_failing_exit=True),
    PrintRule(r"^\W*(\w+: )?warn(ing)?\s*[:!\]>]", counts_as="print.warning"),
    PrintRule(r"^\W*(\w+: )?(error|fatal)(\s*[:!\]>]| (\w+ing|while|when|in)\b)"),
    PrintRule(r"^\W*(failed to|unable to|could ?n[o']t|can ?not|can't|unknown|invalid|missing) "),
    PrintRule(_FAILURE_WORDS, before_failing_exit=True),
    PrintRule(_FAILURE_WORDS, to_standard_error=True),
)

_PRINTER = re.compile(r"(^|_)([cefr]?print|s?echo|write|writeln|line|display|notify)(_|$)")
# `write` and the like also fill files and buffers.
_TERMINAL = re.compile(r"print|echo|display|notify|err|stdout|\b_?(ui|io|console|output|term\w*)\.|self\.line$")
_STANDARD_ERROR = re.compile(r"stderr|(\b|_)(err|error|eprint)(\b|_)")
_BEFORE_LEAVING = re.compile(r"flush|close|\w*(usage|help|clean_?up)")
_EXIT = re.compile(r"_?exit|quit|SystemExit|Exit")
_FAILING_STATUS = re.compile(r"\w*(FAIL|ERR)\w*|EX_(?!OK)\w+")
_MOST_STATEMENTS_TO_EXIT = 8
# The style tags of Rich and of Cleo, which the user never sees.
_STYLE = r"(bold|dim|italic|underline|on|(bright_)?(red|green|yellow|blue|magenta|cyan|white))"
MARKUP = re.compile(
    rf"\[/?{_STYLE}( {_STYLE})*\]|\[/\]|</?(error|warning|info|comment|b|c[12]|(fg|options)=[\w;=,]+)>|</>"
)


@cache
def is_printer(name: str) -> bool:
    return bool(_PRINTER.search(name))


def terminal_stream(call: ast.Call, name: str) -> str | None:
    """The name of what a print writes to, unless that is a file or a buffer. `name` is the call's dotted one."""
    keywords = {keyword.arg: keyword.value for keyword in call.keywords}
    if any(getattr(keywords.get(key), "value", None) is True for key in ("err", "stderr")):
        return "stderr"
    stream = (last_name(keywords["file"]) if "file" in keywords else name).lower()
    return stream if _TERMINAL.search(stream) else None


def print_counts_as(stream: str, text: str, context: StatementContext) -> str | None:
    """`text` has `{}` for each value."""
    is_standard_error, exits = _STANDARD_ERROR.search(stream), _leads_to_failing_exit(context)
    # A tag such as `<error>` is a label too.
    forms = {text, MARKUP.sub("", text)}
    for rule in PRINT_RULES:
        is_placed_so = (is_standard_error or not rule.to_standard_error) and (exits or not rule.before_failing_exit)
        if is_placed_so and any(map(compiled(rule.words, re.IGNORECASE).search, forms)):
            return rule.counts_as
    return None


def _leads_to_failing_exit(context: StatementContext) -> bool:
    """Only more output and tidying up may stand between."""
    following = context.block[context.position + 1 : context.position + 1 + _MOST_STATEMENTS_TO_EXIT]
    for node in following:
        name = last_name(node.value.func) if type(node) is ast.Expr and type(node.value) is ast.Call else ""
        if not (is_printer(name) or _BEFORE_LEAVING.fullmatch(name)):
            return _is_failing_exit(node)
    outer = context.outer if len(following) < _MOST_STATEMENTS_TO_EXIT else None
    return outer is not None and type(outer.node) is ast.If and _leads_to_failing_exit(outer)


def _is_failing_exit(node: ast.stmt) -> bool:
    match node:
        case ast.Raise(ast.Call(error) | error) if last_name(error) == "Abort":
            return True
        case ast.Expr(ast.Call() as call) | ast.Raise(ast.Call() as call) | ast.Return(ast.Call() as call):
            status = next(iter(arguments_of(call).values()), None)
            return bool(_EXIT.fullmatch(last_name(call.func))) and _is_failing_status(status)
    return type(node) is ast.Return and _is_failing_status(node.value)


def _is_failing_status(node: ast.expr | None) -> bool:
    match node:
        case ast.Constant(status) | ast.UnaryOp(ast.USub(), ast.Constant(status)):
            return type(status) is int and status != 0
    return bool(_FAILING_STATUS.fullmatch(last_name(node)))
