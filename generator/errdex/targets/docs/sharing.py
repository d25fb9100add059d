"""Renders once what the reference and the site both say of an error."""

from collections.abc import Callable
from weakref import WeakValueDictionary

from errdex.model import Catalog, ErrorClass
from errdex.model.whole import whole

# Neither can come from a catalog: YAML refuses a surrogate, typed or escaped.
_HASHES, _ANCHOR_PREFIX = "\ud800", "\ud801"


class SharedParts:
    def __init__(self, own: Catalog) -> None:
        # While this holds the catalog, no other can have its id.
        self._own = own
        self.catalog = whole(own)
        self._texts: dict[str, str] = {}

    def text(self, macro: Callable[..., str], error: ErrorClass, hashes: str, anchor_prefix: str) -> str:
        """Each has two readers, so the second takes it away."""
        text = self._texts.pop(error.name, None)
        if text is None:
            text = self._texts[error.name] = macro(self.catalog, error, _HASHES, _ANCHOR_PREFIX)
        return text.replace(_HASHES, hashes).replace(_ANCHOR_PREFIX, anchor_prefix)


_in_use: WeakValueDictionary[int, SharedParts] = WeakValueDictionary()


def parts_shared_in(catalog: Catalog) -> SharedParts:
    """The same object for both targets, for as long as their outputs live."""
    return _in_use.get(id(catalog)) or _in_use.setdefault(id(catalog), SharedParts(catalog))
