import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { InputError } from '../base/errors.ts';
import type { Repository } from '../change/repository.ts';

export const STORE_NAME = '.ripplegate';
/** The one folder of the store that holds no state: copies of the project, which subagents edit. */
export const WORK_FOLDER = 'work';
const IGNORE_ALL = '*\n';

/** The project's `.ripplegate/`, which need not exist yet. One that a change could have supplied is refused. */
export async function trustedStore(repository: Repository): Promise<string> {
  const store = join(repository.root, STORE_NAME);
  const stat = lstatSync(store, { throwIfNoEntry: false });
  if (!stat) return store;
  if (!stat.isDirectory()) throw new InputError(`${store} is a link or a file, not a folder. Remove it and run again.`);
  const link = readdirSync(store, { withFileTypes: true }).find((entry) => entry.isSymbolicLink());
  if (link) throw new InputError(`${join(store, link.name)} is a link. Remove it and run again.`);
  const listing = ['ls-files', '--error-unmatch', '--', `:(icase)${STORE_NAME}`];
  if (await repository.git(listing, { accept: [1] })) {
    const cure = `Run git rm -r ${STORE_NAME}, delete the folder and run again`;
    throw new InputError(`${store} holds files that git tracks, so its state cannot be trusted. ${cure}.`);
  }
  return store;
}

export function createStore(store: string): void {
  try {
    mkdirSync(store, { recursive: true });
    // A kill or a full disk may have left it empty, and the store would then count as part of the change.
    const ignore = join(store, '.gitignore');
    if (!existsSync(ignore) || readFileSync(ignore, 'utf8') !== IGNORE_ALL) writeFileSync(ignore, IGNORE_ALL);
  } catch (error) {
    throw new InputError(
      `Cannot create ${store}: ${(error as Error).message}. Run this in a writable checkout with free space.`,
    );
  }
}

export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

export function objectsFolder(store: string): string {
  return join(store, 'objects');
}

/** Lets a pinned work tree outlive the process. */
export function keepObjects(repository: Repository, store: string): void {
  createStore(store);
  repository.useScratchObjects(objectsFolder(store));
}

/** Where a skill leaves the user's words for `start`. */
export function isInputFile(path: string): boolean {
  return path.endsWith(sep + join(STORE_NAME, 'input.txt'));
}
