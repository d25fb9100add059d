/* Words: the summed rarity of what a line shares with a text, by the share that it covers, plus the name's part. */

const { LINES, LINE_LENGTH, WORD_WEIGHT, PAIR_WEIGHT } = thresholds;
const DESCRIBING = ["name", "code", "summary", "fix", "words"];
const nameTerms = topics.map(({ name, is_handwritten }) => (is_handwritten ? [] : termsOf([name])));
const texts = topics.flatMap((about, topic) => [
  ...(about.messages || []).map((message) => ({ topic, message, isPrinted: true, terms: termsOf(message.forms[0]) })),
  { topic, isPrinted: true, terms: nameTerms[topic] },
  { topic, isPrinted: false, terms: termsOf(DESCRIBING.map((key) => about[key] || "")) },
]);
const postings = new Map();
for (const text of texts) for (const term of text.terms) add(postings, term, text);
const isWord = (term) => !term.includes(" ");
const rarityOfTerm = (term) =>
  Math.round((isWord(term) ? WORD_WEIGHT : PAIR_WEIGHT) * Math.log(1 + texts.length / postings.get(term).length));
const rarityOf = (terms) => terms.reduce((sum, term) => sum + rarityOfTerm(term), 0);
const countWords = (terms) => terms.filter(isWord).length;

/* The words of a topic's name speak for it where the line has them, and against it where it has not. */
function namePart(topic, terms) {
  const found = nameTerms[topic].filter((term) => terms.includes(term));
  const missing = nameTerms[topic].filter((term) => !terms.includes(term) && isWord(term));
  return (rarityOf(found) - rarityOf(missing)) / 2;
}

function* wordClues(segment) {
  const lines = segment.split(patterns.DATABASE_DETAILS, 1)[0].split("\n").filter(collapsed);
  const isSearch = wordsOf(segment.slice(0, LINE_LENGTH)).length <= thresholds.SEARCH_WORDS;
  for (const line of [...lines.slice(0, LINES), ...lines.slice(LINES).slice(-LINES)]) {
    const terms = termsOf([line.slice(0, LINE_LENGTH).replace(patterns.VARIABLE_PART, " ")]);
    const [asked, shared] = [countWords(terms), new Map()];
    for (const term of terms) for (const text of postings.get(term) || []) add(shared, text, term);
    for (const [text, found] of shared) {
      const { topic, message, isPrinted } = text;
      const [rarity, count] = [rarityOf(found), countWords(found)];
      const share = rarity / (text.total ??= rarityOf(text.terms));
      const most = Math.max(share, count / Math.max(asked, 1));
      const isFromSource = topics[topic].is_handwritten && !isSearch;
      const isAlike = isFromSource
        ? most >= thresholds.REWORDED_SHARE && count >= thresholds.REWORDED_WORDS
        : (count && !message && share >= thresholds.NAME_SHARE) || (count >= 2 && share >= thresholds.MESSAGE_SHARE);
      if (isPrinted && isAlike) {
        const weight = Math.floor(rarity * Math.sqrt(Math.sqrt(share)) + namePart(topic, terms));
        const isNearlyAll = most >= thresholds.NEARLY_ALL && count > Math.max(thresholds.REWORDED_WORDS, asked / 3);
        yield { ...clueOf(topic, isFromSource && isNearlyAll ? PARTIAL_MESSAGE : WORDS, weight), message };
      } else if (isSearch && count && count >= Math.min(thresholds.ENOUGH_SEARCH_WORDS, asked / 2)) {
        yield clueOf(topic, WORDS, Math.floor(rarity / 2));
      }
    }
  }
}
