import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SETTINGS_FILE } from '../base/settings.ts';
import { parseSettings, type SettingsValues } from '../base/settings-schema.ts';
import type { Repository } from '../change/repository.ts';

/** From the user's own work tree. The code of a delivery is built elsewhere, so it has no say in them. */
export function settingsOf({ root }: Repository): SettingsValues {
  const file = join(root, SETTINGS_FILE);
  return existsSync(file) ? parseSettings(new TextDecoder().decode(readFileSync(file)), SETTINGS_FILE) : {};
}
