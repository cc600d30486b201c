import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors.ts';
import type { Repository } from '../change/repository.ts';
import type { Machine } from './definition.ts';
import { stopWorker } from './exec.ts';
import { withLock } from './lock.ts';
import { ownedRunId, releaseRun } from './owners.ts';
import { blameObjects } from './pinned-objects.ts';
import { Run } from './run.ts';
import { keepObjects, namesIn, objectsFolder, trustedStore, WORK_FOLDER } from './store.ts';
import type { StartOptions, Summary } from './types.ts';

const RUN_ID = /^\d{8}-\d{6}-[0-9a-z]{6}$/;

/** Sorts by time, down to the millisecond. */
function newRunId(): string {
  const now = new Date();
  const time = now.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return `${time}-${now.getMilliseconds().toString(36).padStart(2, '0')}${randomBytes(2).toString('hex')}`;
}

/** The latest run if it already is what was asked for, or else a new one. */
export async function startRun(repository: Repository, machine: Machine, options: StartOptions): Promise<Run> {
  const store = await trustedStore(repository);
  keepObjects(repository, store);
  const request = await machine.prepare(repository, options).catch((error) => blameObjects(store, error));
  const latest = (await listRuns(repository)).at(-1);
  if (latest && readable(latest)?.workflow === machine.name && machine.answers(latest, request)) {
    return new Run(repository, store, latest.id);
  }
  const run = new Run(repository, store, newRunId());
  run.save({ workflow: machine.name, request, visits: [], renewals: 0 });
  return new Run(repository, store, run.id);
}

/** Oldest first. A folder whose `start` was killed before it saved anything is no run. */
export async function listRuns(repository: Repository): Promise<Run[]> {
  const store = await trustedStore(repository);
  return namesIn(join(store, 'runs'))
    .filter((id) => RUN_ID.test(id))
    .map((id) => new Run(repository, store, id))
    .filter((run) => namesIn(run.folder).some((name) => name.endsWith('.yaml')));
}

/** Without an id: the conversation's own unfinished run, or else the latest. */
export async function findRun(repository: Repository, id?: string, conversation?: string): Promise<Run> {
  const runs = await listRuns(repository);
  const latest = runs.at(-1);
  if (!latest)
    throw new InputError(`There is no run in ${repository.root}. Begin one with "ripplegate start WORKFLOW".`);
  const wanted = id ?? ownedRunId(latest.store, conversation);
  const run = runs.find((known) => known.id === wanted) ?? (id === undefined ? latest : undefined);
  if (!run) throw new InputError(`There is no run "${id}" in ${repository.root}. The latest is ${latest.id}.`);
  keepObjects(repository, run.store);
  return run;
}

export function readable(run: Run): Summary | undefined {
  try {
    return run.summary;
  } catch {
    return undefined;
  }
}

function isUnderWay(run: Run): boolean {
  const summary = readable(run);
  return summary !== undefined && !summary.end;
}

/** A work folder whose name ends with a run's id belongs to that run. Others outlive every run. */
function removeWorkFolders({ store, id }: Run): void {
  for (const name of namesIn(join(store, WORK_FOLDER)).filter((each) => each.endsWith(id)))
    rmSync(join(store, WORK_FOLDER, name), { recursive: true, force: true });
}

/** Removes the named run, or else all that are finished or damaged. `all` removes everything that Ripplegate stored. */
export async function cleanRuns(
  repository: Repository,
  { id, all }: { id?: string; all?: boolean },
): Promise<{ removed: string[]; kept: string[] }> {
  const runs = await listRuns(repository);
  const doomed = id ? [await findRun(repository, id)] : runs.filter((run) => all || !isUnderWay(run));
  for (const run of doomed) {
    await stopWorker(run);
    // Waits for a command that is still writing there.
    await withLock(run.folder, async () => {});
    rmSync(run.folder, { recursive: true, force: true });
    removeWorkFolders(run);
    releaseRun(run);
  }
  const removed = doomed.map((run) => run.id);
  const store = await trustedStore(repository);
  if (removed.length === runs.length) rmSync(objectsFolder(store), { recursive: true, force: true });
  if (all && !id) rmSync(store, { recursive: true, force: true });
  return { removed, kept: runs.map((run) => run.id).filter((known) => !removed.includes(known)) };
}
