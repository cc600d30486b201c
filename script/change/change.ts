import type { ChangedFile, ChangeSummary, Language } from '../base/results.ts';
import { Settings, type SettingsFiles } from '../base/settings.ts';
import { withFilterReason } from './filters.ts';
import { nearerBase } from './nearer-base.ts';
import { openOthers, pinOthers } from './other-repositories.ts';
import { earlierBase, resolveRange } from './range.ts';
import type { Repository } from './repository.ts';
import { readSettingsFiles } from './settings-files.ts';
import { sliceChange } from './slices.ts';
import { Snapshot } from './snapshot.ts';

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
  const range = await resolveRange(repository, request);
  const { commits, ...ids } = range;
  const draft = { ...ids, language: request.language };
  const [contents, nearer] = await Promise.all([readContents(repository, draft), nearerBase(repository, commits)]);
  const [suggestedBase, others] = await Promise.all([
    contents.files.length > 0 ? nearer : earlierBase(repository, range, request.base !== undefined),
    pinOthers(repository, request.with ?? [], contents.settings),
  ]);
  return assemble(repository, { ...draft, summary: { ...draft.summary, suggestedBase }, others }, contents);
}

/** With the `known` files of an earlier opening, nothing is diffed and no content is fetched ahead. */
export async function reopenChange(repository: Repository, pin: PinnedChange, known?: ChangedFile[]): Promise<Change> {
  return assemble(repository, pin, await readContents(repository, pin, known));
}

type Contents = Pick<Change, 'settings' | 'base' | 'head' | 'files'> & Pick<ChangeSummary, 'pendingSettings'>;

async function readContents(
  repository: Repository,
  pin: Omit<PinnedChange, 'others'>,
  known?: ChangedFile[],
): Promise<Contents> {
  const [tip, base, head, files] = await Promise.all([
    Snapshot.of(repository, pin.baseTip),
    Snapshot.of(repository, pin.base),
    Snapshot.of(repository, pin.head),
    known ?? sliceChange(repository, pin.base, pin.head),
  ]);
  const local = await readSettingsFiles(head);
  const settings = new Settings(await readSettingsFiles(tip, pin.summary.base), local, pin.language);
  // The merge base's settings were once in force, but may since have been found invalid and mended.
  const before = await readSettingsFiles(base).catch((): SettingsFiles => new Map());
  const encodingOf = (path: string): string => settings.encodingOf(path);
  return {
    settings,
    base: base.decodedBy(encodingOf),
    head: head.decodedBy(encodingOf),
    files: known ?? files.map((file) => withFilterReason(file, settings)),
    pendingSettings: settings.pendingSince(before),
  };
}

async function assemble(repository: Repository, pin: PinnedChange, contents: Contents): Promise<Change> {
  const { pendingSettings, ...parts } = contents;
  const others = await openOthers(pin.others);
  return { ...parts, repository, pin, summary: { ...pin.summary, pendingSettings }, others };
}
