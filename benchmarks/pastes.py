"""How the lookup does on real output. The ranking is tuned on one half, so only the other half's figures count."""

import json
from pathlib import Path

from errdex.search.finder import Finder
from errdex.search.index import index_of

PASTES = Path(__file__).with_name("pastes.jsonl")


def rows_of(name):
    rows = map(json.loads, PASTES.read_text(encoding="utf-8").splitlines())
    return [row for row in rows if row["catalog"] == name]


def accuracy(name, catalog):
    rows = [row for row in rows_of(name) if row["half"] == "test"]
    finder = Finder(index_of(catalog))
    for program in dict.fromkeys(row["program"] for row in rows):
        answers = [(row["expected"], finder.find(row["text"])) for row in rows if row["program"] == program]
        known = [(expected, answer) for expected, answer in answers if expected]
        unknown = [answer for expected, answer in answers if not expected]
        wrong = sum(answer.is_sure and not is_right(expected, answer) for expected, answer in answers)
        print(
            f"real output of {program}: {sum(is_right(*pair) for pair in known)} of {len(known)} first, "
            f"{sum(not answer.is_sure for answer in unknown)} of {len(unknown)} with no entry unsure, "
            f"{wrong} of {len(answers)} wrong and sure"
        )


def is_right(expected, answer):
    return bool(answer.results) and answer.results[0].topic.get("code") in expected
