/* Leads from the theme's search to the lookup. Zensical's search is in a shadow tree, which no stylesheet reaches. */

const SEARCH_FIELD = ".md-search__input, input[name=search][role=combobox]";
const SEARCH_RESULTS = ".md-search-result__list, [role=listbox]";
let pasted = "";

/* With a target, instant navigation leaves the link alone, so it works on the home page too. */
const link = element("a", { href: home, target: "_self", id: "errdex-offer" });
link.style.cssText = "padding: 12px 16px; color: var(--md-typeset-a-color); font-size: 14px; font-weight: 600";
/* On Enter, Material opens the link with the highest score: this one, if it found nothing. */
link.innerHTML = '<span data-md-score="-1">Look this up as a code, message or traceback →</span>';

function handOver(text) {
  link.onclick = () => sessionStorage.setItem(HANDED_TEXT, text);
}

function offerLookup(event) {
  const [field] = event.composedPath();
  if (!field.matches?.(SEARCH_FIELD)) return;
  field.getRootNode().querySelector(SEARCH_RESULTS)?.before(link);
  link.style.display = field.value.trim() ? "block" : "none";
  /* The field drops a traceback's line breaks, which the lookup needs. */
  const isPasted = pasted.replace(/\s/g, "") === field.value.replace(/\s/g, "");
  handOver(isPasted ? pasted : field.value);
}

document.addEventListener("paste", (event) => (pasted = event.clipboardData.getData("text")), true);
document.addEventListener("input", offerLookup, true);

/* Sphinx's search is a page, with the text in its address. */
const searched = new URLSearchParams(location.search).get("q")?.trim();
const results = document.getElementById("search-results");
if (searched && results) {
  results.before(link);
  link.style.cssText = "display: block; margin: 1em 0; font-weight: 600";
  handOver(searched);
}
