import errdex
from errdex.search.finder import Finder
from errdex.search.index import index_of
from lookup_cases import APPLICATION, CASES, MESSAGE_CASES, RANKING_CASES, SEVERAL_ERRORS, UNKNOWN_CODES

FIND = """texts => texts.map(errdexFinder(errdexIndex)).map(({results, isSure, unknownCode}) =>
  [results.map(it => [it.topic.name, it.anchor, it.fix, it.lacksFix, it.isSure]), isSure, unknownCode])"""


def test_the_browser_ranks_an_applications_errors_as_python_does(project, browser):
    project.write(project.catalog, APPLICATION + "outputs: {site: ../site}")
    project.generate()
    texts = [case[0] for case in (*RANKING_CASES, *SEVERAL_ERRORS, *UNKNOWN_CODES, *CASES, *MESSAGE_CASES)]
    page = browser.new_page()
    for script in ("errdex-index.js", "errdex-finder.js"):
        page.add_script_tag(path=project.root / "site/assets" / script)
    answers = page.evaluate(FIND, texts)
    finder = Finder(index_of(errdex.load(project.catalog)))
    for text, answer in zip(texts, answers, strict=True):
        results, is_sure, unknown_code = finder.find(text)
        found = [[item.topic["name"], item.anchor, item.fix, item.lacks_fix, item.is_sure] for item in results]
        assert answer == [found, is_sure, unknown_code], text
