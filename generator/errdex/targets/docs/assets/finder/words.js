/* Words: the summed rarity of what a line shares with a text, by the share that it covers, plus that of the name. */

const [LINES, LINE_LENGTH, SEARCH_WORDS] = [6, 400, 6];
const PATH = /(?:[a-z_][a-z\d_]*\.){2,}[\w$]+:?|^[\w.]+(?:Error|Exception):/g;
/* What a database prints under its message. */
const DETAIL = /^(?:DETAIL|HINT|CONTEXT|LINE \d+):/;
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
const rarityOf = (terms) =>
  terms.reduce((sum, term) => sum + Math.round(100 * Math.log(1 + texts.length / holders.get(term).length)), 0);
for (const text of texts) text.total = rarityOf(text.terms);
const countWords = (terms) => terms.filter((term) => !term.includes(" ")).length;
const synonymsIn = (text) => index.synonyms.filter((phrases) => phrases.some((phrase) => text.includes(phrase))).flat();

function wordClues(segment) {
  const lines = segment
    .split("\n")
    .filter((line) => line.trim())
    .filter((line, at) => !at || !DETAIL.test(line));
  const isSearch = wordsOf(segment.slice(0, LINE_LENGTH)).length <= SEARCH_WORDS;
  return [...lines.slice(0, LINES), ...lines.slice(LINES).slice(-LINES)].flatMap((line) => {
    const said = line.slice(0, LINE_LENGTH).replace(PATH, " ");
    const asked = countWords(termsOf([said]));
    const terms = termsOf([said, ...synonymsIn(collapsed(said).toLowerCase())]);
    const shared = new Map();
    for (const term of terms) for (const text of holders.get(term) || []) add(shared, text, term);
    return [...shared].flatMap(([{ topic, saying, isPrinted, total }, found]) => {
      const [rarity, count] = [rarityOf(found), countWords(found)];
      const clue = { topic, ground: WORDS, isSure: false };
      const isMuchOfName = count && !saying && rarity / total >= 0.25;
      if (isPrinted && (isMuchOfName || (count >= 2 && rarity / total >= 0.15))) {
        const inName = rarityOf(nameTerms[topic].filter((term) => terms.includes(term)));
        return { ...clue, weight: Math.floor(rarity * Math.sqrt(rarity / total) + inName / 2), saying };
      }
      return isSearch && count && count >= Math.min(3, asked / 2) ? { ...clue, weight: Math.floor(rarity / 4) } : [];
    });
  });
}
