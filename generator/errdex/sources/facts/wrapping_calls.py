"""Tells, by its name, whether a function gives back the text that it is given."""

import re
from functools import cache

from errdex.sources.facts.translation_calls import translation_call

KNOWN_WRAPPERS = frozenset(
    {"dedent", "cleandoc", "dals", "fill", "indent", "str", "Text", "Markup", "from_markup", "mark_safe"}
)
# The argument of such a function is a key, a query, a command, a prompt or a pattern.
_OTHER_USE = re.compile(
    r"(?:^|_)(?:get(?!_?text)\w*|pop|setdefault|lookup|find\w*|search|match|fetch\w*|load|loads|read\w*|open|config"
    r"|settings?|option|env|query|select|scalar|execute|eval|run|call|output|system|popen|input|prompt|ask|confirm"
    r"|parse|compile|count|index|len|int|float|type|repr|hash|path|join|r?split|r?partition|replace|subn?|[lr]?strip"
    r"|remove\w*|(?:starts|ends)with|str[fp]time|is|has|hasattr|exists)(?:_|$)"
    # An exception has a message of its own.
    r"|(?:error|exception)$(?<!_error)",
    re.IGNORECASE,
)


def gives_its_text(function: str) -> bool:
    return function in KNOWN_WRAPPERS or bool(translation_call(function))


@cache
def may_wrap_text(function: str) -> bool:
    """Whether prose that is given to a function of this name is likely to be what comes back."""
    return not _OTHER_USE.search(function)
