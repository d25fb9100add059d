"""A project whose docs are written for Sphinx, in reStructuredText."""

THEMES = ["furo", "sphinx_rtd_theme", "alabaster"]
INDEX = "Acme\n====\n\n.. toctree::\n\n   error-reference/index\n\n"
ERRORS = """\
errors:
  AcmeError: {summary: Base.}
  DiskError:
    extends: AcmeError
    code: AC-1
    summary: The "disk" is full -- really.
    hint: Free some space.
    renamed_from: [FullError]
    messages: ["No room for {count} files on {device}"]
  QuotaError: {extends: AcmeError, code: AC-2, summary: The quota is spent., message: The monthly quota is spent}
retired:
  AC-0: {summary: Gone., use: DiskError}
"""


def with_docs(project, errors=ERRORS, *, conf="", text="", settings=""):
    head = f"errdex: 1\nproject: {{name: Acme{settings}}}\noutputs: {{python: ../{project.python_output}}}\n"
    project.write(project.catalog, (head + errors).encode())
    project.write("docs/conf.py", f'project = "Acme"\nextensions = ["errdex.sphinx"]\n{conf}\n'.encode())
    project.write("docs/index.rst", (INDEX + text).encode())
    return project


def sphinx(project, *options, builder="html", **keywords):
    folders = ["-d", project.root / "build/doctrees", project.root / "docs", project.root / "build" / builder]
    return project.python("-m", "sphinx", "--no-color", "-W", "-n", "-b", builder, *options, *folders, **keywords)


def built(project, *options, **keywords):
    result = sphinx(project, *options, **keywords)
    assert (result.returncode, result.stderr) == (0, "")
    return result


def edit(project, old, new):
    text = project.read(project.catalog)
    assert old in text
    project.write(project.catalog, text.replace(old, new).encode())
