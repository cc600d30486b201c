import { SETTINGS_FILE, type SettingsFiles } from '../base/settings.ts';
import type { Snapshot } from './snapshot.ts';

/** `branch` names where the files are, for error messages. */
export async function readSettingsFiles(snapshot: Snapshot, branch?: string): Promise<SettingsFiles> {
  const paths = [...snapshot.blobs.keys()].filter(
    (path) => path === SETTINGS_FILE || path.endsWith(`/${SETTINGS_FILE}`),
  );
  if (paths.length === 0) return new Map();
  const { parseSettings } = await import('../base/settings-schema.ts');
  snapshot.load(paths);
  return new Map(
    paths.map((path) => [path, parseSettings(snapshot.text(path) ?? '', branch ? `${path} on ${branch}` : path)]),
  );
}
