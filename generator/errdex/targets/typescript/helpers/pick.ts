/** The error's own fields and no others, each with its default where it is not given. */
function pick<Given extends object>(given: Given | undefined, defaults: Record<keyof Given, unknown>) {
  const entries = Object.entries(defaults).map(([name, otherwise]) => {
    const value = own<unknown>(Object({ ...given }), name);
    return [name, value === undefined ? otherwise : value];
  });
  return Object.fromEntries(entries) as { [Name in keyof Given]-?: Exclude<Given[Name], undefined> };
}
