"""Prints the table of `benchmarks/README.md`."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from benchmarks.features import commands, inputs

# Each group of features, and the kind of input that it starts from.
GROUPS = {
    "commands": (commands.of_table, "tables"),
    "code": (commands.of_generated_code, "tables"),
    "site": (commands.of_site, "tables"),
    "hosts": (commands.of_hosts, "tables"),
    "scan": (commands.of_package, "packages"),
    "module": (commands.of_module, "modules"),
}
TENFOLD = {"tables": inputs.tenfold_table, "packages": inputs.tenfold_package, "modules": inputs.tenfold_module}


def shown(seconds):
    factor, unit = next(scale for scale in [(1, "s"), (1e3, "ms"), (1e6, "µs")] if seconds * scale[0] >= 0.1)
    return f"{seconds * factor:.{2 if seconds * factor < 10 else 3}g} {unit}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for kind in TENFOLD:
        parser.add_argument(f"--{kind}", nargs=2, type=Path, metavar=("SMALL", "LARGE"))
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print("| Feature | Small | Large | Ten times that | Its time | Its memory |", "| --- " * 6 + "|", sep="\n")
    for group, kind in map(GROUPS.get, options.only):
        with TemporaryDirectory() as scratch:
            sources = [path.resolve() for path in getattr(options, kind) or ()]
            sources += [TENFOLD[kind](large, Path(scratch)) for large in sources[1:]]
            projects = [Path(mkdtemp(dir=scratch), "app") for _ in sources]
            for project in projects:
                project.mkdir()
            runs = [list(group(project, source)) for project, source in zip(projects, sources, strict=True)]
            for small, large, tenfold in zip(*runs, strict=True):
                times = " | ".join(shown(seconds) for _, seconds, _ in (small, large, tenfold))
                growth = f"{tenfold[1] / large[1]:.1f}× | {tenfold[2] / large[2]:.1f}×, {tenfold[2]:,.0f} MB"
                print(f"| {small[0]} | {times} | {growth} |", flush=True)


if __name__ == "__main__":
    main()
