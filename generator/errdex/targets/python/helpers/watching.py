"""Notices the catalog's messages on standard error, since most programs print their errors themselves."""

import functools
import sys
from typing import Any

from .catalog import _TEXTS, WITH
from .messages import _DECORATION, _by_word, _shown_fits, _with_message
from .originals import _originals, _translated_messages
from .values import _write


class _Watcher:
    """Wraps the `write` of the stream itself, since a logger that was set up on import holds that very object."""

    if WITH.translations:

        def __init__(self, translations: Any) -> None:
            self._translations = translations
            # Only a failure, or much output, makes it worth reading them.
            self._translated = functools.cache(lambda: _translated_messages(_TEXTS, translations))

    def __enter__(self) -> Any:
        self._advice: dict[str, str | None] = {}  # The link of each hint.
        self._pending: list[str] = []
        self._size = 0
        self._attributes = getattr(sys.stderr, "__dict__", {})
        self._write, self._replaced = getattr(sys.stderr, "write", len), self._attributes.get("write")
        self._attributes["write"] = self._note
        return self

    def __exit__(self, kind: object, ending: BaseException | None, trace: object) -> None:
        self._attributes.update(write=self._replaced) if self._replaced else self._attributes.pop("write", None)
        if isinstance(ending, SystemExit) and ending.code not in (None, 0, 130):
            # Python would print the text only after the hints.
            text = "" if isinstance(ending.code, int) else f"{ending.code}\n"
            self._pending.append(text)
            _write(sys.stderr, text + self.hints(""))
            ending.code = 1 if text else ending.code

    def _note(self, text: str) -> object:
        written = self._write(text)
        self._pending.append(text)
        self._size += len(text) + 50  # A piece takes room, however short it is.
        if self._size > 500_000:
            self._size = 0
            self._pending = [self._read("".join(self._pending))]
        return written

    def _read(self, text: str) -> str:
        """Returns the end of the text, where a message may be unfinished."""
        whole = text[: text.rfind("\n") + 1]
        if WITH.translations:
            import re

            translations = self._translations
            messages = [pair for pair in self._translated() if max(pair[0][0], key=len) in whole]
            lines = dict.fromkeys(re.sub(_DECORATION, "", whole).splitlines() if messages else ())
            whole += "".join(f"{line}\n" for line in _originals(lines, messages))
        for entry, (runs, _, hint, *_) in (pair for pairs in _by_word().values() for pair in pairs):
            if (hint or entry.get("hint")) and max(" ".join(runs).split(), key=len) in whole:
                for fit in (fit for fit in _shown_fits(whole, runs) if "warning" not in fit[0]):
                    found = _with_message(fit[0], fit, translations)
                    # The program may have printed the hint too.
                    if isinstance(found["hint"], str) and found["hint"] not in text and len(self._advice) < 20:
                        self._advice.setdefault(found["hint"], found["docs_url"])
        return text[-5_000:]

    def hints(self, reported: str) -> str:
        """Those that `reported` does not have, on lines of their own."""
        import re

        text = "".join(self._pending)
        self._read(f"{text}\n")
        lines = [line for hint, link in self._advice.items() if hint not in reported for line in (hint, link) if line]
        opening = "\n" if lines and re.sub(_DECORATION, "", (text + reported).rpartition("\n")[2]) else ""
        return opening + "".join(f"  → {line}\n" for line in lines)
