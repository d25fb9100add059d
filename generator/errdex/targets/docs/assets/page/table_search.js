/* Finds text among the errors. It reads the lookup's index, as a row has only some of an error's messages. */

let loading, find;

/* The forms are a message's fixed words, in this wording or an earlier one. */
const wordingOf = ({ text = "", forms }) => `${text} ${forms.flat().join(" ")}`.toLowerCase();

/* Maps the page of each error that has the words to its messages that have them. */
function withWords(topics, words) {
  const reasons = new Map(topics.filter(({ kind }) => kind === "reason").map(({ anchor, name }) => [anchor, name]));
  const reasonName = (anchor) => reasons.get(anchor);
  const found = new Map();
  for (const topic of topics.filter(({ kind }) => kind === "error")) {
    const names = [topic.name, topic.code, topic.other_names, topic.labels, topic.reasons?.map(reasonName)];
    const known = [...names.flat(), topic.summary, topic.message].join(" ").toLowerCase();
    const rest = words.filter((word) => !known.includes(word));
    const fits = (message) => rest.every((word) => wordingOf(message).includes(word));
    const isNeeded = (message) => words.some((word) => wordingOf(message).includes(word));
    const messages = (topic.messages ?? []).filter(fits).filter(isNeeded);
    if (messages.length || !rest.length) found.set(topic.page, messages);
  }
  return found;
}

/* Text that is not in the catalog word for word is most often a paste, with its values. */
async function search(text) {
  await (loading ??= Promise.all(["errdex-index.js", "errdex-finder.js"].map(load)));
  const found = withWords(window.errdexIndex.topics, text.toLowerCase().split(/\s+/));
  if (found.size) return { found, isSure: true, isPaste: false };
  const { results, isSure } = (find ??= window.errdexFinder(window.errdexIndex))(text);
  const pages = results.map(({ topic, message, page, anchor }) => [
    topic.page,
    page === topic.page ? [{ text: message, anchor }] : [],
  ]);
  return { found: new Map(pages.reverse()), isSure, isPaste: true };
}
