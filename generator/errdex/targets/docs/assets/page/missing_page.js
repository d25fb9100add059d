/* The 404 page. It borrows the home page's lookup, and fills it with the last part of the address. */

function lastPartOfAddress() {
  const path = location.pathname.replace(/(\/index)?\.(html|md)$/, "");
  const last = path.split("/").findLast(Boolean) ?? "";
  /* Unlike decodeURIComponent, this takes a stray percent sign as it is. */
  return new URLSearchParams(`last=${last.replace(/[&+]/g, encodeURIComponent)}`).get("last");
}

async function lookUpAddress(heading) {
  const page = new DOMParser().parseFromString(await (await fetch(home)).text(), "text/html");
  const [lookup, listings] = [page.querySelector(".errdex-lookup"), page.querySelector("#errdex-all").closest("p")];
  for (const item of page.querySelectorAll("[href]")) item.href = new URL(item.getAttribute("href"), home);
  lookup.querySelector("noscript").remove();
  lookup.querySelector("label").textContent = "No page has this address. Its last part is looked up below.";
  lookup.querySelector("textarea").rows = 2;
  lookup.dataset.missing = lastPartOfAddress();
  heading.after(lookup, listings);
  /* A parsed script never runs. */
  await load("errdex-lookup.js");
}

/* The theme writes this page: a heading alone, without the id that Markdown gives, and with no address of its own. */
const heading = document.querySelector("article > h1:not([id]):last-child");
const isMissingPage = heading && !document.querySelector("link[rel=canonical]");
if (isMissingPage) lookUpAddress(heading);
