"""Tells the prints that show an error or a warning, by where they write, what they say and what comes next."""

import ast
import re
from enum import Flag, auto
from functools import cache

from errdex.sources.facts.error_calls import ErrorCall
from errdex.sources.facts.scopes import BlockLocation, last_name


class Sign(Flag):
    STANDARD_ERROR = auto()
    BEFORE_FAILING_EXIT = auto()
    FAILURE_WORDS = auto()
    OPENS_WITH_FAILURE = auto()
    ERROR_LABEL = auto()
    WARNING_LABEL = auto()


_ERROR = ErrorCall("", message=(0,), counts_as="print.error", is_weak=True)
# The first row whose signs a print all has says what it is.
PRINT_RULES = (
    (Sign.STANDARD_ERROR | Sign.BEFORE_FAILING_EXIT, _ERROR),
    (Sign.WARNING_LABEL, _ERROR._replace(counts_as="print.warning")),
    (Sign.ERROR_LABEL, _ERROR),
    (Sign.OPENS_WITH_FAILURE, _ERROR),
    (Sign.FAILURE_WORDS | Sign.BEFORE_FAILING_EXIT, _ERROR),
    (Sign.FAILURE_WORDS | Sign.STANDARD_ERROR, _ERROR),
)
_TEXT_SIGNS = {
    Sign.ERROR_LABEL: r"^\W*(\w+: )?(error|fatal)(\s*[:!\]>]| (\w+ing|while|when|in)\b)",
    Sign.WARNING_LABEL: r"^\W*(\w+: )?warn(ing)?\s*[:!\]>]",
    Sign.OPENS_WITH_FAILURE: r"^\W*(failed to|unable to|could ?n[o']t|can ?not|can't|unknown|invalid|missing) ",
    Sign.FAILURE_WORDS: r"\b(cannot|\w+n't|not|no|fail(ed|s|ure)|unable|invalid|unknown|unsupported|missing|must)\b",
}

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


def print_row(stream: str, text: str, location: BlockLocation) -> ErrorCall | None:
    """`text` has `{}` for each value."""
    signs = Sign.STANDARD_ERROR if _STANDARD_ERROR.search(stream) else Sign(0)
    if _leads_to_failing_exit(location):
        signs |= Sign.BEFORE_FAILING_EXIT
    for sign, pattern in _TEXT_SIGNS.items():
        # A tag such as `<error>` is a label too.
        if any(re.search(pattern, form, re.IGNORECASE) for form in (text, MARKUP.sub("", text))):
            signs |= sign
    return next((row for wanted, row in PRINT_RULES if wanted in signs), None)


def _leads_to_failing_exit(location: BlockLocation) -> bool:
    """Only more output and tidying up may stand between."""
    block, position, outer = location
    following = block[position + 1 : position + 1 + _MOST_STATEMENTS_TO_EXIT]
    for node in following:
        name = last_name(node.value.func) if type(node) is ast.Expr and type(node.value) is ast.Call else ""
        if not (is_printer(name) or _BEFORE_LEAVING.fullmatch(name)):
            return _is_failing_exit(node)
    is_branch = outer and type(outer.block[outer.position]) is ast.If
    return bool(outer and is_branch and len(following) < _MOST_STATEMENTS_TO_EXIT and _leads_to_failing_exit(outer))


def _is_failing_exit(node: ast.stmt) -> bool:
    match node:
        case ast.Raise(ast.Call(error) | error) if last_name(error) == "Abort":
            return True
        case ast.Expr(ast.Call() as call) | ast.Raise(ast.Call() as call) | ast.Return(ast.Call() as call):
            statuses = [*call.args, *(keyword.value for keyword in call.keywords)]
            return bool(_EXIT.fullmatch(last_name(call.func))) and any(map(_is_failing_status, statuses[:1]))
    return type(node) is ast.Return and _is_failing_status(node.value)


def _is_failing_status(node: ast.expr | None) -> bool:
    match node:
        case ast.Constant(status) | ast.UnaryOp(ast.USub(), ast.Constant(status)):
            return type(status) is int and status != 0
    return bool(_FAILING_STATUS.fullmatch(last_name(node)))
