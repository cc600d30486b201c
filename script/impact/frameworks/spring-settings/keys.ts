// The names of settings, and `${key:default}` placeholders.

/** Spring takes `first-name`, `firstName` and `first_name` for one name, and `a[b]` for `a.b`. */
export function canonical(key: string): string {
  return key
    .toLowerCase()
    .replaceAll('[', '.')
    .replace(/[-_\]\s]/g, '');
}

/** Whether the one canonical key is the other or lies below it. */
export function isWithin(key: string, prefix: string): boolean {
  return !prefix || key === prefix || key.startsWith(`${prefix}.`);
}

export interface Placeholder {
  key: string;
  fallback?: string;
  start: number;
  end: number;
}

/** The outermost placeholders of the text. */
export function placeholdersIn(text: string): Placeholder[] {
  const found: Placeholder[] = [];
  let [depth, start, colon] = [0, 0, 0];
  for (const { 0: sign, index } of text.matchAll(/\$?\{|[:}]/g)) {
    if (depth === 0) {
      if (sign === '${') [depth, start, colon] = [1, index, 0];
    } else if (sign === ':') {
      if (depth === 1) colon ||= index;
    } else if (sign !== '}') depth++;
    else if (--depth === 0) {
      const fallback = colon ? text.slice(colon + 1, index) : undefined;
      found.push({ key: text.slice(start + 2, colon || index), fallback, start, end: index + 1 });
    }
  }
  return found;
}

/** Also those inside a key or a default. */
export function allPlaceholdersIn(text: string): Placeholder[] {
  return placeholdersIn(text).flatMap((outer) => [outer, ...allPlaceholdersIn(text.slice(outer.start + 2, outer.end))]);
}

/** The last name in a canonical key, without a list's index. */
export function lastPart(key: string): string {
  return key.replace(/(\.\d+)+$/, '').replace(/.*\./s, '');
}
