import type { Notes } from './notes.ts';
import type { Route, Unit } from './types.ts';

/** `S1, S3-S5` gives S1, S3, S4 and S5. */
export function idsIn(key: string): string[] {
  return [...key.toUpperCase().matchAll(/([A-Z])(\d{1,3})(?:\s*-\s*\1?(\d{1,3}))?/g)].flatMap(
    ([, letter, from, to = from]) =>
      Array.from({ length: Number(to) - Number(from) + 1 }, (_, index) => `${letter}${Number(from) + index}`),
  );
}

/** The entry points that a key names by id, label or handler. One that names none is a fault. */
export function routesNamed({ groups }: Unit, key: string, label: string, notes: Notes): Route[] {
  const all = groups.flatMap((group) => group.routes);
  const named = all.filter((route) => route.names.includes(key.trim()));
  if (named.length > 0) return named;
  const found = idsIn(key).map(
    (id) => groups.find((group) => group.id === id)?.routes ?? all.filter((route) => route.id === id),
  );
  if (found.length === 0 || found.some((routes) => routes.length === 0)) {
    notes.fault(label, `"${key}" is no entry point of this file. Use only the E and G ids that are listed for it.`);
  }
  return found.flat();
}
