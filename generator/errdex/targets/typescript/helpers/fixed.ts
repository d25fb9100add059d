/** Like `toFixed`, but as in Python a tie goes to the even digit, and a large number has no exponent. */
function fixed(size: number, places: number): string {
  if (size >= 1e21) return BigInt(size).toString() + (0).toFixed(places).slice(1);
  const exact = size.toFixed(100);
  const cut = exact.indexOf(".") + 1 + places;
  const kept = exact.slice(0, places ? cut : cut - 1);
  return /^50*$/.test(exact.slice(cut)) && /[02468]$/.test(kept) ? kept : size.toFixed(places);
}
