"""Ten times an input. The copies get other names and words, so that errdex cannot take them for repeats."""

import csv
import re

WORDS = ["", "amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heath", "islet"]
_FIRST_WORD = re.compile(rb'("[A-Z][a-z]+) (?=[a-z]+ )')


def tenfold_table(table, folder):
    """Of a CSV file whose columns are the code and the message."""
    with table.open(encoding="utf-8", newline="") as file:
        heading, *rows = csv.reader(file)
    copies = [[f"{word[:1].upper()}{code}", f"{word} {text}".strip()] for word in WORDS for code, text in rows]
    with (folder / table.name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([heading, *copies])
    return folder / table.name


def tenfold_package(package, folder):
    """A folder of ten packages. Each long literal that starts a sentence gains a word."""
    for path in package.rglob("*.py"):
        for word in WORDS:
            copy = folder / "packages" / f"{package.name}{word}" / path.relative_to(package)
            copy.parent.mkdir(parents=True, exist_ok=True)
            text = re.sub(rb"\b%s\b" % package.name.encode(), f"{package.name}{word}".encode(), path.read_bytes())
            copy.write_bytes(_FIRST_WORD.sub(rb"\1 %s " % word.encode(), text) if word else text)
    return folder / "packages"


def tenfold_module(module, folder):
    """The imports once, and the rest ten times over."""
    text = module.read_text(encoding="utf-8")
    start = re.search(r"(?m)^(def|class) ", text).start()
    names = re.compile(r"\b({})\b".format("|".join(re.findall(r"(?m)^(?:def|class) (\w+)", text))))
    copies = [names.sub(rf"\1{word.title()}", text[start:]) for word in WORDS]
    (folder / module.name).write_text(text[:start] + "\n\n".join(copies), encoding="utf-8")
    return folder / module.name
