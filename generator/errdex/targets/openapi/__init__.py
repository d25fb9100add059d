"""The OpenAPI target: a schema and a response for each error, for other documents to refer to."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from errdex.model import Catalog
from errdex.model.banner import banner
from errdex.model.merging import merged
from errdex.model.target import Output, PublicFile, Target
from errdex.targets.problems import component_name, problem_response, problem_schema, sent_errors


class OpenApiTarget(Target):
    key = "openapi"
    public_file = PublicFile("the OpenAPI document", "documents and tools that refer to it")
    describes_problems = True

    def outputs(self, catalog: Catalog) -> Iterator[Output]:
        path = catalog.output_paths[self.key]
        yield Output(path, partial(_document, catalog, path))


def _document(own: Catalog, path: Path) -> str:
    catalog = merged(own)
    errors = {component_name(error): error for error in sent_errors(catalog)}
    document = {
        "x-comment": banner(catalog.path, path),
        "openapi": "3.1.0",
        # OpenAPI insists on a version, and a catalog has none.
        "info": {"title": f"{catalog.project.name} errors", "version": "0"},
        "paths": {},
        "components": {
            "schemas": {name: problem_schema(catalog, error) for name, error in errors.items()},
            "responses": {
                name: problem_response(catalog, error, {"$ref": f"#/components/schemas/{name}"})
                for name, error in errors.items()
            },
        },
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"
