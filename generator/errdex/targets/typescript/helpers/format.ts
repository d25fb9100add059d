/** A value as Python's `format` prints it, or its plain text where the format does not suit it. */
function format(value: unknown, spec: string, isFloat = false): string {
  const parts = /^(?:(.)?([<>^]))?([-+ ])?(0)?(\d*)([,_])?(?:\.(\d+))?([sdf%xXob]?)$/u.exec(spec);
  const [, fill, align, sign = "", zero, width, separator, places, type = ""] = parts ?? [];
  const number = typeof value === "boolean" ? Number(value) : value;
  const isWhole = Number.isInteger(number) && !isFloat;
  let [start, body] = ["", isFloat ? float(value) : text(value)];
  if (!parts) return body;
  if (typeof number === "string" && !sign && !separator && /^s?$/.test(type)) {
    body = Array.from(number).slice(0, Number(places ?? Infinity)).join("");
  } else if (typeof number === "number" && (/[f%]/.test(type) || (!places && (!type || (isWhole && type !== "s"))))) {
    const size = Math.abs(number) * (type === "%" ? 100 : 1);
    const radix = own({ x: 16, X: 16, o: 8, b: 2 }, type) ?? 10;
    if (/[f%]/.test(type) && Number.isFinite(size)) body = fixed(size, Number(places ?? 6));
    else body = isWhole ? BigInt(size).toString(radix) : float(size);
    if (separator) body = body.replace(/^\d+/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, separator));
    body = type === "X" ? body.toUpperCase() : type === "%" ? `${body}%` : body;
    start = number < 0 || (isFloat && Object.is(number, -0)) ? "-" : sign.replace("-", "");
  } else {
    return body;
  }
  const room = Math.max(0, Number(width) - Array.from(start + body).length);
  const padding = (count: number) => (fill ?? zero ?? " ").repeat(count);
  const side = align ?? (typeof number === "string" ? "<" : zero ? "=" : ">");
  if (side === "=") return start + padding(room) + body;
  const before = side === ">" ? room : side === "^" ? Math.floor(room / 2) : 0;
  return padding(before) + start + body + padding(room - before);
}
