/* The lookup's answer, as cards and a sentence. */

/* The tool that built the site has written this link as it writes every address. */
const ending = document.querySelector("a:has(> #errdex-all)").pathname.match(/\/index([^/]*)$/)?.[1] ?? "/";
const KINDS = { reason: "reason code", symptom: "troubleshooting", retired: "retired" };

function address({ page, anchor }) {
  return new URL(page + ending + (anchor && `#${anchor}`), site).href;
}

function paragraph(text) {
  const pieces = text.split(/``?([^`]+)``?/).map((piece, at) => (at % 2 ? element("code", {}, piece) : piece));
  return element("p", {}, ...pieces);
}

/* The search has the catalog's words, never the pasted text. */
function noFix({ issueSearch }) {
  const link = issueSearch && element("a", { href: issueSearch, rel: "noreferrer" }, "Search the project's issues");
  return element("p", {}, "No fix is written yet.", link && " ", link);
}

function card(found, { results, isSure }) {
  const { kind, name, code, summary, hides_summary: hidesSummary } = found.topic;
  const message = found.isFormer ? `${found.message} (only older releases say this)` : found.message;
  const detail = kind === "exit" ? `exit code ${code}` : KINDS[kind] || code;
  const lesser = found.isSure ? ["", "Also in the text"] : isSure ? [""] : ["errdex-guess", "Guess"];
  const [className, verdict] = isSure && found === results[0] ? ["errdex-best", "Best match"] : lesser;
  return element(
    "li",
    { className },
    verdict && element("span", { className: "errdex-verdict" }, verdict),
    element("a", { href: address(found) }, name, detail && element("span", {}, ` (${detail})`)),
    message ? element("p", { className: "errdex-message" }, message) : summary && !hidesSummary && paragraph(summary),
    found.fix && paragraph(`→ ${found.fix}`),
    found === results.find((one) => one.lacksFix) && noFix(found),
  );
}

function summaryOf({ results, isSure, unknownCode }) {
  const unknown = unknownCode ? `The code ${unknownCode} is unknown: it is not in this reference. ` : "";
  if (!results.length)
    return `${unknown}No match: this message may not be listed. Try the code, or a few words of the message.`;
  if (!isSure && results[0].isSure) return "Unsure: the text has this, but its main error may not be listed.";
  if (!isSure) return `${unknown}Unsure: these go by shared words. Your error may be another, or may not be listed.`;
  return results.length === 1 ? "1 match." : `${results.length} matches, best first.`;
}
