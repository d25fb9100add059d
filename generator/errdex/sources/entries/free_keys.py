"""Keys for entries that errdex writes."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

from errdex.model import Catalog
from errdex.model.names import INTERNAL_NAMES, SUPPLIED_NAMES, slug, why_not_identifier
from errdex.model.standard_library import STANDARD_TYPES


class FreeKeys:
    """Gives out keys that clash with no name and no page of the catalog, nor with each other."""

    def __init__(self, catalog: Catalog) -> None:
        pages = (page for error in catalog.known.values() for page in (error.slug, *error.redirects))
        names = [*catalog.by_any_name, *catalog.public_names, *catalog.all_retired, *catalog.module_imports, *pages]
        self._taken = set(map(slug, [*names, *SUPPLIED_NAMES, *INTERNAL_NAMES]))

    def for_class(self, path: str) -> str:
        """The class's name, with as many of the names above it as it takes."""
        *above, name = (part for part in path.split(".") if part != "<locals>")
        longer = ("".join(map(_capitalised, [*above[at:], name])) for at in reversed(range(len(above))))
        # A key that is a builtin's name would change what that name means in other entries.
        is_misleading = name in STANDARD_TYPES and above != ["builtins"]
        return self._first_free([*([] if is_misleading else [name]), *longer])

    def for_code(self, code: str) -> str:
        name = _capitalised(code.lower())
        return self._first_free([f"{name}Error" if name[:1].isalpha() else f"Code{name}Error"])

    def for_status(self, phrase: str, beside: str) -> str:
        name = _capitalised(phrase).removesuffix("Error")
        return self._first_free([f"{name}Error", f"{beside.removesuffix('Error')}{name}Error"])

    def claim_page(self, code: str) -> bool:
        """False if a name or another code has the page that this code would have."""
        is_free = slug(code) not in self._taken
        self._taken.add(slug(code))
        return is_free

    def for_calls(self, name: str, project: str) -> str:
        return self._first_free([name, f"{_capitalised(project)}{name}", f"Other{name}"])

    def _first_free(self, choices: list[str]) -> str:
        numbered: Iterator[str] = (f"{choices[-1].lstrip('_')}{number}" for number in count(2))
        usable = (key for keys in (choices, numbered) for key in keys if not why_not_identifier(key))
        key = next(key for key in usable if slug(key) not in self._taken)
        self._taken.add(slug(key))
        return key


def _capitalised(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[\W_]+", unicodedata.normalize("NFKC", name)))
