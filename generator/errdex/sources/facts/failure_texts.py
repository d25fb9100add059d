"""Finds the texts that read like a failure, wherever they stand. Many reach a user by a way that cannot be followed."""

import ast
import re
from collections.abc import Iterator

from errdex.sources.facts.error_calls import ADVICE_NAME
from errdex.sources.facts.literals import written_form
from errdex.sources.facts.scopes import StatementContext, last_name
from errdex.sources.facts.visitor import Visitor

_FAILURE = re.compile(
    r"\W*(error|fatal|unknown|invalid|missing|unrecognized|unexpected|duplicate):? "
    r"|(\s*(\S+ ){0,12}?)(failed|unable to|could ?n[o']t|cannot|can't|unsupported|no such|error occurred"
    r"|(does )?not (found|exist|supported|allowed)|is invalid)\b",
    re.IGNORECASE,
)
# What such a call is given is sought, or is for developers.
_SILENT_CALL = re.compile(
    r"debug|trace$|dbg|endswith|compile|match$|search|^sub$|replace|find|split|skip", re.IGNORECASE
)
_DOCUMENTING_KEYWORDS = ("description", "doc", "epilog")


def failure_texts(visitor: Visitor) -> list[tuple[ast.expr, StatementContext]]:
    found = [
        (node, context)
        for node, context, is_handled in visitor.strings
        if not is_handled and " " in (text := written_form(node))
        # What is raised has been read with its class.
        if type(context.node) not in (ast.Raise, ast.Assert) and _FAILURE.match(text)
    ]
    statements = {context.node for _, context in found}
    calls = (call for call, context in visitor.calls if context.node in statements)
    silent = {node for call in calls for part in _silent_parts(call) for node in ast.walk(part)}
    return [(node, context) for node, context in found if node not in silent]


def _silent_parts(call: ast.Call) -> Iterator[ast.expr]:
    if _SILENT_CALL.search(last_name(call.func)):
        yield from call.args
    for keyword in call.keywords:
        if keyword.arg in _DOCUMENTING_KEYWORDS or ADVICE_NAME.search(keyword.arg or ""):
            yield keyword.value
