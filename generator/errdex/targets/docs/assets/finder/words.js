/* Words: the summed rarity of what a line shares with a text, by the share that it covers, plus the name's part. */

const [LINES, LINE_LENGTH, SEARCH_WORDS] = [6, 400, 6];
/* Class paths, quoted values, file names and positions differ each time that a message is given. */
const INCIDENTAL =
  /(?:[a-z_][a-z\d_]*\.){2,}[\w$]+:?|^[\w.]+(?:Error|Exception):|(?<!\w)(["'`]).*?\1|\S*[/#]\S*|line \d+,? pos \d+/g;
/* What a database prints under its message: details, the query, or its plan. */
const APPENDIX = /\n(?:== |LINE \d|DETAIL:|HINT:|CONTEXT:|.*\n[+:]- )/;
/* A pair of words says little that its two words have not said. */
const [WORD_WEIGHT, PAIR_WEIGHT] = [100, 30];
const nameTerms = topics.map(({ name }) => termsOf([name]));
const texts = topics.flatMap((about, topic) => [
  ...(about.sayings || []).map((saying) => ({ topic, saying, isPrinted: true, terms: termsOf(saying.forms[0]) })),
  { topic, isPrinted: true, terms: nameTerms[topic] },
  {
    topic,
    isPrinted: false,
    terms: termsOf(["name", "code", "summary", "fix", "words"].map((key) => about[key] || "")),
  },
]);
const holders = new Map();
for (const text of texts) for (const term of text.terms) add(holders, term, text);
const isWord = (term) => !term.includes(" ");
const rarities = new Map(
  Array.from(holders, ([term, found]) => [
    term,
    Math.round((isWord(term) ? WORD_WEIGHT : PAIR_WEIGHT) * Math.log(1 + texts.length / found.length)),
  ]),
);
const rarityOf = (terms) => terms.reduce((sum, term) => sum + rarities.get(term), 0);
for (const text of texts) text.total = rarityOf(text.terms);
const countWords = (terms) => terms.filter(isWord).length;

/* The words of a topic's name speak for it where the line has them, and against it where it has not. */
function namePart(topic, terms) {
  const found = nameTerms[topic].filter((term) => terms.includes(term));
  const missing = nameTerms[topic].filter((term) => !terms.includes(term) && isWord(term));
  return (rarityOf(found) - rarityOf(missing)) / 2;
}

function wordClues(segment) {
  const lines = segment
    .split(APPENDIX, 1)[0]
    .split("\n")
    .filter((line) => line.trim());
  const isSearch = wordsOf(segment.slice(0, LINE_LENGTH)).length <= SEARCH_WORDS;
  return [...lines.slice(0, LINES), ...lines.slice(LINES).slice(-LINES)].flatMap((line) => {
    const terms = termsOf([line.slice(0, LINE_LENGTH).replace(INCIDENTAL, " ")]);
    const asked = countWords(terms);
    const shared = new Map();
    for (const term of terms) for (const text of holders.get(term) || []) add(shared, text, term);
    return [...shared].flatMap(([{ topic, saying, isPrinted, total }, found]) => {
      const [rarity, count] = [rarityOf(found), countWords(found)];
      const clue = { topic, ground: WORDS, isSure: false };
      const isMuchOfName = count && !saying && rarity / total >= 0.25;
      if (isPrinted && (isMuchOfName || (count >= 2 && rarity / total >= 0.15))) {
        const weight = rarity * Math.sqrt(Math.sqrt(rarity / total)) + namePart(topic, terms);
        return { ...clue, weight: Math.floor(weight), saying };
      }
      return isSearch && count && count >= Math.min(3, asked / 2) ? { ...clue, weight: Math.floor(rarity / 2) } : [];
    });
  });
}
