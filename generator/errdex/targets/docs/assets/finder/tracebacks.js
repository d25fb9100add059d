/* The paste, cut into its errors. The last comes first: it is the one that was raised, or the root cause. */

function segmentsOf(text) {
  const { MOST_SEGMENTS } = thresholds;
  const [found, warnings] = [[[]], []];
  let [margin, followsWarning] = [-1, false];
  for (const line of text.split(patterns.LINE_BREAK).flatMap(plainLines)) {
    const isWarning = matches(line, patterns.WARNING_LINE);
    /* An unmarked line after a warning may be its next line or an error, so it counts as both. */
    followsWarning = isWarning || (followsWarning && !matches(line, patterns.ERROR_LINE));
    if (followsWarning) warnings.push(line);
    if (isWarning) continue;
    const frame = line.search(patterns.PYTHON_FRAME);
    const isSourceLine = margin >= 0 && !line.slice(Math.max(0, margin - 2), margin + 1).trim();
    if (frame >= 0) {
      found.push([]);
      margin = frame;
    } else if (matches(line, patterns.BOUNDARY) || !(isSourceLine || matches(line, patterns.JVM_FRAME))) {
      const [before, ...rest] = line.split(patterns.BOUNDARY);
      found.at(-1).push(before);
      found.push(...rest.map((after) => [after]));
      margin = -1;
    }
  }
  const texts = found.flatMap((lines) => lines.join("\n").trim() || []).reverse();
  const kept = [...texts.slice(0, MOST_SEGMENTS - 1), ...texts.slice(MOST_SEGMENTS - 1).slice(-1)];
  const segments = kept.map((segment) => ({ text: segment.replace(patterns.LABEL_OF_LONE_CODE, ""), isWarning: false }));
  if (warnings.length) segments.push({ text: warnings.join("\n"), isWarning: true });
  return segments.length ? segments : [{ text, isWarning: false }];
}

const hasError = ({ text, isWarning }) =>
  !isWarning && text.split("\n").some((line) => matches(line, patterns.ERROR_LINE) && !matches(line, patterns.CLOSING));

function plainLines(line) {
  /* A JSON log, or a `repr`, holds a whole traceback on one line. */
  if (matches(line, patterns.ESCAPED_LINE)) line = line.replace(patterns.ESCAPES, (found) => JSON.parse(`"${found}"`));
  return line.split(patterns.LINE_BREAK).map((part) => part.replace(patterns.DECORATION, ""));
}
