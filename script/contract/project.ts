// The work tree as git objects in a scratch folder, so that a planned edit can be analysed like any other change.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CONTRACT_MESSAGES, type ContractMessages } from '../../constants/messages/contract.ts';
import type { Language } from '../base/results.ts';
import { Settings } from '../base/settings.ts';
import { temporaryDirectory } from '../base/temporary.ts';
import { type Change, reopenChange } from '../change/change.ts';
import type { Repository } from '../change/repository.ts';
import { readSettingsFiles } from '../change/settings-files.ts';
import { Snapshot } from '../change/snapshot.ts';
import { writeWorkTree } from '../change/work-tree.ts';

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
  const snapshot = await Snapshot.of(repository, await writeWorkTree(repository));
  const files = await readSettingsFiles(snapshot);
  const settings = new Settings(files, files, language);
  return { repository, snapshot, settings, say: CONTRACT_MESSAGES[settings.language] };
}

/** From the files as they are on disk to the files as the rewrites would leave them. */
export async function plannedChange(project: Project, rewrites: Rewrite[]): Promise<Change> {
  const { repository, snapshot, settings } = project;
  snapshot.load(rewrites.map(({ path }) => path));
  // Git leaves out an ignored file, and may have converted line ends.
  const differing = rewrites.filter(({ path, before }) => before && !snapshot.bytes(path)?.equals(before));
  const [base, head] = await Promise.all([
    treeWith(project, differing, 'before'),
    treeWith(project, rewrites, 'after'),
  ]);
  const pin = { summary: { commits: 0 }, baseTip: base, base, head, others: [], language: settings.language };
  return reopenChange(repository, pin);
}

async function treeWith(
  { repository, snapshot }: Project,
  rewrites: Rewrite[],
  side: 'before' | 'after',
): Promise<string> {
  if (rewrites.length === 0) return snapshot.revision;
  const folder = temporaryDirectory();
  const env = { GIT_INDEX_FILE: join(folder, 'index') };
  const copies = rewrites.map((rewrite, at) => {
    writeFileSync(join(folder, `${at}`), rewrite[side] as Buffer);
    return join(folder, `${at}`);
  });
  const [ids] = await Promise.all([
    repository.git(['hash-object', '-w', '--no-filters', ...copies]),
    repository.git(['read-tree', snapshot.revision], { env }),
  ]);
  const entries = rewrites.flatMap(({ path }, at) => ['--cacheinfo', `100644,${ids.split('\n')[at]},${path}`]);
  await repository.git(['update-index', '--add', ...entries], { env });
  return (await repository.git(['write-tree'], { env })).trim();
}
