// A task names its files as `path`, `path#symbol` or a glob.
import picomatch from 'picomatch';
import { LOCK_FILE, MANIFEST } from '../../../constants/runner.ts';
import { TEST_PATH } from '../../../constants/sources.ts';
import type { Change } from '../../change/change.ts';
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

export function pathsOf({ files }: Change): string[] {
  return files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : [path]));
}

/** Tests are always in scope, and so is the lock file of an edited manifest. */
export function outsideOf(scope: string[], change: Change): string[] {
  const hasManifest = pathsOf(change).some((path) => MANIFEST.test(path));
  return pathsOf(change).filter(
    (path) =>
      !TEST_PATH.test(path) && !scope.some((each) => covers(each, path)) && !(hasManifest && LOCK_FILE.test(path)),
  );
}
