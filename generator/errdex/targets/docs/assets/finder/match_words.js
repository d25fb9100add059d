/* Words: the summed rarity of what a line shares with a text, by the share that it covers, plus the name's part. */

const { LINES, LINE_LENGTH, WORD_WEIGHT, PAIR_WEIGHT } = thresholds;
const nameTerms = topics.map(({ name, is_handwritten }) => (is_handwritten ? [] : termsOf([name])));
const texts = topics.flatMap((about, topic) => [
  ...(about.messages || []).map((message) => ({ topic, message, isPrinted: true, terms: termsOf(message.forms[0]) })),
  { topic, isPrinted: true, terms: nameTerms[topic] },
  {
    topic,
    isPrinted: false,
    terms: termsOf(["name", "code", "summary", "fix", "words"].map((key) => about[key] || "")),
  },
]);
const postings = new Map();
for (const text of texts) for (const term of text.terms) add(postings, term, text);
const isWord = (term) => !term.includes(" ");
const rarities = new Map(
  Array.from(postings, ([term, found]) => [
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
    .split(patterns.DATABASE_DETAILS, 1)[0]
    .split("\n")
    .filter((line) => line.trim());
  const isSearch = wordsOf(segment.slice(0, LINE_LENGTH)).length <= thresholds.SEARCH_WORDS;
  return [...lines.slice(0, LINES), ...lines.slice(LINES).slice(-LINES)].flatMap((line) => {
    const terms = termsOf([line.slice(0, LINE_LENGTH).replace(patterns.VARIABLE_PART, " ")]);
    const asked = countWords(terms);
    const shared = new Map();
    for (const term of terms) for (const text of postings.get(term) || []) add(shared, text, term);
    return [...shared].flatMap(([{ topic, message, isPrinted, total }, found]) => {
      const [rarity, count] = [rarityOf(found), countWords(found)];
      const clue = { topic, strength: WORDS, isSure: false, place: NOWHERE };
      const isMuchOfName = count && !message && rarity / total >= thresholds.NAME_SHARE;
      const most = Math.max(rarity / total, count / Math.max(asked, 1));
      const isFromSource = topics[topic].is_handwritten && !isSearch;
      const isAlike = isFromSource
        ? most >= thresholds.REWORDED_SHARE && count >= thresholds.REWORDED_WORDS
        : isMuchOfName || (count >= 2 && rarity / total >= thresholds.MESSAGE_SHARE);
      if (isPrinted && isAlike) {
        const weight = rarity * Math.sqrt(Math.sqrt(rarity / total)) + namePart(topic, terms);
        const isNearlyAll = most >= thresholds.NEARLY_ALL && count > Math.max(thresholds.REWORDED_WORDS, asked / 3);
        const strength = isFromSource && isNearlyAll ? PARTIAL_MESSAGE : WORDS;
        return { ...clue, strength, weight: Math.floor(weight) - penaltyOf(message), message };
      }
      const isEnough = count && count >= Math.min(thresholds.ENOUGH_SEARCH_WORDS, asked / 2);
      return isSearch && isEnough ? { ...clue, weight: Math.floor(rarity / 2) } : [];
    });
  });
}
