"""Tells, by its name, whether a function gives back the text that it is given."""

import re
from functools import cache

DEDENTING = ("dedent", "cleandoc", "dals")
# Functions that give their argument's text, or its translation, and the positions of those arguments.
KNOWN_WRAPPERS = {
    **dict.fromkeys(["_", "__", "N_", "_l", "_LE", "gettext", "ugettext", "gettext_noop"], (0,)),
    **dict.fromkeys(["gettext_lazy", "ugettext_lazy", "lazy_gettext"], (0,)),
    **dict.fromkeys([*DEDENTING, "fill", "indent", "str", "Text", "Markup", "from_markup", "mark_safe"], (0,)),
    **dict.fromkeys(["pgettext", "pgettext_lazy", "dgettext"], (1,)),
    **dict.fromkeys(["ngettext", "ungettext", "ngettext_lazy"], (0, 1)),
    **dict.fromkeys(["npgettext", "dngettext"], (1, 2)),
}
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


@cache
def may_wrap_text(function: str) -> bool:
    """Whether prose that is given to a function of this name is likely to be what comes back."""
    return not _OTHER_USE.search(function)
