/* Filters for the table of all errors. They are made from its cells, and kept in the address. */
(() => {
  "use strict";

  const COLUMNS = { category: "Category", retry: "Retry", http: "HTTP status", exit: "Exit status" };
  const NONE = "(none)";
  const MESSAGES_PER_ERROR = 3;
  const asked = new URLSearchParams(location.search);
  const topics = new Map(window.errdexIndex?.topics.map((topic) => [topic.page, topic]));
  const panel = document.querySelector(".errdex-filters");
  const table = panel.parentElement.querySelector("table");
  const rows = [...table.tBodies[0].rows];
  const headings = [...table.tHead.rows[0].cells].map((cell) => cell.textContent.trim());

  function make(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  /* A row shows only its first messages. The lookup's index has them all. */
  function messagesOf(row) {
    const slug = row.querySelector("a").href.match(/([^/]+?)(\/|\.html)$/)[1];
    const listed = (topics.get(`errors/${slug}`)?.messages ?? []).filter(({ anchor, page }) => anchor && !page);
    /* Each earlier wording repeats its message there. */
    return [...new Map(listed.map((message) => [message.anchor, message])).values()];
  }

  function sampleOf({ text, anchor }, page) {
    const parts = text.split(/(\{\w+\})/).map((part, at) => (at % 2 ? make("code", {}, part) : part));
    return make("samp", {}, make("a", { href: `${page}#${anchor}` }, ...parts));
  }

  /* Gives a function that says whether the row has the words, and shows the messages that do. */
  function searchOf(row) {
    const [text, messages] = [row.textContent.toLowerCase(), messagesOf(row)];
    const [name, page] = [row.cells[0].textContent.toLowerCase(), row.querySelector("a").href];
    const cell = row.cells[headings.indexOf("What happened")];
    const first = [...(cell?.querySelectorAll("samp, small") ?? [])];
    return (words) => {
      const unnamed = words.filter((word) => !name.includes(word));
      const fits = (message) => unnamed.every((word) => message.text.toLowerCase().includes(word));
      const found = unnamed.length ? messages.filter(fits) : [];
      const samples = found.slice(0, MESSAGES_PER_ERROR).map((message) => sampleOf(message, page));
      if (found.length > samples.length) {
        const href = `${page}?${new URLSearchParams({ text: unnamed.join(" ") })}`;
        samples.push(make("small", {}, make("a", { href }, `and ${found.length - samples.length} more`)));
      }
      if (messages.length && cell) {
        for (const old of cell.querySelectorAll("samp, small")) old.remove();
        cell.append(...(found.length ? samples : first));
      }
      return found.length > 0 || words.every((word) => text.includes(word));
    };
  }

  function textFilter() {
    const control = make("input", { type: "search", name: "text", placeholder: "Name, code or words of a message" });
    const searches = rows.map(searchOf);
    return { control, heading: "Text", keeps: (at) => searches[at](control.value.toLowerCase().split(/\s+/)) };
  }

  function columnFilter(name, heading) {
    const column = headings.indexOf(heading);
    if (column < 0 && !asked.get(name)) return [];
    const values = rows.map((row) => row.cells[column]?.textContent.trim().replace(/^(HTTP|exit) /, "") || NONE);
    /* What the address asks for is a choice too, even if no row has it. */
    const choices = [...new Set([...values, asked.get(name) || values[0]])];
    choices.sort(new Intl.Collator("en", { numeric: true }).compare);
    const control = make("select", { name }, new Option("Any", ""), ...choices.map((value) => new Option(value)));
    return { control, heading, keeps: (at) => !control.value || values[at] === control.value };
  }

  const filters = [textFilter(), ...Object.entries(COLUMNS).flatMap((entry) => columnFilter(...entry))];
  const count = make("p", { role: "status" });

  function show() {
    rows.forEach((row, at) => (row.hidden = !filters.every(({ keeps }) => keeps(at))));
    const shown = rows.filter((row) => !row.hidden).length;
    const tally = `${shown.toLocaleString("en")} of ${rows.length.toLocaleString("en")} shown`;
    count.textContent = shown ? tally : `No error matches these filters: ${tally}`;
  }

  function remember() {
    const address = new URL(location);
    const chosen = filters.map(({ control }) => [control.name, control.value]).filter(([, value]) => value);
    address.search = new URLSearchParams(chosen);
    history.replaceState(history.state, "", address);
  }

  for (const { control } of filters) control.value = asked.get(control.name) || "";
  panel.replaceChildren(...filters.map(({ heading, control }) => make("label", {}, make("span", {}, heading), control)), count);
  panel.addEventListener("input", () => {
    show();
    remember();
  });
  show();
})();
