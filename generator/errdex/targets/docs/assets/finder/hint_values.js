/* A hint's placeholders, filled from the pasted text where their values are sure. */

/* Stands before and after a paste, so that a value at either end has a run beside it too. */
const EDGE = "\0";

function filled(hint, { runs, labels }, segment) {
  const lines = segment.split("\n").map((line) => `${line.trim()}\n`);
  const text = EDGE + lines.join("") + EDGE;
  /* In lower case a few letters get longer, which would shift every place. */
  const places = text.toLowerCase().length === text.length ? placesOfRuns(runs, text.toLowerCase()) : [];
  const values = new Map();
  labels.forEach((label, at) => {
    if (!(places[at] >= 0 && places[at + 1] >= 0)) return;
    const value = text.slice(places[at] + runs[at].length, places[at + 1]);
    if (isSureValue(value, runs[at], runs[at + 1])) values.set(label, value);
  });
  return hint.replace(patterns.HINT_LABEL, (typed, label) => values.get(label) ?? typed);
}

/* Where each run stands, or -1 if the template also fits with it elsewhere. Empty if it does not fit. */
function placesOfRuns(runs, text) {
  const places = [];
  let position = 0;
  for (const run of runs) {
    places.push(text.indexOf(run, position));
    if (places.at(-1) < 0) return [];
    position = places.at(-1) + run.length;
  }
  position = text.length;
  for (let number = runs.length - 1; number >= 0; number--) {
    position = text.lastIndexOf(runs[number], position - runs[number].length);
    if (position !== places[number]) places[number] = -1;
  }
  return places;
}

function isSureValue(value, before, after) {
  const isPrintable = !/(?! )[\p{C}\p{Z}]/u.test(value);
  if (!(isPrintable && matches(value, patterns.HINT_VALUE)) || matches(value, patterns.HINT_DOUBT)) return false;
  if (before === EDGE) return matches(value, patterns.HINT_LONE_WORD);
  if (after.endsWith(EDGE)) return !matches(value, patterns.HINT_SUFFIX);
  /* A closing full stop separates nothing, and file names hold one. */
  return after === ".\n" || !value.toLowerCase().includes(after.replace(/\n$/, ""));
}
