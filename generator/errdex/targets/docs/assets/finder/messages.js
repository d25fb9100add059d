/* Messages */

const [SOME, MANY, CUT_LENGTH, LONGEST_CUT] = [10, 24, 60, 2000];
const NO_FIT = { characters: 0, isWhole: false, opens: false };
/* A run's first and last word may be joined to a value, so only those between spaces are sure. */
const allForms = topics.flatMap(({ sayings = [], hints = [] }) => [
  ...sayings.flatMap((saying) => saying.forms),
  ...hints,
]);
const innerWords = new Map(allForms.map((form) => [form, form.flatMap((run) => run.split(" ").slice(1, -1))]));

function fit(form, text) {
  let [position, characters, opens] = [0, 0, false];
  for (const run of form) {
    let at = text.indexOf(run, position);
    const isCut = at < 0;
    if (isCut) {
      at = text.indexOf(run[0], Math.max(position, text.length - run.length));
      while (at >= 0 && !run.startsWith(text.slice(at))) at = text.indexOf(run[0], at + 1);
    }
    if (at >= 0) {
      opens ||= !characters && (!at || /[:\]] $/.test(text.slice(Math.max(0, at - 2), at)));
      characters += Math.min(run.length, text.length - at);
    }
    if (isCut) return { characters, isWhole: false, opens };
    position = at + run.length - (run.endsWith(" ") ? 1 : 0);
  }
  return { characters, isWhole: true, opens };
}

function sayingClue(topic, saying, form, text, { characters, isWhole, opens }) {
  const clue = (ground, isSure) => ({ topic, ground, weight: characters + 2 * isWhole + 3 * opens, isSure, saying });
  const isMostOfText = 2 * characters > text.length;
  if (isWhole && (characters >= MANY || (opens && characters >= SOME) || isMostOfText)) {
    return clue(MESSAGE, characters >= MANY || (form.length === 1 && !form[0].endsWith(" ")) || isMostOfText);
  }
  if (isWhole) return characters >= SOME || (opens && characters >= 4) ? clue(WORDS, false) : [];
  const isAllOfText = characters >= 0.8 * text.length;
  const isLikely = characters >= MANY || text.startsWith(form[0].slice(0, text.length));
  if (characters < SOME || !isLikely || !(isAllOfText || (CUT_LENGTH <= text.length && text.length <= LONGEST_CUT)))
    return [];
  return clue(isMostOfText && characters >= MANY ? MESSAGE : CUT_MESSAGE, characters >= MANY && isAllOfText);
}

function messageClues(collapsedText) {
  const text = collapsedText.toLowerCase().replace(/ ?(\.\.\.|…)$/, "");
  /* In a long text only a whole fit counts, and most forms have a word that the text lacks. */
  const words = text.length > LONGEST_CUT && new Set(text.split(" "));
  const fitOf = (form) =>
    words && !innerWords.get(form).every((word) => words.has(word)) ? NO_FIT : fit(form, text);
  return topics.flatMap(({ sayings = [], hints = [] }, topic) => {
    const longestHint = Math.max(0, ...hints.map(fitOf).map(({ characters, isWhole }) => characters * isWhole));
    const hinted = longestHint >= MANY ? longestHint : 0;
    const [best] = ranked(
      sayings.flatMap((saying) => saying.forms.flatMap((form) => sayingClue(topic, saying, form, text, fitOf(form)))),
    );
    return best ? { ...best, weight: best.weight + hinted } : clues(hinted ? [topic] : [], MESSAGE, hinted, true);
  });
}
