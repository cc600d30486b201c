import { IMPACT_MESSAGES } from '../../../../constants/messages/impact.ts';
import type { BlindSpot } from '../../../base/results.ts';
import { type Analyser, isOldVersion, type Link } from '../../analyser.ts';
import type { SourceFile } from '../../source-file.ts';
import { weaker } from '../../walk.ts';
import { asFilled } from '../spring-beans/filling.ts';
import { boundTo } from './binding.ts';
import { readersOf } from './readers.ts';
import { removedSettings } from './removal.ts';
import { Setting, settingsOutline } from './setting.ts';
import { appliesTo, isSettingsFile } from './sources.ts';
import { isActive } from './values.ts';

/** Spring reads these itself, whoever else does. */
const FRAMEWORK_KEY = /^(spring|server|management)\./;

function settingLinks(setting: Setting): Link[] {
  const ceiling = isActive(setting) ? 'certain' : 'likely';
  const { file, canonicalName } = setting;
  const canSee = (reader: SourceFile): boolean => appliesTo(file, reader);
  const read = readersOf(canonicalName, file.codebase, canSee).flatMap(({ destinations, confidence, line }) =>
    destinations.map((to): Link => {
      const isInside = to.startLine <= line && line <= to.endLine;
      return {
        to: asFilled(to),
        link: 'config',
        confidence: weaker(confidence, ceiling),
        line: isInside ? line : undefined,
      };
    }),
  );
  return [
    ...read,
    ...boundTo(canonicalName, file.codebase, canSee).map(
      (to): Link => ({ to: asFilled(to), link: 'config', confidence: ceiling }),
    ),
  ];
}

export const springSettings: Analyser = {
  outline: (file) => (isSettingsFile(file) ? settingsOutline(file) : undefined),
  linksFrom: (declaration, seed) =>
    declaration instanceof Setting && !isOldVersion(seed) ? settingLinks(declaration) : [],
  danglingUses: removedSettings,
  blindSpotsAt(declaration, isDeadEnd): BlindSpot[] {
    if (!(declaration instanceof Setting) || !(isDeadEnd || FRAMEWORK_KEY.test(declaration.canonicalName))) return [];
    const { file, name, line } = declaration;
    return [file.blindSpot('unresolved', IMPACT_MESSAGES[file.codebase.settings.language].readByLibrary(name), line)];
  },
};
