/* The box's text. It may hold secrets, so it is kept for this tab alone, and is in a link only when asked. */

const LAST_TEXT = `errdex-lookup:${site.pathname}`;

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

function remember(text) {
  withStorage((storage) => [LAST_TEXT, entryKey()].forEach((key) => storage.setItem(key, text)));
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
