"""How long a saved edit takes to show in Chromium under `errdex serve`, beside a full build."""

import statistics
import subprocess
import sys
import time

from benchmarks.speed import ERRDEX, folder_of, process, row
from tests.browser import chromium
from tests.ports import free_port

EDITS = 3


def saved_edit(name, catalog):
    """Edits a summary, which the listings and the lookup's index hold too, while that error's page is open."""
    folder, original = folder_of(catalog), catalog.path.read_text(encoding="utf-8")
    errors = list(catalog.errors.values())
    error = next(error for error in errors[len(errors) // 2 :] if original.count(f"summary: {error.summary}\n") == 1)
    full_build = process(folder, [*ERRDEX, "build"]).seconds
    command = [sys.executable, *ERRDEX, "serve", "--port", str(free_port())]
    seconds = []
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server, chromium() as browser:
        try:
            site = next(line for line in server.stdout if line.startswith("Serving on")).split()[-1]
            page = browser.new_page()
            page.set_default_timeout(600_000)
            page.goto(f"{site}errors/{error.slug}/")
            for number in range(EDITS):
                # The theme indexes the site after each load, and a person does not save again within that time.
                page.locator(".md-search-result__meta", has_text="Type to start").wait_for(state="attached")
                edited = original.replace(f"summary: {error.summary}\n", f"summary: Edit number {number}.\n")
                start = time.perf_counter()
                catalog.path.write_text(edited, encoding="utf-8")
                page.locator("article", has_text=f"Edit number {number}.").wait_for()
                seconds.append(time.perf_counter() - start)
        finally:
            server.terminate()
            catalog.path.write_text(original, encoding="utf-8")
    process(folder, [*ERRDEX, "generate"])
    spread = f"{min(seconds):.3g} to {max(seconds):.3g} s"
    row(f"a saved edit of {name} in the browser / build", statistics.median(seconds), full_build, note=spread)
