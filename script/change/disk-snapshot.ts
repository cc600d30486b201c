// The work tree, for a question that needs no pin: git lists it once, and a file is read only when it is asked for.
import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { remember } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import type { Repository } from './repository.ts';
import { Snapshot, type Store } from './snapshot.ts';

const ON_DISK = 'disk:';
/** None of these compares contents, so git runs no filter. */
const LISTING = ['ls-files', '-z', '-t', '--stage', '--deleted', '--others', '--exclude-standard'];
const [UNTRACKED, DELETED, SKIPPED] = '?RS';

export async function diskSnapshot(repository: Repository): Promise<Snapshot> {
  const { root, isBare } = repository;
  if (isBare) throw new InputError(`${root} has no work tree. Run this in a checkout.`);
  const isRegular = regularFileTest();
  const blobs = new Map<string, string>();
  for (const row of (await repository.git(LISTING)).split('\0')) {
    const tag = row[0];
    const path = row.slice(tag === UNTRACKED ? 2 : row.indexOf('\t') + 1);
    if (tag === DELETED) blobs.delete(path);
    else if (tag === UNTRACKED ? isRegular(join(root, path)) : row.startsWith('100', 2)) {
      // What a sparse checkout leaves out is still part of the project.
      const isLeftOut = tag === SKIPPED && !isRegular(join(root, path));
      blobs.set(path, isLeftOut ? (row.split(' ')[2] as string) : ON_DISK + path);
    }
  }
  const contents = new Map<string, Buffer>();
  const read = (path: string): Buffer => (isRegular(path) ? readFile(path) : Buffer.alloc(0));
  const inGit = (ids: Iterable<string>): string[] => [...ids].filter((id) => !id.startsWith(ON_DISK));
  const store: Store = {
    get: (id) =>
      id.startsWith(ON_DISK)
        ? remember(contents, id, () => read(join(root, id.slice(ON_DISK.length))))
        : repository.blobs.get(id),
    load: (ids) => repository.blobs.load(inGit(ids)),
    prefetch: (ids) => repository.blobs.prefetch(inGit(ids)),
  };
  return new Snapshot(repository, 'work tree', blobs, store);
}

/** The index does not know that a link has taken the place of a file or of its folder. */
function regularFileTest(): (path: string) => boolean {
  const folders = new Map<string, boolean>();
  return (path) =>
    !!lstatSync(path, { throwIfNoEntry: false })?.isFile() &&
    remember(folders, dirname(path), () => realpathSync(dirname(path)) === dirname(path));
}

function readFile(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${(error as Error).message}. Make it readable, or have git ignore it.`);
  }
}
