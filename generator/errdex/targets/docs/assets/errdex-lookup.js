/* The lookup box. Text reaches the page only through textContent, and is sent nowhere. */
(() => {
  "use strict";

  const part = (name) => document.getElementById(`errdex-${name}`);
  const [box, list, status, examples, actions] = ["lookup", "results", "status", "examples", "actions"].map(part);
  const lookup = box.closest(".errdex-lookup");
  const site = new URL("..", document.currentScript.src);
  /* The tool that built the site has written this link as it writes every address. */
  const ending = part("all").closest("a").pathname.match(/\/index([^/]*)$/)?.[1] ?? "/";
  const LAST_TEXT = `errdex-lookup:${site.pathname}`;
  /* errdex-site.js puts the text of the theme's search here. */
  const HANDED_TEXT = `errdex-handed:${site.pathname}`;
  const KINDS = { reason: "reason code", symptom: "troubleshooting", retired: "retired" };
  const WAITING = {
    loading: "Loading the index…",
    failed: "The index failed to load. Reload the page, or browse the errors below.",
  };
  let find;

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children.filter(Boolean));
    return made;
  }

  /* Results */

  function address({ page, anchor }) {
    return new URL(page + ending + (anchor && `#${anchor}`), site).href;
  }

  function paragraph(text) {
    const pieces = text.split(/``?([^`]+)``?/).map((piece, at) => (at % 2 ? element("code", {}, piece) : piece));
    return element("p", {}, ...pieces);
  }

  function quotation({ message, isFormer }) {
    const text = isFormer ? `${message} (only older releases say this)` : message;
    return element("p", { className: "errdex-message" }, text);
  }

  /* The search has the catalog's words, never the pasted text. */
  function noFix({ issueSearch }) {
    const link = issueSearch && element("a", { href: issueSearch, rel: "noreferrer" }, "Search the project's issues");
    return element("p", {}, "No fix is written yet.", link && " ", link);
  }

  function card(found, isSure, isFirst) {
    const { kind, name, code, summary, hides_summary: hidesSummary } = found.topic;
    const detail = kind === "exit" ? `exit code ${code}` : KINDS[kind] || code;
    const lesser = found.isSure ? ["", "Also in the text"] : isSure ? [""] : ["errdex-guess", "Guess"];
    const [className, verdict] = isSure && isFirst ? ["errdex-best", "Best match"] : lesser;
    return element(
      "li",
      { className },
      verdict && element("span", { className: "errdex-verdict" }, verdict),
      element("a", { href: address(found) }, name, detail && element("span", {}, ` (${detail})`)),
      found.message ? quotation(found) : summary && !hidesSummary && paragraph(summary),
      found.fix && paragraph(`→ ${found.fix}`),
      found.lacksFix && noFix(found),
    );
  }

  function summaryOf({ results, isSure, unknownCode }) {
    const unknown = unknownCode ? `The code ${unknownCode} is unknown: it is not in this reference. ` : "";
    if (!results.length) return `${unknown}No match: this message may not be listed. Try the code, or a few words of the message.`;
    if (!isSure && results[0].isSure) return "Unsure: the text has this, but its main error may not be listed.";
    if (!isSure) return `${unknown}Unsure: these go by shared words. Your error may be another, or may not be listed.`;
    return results.length === 1 ? "1 match." : `${results.length} matches, best first.`;
  }

  function update() {
    const isEmpty = !box.value.trim();
    examples.hidden = !isEmpty;
    actions.hidden = isEmpty;
    if (lookup.dataset.state !== "ready") {
      status.textContent = WAITING[lookup.dataset.state];
      return;
    }
    find ??= window.errdexFinder(window.errdexIndex);
    const answer = isEmpty ? { results: [] } : find(box.value);
    list.replaceChildren(...answer.results.map((found, at) => card(found, answer.isSure, at === 0)));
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

  /* The text. It may hold secrets, so it is kept for this tab alone, and is in a link only when asked. */

  function withStorage(use) {
    try {
      return use(sessionStorage);
    } catch {
      /* Storage is blocked or full. The lookup works without it. */
      return null;
    }
  }

  /* Each entry of the tab's history has its own text. Instant navigation overwrites `history.state`, but not the key. */
  function entryKey() {
    const entry = window.navigation?.currentEntry;
    if (!entry && !history.state?.errdexKey) history.replaceState({ ...history.state, errdexKey: Math.random() }, "");
    return `${LAST_TEXT}:${entry?.key ?? history.state.errdexKey}`;
  }

  function remember() {
    withStorage((storage) => [LAST_TEXT, entryKey()].forEach((key) => storage.setItem(key, box.value)));
  }

  function rememberedText() {
    return withStorage((storage) => {
      const handed = storage.getItem(HANDED_TEXT);
      storage.removeItem(HANDED_TEXT);
      return handed ?? storage.getItem(entryKey()) ?? storage.getItem(LAST_TEXT);
    });
  }

  function linkedText() {
    if (!location.hash.startsWith("#error=")) return null;
    /* Unlike decodeURIComponent, this takes a stray percent sign as it is. */
    return new URLSearchParams(location.hash.slice(1).replaceAll("&", "%26")).get("error");
  }

  function onEdit() {
    remember();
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

  /* Starting. Instant navigation runs a page's scripts in any order, so this one fetches the other two. */

  function load(file) {
    return new Promise((onload, onerror) => {
      document.head.append(element("script", { src: new URL(`assets/${file}`, site), onload, onerror }));
    });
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
    /* The finder takes a moment to start on a large index, so the page is painted first. */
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
    if (!lookup.dataset.missing) remember();
    update();
    if (!location.hash) box.focus({ preventScroll: true });
  }
})();
