/* Filters for the table of all errors. They are made from its cells, and kept in the address. */

const COLUMNS = { category: "Category", retry: "Retry", http: "HTTP status", exit: "Exit status" };
const NONE = "(none)";
const MESSAGES_PER_ERROR = 3;
const asked = new URLSearchParams(location.search);
const panel = document.querySelector(".errdex-filters");
const table = panel.parentElement.querySelector("table");
const rows = [...table.tBodies[0].rows];
const columnOf = (name) => table.tHead.querySelector(`.errdex-column-${name}`)?.closest("th").cellIndex;
const addresses = rows.map((row) => row.querySelector("a").href);
const pages = addresses.map((address) => `errors/${address.match(/([^/]+?)(\/|\.\w+)?$/)[1]}`);
/* For each cell that shows found messages, what it had at first. */
const replaced = new Map();

function sampleOf({ text, anchor }, address) {
  const parts = text.split(/(\{\w+\})/).map((part, at) => (at % 2 ? element("code", {}, part) : part));
  return element("samp", {}, element("a", { href: `${address}#${anchor}` }, ...parts));
}

function showMessages(at, found) {
  const cell = rows[at].cells[columnOf("text")];
  /* Each earlier wording repeats its message. */
  const messages = found.filter(({ anchor, page }, number) => anchor && !page && anchor !== found[number - 1]?.anchor);
  if (!cell || !messages.length) return;
  const samples = messages.slice(0, MESSAGES_PER_ERROR).map((message) => sampleOf(message, addresses[at]));
  if (messages.length > samples.length) {
    const href = `${addresses[at]}?${new URLSearchParams({ text: box.value })}`;
    samples.push(element("small", {}, element("a", { href }, `and ${messages.length - samples.length} more`)));
  }
  replaced.set(cell, [...cell.childNodes]);
  for (const old of cell.querySelectorAll("samp, small")) old.remove();
  cell.append(...samples);
  keepWordsWhole(cell);
}

function columnFilter([name, heading]) {
  const column = columnOf(name);
  if (column === undefined && !asked.get(name)) return [];
  const values = rows.map((row) => row.cells[column]?.textContent.trim().replace(/^\w+ (?=\d+$)/, "") || NONE);
  /* What the address asks for is a choice too, even if no row has it. */
  const choices = [...new Set([...values, asked.get(name) || values[0]])];
  choices.sort(new Intl.Collator("en", { numeric: true }).compare);
  const control = element("select", { name }, new Option("Any", ""), ...choices.map((value) => new Option(value)));
  return { control, heading, keeps: (at) => !control.value || values[at] === control.value };
}

const box = element("input", { type: "search", name: "text", placeholder: "Name, code or message" });
const columns = Object.entries(COLUMNS).flatMap(columnFilter);
const filters = [{ heading: "Text", control: box }, ...columns];
const count = element("span", { role: "status" });
const handOver = () => sessionStorage.setItem(HANDED_TEXT, box.value);
const offer = element("a", { href: home, target: "_self", onclick: handOver }, "Try it in the lookup →");

/* A paste may hold secrets, so only words of the catalog go into the address. */
function remember(isPaste) {
  const address = new URL(location);
  const chosen = filters.filter(({ control }) => control.value && !(isPaste && control === box));
  address.search = new URLSearchParams(chosen.map(({ control }) => [control.name, control.value]));
  history.replaceState(history.state, "", address);
}

async function show() {
  const text = box.value.trim();
  const { found, isSure = true, isPaste } = text ? await search(text) : {};
  if (text !== box.value.trim()) return;
  for (const [cell, children] of replaced) cell.replaceChildren(...children);
  replaced.clear();
  rows.forEach((row, at) => {
    row.hidden = !(columns.every(({ keeps }) => keeps(at)) && (!found || found.has(pages[at])));
    if (found && !row.hidden) showMessages(at, found.get(pages[at]));
  });
  const shown = rows.filter((row) => !row.hidden).length;
  count.textContent = `${!shown ? "No error matches: " : isSure ? "" : "Only guesses: "}${tally(shown, rows.length)}`;
  offer.hidden = !text;
  remember(isPaste);
}

for (const { control } of filters) control.value = asked.get(control.name) || "";
const labels = filters.map(({ heading, control }) => element("label", {}, element("span", {}, heading), control));
panel.replaceChildren(...labels, element("p", {}, count, offer));
panel.addEventListener("input", show);
show();
