"""Finds what a hand-written message says in the catalog's language, if it was translated where it was raised."""

import functools
from collections.abc import Iterable, Iterator
from typing import Any

from .catalog import _TEXTS
from .entries import _parts
from .matching import _quietly
from .messages import _values_in


def _translated_messages(names: Iterable[str], translations: Any) -> list[Any]:
    """The template of each translation of those entries' messages, and that of its original."""
    sources = (source for name in names for source in _TEXTS.get(name, {}).get("messages", ()))

    def pairs(msgid: str) -> list[Any]:
        texts = {translations.gettext(msgid)}
        if translations.ngettext(msgid, msgid, 2) != msgid:
            # These counts reach every plural form of every language.
            texts |= {translations.ngettext(msgid, msgid, count) for count in (*range(22), 100)}
        return [(_runs_and_labels(text), _runs_and_labels(msgid)) for text in texts - {msgid}]

    msgids = () if translations is None else (msgid for source in sources for msgid in _spellings(source))
    return [pair for msgid in msgids for pair in _quietly(pairs, msgid) or ()]


@functools.cache
def _spellings(source: str) -> set[str]:
    """The catalog does not say whether the program fills a message with `format` or with `%`."""
    import itertools

    pieces = _parts(source)[0]
    named = [name for _, name, _, _ in pieces if name]

    def spelled(values: Iterable[str], escaped: str) -> str:
        slots, doubled = iter(values), {ord(sign): sign * 2 for sign in escaped if named}
        return "".join(text.translate(doubled) + (next(slots) if name else "") for text, name, _, _ in pieces)

    found = {source, spelled(["{}"] * len(named), "{}"), spelled((f"{{{at}}}" for at in range(len(named))), "{}")}
    for kinds in itertools.product("sdr", repeat=len(named)) if len(named) < 4 else ["s" * len(named)]:
        found.add(spelled((f"%{kind}" for kind in kinds), "%"))
        found.add(spelled((f"%({name}){kind}" for name, kind in zip(named, kinds, strict=True)), "%"))
    return found


def _runs_and_labels(template: str) -> tuple[tuple[str, ...], list[Any]]:
    """The words around its values, and the name or else the position of each value."""
    import re

    pieces = re.split(r"%(?:\((\w+)\))?[-.\d]*[sdrif]|\{(\w*)[^{}]*\}", " ".join(template.split()))
    labels = [key or name or str(at) for at, (key, name) in enumerate(zip(pieces[1::3], pieces[2::3], strict=True))]
    return tuple(run.replace("%%", "%") for run in pieces[::3]), labels


def _originals(texts: Iterable[str], messages: list[Any]) -> Iterator[str]:
    """One for each text that ends in a translated message, unless two messages were translated alike."""
    import re

    for text in (" ".join(text.split()) for text in texts):
        found: dict[int, set[str]] = {}
        for (runs, labels), (own_runs, own_labels) in messages:
            start, words = text.find(runs[0]), "".join(runs)
            values = _values_in(text[start:], runs) if start >= 0 and re.search(r"\w", words) else None
            if values is not None:
                filled = dict(zip(labels, values, strict=False))
                if not runs[0] and re.search(r"[\s:\]]", filled.get(labels[0], "")):
                    del filled[labels[0]]  # It may hold a prefix, such as `prog: error: `.
                rest = (filled.get(label, "") + run for label, run in zip(own_labels, own_runs[1:], strict=True))
                found.setdefault(len(words), set()).add("".join([text[:start], own_runs[0], *rest]))
        if found and len(longest := found[max(found)]) == 1:
            yield from longest
