"""`todo --from` beside Drain3, on a generated log: python -m benchmarks.reports FOLDER [LINES]"""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import errdex

from benchmarks import speed
from benchmarks.logs import log_calls

DRAIN = """
import sys
from drain3 import TemplateMiner
from drain3.template_miner_config import TemplateMinerConfig
miner = TemplateMiner(config=TemplateMinerConfig())
for line in open(sys.argv[1]):
    miner.add_log_message(line[24:] if line[0].isdigit() else line)
"""
FRAMES = 'Traceback (most recent call last):\n  File "/srv/app/api.py", line 81, in call\n    return handler(request)\n'


def value(chance):
    number = chance.getrandbits(64)
    return chance.choice([f"{number:016x}", f"node-{number % 900}", f"/var/lib/{number % 10**6}/disk", number % 5000])


def messages_of(catalog):
    """Those with twelve literal characters or more."""
    listed = ((error, item) for error in catalog.user_facing for item in error.messages if not item.internal)
    return [(error, item) for error, item in listed if len(item.wording) >= 12]


def write_log(path, package, catalog, lines):
    """One line in fifty starts an error, and a few errors are far more common than the rest."""
    chance, quiet, messages, counts = random.Random(1), list(log_calls(package)), messages_of(catalog), Counter()
    chance.shuffle(messages)
    weights = list(accumulate(1 / rank for rank in range(1, len(messages) + 1)))
    with path.open("w", encoding="utf-8") as log:
        for second in range(lines):
            time = f"2026-03-01 {second // 3600 % 24:02}:{second // 60 % 60:02}:{second % 60:02},{second % 997:03}"
            context = f"{package.name}.service [req-{chance.getrandbits(32):08x}]"
            if second % 50:
                template, values = chance.choice(quiet)
                text = template.replace("%s", "\0").replace("\n", " ")
                for _ in values:
                    text = text.replace("\0", str(value(chance)), 1)
                log.write(f"{time} INFO {context} {text}\n")
                continue
            [(error, message)] = chance.choices(messages, cum_weights=weights)
            counts[error.name, "".join(part.source for part in message.template.parts)] += 1
            text = "".join(piece if isinstance(piece, str) else str(value(chance)) for piece in message.template.pieces)
            if error.defined_as:
                text = f"Request failed\n{FRAMES}{error.class_path.removeprefix('builtins.')}: {text}"
            log.write(f"{time} {'WARNING' if error.is_warning else 'ERROR'} {context} {text}\n")
    return counts


def timed(folder, arguments):
    """Its output, its CPU seconds and its peak megabytes."""
    with subprocess.Popen([sys.executable, *arguments], cwd=folder, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(folder, package, lines):
    speed.process(folder, [*speed.ERRDEX, "import", str(package)])
    counts = write_log(folder / "app.log", package, errdex.load(folder / "catalog/errors.yaml"), lines)
    output, seconds, megabytes = timed(folder, [*speed.ERRDEX, "todo", "--format", "json", "--from", "app.log"])
    found = {(item["name"], item["message"]): item["hits"] for item in json.loads(output) if item["lacks"] == "hint"}
    # One that has a hint is not listed.
    right = [found[key] == count for key, count in counts.items() if key in found]
    print(f"{sum(right)} of {len(right)} messages have the right count")
    speed.row("CPU time / Drain3's", seconds, timed(folder, ["-c", DRAIN, "app.log"])[1], note=f"{megabytes:.0f} MB")
    return counts, found


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        measure(Path(scratch), Path(sys.argv[1]).resolve(), int([*sys.argv, 1_000_000][2]))
