"""The lookup in other languages, and their cost in a first `check`: python -m benchmarks.translations FOLDER"""

import contextlib
import io
import re
import sys
import tempfile
from functools import partial
from pathlib import Path

import errdex
from babel.messages import mofile, pofile
from errdex.model.message import wording
from errdex.search.finder import Finder
from errdex.search.index import index_of
from errdex.search.language_packs import index_in_all_languages

from benchmarks.speed import ERRDEX, best, process, row

VALUES = ["web-01", "7f3a9c2e", "/srv/data/a.img", "alpha", "42"]


def filled(template):
    def value(found):
        at = sum(map(ord, found[1])) if found[1] else template.count("%", 0, found.end())
        return "%" if found[0] == "%%" else "42" if found[0][-1] in "dif" else VALUES[at % len(VALUES)]

    return re.sub(r"%%|%(?:\((\w+)\))?[-#0+]*\d*(?:\.\d+)?[sdrifx]", value, template)


def translated(path):
    with path.open("rb") as file, contextlib.redirect_stdout(io.StringIO()):
        messages = (pofile.read_po if path.suffix == ".po" else mofile.read_mo)(file)
    usable = (item for item in messages if item.id and item.string and not (item.fuzzy or item.pluralizable))
    return [(item.id, item.string) for item in usable if len(item.id) < 1000]


def place(answer):
    return [(result.topic["name"], result.anchor) for result in answer.results[:1]]


def words(text):
    return re.findall(r"\w+", wording(text).lower())


def lookup(catalog):
    english, every = Finder(index_of(catalog)), Finder(index_in_all_languages(catalog))
    for name in ("de", "fr", "ja"):
        found, itself = [], []
        for msgid, text in (pair for path in catalog.translation_files.get(name, ()) for pair in translated(path)):
            if (answer := english.find(filled(msgid))).is_sure and answer.results[0].message:
                found.append(place(every.find(filled(text))) == place(answer))
                itself += found[-1:] if words(msgid) == words(answer.results[0].message) else []
        print(f"{name}: {sum(itself)} of {len(itself)} messages, {sum(found)} of {len(found)} texts that hold one")


def imported(source, folder, *, is_translated):
    process(folder, [*ERRDEX, "import", "--full", str(source)])
    path = folder / "catalog/errors.yaml"
    if not is_translated:
        path.write_text(re.sub(r"translations:\n(  - .*\n)+", "", path.read_text("utf-8")), "utf-8")
    errdex.generate(path)
    return folder


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        source = Path(sys.argv[1]).resolve()
        folders = [imported(source, Path(folder), is_translated=folder is one) for folder in (one, other)]
        ours, baseline = best(5, *(partial(process, folder, [*ERRDEX, "check"]) for folder in folders))
        row("A first check with translations, and without", ours[0], baseline[0])
        lookup(errdex.load(folders[0] / "catalog/errors.yaml"))
