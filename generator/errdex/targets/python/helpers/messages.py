"""Finds the catalog's message that a text is, in a time that grows only with the text's length."""

import collections
import functools
from collections.abc import Iterator
from typing import Any

from .catalog import _DESCRIPTIONS, WITH
from .translating import _translation

_DECORATION = r"\x1b\[[\d;?]*[a-zA-Z]|[─-╿]"  # A terminal's escape sequences and frames.
_NO_FACTS: dict[str, Any] = {"code": None, "hint": None, "docs_url": None, "retryable": False, "exit_status": 1}


@functools.cache
def _by_word() -> dict[str, list[Any]]:
    """Each message, after its entry, by its rarest word. Many texts start alike, so the first comes last."""
    pairs = [(entry, item) for entry in _DESCRIPTIONS for key in ("messages", "texts") for item in entry.get(key, ())]
    words = [["" if "\0" in word else word for word in "\0".join(item[0]).split()] for _, item in pairs]
    counts, index = collections.Counter(word for own in words for word in own), collections.defaultdict(list)
    for pair, (first, *rest) in zip(pairs, words, strict=True):
        index[min(filter(None, rest), key=lambda word: (counts[word], -len(word)), default=first)].append(pair)
    return index


def _sure_fit(texts: list[str]) -> Any:
    """No class says which entry it is, so a message that two entries have is no sure fit."""
    index = _by_word()
    fits = _fits([pair for word in index.keys() & {"", *texts[-1].split()} for pair in index[word]], texts)
    rivals = [fit for fit in fits[1:] if len("".join(fit[1][0])) == len("".join(fits[0][1][0]))]
    return fits[0] if fits and all(fit[0] is fits[0][0] and fit[1][2] == fits[0][1][2] for fit in rivals) else None


def _fits(pairs: list[Any], texts: list[str]) -> list[Any]:
    """The entry, the message and its values, for each message that fits a whole text. The longest comes first."""
    tried = ((entry, message, _values_in(text, message[0])) for entry, message in pairs for text in texts)
    return sorted((fit for fit in tried if fit[2] is not None), key=lambda fit: -len("".join(fit[1][0])))


def _values_in(text: str, runs: tuple[str, ...]) -> list[str] | None:
    """`runs` are the words around a message's values. None if they do not fit, and empty if they do in two ways."""
    if len(runs) == 1:
        return [] if text == runs[0] else None
    # Around an empty value, two runs share one space.
    text, first, last = f" {text} ", f" {runs[0]}", f"{runs[-1]} "
    values, end = [], len(first.rstrip())
    for run in runs[1:-1]:
        if (start := text.find(run, end)) < 0:
            return None
        values.append(text[end:start].strip())
        end = start + len(run.rstrip())
    if not text.startswith(first) or not text.endswith(last, end):
        return None
    is_clear = all(run and text.count(run) == "\0".join(runs).count(run) for run in runs[1:-1])
    return [*values, text[end : -len(last)].strip()] if is_clear else []


def _with_message(found: dict[str, Any], fit: Any, translations: Any = None) -> dict[str, Any]:
    """An entry's facts, with the hint and the link of the message that fits."""
    import re

    entry, (_, anchor, hint, *labels), values = fit
    if WITH.translations:
        hint = _translation(hint, translations)
        if found is entry:
            found = found | {"hint": _translation(found.get("hint"), translations)}
    filled = {f"{{{label}}}": value for label, value in zip(labels, values, strict=False) if value}
    typed, hint = hint, hint and re.sub(r"\{\w+\}", lambda label: filled.get(label[0], label[0]), hint)
    link = f"{page}#{anchor}" if (page := entry.get("docs_url")) and anchor else page
    return _NO_FACTS | found | {"hint": hint or found.get("hint"), "docs_url": link, "quotes_text": hint != typed}


def _shown_fits(output: str, runs: tuple[str, ...] | None = None) -> Iterator[Any]:
    """The messages that end a line, and start one or follow a prefix such as `prog: error: `. They may be wrapped."""
    import re

    lines = [" ".join(line.split()) for line in re.sub(_DECORATION, "", output).splitlines()]
    if not all(run.strip() in " ".join(lines) for run in runs or ()):
        return
    word = " ".join(runs).split()[0] if runs else ""
    for at in list({line: at for at, line in enumerate(lines) if line and word in line}.values())[-100:]:
        prefixes = re.finditer(r"[]:>|)] ?|^\W+|\s-\s|\b(ERROR|WARNING|CRITICAL|FATAL)( \S+)? ", lines[at][:200])
        texts = [" ".join(filter(None, lines[at : at + count])) for count in range(1, 13)]
        starts = [0, *(prefix.end() for prefix in prefixes)][:12]
        fits = list(filter(None, (_sure_fit([text[start:].strip() for text in texts]) for start in starts)))
        # A value that starts a message cannot be told from the prefix, nor from the lines above.
        loose = [(entry, item, ["", *values[1:]]) for entry, item, values in fits if item[0][1:2] and not item[0][0]]
        yield from [fit for fit in fits if fit[1][0][0]] or loose[:1]
