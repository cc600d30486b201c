// One file for each conversation that drives an unfinished run. The launcher looks for it, to let idle hooks exit at once.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Run } from './run.ts';
import { writeAtomically } from './state-file.ts';
import { namesIn } from './store.ts';

const CONVERSATION_ID = /^[\w-]+$/;

function ownerFile(store: string, conversation?: string): string | undefined {
  return conversation && CONVERSATION_ID.test(conversation) ? join(store, 'owners', conversation) : undefined;
}

export function ownedRunId(store: string, conversation?: string): string | undefined {
  const file = ownerFile(store, conversation);
  return file && existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}

export function releaseRun({ store, id }: Run): void {
  for (const conversation of namesIn(join(store, 'owners'))) {
    if (ownedRunId(store, conversation) === id) rmSync(join(store, 'owners', conversation), { force: true });
  }
}

export function recordOwner(run: Run): void {
  const { owner, end } = run.summary;
  if (!end && ownedRunId(run.store, owner) === run.id) return;
  releaseRun(run);
  const file = ownerFile(run.store, owner);
  if (file && !end) writeAtomically(file, run.id);
}
