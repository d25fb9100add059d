/* The paste, cut into its errors. The last comes first: it is the one that was raised, or the root cause. */

function segmentsOf(text) {
  const { MOST_SEGMENTS } = thresholds;
  const [lines, warnings] = apartFromWarnings(linesOf(text));
  const found = [[]];
  let margin = -1;
  for (const line of lines) {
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
      found.at(-1).push(line);
      margin = -1;
    }
  }
  const texts = found
    .map((lines) => lines.join("\n").trim())
    .filter(Boolean)
    .reverse();
  const kept = [...texts.slice(0, MOST_SEGMENTS - 1), ...texts.slice(MOST_SEGMENTS - 1).slice(-1)];
  const segments = kept.map((segment) => ({ text: segment.replace(patterns.LABEL_OF_LONE_CODE, ""), isWarning: false }));
  if (warnings.length) segments.push({ text: warnings.join("\n"), isWarning: true });
  return segments.length ? segments : [{ text, isWarning: false }];
}

/* A tally or a footer only speaks of the errors before it. */
const isClosing = (line) => matches(line, patterns.TALLY) || matches(line, patterns.FOOTER);
const hasError = ({ text, isWarning }) =>
  !isWarning && text.split("\n").some((line) => matches(line, patterns.ERROR_LINE) && !isClosing(line));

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

/* An unmarked line after a warning may be its next line or an error, so it counts as both. */
function apartFromWarnings(lines) {
  const [others, warnings] = [[], []];
  let followsWarning = false;
  for (const line of lines) {
    const isWarning = matches(line, patterns.WARNING_LINE);
    followsWarning = isWarning || (followsWarning && !matches(line, patterns.ERROR_LINE));
    if (followsWarning) warnings.push(line);
    if (!isWarning) others.push(line);
  }
  return [others, warnings];
}
