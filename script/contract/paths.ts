import { join, posix, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { isInside, realPath } from '../base/real-path.ts';

const NOT_THE_PROJECTS = /(^|\/)\.(git|ripplegate)(\/|$)/i;

/** Where a write would land, from the root. Nothing if that is outside the project's own files. */
export function projectPath(root: string, path: string): string | undefined {
  try {
    const real = realPath(resolve(root, path.replaceAll('\\', '/')));
    const inner = relative(root, real).replaceAll(sep, '/');
    return isInside(root, real) && !NOT_THE_PROJECTS.test(inner) ? inner : undefined;
  } catch {
    // A circle of links, or a file where a folder should be.
    return undefined;
  }
}

/** An entry of the scope is a file, a folder or a glob. A link in it stands for itself, not for its target. */
export function isInScope(root: string, scope: string[], path: string): boolean {
  return scope.some((entry) => {
    const written = resolve(root, entry.replaceAll('\\', '/'));
    return (
      isInside(written, join(root, path)) ||
      picomatch.isMatch(path, posix.normalize(entry), { dot: true, nonegate: true })
    );
  });
}

/** The folders that hold the path, nearest first. Each is empty or ends with a slash. */
export function foldersAbove(path: string): string[] {
  return ['', ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))].reverse();
}
