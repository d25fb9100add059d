/* Filters for the table of all errors. They are made from its cells, and kept in the address. */
(() => {
  "use strict";

  const COLUMNS = { category: "Category", retry: "Retry", http: "HTTP status", exit: "Exit status" };
  const NONE = "(none)";
  const panel = document.querySelector(".errdex-filters");
  const table = panel.parentElement.querySelector("table");
  const rows = [...table.tBodies[0].rows];
  const headings = [...table.tHead.rows[0].cells].map((cell) => cell.textContent.trim());
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function labelled(textContent, control) {
    const label = make("label");
    label.append(make("span", { textContent }), control);
    return label;
  }

  function textFilter() {
    const control = make("input", { type: "search", name: "text", placeholder: "Name, code or words" });
    const texts = rows.map((row) => row.textContent.toLowerCase());
    const words = () => control.value.toLowerCase().split(" ");
    return { control, heading: "Text", keeps: (at) => words().every((word) => texts[at].includes(word)) };
  }

  function columnFilter(name, heading) {
    const column = headings.indexOf(heading);
    if (column < 0) return [];
    const values = rows.map((row) => row.cells[column].textContent.trim().replace(/^(HTTP|exit) /, "") || NONE);
    const choices = [...new Set(values)].sort(new Intl.Collator("en", { numeric: true }).compare);
    const control = make("select", { name });
    control.append(new Option("Any", ""), ...choices.map((value) => new Option(value)));
    return { control, heading, keeps: (at) => !control.value || values[at] === control.value };
  }

  const filters = [textFilter(), ...Object.entries(COLUMNS).flatMap((entry) => columnFilter(...entry))];
  const count = make("p", { role: "status" });

  function show() {
    rows.forEach((row, at) => (row.hidden = !filters.every(({ keeps }) => keeps(at))));
    const shown = rows.filter((row) => !row.hidden).length;
    count.textContent = `${shown.toLocaleString("en")} of ${rows.length.toLocaleString("en")} shown`;
  }

  function remember() {
    const address = new URL(location);
    const chosen = filters.map(({ control }) => [control.name, control.value]).filter(([, value]) => value);
    address.search = new URLSearchParams(chosen);
    history.replaceState(history.state, "", address);
  }

  const asked = new URLSearchParams(location.search);
  for (const { control } of filters) control.value = asked.get(control.name) || "";
  panel.replaceChildren(...filters.map(({ heading, control }) => labelled(heading, control)), count);
  panel.addEventListener("input", () => {
    show();
    remember();
  });
  show();
})();
