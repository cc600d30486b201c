import { InputError } from '../base/errors.ts';
import { chooseBase } from './base-branch.ts';
import type { ChangeRequest, PinnedChange } from './change.ts';
import type { Repository } from './repository.ts';
import { FETCH_HISTORY, type NamedCommit, requireCommit, requireMergeBase } from './revisions.ts';
import { writeWorkTree } from './work-tree.ts';

export interface Range extends Pick<PinnedChange, 'summary' | 'baseTip' | 'base' | 'head'> {
  /** Newest first. */
  commits: string[];
}

/** Turns the names that the user gave, or left out, into object ids. */
export async function resolveRange(repository: Repository, request: ChangeRequest): Promise<Range> {
  const [namedBase, headCommit] = await Promise.all([
    request.base === undefined ? undefined : requireCommit(repository, request.base),
    request.head === undefined
      ? repository.commitOf('HEAD')
      : requireCommit(repository, request.head).then(({ commit }) => commit),
  ]);
  if (!headCommit) return beforeFirstCommit(repository, namedBase);

  // Reading the work tree takes longest, so the history is read meanwhile.
  const pendingHead = request.head === undefined ? writeWorkTree(repository) : Promise.resolve(headCommit);
  const [head, tip] = await Promise.all([pendingHead, namedBase ?? chooseBase(repository, pendingHead)]);
  const [mergeBase, commitList] = await Promise.all([
    requireMergeBase(repository, tip, { name: request.head ?? 'HEAD', commit: headCommit }),
    repository.git(['rev-list', '--topo-order', `${tip.commit}..${headCommit}`]),
  ]);
  const commits = commitList.split('\n').filter(Boolean);
  const summary = { base: tip.name, mergeBase, head: request.head, headCommit, commits: commits.length };
  return { summary, baseTip: tip.commit, base: mergeBase, head, commits };
}

async function beforeFirstCommit(repository: Repository, tip?: NamedCommit): Promise<Range> {
  const [head, printed] = await Promise.all([
    writeWorkTree(repository),
    repository.git(['hash-object', '-t', 'tree', '/dev/null']),
  ]);
  const emptyTree = printed.trim();
  return { summary: { commits: 0 }, baseTip: tip?.commit ?? emptyTree, base: emptyTree, head, commits: [] };
}

/** The base to suggest for an empty change: the commit before it. */
export async function earlierBase(repository: Repository, range: Range, isNamed: boolean): Promise<string | undefined> {
  const { head = 'HEAD', headCommit } = range.summary;
  if (!headCommit) return undefined;
  if (await repository.commitOf(`${headCommit}~1`)) return `${head}~1`;
  if (isNamed || !repository.isShallow) return undefined;
  // In a clone of one commit, the only branch is the change itself, and "empty" would be a false pass.
  throw new InputError(`There is no commit before ${head} to compare it with. ${FETCH_HISTORY}.`);
}
