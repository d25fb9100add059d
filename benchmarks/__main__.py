import argparse
import os
import platform
import tempfile
from importlib.util import find_spec
from pathlib import Path

from benchmarks import hosts, lookup, minimal, pastes, serving, speed
from benchmarks.catalogs import ROOT, prepare, synthetic
from tests.browser import CHROMIUM

MEASURES = ["check", "minimal", "scaling", "raise", "import", "site", "serve", "hosts", "scan", "parts", "pastes"]

# Real packages that the tests install.
SCANNED = ["django", "mypy", "openai"]


def main():
    parser = argparse.ArgumentParser(description="Measure errdex against baselines in the same run.")
    parser.add_argument("catalogs", nargs="*", type=Path, help="catalogs to measure beside the synthetic ones")
    parser.add_argument("--packages", nargs="+", type=Path, help=f"to scan, in place of {', '.join(SCANNED)}")
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=MEASURES)
    options = parser.parse_args()
    # Both sides run from bytecode, as installed code does.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"Python {platform.python_version()} on {platform.machine()}")
    with tempfile.TemporaryDirectory() as scratch:
        sizes = [30, 2000, 20_000] if "scaling" in options.only else [30, 2000]
        contents = {f"{size:,} synthetic errors": synthetic(size).encode() for size in sizes}
        contents |= {path.name: path.read_bytes() for path in options.catalogs}
        catalogs = {
            name: prepare(Path(scratch, str(at)), content) for at, (name, content) in enumerate(contents.items())
        }
        if "scaling" in options.only:
            large = catalogs.pop("20,000 synthetic errors")
            speed.scaling(catalogs["2,000 synthetic errors"], large)
            speed.adding("20,000 errors, with all four outputs", large)
            speed.adding("20,000 errors, as a module", minimal.prepare(Path(scratch, "adding"), synthetic(20_000)))
        if "check" in options.only:
            speed.check_against_imports("the example", ROOT)
        if "minimal" in options.only:
            minimal.importing(Path(scratch, "module"))
            minimal.importing_helpers(Path(scratch, "helpers"))
            minimal.checking_starter(Path(scratch, "starter"))
            for at, path in enumerate(options.catalogs):
                minimal.checking(Path(scratch, f"module-{at}"), path)
        for at, path in enumerate(options.catalogs if "hosts" in options.only else ()):
            hosts.making_pages(Path(scratch, f"hosts-{at}"), path)
        installed = (Path(find_spec(name).submodule_search_locations[0]) for name in SCANNED)
        for package in (options.packages or installed) if "scan" in options.only else ():
            speed.scanning(Path(scratch, package.name), package)
            speed.scanning_beside_babel(Path(scratch, f"{package.name}-babel"), package)
        if "raise" in options.only:
            speed.raising(Path(scratch, "raising"))
        for name, catalog in catalogs.items():
            if "check" in options.only:
                speed.check_against_reading(name, catalog)
            if "parts" in options.only and name in [path.name for path in options.catalogs]:
                speed.check_in_parts(name, catalog)
            if "pastes" in options.only:
                pastes.accuracy(name.removesuffix(".yaml"), catalog)
            if "import" in options.only:
                speed.importing(name, catalog)
            if "site" in options.only:
                speed.building(name, catalog)
            if "site" in options.only and CHROMIUM:
                lookup.accuracy(name, catalog)
            if "serve" in options.only and CHROMIUM:
                serving.saved_edit(name, catalog)


if __name__ == "__main__":
    main()
