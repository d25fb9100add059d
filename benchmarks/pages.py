"""The CPU that Chromium spends on each kind of page, beside the same page without errdex's styles and scripts.

python -m benchmarks.pages build/site
"""

import re
import sys
from pathlib import Path

from benchmarks.speed import row
from tests.browser import chromium, serving_folder

ROUNDS = 5
OUR_ASSETS = re.compile(r"/errdex-[\w-]+\.(css|js)")


def addresses(site):
    """Every page that is no error's, and the largest and the median of those that are."""
    errors = sorted(site.glob("errors/*/index.html"), key=lambda page: page.stat().st_size)
    pages = [site / "index.html", *sorted(site.glob("*/index.html")), errors[-1], errors[len(errors) // 2]]
    return [page.relative_to(site).as_posix().removesuffix("index.html") for page in pages]


def seconds(browser, url, is_bare):
    """The CPU time of the page's main thread, until it is quiet. The theme's search has a thread of its own."""
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        page = context.new_page()
        # Both sides pay for the interception.
        page.route(OUR_ASSETS, lambda route: route.fulfill(body="") if is_bare else route.continue_())
        session = context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(url, wait_until="networkidle", timeout=600_000)
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestIdleCallback(done)))")
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def main(site):
    with serving_folder(site) as url, chromium() as browser:
        for address in addresses(site):
            rounds = [[seconds(browser, url + address, is_bare) for is_bare in (False, True)] for _ in range(ROUNDS)]
            row(f"/{address}"[:58], *map(min, zip(*rounds, strict=True)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
