import { UNKNOWN_PART } from '../../requests.ts';

/** Joins parts of a route. An unknown start is a prefix from settings and is left out; elsewhere it reads `*`. */
export function joinPaths(...parts: string[]): string {
  const segments = parts.flatMap((part) => part.split('/')).filter(Boolean);
  while (segments[0] === UNKNOWN_PART) segments.shift();
  return `/${segments.join('/').replaceAll(UNKNOWN_PART, '*')}`;
}

/** The route of a file-based router: `(shop)/orders/[id]` is `/orders/:id`. */
export function pathOfFolders(path: string): string {
  const segments = path.split('/').filter((segment) => !/^\(.*\)$|^@/.test(segment));
  return joinPaths(
    ...segments.map((segment) => segment.replace(/\[+\.\.\.(\w+)\]+/, ':$1*').replace(/\[+([\w-]+)\]+/g, ':$1')),
  );
}
