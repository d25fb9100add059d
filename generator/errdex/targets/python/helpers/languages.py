"""Chooses the translations that a request's `Accept-Language` asks for."""

import os
import types
from typing import Any

from .catalog import _LANGUAGE, _LOCALEDIR

_TAG = r"[a-z]{2,3}(?:-[a-z0-9]{1,8})*"
# These share a script, which matters more than a language.
_NEAREST_TAGS = {"zh-hant": "zh-tw", "zh-hk": "zh-tw", "zh-tw": "zh-hant"}


class _Languages:
    """A request only chooses among the folders that were listed at the start, so it names no path."""

    def __init__(self, localedir: Any, domain: str) -> None:
        import pathlib
        import re

        self._folder, self._domain = localedir or os.path.join(os.path.dirname(__file__), _LOCALEDIR), domain
        names = sorted(file.parts[-3] for file in pathlib.Path(self._folder).glob(f"*/LC_MESSAGES/{domain}.mo"))
        by_tag = {name.lower().replace("_", "-"): name for name in (_LANGUAGE, *names)}
        self._names = {tag: name for tag, name in by_tag.items() if re.fullmatch(_TAG, tag)}
        self._loaded: dict[str, Any] = {}

    def chosen(self, headers: Any) -> Any:
        import re

        header = headers.get("Accept-Language")
        pattern = rf"\s*({_TAG}|\*)\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?"
        items = header.lower().replace("_", "-").split(",") if header and len(header) <= 1000 else []
        weights = {item[1]: float(item[2] or 1) for text in items if (item := re.fullmatch(pattern, text))}
        wanted = sorted((tag for tag in weights if weights[tag]), key=lambda tag: -weights[tag])
        name = next(filter(None, map(self._nearest, wanted)), _LANGUAGE)
        return self._loaded.get(name) or self._loaded.setdefault(name, self._load(name))

    def _nearest(self, tag: str) -> str | None:
        """`de-CH` gets `de` or, failing that, any other German."""
        wider = [tag.rsplit("-", cut)[0] for cut in range(tag.count("-") + 1)]
        tags = [near for item in wider for near in (item, _NEAREST_TAGS.get(item, item))]
        tags += [other for other in self._names if other.startswith(f"{wider[-1]}-")]
        return _LANGUAGE if tag == "*" else next((self._names[item] for item in tags if item in self._names), None)

    def _load(self, name: str) -> Any:
        """Translations that know their language, as Django's do. An answer must state it."""
        import gettext

        try:
            found: Any = gettext.translation(self._domain, self._folder, [name])
        except Exception:
            name, found = _LANGUAGE, gettext.NullTranslations()
        return types.SimpleNamespace(get_language=lambda: name, gettext=found.gettext, ngettext=found.ngettext)
