/* What the steps share. */

const { topics } = index;
const vocabulary = Object.fromEntries(
  Object.entries(index.vocabulary).map(([key, text]) => [key, new Set(text.split(" "))]),
);
const captures = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1] || match[2]);
const unique = (items) => [...new Set(items)];
const add = (map, key, value) => (map.has(key) ? map.get(key).push(value) : map.set(key, [value]));

/* Evidence. Within one error's text, a stronger ground always wins, and the weight decides between equals. */

const [WORDS, HINT, CUT_MESSAGE, RULE, MESSAGE, CODE, NAME, MARKED_CODE, OPENING_CODE, WHOLE] = [
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
];
const clues = (found, ground, weight = 0, isSure = false) =>
  found.map((topic) => ({ topic, ground, weight, isSure }));
const ranked = (all) =>
  firstOfEach(all.sort((a, b) => b.ground - a.ground || b.weight - a.weight || a.topic - b.topic));

function firstOfEach(all) {
  const seen = new Set();
  return all.filter((clue) => !seen.has(clue.topic) && seen.add(clue.topic));
}

/* Vocabulary */

const collapsed = (text) => text.replace(/\s+/g, " ").trim();
const loose = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
const wordsOf = (text) =>
  text
    .replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) || [];

const SYNONYM = new RegExp(`\\b(?:(${Object.values(index.synonyms).join(")|(")}))\\b`, "g");
const meanings = Object.keys(index.synonyms);
const meaningOf = (_, ...groups) => meanings[groups.findIndex(Boolean)];
const stemOfWord = (word) => (word.length > 4 ? word.replace(/(ing|ed|es|e|s)$/, "").slice(0, 6) : word);

function termsOf(texts) {
  const terms = new Set();
  for (const text of texts) {
    const words = wordsOf(text).join(" ").replace(SYNONYM, meaningOf).split(" ");
    const stems = words.filter((word) => word && !vocabulary.stop.has(word)).map(stemOfWord);
    stems.forEach((stem) => terms.add(stem));
    stems.forEach((stem, at) => at && terms.add(`${stems[at - 1]} ${stem}`));
  }
  return [...terms];
}
