/* What the steps share. */

const { topics, thresholds } = index;
const patterns = Object.fromEntries(
  Object.entries(index.patterns).map(([name, [source, flags]]) => [name, new RegExp(source, flags)]),
);
/* The patterns are global, so their own `test` would go on from the last match. */
const matches = (text, pattern) => text.search(pattern) >= 0;
const vocabulary = Object.fromEntries(
  Object.entries(index.vocabulary).map(([key, text]) => [key, new Set(text.split(" "))]),
);
const captures = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1] || match[2]);
const unique = (items) => [...new Set(items)];
const add = (map, key, value) => (map.has(key) ? map.get(key).push(value) : map.set(key, [value]));

/* Clues. The stronger wins, and the weight decides between equals. */

const { WORDS, SHORT_MESSAGE, HINT, PARTIAL_MESSAGE, RULE, MESSAGE, CODE, NAME, MARKED_CODE, WHOLE } = index.strengths;
const NOWHERE = { runs: [], start: 0, end: 0, isExact: false };
const clueOf = (topic, strength, weight = 0, isSure = false) => ({ topic, strength, weight, isSure, place: NOWHERE });
const clues = (found, ...details) => found.map((topic) => clueOf(topic, ...details));
const ranked = (all) => all.sort((a, b) => b.strength - a.strength || b.weight - a.weight || a.topic - b.topic);

function firstOfEach(all) {
  const seen = new Set();
  return all.filter((clue) => !seen.has(clue.topic) && seen.add(clue.topic));
}

/* Words and their stems */

const collapsed = (text) => text.replace(/\s+/g, " ").trim();
const flattened = (text) => collapsed(text.toLowerCase().replaceAll("`", ""));
const loose = (text) => (text.toLowerCase().match(patterns.WORD) || []).join("");
const wordsOf = (text) => text.replace(patterns.CAMEL_CASE_BREAK, "$1$3 $2$4").toLowerCase().match(patterns.WORD) || [];

const SYNONYM = new RegExp(`\\b(?:(${Object.values(index.synonyms).join(")|(")}))\\b`, "g");
const meanings = Object.keys(index.synonyms);
const meaningOf = (_, ...groups) => meanings[groups.findIndex(Boolean)];
const { LONGEST_UNSTEMMED, STEM_LENGTH } = thresholds;
const stemOfWord = (word) =>
  word.length > LONGEST_UNSTEMMED ? word.replace(patterns.INFLECTION, "").slice(0, STEM_LENGTH) : word;

function termsOf(texts) {
  const terms = texts.flatMap((text) => {
    const words = wordsOf(text).join(" ").replace(SYNONYM, meaningOf).split(" ");
    const stems = words.filter((word) => word && !vocabulary.stop.has(word)).map(stemOfWord);
    return [...stems, ...stems.slice(1).map((stem, at) => `${stems[at]} ${stem}`)];
  });
  return unique(terms);
}
