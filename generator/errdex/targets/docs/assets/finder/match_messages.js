/* Messages */

const { FEW, SOME, MANY, LONG_START, SHORTEST_CUT, LONGEST_CUT } = thresholds;

/* A character of Chinese, Japanese or Korean says as much as several letters. */
const sizeOf = (text) => text.length + (thresholds.WIDE_SIZE - 1) * (text.match(patterns.WIDE)?.length ?? 0);

/* A run's first and last word may be joined to a value, so only those between spaces are sure. */
const allRuns = topics.flatMap(({ messages = [], hints = [] }) =>
  [...messages.flatMap((message) => message.forms), ...hints].flat(),
);
const innerWords = new Map(allRuns.map((run) => [run, run.split(" ").slice(1, -1)]));

/* Searching a long text for thousands of runs is slow, so each is tried only where its rarest word stands. */
function searchByWords(text) {
  const places = new Map();
  for (const { 0: word, index: at } of text.matchAll(/[^ ]+/g)) add(places, word, at);
  const countOf = (word) => places.get(word)?.length || 0;
  return (run, position) => {
    const words = innerWords.get(run);
    const rarest = words.reduce((best, word) => (countOf(word) < countOf(best) ? word : best), words[0]);
    if (!rarest) return text.indexOf(run, position);
    const offset = run.indexOf(` ${rarest} `) + 1;
    const at = places.get(rarest)?.find((place) => place - offset >= position && text.startsWith(run, place - offset));
    return at === undefined ? -1 : at - offset;
  };
}

function fit(form, text, search) {
  let position = 0;
  const places = [];
  for (const run of form) {
    const at = search(run, position);
    if (at < 0) return cutFit(form, text, places, position);
    places.push(at);
    position = at + reach(run);
  }
  /* A run may also stand earlier in a log, so each moves up to the next. */
  for (let number = form.length - 2; number >= 0; number--)
    places[number] = text.lastIndexOf(form[number], places[number + 1] - reach(form[number]));
  return { characters: charactersOf(form, places), isWhole: true, start: places[0] };
}

/* An empty value leaves one space for two runs. */
const reach = (run) => run.length - (run.endsWith(" ") ? 1 : 0);

/* The text may end inside the first run that it lacks. */
function cutFit(form, text, places, position) {
  const run = form[places.length];
  let at = text.indexOf(run[0], Math.max(position, text.length - run.length));
  while (at >= 0 && !run.startsWith(text.slice(at))) at = text.indexOf(run[0], at + 1);
  const ending = at >= 0 ? sizeOf(text.slice(at)) : 0;
  /* A few letters at the end may fit by chance. */
  const rest = ending < FEW ? text.length - position : 0;
  return { characters: charactersOf(form, places) + ending, isWhole: false, start: places[0] ?? at, rest };
}

function charactersOf(form, places) {
  let [total, end] = [0, 0];
  places.forEach((at, number) => {
    const { length } = form[number];
    if (!total || length >= MANY || at - end <= thresholds.LONGEST_VALUE) total += sizeOf(form[number]);
    end = at + length;
  });
  return total;
}

function gradeWhole(message, form, { characters }, size, opens) {
  const isMostOfText = 2 * characters > size;
  if (message.is_catch_all) {
    if (isMostOfText) return [MESSAGE, false];
  } else if (characters >= MANY || isMostOfText) return [MESSAGE, true];
  else if (opens && characters >= SOME) return [MESSAGE, form.length === 1 && !form[0].endsWith(" ")];
  return characters >= (opens ? FEW : SOME) ? [WORDS, false] : null;
}

function gradeStart(form, { characters, rest }, text, size) {
  const isAllOfText = characters >= thresholds.NEARLY_ALL * size;
  if (characters >= LONG_START) return [MESSAGE, isAllOfText];
  const mayBeCut = rest < SHORTEST_CUT && SHORTEST_CUT <= text.length && text.length <= LONGEST_CUT;
  if (characters < SOME || !(isAllOfText || mayBeCut)) return null;
  if (characters < MANY && !text.startsWith(form[0].slice(0, text.length))) return null;
  const strength = 2 * characters > size && characters >= MANY ? MESSAGE : CUT_MESSAGE;
  return [strength, characters >= MANY && isAllOfText];
}

function messageClue(topic, message, form, found, lines, size) {
  const { characters, isWhole, start } = found;
  if (characters < FEW) return [];
  const before = lines.slice(Math.max(0, start - thresholds.LOOK_BEHIND), start);
  const opens = matches(before, patterns.BEFORE_MESSAGE);
  const grade = isWhole ? gradeWhole(message, form, found, size, opens) : gradeStart(form, found, lines, size);
  if (!grade) return [];
  /* A tail only adds to another sentence, and that sentence says what went wrong. */
  const isTail = matches(form[0], patterns.CONTINUATION) || matches(before, patterns.AFTER_SENTENCE);
  const [strength, isSure] = isTail && start > SOME ? [WORDS, false] : grade;
  const weight = characters + thresholds.WHOLE_BONUS * isWhole + thresholds.OPENING_BONUS * opens - penaltyOf(message);
  return { topic, strength, weight, isSure, message, isWhole, opens };
}

function messageClues(segment) {
  const lines = segment.split("\n").map(flattened).filter(Boolean).join("\n").replace(patterns.ELLIPSIS, "");
  /* A message may be wrapped anywhere. */
  const text = lines.replaceAll("\n", " ");
  const size = sizeOf(text);
  const search = text.length > LONGEST_CUT ? searchByWords(text) : (run, position) => text.indexOf(run, position);
  const fitOf = (form) => fit(form, text, search);
  return topics.flatMap(({ messages = [], hints = [] }, topic) => {
    const longestHint = Math.max(0, ...hints.map(fitOf).map(({ characters, isWhole }) => characters * isWhole));
    const hinted = longestHint >= MANY ? longestHint : 0;
    const [best] = ranked(
      messages.flatMap((message) =>
        message.forms.flatMap((form) => messageClue(topic, message, form, fitOf(form), lines, size)),
      ),
    );
    return best ? { ...best, weight: best.weight + hinted } : clues(hinted ? [topic] : [], MESSAGE, hinted, true);
  });
}
