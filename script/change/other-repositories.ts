import { basename, resolve } from 'node:path';
import { unique } from '../base/collections.ts';
import { InputError } from '../base/errors.ts';
import { SETTINGS_FILE, Settings } from '../base/settings.ts';
import type { PinnedChange } from './change.ts';
import { Repository } from './repository.ts';
import { readSettingsFiles } from './settings-files.ts';
import { Snapshot } from './snapshot.ts';

type PinnedOthers = PinnedChange['others'];

/** The `HEAD` of each repository that a flag or a setting adds to `own`. */
export async function pinOthers(own: Repository, flagged: string[], settings: Settings): Promise<PinnedOthers> {
  const others = await Promise.all([
    ...flagged.map((directory) => pinOther(directory, '--with')),
    ...settings.otherRepositories.map((path) => pinOther(resolve(own.root, path), `with: in ${SETTINGS_FILE}`)),
  ]);
  return unique(others, ({ directory }) => directory).filter(({ directory }) => directory !== own.root);
}

async function pinOther(directory: string, source: string): Promise<PinnedOthers[number]> {
  const other = await Repository.open(directory, `Clone it there, or correct ${source}`);
  const commit = await other.commitOf('HEAD');
  if (!commit) throw new InputError(`${other.root} has no commit. Commit there, or take it out of ${source}.`);
  return { directory: other.root, commit };
}

/** Each goes by the name of its folder, or by its whole path if an earlier one has that name. */
export async function openOthers(pinned: PinnedOthers): Promise<Map<string, Snapshot>> {
  const opened = pinned.map(async ({ directory, commit }, index): Promise<[string, Snapshot]> => {
    const snapshot = await Snapshot.of(await Repository.open(directory, 'Clone it there again'), commit);
    const settings = new Settings(await readSettingsFiles(snapshot, `HEAD of ${directory}`), new Map());
    const isTaken = pinned.slice(0, index).some((earlier) => basename(earlier.directory) === basename(directory));
    return [isTaken ? directory : basename(directory), snapshot.decodedBy((path) => settings.encodingOf(path))];
  });
  return new Map(await Promise.all(opened));
}
