"""Each function starts a project from one input, and gives each feature's label, CPU seconds and peak megabytes."""

import json
import shutil
from collections import Counter
from pathlib import Path

import errdex

from benchmarks import hosts, speed
from benchmarks.lookup import PASTE
from tests.browser import chromium, serving_folder
from tests.ports import free_port

HELPERS = "run_cli, describe, to_dict, to_problem, from_dict, lookup, classify_exception, is_retryable, format_error"
CALLS = Path(__file__).with_name("calls.py")
# It ends when the site is first served.
SERVE = """
import subprocess, sys
with subprocess.Popen([sys.executable, "-m", "errdex", "serve", "-p", sys.argv[1]], stdout=subprocess.PIPE) as server:
    next(line for line in server.stdout if line.startswith(b"Serving on"))
    server.terminate()
"""


def run(folder, label, *arguments, cache=None):
    cost = speed.process(folder, arguments, cache)
    return label, cost.cpu, cost.megabytes


def command(folder, label, *arguments, cache=None):
    return run(folder, label, *speed.ERRDEX, *arguments, cache=cache)


def texts_of(folder):
    """One text of each error or message, with a value for each placeholder."""
    errors = errdex.load(folder).errors.values()
    templates = [[item.template for item in error.messages] or [error.message_or_summary] for error in errors]
    pieces = [template.pieces for listed in templates for template in listed]
    return [" ".join("".join(item if isinstance(item, str) else "x17" for item in text).split()) for text in pieces]


def edit_catalog(folder, old, new):
    path = folder / "catalog/errors.yaml"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")


def calls(folder, kind, *arguments):
    """Those that `calls.py` times inside a process."""
    cost = speed.process(folder, [CALLS, kind, *arguments])
    for label, seconds in json.loads((folder / "calls.json").read_bytes()).items():
        yield label, seconds, cost.megabytes


def of_table(folder, table):
    yield command(folder, "`import TABLE --full`", "import", table, "--full")
    yield command(folder, "`init --full`", "init", "--full")
    yield command(folder, "`schema`", "schema")
    yield command(folder, "`validate`", "validate")
    yield command(folder, "`generate`", "generate")
    yield command(folder, "`check`, first", "check", cache=folder / "cache")
    yield command(folder, "`check`, repeated", "check", cache=folder / "cache")
    shutil.copy(folder / "catalog/errors.yaml", folder / "catalog/earlier.yaml")
    yield command(folder, "`add`", "add", "LatestError")
    yield command(folder, "`diff`", "diff", "--against", "catalog/earlier.yaml")
    texts = texts_of(folder)
    text = max(texts[:50], key=len)
    yield command(folder, "`explain`", "explain", text)
    yield command(folder, "`todo`", "todo")
    log = "".join(f"12:00:01 ERROR {text}\n" + "12:00:02 INFO all is well\n" * 20 for text in texts)
    (folder / "app.log").write_text(log, encoding="utf-8")
    yield command(folder, "`todo --from`, 21 lines for each error", "todo", "--from", "app.log")
    functions = {"load": "", "generate": "", "check": "", "diff": "'catalog/earlier.yaml'", "explain": repr(text)}
    for name, arguments in functions.items():
        yield run(folder, f"`errdex.{name}()`", "-c", f"import errdex; errdex.{name}({arguments})")


def of_generated_code(folder, table):
    command(folder, "", "import", table, "--full")
    outputs = "outputs:\n  typescript: ../errors.ts\n  openapi: ../openapi.json\n"
    sections = f"helpers: [{HELPERS}, to_log, log_filter, pickling]\nintegrations: [fastapi, drf, flask]\n"
    edit_catalog(folder, "outputs:\n", f"fallback: OtherError\n{sections}{outputs}")
    edit_catalog(folder, "\nerrors:\n", "\nerrors:\n  OtherError: {summary: Another., match: [{type: OSError}]}\n")
    edit_catalog(folder, "\nerrors:\n", "\nerrors:\n  TimedError: {summary: T., code: T-1, http_status: 409}\n")
    yield command(folder, "`generate`, with every output, helper and integration", "generate")
    package = errdex.load(folder).output_paths["python"]
    speed.process(folder, ["-m", "compileall", package])
    yield from calls(folder, "generated", package)


def of_site(folder, table):
    command(folder, "", "import", table, "--full")
    command(folder, "", "init", "--full")
    yield command(folder, "`build`", "build")
    yield from _in_browser(folder)
    yield run(folder, "`serve`, until it serves", "-c", SERVE, free_port())


def _in_browser(folder):
    """The CPU time of the page's main thread, and its scripts' heap."""
    texts = texts_of(folder)[-50:]
    with serving_folder(folder / "build/site") as url, chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(0)
        # The theme's own search indexes the site in another thread.
        page.route("**/search/search_index.json", lambda route: route.abort())
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def timed(label, action, count=1):
            before = session.send("Performance.getMetrics")["metrics"]
            action()
            start, end = ({item["name"]: item["value"] for item in metrics} for metrics in (before, metrics_now()))
            # A new page starts its clock again.
            spent = end["TaskDuration"] - start["TaskDuration"] * (end["NavigationStart"] == start["NavigationStart"])
            return label, spent / count, end["JSHeapUsedSize"] / 2**20

        def metrics_now():
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestIdleCallback(done)))")
            return session.send("Performance.getMetrics")["metrics"]

        yield timed("Browser: opening the lookup", lambda: page.goto(url, wait_until="networkidle"))
        yield timed("Browser: the first paste", lambda: page.evaluate(PASTE, texts[:1]))
        yield timed("Browser: a later paste", lambda: page.evaluate(PASTE, texts), len(texts))
        yield timed("Browser: opening all errors", lambda: page.goto(f"{url}errors/", wait_until="networkidle"))
        yield timed("Browser: filtering them", lambda: page.fill(".errdex-filters input[type=search]", "not"))


def of_hosts(folder, table):
    command(folder, "", "import", table)
    for host, (arguments, files) in hosts.HOSTS.items():
        hosts.write_docs(folder / host, folder / "catalog/errors.yaml", files)
        yield run(folder / host, f"A whole {host} build, with errdex's pages", *arguments)


def of_package(folder, package):
    shutil.copytree(package, folder / "src" / package.name)
    yield command(folder, "`import FOLDER`", "import", f"src/{package.name}")
    yield command(folder, "`check` with a scan, first", "check", cache=folder / "cache")
    yield command(folder, "`check` with a scan, repeated", "check", cache=folder / "cache")
    yield command(folder, "`todo` with a scan", "todo")
    for path in (folder / "src").rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b'."', b' today."'))
    yield command(folder, "`harvest`, after many rewordings", "harvest")
    sections = "outputs: {python: ../known.py}\nhelpers: [describe, run_cli, log_filter]"
    edit_catalog(folder, "\nerrors:\n", f"\n{sections}\nerrors:\n")
    command(folder, "", "generate")
    speed.process(folder, ["-m", "compileall", "known.py"])
    unique = [text for text, count in Counter(texts_of(folder)).items() if count == 1]
    yield from calls(folder, "described", folder / "known.py", max(unique[:50], key=len))


def of_module(folder, module):
    (folder / "app").mkdir()
    (folder / "app/__init__.py").touch()
    shutil.copy(module, folder / "app/errors.py")
    yield command(folder, "`import MODULE.py`", "import", "app/errors.py")
