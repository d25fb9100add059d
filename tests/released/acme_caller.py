"""A program written against the package that f417e0c made of tests/fixtures/format-1.yaml."""

import acme_errors as errors
from caller import declared, main


def samples():
    noted = errors.RateLimitError(retry_after=1.5)
    noted.__notes__ = ["a note"]
    foreign = type("Foreign", (Exception,), {"status_code": 429, "code": "insufficient_quota"})("text")
    return {
        "base": errors.AcmeError(),
        "denied": errors.DeniedError("shell", reason="read_only_mode", token="hunter2", user="ada"),
        "own words": errors.DeniedError("shell", "Own {words}", hint="Own hint.", reason="new"),
        "noted": noted,
        "plain": errors.LegacyError("a", 1),
        "given": errors.PairError(1),
        "classified": errors.classify_exception(foreign),
        "fallback": errors.classify_exception(ValueError()),
    }


def answers():
    return {"ForbiddenError": declared(errors.ForbiddenError)}


if __name__ == "__main__":
    main(errors, samples, answers)
