// The values that settings have for a source file.
import { LIMITS } from '../../../../constants/limits.ts';
import { groupBy, oncePer, unique } from '../../../base/collections.ts';
import { classPathOf, moduleOf } from '../../languages/java/modules.ts';
import type { SourceFile } from '../../source-file.ts';
import { BOOT_SETTINGS } from '../spring-beans/applications.ts';
import { canonical, lastPart, placeholdersIn } from './keys.ts';
import { type Setting, settingsIn } from './setting.ts';
import { appliesTo, homeOf, isSettingsFile, settingsCandidatesOf } from './sources.ts';

const looseText = oncePer((file: SourceFile): string => canonical(file.text));
const settingsByName = oncePer((file: SourceFile) => groupBy(settingsIn(file), (setting) => setting.canonicalName));

/** Every definition of the key that code in the file can see. */
export function definitionsOf(key: string, file: SourceFile): Setting[] {
  const name = canonical(key);
  return settingsCandidatesOf(file.codebase)
    .filter((candidate) => looseText(candidate).includes(lastPart(name)) && isSettingsFile(candidate))
    .flatMap((candidate) => settingsByName(candidate).get(name) ?? [])
    .filter((setting) => appliesTo(setting.file, file));
}

const activeProfiles = oncePer((file: SourceFile): Set<string> => {
  const listed = (key: string): string[] =>
    definitionsOf(key, file)
      .filter(({ profile }) => !profile)
      .flatMap(({ value }) => value.replace(/\$\{[^:}]*:?|\}/g, '').match(/[^\s,]+/g) ?? []);
  const chosen = listed('spring.profiles.active');
  const active = new Set([...(chosen.length > 0 ? chosen : ['default']), ...listed('spring.profiles.include')]);
  for (const profile of active) for (const member of listed(`spring.profiles.group.${profile}`)) active.add(member);
  return active;
});

/** Whether the setting holds under the profiles that the files themselves select. */
export function isActive({ profile, file }: Setting): boolean {
  const holds = (term: string): boolean =>
    activeProfiles(file).has(term.replace(/[!()\s]/g, '')) !== term.includes('!');
  return !profile || profile.split(/[,|]/).some((alternative) => alternative.split('&').every(holds));
}

/** The definitions in the nearest modules that have any, the one in force first. */
function rankedDefinitions(key: string, file: SourceFile): Setting[] {
  const module = moduleOf(file);
  const distance = (setting: Setting): number => {
    const home = homeOf(setting.file);
    const other = home && moduleOf(home);
    return other === module ? 0 : !other ? 3 : module && classPathOf(module).has(other) ? 1 : 2;
  };
  const rank = (setting: Setting): number =>
    (!isActive(setting) ? 8 : setting.profile ? 0 : 2) +
    (BOOT_SETTINGS.test(setting.file.path) ? 0 : 4) +
    (setting.file.path.endsWith('.properties') ? 0 : 1);
  const all = definitionsOf(key, file);
  const nearest = Math.min(...all.map(distance));
  return all.filter((setting) => distance(setting) === nearest).sort((one, other) => rank(one) - rank(other));
}

/**
 * What the text can become once its `${key:default}` placeholders are filled in: first under the active profiles,
 * then under the others. Never empty: a placeholder with neither a value nor a default stays as written.
 */
export function resolvePlaceholders(text: string, file: SourceFile, open: string[] = []): string[] {
  return placeholdersIn(text).reduceRight(
    (texts, { key: written, fallback, start, end }) => {
      const key = resolvePlaceholders(written, file, open)[0] as string;
      const definitions =
        open.includes(key) || open.length > LIMITS.placeholderDepth ? [] : rankedDefinitions(key, file);
      const given = definitions.map(({ value }) => value);
      const candidates = fallback === undefined || definitions.some(isActive) ? given : [fallback, ...given];
      const values = candidates.flatMap((value) => resolvePlaceholders(value, file, [...open, key]));
      if (values.length === 0) return texts;
      const filled = texts.flatMap((each) => values.map((value) => each.slice(0, start) + value + each.slice(end)));
      return unique(filled).slice(0, LIMITS.settingValues);
    },
    [text],
  );
}

/** The values of one key, in the order of `resolvePlaceholders`. Empty if no file sets it. */
export function settingValues(key: string, file: SourceFile): string[] {
  return unique(rankedDefinitions(key, file).flatMap(({ value }) => resolvePlaceholders(value, file, [key])));
}
