/* The paste, cut into its errors. The last comes first: it is the one that was raised, or the root cause. */

function segmentsOf(text) {
  const { MOST_SEGMENTS } = thresholds;
  /* A closing count of errors says less than any of them, so it comes after them all. */
  const tallies = [];
  const found = [tallies, []];
  let margin = -1;
  for (const line of withoutWarnings(linesOf(text))) {
    const frame = line.search(patterns.PYTHON_FRAME);
    const isSourceLine = margin >= 0 && !line.slice(Math.max(0, margin - 2), margin + 1).trim();
    if (frame >= 0) {
      found.push([]);
      margin = frame;
    } else if (matches(line, patterns.BOUNDARY)) {
      const [before, ...rest] = line.split(patterns.BOUNDARY);
      found.at(-1).push(before);
      found.push(...rest.map((after) => [after]));
      margin = -1;
    } else if (!isSourceLine && !matches(line, patterns.JVM_FRAME)) {
      (matches(line, patterns.TALLY) ? tallies : found.at(-1)).push(line);
      margin = -1;
    }
  }
  const texts = found
    .map((lines) => lines.join("\n").trim())
    .filter(Boolean)
    .reverse();
  if (!texts.length) texts.push(text);
  const kept = [...texts.slice(0, MOST_SEGMENTS - 1), ...texts.slice(MOST_SEGMENTS - 1).slice(-1)];
  return kept.map((segment) => segment.replace(patterns.LABEL_OF_LONE_CODE, ""));
}

function linesOf(text) {
  /* A JSON log, or a `repr`, holds a whole traceback on one line. */
  const unescaped = (line) =>
    matches(line, patterns.ESCAPED_LINE) ? line.replace(patterns.ESCAPES, (found) => JSON.parse(`"${found}"`)) : line;
  return text
    .split(patterns.LINE_BREAK)
    .flatMap((raw) => unescaped(raw).split(patterns.LINE_BREAK))
    .filter((line) => !matches(line, patterns.RICH_SOURCE_LINE))
    .map((line) => line.replace(patterns.DECORATION, ""));
}

/* The warnings before an error are not what went wrong. */
function withoutWarnings(lines) {
  const lastError = lines.findLastIndex((line) => matches(line, patterns.ERROR_LINE));
  return lines.filter((line, at) => at >= lastError || !matches(line, patterns.WARNING_LINE));
}
