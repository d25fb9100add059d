/* Loads the reader's own languages into the lookup's index, and puts a list of the others in the button's place. */
window.errdexOfferLanguages = async ({ index, button, element, load, restart }) => {
  const tagOf = (name) => name.replaceAll("_", "-").replace("@latin", "-Latn").replace(/[@.].*/, "");
  const topics = new Map(index.topics.filter(({ kind }) => kind === "error").map((topic) => [topic.name, topic]));
  const note = element("span", { role: "status" });
  const list = element("select", { ariaLabel: "Add a language" }, element("option", { value: "" }, "Add a language"));
  const added = [];

  /* A folder may have any name, and Intl throws on what is no tag. */
  function attempt(read) {
    try {
      return read();
    } catch {
      return undefined;
    }
  }

  /* `de-CH` reads `de`, and `zh-TW` reads `zh_Hant` but not `zh_CN`. */
  function writing(tag) {
    const locale = attempt(() => new Intl.Locale(tag).maximize());
    return locale ? `${locale.language}-${locale.script}` : tag;
  }

  const label = (name) => attempt(() => new Intl.DisplayNames("en", { type: "language" }).of(tagOf(name))) ?? name;

  async function add(name) {
    const [loaded] = await Promise.allSettled([load(`errdex-language-${encodeURIComponent(name)}.js`)]);
    if (loaded.status === "rejected") return `${label(name)} failed to load.`;
    for (const [error, { messages, hints }] of Object.entries(window.errdexLanguages[name])) {
      const topic = topics.get(error) ?? {};
      topic.messages = [...(topic.messages ?? []), ...messages];
      topic.hints = [...(topic.hints ?? []), ...hints];
    }
    added.push(label(name));
    [...list.options].find(({ value }) => value === name).remove();
    return "";
  }

  async function addAll(names) {
    const failures = [];
    for (const name of names) failures.push(await add(name));
    note.textContent = [added.length ? `Also in ${added.join(", ")}.` : "", ...failures].join(" ");
    restart();
  }

  const names = Object.keys(window.errdexLanguages).sort((a, b) => label(a).localeCompare(label(b)));
  list.append(...names.map((name) => element("option", { value: name }, label(name))));
  list.addEventListener("change", () => list.value && addAll([list.value]));
  const hadFocus = document.activeElement === button;
  button.replaceWith(note, list);
  if (hadFocus) list.focus();
  const own = new Set(navigator.languages.map(writing));
  own.delete(writing(tagOf(index.language)));
  await addAll(Object.keys(window.errdexLanguages).filter((name) => own.has(writing(tagOf(name)))));
};
