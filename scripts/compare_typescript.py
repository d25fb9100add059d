"""Make every error of a catalog in Python and in TypeScript, and compare the problem bodies.

Run it from the repository's root, as `python -m scripts.compare_typescript CATALOG`, with tsc and esbuild on PATH.
The catalog needs the outputs of `errdex init --full`, and the helper `to_problem`.
"""

import random
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from errdex.targets.json_types import field_schema, sample

from benchmarks.catalogs import prepare
from benchmarks.lookup import VALUES
from tests.node_tools import bundle, python_bodies, tsc, typescript_bodies


def main(path, folder):
    catalog = prepare(folder, path.read_bytes().replace(b"\noutputs:\n", b"\noutputs:\n  typescript: ../errors.ts\n"))
    sys.path.insert(0, str(catalog.output_paths["python"].parent))
    module, chance = catalog.output_paths["typescript"], random.Random(1)

    def value(error, field):
        example = sample(field_schema(catalog, error, field), field.name)
        return chance.choice(VALUES) if example == f"<{field.name}>" else example

    cases = [
        (error.name, {name: value(error, field) for name, field in error.fields.items()})
        for error in catalog.generated.values()
    ]
    ours = python_bodies(import_module(catalog.output_paths["python"].stem), catalog, cases)
    same = sum(python == typescript for python, typescript in zip(ours, typescript_bodies(module, cases), strict=True))
    one, every = (
        len(bundle(module.parent, f'import {{ {name} }} from "./errors"; console.log({name})'))
        for name in (cases[-1][0], "fromProblem")
    )
    complaints = tsc(module)
    print(f"{same} of {len(cases)} bodies are the same. A bundle has {one:,} bytes with one error, {every:,} with all.")
    print(complaints or "tsc accepts the file.")
    return same < len(cases) or bool(complaints)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(sys.argv[1]), Path(scratch)))
