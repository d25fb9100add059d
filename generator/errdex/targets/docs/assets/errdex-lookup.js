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

  function quotation({ message, isFormer }) {
    const textContent = isFormer ? `${message} (only older releases say this)` : message;
    return Object.assign(document.createElement("p"), { className: "errdex-message", textContent });
  }

  function result(found) {
    const { kind, name, code, summary } = found.topic;
    const detail = kind === "exit" ? `exit code ${code}` : KINDS[kind] || code;
    const link = document.createElement("a");
    link.href = address(found);
    link.textContent = detail ? `${name} (${detail})` : name;
    const item = document.createElement("li");
    const what = found.message ? quotation(found) : summary && paragraph(summary);
    item.append(link, ...[what, found.fix && paragraph(`→ ${found.fix}`)].filter(Boolean));
    return item;
  }

  function update() {
    const isEmpty = !box.value.trim();
    const { results, isSure, unknownCode } = isEmpty ? { results: [] } : find(box.value);
    list.replaceChildren(...results.map(result));
    const unknown = unknownCode ? `The code ${unknownCode} is unknown: it is not in this reference. ` : "";
    const count = results.length === 1 ? "1 match." : `${results.length} matches, best first.`;
    const verdict = isSure ? count : "Unsure: nothing fits for certain, so these go by shared words.";
    const nothing = "No match. Try the code, or a few words of the message.";
    status.textContent = isEmpty ? "" : unknown + (results.length ? verdict : nothing);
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
