/* The paste, cut into its errors. The last comes first: it is the one that was raised, or the root cause. */

function segmentsOf(text) {
  const { MOST_SEGMENTS } = thresholds;
  const unescaped = (line) =>
    line.includes("\\n") && matches(line, patterns.ESCAPED_LINES)
      ? line.replaceAll('\\"', '"').replaceAll("\\t", "\t").split("\\n")
      : line;
  const found = [[]];
  let margin = -1;
  const lines = text.replace(patterns.COLOUR, "").split(/\r\n?|\n/);
  for (const line of lines.flatMap(unescaped)) {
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
  return texts.length ? [...texts.slice(0, MOST_SEGMENTS - 1), ...texts.slice(MOST_SEGMENTS - 1).slice(-1)] : [text];
}
