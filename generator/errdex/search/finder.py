"""Finds what a pasted text is about. The site's errdex-finder.js has the same steps; one set of cases tests both."""

import re
from typing import NamedTuple

from errdex.model import Catalog
from errdex.search.index import Topic, Wording, topics
from errdex.search.spellings import NAMED, TIER, Spellings
from errdex.search.templates import Fits, template_scores
from errdex.search.words import word_scores

_MOST_RESULTS = 8
_MOST_SEGMENTS = 4
_FRAME = re.compile(r'File "[^"]*", line \d')
_BOUNDARY = re.compile(r"Traceback \(most recent call|During handling of the above|The above exception was")


class Answer(NamedTuple):
    # Best first.
    topics: list[Topic]
    # Whether there were only shared words to go by.
    is_guess: bool


class Finder:
    def __init__(self, catalog: Catalog) -> None:
        self._topics = topics(catalog)
        self._spellings = Spellings(self._topics)

    def find(self, text: str) -> Answer:
        texts = _segments(text)
        fits = [self._identify(segment) for segment in texts]
        scores = [fit.scores for fit in fits]
        is_guess = not any(scores)
        if not any(score >= TIER for segment_scores in scores for score in segment_scores.values()):
            scores.append(word_scores(self._topics, texts[0]))
        ranked = (at for group in scores for at in sorted(group, key=lambda at: (-group[at], at))[:_MOST_RESULTS])
        # The first segment to find a topic says which of its wordings is meant.
        wordings = {at: fit.wordings.get(at) for fit in reversed(fits) for at in fit.scores}
        best = list(dict.fromkeys(ranked))[:_MOST_RESULTS]
        return Answer([_narrowed(self._topics[at], wordings.get(at)) for at in best], is_guess)

    def _identify(self, segment: str) -> Fits:
        text = " ".join(segment.split())
        scores, wordings = template_scores(self._topics, text)
        spellings = self._spellings.scores(segment, text, scores)
        for at, score in spellings.items():
            # An ordinary word that happens to be a name only breaks ties; of two codes, the longer wins.
            if score > 1 or at in scores:
                scores[at] = score + scores.get(at, 0) + (len(self._topics[at]["code"]) / 1000 if score >= TIER else 0)
        # `Base: message` is more exactly the descendant that has that message or code.
        named = {self._topics[at]["name"] for at, score in spellings.items() if score == NAMED}
        for at, total in scores.items():
            if total < NAMED and named.intersection(self._topics[at]["ancestors"]):
                scores[at] = NAMED + min(total, TIER - 2) - 1
        return Fits(scores, wordings)


def _narrowed(topic: Topic, wording: Wording | None) -> Topic:
    if wording is None:
        return topic
    return {**topic, "found": wording, "anchor": wording["anchor"], "fix": wording["fix"] or topic["fix"]}


def _segments(text: str) -> list[str]:
    """The texts between the frames of tracebacks, last first."""
    found: list[list[str]] = [[]]
    margin = -1
    for line in re.split(r"\r\n?|\n", re.sub(r"\x1b\[[\d;]*m", "", text)):
        frame = _FRAME.search(line)
        if frame or _BOUNDARY.search(line):
            found.append([])
            margin = frame.start() if frame else -1
        elif margin < 0 or line[max(0, margin - 2) : margin + 1].strip():
            found[-1].append(line)
            margin = -1
    texts = [segment for lines in found if (segment := "\n".join(lines).strip())]
    return (texts or [text])[::-1][:_MOST_SEGMENTS]
