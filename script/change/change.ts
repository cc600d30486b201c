import { basename, resolve } from 'node:path';
import { oncePer, remember } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import type { ChangedFile, ChangeSummary, Language } from '../base/results.ts';
import { Settings, type SettingsFiles } from '../base/settings.ts';
import { chooseBase, nearerBase, requireCommit, requireMergeBase } from './base-branch.ts';
import { Repository } from './repository.ts';
import { readSettingsFiles } from './settings-files.ts';
import { sliceChange } from './slices.ts';
import { Snapshot } from './snapshot.ts';
import { writeWorkTree } from './work-tree.ts';

export interface ChangeRequest {
  base?: string;
  /** Absent for the work tree. */
  head?: string;
  /** Folders of other repositories. */
  with?: string[];
  language?: Language;
}

/** Plain data that names a change for good, whatever is checked out or fetched later. */
export interface PinnedChange {
  summary: Omit<ChangeSummary, 'pendingSettings'>;
  /** The tip of the base branch, whose settings are in force. */
  baseTip: string;
  /** Commits or trees. */
  base: string;
  head: string;
  others: { directory: string; commit: string }[];
  language?: Language;
}

export interface Change {
  repository: Repository;
  pin: PinnedChange;
  summary: ChangeSummary;
  settings: Settings;
  base: Snapshot;
  head: Snapshot;
  /** Other repositories, by the name that results give as `repo`. */
  others: Map<string, Snapshot>;
  files: ChangedFile[];
}

/**
 * Resolves what the user asked for. A pinned work tree lives in the repository's scratch objects:
 * call `useScratchObjects` with a lasting folder first if the pin is to outlive the process.
 */
export async function openChange(repository: Repository, request: ChangeRequest): Promise<Change> {
  const pin = await pinRange(repository, request);
  const settings = await settingsOf(repository, pin);
  const fromSettings = settings.otherRepositories.map((directory) => resolve(repository.root, directory));
  for (const directory of [...(request.with ?? []), ...fromSettings]) {
    const other = await Repository.open(directory);
    if ([repository.root, ...pin.others.map((known) => known.directory)].includes(other.root)) continue;
    const commit = await other.commitOf('HEAD');
    if (!commit) throw new InputError(`${other.root} has no commit. Commit there, or leave that repository out.`);
    pin.others.push({ directory: other.root, commit });
  }
  return reopenChange(repository, pin);
}

export async function reopenChange(repository: Repository, pin: PinnedChange): Promise<Change> {
  const settings = await settingsOf(repository, pin);
  const [base, head, files, others] = await Promise.all([
    snapshotOf(repository, pin.base),
    snapshotOf(repository, pin.head),
    sliceChange(repository, pin.base, pin.head, settings),
    openOthers(pin),
  ]);
  // The merge base's settings were once in force, but may since have been found invalid and mended.
  const before = await readSettingsFiles(base).catch((): SettingsFiles => new Map());
  const summary = { ...pin.summary, pendingSettings: settings.pendingSince(before) };
  if (files.length === 0 && summary.headCommit && (await repository.commitOf(`${summary.headCommit}~1`))) {
    summary.suggestedBase = `${summary.head ?? 'HEAD'}~1`;
  }
  const encodingOf = (path: string): string => settings.encodingOf(path);
  return {
    repository,
    pin,
    summary,
    settings,
    files,
    others,
    base: base.decodedBy(encodingOf),
    head: head.decodedBy(encodingOf),
  };
}

const snapshotsOf = oncePer((_: Repository) => new Map<string, Promise<Snapshot>>());

function snapshotOf(repository: Repository, revision: string): Promise<Snapshot> {
  return remember(snapshotsOf(repository), revision, () => Snapshot.of(repository, revision));
}

async function pinRange(repository: Repository, request: ChangeRequest): Promise<PinnedChange> {
  const [namedBase, namedHead] = await Promise.all([
    request.base === undefined ? undefined : requireCommit(repository, request.base),
    request.head === undefined ? undefined : requireCommit(repository, request.head),
  ]);
  const [headCommit, head] = await Promise.all([
    namedHead?.commit ?? repository.commitOf('HEAD'),
    namedHead?.commit ?? writeWorkTree(repository),
  ]);
  const common = { head, others: [], language: request.language };
  if (!headCommit) {
    const empty = (await repository.git(['hash-object', '-t', 'tree', '/dev/null'])).trim();
    return { ...common, summary: { commits: 0 }, baseTip: namedBase?.commit ?? empty, base: empty };
  }
  const tip = namedBase ?? (await chooseBase(repository, await snapshotOf(repository, head)));
  const [mergeBase, commitList] = await Promise.all([
    requireMergeBase(repository, tip, { name: request.head ?? 'HEAD', commit: headCommit }),
    tip.commit === headCommit ? '' : repository.git(['rev-list', '--topo-order', `${tip.commit}..${headCommit}`]),
  ]);
  const commits = commitList.split('\n').filter(Boolean);
  const suggestedBase = await nearerBase(repository, commits);
  const summary = { base: tip.name, mergeBase, head: request.head, headCommit, commits: commits.length, suggestedBase };
  return { ...common, summary, baseTip: tip.commit, base: mergeBase };
}

async function settingsOf(repository: Repository, pin: PinnedChange): Promise<Settings> {
  const [tip, head] = await Promise.all([snapshotOf(repository, pin.baseTip), snapshotOf(repository, pin.head)]);
  const local = await readSettingsFiles(head);
  return new Settings(await readSettingsFiles(tip, pin.summary.base), local, pin.language);
}

async function openOthers(pin: PinnedChange): Promise<Map<string, Snapshot>> {
  const others = new Map<string, Snapshot>();
  for (const { directory, commit } of pin.others) {
    const snapshot = await Snapshot.of(await Repository.open(directory), commit);
    const settings = new Settings(await readSettingsFiles(snapshot, directory), new Map());
    const name = others.has(basename(directory)) ? directory : basename(directory);
    others.set(
      name,
      snapshot.decodedBy((path) => settings.encodingOf(path)),
    );
  }
  return others;
}
