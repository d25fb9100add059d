import pytest


def run(project, body):
    """In a process of its own, which has one thread and may fork."""
    return project.python("-c", f"import os\nfrom errdex.system.parallel import spread\n{body}")


def test_results_keep_their_order(project):
    result = run(project, "print(spread(lambda n: n * n, range(7), is_worth_it=True))")
    assert result.stdout == "[0, 1, 4, 9, 16, 25, 36]\n"


@pytest.mark.parametrize("failing", [0, 1])
def test_an_exception_in_any_share_is_raised(project, failing):
    result = run(project, f"spread(lambda n: 1 / (n - {failing}), range(4), is_worth_it=True)")
    assert result.stderr.endswith("ZeroDivisionError: division by zero\n")


def test_a_worker_that_dies_loses_nothing(project):
    body = "main = os.getpid()\nprint(spread(lambda n: n if os.getpid() == main else os._exit(1), range(4), is_worth_it=True))"
    assert run(project, body).stdout == "[0, 1, 2, 3]\n"
