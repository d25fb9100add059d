"""What `log_filter` adds to a record that fits no message, with a real application's messages and log lines."""

import ast
import logging
import os
import re
import sys
import timeit
from importlib import import_module

from benchmarks import speed


def filtering(folder, package):
    folder.mkdir()
    speed.process(folder, [*speed.ERRDEX, "import", str(package)])
    with (folder / "catalog/errors.yaml").open("a", encoding="utf-8") as catalog:
        catalog.write("outputs: {python: ../known_errors.py}\nhelpers: [log_filter]\n")
    speed.process(folder, [*speed.ERRDEX, "generate"])
    sys.path.insert(0, str(folder))
    log_filter = import_module("known_errors").log_filter
    records = [logging.makeLogRecord({"msg": text, "args": args}) for text, args in log_calls(package)]
    calls = [(record.msg, *record.args) for record in records if log_filter(record) and record.error is None]
    with open(os.devnull, "w", encoding="utf-8") as stream:
        ours, baseline = speed.best(100, timer(stream, calls, log_filter), timer(stream, calls))
    speed.row(f"logging {len(calls)} lines with log_filter / without", ours, baseline, "µs")


def log_calls(package):
    """What the application logs at the levels `debug` and `info`, with a value for each placeholder."""
    for file in sorted(package.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Call(ast.Attribute(_, "debug" | "info"), [ast.Constant(str(text)), *_]):
                    template, count = re.subn(r"%(\(\w+\))?[\d.]*[a-z]", "%s", text)
                    yield template, ("a1b2-c3",) * count


def timer(stream, calls, *filters):
    logger, handler = logging.Logger("benchmark"), logging.StreamHandler(stream)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s %(message)s"))
    for log_filter in filters:
        handler.addFilter(log_filter)
    logger.addHandler(handler)
    return lambda: timeit.timeit(lambda: [logger.warning(*call) for call in calls], number=1) * 1e6 / len(calls)


if __name__ == "__main__":
    from pathlib import Path
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as scratch:
        filtering(Path(scratch, "logs"), Path(sys.argv[1]).resolve())
