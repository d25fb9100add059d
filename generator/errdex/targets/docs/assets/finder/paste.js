/* The paste, cut into its errors. The last comes first: it is the one that was raised, or the root cause. */

const MOST_SEGMENTS = 6;
const BOUNDARY =
  /Traceback \(most recent call last\):?|During handling of the above.*|The above exception was.*|Caused by:/;
const JVM_FRAME = /(?:^|\s)at [\w$./<>]+\([^()]*\)|^\s*\.\.\. \d+ more/;

function segmentsOf(text) {
  const unescaped = (line) =>
    line.includes("\\n") && /"\s*:\s*".*\\n|\\n(?: {2}|\\t)/.test(line)
      ? line.replaceAll('\\"', '"').replaceAll("\\t", "\t").split("\\n")
      : line;
  const found = [[]];
  let margin = -1;
  for (const line of text
    .replace(/\x1b\[[\d;]*m/g, "")
    .split(/\r\n?|\n/)
    .flatMap(unescaped)) {
    const frame = line.search(/File "[^"]*", line \d/);
    if (frame >= 0) {
      found.push([]);
      margin = frame;
    } else if (BOUNDARY.test(line)) {
      const [before, ...rest] = line.split(BOUNDARY);
      found.at(-1).push(before);
      found.push(...rest.map((after) => [after]));
      margin = -1;
    } else if (!JVM_FRAME.test(line) && (margin < 0 || line.slice(Math.max(0, margin - 2), margin + 1).trim())) {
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
