// Settings that a change removes while code still reads them.
import type { Confidence } from '../../../base/results.ts';
import type { Seed } from '../../analyser.ts';
import type { DanglingUse } from '../../gate-facts.ts';
import type { Sides } from '../../sides.ts';
import type { SourceFile } from '../../source-file.ts';
import { weaker } from '../../walk.ts';
import { boundTo } from './binding.ts';
import { canonical, isWithin, lastPart } from './keys.ts';
import { readersOf } from './readers.ts';
import { Setting, settingsIn } from './setting.ts';
import { appliesTo, isSettingsFile, settingsCandidatesOf } from './sources.ts';

/** How sure it is that the reader now finds no value under some profile. */
function lossFor(removed: Setting, key: string, reader: SourceFile): Confidence | undefined {
  const visible = settingsCandidatesOf(reader.codebase)
    .filter((file) => isSettingsFile(file) && appliesTo(file, reader))
    .flatMap(settingsIn);
  const remaining = new Set(
    visible.filter(({ canonicalName }) => isWithin(canonicalName, key)).map(({ profile }) => profile),
  );
  if (remaining.size === 0) return 'certain';
  const served = visible.filter(({ profile }) => profile && (!removed.profile || profile === removed.profile));
  // Profiles can be combined, so one that lacks the key may never run alone.
  return !remaining.has(undefined) && served.some(({ profile }) => !remaining.has(profile)) ? 'likely' : undefined;
}

function usesOf(removed: Setting, { base, head }: Sides): DanglingUse[] {
  const { canonicalName, file: source } = removed;
  const couldSee = (reader: SourceFile): boolean => {
    const [before, after] = [base.file(reader.path, reader.repo), head.file(source.path)];
    return before ? appliesTo(source, before) : !!after && appliesTo(after, reader);
  };
  const read = readersOf(canonicalName, head, couldSee).flatMap(({ key, destinations, line, isOptional }) =>
    destinations.slice(0, 1).map(({ file }) => ({ key, file, line, isOptional })),
  );
  // An entry of a map or a list can go without harm.
  const bound = boundTo(canonicalName, head, couldSee)
    .filter(({ name }) => canonical(name) === lastPart(canonicalName) && !/\.\d+(\.|$)/.test(canonicalName))
    .map(({ file, line }) => ({ key: canonicalName, file, line, isOptional: true }));
  return [...read, ...bound].flatMap(({ key, file, line, isOptional }): DanglingUse[] => {
    const loss = lossFor(removed, key, file);
    if (!loss) return [];
    return [
      { declaration: removed, cause: 'setting', file, line, confidence: isOptional ? weaker(loss, 'likely') : loss },
    ];
  });
}

export function removedSettings(seeds: Seed[], sides: Sides): DanglingUse[] {
  return seeds.flatMap(({ declaration, status }) =>
    declaration instanceof Setting && status === 'deleted' ? usesOf(declaration, sides) : [],
  );
}
