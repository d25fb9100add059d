/* The lookup box. */

const part = (name) => document.getElementById(`errdex-${name}`);
const [box, list, status, examples, actions] = ["lookup", "results", "status", "examples", "actions"].map(part);
const lookup = box.closest(".errdex-lookup");
const WAITING = {
  loading: "Loading the index…",
  failed: "The index failed to load. Reload the page, or browse the errors below.",
};
let find;

function update() {
  const isEmpty = !box.value.trim();
  examples.hidden = !isEmpty;
  actions.hidden = isEmpty;
  if (lookup.dataset.state !== "ready") {
    status.textContent = WAITING[lookup.dataset.state];
    return;
  }
  /* The finder takes a moment to start on a large index, which a reader who only passes by need not spend. */
  const answer = isEmpty ? { results: [] } : (find ??= window.errdexFinder(window.errdexIndex))(box.value);
  list.replaceChildren(...answer.results.map((found) => card(found, answer)));
  keepWordsWhole(list);
  status.textContent = isEmpty ? "" : summaryOf(answer);
  if (box.value === lookup.dataset.missing) leaveMissingPage(answer);
}

/* On the 404 page, an address that ends in a code or a name, however it is spelled, goes on to its page. */
function leaveMissingPage({ results: [best] }) {
  if (!best) return;
  const bare = (text = "") => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const { kind, name, code, other_names: otherNames = [] } = best.topic;
  const isNamed = kind !== "exit" && [name, code, ...otherNames].map(bare).includes(bare(box.value));
  const target = new URL(address(best));
  target.hash = location.hash || target.hash;
  if (isNamed && target.pathname !== location.pathname) location.replace(target);
}

function onEdit() {
  remember(box.value);
  if (![null, box.value].includes(linkedText()))
    history.replaceState(history.state, "", location.pathname + location.search);
  update();
}

function fill(text) {
  box.value = text;
  box.focus({ preventScroll: true });
  onEdit();
}

function onHashChange() {
  if (!box.isConnected) return;
  const text = linkedText() ?? rememberedText();
  if (text !== null && text !== box.value) fill(text);
}

async function copyLink() {
  const link = new URL(`${ending === "/" ? "" : `index${ending}`}#${new URLSearchParams({ error: box.value })}`, site);
  try {
    await navigator.clipboard.writeText(link.href);
    status.textContent = "Link copied. It holds all the text in the box.";
  } catch {
    history.replaceState(history.state, "", link);
    status.textContent = "The browser refused to copy, so the link is in the address bar.";
  }
}

function moveFocus(event) {
  const stops = [box, ...list.querySelectorAll("li > a")];
  const at = stops.indexOf(event.target);
  const next = at >= 0 && stops[at + { ArrowDown: 1, ArrowUp: -1 }[event.key]];
  if (next && (event.target !== box || box.selectionEnd === box.value.length)) {
    event.preventDefault();
    next.focus();
  }
}

/* A reader of the catalog's own language loads no translation without asking for it. */
async function offerLanguages(index) {
  const restart = () => {
    find = undefined;
    update();
  };
  const open = async () => {
    await load("errdex-languages.js");
    await window.errdexOfferLanguages({ index, button, element, load, restart });
  };
  const button = element("button", { type: "button", onclick: open }, "Other languages");
  list.before(element("div", { id: "errdex-languages" }, button));
  const primary = (tag) => tag.toLowerCase().split(/[-_]/)[0];
  if (navigator.languages.some((tag) => primary(tag) !== primary(index.language))) await open();
}

async function start() {
  lookup.dataset.state = "loading";
  await Promise.allSettled(["errdex-index.js", "errdex-finder.js"].map(load));
  if (window.errdexIndex?.is_translated) await Promise.allSettled([offerLanguages(window.errdexIndex)]);
  lookup.dataset.state = window.errdexIndex && window.errdexFinder ? "ready" : "failed";
  /* The page is painted before the finder starts. */
  requestAnimationFrame(() => setTimeout(update));
}

box.addEventListener("input", onEdit);
lookup.addEventListener("keydown", moveFocus);
part("copy").addEventListener("click", copyLink);
part("clear").addEventListener("click", () => fill(""));
for (const example of examples.children) example.addEventListener("click", () => fill(example.value));
window.addEventListener("hashchange", onHashChange);

start();
if (linkedText() !== null) {
  fill(linkedText());
} else {
  box.value ||= lookup.dataset.missing ?? rememberedText() ?? "";
  if (!lookup.dataset.missing) remember(box.value);
  update();
  if (!location.hash) box.focus({ preventScroll: true });
}
