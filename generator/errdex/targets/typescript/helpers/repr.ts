/** A JSON value as Python's `repr` prints it. */
function repr(value: unknown): string {
  if (value === null || value === undefined) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return Number.isInteger(value) ? BigInt(value).toString() : float(value);
  if (Array.isArray(value)) return `[${value.map((item) => repr(item)).join(", ")}]`;
  if (typeof value !== "string") {
    const pairs = Object.entries(value).map(([key, item]) => `${repr(key)}: ${repr(item)}`);
    return `{${pairs.join(", ")}}`;
  }
  const quote = value.includes("'") && !value.includes('"') ? '"' : "'";
  const short: Record<string, string> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };
  const escaped = value.replace(/['\\]|(?! )[\p{C}\p{Z}]/gu, (sign) => {
    if (sign === "'") return sign === quote ? "\\'" : sign;
    const point = sign.codePointAt(0) ?? 0;
    const [letter, digits] = point < 0x100 ? ["x", 2] : point < 0x10000 ? ["u", 4] : ["U", 8];
    return short[sign] ?? `\\${letter}${point.toString(16).padStart(digits, "0")}`;
  });
  return quote + escaped + quote;
}
