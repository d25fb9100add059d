/* What the pages' scripts share. Text reaches a page only as text, and is sent nowhere. */

const site = new URL("..", document.currentScript.src);
const home = new URL(location.protocol === "file:" ? "index.html" : "", site);
/* Text for the lookup may hold secrets, so it gets there by this key of the tab's storage, not by the address. */
const HANDED_TEXT = `errdex-handed:${site.pathname}`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/* Instant navigation runs a page's scripts in any order, so a script fetches those that it needs. */
function load(file) {
  return new Promise((onload, onerror) => {
    document.head.append(element("script", { src: new URL(`assets/${file}`, site), onload, onerror }));
  });
}

/* CSS alone cannot keep a flag or a code from breaking at its hyphens. A very long one may break. */
function keepWordsWhole(root) {
  const FLAG_OR_CODE = /(?<![\w-])((?=[\w-]{2,30}(?![\w-]))(?:--?[A-Za-z]|[A-Z][A-Z\d_]*-[A-Z\d])[\w-]*)/;
  const [walker, texts] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) if (walker.currentNode.data.includes("-")) texts.push(walker.currentNode);
  for (const text of texts) {
    const pieces = text.data.split(FLAG_OR_CODE);
    if (pieces.length === 1 || text.parentElement.closest("pre, script, option, .errdex-word")) continue;
    const word = (piece) => element("span", { className: "errdex-word", style: "white-space: nowrap" }, piece);
    text.replaceWith(...pieces.map((piece, at) => (at % 2 ? word(piece) : piece)));
  }
}

function tally(shown, all) {
  return `${shown.toLocaleString("en")} of ${all.toLocaleString("en")} shown`;
}
