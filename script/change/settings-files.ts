import { basename } from 'node:path/posix';
import { InputError } from '../base/errors.ts';
import { SETTINGS_FILE, type SettingsFiles } from '../base/settings.ts';
import type { Snapshot } from './snapshot.ts';

const MISSPELT_FILE = SETTINGS_FILE.replace('.yaml', '.yml');

/** `branch` names where the files are, for error messages. It is absent for the change's own. */
export async function readSettingsFiles(snapshot: Snapshot, branch?: string): Promise<SettingsFiles> {
  if (!branch && snapshot.blobs.has(MISSPELT_FILE)) {
    throw new InputError(`${MISSPELT_FILE} would not be read. Rename it to ${SETTINGS_FILE}.`);
  }
  const paths = [...snapshot.blobs.keys()].filter(
    (path) => path.endsWith(SETTINGS_FILE) && basename(path) === SETTINGS_FILE,
  );
  if (paths.length === 0) return new Map();
  const { parseSettings } = await import('../base/settings-schema.ts');
  snapshot.load(paths);
  return new Map(paths.map((path) => [path, parseSettings(snapshot.text(path) ?? '', path, branch)]));
}
