/* Keeps the flags and codes of our pages whole, also after instant navigation has replaced the page. */

function keepPageWhole() {
  const page = document.querySelector(".errdex-trail")?.closest("p").parentElement;
  if (page) keepWordsWhole(page);
}

keepPageWhole();
window.document$?.subscribe(keepPageWhole);
