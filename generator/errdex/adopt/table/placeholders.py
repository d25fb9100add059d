"""Reads the placeholders that other projects' messages have. What could as well be text stays text."""

import re
from collections.abc import Callable, Container
from itertools import count

from errdex.model.template import Placeholder, Template

_PLACEHOLDER = re.compile(
    r"""
    # The second and third are formats of dates.
    (?P<text> %% | %[mb][-/.]?%d | %d[-/.]?%[mb] )
    | (?P<dollars>\$*) (?<!\{) \{ (?P<braced>[A-Za-z]\w*|\d+|(?=[!:])) (?:!(?P<conversion>[rsa]))?
        (?::(?P<spec> (?=[^}]) (?![1-9]\d*\}) [<>^]? \+? \#? \d{0,2} ,? (?:\.\d\d?)? [dxXeEfgG%]? ))? \}
    | (?<![${]) \{\{ \ ? \.? (?P<doubled>[A-Za-z]\w*(?:\.\w+)*|\d+) \ ? \}\}
    # Not HTML: a line break, or a tag that is closed.
    | <(?!(?i:br)>) (?P<angled>[A-Za-z]\w*)> (?!(?s:.{0,500}?)</(?P=angled)>)
    | (?<!\w) <(?!not?\ ) (?P<phrase>[A-Za-z]\w+ (?:[ -][A-Za-z]\w*){1,2}) >
    # Not 5%off, nor the %2f of an address. After a plain %s or %d, or a precision, a unit may follow.
    | (?: (?=%[sd(.]|%\d\$) | (?<![\d%]) (?!%\d+[efg]) (?=%[-+\#.\d]*l{0,2}[a-zA-Z]\b|%[-+\d]+\.) )
        % (?:\((?P<keyed>[A-Za-z]\w*)\) | (?P<position>[1-9])\$)?
        (?P<flags>[-+\#0]*) (?P<width>\d{0,2}) (?P<precision>\.\d\d?)? l{0,2} (?P<letter>[srvdiuxXefg])
    """,
    re.ASCII | re.VERBOSE,
)
_MONEY = re.compile(r"(amount|price|cost|total|balance|fee|budget|charge|refund|dollar|usd)s?$|^\d*$", re.IGNORECASE)


def message_template(message: str) -> Template:
    """`{0}` becomes the field `arg0`, and each `%s` takes the next such name that is free."""
    named = {_field_name(match) for match in _PLACEHOLDER.finditer(message)}
    free_names = (name for number in count() if (name := f"arg{number}") not in named)
    return _template(message, lambda name: name or next(free_names))


def hint_template(hint: str, fields: Container[str]) -> Template:
    """A hint often shows what to type, so only the message's fields are placeholders in it."""
    return _template(hint, lambda name: name if name in fields else "")


def _template(text: str, field_for: Callable[[str], str]) -> Template:
    matches = list(_PLACEHOLDER.finditer(text))
    # Beside {name}, doubled braces are how the sign itself is written, as %% is beside %s.
    if any(match["braced"] is not None for match in matches):
        matches = [match for match in matches if not match["doubled"]]
    fields = {match: name for match in matches if not match["text"] and (name := field_for(_field_name(match)))}
    is_printf = any(match["letter"] for match in fields)
    pieces: list[str | Placeholder] = []
    end = 0
    for match in matches:
        pieces.append(text[end : match.start()])
        if match in fields:
            pieces += [_currency_sign(match), _placeholder(fields[match], match)]
        else:
            pieces.append("%" if is_printf and match[0] == "%%" else match[0])
        end = match.end()
    return Template.of([*pieces, text[end:]])


def _field_name(match: re.Match[str]) -> str:
    if match["phrase"]:
        return re.sub("[ -]", "_", match["phrase"].lower())
    if match["position"]:
        return f"arg{int(match['position']) - 1}"
    label = match["braced"] or match["angled"] or match["keyed"] or (match["doubled"] or "").replace(".", "_")
    return f"arg{label}" if label.isdigit() else label


def _currency_sign(match: re.Match[str]) -> str:
    """The `$` of `${path}` is part of the placeholder. That of `${amount}`, `${0}` or `${n:.2f}` is text."""
    dollars = match["dollars"] or ""
    return dollars if dollars == "$" and (match["spec"] or _MONEY.search(match["braced"])) else dollars[1:]


def _placeholder(name: str, match: re.Match[str]) -> Placeholder:
    letter, flags, width, precision = (match[group] or "" for group in ("letter", "flags", "width", "precision"))
    if not letter:
        return Placeholder(name, match["conversion"], match["spec"] or "")
    align = "<" if width and "-" in flags else ""
    if letter in "srv":
        return Placeholder(name, "r" if letter == "r" else None, (width and (align or ">") + width) + precision)
    if letter in "diuxX" and precision:
        # For a whole number, it is the least number of digits.
        flags, width, precision, align = f"{flags}0", precision[1:], "", ""
    signs = "".join(flag for flag in ("+#" if align else "+#0") if flag in flags)
    return Placeholder(name, None, align + signs + width + precision + ("d" if letter in "iu" else letter))
