/* Messages */

const { FEW, SOME, MANY, LONG_START, SHORTEST_CUT, LONGEST_CUT } = thresholds;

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
  let [position, characters, opens] = [0, 0, false];
  for (const run of form) {
    let at = search(run, position);
    const isCut = at < 0;
    if (isCut) {
      at = text.indexOf(run[0], Math.max(position, text.length - run.length));
      while (at >= 0 && !run.startsWith(text.slice(at))) at = text.indexOf(run[0], at + 1);
    }
    if (at >= 0) {
      opens ||= !characters && matches(text.slice(Math.max(0, at - 2), at), patterns.BEFORE_MESSAGE);
      characters += Math.min(run.length, text.length - at);
    }
    /* A few letters at the end may fit by chance. */
    const rest = at < 0 || text.length - at < FEW ? text.length - position : 0;
    if (isCut) return { characters, isWhole: false, opens, rest };
    position = at + run.length - (run.endsWith(" ") ? 1 : 0);
  }
  return { characters, isWhole: true, opens };
}

function messageClue(topic, message, form, text, { characters, isWhole, opens, rest }) {
  const weight = characters + thresholds.WHOLE_BONUS * isWhole + thresholds.OPENING_BONUS * opens;
  const clue = (strength, isSure) => ({ topic, strength, weight, isSure, message });
  const isMostOfText = 2 * characters > text.length;
  /* Such a template only adds to a sentence of the caller's, and that sentence says what went wrong. */
  const isSuffix = form[0].startsWith(".") && !isMostOfText;
  if (isWhole && !isSuffix && (characters >= MANY || (opens && characters >= SOME) || isMostOfText)) {
    return clue(MESSAGE, characters >= MANY || (form.length === 1 && !form[0].endsWith(" ")) || isMostOfText);
  }
  if (isWhole) return characters >= SOME || (opens && characters >= FEW) ? clue(WORDS, false) : [];
  const isAllOfText = characters >= thresholds.NEARLY_ALL * text.length;
  if (characters >= LONG_START) return clue(MESSAGE, isAllOfText);
  const mayBeCut = rest < SHORTEST_CUT && SHORTEST_CUT <= text.length && text.length <= LONGEST_CUT;
  if (characters < SOME || !(isAllOfText || mayBeCut)) return [];
  if (characters < MANY && !text.startsWith(form[0].slice(0, text.length))) return [];
  return clue(isMostOfText && characters >= MANY ? MESSAGE : CUT_MESSAGE, characters >= MANY && isAllOfText);
}

function messageClues(collapsedText) {
  const text = collapsedText.toLowerCase().replace(patterns.ELLIPSIS, "");
  const search = text.length > LONGEST_CUT ? searchByWords(text) : (run, position) => text.indexOf(run, position);
  const fitOf = (form) => fit(form, text, search);
  return topics.flatMap(({ messages = [], hints = [] }, topic) => {
    const longestHint = Math.max(0, ...hints.map(fitOf).map(({ characters, isWhole }) => characters * isWhole));
    const hinted = longestHint >= MANY ? longestHint : 0;
    const [best] = ranked(
      messages.flatMap((message) =>
        message.forms.flatMap((form) => messageClue(topic, message, form, text, fitOf(form))),
      ),
    );
    return best ? { ...best, weight: best.weight + hinted } : clues(hinted ? [topic] : [], MESSAGE, hinted, true);
  });
}
