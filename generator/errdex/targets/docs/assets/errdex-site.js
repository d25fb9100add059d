/* For `extra_javascript`: leads from the theme's search and its 404 page to the lookup, and old links onward. */
(() => {
  "use strict";

  const site = new URL("..", document.currentScript.src);
  const home = new URL(location.protocol === "file:" ? "index.html" : "", site);

  /* The theme's search. Material's is in the page and Zensical's in a shadow tree, which no stylesheet reaches. */

  const SEARCH_FIELD = ".md-search__input, input[name=search][role=combobox]";
  const SEARCH_RESULTS = ".md-search-result__list, [role=listbox]";
  let pasted = "";

  /* With a target, instant navigation leaves the link alone, so it works on the home page too. */
  const link = Object.assign(document.createElement("a"), { href: home, target: "_self", id: "errdex-offer" });
  link.style.cssText = "padding: 12px 16px; color: var(--md-typeset-a-color); font-size: 14px; font-weight: 600";
  /* On Enter, Material opens the link with the highest score: this one, if it found nothing. */
  link.innerHTML = '<span data-md-score="-1">Look this up as a code, message or traceback →</span>';

  /* The text may hold secrets, so it stays out of the address. */
  function handOver(text) {
    link.onclick = () => sessionStorage.setItem(`errdex-handed:${site.pathname}`, text);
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

  /* The 404 page. It borrows the home page's lookup, and fills it with the last part of the address. */

  function lastPartOfAddress() {
    const path = location.pathname.replace(/(\/index)?\.(html|md)$/, "");
    const last = path.split("/").findLast(Boolean) ?? "";
    /* Unlike decodeURIComponent, this takes a stray percent sign as it is. */
    return new URLSearchParams(`last=${last.replace(/[&+]/g, encodeURIComponent)}`).get("last");
  }

  async function lookUpAddress(heading) {
    const page = new DOMParser().parseFromString(await (await fetch(home)).text(), "text/html");
    const [lookup, listings] = [page.querySelector(".errdex-lookup"), page.querySelector("p:has(#errdex-all)")];
    for (const item of page.querySelectorAll("[href]")) item.href = new URL(item.getAttribute("href"), home);
    lookup.querySelector("noscript").remove();
    lookup.querySelector("label").textContent = "No page has this address. Its last part is looked up below.";
    lookup.querySelector("textarea").rows = 2;
    lookup.dataset.missing = lastPartOfAddress();
    heading.after(lookup, listings);
    /* A parsed script never runs. */
    const script = Object.assign(document.createElement("script"), { src: new URL("assets/errdex-lookup.js", site) });
    lookup.querySelector("script").replaceWith(script);
  }

  /* Old links. A message's anchor comes from its wording, so the index knows which page has it now. */

  async function placesOf(anchor) {
    await new Promise((onload) => {
      const src = new URL("assets/errdex-index.js", site);
      document.head.append(Object.assign(document.createElement("script"), { src, onload }));
    });
    const places = window.errdexIndex.topics.flatMap(({ page, messages = [] }) =>
      messages.map((message) => ({ page, ...message })),
    );
    const reworded = places.filter((place) => place.earlier_anchors?.includes(anchor));
    return reworded.length ? reworded : places.filter((place) => place.anchor === anchor);
  }

  async function followMovedMessage() {
    const anchor = location.hash.slice(1);
    if (!anchor.startsWith("message-") || document.getElementById(anchor)) return;
    const [place, ...others] = await placesOf(anchor);
    /* Where several errors say the same, the address of a missing page may still name one of them. */
    if (!place || (isMissingPage && others.some(({ page }) => page !== place.page))) return;
    const ending = /(?<!\/index)\.html$/.test(location.pathname) ? ".html" : "/";
    location.replace(new URL(`${place.page}${ending}#${place.anchor}`, site));
  }

  /* A heading that comes from Markdown has an id. */
  const heading = document.querySelector("article > h1:not([id])");
  const isMissingPage = heading?.textContent.startsWith("404");
  if (isMissingPage) lookUpAddress(heading);

  followMovedMessage();
  window.addEventListener("hashchange", followMovedMessage);
})();
