// A planned edit is the work tree with some files held in memory, and is analysed like any other change.
import { CONTRACT_MESSAGES, type ContractMessages } from '../../constants/messages/contract.ts';
import type { ChangedFile, Language } from '../base/results.ts';
import { Settings } from '../base/settings.ts';
import type { Change } from '../change/change.ts';
import { diskSnapshot } from '../change/disk-snapshot.ts';
import { withFilterReason } from '../change/filters.ts';
import type { Repository } from '../change/repository.ts';
import { readSettingsFiles } from '../change/settings-files.ts';
import { isBinary, toSlice } from '../change/slices.ts';
import type { Snapshot } from '../change/snapshot.ts';
import { hunksBetween } from './hunks.ts';

export interface Project {
  repository: Repository;
  snapshot: Snapshot;
  settings: Settings;
  say: ContractMessages;
}

/** The path is the real one, from the repository's root. */
export interface Rewrite {
  path: string;
  /** Absent for a new file. */
  before?: Buffer;
  after: Buffer;
}

export async function openProject(repository: Repository, language?: Language): Promise<Project> {
  const onDisk = await diskSnapshot(repository);
  const files = await readSettingsFiles(onDisk);
  const settings = new Settings(files, files, language);
  const snapshot = onDisk.decodedBy((path) => settings.encodingOf(path));
  return { repository, snapshot, settings, say: CONTRACT_MESSAGES[settings.language] };
}

/** From the files as they were read, which git may ignore, to the files as the rewrites would leave them. */
export function plannedChange({ repository, snapshot, settings }: Project, rewrites: Rewrite[]): Change {
  const base = snapshot.withFiles(new Map(rewrites.flatMap(({ path, before }) => (before ? [[path, before]] : []))));
  const head = snapshot.withFiles(new Map(rewrites.map(({ path, after }) => [path, after])));
  const changed = rewrites
    .filter(({ before, after }) => !before?.equals(after))
    .sort((one, other) => (one.path < other.path ? -1 : 1));
  const files = changed.map(({ path, before, after }): ChangedFile => {
    const content = isBinary(after) ? 'binary' : 'text';
    const slices = content === 'text' ? hunksBetween(base.text(path) ?? '', head.text(path) ?? '').map(toSlice) : [];
    return withFilterReason({ path, status: before ? 'modified' : 'added', content, slices }, settings);
  });
  const summary = { commits: 0, pendingSettings: [] };
  const pin = { summary, baseTip: base.revision, base: base.revision, head: head.revision, others: [] };
  return { repository, pin, summary, settings, base, head, others: new Map(), files };
}
