"""TypeScript as its users check and run it."""

import json
import shutil
import subprocess

import pytest

TSC_FLAGS = [
    *("--noEmit", "--strict", "--erasableSyntaxOnly", "--noUncheckedIndexedAccess", "--exactOptionalPropertyTypes"),
    *("--noUnusedLocals", "--noUnusedParameters", "--noImplicitOverride", "--verbatimModuleSyntax"),
    *("--target", "es2020", "--module", "preserve"),
    # Checking TypeScript's own declarations takes most of a run.
    "--skipDefaultLibCheck",
]
needs_node = pytest.mark.skipif(
    not all(map(shutil.which, ("node", "tsc", "esbuild", "openapi-typescript"))),
    reason="node, typescript, esbuild or openapi-typescript is not installed",
)


def tsc(*files):
    """What the compiler has against the files."""
    result = subprocess.run(["tsc", *TSC_FLAGS, *files], cwd=files[0].parent, capture_output=True, text=True)
    assert bool(result.returncode) == bool(result.stdout), result.stderr
    return result.stdout


def bundle(folder, source):
    """The source and what it imports from the folder, as one minified script."""
    command = ["esbuild", "--bundle", "--minify", "--loader=ts", "--target=es2020"]
    return subprocess.check_output(command, input=source, cwd=folder, encoding="utf-8")


def in_node(folder, source):
    """What the minified source prints, which must be JSON."""
    return json.loads(subprocess.check_output(["node", "-"], input=bundle(folder, source), encoding="utf-8"))


def typescript_bodies(module, cases):
    """The problem of each error that `cases` makes from a name and fields. It must survive `fromProblem`."""
    source = f"""
        import * as errors from "./{module.stem}";
        const bodies = JSON.parse({json.dumps(json.dumps(cases))}).map(([name, fields]) => {{
          const body = JSON.stringify(new errors[name](fields).toProblem());
          const received = errors.fromProblem(JSON.parse(body));
          if (!(received instanceof errors[name]) || JSON.stringify(received.toProblem()) !== body) throw Error(body);
          return body;
        }});
        console.log(`[${{bodies}}]`);
    """
    return in_node(module.parent, source)


def python_bodies(package, catalog, cases):
    def body(error, fields):
        values = {error.fields[name].attribute: value for name, value in fields.items()}
        return getattr(package, error.name)(**values).to_problem()[2]

    return [body(catalog.known[name], fields) for name, fields in cases]
