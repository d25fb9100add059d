"""Orders what is left to write by how often users meet it."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from errdex.adopt.reports.tally import Tally
from errdex.adopt.reports.unknown_errors import MOST_ADDRESSES, Hits
from errdex.adopt.todo import TodoItem
from errdex.reading import Accepted
from errdex.system.progress import stage

_MOST_UNKNOWN = 100


class Ranking(NamedTuple):
    items: list[TodoItem]
    hits: int
    hits_with_fix: int


@stage("Reading the reports")
def ranked_by_hits(accepted: Accepted, items: list[TodoItem], files: Iterable[Path]) -> Ranking:
    tally = Tally(accepted.catalog)
    for file in files:
        tally.read(file)
    # A hint is for one message, or for an error that came without one. A status or a summary is for them all.
    met: dict[tuple[str, str, str], list[Hits]] = defaultdict(list)
    for found, hits in tally.known.items():
        for lack, anchor in ("hint", found.anchor), ("status", ""), ("summary", ""):
            met[lack, found.error, anchor].append(hits)
    with_fix = sum(hits.count for found, hits in tally.known.items() if found.has_fix)
    # An error may be sure where none of its messages is. Then only a hint for the whole entry helps.
    listed = {item.name for item in items if item.lacks == "hint" and not item.anchor}
    bare = (found.error for found in tally.known if not (found.anchor or found.has_fix))
    unlisted = (name for name in bare if name not in listed and name in accepted.catalog.errors)
    items = [*items, *(TodoItem(name, None, "hint", [], accepted.place_of(("errors", name))) for name in unlisted)]
    ranked = [_with_hits(item, met[item.lacks, item.name, item.anchor]) for item in items]
    for group in tally.unknown.most_common(_MOST_UNKNOWN):
        ranked.append(_with_hits(TodoItem("", " ".join(group.words), "entry", []), [group]))
    return Ranking(sorted(ranked, key=lambda item: -item.hits), tally.total, with_fix)


def _with_hits(item: TodoItem, counts: list[Hits]) -> TodoItem:
    addresses = list(dict.fromkeys(address for hits in counts for address in hits.addresses))
    return item._replace(hits=sum(hits.count for hits in counts), reports=addresses[:MOST_ADDRESSES])
