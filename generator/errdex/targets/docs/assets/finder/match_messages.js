/* Messages */

const { FEW, SOME, MANY, PLENTY, LONG_START, SHORTEST_CUT, LONGEST_CUT, LONGEST_VALUE } = thresholds;

/* A character of Chinese, Japanese or Korean says as much as several letters. */
const sizeOf = (text) => text.length + (thresholds.WIDE_SIZE - 1) * (text.match(patterns.WIDE)?.length ?? 0);

const firstSentence = (run) => run.split(". ", 1)[0];

/* Each with its topic and its message. A hint has no message. */
const forms = topics.flatMap(({ messages = [], hints = [] }, topic) => [
  ...hints.map((form) => ({ topic, form, runs: form.filter(Boolean) })),
  ...messages.flatMap((message) => message.forms.map((form) => ({ topic, message, form, runs: form.filter(Boolean) }))),
]);
/* A run's first and last word may be joined to a value, so only those between spaces are sure. */
const sought = forms.flatMap(({ runs }) => [...runs, ...runs.map(firstSentence)]);
const innerWords = new Map(sought.map((run) => [run, run.split(" ").slice(1, -1)]));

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
    if (at < 0) return cutFit(form, text, places, position, search);
    places.push(at);
    position = at + reach(run);
  }
  /* A run may also stand earlier in a log, so each moves up to the next. */
  for (let number = form.length - 2; number >= 0; number--)
    places[number] = text.lastIndexOf(form[number], places[number + 1] - reach(form[number]));
  return measured(form, places, true);
}

/* An empty value leaves one space for two runs. */
const reach = (run) => run.length - (run.endsWith(" ") ? 1 : 0);

/* The text may end inside the first run that it lacks, or have only that run's first sentence. */
function cutFit(form, text, places, position, search) {
  const run = form[places.length];
  let at = text.indexOf(run[0], Math.max(position, text.length - run.length));
  while (at >= 0 && !run.startsWith(text.slice(at))) at = text.indexOf(run[0], at + 1);
  let part = at < 0 ? "" : text.slice(at);
  const sentence = firstSentence(run);
  const start = part.length < sentence.length && sentence !== run ? search(sentence, position) : -1;
  if (start >= 0) [part, at] = [sentence, start];
  const found = measured([...form.slice(0, places.length), part], part ? [...places, at] : places, false);
  /* A few letters at the end may fit by chance. */
  if (part && sizeOf(part) < FEW) found.runs.pop();
  return found;
}

function measured(form, places, isWhole) {
  const runs = places.map((at, number) => [at, at + form[number].length]);
  /* With an empty value, it fits less well than a template that has none there. */
  const emptyValues = runs.filter(([at], number) => number && at < runs[number - 1][1]).length;
  return { characters: sizeOf(form.slice(0, runs.length).join("")) - 2 * emptyValues, isWhole, runs };
}

/* What stands around a fit: the prefix of its line, and the lead between that and its first run. */
function settingOf(form, { runs }, lines) {
  const start = runs[0][0];
  const before = lastPart(lines.slice(Math.max(0, start - LONGEST_VALUE), start), "\n");
  const prefix = (before + lines[start]).match(patterns.PREFIX)?.[0] ?? "";
  const lead = before.slice(prefix.length);
  const opens = !(lead && form[0]);
  let end = runs.at(-1)[1];
  /* After a closing colon, the next line belongs to it. */
  const lineEnd = lines.indexOf("\n", end + Boolean(form.at(-1)));
  if (!form.at(-1) || lines.startsWith(":\n", end - 1)) end = lineEnd < 0 ? lines.length : lineEnd;
  const isPart = lines.startsWith(": ", end) || matches(prefix.replace(BRACKETED, ""), patterns.QUOTING);
  return { prefix, lead, opens, isRest: opens && !isPart, end };
}

/* Plain words where values should be speak of another message. After a colon, they quote an error. */
function wordsInValues({ runs }, { lead, end }, lines) {
  const values = runs.map(([, from], number) =>
    [": ", ":\n"].includes(lines.slice(from - 2, from)) ? "" : lines.slice(from, runs[number + 1]?.[0] ?? end),
  );
  const wordsIn = (value) => value.slice(0, LONGEST_VALUE).replace(patterns.QUOTED, "").match(patterns.PLAIN_WORD);
  return [lead, ...values].flatMap((value) => wordsIn(value) ?? []).length;
}

/* The less a template says, the more exactly the text must be that template and nothing else. */
function gradeWhole({ message, form }, found, setting, lines) {
  const [{ characters }, { prefix, opens, isRest, end }] = [found, setting];
  const isApart = opens && !matches(lines.slice(end, end + MANY), patterns.GOES_ON);
  const doubt = thresholds.WORD_COST * wordsInValues(found, setting, lines);
  let needed = PLENTY;
  if (isApart) needed = isRest && form.length === 1 ? FEW : Math.min(Math.max(SOME + doubt, isRest ? 0 : MANY), PLENTY);
  /* What any program could say is ours only where our own log or command says it. */
  const isOurs = !message.is_catch_all || (isApart && isRest && matches(prefix, patterns.LEVEL));
  if (characters >= needed && isOurs) return [MESSAGE, true];
  const isLikely = isApart && isRest && characters >= SOME && (found.runs.length > 1 || characters > doubt);
  if (isLikely || (characters >= MANY && !message.is_catch_all)) return [MESSAGE, false];
  return characters >= SOME || opens ? [WORDS, false] : null;
}

/* A log may cut a message, a user may paste only its first sentence, and another release may end it otherwise. */
function gradeStart({ characters, runs }, { isRest, lead, opens }, lines, size) {
  const [{ length }, end] = [lines, runs.at(-1)[1]];
  const [isAllOfText, isCut] = [characters >= thresholds.NEARLY_ALL * size, end === length];
  if (characters >= LONG_START) return [MESSAGE, isAllOfText || (isRest && isCut)];
  const isCutInValue = length - end < SHORTEST_CUT && SHORTEST_CUT <= length && length <= LONGEST_CUT;
  if (characters >= MANY) {
    const isSentence = opens && matches(lines.slice(end - 2, end + 1), patterns.SENTENCE_END);
    const strength = 2 * characters > size ? MESSAGE : PARTIAL_MESSAGE;
    return isAllOfText || isCut || isCutInValue || isSentence ? [strength, isAllOfText] : null;
  }
  return (isCut ? !lead : isCutInValue && !runs[0][0]) ? [PARTIAL_MESSAGE, false] : null;
}

function messageClue(item, found, lines, size) {
  const [{ topic, message, form }, { characters, isWhole, runs }] = [item, found];
  const [[start], setting] = [runs[0], settingOf(form, found, lines)];
  const { prefix, lead, opens, end } = setting;
  const grade = isWhole ? gradeWhole(item, found, setting, lines) : gradeStart(found, setting, lines, size);
  if (!grade) return [];
  /* A tail only adds to another sentence, and that sentence says what went wrong. */
  const isTail = matches(form[0] || form[1], patterns.CONTINUATION);
  const [graded, isSure] = isTail && start > SOME ? [WORDS, false] : grade;
  const isExact = isSure || (opens && !matches(lead, patterns.PLAIN_WORD));
  const strength = isExact && topics[topic].is_handwritten ? Math.max(graded, SHORT_MESSAGE) : graded;
  const weight = characters + thresholds.WHOLE_BONUS * isWhole - (message.is_internal ? thresholds.TIE_PENALTY : 0);
  const [line] = lines.slice(start - lead.length - prefix.length, end).split("\n", 1);
  const isNotice = message.is_untraced && matches(lines.slice(end), patterns.ERROR_LINE);
  const isAside = isNotice || matches(line, patterns.CLOSING);
  return [{ topic, strength, weight, isSure, message, place: { runs, start, end, isExact }, isAside }];
}

function messageClues(segment) {
  const shown = segment.replaceAll("`", "").split("\n").map(collapsed).filter(Boolean).join("\n");
  let lines = shown.replace(patterns.ELLIPSIS, "");
  /* A message may be wrapped anywhere. */
  const text = lines.toLowerCase().replaceAll("\n", " ");
  /* In lower case a few letters get longer, which would shift every place. */
  if (lines.length !== text.length) lines = lines.toLowerCase();
  const size = sizeOf(text);
  const search = text.length > LONGEST_CUT ? searchByWords(text) : (run, position) => text.indexOf(run, position);
  const [fitting, hinted] = [[], new Map()];
  for (const item of forms) {
    const found = fit(item.runs, text, search);
    if (item.message && found.characters >= (found.isWhole ? FEW : SOME))
      fitting.push(...messageClue(item, found, lines, size));
    else if (!item.message && found.isWhole && found.characters >= MANY)
      hinted.set(item.topic, Math.max(found.characters, hinted.get(item.topic) ?? 0));
  }
  for (const clue of fitting) clue.weight += hinted.get(clue.topic) ?? 0;
  for (const clue of fitting) hinted.delete(clue.topic);
  return [...fitting, ...Array.from(hinted, ([topic, weight]) => clueOf(topic, MESSAGE, weight, true))];
}
