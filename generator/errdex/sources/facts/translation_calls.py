"""The table of functions that translate a text, or fill it in once it is translated."""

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


@cache
def translation_call(name: str, address: str | None = None) -> TranslationCall | None:
    """`name` is as it is written. The address tells more, where the function is imported under another name."""
    names = (address, address.rpartition(".")[2], name) if address else (name,)
    return next(filter(None, (TRANSLATION_CALLS.get(_VARIANT.sub("", item)) for item in names)), None)
