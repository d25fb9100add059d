/* Old links. A message's anchor comes from its wording, so the index knows which page has it now. */

async function placesOf(anchor) {
  await load("errdex-index.js");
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
  const ending = location.pathname.match(/(?<!\/index)\.(x?html?|php)$/)?.[0] ?? "/";
  location.replace(new URL(`${place.page}${ending}#${place.anchor}`, site));
}

followMovedMessage();
window.addEventListener("hashchange", followMovedMessage);
