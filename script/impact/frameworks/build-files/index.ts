import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import { unique } from '../../../base/collections.ts';
import type { DependencyChange } from '../../../base/results.ts';
import { type Analyser, isOldVersion } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';
import { ANY_BUILD_FILE, BuildItem, buildOf, itemsOf, versionOf } from './dependencies.ts';
import { importerLinks } from './importers.ts';

function dependenciesIn(file: SourceFile | undefined): Map<string, BuildItem> {
  const items = file && !file.isTest && ANY_BUILD_FILE.test(file.path) ? itemsOf(file) : [];
  return new Map(items.filter(({ uses }) => uses.length > 0).map((item) => [item.name, item]));
}

function dependencyChanges(before: SourceFile | undefined, after: SourceFile | undefined): DependencyChange[] {
  const [old, current] = [dependenciesIn(before), dependenciesIn(after)];
  const file = (after ?? before) as SourceFile;
  if (current.size + old.size === 0 || buildOf(file).errorLine) return [];
  const shown = (item: BuildItem | undefined): string | undefined =>
    item && (versionOf(item) ?? IMPACT_MESSAGES[file.codebase.settings.language].managedVersion);
  return unique([...current.keys(), ...old.keys()])
    .filter((name) => old.get(name)?.fingerprint !== current.get(name)?.fingerprint)
    .map((name) => ({ file: file.path, name, from: shown(old.get(name)), to: shown(current.get(name)) }));
}

export const buildFiles: Analyser = {
  outline: (file) =>
    ANY_BUILD_FILE.test(file.path)
      ? { declarations: itemsOf(file), errorNear: () => buildOf(file).errorLine }
      : undefined,
  linksFrom: (item, seed) =>
    item instanceof BuildItem && item.uses.length > 0 && !isOldVersion(seed) ? importerLinks(item) : [],
  blindSpotsAt: (item, isDeadEnd) => {
    if (!(item instanceof BuildItem) || !isDeadEnd) return [];
    const { file, name, line, uses } = item;
    const messages = IMPACT_MESSAGES[file.codebase.settings.language];
    if (uses.length === 0) return [file.blindSpot('unsupported', messages.buildSetting)];
    return uses.every(({ role }) => role === 'test')
      ? []
      : [file.blindSpot('unresolved', messages.notImported(name), line)];
  },
  dependencyChanges,
};
