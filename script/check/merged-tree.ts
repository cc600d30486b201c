// The change as it will land, once the base branch has moved on.
import type { CheckMessages } from '../../constants/messages/check.ts';
import { InputError } from '../base/errors.ts';
import type { BlindSpot } from '../base/results.ts';
import { type Change, reopenChange } from '../change/change.ts';

const MERGE_CONFIG = [
  'core.bare=true',
  'merge.default=text',
  'merge.renames=true',
  'merge.renormalize=false',
  'core.attributesFile=',
];
const AUTHOR = ['user.name=ripplegate', 'user.email=ripplegate@localhost'];

const asFlags = (config: string[]): string[] => config.flatMap((setting) => ['-c', setting]);

export interface Merge {
  /** From the tip of the base to the merged tree, without the files that conflict. */
  merged?: Change;
  blindSpots: BlindSpot[];
}

export async function mergeWithBase(change: Change, say: CheckMessages): Promise<Merge> {
  const { pin, summary, repository } = change;
  if (!summary.base || pin.baseTip === pin.base || change.files.length === 0) return { blindSpots: [] };
  const { base } = summary;
  try {
    const [tree = '', ...conflicts] = (await mergeTree(change)).split('\0').filter(Boolean);
    const merged = await reopenChange(repository, { ...pin, base: pin.baseTip, head: tree });
    return {
      merged: { ...merged, files: merged.files.filter(({ path }) => !conflicts.includes(path)) },
      blindSpots: conflicts.map((file) => ({ file, kind: 'conflict', reason: say.conflict(base) })),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const reason = say.notMerged(base, error.message.split('\n', 1)[0] as string);
    return { blindSpots: [{ file: '.', kind: 'conflict', reason }] };
  }
}

/** Prints the merged tree's id, and then the paths that conflict. */
async function mergeTree({ pin, summary, repository }: Change): Promise<string> {
  repository.useScratchObjects();
  const wrap = ['commit-tree', '--no-gpg-sign', '-m', 'Work tree', '-p', summary.headCommit as string, pin.head];
  const head = summary.head === undefined ? (await repository.git([...asFlags(AUTHOR), ...wrap])).trim() : pin.head;
  // Without a work tree git reads no .gitattributes, which could pick a merge driver and so run a program.
  const env = { GIT_DIR: repository.gitDirectory, GIT_IMPLICIT_WORK_TREE: '0' };
  const merge = ['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', pin.baseTip, head];
  return repository.git([...asFlags(MERGE_CONFIG), ...merge], { env, accept: [1] });
}
