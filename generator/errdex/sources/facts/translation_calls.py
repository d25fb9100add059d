"""The functions that give back the text that they are given: translated, filled in or laid out."""

import re
from functools import cache
from typing import NamedTuple

# By what a parameter holds, the keywords that libraries have for it. Any other argument is one of the text's values.
KEYWORDS = {
    "message": ("message", "msgid", "msgid1", "string", "singular", "format_string"),
    "plural": ("plural", "msgid2", "msgid_plural"),
    "count": ("n", "number"),
    "context": ("context",),
    "domain": ("domain",),
}


class TranslationCall(NamedTuple):
    # In order. One that `KEYWORDS` lacks is a value of that name.
    parameters: tuple[str, ...]
    # How its values are filled in, `%` or `{`, where the text is not at hand to tell.
    style: str = "%"


# By name, or by address where one library differs from the rest.
TRANSLATION_CALLS = {
    **dict.fromkeys(["gettext", "_", "__", "N_", "_l", "_LE"], TranslationCall(("message",))),
    "ngettext": TranslationCall(("message", "plural", "count")),
    "pgettext": TranslationCall(("context", "message")),
    "npgettext": TranslationCall(("context", "message", "plural", "count")),
    "dgettext": TranslationCall(("domain", "message")),
    "dngettext": TranslationCall(("domain", "message", "plural", "count")),
    "dpgettext": TranslationCall(("domain", "context", "message")),
    "dnpgettext": TranslationCall(("domain", "context", "message", "plural", "count")),
    "flask_babel.ngettext": TranslationCall(("message", "plural", "num")),
    "flask_babel.npgettext": TranslationCall(("context", "message", "plural", "num")),
    "format_lazy": TranslationCall(("message",), style="{"),
    "format_html": TranslationCall(("message",), style="{"),
}
# `lazy_gettext`, `gettext_noop` and `ugettext` take what `gettext` does, and so on for each row.
_VARIANT = re.compile(r"\blazy_|(?<=gettext)_(lazy|noop)$|[ul](?=[dnp]*gettext)")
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


@cache
def translation_call(name: str, address: str | None = None) -> TranslationCall | None:
    """`name` is as it is written. The address tells more, where the function is imported under another name."""
    names = (address, address.rpartition(".")[2], name) if address else (name,)
    return next(filter(None, (TRANSLATION_CALLS.get(_VARIANT.sub("", item)) for item in names)), None)


def gives_its_text(function: str) -> bool:
    return function in KNOWN_WRAPPERS or bool(translation_call(function))


@cache
def may_wrap_text(function: str) -> bool:
    """Whether prose that is given to a function of this name is likely to be what comes back."""
    return not _OTHER_USE.search(function)
