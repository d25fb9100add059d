/* Filters a long list of messages. */

const FEWEST_TO_FILTER = 10;

/* An element and its neighbours on one side, as far as one that fits the selector. */
function run(from, side, selector) {
  return from.matches(selector) || !from[side] ? [from] : [from, ...run(from[side], side, selector)];
}

/* A message's description follows the list that the message ends. */
function messageOf(item) {
  const after = !item.nextElementSibling && item.parentElement.nextElementSibling;
  const description =
    after && after.matches(".errdex-description") ? run(after, "nextElementSibling", ".errdex-end") : [];
  return {
    item,
    parts: [item, ...description],
    text: item.querySelector(":scope > span[id]").textContent.toLowerCase(),
  };
}

const sections = [];
for (const marker of document.querySelectorAll(".errdex-messages")) {
  if (marker.matches(".errdex-first"))
    sections.push({ head: run(marker, "previousElementSibling", "h2"), messages: [] });
  sections.at(-1).messages.push(...[...marker.nextElementSibling.children].map(messageOf));
}
const messages = sections.flatMap((section) => section.messages);
if (messages.length < FEWEST_TO_FILTER) return;

const field = element("input", { type: "search", placeholder: "Words of your message", oninput: show });
const count = element("p", { role: "status" });

function show() {
  const words = field.value.toLowerCase().split(/\s+/);
  for (const { parts, text } of messages)
    for (const part of parts) part.hidden = !words.every((word) => text.includes(word));
  for (const { head, messages } of sections.slice(1)) {
    for (const part of head) part.hidden = messages.every(({ item }) => item.hidden);
  }
  const shown = messages.filter(({ item }) => !item.hidden).length;
  count.textContent = shown
    ? tally(shown, messages.length)
    : "No message matches. Leave out names, paths and numbers, which vary.";
}

/* A link to a message outranks the filter. */
function showLinked() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.closest("[hidden]")) {
    field.value = "";
    show();
  }
  target?.scrollIntoView();
}

const label = element("label", {}, element("span", {}, "Filter the messages"), field);
sections[0].head[0].before(
  element("div", { className: "errdex-filters", role: "search", ariaLabel: "Messages" }, label, count),
);
field.value = new URLSearchParams(location.search).get("text") ?? "";
show();
showLinked();
addEventListener("hashchange", showLinked);
