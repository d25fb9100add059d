"""Scratch projects to measure: synthetic catalogs, and any catalog given by path."""

import random
import shutil
from pathlib import Path

import errdex

ROOT = Path(__file__).parent.parent
WORDS = "account backup cache column cursor driver index lease lock packet query replica schema socket table token"


def synthetic(count):
    rng = random.Random(count)
    words = WORDS.split()
    lines = [
        "errdex: 1",
        "project: {name: Synthetic, docs_url: 'https://example.com/'}",
        "outputs: {python: ../out/made_errors, markdown: ../out/reference.md, json: ../out/errors.json, site: ../site}",
        f"categories: {{{', '.join(f'{word}: About a {word}.' for word in words)}}}",
        "errors:",
        "  E0: {summary: Base., format: ['[{code}] ', '{message}']}",
    ]
    for number in range(1, count):
        first, second, *rest = rng.sample(words, 8)
        lines += [
            f"  E{number}:",
            f"    extends: E{0 if number < 20 else rng.randrange(1, 20)}",
            f"    code: SY-{number:05}",
            f"    summary: The {first} of the {second} does not fit the {' or '.join(rest[:2])}.",
            f"    category: {first}",
            f"    message: The {first} {{{first}}} of {second} {{{second}}} lacks a {' and a '.join(rest[:3])}",
            f"    hint: Check the {' and the '.join(rest[3:])}.",
            f"    fields: {{{first}: str, {second}: str}}",
        ]
    return "\n".join(lines) + "\n"


def write_catalog(folder, content):
    path = folder / "catalog" / "errors.yaml"
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    return path


def prepare(folder, content):
    """A generated project. The catalog's outputs must lie inside it, as those of `errdex init --full` do."""
    path = write_catalog(folder, content)
    shutil.copy(ROOT / "mkdocs.yml", folder)
    outputs = map(errdex.load(path).output_paths.get, ("python", "markdown", "json", "site"))
    if not all(output and output.is_relative_to(folder.resolve()) for output in outputs):
        raise SystemExit("The catalog needs all four outputs, none further up than `..`.")
    return errdex.generate(path).catalog
