import { InputError } from '../base/errors.ts';
import { chooseBase } from './base-branch.ts';
import type { ChangeRequest, PinnedChange } from './change.ts';
import type { Repository } from './repository.ts';
import { FETCH_HISTORY, type NamedCommit, requireCommit, requireMergeBase } from './revisions.ts';
import { Snapshot } from './snapshot.ts';
import { writeWorkTree } from './work-tree.ts';

export interface Range extends Pick<PinnedChange, 'summary' | 'baseTip' | 'base' | 'head'> {
  /** Newest first. */
  commits: string[];
}

type History = Omit<Range, 'head'>;

/** Turns the names that the user gave, or left out, into object ids. */
export async function resolveRange(repository: Repository, request: ChangeRequest): Promise<Range> {
  const namedHead = request.head === undefined ? undefined : requireCommit(repository, request.head);
  // Reading the work tree takes longest, so the history is read meanwhile.
  const pendingHead = namedHead?.then(({ commit }) => commit) ?? writeWorkTree(repository);
  const pendingCommit = namedHead ? pendingHead : repository.commitOf('HEAD');
  const pendingBase = request.base === undefined ? undefined : requireCommit(repository, request.base);
  const pendingHistory = Promise.all([pendingBase, pendingCommit]).then(async ([namedBase, headCommit]) =>
    headCommit
      ? historyBetween(repository, namedBase ?? (await chooseBase(repository, pendingHead)), headCommit, request.head)
      : beforeFirstCommit(repository, namedBase),
  );
  const [history, head] = await Promise.all([pendingHistory, pendingHead]);
  return { ...history, head };
}

async function historyBetween(
  repository: Repository,
  tip: NamedCommit,
  headCommit: string,
  head?: string,
): Promise<History> {
  const isAtTip = tip.commit === headCommit;
  const [mergeBase, commitList] = await Promise.all([
    isAtTip ? headCommit : requireMergeBase(repository, tip, { name: head ?? 'HEAD', commit: headCommit }),
    isAtTip ? '' : repository.git(['rev-list', '--topo-order', `${tip.commit}..${headCommit}`]),
    // Its settings will be needed, and it is most often the merge base as well.
    Snapshot.of(repository, tip.commit),
  ]);
  const commits = commitList.split('\n').filter(Boolean);
  const summary = { base: tip.name, mergeBase, head, headCommit, commits: commits.length };
  return { summary, baseTip: tip.commit, base: mergeBase, commits };
}

async function beforeFirstCommit(repository: Repository, tip?: NamedCommit): Promise<History> {
  const emptyTree = (await repository.git(['hash-object', '-t', 'tree', '/dev/null'])).trim();
  return { summary: { commits: 0 }, baseTip: tip?.commit ?? emptyTree, base: emptyTree, commits: [] };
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
