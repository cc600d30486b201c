/** One word that is safe to paste into a shell, whatever it holds. */
export function shellWord(value: string): string {
  if (/^[\w./:-][\w./~:,=-]*$/.test(value)) return value;
  // Double quotes also work in the shells of Windows.
  if (/^[\p{L}\w ./{}:*#+,=-]+$/u.test(value)) return `"${value}"`;
  return `'${value.replaceAll("'", `'\\''`)}'`;
}
