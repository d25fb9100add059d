/* Messages */

const [SOME, MANY, LONG_START, CUT_LENGTH, LONGEST_CUT] = [10, 24, 80, 60, 2000];

/* A run's first and last word may be joined to a value, so only those between spaces are sure. */
const allRuns = topics.flatMap(({ sayings = [], hints = [] }) =>
  [...sayings.flatMap((saying) => saying.forms), ...hints].flat(),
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
      opens ||= !characters && (!at || /[:\]] $/.test(text.slice(Math.max(0, at - 2), at)));
      characters += Math.min(run.length, text.length - at);
    }
    /* A few letters at the end may fit by chance. */
    const rest = at < 0 || text.length - at < 4 ? text.length - position : 0;
    if (isCut) return { characters, isWhole: false, opens, rest };
    position = at + run.length - (run.endsWith(" ") ? 1 : 0);
  }
  return { characters, isWhole: true, opens };
}

function sayingClue(topic, saying, form, text, { characters, isWhole, opens, rest }) {
  const clue = (ground, isSure) => ({ topic, ground, weight: characters + 2 * isWhole + 3 * opens, isSure, saying });
  const isMostOfText = 2 * characters > text.length;
  /* Such a template only adds to a sentence of the caller's, and that sentence says what went wrong. */
  const isAfterword = form[0].startsWith(".") && !isMostOfText;
  if (isWhole && !isAfterword && (characters >= MANY || (opens && characters >= SOME) || isMostOfText)) {
    return clue(MESSAGE, characters >= MANY || (form.length === 1 && !form[0].endsWith(" ")) || isMostOfText);
  }
  if (isWhole) return characters >= SOME || (opens && characters >= 4) ? clue(WORDS, false) : [];
  const isAllOfText = characters >= 0.8 * text.length;
  /* So long a start is the message itself, though another release may end it differently. */
  if (characters >= LONG_START) return clue(MESSAGE, isAllOfText);
  const mayBeCut = rest < CUT_LENGTH && CUT_LENGTH <= text.length && text.length <= LONGEST_CUT;
  if (characters < SOME || !(isAllOfText || mayBeCut)) return [];
  if (characters < MANY && !text.startsWith(form[0].slice(0, text.length))) return [];
  return clue(isMostOfText && characters >= MANY ? MESSAGE : CUT_MESSAGE, characters >= MANY && isAllOfText);
}

function messageClues(collapsedText) {
  const text = collapsedText.toLowerCase().replace(/ ?(\.\.\.|…)$/, "");
  const search = text.length > LONGEST_CUT ? searchByWords(text) : (run, position) => text.indexOf(run, position);
  const fitOf = (form) => fit(form, text, search);
  return topics.flatMap(({ sayings = [], hints = [] }, topic) => {
    const longestHint = Math.max(0, ...hints.map(fitOf).map(({ characters, isWhole }) => characters * isWhole));
    const hinted = longestHint >= MANY ? longestHint : 0;
    const [best] = ranked(
      sayings.flatMap((saying) => saying.forms.flatMap((form) => sayingClue(topic, saying, form, text, fitOf(form)))),
    );
    return best ? { ...best, weight: best.weight + hinted } : clues(hinted ? [topic] : [], MESSAGE, hinted, true);
  });
}
