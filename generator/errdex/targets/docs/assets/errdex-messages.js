/* For an error's page: copies a message's link, and filters a long list of messages. */
(() => {
  "use strict";

  const FEWEST_TO_FILTER = 10;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const items = [...document.querySelectorAll('li:has(> span[id^="message-"])')];

  /* Without a clipboard, as over plain HTTP, the link still puts itself into the address bar. */
  async function copy(link) {
    const address = Object.assign(new URL(link.href), { search: "" });
    await navigator.clipboard.writeText(address.href);
    link.textContent = "Copied";
    setTimeout(() => (link.textContent = "Link"), 2000);
  }

  for (const link of items.map((item) => item.querySelector(":scope > a[href]"))) {
    link.ariaLabel = "Copy the link to this message";
    link.addEventListener("click", () => copy(link).catch(() => {}));
  }
  if (items.length < FEWEST_TO_FILTER) return;

  const lists = [...new Set(items.map((item) => item.parentElement))];
  const texts = items.map((item) => item.querySelector(":scope > span").textContent.toLowerCase());
  const field = make("input", { type: "search", placeholder: "Words of your message" });
  const count = make("p", { role: "status" });

  /* A list with its heading and what stands between them. */
  function sectionOf(list) {
    const parts = [list];
    while (parts[0].tagName !== "H2") parts.unshift(parts[0].previousElementSibling);
    return parts;
  }

  function show() {
    const words = field.value.toLowerCase().split(/\s+/);
    items.forEach((item, at) => (item.hidden = !words.every((word) => texts[at].includes(word))));
    for (const list of lists.slice(1)) {
      const isEmpty = [...list.children].every((item) => item.hidden);
      for (const part of sectionOf(list)) part.hidden = isEmpty;
    }
    const shown = items.filter((item) => !item.hidden).length;
    count.textContent = shown
      ? `${shown.toLocaleString("en")} of ${items.length.toLocaleString("en")} shown`
      : "No message matches. Leave out names, paths and numbers, which vary.";
  }

  const label = make("label");
  label.append(make("span", { textContent: "Filter the messages" }), field);
  const panel = make("div", { className: "errdex-filters", role: "search", ariaLabel: "Messages" });
  panel.append(label, count);
  lists[0].before(panel);
  field.value = new URLSearchParams(location.search).get("text") ?? "";
  field.addEventListener("input", show);
  show();
  /* The panel has pushed the linked message down. */
  document.querySelector("li > :target")?.scrollIntoView();

  /* A link to a message outranks the filter. */
  addEventListener("hashchange", () => {
    const target = document.getElementById(location.hash.slice(1));
    if (!target?.closest("[hidden]")) return;
    field.value = "";
    show();
    target.scrollIntoView();
  });
})();
