"""From an app that raises bare HTTPExceptions to responses with codes, with no change to its routes."""

import json

import errdex
import fastapi  # noqa: F401  (client.py needs it, so these tests are not quick)
import pytest

ROUTES = """
    from fastapi import APIRouter, HTTPException, status

    router = APIRouter()


    class Expired(HTTPException):
        def __init__(self, item):
            super().__init__(status_code=410, detail=f"The offer for {item} has expired")


    @router.get("/items/{item}")
    def read(item: str):
        if item == "locked":
            raise HTTPException(status.HTTP_423_LOCKED, "The item is locked")
        if item == "secret":
            raise HTTPException(401, detail={"message": "Sign in to see it"}, headers={"WWW-Authenticate": "Bearer"})
        if item == "old":
            raise Expired(item)
        raise HTTPException(status_code=404, detail=f"No item is called {item}")
"""
CLIENT = """
    import json

    from fastapi import FastAPI
    from fastapi.testclient import TestClient
    from till.routes import router
    from till_errors.fastapi import install

    app = FastAPI()
    app.include_router(router)
    install(app)
    paths = ["/items/locked", "/items/secret", "/items/old", "/items/pen", "/nowhere"]
    print(json.dumps([TestClient(app).get(path).json() for path in paths]))
"""
BARE_ROUTES = """
    from fastapi import APIRouter, HTTPException

    router = APIRouter()


    @router.get("/items/{item}")
    def read(item: str):
        if item == "locked":
            raise HTTPException(403)
        if item == "secret":
            raise HTTPException(status_code=401, headers={"WWW-Authenticate": "Bearer"})
        if item == "old":
            raise HTTPException(409, item)
        raise HTTPException(LAST)
"""
SAID = {423: "The item is locked", 401: "Sign in to see it", 410: "has expired", 404: "No item is called"}


def serve(project, routes):
    project.write("till/__init__.py", "")
    project.write("till/routes.py", routes)
    project.write("client.py", CLIENT)
    assert project.run("import", "till", "--full", "--codes", "TILL-001").returncode == 0
    outputs = "integrations: [fastapi]\noutputs:\n  python: ../till_errors\n"
    project.write(project.catalog, project.read(project.catalog).replace("outputs:\n", outputs))
    project.generate()
    assert project.run("check").returncode == 0


def assert_each_code_is_sent(project):
    *listed, unknown = json.loads(project.python("client.py").stdout)
    codes = [error.code for error in errdex.load(project.catalog).errors.values() if error.code]
    assert sorted(body["code"] for body in listed) == sorted(codes)
    assert "code" not in unknown


@pytest.mark.parametrize("last", ["404", "403, 'Not yours'", "404, 'No such item'"])
def test_a_response_without_a_text_has_a_code_too(project, last):
    serve(project, BARE_ROUTES.replace("LAST", last))
    assert_each_code_is_sent(project)
    assert "has all that the sources have" in project.run("harvest").stdout


def test_a_new_text_leaves_the_bare_response_its_code(project):
    serve(project, BARE_ROUTES.replace("LAST", "403"))
    project.write("till/routes.py", BARE_ROUTES.replace("LAST", "403, 'Not yours'"))
    assert project.run("harvest", "--codes", "TILL-001").returncode == 0
    assert_each_code_is_sent(project)


def test_each_response_has_the_code_that_its_page_shows(project):
    serve(project, ROUTES)
    assert_each_code_is_sent(project)
    *listed, unknown = json.loads(project.python("client.py").stdout)
    assert unknown == {"title": "Not Found", "status": 404, "detail": "Not Found"}
    assert [body["status"] for body in listed] == list(SAID)
    assert len({body["code"] for body in listed}) == len(SAID)
    for body in listed:
        page = project.read(f"site/errors/{body['code'].lower()}.md")
        assert [status for status, words in SAID.items() if words in page] == [body["status"]]
        assert f'"code": "{body["code"]}"' in page
