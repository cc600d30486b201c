import { InputError } from '../base/errors.ts';
import type { Repository } from './repository.ts';

export interface NamedCommit {
  name: string;
  commit: string;
}

/** A shallow clone usually tracks one branch only, so deepening it would not bring the base. */
export const FETCH_HISTORY =
  'This clone is shallow: run git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*" (in CI, check out with depth 0)';

export async function requireCommit(repository: Repository, name: string): Promise<NamedCommit> {
  const commit = await repository.commitOf(name);
  if (commit) return { name, commit };
  const fetchIt = repository.isShallow ? FETCH_HISTORY : 'Check its name, or fetch it';
  const cure = (await repository.commitOf(`origin/${name}`)) ? `Pass origin/${name}, which this clone has` : fetchIt;
  throw new InputError(`Unknown revision "${name}". ${cure}.`);
}

export async function requireMergeBase(repository: Repository, base: NamedCommit, head: NamedCommit): Promise<string> {
  const mergeBase = (await repository.git(['merge-base', base.commit, head.commit], { accept: [1] })).trim();
  if (mergeBase) return mergeBase;
  const cure = repository.isShallow ? FETCH_HISTORY : 'Their histories are unrelated: pass another --base';
  throw new InputError(`${base.name} and ${head.name} have no merge base. ${cure}.`);
}
