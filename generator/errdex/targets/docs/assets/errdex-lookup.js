/* The lookup box. Text reaches the page only through textContent, and is sent nowhere. */
(() => {
  "use strict";

  const box = document.getElementById("errdex-lookup");
  const list = document.getElementById("errdex-results");
  const status = document.getElementById("errdex-status");
  const find = window.errdexFinder(window.errdexIndex);
  const site = new URL("..", document.currentScript.src);
  const KINDS = { reason: "reason code", symptom: "troubleshooting", retired: "retired" };

  function address(entry) {
    /* MkDocs writes this link one way or the other, as `use_directory_urls` says. */
    const ending = document.querySelector('a[href$="hierarchy.html"]') ? ".html" : "/";
    return new URL(entry.page + ending + (entry.anchor && `#${entry.anchor}`), site).href;
  }

  function paragraph(text) {
    const element = document.createElement("p");
    text.split(/`([^`]+)`/).forEach((piece, at) => {
      element.append(at % 2 ? Object.assign(document.createElement("code"), { textContent: piece }) : piece);
    });
    return element;
  }

  function quotation({ text, is_former }) {
    const textContent = is_former ? `${text} (only older releases say this)` : text;
    return Object.assign(document.createElement("p"), { className: "errdex-message", textContent });
  }

  function result(entry) {
    const detail = entry.kind === "exit" ? `exit code ${entry.code}` : KINDS[entry.kind] || entry.code;
    const link = document.createElement("a");
    link.href = address(entry);
    link.textContent = detail ? `${entry.name} (${detail})` : entry.name;
    const item = document.createElement("li");
    const what = entry.found ? quotation(entry.found) : entry.summary && paragraph(entry.summary);
    item.append(link, ...[what, entry.fix && paragraph(`→ ${entry.fix}`)].filter(Boolean));
    return item;
  }

  function update() {
    const isEmpty = !box.value.trim();
    const found = isEmpty ? [] : find(box.value);
    list.replaceChildren(...found.map(result));
    const count = found.length === 1 ? "1 match." : `${found.length} matches, best first.`;
    const caveat = found.isGuess ? " No code, name or message fits, so this goes by shared words." : "";
    status.textContent = isEmpty ? "" : found.length ? count + caveat : "No match. Try the code, or a few words of the message.";
  }

  function fillFromAddress() {
    if (location.hash.startsWith("#error=")) {
      /* Unlike decodeURIComponent, this takes a stray percent sign as it is. */
      box.value = new URLSearchParams(location.hash.slice(1).replaceAll("&", "%26")).get("error");
    }
    update();
  }

  function moveFocus(event) {
    const stops = [box, ...list.querySelectorAll("a")];
    const isAtEnd = box.selectionStart === box.value.length;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = stops[stops.indexOf(event.target) + step];
    if (next && (event.target !== box || isAtEnd)) {
      event.preventDefault();
      next.focus();
    }
  }

  box.addEventListener("input", update);
  box.parentElement.addEventListener("keydown", moveFocus);
  window.addEventListener("hashchange", fillFromAddress);
  /* Going back restores the box's text after this script has run. */
  window.addEventListener("pageshow", update);
  fillFromAddress();
})();
