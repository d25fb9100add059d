"""Finds the texts that read like a failure, wherever they stand. Many reach a user by a way that cannot be followed."""

import ast
import re
from collections.abc import Iterator

from errdex.model.names import UNTRACED
from errdex.sources.facts.error_calls import ADVICE_NAME, ErrorCall
from errdex.sources.facts.literals import written_form
from errdex.sources.facts.scopes import last_name
from errdex.sources.facts.visitor import StatementContext, Visitor

FAILURE_TEXT = ErrorCall("", message=(0,), counts_as=UNTRACED, is_weak=True)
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
        if not is_handled and " " in (text := written_form(node)) and _FAILURE.match(text)
    ]
    silent = {node for part in _silent_parts(visitor) for node in ast.walk(part)} if found else set()
    # What is raised has been read with its class.
    return [(node, at) for node, at in found if node not in silent and type(at.node) not in (ast.Raise, ast.Assert)]


def _silent_parts(visitor: Visitor) -> Iterator[ast.expr]:
    for call, _ in visitor.calls:
        if _SILENT_CALL.search(last_name(call.func)):
            yield from call.args
        for keyword in call.keywords:
            if keyword.arg in _DOCUMENTING_KEYWORDS or ADVICE_NAME.search(keyword.arg or ""):
                yield keyword.value
