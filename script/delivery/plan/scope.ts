// A task names its files as `path`, `path#symbol` or a glob.
import picomatch from 'picomatch';
import type { DesignTask } from '../types.ts';

export function pathOf(reference: string): string {
  return reference.split('#', 1)[0]?.replace(/^\.\//, '') ?? '';
}

/** Only `*` is special, since brackets and parentheses are common in the names of route files. */
export function covers(reference: string, path: string): boolean {
  const glob = pathOf(reference).replace(/\/$/, '/**');
  return picomatch.isMatch(path, glob.replace(/[^\w*/]/g, '\\$&'), { dot: true }) || glob === path;
}

export function scopeOf(tasks: DesignTask[]): string[] {
  return tasks.flatMap(({ edit, create }) => [...edit, ...create]);
}
