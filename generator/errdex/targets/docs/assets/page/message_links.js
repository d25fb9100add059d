/* A message's link copies itself. */

/* Without a clipboard, as over plain HTTP, the link still puts itself into the address bar. */
async function copy(link) {
  const address = Object.assign(new URL(link.href), { search: "" });
  await navigator.clipboard.writeText(address.href);
  link.textContent = "Copied";
  setTimeout(() => (link.textContent = "Link"), 2000);
}

for (const link of document.querySelectorAll('.errdex-messages + ul > li > a[href*="#message-"]')) {
  link.ariaLabel = "Copy the link to this message";
  link.addEventListener("click", () => copy(link).catch(() => {}));
}
