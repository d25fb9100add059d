"""How often the site's lookup puts the right page first, and how fast, in Chromium. The site must be built."""

import random
import re

from errdex.search.finder import Finder
from errdex.search.index import index_of

from benchmarks.pastes import rows_of
from tests.browser import chromium, serving_folder

VALUES = [
    "`sales`.`orders_2024`",
    "/data/warehouse/part-00017.parquet",
    "42",
    '"DECIMAL(10,2)"',
    "customer_id",
    "10.0.3.17:3306",
    "[a, b, c]",
    "2024-03-01 12:00:00",
    "connection refused",
    "s3://bucket/key",
    "'abc'",
    "mysql-bin.000123",
]
CUT = 80
PASTE = """texts => texts.map(text => {
  const box = document.getElementById("errdex-lookup");
  box.value = text;
  const start = performance.now();
  box.dispatchEvent(new Event("input"));
  return [performance.now() - start, document.querySelector("#errdex-results a")?.pathname.split("/").at(-2)];
})"""


def runs_of(error):
    pieces = error.message_or_summary.pieces
    return " ".join("".join(piece if isinstance(piece, str) else "\0" for piece in pieces).split()).split("\0")


def wording(error):
    """Templates that differ only in punctuation count as one."""
    return re.sub(r"[\W_]+", "", "".join(runs_of(error)))


def fits(error, text):
    """Whether some filling of the template starts with the text."""
    first, *others = runs_of(error)
    text = " ".join(text.split())
    return first.startswith(text) or (text.startswith(first) and bool(others))


def accuracy(name, catalog):
    rng = random.Random(1)
    by_slug = {error.slug: error for error in catalog.errors.values()}
    errors = [error for error in catalog.errors.values() if error.code]
    messages = {
        error.slug: "".join(
            piece if isinstance(piece, str) else rng.choice(VALUES) for piece in error.message_or_summary.pieces
        )
        for error in errors
    }
    wordy = [error for error in errors if len("".join(runs_of(error))) >= 12]
    trials = [
        (
            "message alone",
            wordy,
            lambda error: messages[error.slug],
            lambda error, top, _: wording(top) == wording(error),
        ),
        (
            "with its code",
            errors,
            lambda error: f"[{error.code}] {messages[error.slug]}",
            lambda error, top, _: top is error,
        ),
        (
            f"cut at {CUT}",
            [error for error in wordy if len(messages[error.slug]) > CUT],
            lambda error: messages[error.slug][:CUT],
            lambda _, top, text: fits(top, text),
        ),
    ]
    with chromium() as browser, serving_folder(catalog.path.parent.parent / "build" / "site") as url:
        page = browser.new_page()
        page.goto(url, wait_until="networkidle")
        times = []
        for label, chosen, text_of, is_right in trials:
            texts = [*map(text_of, chosen)]
            answers = page.evaluate(PASTE, texts)
            times += [answer[0] for answer in answers]
            right = sum(
                slug in by_slug and is_right(error, by_slug[slug], text)
                for error, text, (_, slug) in zip(chosen, texts, answers, strict=True)
            )
            print(f"lookup in {name}, {label}: {right} of {len(chosen)} first ({right / max(1, len(chosen)):.1%})")
        if real := [row["text"] for row in rows_of(name.removesuffix(".yaml"))]:
            finder = Finder(index_of(catalog))
            in_python = [next((item.page.split("/")[-1] for item in finder.find(text).results), None) for text in real]
            same = sum(ours == slug for ours, (_, slug) in zip(in_python, page.evaluate(PASTE, real), strict=True))
            print(f"lookup in {name}, real output: the same first page as in Python for {same} of {len(real)}")
        log = "".join(f"12:00:{n % 60:02} INFO task {n} wrote {rng.choice(VALUES)}\n" for n in range(2500))
        pastes = {
            "100 kB of log, then a message": log[:100_000] + messages[wordy[-1].slug],
            "100 kB of different messages": "\n".join(rng.choices(list(messages.values()), k=5000))[:100_000],
        }
        print(f"lookup in {name}: median {sorted(times)[len(times) // 2]:.1f} ms, slowest {max(times):.1f} ms")
        for label, text in pastes.items():
            print(
                f"lookup in {name}, {label}: slowest of 5 {max(page.evaluate(PASTE, [text] * 5))[0]:.1f} ms", flush=True
            )
