import { lstatSync, readlinkSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

/** Where a write to the path would land, whether or not the file exists. */
export function realPath(path: string): string {
  if (dirname(path) === path) return path;
  const real = join(realPath(dirname(path)), basename(path));
  const isLink = lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realPath(resolve(dirname(real), readlinkSync(real))) : real;
}

export function isInside(folder: string, path: string): boolean {
  return (path + sep).startsWith(folder + sep);
}
