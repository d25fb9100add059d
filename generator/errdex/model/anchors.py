"""The anchors on the site's pages. Links to them are released, so each keeps its form."""

import unicodedata
from collections import Counter
from collections.abc import Iterator

from errdex.model.catalog import Catalog
from errdex.model.error import Troubleshooting
from errdex.model.names import slug


def reason_anchor(reason_set: str, reason: str) -> str:
    return slug(f"{reason_set}-{reason}")


def category_anchor(name: str) -> str:
    """What MkDocs makes of a heading that is the name alone."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return letters.lower() or place_anchor("category", name)


def place_anchor(kind: str, name: object) -> str:
    """For a module, a component, an exit status or a family. No heading gets an anchor with a full stop."""
    return f"{kind}.{slug(str(name))}"


def all_troubleshooting(catalog: Catalog) -> Iterator[tuple[str, Troubleshooting]]:
    """Every entry, with an anchor of its own and the errors that it belongs to."""
    own = [entry._replace(errors=(error.name,)) for error in catalog.errors.values() for entry in error.troubleshooting]
    seen: Counter[str] = Counter()
    for entry in (*own, *catalog.troubleshooting):
        name = f"symptom-{slug(entry.symptom[:60]).strip('-')}"
        seen[name] += 1
        yield (name if seen[name] == 1 else f"{name}.{seen[name]}"), entry
