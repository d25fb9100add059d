"""A program written against the package that c5180e0 made of its shop.yaml, which uses `acme_errors`."""

import contextlib
import io

import acme_errors as acme
import shop_errors as errors
from caller import main
from shop.stock import RecalledError, StockError


def from_provider(**attributes):
    return type("Foreign", (Exception,), attributes)("text")


def samples():
    denied = acme.DeniedError("shell", token="hunter2", user="ada")
    return {
        "denied": errors.RefundDeniedError("till", order=7, card="4242", reason="read_only_mode", token="hunter2"),
        "checkout": errors.CheckoutError("The till 3 is closed", step="pay", why="user_said_no"),
        "nested": errors.CheckoutError(step="pay", after=denied),
        "used": denied,
        "own rule": errors.classify_exception(from_provider(code="card_declined")),
        "used rule": errors.classify_exception(from_provider(status_code=429)),
        "fallback": errors.classify_exception(KeyError()),
    }


def handwritten():
    return {
        "message with a hint": StockError("Only 2 of tea are left"),
        "message": StockError("No shelf has tea"),
        "former message": StockError("Sold out: tea"),
        "second entry": StockError("The shelf B is being counted"),
        "code in the text": StockError("SHOP-201: wait"),
        "unknown message": StockError("other"),
        "child": RecalledError("Tea was recalled — don't sell it"),
        "parent's message": RecalledError("Only 2 of tea are left"),
        "builtin": ValueError("The count must be positive, not 0"),
        "another's builtin": ValueError("other"),
    }


def at_the_terminal(error):
    def fail():
        raise error

    with contextlib.redirect_stderr(io.StringIO()) as printed:
        status = errors.run_cli(fail)
    return [status, printed.getvalue()]


def answers():
    return {
        name: {
            "describe": errors.describe(error),
            "is_retryable": [package.is_retryable(error) for package in (errors, acme)],
            "format_error": [package.format_error(error) for package in (errors, acme)],
            "run_cli": at_the_terminal(error),
        }
        for name, error in (samples() | handwritten()).items()
    } | {"lookup": [errors.lookup(code).__name__ for code in ("SHOP-100", "AC-403")]}


if __name__ == "__main__":
    main(errors, samples, answers)
