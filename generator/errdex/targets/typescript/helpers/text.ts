/** A value as Python's `str` prints it. */
function text(value: unknown): string {
  return typeof value === "string" ? value : repr(value);
}
