/** A number as Python prints a float: 2 is "2.0". */
function float(value: unknown): string {
  if (typeof value !== "number") return repr(value);
  if (!Number.isFinite(value)) return String(value).toLowerCase().replace("inity", "");
  const exponent = Number(value.toExponential().split("e")[1]);
  if (exponent < -4 || exponent >= 16) return value.toExponential().replace(/e([+-])(\d)$/, "e$10$2");
  return Number.isInteger(value) ? `${Object.is(value, -0) ? "-" : ""}${value}.0` : String(value);
}
