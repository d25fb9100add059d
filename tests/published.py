"""Sites as GitHub serves a project's pages: under a sub-path, with 404.html for whatever is missing."""

import contextlib
import functools
import shutil

from browser import QuietFiles, serving
from support import ROOT, Project

SUB_PATH = "/agent-errors/"
BOX, STATUS, RESULTS = "#errdex-lookup", "#errdex-status", "#errdex-results li > a"


class ProjectPages(QuietFiles):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "/outside")

    def send_error(self, code, *_):
        with open(f"{self.directory}/404.html", "rb") as file:
            body = file.read()
        self.send_response(code)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextlib.contextmanager
def publishing(folder):
    with serving(functools.partial(ProjectPages, directory=str(folder))) as origin:
        yield origin.rstrip("/") + SUB_PATH


@contextlib.contextmanager
def example_site(folder, builder, features=""):
    project = Project(folder)
    shutil.copy(ROOT / "catalog/errors.yaml", project.write(project.catalog, ""))
    project.generate()
    with publishing(folder / "build/site") as url:
        config = (ROOT / "mkdocs.yml").read_text(encoding="utf-8").replace("https://example.com/agent-errors/", url)
        config = config.replace("features: [", f"features: [{features}")
        project.write("mkdocs.yml", config)
        result = project.python("-m", builder, "build", "--strict")
        assert result.returncode == 0, result.stdout + result.stderr
        yield url
