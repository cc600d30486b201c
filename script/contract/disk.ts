// The only code that writes to the work tree: all files or none, with a record from which to undo it.
import { accessSync, constants, existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { oncePer } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import type { Repository } from '../change/repository.ts';
import { withLock } from '../workflow/lock.ts';
import { digest, writeAtomically } from '../workflow/state-file.ts';
import { createStore, namesIn, trustedStore } from '../workflow/store.ts';
import { foldersAbove, projectPath } from './paths.ts';
import type { Rewrite } from './project.ts';

const RECORDS = 'edits';

/** `before` is in base64, and `after` is a digest. */
interface Undo {
  files: { path: string; before?: string; after: string }[];
  /** Those that the edit created, innermost first. */
  folders: string[];
}

const contentOf = (path: string): string | undefined => (existsSync(path) ? readFileSync(path, 'base64') : undefined);

/** Asks git, so it pays to start this early. */
export const storeOf = oncePer(trustedStore);

async function withRecords<Value>(repository: Repository, work: (folder: string) => Value): Promise<Value> {
  const store = await storeOf(repository);
  createStore(store);
  mkdirSync(join(store, RECORDS), { recursive: true });
  return withLock(join(store, RECORDS), async () => work(join(store, RECORDS)));
}

function latestIn(records: string, taskId?: string): { record: string; undo: Undo } | undefined {
  const name = namesIn(records).findLast((each) => each.endsWith(taskId ? `-${taskId}.json` : '.json'));
  return name
    ? { record: join(records, name), undo: JSON.parse(readFileSync(join(records, name), 'utf8')) }
    : undefined;
}

/** Returns the paths that have changed since they were read. If there is one, nothing is written. */
export function writeAll(repository: Repository, taskId: string, rewrites: Rewrite[]): Promise<string[]> {
  const { root } = repository;
  return withRecords(repository, (records) => {
    const files = rewrites.map(({ path, before, after }) => ({
      path,
      before: before?.toString('base64'),
      after: digest(after.toString('base64')),
    }));
    const stale = files.filter(
      ({ path, before }) => projectPath(root, path) !== path || contentOf(join(root, path)) !== before,
    );
    if (stale.length > 0) return stale.map(({ path }) => path);
    const folders = files.flatMap(({ path }) => foldersAbove(path)).filter((folder) => !existsSync(join(root, folder)));
    const undo: Undo = { files, folders };
    const record = join(records, `${Date.now()}-${taskId}.json`);
    writeAtomically(record, JSON.stringify(undo), 0o600);
    try {
      for (const { path, before, after } of rewrites) {
        if (before) accessSync(join(root, path), constants.W_OK);
        writeAtomically(join(root, path), after);
      }
    } catch (error) {
      restore(root, undo, record);
      const { message } = error as Error;
      const cause = error instanceof InputError ? message : `A file cannot be written: ${message}. Make it writable.`;
      throw new InputError(`Nothing was changed. ${cause}`);
    }
    return [];
  });
}

/** For a process that may have been killed: true if the plan is written in full. Half of it is taken back. */
export async function settleEdit(repository: Repository, taskId: string): Promise<boolean> {
  const latest = await withRecords(repository, (records) => latestIn(records, taskId));
  if (!latest) return false;
  if (latest.undo.files.every(({ path, before }) => contentOf(join(repository.root, path)) !== before)) return true;
  await undoEdit(repository, taskId);
  return false;
}

/** Takes back the plan's edit, or the latest one. Returns the restored paths. */
export function undoEdit(repository: Repository, taskId?: string): Promise<string[]> {
  const { root } = repository;
  return withRecords(repository, (records) => {
    const latest = latestIn(records, taskId);
    if (!latest)
      throw new InputError(
        `There is no applied plan ${taskId ? `${taskId} ` : ''}to undo. Use git to restore the files.`,
      );
    const { record, undo } = latest;
    const edited = undo.files.find(({ path, before, after }) => {
      const now = projectPath(root, path) === path ? contentOf(join(root, path)) : null;
      return now !== before && digest(now ?? null) !== after;
    });
    if (edited)
      throw new InputError(
        `${edited.path} has changed since the plan was applied, so nothing was undone. Take that change back first.`,
      );
    restore(root, undo, record);
    return undo.files.map(({ path }) => path);
  });
}

function restore(root: string, { files, folders }: Undo, record: string): void {
  for (const { path, before } of files.filter((file) => contentOf(join(root, file.path)) !== file.before)) {
    if (before === undefined) rmSync(join(root, path));
    else writeAtomically(join(root, path), Buffer.from(before, 'base64'));
  }
  for (const folder of folders.map((each) => join(root, each))) {
    if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }
  rmSync(record);
}
