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
    records = [logging.makeLogRecord({"msg": text}) for text in log_lines(package)]
    texts = [record.msg for record in records if log_filter(record) and record.error is None]
    with open(os.devnull, "w", encoding="utf-8") as stream:
        ours, baseline = speed.best(20, timer(stream, texts, log_filter), timer(stream, texts))
    speed.row(f"logging {len(texts)} lines with log_filter / without", ours, baseline, "µs")


def log_lines(package):
    """What the application logs at the levels `debug` and `info`, with a value for each placeholder."""
    for file in sorted(package.rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Call(ast.Attribute(_, "debug" | "info"), [ast.Constant(str(text)), *_]):
                    yield re.sub(r"%(\(\w+\))?[\d.]*[a-z]", "a1b2-c3", text)


def timer(stream, texts, *filters):
    logger, handler = logging.Logger("benchmark"), logging.StreamHandler(stream)
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s %(message)s"))
    for log_filter in filters:
        handler.addFilter(log_filter)
    logger.addHandler(handler)
    return lambda: timeit.timeit(lambda: list(map(logger.warning, texts)), number=1) * 1e6 / len(texts)


if __name__ == "__main__":
    from pathlib import Path
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as scratch:
        filtering(Path(scratch, "logs"), Path(sys.argv[1]).resolve())
